"""A newcomer's first rated game, beside a team that takes all that it may: sharing.py CONGKAK."""

import asyncio
import io
import json
import signal
import sys
import tempfile
import time
import zipfile

from crowd import Host, report

CONTEST = """
name: cup
time: {move_ms: 150, grace_ms: 1000}
openings: {random: 6}
ladder: {games: 20}
references: [{name: bronze, command: congkak-bot-greedy}]
"""
BOT = """
import sys, time
for line in sys.stdin:
    word, *fields = line.split()
    field = dict(one.split("=") for one in fields)
    if word == "congkak":
        print("ready", flush=True)
    if word == "go":
        time.sleep(%f)
        print("move id=%%s hole=%%s" %% (field["id"], field["legal"].split(",")[0]), flush=True)
"""
NEWCOMERS = 3


async def first_game(host: Host, team: int, bot: str) -> float:
    start = time.monotonic()
    await host.ask("submissions?file=bot.py", host.tokens[team], f"{bot}# {team}".encode())
    while True:
        versions = json.loads(await host.ask("team", host.tokens[team]))["versions"]
        if any(row["games"] for row in versions):
            return time.monotonic() - start
        await asyncio.sleep(0.1)


def sleeping_build() -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("bot.py", BOT % 0)
        files.writestr("bot.yaml", "build: sleep 100\ncommand: python3 bot.py\n")
    return archive.getvalue()


async def measure(host: Host) -> bool:
    alone = await first_game(host, 1, BOT % 0)
    print(f"A newcomer's first rated game on an idle site: {alone:.1f} s", flush=True)

    slow = host.tokens[0]
    await first_game(host, 0, BOT % 0.14)
    for _ in range(3):
        await host.ask("challenges?opponent=bronze&games=20", slow, method="POST")
    waits = {"challenges": [await first_game(host, 2 + i, BOT % 0) for i in range(NEWCOMERS)]}
    await host.ask("submissions?file=bot.zip", slow, sleeping_build())
    waits["build too"] = [await first_game(host, 10 + i, BOT % 0) for i in range(NEWCOMERS)]

    query = """SELECT 2 * sum(ms) / 1000 / count(DISTINCT game) AS pair
               FROM answers WHERE bot = 'first'"""
    pair = host.command("sql", query)[0]["pair"]
    return all([report(f"Beside a slow team's {what} (target: {pair:.1f} + 5 s)",
                       f"{min(times):.1f} to {max(times):.1f} s", max(times) <= pair + 5)
                for what, times in waits.items()])


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        host = Host(sys.argv[1], folder, CONTEST)
        try:
            return 0 if asyncio.run(measure(host)) else 1
        finally:
            host.process.send_signal(signal.SIGINT)
            host.process.wait()


if __name__ == "__main__":
    sys.exit(main())
