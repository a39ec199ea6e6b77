-- The games that a host has its solver go through: those that it picks, and those that teams ask for.
CREATE TABLE analysis (
  game_id    INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
  version_id INTEGER REFERENCES version,  -- the loser, if the host picked the game
  team_id    INTEGER REFERENCES team,     -- who asked for it, if anybody did
  asked      INTEGER,                     -- Unix time
  done       INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX analysis_by_version ON analysis (version_id);
CREATE INDEX analysis_by_team ON analysis (team_id, asked);
CREATE INDEX analysis_waiting ON analysis (asked IS NULL, asked) WHERE NOT done;
