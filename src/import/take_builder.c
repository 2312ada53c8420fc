// Adds items and rows to a recording in memory.
#include "import/take_builder.h"

#include <assert.h>

#include "base/sort.h"
#include "import/ghost_name.h"
#include "model/gltf.h"
#include "take/decode.h"

void take_builder_init(TakeBuilder *builder) {
    *builder = (TakeBuilder){0};
    take_builder_find_or_add(builder, KIND_HEADER, "");
}

void take_builder_free(TakeBuilder *builder) {
    take_builder_close_streams(builder, &(Report){0});
    EACH (item, builder->items) {
        free(item->name);
        free(item->rows.items);
        rt_bytes_free(&item->props);
        rt_bytes_free(&item->content);
    }
    free(builder->items.items);
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        rt_name_map_free(&builder->items_by_name[kind]);
    rt_name_map_free(&builder->last_name_numbers);
    *builder = (TakeBuilder){0};
}

// ---- Items

static int append_item(TakeBuilder *builder, DefinitionKind kind, const char *name) {
    const int item = (int)builder->items.count;
    PUSH(builder->items, (BuilderItem){.kind = kind, .name = rt_copy_text(name)});
    rt_name_map_set(&builder->items_by_name[kind], name, item);
    return item;
}

int take_builder_find_or_add(TakeBuilder *builder, DefinitionKind kind, const char *name) {
    const int item = rt_name_map_find(&builder->items_by_name[kind], name);
    return item >= 0 ? item : append_item(builder, kind, name);
}

int take_builder_add_unique(TakeBuilder *builder, DefinitionKind kind, const char *name) {
    char *unique_name = rt_copy_text(name);
    while (rt_name_map_find(&builder->items_by_name[kind], unique_name) >= 0) {
        const int last_number = rt_name_map_find(&builder->last_name_numbers, name);
        const int number = last_number < 0 ? 2 : last_number + 1;
        rt_name_map_set(&builder->last_name_numbers, name, number);
        free(unique_name);
        unique_name = ghost_name_numbered(name, number);
    }
    const int item = append_item(builder, kind, unique_name);
    free(unique_name);
    return item;
}

void take_builder_remove(TakeBuilder *builder, DefinitionKind kind, const char *name) {
    const int item = rt_name_map_find(&builder->items_by_name[kind], name);
    if (item >= 0) {
        builder->items.items[item].kind = KIND_UNKNOWN;
        builder->items.items[item].rows.count = 0;
    }
}

const char *take_builder_item_name(const TakeBuilder *builder, int item) {
    assert(item >= 0 && (size_t)item < builder->items.count);
    return builder->items.items[item].name;
}

Bytes *take_builder_props(TakeBuilder *builder, int item) {
    assert(item >= 0 && (size_t)item < builder->items.count);
    return &builder->items.items[item].props;
}

Shake take_builder_camera_shake(const TakeBuilder *builder, const char *camera) {
    const BuilderItem *items = builder->items.items;
    // The camera's declaration overrides the header, which overrides the default with the seed 0.
    const Shake shake = rt_properties_get_shake(&items[HEADER_ITEM].props, retake_shake_default(0));
    const int declaration = rt_name_map_find(&builder->items_by_name[KIND_FOCUS], camera);
    return declaration < 0 ? shake : rt_properties_get_shake(&items[declaration].props, shake);
}

void take_builder_add_model(TakeBuilder *builder, const char *name, const Model *model) {
    const int asset = take_builder_find_or_add(builder, KIND_ASSET, name);
    Bytes *content = &builder->items.items[asset].content;
    if (!content->count)
        gltf_write(model, content);
}

// ---- Rows

double *take_builder_open_row(TakeBuilder *builder, int track, double time, unsigned flags) {
    BuilderItem *item = &builder->items.items[track];
    double *row = rt_rows_add(&item->rows, item->kind, time, flags);
    if (!row)
        rt_out_of_memory();
    return row;
}

const double *take_builder_last_row(const TakeBuilder *builder, int track) {
    const BuilderItem *item = &builder->items.items[track];
    if (!item->rows.count)
        return NULL;
    return item->rows.items + item->rows.count - rt_track_layout(item->kind)->width;
}

void row_set_values(double *row, size_t column, const double *values, size_t count) {
    memcpy(row + column, values, count * sizeof *values);
    row[ROW_FLAGS] = row_flags(row) | ROW_FLAG_RECORDED(column);
}

void row_set_number(double *row, size_t column, double value) {
    row_set_values(row, column, &value, 1);
}

void row_set_vector(double *row, size_t column, Vec3 value) {
    row_set_values(row, column, (double[]){value.x, value.y, value.z}, 3);
}

void row_set_rotation(double *row, Quat value) {
    row_set_values(row, POSE_ROTATION, (double[]){value.x, value.y, value.z, value.w}, 4);
}

double *take_builder_add_event(TakeBuilder *builder, double time, const char *name, int entity) {
    const int word = take_builder_find_or_add(builder, KIND_INTERNED_NAME, name);
    const int track = take_builder_find_or_add(builder, KIND_EVENT, "");
    double *row = take_builder_open_row(builder, track, time, 0);
    row_set_number(row, EVENT_NAME, word);
    if (entity >= 0)
        row_set_number(row, EVENT_ENTITY, entity);
    return row;
}

