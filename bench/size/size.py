"""Does a host's CPU time grow with its teams? size.py CONGKAK [VERSIONS [TEAMS...]]"""

import json
import resource
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from made_up import Past

CONGKAK = str(Path(sys.argv[1]).resolve())
VERSIONS = int(sys.argv[2]) if len(sys.argv) > 2 else 9  # of each team, which leaves room for more
SIZES = [int(word) for word in sys.argv[3:]] or [100, 1000, 5000]
UPLOADS = 3
CONTEST = """
name: cup
database: cup.db
deadline: 2999-01-01 12:00 +00:00
time: {move_ms: 1000}
openings: {random: 6}
ladder: {games: 8}
references:
  - {name: bronze, command: congkak-bot-greedy}
  - {name: straw, command: congkak-bot-random}
"""
BOT = """import sys
for line in sys.stdin:
    word, *pairs = line.split()
    field = dict(pair.split("=") for pair in pairs)
    if word == "congkak":
        print("ready", flush=True)
    if word == "go":
        print(f"move id={field['id']} hole={field['legal'].split(',')[0]}", flush=True)
"""
# Who asks, and all that the page asks for. Every page also asks for the two routes of the first.
PAGES = {
    "every page": ("visitor", ["site?limit=101", "contest"]),
    "cold standings": ("visitor", ["tournament?name=cup/ladder&limit=100", "result"]),
    "a search of the standings": ("visitor", ["tournament?name=cup/ladder&limit=100&search=raw"]),
    "tournaments": ("visitor", ["tournaments"]),
    "bots": ("visitor", ["bots?limit=101"]),
    "a team's bot": ("visitor", ["bot?name=t7"]),
    "a reference": ("visitor", ["bot?name=bronze"]),
    "games": ("visitor", ["games"]),
    "a bot's games": ("visitor", ["games?bot=t7"]),
    "a replay": ("visitor", ["game?id=1"]),
    "a team's own page": ("t7", ["team", "team/progress", "team/losses"]),
    "the organiser's page": ("organiser", ["organiser?limit=100", "organiser/leads"]),
    "the organiser: a team": ("organiser", ["team?team=t7"]),
    "the organiser: tournaments": ("organiser", ["tournaments", "organiser?limit=0"]),
    "the organiser: a reference": ("organiser", ["bot?name=bronze"]),
    "the organiser: games": ("organiser", ["games"]),
}


class Site:
    def __init__(self, folder: Path, teams: int) -> None:
        self.folder = folder
        (folder / "cup.yaml").write_text(CONTEST)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.tokens = self.invite(*(f"t{number}" for number in range(teams)))
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.inviting_ms = 1000 * (sum(after[:2]) - sum(before[:2]))
        (self.tokens["organiser"],) = self.invite("--organiser").values()
        self.url, self.pid = "", 0

    def invite(self, *words: str) -> dict[str, str]:
        command = [CONGKAK, "teams", "invite", *words, "--config", "cup.yaml", "--format", "json"]
        rows = json.loads(subprocess.check_output(command, cwd=self.folder,
                                                  stderr=subprocess.DEVNULL))
        return {row.get("team"): row["token"] for row in rows}

    @contextmanager
    def hosted(self) -> Iterator[None]:
        with subprocess.Popen([CONGKAK, "host", "cup.yaml", "--port", "0"], cwd=self.folder,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as host:
            try:
                assert host.stdout
                self.url, self.pid = host.stdout.readline().split()[-1], host.pid
                yield
            finally:
                host.send_signal(signal.SIGINT)

    def ask(self, who: str, route: str, body: bytes | None = None) -> None:
        headers = {"Authorization": f"Bearer {self.tokens[who]}"} if who in self.tokens else {}
        request = Request(f"{self.url}api/{route}", body, headers)
        build_opener(ProxyHandler({})).open(request).read()

    def number(self, query: str) -> int:
        with closing(sqlite3.connect(self.folder / "cup.db")) as database:
            return int((database.execute(query).fetchone() or [0])[0] or 0)

    def cpu_ms(self) -> float:
        """Of all the host's threads, but not of its bots. The number names a process's clock."""
        return 1000 * time.clock_gettime(~self.pid << 3 | 2)

    def await_rest(self) -> None:
        while True:
            before = self.cpu_ms()
            time.sleep(1)
            if self.cpu_ms() - before < 15 and not self.number(
                    "SELECT max(played) >= unixepoch() - 1 FROM (SELECT played FROM game "
                    "ORDER BY id DESC LIMIT 1)"):
                return

    def upload(self, team: str) -> float:
        """Returns the CPU time until the new version's first game is stored."""
        last = self.number("SELECT max(id) FROM game")
        before = self.cpu_ms()
        self.ask(team, "submissions?file=bot.py", f"{BOT}# {team}\n".encode())
        wait(lambda: self.number("SELECT max(id) FROM game") > last)
        return self.cpu_ms() - before

    def visit(self, who: str, routes: list[str]) -> float:
        before = self.cpu_ms()
        for route in routes:
            self.ask(who, route)
        return self.cpu_ms() - before


def wait(is_done: Callable[[], object]) -> None:
    deadline = time.monotonic() + 600
    while not is_done():
        if time.monotonic() > deadline:
            sys.exit("the host did not go on within ten minutes")
        time.sleep(0.02)


def measure(folder: Path, teams: int) -> tuple[dict[str, float], dict[str, float]]:
    """Returns the CPU times that have a target, and those that follow the number of teams."""
    site = Site(folder, teams)
    finished = "SELECT finished NOT NULL FROM tournament WHERE role = 'ladder'"
    with site.hosted():
        site.upload("t0")
        wait(lambda: site.number(finished))
    Past(folder / "cup.db").fill(VERSIONS)
    with site.hosted():
        wait(lambda: site.number(finished))
        site.await_rest()
        once = {"inviting the teams": site.inviting_ms, "starting the host": site.cpu_ms(),
                "the organiser's first visit": site.visit("organiser", ["organiser?limit=100"])}
        rounds = []
        for number in range(UPLOADS):
            costs = {"an upload's way to its first game": site.upload(f"t{number + 1}")}
            site.await_rest()
            # The upload's games have made all that the host had cached out of date.
            costs |= {page: site.visit(*asked) for page, asked in PAGES.items()}
            rounds.append(costs)
    return {what: min(costs[what] for costs in rounds) for what in rounds[0]}, once


def main() -> None:
    results = []
    for teams in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            results.append(measure(Path(folder), teams))
    limits = [2 if teams <= 1000 else 5 for teams in SIZES[1:]]
    print(f"The host's CPU time in ms with {SIZES} teams of {VERSIONS} versions each "
          f"(target: at most {limits} times the first)")
    missed = False
    for part, has_target in ((0, True), (1, False)):
        for what, base in results[0][part].items():
            grown = [result[part][what] for result in results[1:]]
            is_met = all(ms <= limit * base for ms, limit in zip(grown, limits, strict=True))
            missed |= has_target and not is_met
            print(f"{what:<36}{base:>9.1f}"
                  + "".join(f"{ms:>10.1f} ({ms / base:>5.2f})" for ms in grown)
                  + (("  ok" if is_met else "  MISSED") if has_target else ""))
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
