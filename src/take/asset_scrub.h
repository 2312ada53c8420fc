// Removes the folders from the paths that exporters and paint programs leave inside assets: in a
// glTF's names and extras, and in the text metadata of a picture or a WAV. Running out of memory
// sets `scrubbed->has_failed`, and never ends the process.
#pragma once

#include "base/bytes.h"

// If `content` holds such paths, fills the empty `scrubbed` with a copy in which each is cut to its
// last part. The copy is padded to the same size, so every offset in it still holds.
void rt_scrub_asset(ByteCursor content, Bytes *scrubbed);
