-- Pairings now get their own openings. Two versions whose ids are at most this still get the ones
-- that all pairings used to share, so a tournament that has begun goes on with the same games. On a
-- ladder that holds only for the versions so far, since entrants have seen those openings.
ALTER TABLE tournament ADD COLUMN last_sharing_version INTEGER NOT NULL DEFAULT 0;
UPDATE tournament SET last_sharing_version = iif(format = 'ladder',
  (SELECT coalesce(max(version_id), 0) FROM entry WHERE tournament_id = tournament.id),
  9223372036854775807);

-- An opening's summary used to stop counting once its games differed. The errors now need the whole
-- count where a file's lines were used many times, so those pairings are summed up again.
UPDATE game_count SET summed = -1
  WHERE tournament_id IN (SELECT id FROM tournament WHERE openings GLOB 'file=*');

-- Of a ladder: the references whose mean rating is fixed, quoted as for a shell. A ladder from an
-- earlier release has NULL, and keeps its old ratings, until it is next played.
ALTER TABLE tournament ADD COLUMN scale_bots TEXT;

CREATE TABLE version_rating (     -- every version of a ladder, also the replaced ones, on one scale
  tournament_id INTEGER NOT NULL REFERENCES tournament,
  version_id    INTEGER NOT NULL REFERENCES version,
  elo REAL NOT NULL, error REAL, games INTEGER NOT NULL,
  PRIMARY KEY (tournament_id, version_id)
) WITHOUT ROWID;
INSERT INTO version_rating
  SELECT t.id, version_id, elo, error, latest.games
  FROM (SELECT contest, version_id, max(hour), elo, error, games FROM ladder_rating GROUP BY 1, 2) latest
  JOIN contest c ON c.name = latest.contest JOIN tournament t ON t.contest_id = c.id AND role = 'ladder';
