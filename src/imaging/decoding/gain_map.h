#pragma once

#include "imaging/imaging.h"

namespace fg {

// Since iOS 18, a HEIC has a second item, its HDR rendition, which shares the picture's gain map
// and EXIF. Debian 12's libheif refuses that, so this hides the item and the shared references.
// Nothing moves, and the picture's own pixels need neither.
void hide_gain_map(File& heif);

}  // namespace fg
