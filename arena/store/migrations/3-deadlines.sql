-- Late days and milestones. Versions are numbers of the team's bot.
ALTER TABLE team ADD COLUMN late_version INTEGER;  -- late work that it chose for the gauntlets

CREATE TABLE team_milestone (          -- what `team` holds for the contest's own deadline
  team_id        INTEGER NOT NULL REFERENCES team,
  stage          TEXT NOT NULL,        -- its name in the contest's file
  extension      INTEGER,              -- Unix time
  chosen_version INTEGER,
  late_version   INTEGER,
  PRIMARY KEY (team_id, stage)
) WITHOUT ROWID;
