// Writes a video file, from video packets that are encoded already and sound that is not.
#pragma once

#include <libavcodec/avcodec.h>

#include "av/audio_sample.h"
#include "media/film_part.h"
#include "media/output_format.h"

typedef struct Muxer Muxer;

// The extension of `path` must be that of a container with a muxer. `part` is written, as text,
// into the file's comment.
Muxer *muxer_open(const char *path, const FilmPart *part, Report *report);
bool muxer_needs_global_header(const Muxer *muxer);

typedef struct {
    const AVCodecParameters *video;
    const AVDictionary *source_tags; // of the video stream that is being copied, or NULL
    bool is_spherical, has_audio;
} MuxerStreams;

bool muxer_write_header(Muxer *muxer, const MuxerStreams *streams, Report *report);
// The packet's time stamps count frames from the file's start. The packet is left blank.
bool muxer_write_video(Muxer *muxer, AVPacket *packet, Report *report);
bool muxer_write_audio(Muxer *muxer, const AudioSample *samples, size_t count, Report *report);
// Destroys the muxer, which may be NULL. The file gets its name only if `should_keep`. Returns
// whether the file is complete and was kept.
bool muxer_close(Muxer *muxer, bool should_keep, Report *report);
