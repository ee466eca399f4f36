CREATE FUNCTION faceknn_handler(internal) RETURNS index_am_handler AS 'MODULE_PATHNAME' LANGUAGE c;
CREATE ACCESS METHOD faceknn TYPE INDEX HANDLER faceknn_handler;
COMMENT ON ACCESS METHOD faceknn IS 'nearest faces and vectors, exact unless asked otherwise';

CALL face_gaussian_create_faceknn('facefeature', '{<->,<^>,<~>,</>,<%>}'::text[]);
CALL face_gaussian_create_faceknn('facevector', '{<->,<%>,<=>,<+>}'::text[]);

