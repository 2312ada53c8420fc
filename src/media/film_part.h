// What a file says of its place in a film.
#pragma once

#include "io/setting_values.h"

enum { FINGERPRINT_SIZE = 17 };

typedef struct {
    char fingerprint[FINGERPRINT_SIZE]; // of all that decides its frames
    FrameRate fps;
    int64_t first_frame, last_frame;           // its frames
    int64_t film_first_frame, film_last_frame; // and those of the whole
    int part_number, part_count;               // from 1; both 0 for a whole film
} FilmPart;

static inline int64_t film_part_frame_count(const FilmPart *part) {
    return part->last_frame + 1 - part->first_frame;
}

// The Kth of N shares of a part's frames, as a part of it. It may be empty, with `last` before
// `first`.
FilmPart film_part_split(FilmPart whole, int number, int count);
char *film_part_to_text(const FilmPart *part); // for free()
bool film_part_from_text(const char *text, FilmPart *part);
// Whether a video is there, is whole, and says just this of itself.
bool part_file_matches(const FilmPart *part, const char *path);
