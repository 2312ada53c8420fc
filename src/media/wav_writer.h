// Writes sound as a WAV file of 24 bits. A failed write shows on the stream.
#pragma once

#include <stdio.h>

#include "av/audio_sample.h"

// Fails if that many samples are more than the format can hold.
bool wav_write_header(FILE *stream, int64_t sample_count, Report *report);
void wav_write_samples(FILE *stream, const AudioSample *samples, size_t count);
