// What the table of settings cannot check of a clip's overlays.
#pragma once

#include "shot/timeline.h"

bool overlay_settings_check(const Clip *clip, Report *report);
