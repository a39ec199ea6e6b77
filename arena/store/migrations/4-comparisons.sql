-- For each final version that a host has compared with the bundled bots: the one that it is most like.
CREATE TABLE comparison (
  contest_id INTEGER NOT NULL REFERENCES contest,
  rules      TEXT NOT NULL,
  version_id INTEGER NOT NULL REFERENCES version,
  bundled    TEXT NOT NULL,
  agreement REAL NOT NULL, same REAL NOT NULL, shared_mistakes INTEGER NOT NULL,  -- as in `similar`
  complete   INTEGER NOT NULL,    -- 0 if it faulted too often, or was too slow, to answer all
  PRIMARY KEY (contest_id, rules, version_id)
) WITHOUT ROWID;
