#pragma once

#include "imaging/imaging.h"

namespace fg::pg {

// Defines its setting, and loads it at once if the server is preloading libraries.
void set_up_imaging();

// Loads the imaging library on first use.
Imaging& imaging();

}  // namespace fg::pg
