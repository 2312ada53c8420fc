// Reads files with the ffmpeg and ffprobe programs, as a check that does not rely on Retake.
#pragma once

#include "support.h"

// The values of `entries`, such as "stream=codec_name", with commas and line breaks between them.
// The text is valid until the next call of read_text.
const char *ffprobe_entries(const char *path, const char *entries);
// Decodes a file to raw bytes with ffmpeg's output `options`. They are valid until the next call.
const Bytes *ffmpeg_decode(const char *path, const char *options);
// Whether two files decode to the same frames and the same sound.
bool files_decode_identically(const char *a, const char *b);
