DROP ROUTINE face_gaussian_create_ordering(text), face_gaussian_create_distance(text, text, text, integer, text),
  face_gaussian_create_within(text, integer), face_gaussian_create_faceknn(text, text[]),
  face_gaussian_add_ordering(text, text, text), face_gaussian_strategies(text, text[]),
  face_gaussian_orderings(text, text, text[]), face_gaussian_strategy(text);

