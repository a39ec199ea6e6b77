-- A browser keeps a team's unsent code under this key. The id would not do: a new database at the
-- same address gives it to another team.
ALTER TABLE team ADD COLUMN draft_key TEXT;
UPDATE team SET draft_key = lower(hex(randomblob(16)));
