// Reads back a video that Retake wrote, as a part of a film.
#pragma once

#include "av/libav.h"
#include "media/film_part.h"

typedef struct {
    const char *path; // borrowed
    FilmPart part;
    const char *codec_name;
    bool has_audio;
    bool has_alpha_plane; // alpha is stored beside the pictures, as VP9 has it
    // The most frames by which a packet is stored later than it is shown.
    int64_t reorder_delay_frames;
} PartFile;

// Reads the whole file, and fails unless it has all the frames that it claims to have.
bool part_file_inspect(PartFile *file, const char *path, Report *report);
// Whether there is a complete video at `path` that is exactly this part.
bool part_file_matches(const FilmPart *part, const char *path);

// Close the result with avformat_close_input.
AVFormatContext *part_file_open_demuxer(const char *path, Report *report);
// The frame, counted from the file's start, at which a video packet is shown.
int64_t part_file_packet_frame(const AVFormatContext *demuxer, const AVPacket *packet,
                               FrameRate fps);
