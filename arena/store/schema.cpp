#include "arena/store/schema.hpp"

#include <array>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/store/views.hpp"

namespace congkak::arena {
namespace {

constexpr const char* kFirstTables = R"sql(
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
)sql";

constexpr const char* kToVersion2 = R"sql(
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
)sql";

/// Item N takes a database from version N to N + 1; the views are then made anew. A released item
/// is never edited.
constexpr std::array kMigrations{kFirstTables, kToVersion2};
constexpr int kNewestVersion = kMigrations.size();

}  // namespace

int schema_version(const Database& database) {
  const auto version = database.number("PRAGMA user_version").value_or(0);
  if (version > kNewestVersion || version < 0) {
    throw InputError(fmt::format(
        "{} is from a newer congkak (schema version {}; this one knows {}), and was left as it "
        "is; upgrade congkak to use it",
        database.path(), version, kNewestVersion));
  }
  return static_cast<int>(version);
}

int newest_schema_version() { return kNewestVersion; }

void upgrade_schema(const Database& database) {
  for (int version = schema_version(database); version < kNewestVersion; ++version) {
    database.execute(kMigrations[version]);
  }
  create_views(database);
  database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                               kApplicationId, kNewestVersion));
}

}  // namespace congkak::arena
