#pragma once

// PostgreSQL's common headers. Include any other after this one, inside extern "C".

// These come first because c.h and port.h define macros named like their functions.
#include <fmt/format.h>

#include <cstdio>
#include <locale>
#include <string>

#define PGDLLEXPORT __attribute__((visibility("default")))

extern "C" {
#include <postgres.h>
// postgres.h must be first.
#include <catalog/pg_type.h>
#include <fmgr.h>
#include <miscadmin.h>
#include <utils/builtins.h>
#include <utils/memutils.h>
#if PG_VERSION_NUM >= 160000
#include <varatt.h>
#endif
}
