// A recording being put together in memory. Importers fill one, track by track, in any order.
#pragma once

#include "base/names.h"
#include "model/model.h"
#include "take/members.h"
#include "take/rows.h"
#include "take/take.h"

typedef struct {
    Kind kind;
    char *name;
    Bytes props;
    Bytes content; // of an asset
    Numbers rows;
    // Of a track too long to hold: appends its next few rows, or none at its end. May be NULL.
    void (*feed)(void *feeder, Numbers *rows);
    void *feeder;
} DraftItem;

typedef struct {
    ARRAY(DraftItem) items; // numbered as the take's definitions will be
    Names names[KIND_COUNT];
    Names numbered; // the last number that each name was given
    int ghosts;     // added so far
    // What the feeds draw on, or NULL. `close` frees it, and fails if they have.
    void *source;
    bool (*close)(void *source, Report *report);
} Draft;

Draft draft_create(void);
void draft_free(Draft *draft);

// The item with this name, added if it is new.
int draft_item(Draft *draft, Kind kind, const char *name);
// Adds one, whose name gets a number if it is taken: "tux (2)".
int draft_new_item(Draft *draft, Kind kind, const char *name);
void draft_drop(Draft *draft, Kind kind, const char *name); // leaves it out of the take
// Valid until the next item is added.
Bytes *draft_props(Draft *draft, int item);
#define DRAFT_HEADER 0
Shake draft_shake(const Draft *draft, const char *camera);
// Stores a model, unless one of that name is there.
void draft_add_model(Draft *draft, const char *name, const Model *model);

// As rt_rows_open. Valid until the track's next row.
double *draft_row(Draft *draft, int track, double time, unsigned flags);
const double *draft_last_row(const Draft *draft, int track); // NULL if there is none
// Each sets a value and marks it as given.
void draft_set(double *row, size_t column, const double *values, size_t count);
void draft_set_number(double *row, size_t column, double value);
void draft_set_vector(double *row, size_t column, Vec3 value);
void draft_set_rotation(double *row, Quat value);

// Events and trauma may come in any order. `entity` may be -1, and `amount` 0.
void draft_add_event(Draft *draft, double time, const char *name, int entity);
void draft_add_trauma(Draft *draft, const char *camera, double time, double amount);
void draft_hold_input(Draft *draft, const char *name, double time, double value); // if it changes

double draft_start(const Draft *draft);            // the time of its first row, or 0
void draft_sort_rows(Numbers *rows, size_t width); // by time; those of one time keep their order
// Takes in all that the feeds have, so that every row is there to be read.
bool draft_drain(Draft *draft, Report *report);

// Copies a whole take into a new draft.
void draft_load_take(Draft *draft, Take *take);
// Adds another recording of the same place, to play alongside. Names that clash get a number.
bool draft_add_ghost(Draft *draft, Draft *ghost, Report *report);
bool draft_write(Draft *draft, FILE *stream, Report *report);

// To the nearest 1/scale: decimals take much less room in a take than the noise of a conversion.
static inline double draft_tidy(double value, double scale) {
    return fabs(value) < 1e14 / scale ? (double)llrint(value * scale) / scale : value;
}
