// Imports a table: runs the stages of table.h, and declares the entities and inputs in the take.
#include "import/table/table.h"

#include <glib.h>

#include "base/color.h"
#include "import/appearance.h"
#include "import/embankment.h"
#include "import/ghost_name.h"
#include "io/read.h"

_Static_assert((int)KEYFRAME_TELEPORTS == (int)EMBANKMENT_PATH_TELEPORTS,
               "keyframes are the path of an embankment");

// Any text may be a table. Some loggers pad their cells with zero bytes, though not their titles.
bool table_recognise(const char *start, size_t size) {
    if (strlen(start) == size) // there is no zero byte
        return true;
    for (size_t i = 0; i < size; i++) {
        const bool is_control = start[i] && (unsigned char)start[i] < ' ';
        if (is_control && !strchr("\t\r\n", start[i]))
            return false;
    }
    return strchr(start, '\n') != NULL;
}

// Frees the table, and fails if any of its streams could not be read.
static bool close_table(void *source, Report *report) {
    Table *table = source;
    EACH (stream, table->streams)
        table_stream_destroy(*stream);
    const bool is_intact = spool_pool_check(&table->spool_pool, report);
    EACH (entity, table->entities) {
        free(entity->name);
        free(entity->north_degrees);
    }
    free(table->streams.items);
    free(table->entities.items);
    free(table->inputs.items);
    free(table->columns.items);
    free(table->groups.items);
    free(table->input_columns.items);
    spool_pool_free(&table->spool_pool);
    csv_batch_free(&table->first_rows);
    json_decref(table->logger);
    free(table);
    return is_intact;
}

// ---- The recording

// Those have vapour trails of their own, and hills to fly over.
static bool has_wings(int stand_in) {
    return stand_in == STAND_IN_JET || stand_in == STAND_IN_PLANE || stand_in == STAND_IN_TRANSPORT;
}

static EffectAppearance trail_for(StandIn stand_in, Vec3 color) {
    EffectAppearance trail = {.kind = EFFECT_TRAIL, .color = color, .size = 0.12, .seconds = 1.5};
    if (stand_in == STAND_IN_HEAD || stand_in == STAND_IN_HAND || stand_in == STAND_IN_DRONE)
        trail.size = 0.02;
    return trail;
}

// `ordinal` counts the entities that were added before. The entity takes the name that it gets in
// the take.
static void add_entity(Table *table, TableEntity *entity, size_t ordinal, TakeBuilder *builder) {
    enum { MAX_TRAILS = 16 };
    static const double MIN_HEAD_HEIGHT_ABOVE_FLOOR = 0.5; // metres
    const int item = take_builder_add_unique(builder, KIND_ENTITY, entity->name);
    free(entity->name);
    entity->name = rt_copy_text(take_builder_item_name(builder, item));
    table_stream_entity(table, entity, &builder->items.items[item]);
    if (entity->stand_in == NO_CHOICE)
        return;
    const StandIn stand_in = (StandIn)entity->stand_in;
    const Vec3 color = rt_color_from_palette(ordinal);
    appearance_set_stand_in(builder, item, (StandInChoice){.kind = stand_in, .paint = color});
    const bool is_tracked_from_floor =
        box_centre(entity->keyframe_statistics.bounds).y > MIN_HEAD_HEIGHT_ABOVE_FLOOR;
    if (stand_in == STAND_IN_HEAD && is_tracked_from_floor)
        rt_properties_put_number(take_builder_props(builder, HEADER_ITEM), "ground_height", 0);
    if (ordinal < MAX_TRAILS && !has_wings((int)stand_in))
        appearance_set_effect(builder, item, trail_for(stand_in, color));
}

// The inputs of all but the table's first name are numbered, as those of ghosts are.
static void add_input(Table *table, size_t index, TakeBuilder *builder) {
    const TableColumn *column = table->input_columns.items[index % table->input_columns.count];
    const int number = (int)(index / table->input_columns.count) + 1;
    char *base_name = is_valid_name(column->key) ? rt_copy_text(column->key)
                                                 : rt_format("column %zu", column->cell + 1);
    g_strdelimit(base_name, " ", '_');
    char *name = number > 1 ? ghost_name_numbered(base_name, number) : rt_copy_text(base_name);
    const int item = take_builder_add_unique(builder, KIND_INPUT, name);
    table_stream_input(table, &table->inputs.items[index], &builder->items.items[item]);
    free(name);
    free(base_name);
}

