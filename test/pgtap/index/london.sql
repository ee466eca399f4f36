-- Real faces, their landmarks' Gaussians, and their tangent coordinates.
\ir ../support/face_data.psql
\if :has_face_data
\ir support/begin.psql

-- Kept outside the test's schema, so that one extraction serves every type.
SELECT to_regclass('public.london') IS NULL AS is_first_run \gset
\if :is_first_run
  \set folder :face_data/london
  \setenv PHOTOS :folder
  \i scripts/load-photos.sql
  CREATE TABLE public.london AS SELECT face_extract(image) AS face FROM photos ORDER BY person, name;
\endif

\if :is_gaussian
  INSERT INTO items (v) SELECT unnest(face_gaussians(face)) FROM london;
\elif :is_face
  INSERT INTO items (v) SELECT face FROM london;
\else
  INSERT INTO items (v) SELECT face::facevector:::base_type FROM london;
\endif

-- Half of the probes stay among the items.
INSERT INTO probes SELECT * FROM items ORDER BY random() LIMIT 20;
DELETE FROM items WHERE id IN (SELECT id FROM probes LIMIT 10);

\ir support/both_builds.psql

SELECT * FROM finish();
\endif
