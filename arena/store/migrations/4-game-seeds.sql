-- The seed that a bot was sent for a game. Only a team's download has rows here, because it lacks
-- the tournament's own seed, from which they are otherwise computed.
CREATE TABLE game_seed (
  game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
  seat    INTEGER NOT NULL,       -- 0 south, 1 north
  seed    INTEGER NOT NULL,
  PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
