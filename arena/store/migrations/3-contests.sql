-- Contests, teams and people become rows. Before, a contest was the start of its tournaments'
-- names, and a team was a bot's name.

CREATE TABLE contest (
  id     INTEGER PRIMARY KEY,
  name   TEXT NOT NULL UNIQUE,
  hosted INTEGER NOT NULL DEFAULT 0,  -- it has a site, so its stages are secret until published
  alias_changes INTEGER NOT NULL DEFAULT 0  -- lets a site notice that its cached pages are stale
);
INSERT INTO contest (name, hosted)
  SELECT contest, max(hosted) FROM (
    SELECT contest, TRUE AS hosted FROM token
    UNION SELECT contest, TRUE FROM upload
    UNION SELECT contest, TRUE FROM challenge
    UNION SELECT contest, TRUE FROM ladder_rating
    UNION SELECT contest, FALSE FROM team
    UNION SELECT contest, FALSE FROM reference)
  GROUP BY contest;

-- A contest's file is the only kind that lacks both `bots` and `parameters`.
CREATE TEMP TABLE of_a_contest AS
  SELECT id, name, rtrim(name, replace(name, '/', '')) AS up_to_last_slash FROM tournament
  WHERE name GLOB '?*/?*' AND config != ''
    AND NOT EXISTS (SELECT 1 FROM tune WHERE tune.name || '/test' = tournament.name)
    AND ' ' || config NOT GLOB '*[' || char(10) || ' {,"]bots[:"]*' 
    OR name GLOB '?*/?*' AND (config GLOB '*stages:*' OR config GLOB '*references:*');
INSERT OR IGNORE INTO contest (name)
  SELECT substr(up_to_last_slash, 1, length(up_to_last_slash) - 1) FROM of_a_contest t
  WHERE NOT EXISTS (SELECT 1 FROM contest c WHERE instr(t.name, c.name || '/') = 1);

ALTER TABLE bot ADD COLUMN alias TEXT;  -- what a site shows instead of a person's name
CREATE INDEX bot_by_public_name ON bot (coalesce(alias, name));
INSERT OR IGNORE INTO team (contest, name)
  SELECT contest, team FROM token WHERE team != ''
  UNION SELECT contest, team FROM upload
  UNION SELECT contest, team FROM challenge;
INSERT OR IGNORE INTO bot (name) SELECT name FROM team;

CREATE TABLE new_team (
  id            INTEGER PRIMARY KEY,
  contest_id    INTEGER NOT NULL REFERENCES contest,
  name          TEXT NOT NULL,
  bot_id        INTEGER NOT NULL REFERENCES bot,  -- holds its versions
  deadline      INTEGER,                          -- Unix time, if it has an extension
  final_version INTEGER REFERENCES version,
  was_on_roster INTEGER NOT NULL DEFAULT 0,
  UNIQUE (contest_id, name)
);
INSERT INTO new_team (contest_id, name, bot_id, deadline, final_version)
  SELECT c.id, t.name, b.id, t.deadline, t.final_version
  FROM team t JOIN contest c ON c.name = t.contest JOIN bot b ON b.name = t.name;
DROP TABLE team;
ALTER TABLE new_team RENAME TO team;
CREATE INDEX team_by_bot ON team (bot_id);
CREATE TEMP VIEW team_by_name AS
  SELECT c.name AS contest, t.name AS team, t.id AS team_id
  FROM team t JOIN contest c ON c.id = t.contest_id;

CREATE TABLE person (                -- as the roster last had them
  id      INTEGER PRIMARY KEY,
  team_id INTEGER NOT NULL REFERENCES team,
  name    TEXT NOT NULL,
  ids     TEXT NOT NULL              -- their numbers and addresses, quoted as for a shell
);
CREATE INDEX person_by_team ON person (team_id);

CREATE TABLE new_token (
  hash       TEXT PRIMARY KEY,
  contest_id INTEGER NOT NULL REFERENCES contest,
  team_id    INTEGER REFERENCES team  -- NULL for the organiser
) WITHOUT ROWID;
INSERT INTO new_token
  SELECT hash, c.id, team_id
  FROM token LEFT JOIN team_by_name USING (contest, team) JOIN contest c ON c.name = token.contest;
DROP TABLE token;
ALTER TABLE new_token RENAME TO token;
CREATE INDEX token_by_team ON token (team_id);

CREATE TABLE new_reference (
  contest_id INTEGER NOT NULL REFERENCES contest,
  name       TEXT NOT NULL,
  written    TEXT NOT NULL,          -- its command and env in the contest's file
  version_id INTEGER NOT NULL REFERENCES version,
  PRIMARY KEY (contest_id, name)
) WITHOUT ROWID;
INSERT INTO new_reference
  SELECT c.id, r.name, written, version_id FROM reference r JOIN contest c ON c.name = r.contest;
