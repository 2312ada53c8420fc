// A video file: packets of pictures go in as they are, and sound is encoded.
#pragma once

#include <libavcodec/avcodec.h>

#include "media/audio_decoder.h"
#include "media/film_part.h"
#include "media/output_format.h"

typedef struct Muxer Muxer;

// The name must be a video's.
Muxer *muxer_open(const char *path, const FilmPart *part, Report *report);
bool muxer_needs_global_header(const Muxer *muxer);
// `tags` are those of a stream that is being copied, or NULL.
bool muxer_write_header(Muxer *muxer, const AVCodecParameters *video, const AVDictionary *tags,
                        bool has_sound, Report *report);
// Its times count frames from the file's start. It is left blank.
bool muxer_write_video(Muxer *muxer, AVPacket *packet, Report *report);
bool muxer_write_audio(Muxer *muxer, const AudioSample *samples, size_t count, Report *report);
// The file gets its name only if `keep`. Returns whether all is written. Accepts NULL.
bool muxer_close(Muxer *muxer, bool keep, Report *report);
