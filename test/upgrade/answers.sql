-- Prints the same on the release that ran fill.sql and on this one.
SET search_path = public, "face tools";
SET enable_seqscan = off;
SELECT md5(things::text) FROM things ORDER BY person, name;
SELECT md5(photos::text) FROM photos ORDER BY person, name;
SELECT md5(models::text) FROM models;
SELECT format('SELECT md5(gallery::text) FROM %s AS gallery ORDER BY id', gallery) FROM galleries ORDER BY 1 \gexec

SELECT ARRAY(SELECT name FROM things ORDER BY g <-> probe.g), ARRAY(SELECT name FROM things ORDER BY texture <-> probe.texture),
       ARRAY(SELECT name FROM things ORDER BY gaussian <-> probe.gaussian), lda_classify(model, gaussian)
FROM things AS probe, models ORDER BY person, name;
SELECT ARRAY(SELECT id FROM crowd ORDER BY v <-> '[0.1,0.2,0.3,2]' LIMIT 20);

-- A photo gives what it gave.
SELECT face_extract(image) = colour, face_extract(image, 'texture') = texture, image_feature(image) = grid,
       face_embed(image) = gaussian, face_embed(image, 'mesh') = mesh, face_pixels(image) = pixels,
       CASE WHEN :'has_resnet' THEN face_embed(image, 'resnet') <-> resnet < 0.02 END
FROM photos JOIN things USING (person, name) ORDER BY person, name;

SELECT method, truth, name, person, round(distance::numeric, 3) FROM named ORDER BY 1, 2, 3;
SELECT person, name, box, quality, md5(embedding::text) FROM faces ORDER BY 1, 2;
SELECT * FROM verified ORDER BY 1, 2, 3;
SELECT method, identify_threshold, verify_threshold, tries_per_minute, min_quality FROM face_configure('strict');
SELECT name, (SELECT person FROM face_identify('strict', image)), face_verify('strict', person, image) FROM photos ORDER BY person, name;

BEGIN;
SELECT face_login('by_gaussian', person, image), face_current_person('by_gaussian') FROM photos ORDER BY person, name;
SELECT method, face_enroll(gallery, 'new', image) > 2 FROM galleries, photos WHERE name = 'portrait.jpg' ORDER BY 1;
ROLLBACK;
