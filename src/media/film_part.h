// A run of a film's frames. Each video and each checkpoint stores one as text, to say which film it
// belongs to and where in it.
#pragma once

#include "io/setting_values.h"

enum { FINGERPRINT_LENGTH = 16, FINGERPRINT_SIZE = FINGERPRINT_LENGTH + 1 };

// Ranges of frames include both ends.
typedef struct {
    char fingerprint[FINGERPRINT_SIZE]; // a hash of all that decides the film's frames
    FrameRate fps;
    int64_t first_frame, last_frame;
    int64_t film_first_frame, film_last_frame; // of the whole that it is a part of
    int part_number, part_count;               // the number counts from 1; both 0 for a whole film
} FilmPart;

static inline int64_t film_part_frame_count(const FilmPart *part) {
    return part->last_frame + 1 - part->first_frame;
}

// Divides `whole` evenly into `count` parts, and returns the one with this number, from 1. It is
// empty if there are too few frames, and then its last frame is before its first.
FilmPart film_part_split(FilmPart whole, int number, int count);
char *film_part_to_text(const FilmPart *part);
// Returns false unless `text`, which may be NULL, describes a part that makes sense.
bool film_part_from_text(const char *text, FilmPart *part);
