// The data of the page's plots and heat maps, as JSON of a bounded size. page/types.d.ts gives its
// shape. Each function returns a new reference.
#pragma once

#include <jansson.h>

#include "review/filmstrips.h"

json_t *page_curves_json(const Comparison *comparison, const Filmstrips *strips);
// The seconds that a body spent in each cell of a grid over the frame; null if it is never on
// screen. `body_channels` says which body: it is CHANNEL_SUBJECT or CHANNEL_TARGET, the index of
// the first of that body's channels.
json_t *page_heat_map_json(const Trace *trace, int body_channels);
