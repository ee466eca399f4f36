-- Every object is described, and no other role's object can stand in for one that the install script uses.
\ir support/begin.psql
SELECT no_plan();

CREATE VIEW undescribed AS
  SELECT pg_describe_object(classid, objid, 0) FROM pg_depend JOIN pg_extension ON pg_extension.oid = refobjid
  WHERE extname = 'face_gaussian' AND deptype = 'e' AND obj_description(objid, classid::regclass::name) IS NULL
    AND NOT EXISTS (SELECT FROM pg_type WHERE typarray = objid AND classid = 'pg_type'::regclass);
SELECT is_empty('TABLE undescribed', 'every object has a comment');

CREATE FUNCTION forgotten() RETURNS integer RETURN 1;
ALTER EXTENSION face_gaussian ADD FUNCTION forgotten();
SELECT current_setting('search_path') AS path \gset
\i sql/extension/90_comments.sql
SET LOCAL search_path = :path;
SELECT results_eq('TABLE undescribed', ARRAY['function forgotten()'], 'and none is made up for a function that users call');

-- For each name in the script, traps that fit its arguments better than PostgreSQL's own functions do.
SET LOCAL client_min_messages = warning;
DROP EXTENSION face_gaussian CASCADE;
CREATE SCHEMA trapped;
SELECT format($$CREATE FUNCTION trapped.%s RETURNS text LANGUAGE plpgsql AS 'BEGIN RAISE ''trapped''; END'$$, signature)
FROM (SELECT format('format(text%s)', repeat(', text', count)) FROM generate_series(1, 7) AS count
      UNION ALL SELECT unnest(ARRAY['format(text, name)', 'format(text, regclass)', 'format(text, bigint, text)', 'unnest(text[])',
                                    'format(text, text, integer)', 'format(text, text, text, text, integer, text)',
                                    'face_gaussian_create_distance(text, text, text, numeric, text)',
                                    'face_gaussian_create_ordering(name)', 'face_gaussian_strategies(name, text[])'])
     ) AS traps (signature) \gexec
SELECT lives_ok('CREATE EXTENSION face_gaussian SCHEMA trapped', 'the script walks past functions that were put in its schema');
SELECT is_empty($$SELECT FROM pg_depend JOIN pg_proc ON pg_proc.oid = refobjid WHERE prosrc ~ 'RAISE ''trapped'$$, 'and refers to none');

SELECT * FROM finish();
ROLLBACK;
