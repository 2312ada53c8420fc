// What the ffmpeg and ffprobe programs make of a file, as a reader that is not Retake.
#pragma once

#include "support.h"

// The values of these entries, as in "stream=codec_name", with commas and line breaks between.
const char *ffprobe_entries(const char *path, const char *entries);
// It decodes with these options to raw bytes, which are valid until the next call.
const Bytes *ffmpeg_decode(const char *path, const char *options);
// Whether two files decode to the same frames, and to the same sound.
bool files_decode_identically(const char *a, const char *b);
