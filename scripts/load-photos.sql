-- Loads the PERSON/IMAGE folder that the environment's PHOTOS names into a new table, photos.
-- The client reads the files, since the server may not be able to.
CREATE UNLOGGED TABLE photos (person text, name text, image bytea, PRIMARY KEY (person, name));

-- Photos do not compress.
ALTER TABLE photos ALTER image SET STORAGE EXTERNAL;

\copy photos FROM PROGRAM 'pg_face pack "$PHOTOS"' (FORMAT binary)
