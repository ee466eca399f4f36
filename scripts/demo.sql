-- What `make demo` shows. Statements between ECHO queries and ECHO none are printed as they run.
\echo
\echo '-- A gallery is an ordinary table. Keep the first photo of each person, and look the others up.'
\set ECHO queries
CREATE TABLE faces AS
  SELECT DISTINCT ON (person) * FROM gallery ORDER BY person, source;
CREATE TABLE probes AS
  SELECT * FROM gallery EXCEPT SELECT * FROM faces;
\set ECHO none

DO $$
BEGIN
  IF NOT EXISTS (SELECT FROM probes) THEN
    RAISE 'nobody has two usable photos'
      USING HINT = 'Lay the folder out as PERSON/IMAGE, with one photo to enrol and one to look up.';
  END IF;
END $$;

SELECT min(source) AS source FROM probes \gset
\echo
\echo '-- Who is in this photo? Smaller is nearer.'
\set ECHO queries
SELECT person, round((feature <-> probe)::numeric, 2) AS distance
FROM faces, (SELECT feature AS probe FROM probes WHERE source = :'source') AS photo
ORDER BY feature <-> probe LIMIT 5;
\set ECHO none

\echo '-- Ask the same of every probe.'
\set ECHO queries
CREATE TABLE answers AS
  SELECT person, source,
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
  SELECT * FROM answers WHERE nearest <> person ORDER BY person, source LIMIT 10;
  \set ECHO none
\else
  \echo
\endif
\echo 'Recognition rate:' :rate '(':recognised 'of' :probes 'probes)'
