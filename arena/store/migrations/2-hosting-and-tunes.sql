CREATE TABLE stored_copy (folder TEXT PRIMARY KEY, runtime TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE stored_file (
  folder TEXT NOT NULL, path TEXT NOT NULL, digest TEXT NOT NULL,
  PRIMARY KEY (folder, path)
) WITHOUT ROWID;

CREATE TABLE ruling_game (        -- all the games of a void ruling; ruling.game_id is the first
  ruling_id INTEGER NOT NULL REFERENCES ruling,
  game_id   INTEGER NOT NULL REFERENCES game,
  PRIMARY KEY (ruling_id, game_id)
) WITHOUT ROWID;
CREATE INDEX ruling_by_game ON ruling_game (game_id);
INSERT INTO ruling_game (game_id, ruling_id) SELECT game_id, id FROM ruling WHERE game_id NOT NULL;

ALTER TABLE submission ADD COLUMN attempt TEXT;  -- these three are an Arrival (submissions.hpp)
ALTER TABLE submission ADD COLUMN sent INTEGER;
ALTER TABLE submission ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submission ADD COLUMN log TEXT;
CREATE UNIQUE INDEX submission_by_name ON submission (name, attempt);
CREATE TABLE student (site_id TEXT PRIMARY KEY, bot TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE team (
  contest TEXT NOT NULL, name TEXT NOT NULL,
  deadline      INTEGER,          -- Unix time, if it was moved
  final_version INTEGER REFERENCES version,
  PRIMARY KEY (contest, name)
) WITHOUT ROWID;
CREATE TABLE reference (
  contest TEXT NOT NULL, name TEXT NOT NULL,
  written    TEXT NOT NULL,       -- its command and env in the contest's file
  version_id INTEGER NOT NULL REFERENCES version,
  PRIMARY KEY (contest, name)
) WITHOUT ROWID;
ALTER TABLE tournament ADD COLUMN hosts TEXT;  -- of a gauntlet; quoted as for a shell

-- For `congkak host`. Times are Unix times.
ALTER TABLE tournament ADD COLUMN unrated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournament ADD COLUMN published INTEGER NOT NULL DEFAULT 0;
CREATE TABLE token (
  contest TEXT NOT NULL,
  team    TEXT NOT NULL,          -- empty for the organiser
  hash    TEXT NOT NULL UNIQUE,
  PRIMARY KEY (contest, team)
);
CREATE TABLE upload (
  id      INTEGER PRIMARY KEY,
  contest TEXT NOT NULL, team TEXT NOT NULL, file TEXT NOT NULL,
  sent    INTEGER NOT NULL,
  bytes   INTEGER NOT NULL,       -- of the file; once it is checked, of what it added to the disk
  turn    INTEGER,                -- counts up with each check that is begun
  tries   INTEGER NOT NULL DEFAULT 0,
  state   TEXT NOT NULL DEFAULT 'queued'
);
CREATE INDEX upload_by_team ON upload (contest, team);
CREATE INDEX upload_waiting ON upload (contest) WHERE state != 'done';
CREATE TABLE upload_content (upload_id INTEGER PRIMARY KEY REFERENCES upload, content BLOB NOT NULL);
CREATE TABLE challenge (
  id      INTEGER PRIMARY KEY,
  contest TEXT NOT NULL, team TEXT NOT NULL, version INTEGER NOT NULL,
  opponent TEXT NOT NULL, games INTEGER NOT NULL, asked INTEGER NOT NULL,
  state   TEXT NOT NULL DEFAULT 'queued',
  problem TEXT, transcript TEXT
);
CREATE INDEX challenge_by_team ON challenge (contest, team);
CREATE INDEX challenge_waiting ON challenge (contest) WHERE state != 'done';
CREATE TABLE ladder_rating (
  contest TEXT NOT NULL, version_id INTEGER NOT NULL REFERENCES version, hour INTEGER NOT NULL,
  time INTEGER NOT NULL, elo REAL NOT NULL, error REAL NOT NULL, games INTEGER NOT NULL,
  PRIMARY KEY (contest, version_id, hour)
) WITHOUT ROWID;

ALTER TABLE verdict ADD COLUMN step INTEGER;
ALTER TABLE verdict ADD COLUMN hole INTEGER;
UPDATE verdict SET step = choice.step, hole = choice.hole FROM (
  SELECT l.game_id, step.key + 1 AS step, part.value AS hole,
    row_number() OVER (PARTITION BY l.game_id ORDER BY step.key, part.key) AS answer
  FROM game_log l, json_each('["' || replace(l.moves, ' ', '","') || '"]') step,
    json_each('[' || replace(trim(step.value, 'sn-'), '+', ',') || ']') part
  WHERE l.game_id IN (SELECT game_id FROM verdict) AND step.key >= l.opening_steps) choice
WHERE (choice.game_id, choice.answer) = (verdict.game_id, verdict.answer);
CREATE TABLE seed_verdict (       -- as verdict, but its values are final leads in seeds
  game_id INTEGER NOT NULL REFERENCES game,
  answer INTEGER NOT NULL, seat INTEGER NOT NULL,
  best_value REAL, value REAL, better_hole INTEGER, step INTEGER, hole INTEGER,
  PRIMARY KEY (game_id, answer)
) WITHOUT ROWID;
ALTER TABLE game_log ADD COLUMN position TEXT;  -- where the moves start; NULL for the usual start

-- The summaries (summaries.hpp). Those of a pairing hold only while `summed` equals `games`.
ALTER TABLE game_count ADD COLUMN summed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX game_count_by_second ON game_count (tournament_id, second);
DROP TRIGGER game_added;
CREATE TRIGGER game_added AFTER INSERT ON game BEGIN
  INSERT INTO game_count (tournament_id, first, second, games)
    VALUES (new.tournament_id, new.first, new.second, 1) ON CONFLICT DO UPDATE SET games = games + 1;
END;
DROP TRIGGER game_deleted;
CREATE TRIGGER game_deleted AFTER DELETE ON game BEGIN
  UPDATE game_count SET games = games - 1, summed = -1
    WHERE (tournament_id, first, second) = (old.tournament_id, old.first, old.second);
END;
CREATE TRIGGER game_changed AFTER UPDATE ON game BEGIN
  UPDATE game_count SET summed = -1
    WHERE (tournament_id, first, second) = (old.tournament_id, old.first, old.second);
END;
CREATE TABLE series (
  tournament_id INTEGER NOT NULL, first INTEGER NOT NULL, second INTEGER NOT NULL,
  round         INTEGER NOT NULL,
  numbers       TEXT NOT NULL,    -- in the order of summary_rows.cpp
  PRIMARY KEY (tournament_id, first, second, round)
) WITHOUT ROWID;
CREATE TABLE opening_summary (
  first INTEGER NOT NULL, second INTEGER NOT NULL, opening INTEGER NOT NULL,
  tournament_id INTEGER NOT NULL,
  shared        INTEGER NOT NULL, -- the two have played it in another tournament too
  numbers       TEXT NOT NULL,
  PRIMARY KEY (first, second, opening, tournament_id)
) WITHOUT ROWID;
CREATE INDEX shared_opening ON opening_summary (first, second, opening) WHERE shared;
CREATE TABLE fault_count (
  tournament_id INTEGER NOT NULL, first INTEGER NOT NULL, second INTEGER NOT NULL,
  by_second INTEGER NOT NULL, reason INTEGER NOT NULL,
  faults INTEGER NOT NULL, first_game INTEGER NOT NULL,
  PRIMARY KEY (tournament_id, first, second, by_second, reason)
) WITHOUT ROWID;

ALTER TABLE version ADD COLUMN options TEXT;  -- NAME=VALUE words

CREATE TABLE tune (
  id   INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  bot  TEXT NOT NULL, hash TEXT NOT NULL,
  options TEXT NOT NULL,          -- those that are not tuned
  rules TEXT NOT NULL, time TEXT NOT NULL, scoring TEXT NOT NULL, openings TEXT NOT NULL,
  adjudicate TEXT NOT NULL, seed TEXT NOT NULL,
  planned  INTEGER NOT NULL,      -- pairs
  faults   INTEGER NOT NULL DEFAULT 0,
  first_fault TEXT,
  created  TEXT NOT NULL,
  finished TEXT
);
CREATE TABLE tune_parameter (
  tune_id  INTEGER NOT NULL REFERENCES tune,
  position INTEGER NOT NULL,
  name     TEXT NOT NULL,
  start REAL NOT NULL, min REAL NOT NULL, max REAL NOT NULL, is_integer INTEGER NOT NULL,
  c_end REAL NOT NULL, r_end REAL NOT NULL,
  PRIMARY KEY (tune_id, position)
) WITHOUT ROWID;
CREATE TABLE tune_pair (
  tune_id INTEGER NOT NULL REFERENCES tune,
  place   INTEGER NOT NULL,       -- from 0, in the order in which the pairs ended
  pair    INTEGER NOT NULL,
  lead    INTEGER NOT NULL,
  faults  INTEGER NOT NULL,
  PRIMARY KEY (tune_id, place)
) WITHOUT ROWID;
CREATE TABLE tune_point (         -- follows from tune_pair, and is kept to save time
  tune_id  INTEGER NOT NULL REFERENCES tune,
  pairs    INTEGER NOT NULL,
  position INTEGER NOT NULL,
  value REAL NOT NULL, noise REAL NOT NULL,
  PRIMARY KEY (tune_id, pairs, position)
) WITHOUT ROWID;
