-- For judging an appeal: the CPU time that the bot got, and how long it waited for a core.
ALTER TABLE fault ADD COLUMN cpu_ms INTEGER;
ALTER TABLE fault ADD COLUMN wait_ms INTEGER;
