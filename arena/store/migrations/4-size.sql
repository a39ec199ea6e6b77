-- What keeps a page and an upload as quick with thousands of teams as with a hundred.
CREATE INDEX tournament_by_role ON tournament (role, contest_id);
CREATE INDEX tournament_by_team ON tournament (team_id);
CREATE INDEX tournament_by_run ON tournament (last_run);
CREATE INDEX entry_by_version ON entry (version_id);
CREATE INDEX entry_not_replaced ON entry (tournament_id, removed, disqualified, replaced)
  WHERE NOT replaced;
CREATE INDEX version_by_hash ON version (hash);
CREATE INDEX version_by_folder ON version (folder);
CREATE INDEX submission_by_version ON submission (version_id);
CREATE INDEX team_extended ON team (deadline) WHERE deadline NOT NULL;
CREATE INDEX token_of_staff ON token (contest_id, staff) WHERE staff NOT NULL;
CREATE INDEX game_count_by_pairing ON game_count (first, second);
CREATE INDEX game_count_not_summed ON game_count (tournament_id) WHERE summed != games;
CREATE INDEX fault_count_by_version ON fault_count (iif(by_second, second, first));

-- A large ladder's pages read its standings from here.
ALTER TABLE rating ADD COLUMN los REAL;
ALTER TABLE rating ADD COLUMN group_number INTEGER;
-- Without `elo` itself in the index, SQLite would look up each row that it counts for a rank.
CREATE INDEX rating_by_elo ON rating (tournament_id, round(elo, 3) DESC, version_id, elo);

-- The ratings themselves are in version_rating.
ALTER TABLE ladder_rating DROP COLUMN elo;
ALTER TABLE ladder_rating DROP COLUMN error;
ALTER TABLE ladder_rating DROP COLUMN games;

CREATE TABLE game_total (tournament_id INTEGER PRIMARY KEY, games INTEGER NOT NULL);
INSERT INTO game_total SELECT tournament_id, count(*) FROM game GROUP BY 1;
CREATE TRIGGER game_total_up AFTER INSERT ON game BEGIN
  INSERT INTO game_total VALUES (new.tournament_id, 1) ON CONFLICT DO UPDATE SET games = games + 1;
END;
CREATE TRIGGER game_total_down AFTER DELETE ON game BEGIN
  UPDATE game_total SET games = games - 1 WHERE tournament_id = old.tournament_id;
END;

-- Each change to a bot, its team or its submissions gives the bot the next number. A host then
-- finds what has changed without reading the other teams.
ALTER TABLE bot ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX bot_by_change ON bot (changed);
CREATE TRIGGER bot_changed AFTER UPDATE OF name, alias, retired ON bot BEGIN
  UPDATE bot SET changed = (SELECT max(changed) + 1 FROM bot)
  WHERE id = new.id;
END;
CREATE TRIGGER team_added AFTER INSERT ON team BEGIN
  UPDATE bot SET changed = (SELECT max(changed) + 1 FROM bot)
  WHERE id = new.bot_id;
END;
CREATE TRIGGER team_changed AFTER UPDATE OF name, deadline, final_version, late_version ON team BEGIN
  UPDATE bot SET changed = (SELECT max(changed) + 1 FROM bot)
  WHERE id = new.bot_id;
END;
CREATE TRIGGER milestone_added AFTER INSERT ON team_milestone BEGIN
  UPDATE bot SET changed = (SELECT max(changed) + 1 FROM bot)
  WHERE id = (SELECT bot_id FROM team WHERE id = new.team_id);
END;
CREATE TRIGGER milestone_changed AFTER UPDATE ON team_milestone BEGIN
  UPDATE bot SET changed = (SELECT max(changed) + 1 FROM bot)
  WHERE id = (SELECT bot_id FROM team WHERE id = new.team_id);
END;
CREATE TRIGGER submission_added AFTER INSERT ON submission BEGIN
  UPDATE bot SET changed = (SELECT max(changed) + 1 FROM bot)
  WHERE name = new.name;
END;
CREATE TRIGGER submission_changed AFTER UPDATE ON submission BEGIN
  UPDATE bot SET changed = (SELECT max(changed) + 1 FROM bot)
  WHERE name = new.name;
END;

-- A new name makes a run plan again. A new alias need not, and any team can ask for one.
ALTER TABLE contest ADD COLUMN renamings INTEGER NOT NULL DEFAULT 0;
