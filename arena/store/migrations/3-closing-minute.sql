-- A deadline such as 23:59 lasts to the end of that minute, and what is stored is its last second.
UPDATE team SET deadline = deadline + 59 WHERE deadline % 60 = 0;
