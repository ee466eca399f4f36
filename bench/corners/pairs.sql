CREATE TABLE pairs AS SELECT numbers(id, :size):::type AS a, numbers(id + 7, :size):::type AS b FROM faces WHERE id < :rows;
