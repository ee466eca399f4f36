-- Prints the model 'gaussian': a line for each output, with its offset and then its axis.
CREATE TABLE meshes AS SELECT person, name, face_try_embed(image, 'mesh') AS mesh FROM photos;
CREATE TABLE weights AS
  SELECT axis, place, weight, mean
  FROM fit_gaussian('meshes') AS model, generate_series(1, 128) AS axis,
       unnest(face_model_axis(model, axis)::real[], face_model_mean(model)::real[])
         WITH ORDINALITY AS numbers (weight, mean, place);

-- Embeddings are scaled to unit length, so the weights can be small whole numbers.
UPDATE weights SET weight = round(50 * weight / (SELECT stddev(weight) FROM weights));
COPY (SELECT round(sum(weight::float8 * mean)) || ' ' || string_agg(weight::integer::text, ' ' ORDER BY place)
      FROM weights GROUP BY axis ORDER BY axis) TO STDOUT;
