// A video that Retake wrote, read back as a part of a film.
#pragma once

#include "media/libav.h"
#include "media/part.h"

typedef struct {
    const char *path;
    FilmPart part;
    const char *codec;
    bool has_sound, has_alpha; // the second, beside its pictures, as VP9 keeps it
    int64_t delay;             // the most frames by which one is stored later than it is shown
} PartFile;

AVFormatContext *part_open(const char *path, Report *report); // NULL on failure
int64_t part_frame_of(const AVFormatContext *file, const AVPacket *packet, Rate fps);
// Reads it through, and fails unless it has all the frames that it claims.
bool part_inspect(PartFile *found, const char *path, Report *report);
