"""Records what a release stores and prints: make_fixture.py PREFIX FOLDER.

PREFIX is where that release is installed. FOLDER gets files.tar.gz (a database with its
submissions, the configs, the contest's tokens and the C++ starter) and outputs.json. Run it once
for a release; the tests in this folder then hold every later one to it.
"""

import contextlib
import json
import os
import shutil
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
PAIR = [{"submitted": "Zoë"}, {"submitted": "last"}]
EVERYONE = PAIR + [{"submitted": "first@1"}, {"submitted": "middle"}]
TOURNAMENTS = {
    "round-robin": {"bots": PAIR + [{"submitted": "first"}, {"submitted": "middle"}], "games": 4,
                    "anchor": {"bot": "last", "elo": 1000}},
    "gauntlet": {"format": "gauntlet", "bots": EVERYONE, "adjudicate": "majority"},
    "swiss": {"format": "swiss", "bots": EVERYONE, "swiss": {"rounds": 2}},
    "knockout": {"format": "knockout", "bots": EVERYONE, "scoring": "seeds"},
    "league": {"format": "league", "bots": EVERYONE, "games": 4},
    "sprt": {"bots": PAIR, "games": 20, "sprt": {"elo0": 0, "elo1": 400}},
    "rounds": {"bots": PAIR, "rules": "holes=4,seeds=3,rounds=3"},
    "faults": {"format": "gauntlet", "time": {"move_ms": 500}, "bots": PAIR[:1] + [
        {"name": name, "command": f"python3 {name}.py"}
        for name in ("crasher", "cheat", "sleeper")]},
    "unfinished": {"games": 4, "concurrency": 1, "openings": {"random": 3},
                   "bots": [{"name": "waiter", "command": "python3 waiter.py"}] + PAIR},
}
TUNE = {"bot": {"command": "python3 tunable.py"}, "pairs": 20, "games": 8, "concurrency": 1,
        "parameters": {"reach": {"start": 1, "min": 0, "max": 3, "c_end": 1, "r_end": 0.2}}}
CONTEST = {"name": "cup", "teams": "teams.csv", "deadline": "2099-03-01 23:59:59 +08:00",
           "ladder": {"games": 4},
           "references": [{"name": "bronze", "command": "python3 bronze.py"}],
           "stages": [{"name": "grading", "format": "gauntlet"}, {"name": "groups"},
                      {"name": "final", "format": "knockout", "top": 2}]}
ROSTER = """\
team,name,id,tutorial
Kancil,Student One,1001,Monday
Kancil,Student Two,1002,Monday
Buaya,Student Three,1003,Friday
Helang,Student Four,1004,Friday
Tupai,Student Five,1005,Friday
"""
VIEWS = ("tournaments", "bots", "entries", "games", "answers", "faults", "standings", "submissions",
         "rulings", "tunes", "tune_values")
GAMES_OF_UNFINISHED = ("SELECT south, north, number, moves FROM games "
                       "WHERE tournament = 'unfinished' ORDER BY 1, 2, 3")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("the release did not get there in a minute")
        time.sleep(0.05)


class Arena:
    def __init__(self, program, folder):
        self.program, self.folder = program, folder

    def start(self, *arguments):
        # The database notes where each interpreter is, which must not be in anyone's home folder.
        return subprocess.Popen([self.program, *arguments], cwd=self.folder, stdout=subprocess.PIPE,
                                env=os.environ | {"PATH": "/usr/bin:/bin"})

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

    def write_config(self, name, settings):
        (self.folder / f"{name}.yaml").write_text(json.dumps(COMMON | settings, indent=1))

    @contextlib.contextmanager
    def site(self, *arguments):
        """Runs `serve` or `host`, and gives a function that asks it. A body makes it a POST."""
        server = self.start(*arguments, "--port", "0")
        address = server.stdout.readline().decode().strip().rstrip("/")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def ask(route, token=None, body=None):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            return json.load(opener.open(urllib.request.Request(address + route, body, headers)))

        try:
            yield ask
        finally:
            server.send_signal(signal.SIGINT)
            server.wait()


def play_tournaments(arena):
    for name, choose in (SUBMITTED | BY_COMMAND).items():
        arena.write_bot(name, choose)
    for name in SUBMITTED:
        arena.run("submit", f"{name}.py")
    arena.run("submit", "crasher.py", "--name", "refused", status=1)
    for name, settings in TOURNAMENTS.items():
        arena.write_config(name, settings)
        if name != "unfinished":
            arena.run("run", f"{name}.yaml")

    running = arena.start("run", "unfinished.yaml")
    wait_until(lambda: len(arena.json("sql", GAMES_OF_UNFINISHED)) >= 2)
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


def tune(arena):
    arena.write_bot("tunable", "hole = legal[min(round(reach), len(legal) - 1)]")
    source = arena.folder / "tunable.py"
    source.write_text(source.read_text().replace(
        "chance =", 'reach = float(field["option.reach"])\n        chance ='))
    arena.write_config("tuned", TUNE)
    arena.run("tune", "tuned.yaml")


