-- PCA and LDA on the ORL faces, under the server's default memory settings.
\ir support/face_data.psql
\if :has_face_data
\ir support/begin.psql
SELECT plan(9);

\set folder :face_data/orl
\setenv PHOTOS :folder
\i scripts/load-photos.sql
CREATE TABLE orl AS
  SELECT person, name, split_part(name, '.', 1)::integer AS number, face_pixels(image) AS v FROM photos;

SELECT is(count(*), 400::bigint, 'ORL has 400 images') FROM orl;
SELECT is(setting, boot_val, 'maintenance_work_mem has its default')
FROM pg_settings WHERE name = 'maintenance_work_mem';

SELECT is(v::real[], ARRAY(SELECT get_byte(image, length(image) - 92 * 112 + i)::real
                           FROM generate_series(0, 92 * 112 - 1) AS i),
          'face_pixels returns the bytes of the file')
FROM orl JOIN photos USING (person, name) WHERE (person, number) = ('s1', 1);

CREATE TABLE classic AS
  SELECT components, (SELECT lda_fit(v, person, components, 0) FROM orl) AS model
  FROM unnest(ARRAY[23, 60]) AS components;
CREATE TABLE apparent AS
  SELECT components, (SELECT avg((lda_classify(model, v) <> person)::integer) FROM orl) AS error
  FROM classic;
SELECT cmp_ok(error, '<=', 0.005, 'the apparent error with 23 components is at most 0.5%')
FROM apparent WHERE components = 23;
SELECT is(error, 0.0, 'and with 60 it is 0') FROM apparent WHERE components = 60;

-- Run 0 trains on images 1 to 5, and each other run on three at random.
CREATE TABLE splits AS
  SELECT run, person, number,
         CASE run WHEN 0 THEN number <= 5 ELSE row_number() OVER shuffled <= 3 END AS is_training
  FROM orl, generate_series(0, 10) AS run
  WINDOW shuffled AS (PARTITION BY run, person ORDER BY md5(row(run, person, number)::text));
CREATE TABLE models AS
  SELECT run, (SELECT lda_fit(v, person) FROM orl JOIN splits USING (person, number)
               WHERE run = runs.run AND is_training) AS model
  FROM generate_series(0, 10) AS runs (run);
CREATE TABLE projected AS
  SELECT run, person, is_training, face_project(model, v) AS v
  FROM models JOIN splits USING (run) JOIN orl USING (person, number) ORDER BY run;
CREATE INDEX ON projected (run) WHERE is_training;
CREATE TABLE rates AS
  SELECT run, avg((person = (SELECT person FROM projected WHERE run = probe.run AND is_training
                             ORDER BY v <%> probe.v LIMIT 1))::integer) AS rate
  FROM projected AS probe WHERE NOT is_training GROUP BY run;

SELECT cmp_ok(rate, '>=', 0.92, format('<%%> recognises %s of images 6 to 10', round(rate, 4)))
FROM rates WHERE run = 0;
SELECT cmp_ok(avg(rate), '>', 0.906,
              format('and %s with three training images, above the paper', round(avg(rate), 4)))
FROM rates WHERE run > 0;

CREATE TABLE eigenfaces AS SELECT pca_fit(v) AS model FROM orl;
SELECT cmp_ok(max(facevector_distance(face_reconstruct(model, face_project(model, v)), v, 'chebyshev')),
              '<', 0.01::float8, 'all components return every pixel of every image')
FROM orl, eigenfaces;

CREATE TABLE discriminants AS SELECT lda_fit(v, person) AS model FROM orl;
SELECT is((face_model_info(model)).output_dimensions::integer, 39,
          'all of ORL fits with the defaults, and 40 people give 39 discriminants')
FROM discriminants;

SELECT * FROM finish();
ROLLBACK;
\endif
