-- Loads the PERSON/IMAGE folder that the environment's PHOTOS names into a new table, photos.
-- psql must run in the repository's root. It reads the files, since the server may not be able to.
CREATE UNLOGGED TABLE photos (person text, name text, image bytea, PRIMARY KEY (person, name));

-- Photos do not compress.
ALTER TABLE photos ALTER image SET STORAGE EXTERNAL;

\copy photos FROM PROGRAM 'scripts/photo-rows "$PHOTOS"'
