-- A ruling can be for a whole contest, and a ruling on a team outlives its stage's tournament.

CREATE TABLE new_ruling (
  id             INTEGER PRIMARY KEY,
  tournament_id  INTEGER REFERENCES tournament,  -- NULL for a whole contest, or once it is deleted
  kind           TEXT NOT NULL CHECK (kind IN ('disqualify', 'replace', 'void')),
  version_id     INTEGER REFERENCES version,
  new_version_id INTEGER REFERENCES version,
  game_id        INTEGER REFERENCES game,
  note           TEXT NOT NULL,
  made           TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  undone         TEXT,
  undo_note      TEXT,
  contest_id     INTEGER REFERENCES contest,     -- where there is no tournament to tell it
  stage          TEXT,     -- its tournament's former name, once that is deleted or set aside
  bot_id         INTEGER REFERENCES bot,         -- for a whole contest; it may have no version
  earlier_choice INTEGER   -- the version that the team had chosen before such a replacement
);
INSERT INTO new_ruling (id, tournament_id, kind, version_id, new_version_id, game_id, note, made,
                        undone, undo_note)
SELECT id, tournament_id, kind, version_id, new_version_id, game_id, note, made, undone, undo_note
FROM ruling;

-- A table cannot be dropped while rows refer to it, so this one is made again too.
CREATE TABLE new_ruling_game (    -- all the games of a void ruling; ruling.game_id is the first
  ruling_id INTEGER NOT NULL REFERENCES new_ruling,
  game_id   INTEGER NOT NULL REFERENCES game,
  PRIMARY KEY (ruling_id, game_id)
) WITHOUT ROWID;
INSERT INTO new_ruling_game (ruling_id, game_id) SELECT ruling_id, game_id FROM ruling_game;

DROP TABLE ruling_game;
DROP TABLE ruling;
ALTER TABLE new_ruling RENAME TO ruling;
ALTER TABLE new_ruling_game RENAME TO ruling_game;
CREATE INDEX ruling_by_game ON ruling_game (game_id);
