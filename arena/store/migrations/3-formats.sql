-- A format's own settings become one JSON object, so that a new format needs no new column.
ALTER TABLE tournament ADD COLUMN format_settings TEXT NOT NULL DEFAULT '{}';
UPDATE tournament SET format_settings = json_object('rounds', swiss_rounds)
  WHERE format = 'swiss' AND swiss_rounds NOT NULL;
UPDATE tournament SET format_settings = json_object('extra_games', extra_games)
  WHERE format = 'knockout' AND extra_games NOT NULL;
UPDATE tournament SET format_settings = json_object('precision', precision)
  WHERE format = 'league' AND precision NOT NULL;

-- A ladder was stored as a league without an end.
-- The games that it owes each version were not stored; the host writes them when it next plays.
UPDATE tournament SET format = 'ladder', format_settings = json_object('games', 0)
  WHERE format = 'league' AND role = 'ladder';

ALTER TABLE tournament DROP COLUMN swiss_rounds;
ALTER TABLE tournament DROP COLUMN extra_games;
ALTER TABLE tournament DROP COLUMN precision;
ALTER TABLE tournament RENAME COLUMN hosts TO reference_bots;
