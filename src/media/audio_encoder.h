// Encodes sound into a stream of a file.
#pragma once

#include "media/audio_decoder.h"
#include "media/libav.h"

typedef struct AudioEncoder AudioEncoder;

// Adds the stream, before the file's header is written. NULL on failure.
AudioEncoder *audio_encoder_create(AVFormatContext *file, const char *encoder, Report *report);
void audio_encoder_destroy(AudioEncoder *track);
bool audio_encoder_write(AudioEncoder *track, const AudioSample *samples, size_t count,
                         Report *report);
bool audio_encoder_flush(AudioEncoder *track, Report *report);
