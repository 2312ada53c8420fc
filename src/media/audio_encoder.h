// Encodes sound into one stream of a file.
#pragma once

#include "av/audio_sample.h"
#include "av/libav.h"

typedef struct AudioEncoder AudioEncoder;

// Adds a stream to `file`, whose header must not have been written yet. `encoder_name` is FFmpeg's.
AudioEncoder *audio_encoder_create(AVFormatContext *file, const char *encoder_name, Report *report);
void audio_encoder_destroy(AudioEncoder *encoder);
bool audio_encoder_write(AudioEncoder *encoder, const AudioSample *samples, size_t count,
                         Report *report);
// Writes all that is still buffered, and ends the stream.
bool audio_encoder_flush(AudioEncoder *encoder, Report *report);
