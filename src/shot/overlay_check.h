// The checks of a clip's overlays that the table of settings cannot make.
#pragma once

#include "shot/timeline.h"

bool overlay_settings_check(const Clip *clip, Report *report);
