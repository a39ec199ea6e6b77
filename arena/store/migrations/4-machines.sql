-- Where a game was played. Earlier releases did not note it.
ALTER TABLE game_log ADD COLUMN machine TEXT;
