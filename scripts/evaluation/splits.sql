-- Divides the samples into training photos and probes, and defines what both protocols share.

-- Each person's photos in ten random orders, which depend only on the seed and the names.
CREATE FUNCTION shuffled(seed text, faces_only boolean)
RETURNS TABLE (run integer, id integer, place bigint, photos bigint) LANGUAGE sql AS $$
  SELECT run, id, row_number() OVER (own ORDER BY md5(row(seed, run, person, name)::text)),
         count(*) OVER own
  FROM samples, generate_series(1, 10) AS run
  WHERE feature IS NOT NULL OR NOT faces_only
  WINDOW own AS (PARTITION BY run, person)
$$;

-- A person with one photo is always among the candidates, and never a held-out probe.
CREATE TABLE splits (protocol, run, id, is_training, is_probe) AS
  SELECT 'one out', run, id, place > 1 OR photos = 1, place = 1 AND photos > 1
  FROM shuffled(:'seed', faces_only => true)
  UNION ALL
  SELECT 'apparent', 1, id, true, true FROM samples
  UNION ALL
  SELECT 'two-fold', 2 * run - fold, id, place % 2 = fold OR photos = 1, place % 2 <> fold AND photos > 1
  FROM shuffled(:'seed', faces_only => false), generate_series(0, 1) AS fold
  UNION ALL
  SELECT 'three in', run, id, place <= kept, place > kept
  FROM shuffled(:'seed', faces_only => false), least(3, greatest(photos - 1, 1)) AS kept;
CREATE INDEX ON splits (protocol, run, id);
ANALYZE splits;

CREATE VIEW runs AS SELECT DISTINCT protocol, run FROM splits;
CREATE VIEW training AS SELECT * FROM splits JOIN samples USING (id) WHERE is_training;
CREATE VIEW probes AS SELECT * FROM splits JOIN samples USING (id) WHERE is_probe;

-- NULL if the run's training photos cannot support the model, as with one photo a person.
CREATE FUNCTION fitted(run runs, kind text, components integer, shrinkage float8 DEFAULT NULL)
RETURNS facemodel LANGUAGE plpgsql AS $$
#variable_conflict use_variable
BEGIN
  RETURN CASE kind
    WHEN 'pca' THEN (SELECT pca_fit(pixels, components)
                     FROM training t WHERE (t.protocol, t.run) = (run.protocol, run.run))
    WHEN 'lda' THEN (SELECT lda_fit(pixels, person, components, shrinkage)
                     FROM training t WHERE (t.protocol, t.run) = (run.protocol, run.run))
  END;
EXCEPTION WHEN data_exception THEN
  INSERT INTO refusals VALUES (SQLERRM) ON CONFLICT DO NOTHING;
  RETURN NULL;
END $$;
CREATE TABLE refusals (cause text PRIMARY KEY);
