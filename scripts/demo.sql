-- What `make demo` shows. Statements between ECHO queries and ECHO none are printed as they run.
\ir load-photos.sql

CREATE FUNCTION why_refused(image bytea) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  PERFORM face_extract(image);
  RETURN NULL;
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
  RETURN SQLERRM;
END $$;

SELECT count(*) AS files, count(DISTINCT person) AS people FROM photos \gset
\echo
\echo '-- The table photos (person, name, image) holds' :files 'files of' :people 'people.'
\echo '-- Turn each into a feature: 25 Gaussians, fitted to the colours around a face''s landmarks.'
\set ECHO queries
CREATE EXTENSION face_gaussian;
CREATE TABLE features AS
  SELECT person, name, face_try_extract(image) AS feature FROM photos;
\set ECHO none

SELECT count(*) AS refused, count(*) > 0 AS any_refused FROM features WHERE feature IS NULL \gset
\if :any_refused
  \echo
  \echo '-- Left out, for want of a usable face:' :refused 'of the files (at most 10 are listed).'
  SELECT person, name, why_refused(image) AS cause
  FROM (SELECT person, name FROM features WHERE feature IS NULL ORDER BY 1, 2 LIMIT 10) AS refused
  JOIN photos USING (person, name)
  ORDER BY person, name;
  DELETE FROM features WHERE feature IS NULL;
\endif

\echo
\echo '-- Enrol the first photo of each person. The others are the probes.'
\set ECHO queries
CREATE TABLE faces AS
  SELECT DISTINCT ON (person) * FROM features ORDER BY person, name;
CREATE TABLE probes AS
  SELECT * FROM features EXCEPT SELECT * FROM faces;
\set ECHO none

DO $$
BEGIN
  IF NOT EXISTS (SELECT FROM probes) THEN
    RAISE 'nobody has two usable photos'
      USING HINT = 'Lay the folder out as PERSON/IMAGE, with one photo to enrol and one to look up.';
  END IF;
END $$;

SELECT person, name FROM probes ORDER BY person, name LIMIT 1 \gset
\echo
\echo '-- Who is in this photo? Smaller is nearer.'
\set ECHO queries
SELECT person, round((feature <-> probe)::numeric, 2) AS distance
FROM faces,
     face_extract((SELECT image FROM photos WHERE person = :'person' AND name = :'name')) AS probe
ORDER BY feature <-> probe LIMIT 5;
\set ECHO none

\echo '-- Ask the same of every probe.'
\set ECHO queries
CREATE TABLE answers AS
  SELECT person, name,
         (SELECT person FROM faces ORDER BY feature <-> probes.feature LIMIT 1) AS nearest
  FROM probes;
\set ECHO none

SELECT count(*) AS probes,
       count(*) FILTER (WHERE nearest = person) AS recognised,
       round(100 * avg((nearest = person)::integer), 1) || '%' AS rate,
       bool_or(nearest <> person) AS any_wrong
FROM answers \gset
\if :any_wrong
  \set ECHO queries
  SELECT * FROM answers WHERE nearest <> person ORDER BY person, name LIMIT 10;
  \set ECHO none
\else
  \echo
\endif
\echo 'Recognition rate:' :rate '(':recognised 'of' :probes 'probes)'
