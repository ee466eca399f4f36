-- Wrote the fixtures of format 1, from this folder. They never change: a new format gets new files.
\set ON_ERROR_STOP on
CREATE EXTENSION face_gaussian;
\i ../../scripts/load-photos.sql
\ir stored_bytes.psql

CREATE TABLE fixture (type text, text text, wire bytea, stored bytea, origin text);
CREATE PROCEDURE keep(type text, origin text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('INSERT INTO fixture SELECT $1, v, %1$s_send(v), stored_bytes(v), $2
                  FROM (SELECT (%2$s)::%1$s AS v FROM photos WHERE name = ''portrait.jpg'') AS value', type, origin)
    USING type, origin;
END $$;

CALL keep('gaussian3', $$'[1,-2,3e10,4,1,0.5,3,0.25,2]'$$);
CALL keep('facevector', $$'[1,-2.5,1e-30]'$$);
CALL keep('facefeature', 'face_extract(image)');
CALL keep('facefeature', $$face_extract(image, 'texture')$$);
CALL keep('facefeature', 'image_feature(image)');
CALL keep('facevector', 'face_extract(image)::facevector');
CALL keep('facevector', $$face_extract(image, 'texture')::facevector$$);
CALL keep('facevector', 'face_embed(image)');
CALL keep('facevector', $$face_embed(image, 'resnet')$$);
CALL keep('facemodel', 'SELECT pca_fit(ARRAY[i, i * i, i % 2]::real[]::facevector, 2) FROM generate_series(1, 9) AS i');
CALL keep('facemodel', 'SELECT lda_fit(ARRAY[i, i * i, i % 2]::real[]::facevector, (i / 4)::text) FROM generate_series(1, 9) AS i');
\copy (SELECT type, text, encode(wire, 'hex'), encode(stored, 'hex'), origin FROM fixture) TO 'values-1.tsv'

SELECT face_create_gallery('staff');
SELECT face_enroll('staff', person, image, name) FROM photos ORDER BY person;
SELECT face_configure('staff', verify_threshold => 0.5, tries_per_minute => 3);
\! pg_dump --table=staff --inserts --no-owner --no-tablespaces | grep -vE '^(--|$|\\|SET |SELECT pg_catalog.set_config)' >gallery-1.sql
