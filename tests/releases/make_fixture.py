"""Records what a release stores and prints: make_fixture.py PREFIX FOLDER.

PREFIX is where that release is installed. FOLDER gets files.tar.gz (a database with its
submissions, the configs and the C++ starter), outputs.json and headers.txt. Run it once for a
release; the tests in this folder then hold every later one to it.
"""

import json
import signal
import subprocess
import sys
import tarfile
import tempfile
import time
import urllib.request
from pathlib import Path

BOT = """\
import os
import random
import sys
import time

for line in sys.stdin:
    word, *pairs = line.split()
    field = dict(pair.split("=") for pair in pairs if "=" in pair)
    if word == "congkak":
        print("ready", flush=True)
    elif word == "game":
        chance = random.Random(int(field["seed"]))
    elif word == "go":
        legal = field["legal"].split(",")
        {choose}
        print(f"info id={{field['id']}} choices={{len(legal)}}")
        print(f"move id={{field['id']}} hole={{hole}}", flush=True)
"""
SUBMITTED = {
    "first": "hole = legal[0]",
    "last": "hole = legal[-1]",
    "Zoë": "hole = legal[int(chance.random() * len(legal))]",
    "middle": "hole = legal[len(legal) // 2]",
}
BY_COMMAND = {
    "crasher": "sys.exit('it broke')",
    "cheat": "hole = 0",
    "sleeper": "time.sleep(5)",
    "waiter": "time.sleep(0.02); hole = legal[0]",
}
COMMON = {"rules": "holes=4,seeds=3", "seed": "the seed of the release fixture", "games": 2,
          "openings": {"random": 2}, "database": "results/arena.db", "time": {"move_ms": 60000}}
EVERYONE = [{"submitted": "all"}]
PAIR = [{"submitted": "Zoë"}, {"submitted": "last"}]
TOURNAMENTS = {
    "round-robin": {"bots": EVERYONE, "games": 4, "anchor": {"bot": "last", "elo": 1000}},
    "gauntlet": {"format": "gauntlet", "bots": PAIR[:1] + EVERYONE, "adjudicate": "majority"},
    "swiss": {"format": "swiss", "bots": EVERYONE, "swiss": {"rounds": 2}},
    "knockout": {"format": "knockout", "bots": EVERYONE, "scoring": "seeds"},
    "league": {"format": "league", "bots": EVERYONE, "games": 4},
    "sprt": {"bots": PAIR, "games": 20, "sprt": {"elo0": 0, "elo1": 400}},
    "rounds": {"bots": PAIR, "rules": "holes=4,seeds=3,rounds=3"},
    "faults": {"format": "gauntlet", "time": {"move_ms": 500}, "bots": PAIR[:1] + [
        {"name": name, "command": f"python3 {name}.py"}
        for name in ("crasher", "cheat", "sleeper")]},
    "unfinished": {"games": 12, "concurrency": 1,
                   "bots": PAIR[:1] + [{"name": "waiter", "command": "python3 waiter.py"}]},
}
VIEWS = ("tournaments", "bots", "entries", "games", "answers", "faults", "standings", "submissions",
         "rulings")


class Arena:
    def __init__(self, program, folder):
        self.program, self.folder = program, folder

    def start(self, *arguments):
        return subprocess.Popen([self.program, *arguments], cwd=self.folder, stdout=subprocess.PIPE)

    def run(self, *arguments, status=0):
        process = self.start(*arguments)
        output = process.communicate()[0]
        if process.returncode != status:
            sys.exit(f"{arguments} gave status {process.returncode}")
        return output

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--format", "json"))

    def write_bot(self, name, choose):
        (self.folder / f"{name}.py").write_text(BOT.format(choose=choose))


def fill(arena):
    for name, choose in (SUBMITTED | BY_COMMAND).items():
        arena.write_bot(name, choose)
    for name in SUBMITTED:
        arena.run("submit", f"{name}.py")
    arena.run("submit", "crasher.py", "--name", "refused", status=1)
    for name, settings in TOURNAMENTS.items():
        (arena.folder / f"{name}.yaml").write_text(json.dumps(COMMON | settings, indent=1))
        if name != "unfinished":
            arena.run("run", f"{name}.yaml")

    running = arena.start("run", "unfinished.yaml")
    while len(arena.json("sql", "SELECT id FROM games WHERE tournament = 'unfinished'")) < 2:
        time.sleep(0.05)
    running.send_signal(signal.SIGINT)
    running.communicate()

    arena.write_bot("first", "hole = legal[:2][-1]")
    arena.run("submit", "first.py")
    arena.run("replace", "first", "--tournament", "round-robin", "--note", "a late fix")
    arena.run("void", "5", "--note", "a power cut")
    arena.run("run", "round-robin.yaml")
    arena.run("disqualify", "last", "--tournament", "gauntlet", "--note", "a slip")
    arena.run("disqualify", "last", "--tournament", "gauntlet", "--undo")
    arena.run("disqualify", "middle", "--tournament", "gauntlet", "--note", "copied")
    arena.run("analyze", "--tournament", "swiss")
    arena.run("retire", "middle")
    arena.run("new", "starter", "--lang", "cpp")


def outputs(arena):
    def first_game(name):
        return str(arena.json("games", "--tournament", name)[0]["id"])

    commands = [["tournaments"], ["bots"], ["bots", "--attempts"], ["games"], ["verify"],
                ["history", "Zoë"], ["h2h", "Zoë", "last"], ["standings", "--all"],
                ["standings", "--cross", "--tournament", "round-robin"]]
    commands += [["standings", "--tournament", name] for name in TOURNAMENTS]
    commands += [["standings", "--placings", "--tournament", name]
                 for name in ("swiss", "knockout")]
    commands += [["show", first_game(name)] for name in ("swiss", "rounds", "faults")]
    commands += [["sql", f"SELECT * FROM {view} ORDER BY 1, 2, 3 LIMIT 40"] for view in VIEWS]
    recorded = [{"command": command, "output": arena.json(*command)} for command in commands]

    routes = ["tournaments", "bots", "standings", "games?bot=last&limit=5", "bot?name=crasher",
              "tournament?name=sprt", "tournament?name=knockout", f"game?id={first_game('swiss')}"]
    server = arena.start("serve", "--port", "0")
    address = server.stdout.readline().decode().strip()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for route in routes:
        recorded.append({"route": f"/api/{route}",
                         "output": json.load(opener.open(f"{address}api/{route}"))})
    server.send_signal(signal.SIGINT)
    server.wait()
    return recorded


def without_owner(member):
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def main():
    prefix, target = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="fixture-") as folder:
        arena = Arena(prefix / "bin/congkak", Path(folder))
        fill(arena)
        lines = [json.dumps(one, separators=(",", ":")) for one in outputs(arena)]
        (target / "outputs.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")
        with tarfile.open(target / "files.tar.gz", "w:gz") as archive:
            archive.add(folder, ".", filter=without_owner)
    headers = prefix / "include/congkak"
    names = sorted(str(header.relative_to(headers)) for header in headers.rglob("*.hpp"))
    (target / "headers.txt").write_text("\n".join(names) + "\n")


if __name__ == "__main__":
    main()
