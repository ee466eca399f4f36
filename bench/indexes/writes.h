#pragma once

#include "builds.h"

namespace fg {

// With one statement a row and only this index on the table. The rows are rolled back.
double inserts_a_second(Workspace& workspace, const Index& index);

}  // namespace fg
