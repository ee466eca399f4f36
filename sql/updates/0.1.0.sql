\echo Use "ALTER EXTENSION face_gaussian UPDATE" to load this file. \quit

DROP PROCEDURE face_gallery_store(regclass, face_settings);

\i 30_photos.sql
\i 60_gallery_settings.sql
\i 61_galleries.sql
