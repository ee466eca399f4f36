CREATE TABLE arrays (numbers real[] STORAGE external);
CREATE TABLE texts (text text STORAGE external);
CREATE TABLE stored (x :type);
CREATE TABLE empty (x :type);
INSERT INTO arrays SELECT numbers(id, :size) FROM faces WHERE id < :rows;
INSERT INTO stored SELECT numbers:::type FROM arrays;
INSERT INTO texts SELECT x::text FROM stored;
SELECT copy('stored', 'TO', 'text'), copy('stored', 'TO', 'binary');
