"""Bots that use the package, in the real arena and its sandbox."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import ROOT, STARTER

import congkak

SITE = str(Path(congkak.__file__).parents[1])
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
PROGRAMS = ROOT / "build/bin"


class InTheArena(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.home = self.folder / "bot"
        self.home.mkdir()

    def arena(self, *arguments):
        done = subprocess.run([PROGRAMS / "congkak", *arguments, "--format", "json"],
                              cwd=self.folder, capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("fault", done.stderr)
        return json.loads(done.stdout)

    def play(self, name, arguments, **settings):
        bot = {"name": "mine", "command": [sys.executable, *arguments], "dir": str(self.home),
               "env": {"PYTHONPATH": SITE, **ONE_THREAD}, "read": [SITE]}
        config = {"name": name, "seed": "fixed", "concurrency": 1, "sandbox": "strict",
                  "time": {"move_ms": 60_000, "startup_ms": 60_000},
                  "bots": [bot, {"name": "greedy", "command": f"{PROGRAMS}/congkak-bot-greedy"}]}
        (self.folder / "cup.yaml").write_text(json.dumps(config | settings))
        self.arena("run", "cup.yaml")
        games = self.arena("sql", f"SELECT * FROM games WHERE tournament = '{name}' ORDER BY id")
        self.assertEqual({game["reason"] for game in games}, {"finished"})
        return games

    def test_the_starter_plays_the_same_games_with_its_import_changed(self):
        shutil.copy(STARTER / "rules.py", self.home)
        moves = []
        for module in ("rules", "congkak"):
            source = (STARTER / "bot.py").read_text().replace("from rules ", f"from {module} ")
            self.assertIn(f"from {module} import", source)
            (self.home / "bot.py").write_text(source)
            games = self.play(module, ["bot.py"], games=10, rules="holes=5,rounds=3,lap=yes")
            moves.append([game["moves"] for game in games])
        self.assertEqual(*moves)

    def test_run_gets_whole_batches_that_are_longer_than_a_pipe(self):
        (self.home / "bot.py").write_text("""import congkak
def choose_all(observations, legal):
    print(f"rows={len(legal)}")
    return legal.argmax(axis=1) + 1
congkak.run(choose_all=choose_all, batch=1024)
""")
        self.play("cup", ["bot.py"], games=1024, batch=1024, transcripts="said")
        words = next((self.folder / "said/cup").glob("mine*")).read_text().split()
        rows, sent = ([word.split("=")[1] for word in words if word.startswith(key)]
                      for key in ("rows=", "batch="))
        self.assertEqual(rows[0], "1024")
        self.assertEqual(rows, sent[1:])  # the first is the bot's offer

    def test_the_example_learns_in_a_twentieth_of_its_training(self):
        shutil.copy(ROOT / "python/examples/selfplay.py", self.home)
        wins = []
        for steps in ("1", "1000"):
            subprocess.run([sys.executable, "selfplay.py", "train", "net.npz", "--steps", steps],
                           cwd=self.home, env=os.environ | ONE_THREAD, check=True)
            games = self.play(f"after-{steps}", ["selfplay.py", "play", "net.npz"], games=600,
                              batch=256, openings={"random": 4})
            wins.append(sum(game["winner"] == "mine" for game in games) / len(games))
        self.assertGreater(wins[1], wins[0] + 0.2)
