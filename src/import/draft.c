#include "import/draft.h"

#include <assert.h>
#include <string.h>

#include "model/gltf.h"
#include "take/writer.h"

Draft draft_create(void) {
    Draft draft = {0};
    draft_item(&draft, KIND_HEADER, "");
    return draft;
}

void draft_free(Draft *draft) {
    EACH (item, draft->items) {
        free(item->name);
        free(item->rows.items);
        rt_bytes_free(&item->props);
        rt_bytes_free(&item->content);
    }
    free(draft->items.items);
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        rt_names_free(&draft->names[kind]);
    *draft = (Draft){0};
}

static int append_item(Draft *draft, Kind kind, const char *name) {
    int item = (int)draft->items.count;
    PUSH(draft->items, (DraftItem){.kind = kind, .name = rt_copy_text(name)});
    rt_names_set(&draft->names[kind], name, item);
    return item;
}

int draft_item(Draft *draft, Kind kind, const char *name) {
    int item = rt_names_find(&draft->names[kind], name);
    return item >= 0 ? item : append_item(draft, kind, name);
}

Bytes *draft_props(Draft *draft, int item) {
    return &draft->items.items[item].props;
}

bool draft_key_names_asset(const char *key) {
    return strcmp(key, "model") == 0 || strcmp(key, "level") == 0 || strncmp(key, "sky.", 4) == 0;
}

void draft_add_model(Draft *draft, const char *name, const Model *model) {
    int asset = draft_item(draft, KIND_ASSET, name);
    if (!draft->items.items[asset].content.count)
        gltf_write(model, &draft->items.items[asset].content);
}

const double *draft_last_row(const Draft *draft, int track) {
    const DraftItem *item = &draft->items.items[track];
    return item->rows.count ? item->rows.items + item->rows.count - rt_layout(item->kind)->width
                            : NULL;
}

double *draft_row(Draft *draft, int track, double time, unsigned flags) {
    Numbers *rows = &draft->items.items[track].rows;
    const Layout *layout = rt_layout(draft->items.items[track].kind);
    assert(layout->width > 0);
    RESERVE(*rows, rows->count + layout->width);
    assert(rows->items);
    double *row = rows->items + rows->count;
    double *last = rows->count && layout->keeps ? row - layout->width : NULL;
    if (last && last[ROW_TIME] == time && !flags && !(row_flags(last) & FLAG_GONE))
        return last;
    memcpy(row, last ? last : layout->initial, layout->width * sizeof *row);
    row[ROW_TIME] = time;
    row[ROW_FLAGS] = flags;
    rows->count += layout->width;
    return row;
}

void draft_set(double *row, size_t column, const double *values, size_t count) {
    memcpy(row + column, values, count * sizeof *values);
    row[ROW_FLAGS] = row_flags(row) | FLAG_GIVEN(column);
}

void draft_set_number(double *row, size_t column, double value) {
    draft_set(row, column, &value, 1);
}

void draft_set_vector(double *row, size_t column, Vec3 value) {
    draft_set(row, column, (double[]){value.x, value.y, value.z}, 3);
}

void draft_set_rotation(double *row, Quat value) {
    draft_set(row, POSE_ROT, (double[]){value.x, value.y, value.z, value.w}, 4);
}

static void copy_row(void *user, int track, const double *row) {
    DraftItem *item = &((Draft *)user)->items.items[track];
    for (size_t i = 0; i < rt_layout(item->kind)->width; i++)
        PUSH(item->rows, row[i]);
}

void draft_load_take(Draft *draft, Take *take) {
    const Catalog *catalog = rt_take_catalog(take);
    for (size_t i = 0; i < catalog->definitions.count; i++) {
        const Definition *definition = &catalog->definitions.items[i];
        if (i != DRAFT_HEADER)
            append_item(draft, definition->kind, definition->name ? definition->name : "");
        DraftItem *item = &draft->items.items[i];
        rt_put(&item->props, definition->props.items, definition->props.count);
        if (item->kind == KIND_ASSET && !rt_take_asset(take, item->name, &item->content))
            item->content.count = 0;
    }
    rt_take_visit(take, -1, copy_row, draft);
}

// Events and trauma may have come entity by entity. Rows of one time keep their order.
static int compare_rows(const void *first, const void *second) {
    const double *a = *(const double *const *)first, *b = *(const double *const *)second;
    if (a[ROW_TIME] != b[ROW_TIME])
        return a[ROW_TIME] < b[ROW_TIME] ? -1 : 1;
    return (a > b) - (a < b);
}

static void sort_rows(Numbers *rows, size_t width) {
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
    *rows = (Numbers){sorted, rows->count, rows->count};
}

static void sum_trauma(Numbers *rows, double decay) {
    Trauma trauma = {0};
    for (size_t at = 0; at < rows->count; at += rt_layout(KIND_TRAUMA)->width) {
        double *row = rows->items + at;
        trauma = rt_trauma_add(trauma, decay, row[ROW_TIME], row[TRAUMA_AMOUNT]);
        row[TRAUMA_LEVEL] = trauma.level;
    }
}

static bool write_chunks(const Draft *draft, TakeWriter *writer, Report *report) {
    size_t *written = rt_alloc(draft->items.count, sizeof *written);
    bool ok = true;
    // The first pass writes nothing, and finds where the first chunk starts.
    double next = -INFINITY;
    while (ok && next < INFINITY) {
        double start = next;
        next = INFINITY;
        for (size_t track = 0; track < draft->items.count; track++) {
            const DraftItem *item = &draft->items.items[track];
            for (size_t *at = &written[track]; ok && *at < item->rows.count;
                 *at += rt_layout(item->kind)->width) {
                const double *row = item->rows.items + *at;
                if (row[ROW_TIME] - start >= CHUNK_MAX_SECONDS) {
                    next = fmin(next, row[ROW_TIME]);
                    break;
                }
                ok = rt_writer_row(writer, track, row, report);
            }
        }
        ok = ok && rt_writer_end_chunk(writer, report);
    }
    free(written);
    return ok;
}

bool draft_write(Draft *draft, FILE *stream, Report *report) {
    TakeWriter *writer = rt_writer_create(stream, report);
    bool ok = writer != NULL;
    EACH (item, draft->items) {
        if (item->props.failed || item->content.failed)
            rt_out_of_memory();
        if (item->kind == KIND_EVENT || item->kind == KIND_TRAUMA)
            sort_rows(&item->rows, rt_layout(item->kind)->width);
        if (item->kind == KIND_TRAUMA)
            sum_trauma(&item->rows, rt_props_shake(draft_props(draft, DRAFT_HEADER)).decay);
        ok =
            ok && rt_writer_define(writer, item->kind, item->name, rt_cursor(&item->props), report);
    }
    for (size_t i = 0; ok && i < draft->items.count; i++) {
        if (draft->items.items[i].content.count)
            ok = rt_writer_asset(writer, i, rt_cursor(&draft->items.items[i].content), report);
    }
    ok = ok && write_chunks(draft, writer, report) && rt_writer_finish(writer, report);
    rt_writer_destroy(writer);
    return ok;
}
