// The kinds of value that only shots have. All zeroes is a value that was left out.
#pragma once

#include "base/schema.h"
#include "base/vector.h"

typedef struct {
    int width, height;
} Size;

static inline bool same_size(Size a, Size b) {
    return a.width == b.width && a.height == b.height;
}

typedef struct {
    int numerator, denominator;
} Rate;

typedef struct {
    bool given;
    const char *entity; // or NULL, and then
    Vec3 point;
} Aim;

// What is sharp: an entity, a point, or else a distance.
typedef struct {
    Aim aim;
    double metres;
} Focal;

// A world time.
typedef struct {
    bool given;
    const char *event; // as shot/events.h reads it; or NULL, and then
    double seconds;
} When;

typedef struct {
    bool given;
    double x, y; // from the top left, 0 to 1
} ScreenPoint;

FieldReader read_size, read_rate, read_aim, read_when, read_screen, read_focal;
FieldReader read_file;                            // const char *, which is NULL for none
FieldReader read_target;                          // Aim, whose entity is NULL for none
FieldReader read_names, read_clips, read_version; // json_t *
FieldReader read_colors;                          // json_t *: a colour, several, "each" or null
FieldReader read_column; // json_t *: a name, a number from 1, or "" for none
FieldReader read_models; // json_t *: an object of texts
FieldReader read_some;   // json_t *: names, or true for all and false for none

// For what read_names took: a name, or a list of them.
size_t names_count(const json_t *names);
const char *names_at(const json_t *names, size_t index);
