-- Login, its limiter and its log, and every way in which an identity might be forged or leaked.
\ir ../support/face_data.psql
\if :has_face_data
\set ON_ERROR_STOP on
CREATE DATABASE login;
\connect login
CREATE EXTENSION pgtap;
CREATE EXTENSION face_gaussian;
CREATE EXTENSION dblink;
\ir ../support/begin.psql
\ir ../support/london.psql
COMMIT;
SELECT no_plan();

SELECT face_create_gallery('staff') \gset
SELECT count(face_enroll('staff', name, neutral(person)))
FROM (VALUES ('ann', '001'), ('bob', '002'), ('cat', '003')) AS people (name, person) \gset
CREATE FUNCTION staff_login(person text, image bytea) RETURNS boolean SECURITY DEFINER
  RETURN face_login('staff', person, image);

CREATE TABLE objects AS
  SELECT id, (ARRAY['ann', 'bob'])[1 + id % 2] AS owner, ARRAY[id, 0]::real[]::facevector AS v FROM generate_series(1, 5000) AS id;
CREATE INDEX ON objects USING faceknn (v);
ALTER TABLE objects ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON objects USING (owner = face_current_person('staff'));
ANALYZE objects;
CREATE VIEW seen WITH (security_invoker) AS SELECT string_agg(DISTINCT owner, ',') AS owners FROM objects;

CREATE ROLE visitor;
GRANT SELECT ON objects, seen, photos TO visitor;
GRANT CREATE ON SCHEMA public TO visitor;
GRANT CREATE ON DATABASE login TO visitor;
SET ROLE visitor;
PREPARE owners AS TABLE seen;

SELECT is((TABLE seen), NULL, 'nothing is seen before a login');
BEGIN;
SELECT ok(staff_login('ann', smiling('001')), 'a role logs in through the wrapper');
SELECT results_eq('owners', ARRAY['ann'], 'and sees that person''s objects');
SELECT results_eq($$SELECT id FROM objects ORDER BY v <-> '[101,0]', id LIMIT 2$$, ARRAY[100, 102], 'in an ordered query');
SELECT results_eq($$SELECT id FROM objects ORDER BY v <-> '[0,0]' LIMIT 2$$, ARRAY[2, 4], 'and in an indexed one');
SELECT cmp_ok(pg_stat_get_xact_numscans('objects_v_idx'::regclass), '>', 0::bigint, 'which used the index');
SELECT is((error_of(statement)).state, '42501', 'but cannot ' || statement)
FROM unnest(ARRAY['TABLE staff', $$SELECT face_identify('staff', smiling('001'))$$, $$SELECT face_enroll('staff', 'ann', smiling('004'))$$,
                  $$SELECT face_configure('staff', verify_threshold => 9)$$,
                  $$SELECT face_match('staff', smiling('001'))$$]) AS statement;

SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL parallel_leader_participation = off;
SELECT count(*) AS counted FROM objects \gset
SELECT is(:counted, 2500, 'cheap parallel plans change nothing');
CREATE FUNCTION claims_to_be_safe() RETURNS text LANGUAGE plpgsql PARALLEL SAFE AS $$BEGIN RETURN face_current_person('staff'); END$$;
SELECT matches((error_of($$CREATE TABLE leak AS SELECT FROM photos WHERE person = claims_to_be_safe()$$)).message, 'parallel worker',
               'and a worker that is asked refuses to guess');
COMMIT;
SELECT results_eq('owners', ARRAY[NULL::text], 'the next transaction on the connection sees nothing');

BEGIN;
SELECT staff_login('ann', smiling('001')) \gset
ROLLBACK;
SELECT is(face_current_person('staff'), NULL, 'nor does one after a rollback');

BEGIN;
SELECT staff_login('ann', smiling('001')) \gset
SELECT is(staff_login('bob', smiling('001')), false, 'a mismatch returns false');
SELECT is(face_current_person('staff'), NULL, 'and ends the earlier login');
SELECT is(staff_login(NULL, smiling('001')), false, 'so does no name');
COMMIT;

BEGIN;
SELECT count(set_config(name, 'ann', true)) FROM pg_settings WHERE name LIKE 'face\_gaussian.%' AND vartype = 'string' AND context = 'user' \gset
SELECT isnt((error_of($$SET face_gaussian.person = 'ann'$$)).state, NULL, 'there is no setting to SET');
SELECT isnt((error_of($$SELECT set_config('face_gaussian.current_person', 'ann', true)$$)).state, NULL, 'or to set_config');

CREATE SCHEMA own;
SET LOCAL search_path = own, pg_temp, public, pg_catalog;
SELECT face_enroll(face_create_gallery('staff'), 'ann', smiling('004')) \gset
SELECT ok(face_login('staff', 'ann', smiling('004')), 'a gallery of one''s own takes a login');
SELECT is((TABLE seen), NULL, 'which opens nothing');

