// What a file says of its place in a film.
#pragma once

#include "shot/readers.h"

enum { FINGERPRINT_SIZE = 17 };

typedef struct {
    char film[FINGERPRINT_SIZE]; // of all that decides its frames
    Rate fps;
    int64_t first, last;           // its frames
    int64_t film_first, film_last; // and those of the whole
    int number, count;             // from 1; both 0 for a whole film
} FilmPart;

// The Kth of N shares of a part's frames, as a part of it. It may be empty, with `last` before
// `first`.
FilmPart part_share(FilmPart whole, int number, int count);
char *part_describe(const FilmPart *part); // for free()
bool part_parse(const char *text, FilmPart *part);
// Whether a video is there, is whole, and says just this of itself.
bool part_is_at(const FilmPart *part, const char *path);