DROP TABLE reference;
ALTER TABLE new_reference RENAME TO reference;

ALTER TABLE upload ADD COLUMN team_id INTEGER REFERENCES team;
UPDATE upload SET team_id =
  (SELECT team_id FROM team_by_name t WHERE (t.contest, t.team) = (upload.contest, upload.team));
DROP INDEX upload_by_team;
DROP INDEX upload_waiting;
ALTER TABLE upload DROP COLUMN contest;
ALTER TABLE upload DROP COLUMN team;
CREATE INDEX upload_by_team ON upload (team_id);
CREATE INDEX upload_waiting ON upload (team_id) WHERE state != 'done';

ALTER TABLE challenge ADD COLUMN team_id INTEGER REFERENCES team;
UPDATE challenge SET team_id = (
  SELECT team_id FROM team_by_name t
  WHERE (t.contest, t.team) = (challenge.contest, challenge.team));

-- The role is `own`, `stage`, `ladder`, `challenge` or `test`. A challenge is owned by a team, and
-- a test by a tune.
ALTER TABLE tournament ADD COLUMN role TEXT NOT NULL DEFAULT 'own';
ALTER TABLE tournament ADD COLUMN contest_id INTEGER REFERENCES contest;
ALTER TABLE tournament ADD COLUMN team_id INTEGER REFERENCES team;
ALTER TABLE tournament ADD COLUMN tune_id INTEGER REFERENCES tune;
UPDATE tournament SET role = 'stage', contest_id = (
    SELECT id FROM contest c WHERE instr(tournament.name, c.name || '/') = 1
    ORDER BY length(c.name) DESC)
  WHERE (published OR id IN (SELECT id FROM of_a_contest))
    AND EXISTS (SELECT 1 FROM contest c WHERE instr(tournament.name, c.name || '/') = 1);
UPDATE tournament SET role = 'ladder', contest_id = c.id
  FROM contest c WHERE tournament.name = c.name || '/ladder' AND (c.hosted OR role = 'stage');
UPDATE contest SET hosted = TRUE
  WHERE id IN (SELECT contest_id FROM tournament WHERE role = 'ladder' OR published);
UPDATE tournament SET role = 'challenge' WHERE unrated;
UPDATE tournament SET team_id = t.id, contest_id = t.contest_id
  FROM challenge c JOIN team t ON t.id = c.team_id
  WHERE unrated AND tournament.name = c.contest || '/challenges/' || c.id;
UPDATE tournament SET role = 'test', tune_id = tune.id
  FROM tune WHERE tournament.name = tune.name || '/test';
ALTER TABLE tournament DROP COLUMN unrated;

DROP INDEX challenge_by_team;
DROP INDEX challenge_waiting;
ALTER TABLE challenge DROP COLUMN contest;
ALTER TABLE challenge DROP COLUMN team;
CREATE INDEX challenge_by_team ON challenge (team_id);
CREATE INDEX challenge_waiting ON challenge (team_id) WHERE state != 'done';

-- A submission without a team counts in every contest, as all did before. An upload becomes its
-- team's alone, unless another contest's results already rest on it.
ALTER TABLE submission ADD COLUMN team_id INTEGER REFERENCES team;
UPDATE submission SET team_id = u.team_id
  FROM upload u JOIN team ON team.id = u.team_id
  WHERE (submission.name, submission.attempt) = (team.name, 'upload ' || u.id) AND NOT EXISTS (
    SELECT 1 FROM tournament t CROSS JOIN entry e ON e.tournament_id = t.id
    WHERE t.contest_id != team.contest_id AND e.version_id = submission.version_id);
CREATE INDEX submission_by_team ON submission (team_id);

-- Only the roster tells whether a team is named after a person. Until the contest's file is next
-- used, every team that may be so has an alias.
ALTER TABLE bot ADD COLUMN alias_is_guess INTEGER NOT NULL DEFAULT 0;
UPDATE bot SET alias = 'Team ' || lower(hex(randomblob(4))), alias_is_guess = TRUE
  WHERE EXISTS (SELECT 1 FROM contest WHERE hosted) AND name NOT IN (SELECT name FROM reference)
    AND id IN (
      SELECT v.bot_id FROM tournament t JOIN entry e ON e.tournament_id = t.id
        JOIN version v ON v.id = e.version_id JOIN bot b ON b.id = v.bot_id
      WHERE t.contest_id NOT NULL
        AND (t.config GLOB '*teams*' OR b.name IN (SELECT bot FROM student)));

DROP VIEW team_by_name;
DROP TABLE of_a_contest;
