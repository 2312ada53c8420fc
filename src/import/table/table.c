#include "import/table/table.h"

#include <string.h>

#include "base/choice.h"
#include "base/color.h"
#include "base/file.h"
#include "import/conventions.h"
#include "import/dress.h"

enum { MOST_TRAILS = 16 };

bool table_recognise(const char *start, size_t size) {
    return strlen(start) == size;
}

static bool close_table(void *source, Report *report) {
    Table *table = source;
    EACH (feeder, table->feeders)
        feeder_free(*feeder);
    bool is_whole = spooler_check(&table->spooler, report);
    EACH_MOVER (mover, table) {
        free(mover->name);
        free(mover->norths);
    }
    EACH (actor, table->actors) {
        free(actor->movers);
        free(actor->levers);
    }
    free(table->feeders.items);
    free(table->actors.items);
    spooler_free(&table->spooler);
    heading_free(&table->heading);
    free(table);
    return is_whole;
}

static double height_of(const Table *table, const Mover *mover) {
    return engine_direction(table->units.axes, box_centre(mover->reach)).y *
           metres_in(table->units.length_unit);
}

// Or NULL, for the stage's own.
static const char *stand_in_for(const Table *table, const Mover *mover) {
    const Units *units = &table->units;
    double speed = mover->usual_step > 0 ? mover->mean_stride / (mover->usual_step * units->seconds)
                                         : 0,
           rise = box_size(mover->reach).y;
    double metres = metres_in(units->length_unit), height = height_of(table, mover);
    switch (units->kind) {
    case KIND_OF_CAR:
        return "car";
    case KIND_OF_DRONE:
        return "drone";
    case KIND_OF_PLAYER:
        return "person";
    case KIND_OF_HEADSET:
        return mover->group == table->heading.columns.groups.items ? "head" : "hand";
    case KIND_OF_FLIGHT:
        return speed > 140                                          ? "jet"
               : mover->group->columns[ROLE_ALTITUDE] < 0           ? "car"
               : speed > 20                                         ? "plane"
               : mover->group->columns[ROLE_ROLL] >= 0 || rise > 10 ? "drone"
                                                                    : "person";
    default: // what turns, and stays within a small room at the height of one, is a head
        return group_turn(mover->group) == ROLE_QX &&
                       vec_length(box_size(mover->reach)) * metres < 3 && height > 0.8 &&
                       height < 2.1
                   ? "head"
                   : NULL;
    }
}

static void add_mover(Table *table, Mover *mover, size_t number, Draft *draft) {
    int entity = draft_new_item(draft, KIND_ENTITY, mover->name);
    free(mover->name);
    mover->name = rt_copy_text(draft->items.items[entity].name);
    table_feed_mover(table, mover, &draft->items.items[entity]);
    const char *stand_in = stand_in_for(table, mover);
    if (!stand_in)
        return;
    dress_as(draft, entity, stand_in, rt_color_numbered(number));
    if (strcmp(stand_in, "head") == 0 &&
        height_of(table, mover) > 0.5) // it is tracked from the floor
        rt_props_put_number(draft_props(draft, DRAFT_HEADER), "ground_height", 0);
    bool is_small = rt_choice_place("head|hand|drone", stand_in) >= 0,
         is_large = rt_choice_place("jet|plane", stand_in) >= 0;
    if (number < MOST_TRAILS)
        dress_effect(draft, entity, "trail", rt_color_numbered(number),
                     is_small   ? 0.02
                     : is_large ? 0.6
                                : 0.12,
                     is_large ? 8 : 1.5);
}

// Inputs of all but the first are numbered, as ghosts' are.
static void add_levers(Table *table, const Actor *actor, Draft *draft) {
    const Columns *columns = &table->heading.columns;
    size_t number = (size_t)(actor - table->actors.items) + 1;
    for (size_t i = 0; i < columns->inputs.count; i++) {
        ColumnTitle title = columns->titles.items[columns->inputs.items[i]];
        json_t *text = json_string(title.key);
        for (char *space = title.key; (space = strchr(space, ' '));)
            *space = '_';
        char *stem = text && *title.key ? rt_copy_text(title.key)
                                        : rt_format("column_%d", columns->inputs.items[i] + 1);
        char *name = number > 1 ? rt_format("%s (%zu)", stem, number) : rt_copy_text(stem);
        if (actor->levers[i].samples->count) {
            int input = draft_new_item(draft, KIND_INPUT, name);
            table_feed_lever(table, &actor->levers[i], &draft->items.items[input]);
        }
        free(name);
        free(stem);
        json_decref(text);
    }
}

static void fill_draft(Table *table, Draft *draft) {
    size_t number = 0;
    EACH_MOVER (mover, table) {
        if (mover->samples->count)
            add_mover(table, mover, number++, draft);
    }
    EACH (actor, table->actors)
        add_levers(table, actor, draft);
    Bytes *header = draft_props(draft, DRAFT_HEADER);
    const Mover *lead = table_lead(table);
    if (number == 1 || table->units.kind == KIND_OF_HEADSET)
        rt_props_put_text(header, "subject", lead->name);
    if (lead->usual_step > 0 && lead->usual_step * table->units.seconds < 1.0 / 19)
        rt_props_put_number(header, "tick_rate",
                            clamp(round(1 / (lead->usual_step * table->units.seconds)), 1, 1000));
    if (table->units.is_flat)
        rt_props_put_text(header, "ground", "land");
}

bool table_import(const Source *source, Draft *draft, Report *report) {
    FILE *file = rt_open_input(source->path, report);
    if (!file)
        return false;
    Table *table = draft->source = rt_alloc(1, sizeof *table);
    draft->close = close_table;
    *table = (Table){source, &source->options->mapping};
    bool valid = heading_find(&table->heading, file, table->mapping, report) &&
                 table_read_rows(table, file, report);
    fclose(file);
    if (valid && table->mapping->backwards == BACKWARDS_SORT) {
        EACH (spool, table->spooler.spools)
            spool_sort(*spool);
    }
    if (valid)
        table_survey(table);
    if (!valid || !table_settle_units(table, report))
        return rt_fail_in(report, "%s", source->path);
    fill_draft(table, draft);
    table_tell(table, report);
    if (source->options->understood)
        table_describe(table, source->options->understood);
    return true;
}
