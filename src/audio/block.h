// Sound is mixed and limited in blocks of one millisecond. Each starts at a multiple of its length.
#pragma once

#include "media/audio_sample.h"

enum { AUDIO_BLOCK_SAMPLES = AUDIO_SAMPLE_RATE / 1000 };