// A lone car or person on a GPS track gets a road, unless the user gives a level or a ground.
static void add_road_if_needed(const Table *table, TakeBuilder *builder) {
    const TableEntity *entity = table->primary_entity;
    const bool is_on_ground =
        entity->stand_in == STAND_IN_CAR || entity->stand_in == STAND_IN_PERSON;
    if (!is_on_ground || table->user_mapping->level || table->user_mapping->ground)
        return;
    Spool *keyframes = entity->keyframes;
    spool_load_all(keyframes);
    embankment_add(builder, (RowSpan){.first = keyframes->buffer.items,
                                      .count = keyframes->count,
                                      .width = keyframes->width});
}

static void declare_header(const Table *table, bool has_one_entity, TakeBuilder *builder) {
    // Rows that come faster than the minimum, in rows a second, are taken to be a game's fixed
    // steps.
    static const double MIN_TICK_RATE = 19, MAX_TICK_RATE = 1000;
    Bytes *header = take_builder_props(builder, HEADER_ITEM);
    if (has_one_entity || table->is_headset)
        rt_properties_put_text(header, "subject", table->primary_entity->name);
    const double step_seconds = table->primary_entity->keyframe_statistics.median_time_step;
    if (step_seconds > 0 && step_seconds < 1 / MIN_TICK_RATE)
        rt_properties_put_number(header, "tick_rate", fmin(round(1 / step_seconds), MAX_TICK_RATE));
    if (table->is_geographic)
        rt_properties_put_text(
            header, "ground",
            rt_ground_names[has_wings(table->primary_entity->stand_in) ? GROUND_TERRAIN
                                                                       : GROUND_LAND]);
}

static void build_recording(Table *table, TakeBuilder *builder) {
    size_t entity_count = 0;
    EACH (entity, table->entities) {
        if (entity->keyframes->count) {
            add_entity(table, entity, entity_count, builder);
            entity_count++;
        }
    }
    for (size_t i = 0; i < table->inputs.count; i++) {
        if (table->inputs.items[i].samples->count)
            add_input(table, i, builder);
    }
    if (table->is_geographic && entity_count == 1)
        add_road_if_needed(table, builder);
    declare_header(table, entity_count == 1, builder);
}

// ---- The stages

static bool read_table(Table *table) {
    if (!table_load_named_logger(table) || !table_find_layout(table) || !table_check_layout(table))
        return false;
    table_apply_stated_units(table);
    if (table->is_geographic)
        table_find_hemispheres(table);
    if (!table_resolve_clock(table) || !table_read_rows(table))
        return false;
    if (table->mapping.backwards == BACKWARDS_SORT) {
        EACH (spool, table->spool_pool.spools)
            spool_sort(*spool);
    }
    if (table->is_geographic)
        table_drop_null_fixes(table);
    if (!table_resolve_units(table))
        return false;
    EACH (entity, table->entities) {
        table_make_keyframes(table, entity);
        entity->stand_in = table_choose_stand_in(table, entity);
        if (!spool_pool_check(&table->spool_pool, table->report) ||
            !table_check_speed(table, entity))
            return false;
    }
    return true;
}

bool table_import(const ImportSource *source, TakeBuilder *builder, Report *report) {
    const size_t size = io_file_size(source->path);
    FILE *stream = io_open_input(source->path, report);
    if (!stream)
        return false;
    Table *table = rt_alloc(1, sizeof *table);
    *table = (Table){.path = source->path,
                     .report = report,
                     .user_mapping = &source->options->mapping,
                     .mapping = source->options->mapping,
                     .file = {.stream = stream, .size = size}};
    // The builder owns the table, since it streams rows from that until the take is written.
    builder->stream_source = table;
    builder->close_stream_source = close_table;
    const bool is_read = read_table(table);
    fclose(stream);
    table->file.stream = NULL;
    if (!is_read)
        return rt_fail_in(report, "%s", source->path);
    build_recording(table, builder);
    table_print_summary(table);
    if (source->options->resolved_mapping)
        table_save_mapping(table, source->options->resolved_mapping);
    return true;
}
