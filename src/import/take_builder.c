#include "import/take_builder.h"

#include <string.h>

#include "model/gltf.h"
#include "take/decode.h"
#include "take/writer.h"

TakeBuilder take_builder_create(void) {
    TakeBuilder draft = {0};
    take_builder_find_or_add(&draft, KIND_HEADER, "");
    return draft;
}

void take_builder_init(TakeBuilder *builder) {
    *builder = take_builder_create();
}

static bool close_source(TakeBuilder *draft, Report *report) {
    void *source = draft->stream_source;
    draft->stream_source = NULL;
    return !source || draft->close_stream_source(source, report);
}

void take_builder_free(TakeBuilder *draft) {
    close_source(draft, &(Report){0});
    EACH (item, draft->items) {
        free(item->name);
        free(item->rows.items);
        rt_bytes_free(&item->props);
        rt_bytes_free(&item->content);
    }
    free(draft->items.items);
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        rt_name_map_free(&draft->items_by_name[kind]);
    rt_name_map_free(&draft->last_name_numbers);
    *draft = (TakeBuilder){0};
}

static int append_item(TakeBuilder *draft, DefinitionKind kind, const char *name) {
    int item = (int)draft->items.count;
    PUSH(draft->items, (BuilderItem){.kind = kind, .name = rt_copy_text(name)});
    rt_name_map_set(&draft->items_by_name[kind], name, item);
    return item;
}

int take_builder_find_or_add(TakeBuilder *draft, DefinitionKind kind, const char *name) {
    int item = rt_name_map_find(&draft->items_by_name[kind], name);
    return item >= 0 ? item : append_item(draft, kind, name);
}

int take_builder_add_unique(TakeBuilder *draft, DefinitionKind kind, const char *name) {
    char *own = rt_copy_text(name);
    while (rt_name_map_find(&draft->items_by_name[kind], own) >= 0) {
        int last = rt_name_map_find(&draft->last_name_numbers, name),
            number = last < 0 ? 2 : last + 1;
        rt_name_map_set(&draft->last_name_numbers, name, number);
        free(own);
        own = rt_format("%s (%d)", name, number);
    }
    int item = append_item(draft, kind, own);
    free(own);
    return item;
}

Bytes *take_builder_props(TakeBuilder *draft, int item) {
    return &draft->items.items[item].props;
}

void take_builder_add_model(TakeBuilder *draft, const char *name, const Model *model) {
    int asset = take_builder_find_or_add(draft, KIND_ASSET, name);
    if (!draft->items.items[asset].content.count)
        gltf_write(model, &draft->items.items[asset].content);
}

const double *take_builder_last_row(const TakeBuilder *draft, int track) {
    const BuilderItem *item = &draft->items.items[track];
    return item->rows.count
               ? item->rows.items + item->rows.count - rt_track_layout(item->kind)->width
               : NULL;
}

