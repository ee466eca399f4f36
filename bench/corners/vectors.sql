CREATE TABLE v AS SELECT id, numbers(id, :size)::facevector AS v, numbers(id + 7, :size)::facevector AS v2 FROM faces WHERE id < :rows;
CREATE TABLE models AS SELECT lda_fit(v, (id % 50)::text, 100) AS m FROM v;
CREATE VIEW modelled AS SELECT * FROM v, models;
CREATE TABLE few_models AS SELECT m, m::text AS text FROM models, generate_series(1, :rows / 100);