CREATE TEMPORARY TABLE staff (LIKE own.staff);
INSERT INTO pg_temp.staff TABLE own.staff;
CREATE TEMPORARY TABLE pg_trigger AS TABLE pg_catalog.pg_trigger;
CREATE FUNCTION pg_temp.face_current_person(regclass) RETURNS text RETURN 'ann';
CREATE FUNCTION own.face_current_person(regclass) RETURNS text RETURN 'ann';
SELECT smiling('004') AS impostor \gset
CREATE FUNCTION own.always(text, text) RETURNS boolean RETURN true;
CREATE OPERATOR own.= (LEFTARG = text, RIGHTARG = text, FUNCTION = own.always);
CREATE FUNCTION public.format(text, text, regclass) RETURNS text RETURN 'SELECT 1 AS photos, 0 AS distance';
CREATE FUNCTION own.nothing(facevector, facevector) RETURNS float8 RETURN 0;
CREATE OPERATOR own.<-> (LEFTARG = facevector, RIGHTARG = facevector, FUNCTION = own.nothing);
SELECT staff_login('ann', :'impostor') AS is_in, (TABLE seen) IS NULL AS sees_nothing \gset
RESET search_path;
SELECT is(:'is_in'::boolean, false, 'no temporary table, function, operator or search_path stands in');
SELECT ok(:'sees_nothing', 'for the gallery, or for the identity');
DROP FUNCTION public.format(text, text, regclass);
COMMIT;
RESET ROLE;
DROP TABLE pg_temp.staff, pg_temp.pg_trigger;

SELECT (pg_stat_file('server.log')).size AS log_start \gset
SELECT is((error_of(format('SELECT face_login(''staff'', ''cat'', %L)', side_by_side(1, smiling('003'), smiling('004'))))).state,
          '22000', 'a bad photo is an error');
SELECT dblink_connect('other', format('host=%s dbname=login user=%s', current_setting('unix_socket_directories'), current_user)) \gset
SELECT dblink_exec('other', $$BEGIN; DO $do$ BEGIN PERFORM staff_login('cat', smiling('004')) FROM generate_series(1, 4); END $do$; ROLLBACK$$) \gset
SELECT ok(staff_login('cat', smiling('003')), 'four failures, and a bad photo, lock nothing');
SELECT is(staff_login('cat', smiling('004')), false, 'the fifth is a mismatch');
SELECT throws_ok($$SELECT staff_login('cat', smiling('003'))$$, '28000', NULL, 'then the person is locked, though four were rolled back elsewhere');
SELECT ok(staff_login('bob', smiling('002')), 'and nobody else is');

SELECT smiling('003') AS photo \gset
SELECT dblink_exec('other', format('SELECT staff_login(''cat'', %L)', :'photo'), false) AS locked,
       dblink_exec('other', format('SELECT staff_login(''bob'', %L)', substr(:'photo'::bytea, 1, 999)), false) AS cut
WHERE set_config('client_min_messages', 'error', true) IS NOT NULL \gset
SELECT staff_login(E'eve\nLOG:  forged', smiling('004')) \gset
SELECT pg_read_file('server.log', :log_start, 1000000) AS log \gset
SELECT is(regexp_count(:'log', format('face login: gallery "staff", person "cat", user "postgres": %s', outcome)), times, outcome || ' is logged')
FROM (VALUES ('mismatch', 5), ('accepted', 1), ('bad photo', 1), ('locked out', 2)) AS outcomes (outcome, times);
SELECT doesnt_match(:'log'::text, 'ffd8ff|\w:\[|\nLOG:  forged', 'the log holds no photo, feature or forged line');

CREATE EXTENSION citext;
CREATE FUNCTION ignoring_case(type text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
  gallery regclass := face_create_gallery(quote_ident('by ' || type));
BEGIN
  EXECUTE format('ALTER TABLE %s ALTER person TYPE %s', gallery, type);
  PERFORM face_enroll(gallery, 'ann', neutral('001')), face_configure(gallery, tries_per_minute => 2);
  RETURN NEXT ok(face_login(gallery, 'Ann', smiling('001')), 'a name may ignore case, as ' || type);
  RETURN NEXT is(face_current_person(gallery), 'ann', 'and the current person is the enrolled one');
  PERFORM face_login(gallery, name, smiling('004')) FROM unnest('{ANN,aNN}'::text[]) AS name;
  RETURN NEXT throws_ok(format('SELECT face_login(%s, ''anN'', smiling(''001''))', gallery::oid), '28000', NULL, 'and all its spellings are locked');
END $$;
SELECT ignoring_case('citext');
SELECT EXISTS (SELECT FROM pg_collation WHERE collname = 'und-x-icu') AS has_icu \gset
\if :has_icu
CREATE COLLATION any_case (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
SELECT ignoring_case('text COLLATE any_case');
\else
SELECT skip('the server was built without ICU', 3);
\endif

\ir ../support/models.psql
\if :has_networks
SELECT cmp_ok((face_configure('staff')).min_liveness, '>', 0::float8, 'a gallery asks for a live face');
SELECT is((error_of($$SELECT face_login('staff', 'ann', side_by_side(1, smiling('001')))$$)).cause, 'not_live', 'and a copy is refused');
SELECT face_enroll(face_create_gallery('papers', 'gaussian'), 'ann', neutral('001')) \gset
SELECT ok(face_login('papers', 'ann', smiling('001')), 'by any method');
SELECT setting || '/face_gaussian' AS share FROM pg_config WHERE name = 'SHAREDIR' \gset
SELECT format('mkdir some_models && ln -s %s/*.model some_models', :'share') AS linking \gset
COPY (SELECT WHERE false) TO PROGRAM :'linking';
SET face_gaussian.model_directory = 'some_models';
SELECT ok(face_verify('papers', 'ann', smiling('001')), 'without the liveness model, a face is still verified');
SELECT throws_ok($$SELECT face_login('papers', 'ann', smiling('001'))$$, '58P01', NULL, 'but login is an error');
\endif

SELECT * FROM finish();
\endif
