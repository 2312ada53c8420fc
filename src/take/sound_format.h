// The formats of sound that a take may hold.
#pragma once

#include "base/bytes.h"

#define SOUND_FORMAT_NAMES "WAV, Ogg, FLAC or MP3"

// "wav", "ogg", "flac" or "mp3", going by the first bytes; or NULL if it is none of those.
const char *rt_sound_file_extension(ByteCursor content);
