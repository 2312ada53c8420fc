// Takes a table through its stages, and puts its movers and inputs in a draft.
#include "import/table/table.h"

#include "base/color.h"
#include "base/json.h"
#include "import/appearance.h"
#include "import/embankment.h"
#include "import/stand_ins.h"
#include "io/read.h"

enum { MOST_TRAILS = 16 };

// Any text. Some loggers pad their cells with zero bytes, though not their titles.
bool table_recognise(const char *start, size_t size) {
    bool is_text = strchr(start, '\n');
    for (size_t i = 0; i < size; i++)
        is_text &= (unsigned char)start[i] >= ' ' || strchr("\t\r\n", start[i]);
    return is_text || strlen(start) == size;
}

static bool close_table(void *source, Report *report) {
    Table *table = source;
    EACH (feeder, table->feeders)
        feeder_free(*feeder);
    bool is_whole = spool_pool_check(&table->spooler, report);
    EACH (mover, table->movers) {
        free(mover->name);
        free(mover->north_angles);
    }
    free(table->feeders.items);
    free(table->movers.items);
    free(table->inputs.items);
    free(table->columns.items);
    free(table->groups.items);
    free(table->input_columns.items);
    spool_pool_free(&table->spooler);
    batch_free(&table->first_rows);
    json_decref(table->logger);
    free(table);
    return is_whole;
}

// Whether most of its changes in height are faster than a road or a path allows.
static bool climbs_fast(const Spool *poses) {
    static const double RISE = 15, FASTEST = 1.8; // metres; metres a second
    SpoolReader reader = {.spool = poses};
    double time = 0, height = NAN;
    long votes = 0;
    for (size_t i = 0; i < poses->count; i++) {
        const double *pose = spool_read(&reader, i), rise = fabs(pose[KEY_POSITION + 1] - height);
        if (rise < RISE)
            continue;
        if (i > 0)
            votes += rise > FASTEST * (pose[KEY_TIME] - time) ? 2 : -1;
        time = pose[KEY_TIME];
        height = pose[KEY_POSITION + 1];
    }
    free(reader.page);
    return votes > 0;
}

// Or NULL, for the stage's own.
static const char *choose_stand_in(const Table *table, const TableEntity *mover) {
    const TablePoseColumns *group = mover->group;
    const TableMotionStatistics *statistics = &mover->of_poses;
    const char *named = json_string_value(json_object_get(table->given->models, "*"));
    if (rt_choices_find(rt_stand_in_names, named) < 0)
        named = json_string_value(rt_json_get_path(table->logger, "models.*"));
    if (named)
        return named;
    if (table->is_headset)
        return group == table->groups.items ? "head" : "hand";
    // In a short track, one teleport is more than a tenth of the steps.
    const double speed = mover->poses->count < 30 ? statistics->speed : statistics->top_speed,
                 height = box_centre(statistics->bounds).y;
    const bool drives = table_has_car_controls(table);
    if (table->is_on_globe) {
        const bool is_like_aircraft = speed > 70 || group->columns[ROLE_ROLL] ||
                                      (speed > 20 && box_size(statistics->bounds).y > 500);
        const bool flies = group->columns[ROLE_ALTITUDE] &&
                           (climbs_fast(mover->poses) || (is_like_aircraft && !drives));
        if (speed > 140)
            return "jet";
        if (flies)
            return speed > 20 ? "plane" : "drone";
        return drives || speed > 5 ? "car" : "person";
    }
    // What turns, and stays within a small room at the height of a head, is one.
    const bool is_head = group->rotation_role == ROLE_QX &&
                         vec_length(box_size(statistics->bounds)) < 3 && height > 0.8 &&
                         height < 2.1;
    return drives ? "car" : is_head ? "head" : NULL;
}

static void add_mover(Table *table, TableEntity *mover, size_t number, TakeBuilder *draft) {
    int entity = take_builder_add_unique(draft, KIND_ENTITY, mover->name);
    free(mover->name);
    mover->name = rt_copy_text(draft->items.items[entity].name);
    table_feed_mover(table, mover, &draft->items.items[entity]);
    if (!mover->stand_in)
        return;
    appearance_set_stand_in(draft, entity,
                            (StandIn)rt_choices_find(rt_stand_in_names, mover->stand_in),
                            rt_color_from_palette(number));
    const bool is_tracked_from_floor = box_centre(mover->of_poses.bounds).y > 0.5;
    if (strcmp(mover->stand_in, "head") == 0 && is_tracked_from_floor)
        rt_properties_put_number(take_builder_props(draft, HEADER_ITEM), "ground_height", 0);
    const bool is_small = rank_among("head|hand|drone", mover->stand_in);
    const bool is_large = rank_among("jet|plane|transport", mover->stand_in);
    if (number < MOST_TRAILS)
        appearance_set_effect(
            draft, entity,
            (EffectAppearance){(EffectKind)rt_choices_find(rt_effect_names, "trail"),
                               rt_color_from_palette(number),
                               is_small   ? 0.02
                               : is_large ? 0.6
                                          : 0.12,
                               is_large ? 8 : 1.5});
}

