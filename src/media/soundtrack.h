// Encodes sound into a stream of a file.
#pragma once

#include "media/libav.h"
#include "media/sound.h"

typedef struct Soundtrack Soundtrack;

// Adds the stream, before the file's header is written. NULL on failure.
Soundtrack *soundtrack_create(AVFormatContext *file, const char *encoder, Report *report);
void soundtrack_destroy(Soundtrack *track);
bool soundtrack_write(Soundtrack *track, const Sound *samples, size_t count, Report *report);
bool soundtrack_flush(Soundtrack *track, Report *report);
