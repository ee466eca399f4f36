CREATE TABLE photos (person text, name text, image bytea, landmarks point[], pixels facevector);
INSERT INTO photos SELECT portraits.*, face.landmarks, face_pixels(image) FROM portraits, face_detect(image) AS face;
SELECT face_create_gallery('empty'), face_create_gallery('gallery');
SELECT face_enroll('gallery', person, image) FROM photos;
SELECT face_create_gallery('vectors', 'pixels', 10304);
-- Enlarged photos may not pass as live, but the check is still timed.
SELECT face_configure('gallery', min_liveness => 1e-30);