def host_contest(arena):
    """Returns what the host answered to questions whose answers can no longer change."""
    def organise(*arguments):
        return arena.run(*arguments, "--config", "cup.yaml")

    def upload(team, choose):
        body = BOT.format(choose=choose).encode()
        return f"/api/submissions/{ask('/api/submissions?file=bot.py', tokens[team], body)['id']}"

    def finish(team, route):
        wait_until(lambda: ask(route, tokens[team])["state"] in ("accepted", "refused", "done"))
        questions.append((team, route))

    def ladder_rests(team):
        return (ask("/api/team", tokens[team])["versions"][0]["games"]
                and ask("/api/tournaments")[0]["state"] == "finished")

    arena.write_bot("bronze", "hole = legal[0]  # the reference")
    arena.write_config("cup", CONTEST)
    (arena.folder / "teams.csv").write_text(ROSTER)
    tokens = {row["team"]: row["token"] for who in ([], ["--organiser"])
              for row in json.loads(organise("teams", "invite", *who, "--format", "json"))}
    (arena.folder / "tokens.json").write_text(json.dumps(tokens, indent=1))

    questions = [("Kancil", "/api/draft")]
    with arena.site("host", "cup.yaml") as ask:
        for team, choose in (("Kancil", "hole = legal[-1]  # Kancil's first"),
                             ("Buaya", "hole = legal[len(legal) // 3]"),
                             ("Helang", "hole = legal[-2:][0]"),
                             ("Kancil", "hole = legal[:2][-1]  # Kancil's second")):
            finish(team, upload(team, choose))
            wait_until(lambda: ladder_rests(team))
        finish("Tupai", upload("Tupai", "sys.exit('it broke')"))
        challenge = ask("/api/challenges?opponent=Buaya", tokens["Kancil"], b"")
        finish("Kancil", f"/api/challenges/{challenge['id']}")
        ask("/api/final?version=1", tokens["Kancil"], b"")
        answers = [{"host": route, "as": team, "output": ask(route, tokens[team])}
                   for team, route in questions]

    organise("teams", "extend", "Tupai", "2099-03-03 11:59:59")
    arena.run("run", "cup.yaml")
    arena.run("disqualify", "Helang", "--tournament", "cup/groups", "--note", "not their own work")
    arena.run("run", "cup.yaml")
    organise("publish", "grading")

    # The check of this slow bot takes a while, so the host stops before it is over.
    with arena.site("host", "cup.yaml") as ask:
        upload("Tupai", "time.sleep(0.02); hole = legal[-1]")
    if not json.loads(organise("status", "--format", "json"))["queue"]:
        sys.exit("no upload was left in the queue")
    return answers


def resumed_games(arena):
    """The games that the unfinished tournament has once this release has finished a copy of it."""
    with tempfile.TemporaryDirectory(prefix="fixture-") as folder:
        shutil.copytree(arena.folder, folder, dirs_exist_ok=True)
        copy = Arena(arena.program, Path(folder))
        copy.run("run", "unfinished.yaml")
        return {"resumed": GAMES_OF_UNFINISHED, "output": copy.json("sql", GAMES_OF_UNFINISHED)}


def outputs(arena):
    def first_game(name):
        return str(arena.json("games", "--tournament", name)[0]["id"])

    commands = [["tournaments"], ["bots"], ["bots", "--attempts"], ["verify"],
                ["sql", "SELECT id, tournament, status, moves FROM games"],
                ["games", "--bot", "Kancil"], ["tunes"], ["tunes", "tuned"],
                ["teams", "--config", "cup.yaml"], ["grades", "--config", "cup.yaml"],
                ["history", "Zoë"], ["h2h", "Zoë", "last"], ["standings", "--all"],
                ["standings", "--cross", "--tournament", "round-robin"]]
    commands += [["standings", "--tournament", name] for name in TOURNAMENTS]
    commands += [["standings", "--placings", "--tournament", name]
                 for name in ("swiss", "knockout")]
    commands += [["show", first_game(name)] for name in ("swiss", "rounds", "faults")]
    commands += [["sql", f"SELECT * FROM {view} ORDER BY 1, 2, 3 LIMIT 25"] for view in VIEWS]
    recorded = [{"command": command, "output": arena.json(*command)} for command in commands]

    routes = ["tournaments", "bots", "standings", "games?bot=last&limit=5", "bot?name=crasher",
              "tournament?name=sprt", "tournament?name=knockout", f"game?id={first_game('swiss')}"]
    with arena.site("serve") as ask:
        recorded += [{"route": f"/api/{route}", "output": ask(f"/api/{route}")} for route in routes]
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
        recorded = host_contest(arena)
        tune(arena)
        play_tournaments(arena)
        arena.run("new", "starter", "--lang", "cpp")
        recorded += outputs(arena) + [resumed_games(arena)]
        lines = [json.dumps(one, separators=(",", ":")) for one in recorded]
        (target / "outputs.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")
        with tarfile.open(target / "files.tar.gz", "w:gz") as archive:
            archive.add(folder, ".", filter=without_owner)


if __name__ == "__main__":
    main()
