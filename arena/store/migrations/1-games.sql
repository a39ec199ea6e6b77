CREATE TABLE bot (
  id      INTEGER PRIMARY KEY,
  name    TEXT NOT NULL UNIQUE,
  retired TEXT                    -- when; times are UTC
);
CREATE TABLE version (
  id      INTEGER PRIMARY KEY,
  bot_id  INTEGER NOT NULL REFERENCES bot,
  number  INTEGER NOT NULL,
  hash    TEXT NOT NULL,
  command TEXT NOT NULL,          -- quoted as for a shell
  env     TEXT NOT NULL,          -- NAME=VALUE words, quoted likewise
  folder  TEXT,                   -- of a submission: its copy, within the submissions folder
  created TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  UNIQUE (bot_id, number),
  UNIQUE (bot_id, hash)
);
CREATE TABLE submission (
  id         INTEGER PRIMARY KEY,
  name       TEXT NOT NULL,
  source     TEXT NOT NULL,
  submitted  TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  version_id INTEGER REFERENCES version,
  refusal    TEXT,
  CHECK ((version_id IS NULL) != (refusal IS NULL))
);
CREATE TABLE tournament (
  id           INTEGER PRIMARY KEY,
  name         TEXT NOT NULL UNIQUE,
  format       TEXT NOT NULL,
  rules        TEXT NOT NULL,
  time         TEXT NOT NULL,
  scoring      TEXT NOT NULL,
  openings     TEXT NOT NULL,
  adjudicate   TEXT NOT NULL,
  seed         TEXT NOT NULL,
  games        INTEGER,           -- for each pairing
  swiss_rounds INTEGER,
  extra_games  INTEGER,
  precision    REAL,
  sprt_elo0 REAL, sprt_elo1 REAL, sprt_alpha REAL, sprt_beta REAL, sprt_normalized INTEGER,
  anchor_bot TEXT, anchor_elo REAL,
  shard        TEXT,              -- I/N, while the database holds only that share
  config       TEXT,
  build        TEXT,
  protections  TEXT,
  planned      INTEGER,
  conclusion   TEXT,
  last_run     INTEGER,           -- the latest tournament has the highest
  created      TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  finished     TEXT
);
CREATE TABLE entry (
  tournament_id INTEGER NOT NULL REFERENCES tournament,
  version_id    INTEGER NOT NULL REFERENCES version,
  position      INTEGER NOT NULL,
  time          TEXT NOT NULL,
  removed       INTEGER NOT NULL DEFAULT 0,
  replaced      INTEGER NOT NULL DEFAULT 0,
  disqualified  INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (tournament_id, version_id)
) WITHOUT ROWID;
CREATE TABLE game (
  id            INTEGER PRIMARY KEY,
  tournament_id INTEGER NOT NULL REFERENCES tournament,
  first         INTEGER NOT NULL REFERENCES version,  -- south in the even games
  second        INTEGER NOT NULL REFERENCES version,
  round         INTEGER NOT NULL,
  number        INTEGER NOT NULL,
  voided        INTEGER NOT NULL DEFAULT 0,           -- 0, or the game's own id
  result        INTEGER NOT NULL,                     -- see the view games
  reason        INTEGER NOT NULL REFERENCES reason,
  south_home    INTEGER NOT NULL,
  north_home    INTEGER NOT NULL,
  opening       INTEGER NOT NULL,                     -- hashes of the assigned steps, and of all
  fingerprint   INTEGER NOT NULL,
  played        INTEGER NOT NULL                      -- Unix time
);
CREATE UNIQUE INDEX game_key ON game (tournament_id, first, second, round, number, voided);
CREATE INDEX game_by_tournament ON game (tournament_id);
-- These two let game_pages.cpp find the newest games of any kind without a scan.
CREATE INDEX game_by_ending ON game (tournament_id, reason * 4 + result);
CREATE INDEX game_by_pairing ON game (tournament_id, first, second, (reason * 4 + result) * 2 + number % 2);
CREATE TABLE game_count (         -- so that lists need not count a million games
  tournament_id INTEGER NOT NULL, first INTEGER NOT NULL, second INTEGER NOT NULL,
  games         INTEGER NOT NULL,
  PRIMARY KEY (tournament_id, first, second)
) WITHOUT ROWID;
CREATE TRIGGER game_added AFTER INSERT ON game BEGIN
  INSERT INTO game_count VALUES (new.tournament_id, new.first, new.second, 1)
    ON CONFLICT DO UPDATE SET games = games + 1;
END;
CREATE TRIGGER game_deleted AFTER DELETE ON game BEGIN
  UPDATE game_count SET games = games - 1
    WHERE (tournament_id, first, second) = (old.tournament_id, old.first, old.second);
END;
CREATE TABLE game_log (
  game_id       INTEGER PRIMARY KEY REFERENCES game,
  moves         TEXT NOT NULL,
  opening_steps INTEGER NOT NULL,
  times         TEXT NOT NULL,    -- two characters an answer; see the view answers
  infos         TEXT              -- a JSON list, or NULL if all are empty
);
CREATE TABLE reason (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO reason VALUES (0, 'finished'), (1, 'majority'), (2, 'startup'), (3, 'timeout'),
  (4, 'crash'), (5, 'illegal'), (6, 'flood'), (7, 'memory'), (8, 'processes'), (9, 'scratch');
CREATE TABLE fault (
  game_id   INTEGER NOT NULL REFERENCES game,
  seat      INTEGER NOT NULL,     -- 0 south, 1 north
  reason    INTEGER NOT NULL REFERENCES reason,
  detail    TEXT NOT NULL,
  exit_code INTEGER,
  signal    INTEGER,
  output    TEXT NOT NULL,
  PRIMARY KEY (game_id, seat)
);
CREATE TABLE rating (
  tournament_id INTEGER NOT NULL REFERENCES tournament,
  version_id    INTEGER NOT NULL REFERENCES version,
  rank INTEGER NOT NULL, elo REAL, error REAL, score REAL,
  games INTEGER NOT NULL, wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,
  margin REAL, faults INTEGER NOT NULL,
  PRIMARY KEY (tournament_id, version_id)
) WITHOUT ROWID;
CREATE TABLE ruling (
  id             INTEGER PRIMARY KEY,
  tournament_id  INTEGER NOT NULL REFERENCES tournament,
  kind           TEXT NOT NULL CHECK (kind IN ('disqualify', 'replace', 'void')),
  version_id     INTEGER REFERENCES version,
  new_version_id INTEGER REFERENCES version,
  game_id        INTEGER REFERENCES game,
  note           TEXT NOT NULL,
  made           TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  undone         TEXT,
  undo_note      TEXT
);
CREATE TABLE verdict (
  game_id     INTEGER NOT NULL REFERENCES game,
  answer      INTEGER NOT NULL,   -- from 1, as in the view answers
  seat        INTEGER NOT NULL,
  best_value  REAL,               -- for the chooser, from -1 to 1; NULL if not proved
  value       REAL,               -- of the hole that was chosen
  better_hole INTEGER,
  PRIMARY KEY (game_id, answer)
) WITHOUT ROWID;
