-- The seed that a bot was sent for a game. It is usually computed from the tournament's seed and
-- the bots' names. A team's download lacks that seed, and an erased team's games lack its name.
CREATE TABLE game_seed (
  game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
  seat    INTEGER NOT NULL,       -- 0 south, 1 north
  seed    INTEGER NOT NULL,
  PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
