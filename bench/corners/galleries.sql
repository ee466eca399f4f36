SELECT face_create_gallery('gallery', CASE ':type' WHEN 'facefeature' THEN 'colour' ELSE 'gaussian' END);
CREATE TABLE model AS SELECT pca_fit(feature::facevector, 128) AS model FROM faces;
-- The vectors are scaled to lie about as far apart as embeddings do.
INSERT INTO gallery (person, feature)
  SELECT id / 5, CASE ':type' WHEN 'facefeature' THEN feature::text ELSE
    'gaussian:' || ARRAY(SELECT unnest(face_project(model, feature::facevector)::real[]) / 40)::real[]::facevector END:::type
  FROM faces, model WHERE id < :rows;
SELECT face_enroll('gallery', person, image) FROM portraits;
