-- Languages are Discord's locales. An empty one is no choice.
ALTER TABLE players ADD COLUMN language TEXT NOT NULL DEFAULT '';
-- That of the Discord app that they last played in, for the table in the browser.
ALTER TABLE players ADD COLUMN locale TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN language TEXT NOT NULL DEFAULT '';
