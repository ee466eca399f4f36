-- face_pixels and face_picture, on pictures small enough to work out by hand.
\ir support/begin.psql
\ir support/portraits.psql
SELECT plan(31);

CREATE FUNCTION pnm(kind text, width integer, height integer, VARIADIC samples integer[])
RETURNS bytea LANGUAGE sql AS $$
  SELECT convert_to(format(E'%s\n%s %s\n255\n', kind, width, height), 'UTF8')
         || string_agg(set_byte('\x00', 0, sample), '')
  FROM unnest(samples) AS sample
$$;
CREATE FUNCTION ramp() RETURNS bytea RETURN pnm('P5', 4, 2, 0, 10, 20, 30, 40, 50, 60, 70);

SELECT is(face_pixels(ramp(), width, height, crop::box), expected::facevector, description)
FROM (VALUES
  (4, 2, NULL, '[0,10,20,30,40,50,60,70]', 'an unchanged size keeps even dim pixels exactly'),
  (2, 1, NULL, '[25,45]', 'shrinking averages'),
  (3, 1, NULL, '[22.5,35,47.5]', 'and shares out the pixels that it splits'),
  (1, 4, NULL, '[15,25,45,55]', 'enlarging interpolates'),
  (2, 1, '(1,1),(3,2)', '[50,60]', 'a crop leaves out its right and bottom edges'),
  (2, 1, '(0.5,0.5),(2.5,1.5)', '[50,60]', 'and takes the pixels whose centres it holds'),
  (4, 2, '(2,-1),(6,1)', '[20,30,30,30,20,30,30,30]', 'the edge continues outside the photo'),
  (2, 1, '(-1e9,0),(1e9,1)', '[0,30]', 'however far the crop reaches')
) AS cases (width, height, crop, expected, description);

SELECT is(face_pixels(pnm('P6', 3, 1, 255, 0, 0, 0, 255, 0, 0, 0, 255), 3, 1), '[76,150,29]',
          'colours become their luminance');
SELECT is(cardinality(face_pixels(hopper())::real[]), 92 * 112, 'the default size is 92 by 112');
SELECT is(cardinality(face_pixels(hopper(), 255, 257, box)::real[]), 65535,
          'a detected box fills the largest vector')
FROM face_detect(hopper());
SELECT is(num_nulls(face_pixels(NULL), face_pixels(ramp(), NULL), face_pixels(ramp(), 1, NULL)), 3,
          'any other NULL than the crop gives NULL');
SELECT results_eq(
  $$SELECT face_pixels(ramp(), 1, 1, box(point(x, 0), point(x + 1, 1)))
    FROM generate_series(0, 2) AS x$$,
  ARRAY['[0]', '[10]', '[20]']::facevector[], 'one photo with another crop is another vector');

SELECT is(substr(face_picture('[1,2,3,4,5,6]', 3), 13, 14), 'IHDR' || '\x00000003000000020800'::bytea,
          'a picture is an 8-bit grey PNG of the given width');
SELECT is(face_pixels(face_picture(v::facevector, 2), 2, 2), expected::facevector, description)
FROM (VALUES
  ('[-1,0,1,4]', '[0,51,102,255]', 'a picture is stretched from black to white'),
  ('[-3e38,3e38,3e38,-3e38]', '[0,255,255,0]', 'even over the whole range of floats'),
  ('[7,7,7,7]', '[128,128,128,128]', 'a flat vector is mid-grey')
) AS cases (v, expected, description);

SELECT throws_like('SELECT ' || call, cause, call || ' is refused')
FROM (VALUES
  ($$face_pixels(ramp(), 0, 1)$$, '%at least 1%'),
  ($$face_pixels(ramp(), -2, -2)$$, '%at least 1%'),
  ($$face_pixels(ramp(), 256, 256)$$, '%65535%'),
  ($$face_pixels(ramp(), 65536, 65536)$$, '%65535%'),
  ($$face_pixels(ramp(), crop => '(1,0),(1,2)')$$, 'crop holds none%'),
  ($$face_pixels(ramp(), crop => '(4,0),(9,2)')$$, 'crop holds none%'),
  ($$face_pixels(ramp(), crop => '(0,-5),(4,0)')$$, 'crop holds none%'),
  ($$face_pixels(ramp(), crop => '(0,0),(NaN,2)')$$, 'crop must be finite%'),
  ($$face_pixels(ramp(), crop => '(0,0),(2,Infinity)')$$, 'crop must be finite%'),
  ($$face_pixels('')$$, '%empty%'),
  ($$face_picture('[1,2,3]', 2)$$, '3 numbers%width 2'),
  ($$face_picture('[1,2,3]', 0)$$, '3 numbers%width 0'),
  ($$face_picture('[1,2,3]', -3)$$, '3 numbers%width -3'),
  ($$face_picture('[1,2,3]')$$, '3 numbers%width 92')
) AS cases (call, cause);

SELECT * FROM finish();
ROLLBACK;
