-- face_cluster, face_map and image_feature.
\ir support/begin.psql
\ir support/portraits.psql
SELECT no_plan();

CREATE TABLE line AS
  SELECT id, ARRAY[x, 0]::real[]::facevector AS v FROM unnest('{0, 50, 1, 90, 51, 2}'::real[]) WITH ORDINALITY AS xs (x, id)
  UNION ALL SELECT 7, NULL;
CREATE FUNCTION clusters(radius float8, min_faces integer) RETURNS integer[]
  RETURN ARRAY(SELECT face_cluster(v, radius, min_faces) OVER (ORDER BY id) FROM line ORDER BY id);

SELECT is(clusters(1, 2), '{1,2,1,NULL,2,1,NULL}', 'steps of the radius connect, and a loner has no cluster');
SELECT is(clusters(1, 3), '{1,NULL,1,NULL,NULL,1,NULL}', 'nor has too small a group');
SELECT is(clusters(0.5, 1), '{1,2,3,4,5,6,NULL}', 'min_faces may be 1');
SELECT is(clusters('infinity', 2), '{1,1,1,1,1,1,NULL}', 'the radius may be infinite');
SELECT is(clusters(NULL, 2), array_fill(NULL::integer, '{7}'), 'or NULL');
SELECT throws_ok('SELECT clusters(-1, 2)', '22023');
SELECT throws_ok('SELECT face_cluster(v, id) OVER () FROM line', '22023');
SELECT results_eq('SELECT face_cluster(v, 50) OVER (PARTITION BY id > 3) FROM line ORDER BY id', ARRAY[1, 1, 1, 1, 1, 1, NULL],
                  'each partition is clustered by itself');
SELECT throws_like(format($$SELECT %s OVER () FROM (VALUES (face_extract(hopper())), (image_feature(hopper()))) AS mixed (f)$$, call), 'cannot compare%')
FROM unnest(ARRAY['face_cluster(f, 1)', 'face_map(f)']) AS call;

-- Points in a plane are their own classical scaling, but for a turn. Above 1,000 rows it is sampled.
SELECT setseed(0.5) \gset
CREATE TABLE plane AS
  SELECT id, ARRAY[x, y, x + y, 7]::real[]::facevector AS v
  FROM (SELECT id, random() AS x, random() AS y FROM generate_series(1, 1500) AS id) AS points;
SELECT cmp_ok(max(abs((a.place <-> b.place) - (a.v <-> b.v))), '<', 1e-5::float8, format('a map of %s rows keeps their distances', size))
FROM unnest('{2,40,1500}'::integer[]) AS size,
     LATERAL (SELECT array_agg(place) AS places, array_agg(v) AS vs
              FROM (SELECT v, face_map(v) OVER () AS place FROM plane WHERE id <= size) AS map) AS mapped,
     unnest(places, vs) AS a (place, v), unnest(places[:5], vs[:5]) AS b (place, v)
GROUP BY size;

-- Here the leading axes are the second and the third.
SELECT results_eq($$SELECT round(abs(place[0]))::integer, round(abs(place[1]))::integer FROM (
                      SELECT face_map(v::facevector) OVER () AS place
                      FROM unnest('{"[1,0,0]","[-1,0,0]","[0,9,0]","[0,-9,0]","[0,0,4]","[0,0,-4]"}'::text[]) AS v) AS map$$,
                  'VALUES (0, 0), (0, 0), (9, 0), (9, 0), (0, 4), (0, 4)', 'a map keeps the two widest axes');
SELECT results_eq('SELECT (face_map(v) OVER ())::text FROM line WHERE id IN (1, 7)', ARRAY['(0,0)', NULL], 'one row is at the origin, and NULL nowhere');
SELECT ok(abs(2 * abs((face_map(f) OVER ())[0]) - (face_extract(hopper()) <-> face_extract(collins()))) < 1e-6, 'faces are mapped by <->')
FROM (VALUES (face_extract(hopper())), (face_extract(collins()))) AS faces (f) LIMIT 1;

SELECT is(face_recipe(image_feature(blank_photo(1, 1))), 'grid', 'any picture has a feature');
SELECT is((face_gaussians(image_feature(blank_photo(333, 77))))[25], '[120,120,120,1,0,0,1,0,1]', 'of each cell''s colours');
SELECT cmp_ok(image_feature(hopper()) <-> image_feature(collins()), '>', 2::float8, 'different pictures are far apart');

SELECT * FROM finish();
ROLLBACK;
