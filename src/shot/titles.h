// The titles that a clip shows: text, pictures and recorded values.
#pragma once

#include "model/image.h"
#include "shot/timeline.h"

// The name of the value that is the replay's clock, unless the replay records one of that name.
#define WORLD_TIME_VALUE "time"

// Checks that each can be shown.
bool titles_check(const Clip *clip, Report *report);
// A clip's own titles are timed from the clip's start, and any others from the film's.
double titles_clock(const Clip *clip, double film_time);
// The clip's file cache owns it. NULL on failure.
const Image *title_image(const Clip *clip, const Title *title, Report *report);
