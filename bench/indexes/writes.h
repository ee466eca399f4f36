#pragma once

#include "builds.h"

namespace fg {

// With one statement a row and only this index on the table. The rows are rolled back.
double inserts_a_second(Workspace& workspace, const Index& index);

// Makes the index's table empty, indexes it, and only then copies the gallery's faces into it.
void grow_from_empty(Workspace& workspace, const Index& index);

}  // namespace fg
