CREATE TABLE f AS SELECT a.id, a.feature AS f, b.feature AS f2 FROM faces AS a JOIN faces AS b ON b.id = a.id + 7 WHERE a.id < :rows;
CREATE TABLE g AS SELECT id, (face_gaussians(f))[1 + id % 25] AS g, (face_gaussians(f2))[1] AS g2 FROM f;
CREATE TABLE parts AS SELECT face_gaussians(f) AS gaussians, (face_gaussians(f))[1]::text AS text FROM f;
