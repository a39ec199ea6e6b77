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

-- The organiser's page asks for both of these every few seconds.
CREATE INDEX comparison_leads ON comparison (contest_id, rules) WHERE agreement >= 0.5 OR NOT complete;
CREATE TABLE comparison_count (
  contest_id INTEGER NOT NULL,
  rules      TEXT NOT NULL,
  versions   INTEGER NOT NULL,
  PRIMARY KEY (contest_id, rules)
) WITHOUT ROWID;
CREATE TRIGGER comparison_added AFTER INSERT ON comparison BEGIN
  INSERT INTO comparison_count VALUES (new.contest_id, new.rules, 1)
  ON CONFLICT DO UPDATE SET versions = versions + 1;
END;
CREATE TRIGGER comparison_removed AFTER DELETE ON comparison BEGIN
  UPDATE comparison_count SET versions = versions - 1 WHERE (contest_id, rules) = (old.contest_id, old.rules);
END;