static void add_sound_row(TakeBuilder *builder, int track, double time, BuilderSound sound) {
    double *row = take_builder_open_row(builder, track, time, 0);
    row_set_number(row, SOUND_ASSET, sound.asset);
    if (sound.entity != HEADER_ITEM)
        row_set_number(row, SOUND_ENTITY, sound.entity);
    else if (sound.position)
        row_set_vector(row, SOUND_POSITION, *sound.position);
    const double numbers[] = {sound.gain, sound.pitch, sound.distance, sound.max_distance};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i] > 0)
            row_set_number(row, SOUND_GAIN + i, round_to_decimals(numbers[i], 1e3));
    }
}

void take_builder_add_one_shot(TakeBuilder *builder, double time, BuilderSound sound) {
    add_sound_row(builder, take_builder_find_or_add(builder, KIND_ONE_SHOT, ""), time, sound);
}

void take_builder_start_loop(TakeBuilder *builder, int track, double time, BuilderSound sound) {
    add_sound_row(builder, track, time, sound);
}

void take_builder_add_trauma(TakeBuilder *builder, const char *camera, double time, double amount) {
    if (!(amount > 0))
        return;
    const int track = take_builder_find_or_add(builder, KIND_TRAUMA, camera);
    row_set_number(take_builder_open_row(builder, track, time, 0), TRAUMA_AMOUNT, amount);
}

static void set_on_change(TakeBuilder *builder, int track, size_t column, double time,
                          double value) {
    const double *last_row = take_builder_last_row(builder, track);
    if (!last_row || last_row[column] != value)
        row_set_number(take_builder_open_row(builder, track, time, 0), column, value);
}

void take_builder_set_input(TakeBuilder *builder, const char *name, double time, double value) {
    set_on_change(builder, take_builder_find_or_add(builder, KIND_INPUT, name), INPUT_VALUE, time,
                  value);
}

void take_builder_set_value(TakeBuilder *builder, const char *name, double time, double value) {
    set_on_change(builder, take_builder_find_or_add(builder, KIND_VALUE, name), VALUE_NUMBER, time,
                  value);
}

// Compares pointers to rows by time, and then by address, which makes the sort stable.
static int compare_row_pointers(const void *first, const void *second) {
    const double *a = *(const double *const *)first;
    const double *b = *(const double *const *)second;
    if (a[ROW_TIME] != b[ROW_TIME])
        return a[ROW_TIME] < b[ROW_TIME] ? -1 : 1;
    return (a > b) - (a < b);
}

void rows_sort_by_time(DoubleArray *rows, size_t width) {
    const size_t row_count = rows->count / width;
    const double **order = rt_alloc(row_count, sizeof *order);
    double *sorted = rt_alloc(rows->count, sizeof *sorted);
    for (size_t i = 0; i < row_count; i++)
        order[i] = rows->items + i * width;
    stable_sort(order, row_count, sizeof *order, compare_row_pointers);
    for (size_t i = 0; i < row_count; i++)
        memcpy(sorted + i * width, order[i], width * sizeof *sorted);
    free(order);
    free(rows->items);
    *rows = (DoubleArray){.items = sorted, .count = rows->count, .capacity = rows->count};
}

// ---- The whole recording

double take_builder_start_time(const TakeBuilder *builder) {
    double start = INFINITY;
    EACH (item, builder->items) {
        if (item->rows.count)
            start = fmin(start, item->rows.items[ROW_TIME]);
        else if (item->stream_rows) // a streamed recording starts at zero
            start = fmin(start, 0);
    }
    return rt_properties_get_number(&builder->items.items[HEADER_ITEM].props, "start",
                                    isinf(start) ? 0 : start);
}

bool builder_item_read_stream(BuilderItem *item) {
    if (!item->stream_rows)
        return false;
    const size_t count_before = item->rows.count;
    item->stream_rows(item->stream, &item->rows);
    if (item->rows.count == count_before)
        item->stream_rows = NULL;
    return item->stream_rows != NULL;
}

bool take_builder_close_streams(TakeBuilder *builder, Report *report) {
    void *source = builder->stream_source;
    builder->stream_source = NULL;
    return !source || builder->close_stream_source(source, report);
}

bool take_builder_load_streams(TakeBuilder *builder, Report *report) {
    EACH (item, builder->items) {
        while (builder_item_read_stream(item))
            continue;
    }
    return take_builder_close_streams(builder, report);
}

static void copy_row(void *user, int track, const double *row) {
    TakeBuilder *builder = user;
    BuilderItem *item = &builder->items.items[track];
    rows_append(&item->rows, row, rt_track_layout(item->kind)->width);
}

void take_builder_load_take(TakeBuilder *builder, Take *take) {
    assert(builder->items.count == 1); // so that items and definitions have the same indices
    const Catalog *catalog = rt_take_catalog(take);
    for (size_t i = 0; i < catalog->definitions.count; i++) {
        const Definition *definition = &catalog->definitions.items[i];
        if (i != HEADER_ITEM)
            append_item(builder, definition->kind, definition->name ? definition->name : "");
        BuilderItem *item = &builder->items.items[i];
        rt_bytes_put(&item->props, definition->properties.items, definition->properties.count);
        if (item->kind == KIND_ASSET && !rt_take_read_asset(take, item->name, &item->content))
            item->content.count = 0;
    }
    rt_take_visit_rows(take, ALL_TRACKS, copy_row, builder);
}
