// The world times that a clip plays where its `from` or `to` is left out.
#pragma once

#include "shot/timeline.h"

// The whole replay, less the time before the clip's subject appears and after it has gone; a
// warning says what is left out. An end is not moved past any time that the shot names.
// `trim_options` has the `from` and `to` that trim the film. The clip's settings must have been
// read.
TimeRange clip_default_range(const Shot *shot, const Clip *clip, const Settings *trim_options,
                             Report *report);
