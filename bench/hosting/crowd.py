"""A hosted contest on loopback, idle and then crowded: crowd.py CONGKAK."""

import asyncio
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

TEAMS = 200
VISITORS = 200
UPLOAD_SECONDS = 60
POLL_SECONDS = 1.5  # as the pages do
# What the front page polls, and what a visitor opens from it.
PAGES = ["tournament?name=cup/ladder", "standings", "games", "bot?name=first", "game?id=1", "site"]
CONTEST = """
name: cup
time: {move_ms: 100}
openings: {random: 6}
ladder: {games: 20}
references:
  - {name: bronze, command: congkak-bot-greedy}
  - {name: straw, command: congkak-bot-random}
"""


class Host:
    def __init__(self, program: str, folder: str, contest: str = CONTEST) -> None:
        self.program, self.folder = program, folder
        Path(folder, "cup.yaml").write_text(contest)
        names = ["first"] + [f"team-{i}" for i in range(TEAMS)]
        made = self.command("teams", "invite", *names, "--config", "cup.yaml")
        self.tokens: list[str] = [row["token"] for row in made]
        self.process = subprocess.Popen([program, "host", "cup.yaml", "--port", "0"], cwd=folder,
                                        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self.process.stdout
        self.port = int(self.process.stdout.readline().rsplit(b":")[-1].strip(b"/\n"))

    def command(self, *words: str) -> Any:
        return json.loads(subprocess.check_output([self.program, *words, "--format", "json"],
                                                  cwd=self.folder, stderr=subprocess.DEVNULL))

    async def ask(self, route: str, token: str = "", body: bytes = b"",
                  method: str = "GET") -> bytes:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        signed = f"Authorization: Bearer {token}\r\n" if token else ""
        method = "POST" if body else method
        writer.write(f"{method} /api/{route} HTTP/1.1\r\nHost: localhost\r\n{signed}"
                     f"Connection: close\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not head.startswith(b"HTTP/1.1 20"):
            sys.exit(f"{route}: {head[:12]!r} {answer!r}")
        return answer

    async def timed(self, route: str) -> float:
        start = time.monotonic()
        await self.ask(route)
        return 1000 * (time.monotonic() - start)

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")")[-1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1000


def report(what: str, figure: str, is_met: bool) -> bool:
    print(f"{what:<58}{figure:>22}  {'ok' if is_met else 'MISSED'}", flush=True)
    return is_met


async def first_game(host: Host, bot: bytes) -> bool:
    start = time.monotonic()
    await host.ask("submissions?file=bot.py", host.tokens[0], bot)
    while not any(row["games"] for row in json.loads(await host.ask("standings"))):
        await asyncio.sleep(0.05)
    seconds = time.monotonic() - start
    return report("From an upload to its first rated game (target: 5 s)",
                  f"{seconds:.2f} s", seconds < 5)


async def first_trial(host: Host, bot: bytes) -> bool:
    start = time.monotonic()
    token = host.tokens[0]
    printing = b"import sys\nprint('hello', file=sys.stderr)\n" + bot
    receipt = json.loads(await host.ask("challenges?opponent=bronze&file=bot.py", token, printing))
    route = f"challenges/{receipt['id']}"
    while (trial := json.loads(await host.ask(route, token)))["state"] != "done":
        await asyncio.sleep(0.05)
    seconds = time.monotonic() - start
    has_prints = any(game["prints"] for game in trial["details"])
    return report("From Try to its games, with the bot's prints (target: 3 s)",
                  f"{seconds:.2f} s", has_prints and seconds < 3)


async def share_of_a_core(host: Host, seconds: float) -> float:
    before = host.cpu_seconds()
    await asyncio.sleep(seconds)
    return (host.cpu_seconds() - before) / seconds


async def rest(host: Host) -> float:
    """Waits for the games and their analysis to end, and then measures the host."""
    # The bots do most of a game's work, so the host's own share does not show that play goes on.
    query = "SELECT count(*) FROM games"
    while True:
        games = host.command("sql", query)
        if await share_of_a_core(host, 3) < 0.1 and host.command("sql", query) == games:
            break
    return await share_of_a_core(host, 20)


async def crowd(host: Host, bot: bytes) -> dict[str, list[float]]:
    """Returns the pages' times, from the first upload until the last is checked."""
    times: dict[str, list[float]] = {page: [] for page in PAGES}

    async def team(i: int) -> None:
        await asyncio.sleep(UPLOAD_SECONDS * i / TEAMS)
        token = host.tokens[i + 1]
        receipt = json.loads(await host.ask("submissions?file=bot.py", token, bot + b"# %d\n" % i))
        route = f"submissions/{receipt['id']}"
        while (state := json.loads(await host.ask(route, token))["state"]) != "accepted":
            if state == "refused":
                sys.exit("an honest bot was refused")
            await asyncio.sleep(POLL_SECONDS)

    async def visitor(i: int) -> None:
        await asyncio.sleep(POLL_SECONDS * i / VISITORS)
        while not uploads.done():
            i += 1
            page = PAGES[0] if i % 2 else PAGES[i // 2 % len(PAGES)]
            times[page].append(await host.timed(page))
            await asyncio.sleep(POLL_SECONDS)

    uploads = asyncio.gather(*map(team, range(TEAMS)))
    await asyncio.gather(uploads, *map(visitor, range(VISITORS)))
    return times


async def measure(host: Host) -> bool:
    bot = await host.ask("starters/bot.py")
    met = [await first_trial(host, bot), await first_game(host, bot)]
    start = time.monotonic()
    busy = await crowd(host, bot)
    print(f"{TEAMS} uploads were checked in {time.monotonic() - start:.0f} s, "
          f"with {VISITORS} visitors.", flush=True)
    share = await rest(host)
    rated = [row for row in json.loads(await host.ask("standings")) if row["games"] > 0]
    met.append(report("Bots with rated games", str(len(rated)), len(rated) == TEAMS + 3))
    query = "SELECT count(*), (SELECT count(*) FROM faults) FROM games"
    games, faults = host.command("sql", query)[0].values()
    met.append(report("Faults (target: none)", f"{faults} in {games} games", faults == 0))
    quick = 0
    for page, times in busy.items():
        idle = statistics.median([await host.timed(page) for _ in range(9)])
        quick += sum(ms <= max(100, 10 * idle) for ms in times)
        print(f"  {page:<30} idle {idle:6.1f} ms; "
              f"crowded, 95% within {statistics.quantiles(times, n=20)[-1]:7.1f} ms")
    count = sum(map(len, busy.values()))
    met.append(report("Pages within 10 times idle, or 100 ms (target: 95%)",
                      f"{quick / count:.1%} of {count}", quick >= 0.95 * count))
    peak = host.peak_megabytes()
    met.append(report("The host's peak memory (target: 500 MB)", f"{peak:.0f} MB", peak < 500))
    met.append(report("A core's share at rest (target: 1%)", f"{share:.1%}", share < 0.01))
    return all(met)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        host = Host(sys.argv[1], folder)
        try:
            sys.exit(0 if asyncio.run(measure(host)) else 1)
        finally:
            host.process.send_signal(signal.SIGINT)
            host.process.wait()


if __name__ == "__main__":
    main()
