// Any run of samples of a long sound file. It keeps the latest ten minutes that it has decoded.
#pragma once

#include "av/audio_sample.h"

typedef struct MusicFile MusicFile;

MusicFile *music_file_open(const char *path, Report *report);
void music_file_destroy(MusicFile *file);
// Samples before the file's start and after its end are silent.
void music_file_read(MusicFile *file, int64_t first_sample, AudioSample *samples, size_t count);
// To the second, whether the file goes on as far as that sample.
bool music_file_reaches(MusicFile *file, int64_t sample);
