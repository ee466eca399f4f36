SELECT face_create_gallery('gallery', CASE ':type' WHEN 'facefeature' THEN 'colour' ELSE 'gaussian' END), setseed(0);
-- As with embeddings, strangers' vectors are about 1.4 apart, and one person's 0.6.
CREATE TABLE people AS
  SELECT person, array_agg(random_normal(0, 0.08)) AS centre
  FROM generate_series(0, :rows / 5) AS person, generate_series(1, 128) GROUP BY person;
INSERT INTO gallery (person, feature)
  SELECT person, CASE ':type' WHEN 'facefeature' THEN feature::text ELSE
    'gaussian:' || ARRAY(SELECT random_normal(unnest(centre), 0.037))::real[]::facevector END:::type
  FROM faces JOIN people ON person = id / 5 WHERE id < :rows;
SELECT face_enroll('gallery', person, image) FROM portraits;
