// A recording being put together in memory. Importers fill one, track by track, in any order.
#pragma once

#include "base/names.h"
#include "model/model.h"
#include "take/declarations.h"
#include "take/rows.h"
#include "take/take.h"

typedef struct {
    DefinitionKind kind;
    char *name;
    Bytes props;
    Bytes content; // of an asset
    DoubleArray rows;
    // Of a track too long to hold: appends its next few rows, or none at its end. May be NULL.
    void (*stream_rows)(void *feeder, DoubleArray *rows);
    void *stream;
} BuilderItem;

typedef struct {
    ARRAY(BuilderItem) items; // numbered as the take's definitions will be
    NameMap items_by_name[KIND_COUNT];
    NameMap last_name_numbers; // the last number that each name was given
    int ghost_count;           // added so far
    // What the feeds draw on, or NULL. `close` frees it, and fails if they have.
    void *stream_source;
    bool (*close_stream_source)(void *source, Report *report);
} TakeBuilder;

TakeBuilder take_builder_create(void);
void take_builder_init(TakeBuilder *builder);
void take_builder_free(TakeBuilder *draft);

// The item with this name, added if it is new.
int take_builder_find_or_add(TakeBuilder *draft, DefinitionKind kind, const char *name);
// Adds one, whose name gets a number if it is taken: "tux (2)".
int take_builder_add_unique(TakeBuilder *draft, DefinitionKind kind, const char *name);
void take_builder_remove(TakeBuilder *draft, DefinitionKind kind,
                         const char *name); // leaves it out of the take
// Valid until the next item is added.
Bytes *take_builder_props(TakeBuilder *draft, int item);
#define HEADER_ITEM 0
Shake take_builder_camera_shake(const TakeBuilder *draft, const char *camera);
// Stores a model, unless one of that name is there.
void take_builder_add_model(TakeBuilder *draft, const char *name, const Model *model);

// As rt_rows_add. Valid until the track's next row.
double *take_builder_open_row(TakeBuilder *draft, int track, double time, unsigned flags);
const double *take_builder_last_row(const TakeBuilder *draft, int track); // NULL if there is none
// Each sets a value and marks it as given.
void row_set_values(double *row, size_t column, const double *values, size_t count);
void row_set_number(double *row, size_t column, double value);
void row_set_vector(double *row, size_t column, Vec3 value);
void row_set_rotation(double *row, Quat value);

// Events and trauma may come in any order. `entity` may be -1, and `amount` 0.
void take_builder_add_event(TakeBuilder *draft, double time, const char *name, int entity);
void take_builder_add_trauma(TakeBuilder *draft, const char *camera, double time, double amount);
void take_builder_set_input(TakeBuilder *draft, const char *name, double time,
                            double value); // if it changes

double take_builder_start_time(const TakeBuilder *draft); // the time of its first row, or 0
void rows_sort_by_time(DoubleArray *rows,
                       size_t width); // by time; those of one time keep their order
// Takes in all that the feeds have, so that every row is there to be read.
bool take_builder_load_streams(TakeBuilder *draft, Report *report);

// Copies a whole take into a new draft.
void take_builder_load_take(TakeBuilder *draft, Take *take);
// Adds another recording of the same place, to play alongside. Names that clash get a number.
bool take_builder_add_ghost(TakeBuilder *draft, TakeBuilder *ghost, Report *report);
bool take_builder_write(TakeBuilder *draft, FILE *stream, Report *report);

// To the nearest 1/scale: decimals take much less room in a take than the noise of a conversion.
static inline double round_to_decimals(double value, double scale) {
    return fabs(value) < 1e14 / scale ? (double)llrint(value * scale) / scale : value;
}
