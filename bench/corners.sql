-- The tables of corners.tsv. In each row, a name with a 2 is another value of the same type.
CREATE TABLE f AS SELECT a.id, a.feature AS f, b.feature AS f2 FROM faces AS a JOIN faces AS b ON b.id = (a.id + 7) % :rows WHERE a.id < :rows;
CREATE TABLE g AS SELECT id, (face_gaussians(f))[1 + id % 25] AS g, (face_gaussians(f2))[1] AS g2 FROM f;
CREATE TABLE v AS SELECT id, f::real[]::facevector AS v, f2::real[]::facevector AS v2, f::real[]::vector AS p, f2::real[]::vector AS p2 FROM f;
ALTER TABLE v ALTER p SET STORAGE plain, ALTER p2 SET STORAGE plain;
UPDATE v SET p = v::real[]::vector, p2 = v2::real[]::vector;
CREATE TABLE forms AS SELECT f::text AS face_text, f::real[]::facevector::text AS vector_text, f::real[] AS numbers FROM f;
CREATE TABLE parts AS SELECT face_gaussians(f) AS gaussians, (face_gaussians(f))[1]::text AS text FROM f;
CREATE TABLE models AS SELECT lda_fit(v, (id % 50)::text) AS m FROM v;
CREATE VIEW modelled AS SELECT * FROM v, models;
CREATE TABLE few_models AS SELECT m, m::text AS text FROM models, generate_series(1, :rows / 100);

CREATE TABLE only_f AS SELECT f FROM f;
CREATE TABLE only_v AS SELECT v FROM v;
CREATE TABLE only_p (p vector STORAGE plain);
INSERT INTO only_p SELECT p FROM v;
CREATE TABLE into_f (LIKE only_f INCLUDING ALL);
CREATE TABLE into_v (LIKE only_v INCLUDING ALL);
CREATE TABLE into_p (LIKE only_p INCLUDING ALL);

CREATE TABLE photos AS SELECT person, image, face.landmarks, face_pixels(image) AS pixels FROM portraits, face_detect(image) AS face WHERE id <= greatest(:rows / 500, 2);
SELECT face_create_gallery('gallery', 'colour');
INSERT INTO gallery (person, feature) SELECT id / 5, f FROM f;
CREATE TABLE once AS SELECT 1;

-- The server can write only to its own folder.
CREATE FUNCTION copy(name text, direction text, format text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('COPY %s %s %L (FORMAT %s)', CASE direction WHEN 'TO' THEN 'only_' ELSE 'into_' END || name, direction,
                 format('%s/%s.%s.%s', current_setting('data_directory'), current_schema(), name, format), format);
END $$;
