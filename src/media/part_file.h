// A video that Retake wrote, read back as a part of a film.
#pragma once

#include "media/film_part.h"
#include "media/libav.h"

typedef struct {
    const char *path;
    FilmPart part;
    const char *codec;
    bool has_audio, has_alpha;    // the second, beside its pictures, as VP9 keeps it
    int64_t reorder_delay_frames; // the most frames by which one is stored later than it is shown
} PartFile;

AVFormatContext *part_file_open_demuxer(const char *path, Report *report); // NULL on failure
int64_t part_file_packet_frame(const AVFormatContext *file, const AVPacket *packet, FrameRate fps);
// Reads it through, and fails unless it has all the frames that it claims.
bool part_file_inspect(PartFile *found, const char *path, Report *report);
