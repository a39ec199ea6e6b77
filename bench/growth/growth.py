"""Does a cost grow with the games, bots or visitors? growth.py CONGKAK [PART...]"""

import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

CONGKAK = str(Path(sys.argv[1]).resolve())
LONG_GAME = "holes=10,seeds=12,rounds="


def congkak(*words: str) -> str:
    return subprocess.run([CONGKAK, *words], check=True, capture_output=True, text=True).stdout


def cpu_ms(*words: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    congkak(*words)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def configure(name: str, bots: int, settings: str) -> str:
    """Writes a tournament of random bots with a database of its own, and returns the file."""
    entries = "".join(f"- {{name: b{n}, command: congkak-bot-random}}\n" for n in range(bots))
    Path(f"{name}.yaml").write_text(f"name: cup\ndatabase: {name}.db\n{settings}\nbots:\n{entries}")
    return f"{name}.yaml"


def count_games(name: str) -> int:
    return int(congkak("sql", "SELECT count(*) FROM game", "--db", f"{name}.db",
                       "--format", "csv").split()[1])


@contextmanager
def running(*words: str) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen([CONGKAK, *words], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()


@contextmanager
def served(name: str) -> Iterator[tuple[int, Callable[[str], object]]]:
    """Gives the server's process id, and a function that fetches a route."""
    with running("serve", "--port", "0", "--db", f"{name}.db") as server:
        assert server.stdout
        address = server.stdout.readline().split()[-1]
        opener = build_opener(ProxyHandler({}))
        yield server.pid, lambda route: opener.open(address + route).read()


def compare(what: str, base: float, grown: float, unit: str) -> None:
    print(f"{what:<52}{base:>10.1f}{grown:>10.1f} {unit:<10}{grown / base:>6.2f} times", flush=True)


def games() -> None:
    def config(name: str, each: int) -> str:
        return configure(name, 10, f"games: {each}\nbatch: 256\nrules: holes=4,seeds=3\n"
                                   "openings: {random: 6}")

    def costs(name: str, each: int, turn: int) -> dict[str, float]:
        found = {
            "standings": cpu_ms("standings", "--db", f"{name}.db"),
            "history": cpu_ms("history", "b1", "--db", f"{name}.db"),
            "running it again": cpu_ms("run", config(name, each + 2 * turn)),
            "a resume of 90 games": cpu_ms("run", config(name, each + 2 * turn + 2)),
        }
        for route in ("api/tournaments", "api/tournament?name=cup", "api/bot?name=b1", "api/games"):
            with served(name) as (_, fetch):
                start = time.perf_counter()
                fetch(route)
                found[f"/{route}, uncached"] = 1000 * (time.perf_counter() - start)
        return found

    sizes = {"few": 222, "many": 22222}
    for name, each in sizes.items():
        congkak("run", config(name, each))
    turns = [[costs(name, each, turn) for name, each in sizes.items()] for turn in range(5)]
    print("10,000 games, then a million, among ten bots")
    for what in turns[0][0]:
        few, many = (min(turn[size][what] for turn in turns) for size in (0, 1))
        compare("  " + what, few, many, "ms")


def league() -> None:
    def pace(name: str, bots: int, settings: str) -> float:
        start = time.perf_counter()
        with running("run", configure(name, bots, settings + "\nopenings: {random: 4}")):
            time.sleep(15)
        return count_games(name) / (time.perf_counter() - start)

    for bots in (200, 1000):
        compare(f"A Swiss, then a league, of {bots} bots",
                pace(f"swiss{bots}", bots, "format: swiss\nswiss: {rounds: 100}"),
                pace(f"league{bots}", bots, "format: league"), "games/s")


def report() -> None:
    def cost(bots: int) -> float:
        congkak("run", configure(f"field{bots}", bots, "format: gauntlet\ngames: 2"))
        return min(cpu_ms("report", f"site{bots}", "--replays", "0", "--db", f"field{bots}.db")
                   for _ in range(3))

    compare("report of 100 bots, then 500", cost(100), cost(500), "ms")


def long_games() -> None:
    def cost(rounds: int) -> float:
        database = ["--db", f"long{rounds}.db"]
        congkak("match", "congkak-bot-random", "congkak-bot-random", "--games", "2", "--seed", "1",
                "--rules", f"{LONG_GAME}{rounds}", "--name", "cup", *database)
        answers = int(congkak("sql", "SELECT count(*) FROM answers", "--format", "csv",
                              *database).split()[1])
        return 1000 * min(cpu_ms("sql", "SELECT bot, avg(ms) FROM answers GROUP BY bot", *database)
                          for _ in range(3)) / answers

    compare("The view answers, of 20 rounds, then 99", cost(20), cost(99), "µs a row")
    with served("long99") as (pid, fetch):
        def peak_mb() -> float:
            status = Path(f"/proc/{pid}/status").read_text()
            return int(status.split("VmHWM:")[1].split()[0]) / 1000

        fetch("api/game?id=1")
        alone = peak_mb()
        with ThreadPoolExecutor(24) as visitors:
            list(visitors.map(fetch, ["api/game?id=1"] * 48))
        compare("serve's peak with 1 visitor of a long replay, then 24", alone, peak_mb(), "MB")


def log() -> None:
    def largest_mb(name: str, visitors: int) -> float:
        config = configure(name, 6, "games: 200000\nbatch: 256\nconcurrency: 1")
        with running("run", config), served(name) as (_, fetch):
            time.sleep(1)
            end = time.monotonic() + 10

            def visit(route: str) -> None:
                while time.monotonic() < end:
                    fetch(route)
                    time.sleep(0.5)

            routes = ["api/tournament?name=cup", "api/bot?name=b1", "api/games"] * (visitors // 3)
            largest = 0
            with ThreadPoolExecutor(visitors + 1) as pool:
                visits = pool.map(visit, routes)
                while time.monotonic() < end:
                    largest = max(largest, Path(f"{name}.db-wal").stat().st_size)
                    time.sleep(0.02)
                list(visits)
        return largest / 1e6

    compare("The write-ahead log with no visitor, then 99", largest_mb("quiet", 0),
            largest_mb("polled", 99), "MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in (games, league, report, long_games, log):
            if part.__name__ in (sys.argv[2:] or [part.__name__]):
                part()
