-- Recognition by texture and by the embeddings: across expression, light and a photo's form.
\ir support/face_data.psql
\if :has_face_data
\ir support/begin.psql
\ir support/models.psql
SELECT no_plan();

\set folder :face_data/london
\setenv PHOTOS :folder
\i scripts/load-photos.sql
ALTER TABLE photos RENAME TO london;
ALTER INDEX photos_pkey RENAME TO london_pkey;
\set folder :face_data/forms
\setenv PHOTOS :folder
\i scripts/load-photos.sql

CREATE TABLE described AS
  SELECT person, name, face_extract(image, 'texture') AS texture, face_embed(image) AS gaussian,
         CASE WHEN :'has_resnet' THEN face_embed(image, 'resnet') END AS resnet
  FROM (TABLE london UNION ALL SELECT * FROM photos WHERE person <> 'refused') AS everything;
CREATE VIEW neutral AS SELECT * FROM described WHERE name = 'neutral.jpg';

CREATE TABLE answers AS
  SELECT person, name, method, answer FROM described AS probe, LATERAL (VALUES
    ('texture', (SELECT person FROM neutral ORDER BY texture <-> probe.texture LIMIT 1)),
    ('gaussian', (SELECT person FROM neutral ORDER BY gaussian <-> probe.gaussian LIMIT 1)),
    ('resnet', (SELECT person FROM neutral ORDER BY resnet <-> probe.resnet LIMIT 1))
  ) AS methods (method, answer)
  WHERE name <> 'neutral.jpg' AND (method <> 'resnet' OR :'has_resnet');

SELECT cmp_ok(count(*) FILTER (WHERE answer = person)::integer, '>=',
              CASE method WHEN 'resnet' THEN 102 ELSE 101 END, method || ' recognises smiling people')
FROM answers WHERE name = 'smiling.jpg' GROUP BY method;

SELECT is(answer, '001', format('%s/%s is person 001 by %s', person, name, method))
FROM answers WHERE name <> 'smiling.jpg';

-- Grey levels, at a quarter of the light on the left and a tenth on the right.
CREATE FUNCTION dimmed(image bytea) RETURNS bytea RETURN (
  SELECT convert_to(E'P5\n255 255\n255\n', 'UTF8') || string_agg(
           set_byte('\x00', 0, round(grey * (0.25 - 0.15 * ((place - 1) % 255) / 255))::integer), '' ORDER BY place)
  FROM unnest(face_pixels(image, 255, 255)::real[]) WITH ORDINALITY AS pixels (grey, place));
CREATE TABLE dim AS
  SELECT person, face_extract(dimmed(image), 'texture') AS texture
  FROM (SELECT * FROM london WHERE name = 'smiling.jpg' ORDER BY person LIMIT 12) AS few;
SELECT is((SELECT person FROM neutral ORDER BY texture <-> dim.texture LIMIT 1), person,
          'texture finds ' || person || ' in dim, grey light from one side')
FROM dim;

SELECT is(face_try_embed(image), NULL, name || ' has no embedding') FROM photos WHERE person = 'refused';
SELECT is(face_try_embed(image, 'resnet'), NULL, name || ' has none by resnet')
FROM photos WHERE person = 'refused' AND :'has_resnet';

SELECT results_eq(
  format($$SELECT embedding = face_embed(image, %1$L) FROM photo('same', 'bystander.jpg') AS image,
           face_embed_all(image, %1$L)$$, model),
  ARRAY[true, false], model || ' embeds both faces of a group, the larger first')
FROM unnest('{gaussian,resnet}'::text[]) AS model WHERE model <> 'resnet' OR :'has_resnet';

DROP TABLE photos;
\set folder :face_data/orl
\setenv PHOTOS :folder
\i scripts/load-photos.sql
SELECT cmp_ok(count(face_try_extract(image, 'texture'))::integer, '>=', 37, 'faces are found in tight crops')
FROM photos WHERE person IN ('s34', 's35', 's36', 's37');
SELECT is(count(face_try_embed(image, 'resnet'))::integer, 10, 'and by resnet even when turned far')
FROM photos WHERE person = 's37' HAVING :'has_resnet';

SELECT * FROM finish();
ROLLBACK;
\endif
