// Reads the sound of a file from its start, whatever its sample rate and channels.
#pragma once

#include "base/report.h"
#include "media/audio_sample.h"

typedef struct AudioDecoder AudioDecoder;

AudioDecoder *audio_decoder_open(const char *path, Report *report);
void audio_decoder_destroy(AudioDecoder *decoder);
// Reads the next `count` samples, or fewer at the file's end. Returns how many.
size_t audio_decoder_read(AudioDecoder *decoder, AudioSample *samples, size_t count);
