-- Each of the extension's objects, with its definition and its comment.
SELECT extversion FROM pg_extension WHERE extname = 'face_gaussian';
SELECT pg_describe_object(classid, objid, 0), obj_description(objid, classid::regclass::name), CASE classid
  WHEN 'pg_proc'::regclass THEN (
    SELECT CASE prokind WHEN 'a' THEN pg_get_function_result(oid) ELSE pg_get_functiondef(oid) END FROM pg_proc WHERE oid = objid)
  WHEN 'pg_type'::regclass THEN (
    SELECT string_agg(attname || ' ' || atttypid::regtype, ', ' ORDER BY attnum)
    FROM pg_type JOIN pg_attribute ON attrelid = typrelid WHERE pg_type.oid = objid AND NOT attisdropped) END
FROM pg_depend JOIN pg_extension ON pg_extension.oid = refobjid
WHERE extname LIKE 'face_gaussian%' AND deptype = 'e' ORDER BY 1;
SELECT pg_describe_object(pg_amop.tableoid, pg_amop.oid, 0) FROM pg_amop JOIN pg_type ON pg_type.oid = amoplefttype
WHERE typname ~ '^(face|gaussian3|vector|halfvec)' ORDER BY 1;
