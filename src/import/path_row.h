// The columns that start each row of a path: the samples of one moving thing, in time order. An
// importer puts its own columns after these.
#pragma once

#include "base/vector.h"

// The time is in seconds, and the position in metres with Y up, unless a comment says otherwise.
enum {
    PATH_TIME,
    PATH_POSITION,
    PATH_X = PATH_POSITION,
    PATH_Y,
    PATH_Z,
    PATH_SHARED_WIDTH,
};

static inline Vec3 path_row_position(const double *row) {
    return vec_load(row + PATH_POSITION);
}
