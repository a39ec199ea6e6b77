"""Fills a hosted contest's database with a long past, much quicker than playing it would."""

import random
import sqlite3
from pathlib import Path
from typing import Any

OPPONENTS = 3  # of each version, besides a reference; it has played one pair against each
CHALLENGES = 2  # of each team
FAULTY_PAIRS = 0.01
TIMEOUT = 3  # in the table `reason`


class Past:
    """The database must hold a ladder on which one team's bot has played."""

    def __init__(self, path: Path) -> None:
        self.db = sqlite3.connect(path)
        self.db.execute("PRAGMA cache_size = -400000")
        self.random = random.Random(1)
        self.ladder = self.one("SELECT id FROM tournament WHERE role = 'ladder'")
        self.model = self.one("SELECT version_id FROM submission WHERE version_id NOT NULL")
        self.log = self.db.execute("SELECT moves, opening_steps, times FROM game_log").fetchone()
        self.time = self.one("SELECT time FROM entry")
        self.names: dict[int, str] = dict(
            self.db.execute("SELECT version_id, name FROM reference"))
        self.references = list(self.names)
        self.elo = dict.fromkeys(self.references, 0.0)

    def one(self, query: str) -> Any:
        return self.db.execute(query).fetchone()[0]

    def insert(self, query: str, *values: object) -> int:
        return self.db.execute(query, values).lastrowid or 0

    def add_entry(self, tournament: int, version: int, position: int, replaced: bool) -> None:
        self.insert("INSERT INTO entry (tournament_id, version_id, position, time, replaced) "
                    "VALUES (?, ?, ?, ?, ?)", tournament, version, position, self.time, replaced)

    def add_version(self, team: int, bot: int, name: str, number: int) -> int:
        """All versions share the stored copy of the real one."""
        version = self.insert("""
            INSERT INTO version (bot_id, number, hash, command, env, folder)
            SELECT ?, ?, hex(randomblob(32)), command, env, folder FROM version WHERE id = ?""",
                              bot, number, self.model)
        upload = self.insert("INSERT INTO upload (team_id, file, sent, bytes, state) "
                             "VALUES (?, 'bot.py', 1, 4096, 'done')", team)
        self.insert("INSERT INTO submission (name, source, version_id, attempt, sent, team_id) "
                    "VALUES (?, 'bot.py', ?, ?, 1, ?)", name, version, f"upload {upload}", team)
        self.insert("INSERT INTO ladder_rating (contest, version_id, hour, time) "
                    "VALUES ('cup', ?, 0, 1)", version)
        self.names[version], self.elo[version] = name, self.random.gauss(0, 200)
        return version

    def add_pair(self, tournament: int, one: int, other: int) -> None:
        first, second = sorted((one, other), key=self.names.__getitem__)
        chance = 1 / (1 + 10 ** ((self.elo[second] - self.elo[first]) / 400))
        is_faulty = self.random.random() < FAULTY_PAIRS and one not in self.references \
            and other not in self.references
        wins = 0
        for number in (0, 1):
            has_won = self.random.random() < chance
            wins += has_won
            result = number if has_won else 1 - number
            game = self.insert("""
                INSERT INTO game (tournament_id, first, second, round, number, result, reason,
                  south_home, north_home, opening, fingerprint, played)
                VALUES (?, ?, ?, 0, ?, ?, ?, 49, 49, 1, ?, 1)""",
                               tournament, first, second, number, result,
                               TIMEOUT if is_faulty else 0, number)
            self.insert("INSERT INTO game_log (game_id, moves, opening_steps, times) "
                        "VALUES (?, ?, ?, ?)", game, *self.log)
            if is_faulty:
                self.insert("INSERT INTO fault (game_id, seat, reason, detail, output) "
                            "VALUES (?, ?, ?, 'late', '')", game, 1 - result, TIMEOUT)
        if is_faulty:
            return  # The host sums these up when it starts.
        # In the order of arena/store/summary_rows.cpp.
        evidence = [int(halves == 2 * wins) for halves in range(5)] + [0, 0, 0]
        numbers = [2, 2, 1, 0, 0, wins, 0, 2 - wins, 0, 0, 0, 2, *evidence, *evidence]
        self.insert("INSERT INTO series VALUES (?, ?, ?, 0, ?)", tournament, first, second,
                    " ".join(map(str, numbers)))
        self.insert("UPDATE game_count SET summed = games "
                    "WHERE (tournament_id, first, second) = (?, ?, ?)", tournament, first, second)

    def add_challenge(self, team: int, version: int, number: int) -> None:
        challenge = self.insert("""
            INSERT INTO tournament (name, format, rules, time, scoring, openings, adjudicate, seed,
              games, planned, config, last_run, finished, role, contest_id, team_id)
            SELECT ?, 'round-robin', rules, time, scoring, openings, adjudicate, seed,
              2, 2, config, 0, created, 'challenge', contest_id, ? FROM tournament WHERE id = ?""",
                                f"cup/challenges/{number}", team, self.ladder)
        for position, player in enumerate((self.references[0], version)):
            self.add_entry(challenge, player, position, False)
        self.add_pair(challenge, self.references[0], version)

    def fill(self, versions: int) -> None:
        """Gives so many versions to each team that has none."""
        teams = self.db.execute("SELECT id, bot_id, name FROM team "
                                "WHERE bot_id NOT IN (SELECT bot_id FROM version)").fetchall()
        for number in range(1, versions + 1):
            field = [self.add_version(team, bot, name, number) for team, bot, name in teams]
            order = self.random.sample(field, len(field))
            for place, version in enumerate(field):
                self.add_entry(self.ladder, version, place, number < versions)
                self.add_pair(self.ladder, version, self.random.choice(self.references))
                for step in range(1, OPPONENTS + 1):
                    self.add_pair(self.ladder, order[place], order[(place + step**3) % len(order)])
                for turn in range(CHALLENGES if number == versions else 0):
                    self.add_challenge(teams[place][0], version, place * CHALLENGES + turn + 1)
        # The host would otherwise analyse the made-up losses, and compare the made-up versions.
        self.insert("INSERT INTO analysis (game_id, version_id, done) "
                    "SELECT max(id), first, TRUE FROM game")
        self.insert("""
            INSERT OR IGNORE INTO comparison (contest_id, rules, version_id, bundled, agreement,
              same, shared_mistakes, complete)
            SELECT contest_id, rules, version_id, 'random', 0, 0, 0, TRUE
            FROM tournament JOIN entry ON tournament_id = id WHERE id = ?""", self.ladder)
        self.db.execute("UPDATE tournament SET finished = NULL WHERE role = 'ladder'")
        self.db.commit()
        self.db.close()