double *take_builder_open_row(TakeBuilder *draft, int track, double time, unsigned flags) {
    BuilderItem *item = &draft->items.items[track];
    double *row = rt_rows_add(&item->rows, item->kind, time, flags);
    if (!row)
        rt_out_of_memory();
    return row;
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

void take_builder_add_event(TakeBuilder *draft, double time, const char *name, int entity) {
    int word = take_builder_find_or_add(draft, KIND_WORD, name);
    double *row =
        take_builder_open_row(draft, take_builder_find_or_add(draft, KIND_EVENT, ""), time, 0);
    row_set_number(row, EVENT_NAME, word);
    if (entity >= 0)
        row_set_number(row, EVENT_ENTITY, entity);
}

void take_builder_add_trauma(TakeBuilder *draft, const char *camera, double time, double amount) {
    if (amount > 0)
        row_set_number(take_builder_open_row(
                           draft, take_builder_find_or_add(draft, KIND_TRAUMA, camera), time, 0),
                       TRAUMA_AMOUNT, amount);
}

void take_builder_set_input(TakeBuilder *draft, const char *name, double time, double value) {
    int input = take_builder_find_or_add(draft, KIND_INPUT, name);
    const double *last = take_builder_last_row(draft, input);
    if (!last || last[INPUT_VALUE] != value)
        row_set_number(take_builder_open_row(draft, input, time, 0), INPUT_VALUE, value);
}

static void copy_row(void *user, int track, const double *row) {
    BuilderItem *item = &((TakeBuilder *)user)->items.items[track];
    for (size_t i = 0; i < rt_track_layout(item->kind)->width; i++)
        PUSH(item->rows, row[i]);
}

void take_builder_load_take(TakeBuilder *draft, Take *take) {
    const Catalog *catalog = rt_take_catalog(take);
    for (size_t i = 0; i < catalog->definitions.count; i++) {
        const Definition *definition = &catalog->definitions.items[i];
        if (i != HEADER_ITEM)
            append_item(draft, definition->kind, definition->name ? definition->name : "");
        BuilderItem *item = &draft->items.items[i];
        rt_bytes_put(&item->props, definition->properties.items, definition->properties.count);
        if (item->kind == KIND_ASSET && !rt_take_read_asset(take, item->name, &item->content))
            item->content.count = 0;
    }
    rt_take_visit_rows(take, -1, copy_row, draft);
}

static int compare_rows(const void *first, const void *second) {
    const double *a = *(const double *const *)first, *b = *(const double *const *)second;
    if (a[ROW_TIME] != b[ROW_TIME])
        return a[ROW_TIME] < b[ROW_TIME] ? -1 : 1;
    return (a > b) - (a < b);
}

void rows_sort_by_time(DoubleArray *rows, size_t width) {
    size_t count = rows->count / width;
    const double **order = rt_alloc(count, sizeof *order);
    double *sorted = rt_alloc(rows->count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        order[i] = rows->items + i * width;
    qsort(order, count, sizeof *order, compare_rows);
    for (size_t i = 0; i < count; i++)
        memcpy(sorted + i * width, order[i], width * sizeof *sorted);
    free(order);
    free(rows->items);
    *rows = (DoubleArray){sorted, rows->count, rows->count};
}

static bool feed(BuilderItem *item) {
    size_t had = item->rows.count;
    if (item->stream_rows)
        item->stream_rows(item->stream, &item->rows);
    item->stream_rows = item->rows.count > had ? item->stream_rows : NULL;
    return item->stream_rows;
}

bool take_builder_load_streams(TakeBuilder *draft, Report *report) {
    EACH (item, draft->items) {
        while (feed(item))
            continue;
    }
    return close_source(draft, report);
}

// Whether there is a row at `at`, which goes back to the start if the rows are replaced.
static bool has_row(BuilderItem *item, size_t *at) {
    if (*at == item->rows.count && item->stream_rows) {
        *at = item->rows.count = 0;
        feed(item);
    }
    return *at < item->rows.count;
}

Shake take_builder_camera_shake(const TakeBuilder *draft, const char *camera) {
    Shake shake =
        rt_properties_get_shake(&draft->items.items[HEADER_ITEM].props, retake_shake_default(0));
    int declared = rt_name_map_find(&draft->items_by_name[KIND_FOCUS], camera);
    return declared < 0 ? shake
                        : rt_properties_get_shake(&draft->items.items[declared].props, shake);
}

static void sum_trauma(DoubleArray *rows, double decay) {
    Trauma trauma = {0};
    for (size_t at = 0; at < rows->count; at += rt_track_layout(KIND_TRAUMA)->width) {
        double *row = rows->items + at;
        trauma = retake_trauma_add(trauma, decay, row[ROW_TIME], row[TRAUMA_AMOUNT]);
        row[TRAUMA_LEVEL] = trauma.level;
    }
}

static bool gather_row(Chunker *chunker, const BuilderItem *item, size_t track, const double *row,
                       Report *report) {
    size_t width = rt_track_layout(item->kind)->width;
    for (size_t i = 0; i < width; i++) {
        if (!(fabs(row[i]) <= MAX_STORED_VALUE))
            return rt_fail(report, "\"%s\" at %g s has the value %g; the limit is %g", item->name,
                           row[ROW_TIME], row[i], MAX_STORED_VALUE);
    }
    // Any flag keeps the row apart from one before it with the same time.
    double *copy = rt_chunker_add_row(chunker, track, row[ROW_TIME], ROW_FLAG_TELEPORT);
    if (!copy)
        return rt_fail(report, "\"%s\" has over %d samples in the two seconds before %g s",
                       item->name, BLOCK_MAX_ROWS - CARRIED_ROWS, row[ROW_TIME]);
    memcpy(copy, row, width * sizeof *row);
    return true;
}

// A track's first row that is not yet written.
typedef struct {
    double time;
    size_t track, at;
} Pending;

typedef ARRAY(Pending) PendingHeap; // a binary heap, with the earliest on top

static void sift_down(PendingHeap *heap, size_t place) {
    for (size_t child; (child = 2 * place + 1) < heap->count; place = child) {
        if (child + 1 < heap->count && heap->items[child + 1].time < heap->items[child].time)
            child++;
        if (!(heap->items[child].time < heap->items[place].time))
            return;
        Pending moved = heap->items[place];
        heap->items[place] = heap->items[child];
        heap->items[child] = moved;
    }
}

static PendingHeap list_pending(TakeBuilder *draft) {
    PendingHeap heap = {0};
    for (size_t track = 0; track < draft->items.count; track++) {
        BuilderItem *item = &draft->items.items[track];
        if (has_row(item, &(size_t){0}))
            PUSH(heap, (Pending){.time = item->rows.items[ROW_TIME], .track = track});
    }
    for (size_t place = heap.count / 2; place-- > 0;)
        sift_down(&heap, place);
    return heap;
}

// A time that is not a number passes, so that gather_row can refuse it.
static bool is_in_chunk(double time, double start) {
    return !(time - start >= CHUNK_MAX_SECONDS);
}

// Gathers the rows of the track on top of the heap that belong in the chunk from `start`.
static bool gather_track(TakeBuilder *draft, PendingHeap *heap, double start, Chunker *chunker,
                         Report *report) {
    Pending *top = heap->items;
    BuilderItem *item = &draft->items.items[top->track];
    while (has_row(item, &top->at) && is_in_chunk(item->rows.items[top->at], start)) {
        if (!gather_row(chunker, item, top->track, item->rows.items + top->at, report))
            return false;
        top->at += rt_track_layout(item->kind)->width;
    }
    if (top->at < item->rows.count)
        top->time = item->rows.items[top->at];
    else
        *top = heap->items[--heap->count];
    sift_down(heap, 0);
    return true;
}

static bool write_chunks(TakeBuilder *draft, TakeWriter *writer, Report *report) {
    Chunker chunker = {0};
    EACH (item, draft->items) {
        if (!rt_chunker_define(&chunker, item->kind))
            rt_out_of_memory();
    }
    PendingHeap heap = list_pending(draft);
    bool ok = true;
    while (ok && heap.count) {
        double start = heap.items->time;
        while (ok && heap.count && is_in_chunk(heap.items->time, start))
            ok = gather_track(draft, &heap, start, &chunker, report);
        Chunk chunk = rt_chunker_pack(&chunker);
        ok = ok && rt_writer_add_chunk(writer, &chunk, report);
        rt_bytes_free(&chunk.payload);
        rt_chunker_advance(&chunker);
    }
    rt_chunker_free(&chunker);
    free(heap.items);
    return ok;
}

bool take_builder_write(TakeBuilder *draft, FILE *stream, Report *report) {
    TakeWriter *writer = rt_writer_create(stream, report);
    bool ok = writer != NULL;
    EACH (item, draft->items) {
        if (item->props.has_failed || item->content.has_failed)
            rt_out_of_memory();
        if (item->kind == KIND_EVENT ||
            item->kind == KIND_TRAUMA) // they may have come entity by entity
            rows_sort_by_time(&item->rows, rt_track_layout(item->kind)->width);
        if (item->kind == KIND_TRAUMA)
            sum_trauma(&item->rows, take_builder_camera_shake(draft, item->name).decay);
        ok = ok && rt_writer_define(writer, item->kind, item->name, rt_bytes_cursor(&item->props),
                                    report);
    }
    for (size_t i = 0; ok && i < draft->items.count; i++) {
        if (draft->items.items[i].content.count)
            ok = rt_writer_add_asset(writer, i, rt_bytes_cursor(&draft->items.items[i].content),
                                     report);
    }
    ok = ok && write_chunks(draft, writer, report) && close_source(draft, report) &&
         rt_writer_finish(writer, report);
    rt_writer_destroy(writer);
    return ok;
}

void take_builder_remove(TakeBuilder *draft, DefinitionKind kind, const char *name) {
    int item = rt_name_map_find(&draft->items_by_name[kind], name);
    if (item >= 0) {
        draft->items.items[item].kind = KIND_UNKNOWN;
        draft->items.items[item].rows.count = 0;
    }
}

double take_builder_start_time(const TakeBuilder *draft) {
    double start = INFINITY;
    EACH (item, draft->items)
        start = fmin(start, item->rows.count    ? item->rows.items[ROW_TIME]
                            : item->stream_rows ? 0
                                                : start);
    return rt_properties_get_number(&draft->items.items[HEADER_ITEM].props, "start",
                                    isinf(start) ? 0 : start);
}
