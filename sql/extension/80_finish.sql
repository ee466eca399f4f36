DROP PROCEDURE face_gaussian_create_ordering(text), face_gaussian_create_distance(text, text, text, integer, text);
DROP FUNCTION face_gaussian_strategies(text, text[]);

