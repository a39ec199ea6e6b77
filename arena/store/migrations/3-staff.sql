-- Members of staff, what they did, and teams that were renamed or erased. Times are Unix times.

ALTER TABLE token ADD COLUMN staff TEXT;  -- the holder's name, unless it is a team
UPDATE token SET staff = 'organiser' WHERE team_id IS NULL;

CREATE TABLE staff_action (
  id         INTEGER PRIMARY KEY,
  contest_id INTEGER NOT NULL REFERENCES contest,
  time       INTEGER NOT NULL,
  author     TEXT NOT NULL,
  kind       TEXT NOT NULL,          -- the command's name, such as `extend`
  details    TEXT NOT NULL
);

CREATE TABLE notice (
  id         INTEGER PRIMARY KEY,
  contest_id INTEGER NOT NULL REFERENCES contest,
  time       INTEGER NOT NULL,
  text       TEXT NOT NULL,
  withdrawn  INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE former_name (
  id      INTEGER PRIMARY KEY,
  team_id INTEGER NOT NULL REFERENCES team,
  name    TEXT NOT NULL              -- of an erased team, only its SHA-256
);

-- See sort_key_of() in renaming.hpp.
ALTER TABLE bot ADD COLUMN sort_key TEXT;     -- NULL while it is the name
ALTER TABLE bot ADD COLUMN sorts_after TEXT;  -- only if it is erased: another bot's name, or empty
CREATE INDEX bot_by_sort_key ON bot (sort_key) WHERE sort_key NOT NULL;

-- A new bot may take the name that another once had, but two bots must never share a key.
CREATE TRIGGER bot_added AFTER INSERT ON bot
  WHEN new.sort_key IS NULL AND EXISTS (SELECT 1 FROM bot WHERE sort_key = new.name)
BEGIN
  UPDATE bot SET sort_key = name || char(2) || id WHERE id = new.id;
END;
