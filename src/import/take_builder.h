// A recording that is being assembled in memory. Importers fill one, track by track, in any order.
//
// An item is known by its index, which becomes the index of its definition in the take.
#pragma once

#include <string.h>

#include "base/names.h"
#include "model/model.h"
#include "take/declarations.h"
#include "take/rows.h"
#include "take/take.h"

// One definition of the take: its header, an asset, a track, or a word, which is a name that rows
// refer to.
typedef struct {
    DefinitionKind kind;
    char *name;
    Bytes props;      // as take/properties.h stores them
    Bytes content;    // of an asset
    DoubleArray rows; // of a track: its samples end to end, as take/track_layout.h lays them out
    // For a track that is too long to hold in memory; otherwise NULL. It appends the next few rows,
    // or none at the track's end.
    void (*stream_rows)(void *stream, DoubleArray *rows);
    void *stream;
} BuilderItem;

enum { HEADER_ITEM = 0 };

typedef struct {
    ARRAY(BuilderItem) items;
    NameMap items_by_name[KIND_COUNT];
    NameMap last_name_numbers; // the last number that take_builder_add_unique gave to each name
    int ghost_count;           // the recordings that take_builder_add_ghost has merged in
    // What the items' streams read from, or NULL. Closing frees it, and fails if any stream did.
    void *stream_source;
    bool (*close_stream_source)(void *source, Report *report);
} TakeBuilder;

// The new builder holds an empty header.
void take_builder_init(TakeBuilder *builder);
void take_builder_free(TakeBuilder *builder);

// ---- Items

// Whether a take can hold `text` as a name: it is UTF-8, and not empty.
static inline bool is_valid_name(const char *text) {
    return rt_check_text(text, "", &(Report){0});
}

// The item with this name, which is added if it is new.
int take_builder_find_or_add(TakeBuilder *builder, DefinitionKind kind, const char *name);
// Adds an item. If the name is taken it gets a number, as in "car (2)".
int take_builder_add_unique(TakeBuilder *builder, DefinitionKind kind, const char *name);
// Leaves the item out of the take, if there is such an item. Other items keep their indices.
void take_builder_remove(TakeBuilder *builder, DefinitionKind kind, const char *name);
// Valid until the builder is freed.
const char *take_builder_item_name(const TakeBuilder *builder, int item);
// The item's properties. Valid until the next item is added.
Bytes *take_builder_props(TakeBuilder *builder, int item);
Shake take_builder_camera_shake(const TakeBuilder *builder, const char *camera);
// Stores a model as an asset, unless there is one of that name.
void take_builder_add_model(TakeBuilder *builder, const char *name, const Model *model);

// ---- Rows

// The track's row for `time`, which starts with the values that carry on from the row before, as in
// rt_rows_add. `flags` are ROW_FLAG_ bits. The row is valid until the track's next one is opened.
double *take_builder_open_row(TakeBuilder *builder, int track, double time, unsigned flags);
const double *take_builder_last_row(const TakeBuilder *builder, int track); // NULL if there is none
// Each of these sets a value, and marks it as recorded.
void row_set_values(double *row, size_t column, const double *values, size_t count);
void row_set_number(double *row, size_t column, double value);
void row_set_vector(double *row, size_t column, Vec3 value);
void row_set_rotation(double *row, Quat value);

// Events and trauma, which drives camera shake, may come in any order. `entity` is -1 for none. An
// `amount` of 0 adds nothing. An event's row is returned, as by take_builder_open_row.
double *take_builder_add_event(TakeBuilder *builder, double time, const char *name, int entity);
void take_builder_add_trauma(TakeBuilder *builder, const char *camera, double time, double amount);

// A sound for take_builder_add_one_shot and take_builder_start_loop.
typedef struct {
    int asset;
    int entity;           // HEADER_ITEM for none
    const Vec3 *position; // if there is no entity; NULL for a sound that is heard everywhere
    double gain, pitch;   // 0 for 1
    double distance, max_distance;
} BuilderSound;

// One-shots may come in any order.
void take_builder_add_one_shot(TakeBuilder *builder, double time, BuilderSound sound);
// Later rows of the track change or end the loop.
void take_builder_start_loop(TakeBuilder *builder, int track, double time, BuilderSound sound);
// These two add a row only if the number changes.
void take_builder_set_value(TakeBuilder *builder, const char *name, double time, double value);
void take_builder_set_input(TakeBuilder *builder, const char *name, double time, double value);

// Appends a copy of `count` numbers, and returns that copy.
static inline double *rows_append(DoubleArray *rows, const double *numbers, size_t count) {
    RESERVE(*rows, rows->count + count);
    double *copy = memcpy(rows->items + rows->count, numbers, count * sizeof *numbers);
    rows->count += count;
    return copy;
}

// Rows with the same time keep their order.
void rows_sort_by_time(DoubleArray *rows, size_t width);

// Rounds to a multiple of 1/steps_per_unit, so 1e3 keeps three decimals. Short decimals take much
// less room in a take than the noise of a conversion does.
static inline double round_to_decimals(double value, double steps_per_unit) {
    const double max_roundable = 1e14 / steps_per_unit; // a larger double has no digits to spare
    return fabs(value) < max_roundable ? (double)llrint(value * steps_per_unit) / steps_per_unit
                                       : value;
}

// ---- The whole recording

// The header's start, or else the time of the first row, or else 0.
double take_builder_start_time(const TakeBuilder *builder);
// Reads every stream to its end, so that all the rows are in memory.
bool take_builder_load_streams(TakeBuilder *builder, Report *report);
// Copies a whole take into a builder that has just been initialised.
void take_builder_load_take(TakeBuilder *builder, Take *take);
// Adds another recording of the same level, to play alongside. Names that clash get a number. The
// ghost is changed, and the caller still frees it.
bool take_builder_add_ghost(TakeBuilder *builder, TakeBuilder *ghost, Report *report);
// Writes the take. This uses up the items' streams.
bool take_builder_write(TakeBuilder *builder, FILE *stream, Report *report);

// These two are for take_builder_write.c.

// Appends the next rows of the item's stream. Returns false if there is no stream, or it has ended.
bool builder_item_read_stream(BuilderItem *item);
bool take_builder_close_streams(TakeBuilder *builder, Report *report);