// Inputs of all but the first name are numbered, as ghosts' are.
static void add_input(Table *table, size_t index, TakeBuilder *draft) {
    const TableColumn *column = table->input_columns.items[index % table->input_columns.count];
    const size_t number = index / table->input_columns.count + 1;
    char *stem = rt_check_text(column->key, "", &(Report){0})
                     ? rt_copy_text(column->key)
                     : rt_format("column %zu", column->cell + 1);
    for (char *space = stem; (space = strchr(space, ' '));)
        *space = '_';
    char *name = number > 1 ? rt_format("%s (%zu)", stem, number) : rt_copy_text(stem);
    int input = take_builder_add_unique(draft, KIND_INPUT, name);
    table_feed_input(table, &table->inputs.items[index], &draft->items.items[input]);
    free(name);
    free(stem);
}

static void fill_draft(Table *table, TakeBuilder *draft) {
    size_t number = 0;
    EACH (mover, table->movers) {
        if (mover->poses->count)
            add_mover(table, mover, number++, draft);
    }
    for (size_t i = 0; i < table->inputs.count; i++) {
        if (table->inputs.items[i].samples->count)
            add_input(table, i, draft);
    }
    const TableEntity *first_mover = table->first_mover;
    if (table->is_on_globe && number == 1 && !table->given->level && !table->given->ground &&
        rank_among("car|person", first_mover->stand_in)) {
        spool_load_all(first_mover->poses);
        embankment_add(draft, (RowSpan){first_mover->poses->buffer.items, first_mover->poses->count,
                                        first_mover->poses->width});
    }
    Bytes *header = take_builder_props(draft, HEADER_ITEM);
    if (number == 1 || table->is_headset)
        rt_properties_put_text(header, "subject", first_mover->name);
    if (first_mover->of_poses.step > 0 && first_mover->of_poses.step < 1.0 / 19)
        rt_properties_put_number(header, "tick_rate",
                                 clamp(round(1 / first_mover->of_poses.step), 1, 1000));
    if (table->is_on_globe)
        rt_properties_put_text(header, "ground", "land");
}

static bool read_table(Table *table) {
    if (!table_load_named_logger(table) || !table_find_layout(table) || !table_check_layout(table))
        return false;
    table_take_written_units(table);
    if (table->is_on_globe)
        table_find_hemispheres(table);
    if (!table_settle_clock(table) || !table_read_rows(table))
        return false;
    for (size_t i = 0;
         table->mapping.backwards == BACKWARDS_SORT && i < table->spooler.spools.count; i++)
        spool_sort(table->spooler.spools.items[i]);
    if (table->is_on_globe)
        table_drop_null_fixes(table);
    if (!table_settle_units(table))
        return false;
    EACH (mover, table->movers) {
        table_make_poses(table, mover);
        mover->stand_in = choose_stand_in(table, mover);
        if (!spool_pool_check(&table->spooler, table->report) || !table_check_speed(table, mover))
            return false;
    }
    return true;
}

bool table_import(const ImportSource *source, TakeBuilder *draft, Report *report) {
    const size_t size = io_file_size(source->path);
    FILE *file = io_open_input(source->path, report);
    if (!file)
        return false;
    Table *table = draft->stream_source = rt_alloc(1, sizeof *table);
    draft->close_stream_source = close_table;
    *table = (Table){.path = source->path,
                     .report = report,
                     .given = &source->options->mapping,
                     .mapping = source->options->mapping,
                     .sheet = {.file = file, .size = size}};
    const bool valid = read_table(table);
    fclose(file);
    if (!valid)
        return rt_fail_in(report, "%s", source->path);
    fill_draft(table, draft);
    table_print_summary(table);

    if (source->options->resolved_mapping)
        table_save_mapping(table, source->options->resolved_mapping);
    return true;
}
