-- The type's operator class is complete, and is what its access method expects.
\ir support/begin.psql

CREATE VIEW class AS
SELECT pg_opclass.oid FROM pg_opclass JOIN pg_am ON pg_am.oid = opcmethod
WHERE amname = method() AND opcintype = :'base_type'::regtype AND opcdefault;

SELECT is((SELECT amvalidate(oid) FROM class), true, 'the default class passes amvalidate');

CREATE INDEX checked ON items USING :method (v);
SELECT ok(pg_index_column_has_property('checked', 1, 'distance_orderable'), 'the index says that it orders by distance');
SELECT ok(NOT pg_index_column_has_property('checked', 1, 'returnable'), 'and that its keys are not values');

SELECT throws_ok(format('CREATE INDEX ON items USING %I (v) WITH (lists = 10)', method()), '22023', NULL,
                 'an unknown option is refused');
SELECT throws_ok('SET face_gaussian.recall = 1.01', '22023', NULL, 'so is a recall above 1');

SELECT * FROM finish();
