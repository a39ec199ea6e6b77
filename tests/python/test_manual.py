import re
import subprocess
import sys
import unittest
from importlib.util import find_spec

from support import ROOT

GAME = ("congkak version=1\ngame seat=south seed=1\n"
        "go id=1 phase=blind mine=7,7,7,7,7,7,7 theirs=7,7,7,7,7,7,7 homes=0,0 ms=100\nquit\n")


class Manual(unittest.TestCase):
    def test_its_examples_run(self):
        examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
        self.assertTrue(examples)
        for example in examples:
            with self.subTest(example):
                if "gymnasium" in example and not find_spec("gymnasium"):
                    self.skipTest("Gymnasium is not installed")
                done = subprocess.run([sys.executable, "-c", example], input=GAME, text=True,
                                      capture_output=True, timeout=120)
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                self.assertEqual("move id=1 hole=" in done.stdout, "congkak.run(" in example)
