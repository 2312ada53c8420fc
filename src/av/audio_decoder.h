// Reads the sound of a file from its start, whatever its sample rate and channels.
#pragma once

#include "av/audio_sample.h"
#include "base/bytes.h"
#include "base/report.h"

typedef struct AudioDecoder AudioDecoder;

AudioDecoder *audio_decoder_open(const char *path, Report *report);
// For a sound in a take. `content` must outlive the decoder.
AudioDecoder *audio_decoder_open_asset(ByteCursor content, const char *name, Report *report);
void audio_decoder_destroy(AudioDecoder *decoder);
// Reads the next `count` samples, or fewer at the file's end. Returns how many.
size_t audio_decoder_read(AudioDecoder *decoder, AudioSample *samples, size_t count);
