-- Trials, and quotas that depend on what became of an upload.

-- `accepted`, `unchanged` or `refused`, once the upload is checked.
ALTER TABLE upload ADD COLUMN outcome TEXT;
UPDATE upload SET outcome = (
    SELECT iif(s.version_id IS NULL, 'refused', 'accepted')
    FROM team t JOIN bot b ON b.id = t.bot_id JOIN submission s ON s.name = b.name
    WHERE t.id = upload.team_id AND s.attempt = 'upload ' || upload.id)
  WHERE state = 'done';
ALTER TABLE upload ADD COLUMN memory_failures INTEGER NOT NULL DEFAULT 0;

-- A trial's file waits among the uploads. Its row is deleted once it is checked.
ALTER TABLE upload ADD COLUMN trial_id INTEGER REFERENCES challenge;
ALTER TABLE challenge ADD COLUMN is_trial INTEGER NOT NULL DEFAULT 0;
ALTER TABLE challenge ADD COLUMN log TEXT;  -- of a trial's build and check

ALTER TABLE upload DROP COLUMN turn;
ALTER TABLE team ADD COLUMN check_turn INTEGER;  -- the team that was checked last has the highest
CREATE INDEX team_by_turn ON team (check_turn);
