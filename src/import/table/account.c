// Says how a table was understood: to people, and as a mapping that would read it so again.
#include <string.h>

#include "base/choice.h"
#include "import/table/table.h"

enum { MOST_NAMED = 6 };

typedef struct {
    char text[16];
} Word;

static Word word(const char *choices, int place) {
    Word chosen;
    rt_choice_name(choices, place, chosen.text, sizeof chosen.text);
    return chosen;
}

static void write_column(FILE *stream, const Columns *columns, int column) {
    if (column >= 0 && *columns->titles.items[column].text)
        fprintf(stream, "\"%s\"", columns->titles.items[column].text);
    else
        fprintf(stream, column < 0 ? "none" : "column %d", column + 1);
}

static void write_roles(FILE *stream, const Columns *columns, const Group *group,
                        ColumnRole first) {
    for (int i = 0; i < role_width(first); i++) {
        fprintf(stream, "%s%s=", i ? " " : "", word(ROLE_NAMES, (int)first + i).text);
        write_column(stream, columns, group->columns[first + i]);
    }
}

static const char *unless(const Units *units, unsigned assumed, const char *text) {
    return units->assumed & assumed ? text : "";
}

static void write_pose(FILE *stream, const Table *table, const Group *group) {
    const Columns *columns = &table->heading.columns;
    const Units *units = &table->units;
    ColumnRole turn = group_turn(group);
    fputs("\n  position: ", stream);
    write_roles(stream, columns, group, group_place(group));
    fprintf(stream, ", in %s%s", word(LENGTH_UNIT_NAMES, units->length_unit).text,
            unless(units, ASSUMED_LENGTH, " (assumed; see --length-unit)"));
    fputs("\n  rotation: ", stream);
    if (turn == ROLES || units->faces_motion)
        fputs("along the motion", stream);
    else
        write_roles(stream, columns, group, turn);
    if (role_width(turn) == 3 && !units->faces_motion)
        fprintf(stream, ", in %s, turned in the order %s",
                word(ANGLE_UNIT_NAMES, units->angle_unit).text,
                word(EULER_NAMES, units->euler).text);
}

static void write_entities(FILE *stream, const Table *table) {
    const Columns *columns = &table->heading.columns;
    size_t count = 0;
    fputs("\n  entities:", stream);
    EACH_MOVER (mover, table) {
        if (mover->samples->count && count++ < MOST_NAMED)
            fprintf(stream, "%s \"%s\"", count > 1 ? "," : "", mover->name);
    }
    if (count > MOST_NAMED)
        fprintf(stream, " and %zu more", count - MOST_NAMED);
    if (columns->entity >= 0 || columns->id >= 0) {
        fputs(", by ", stream);
        write_column(stream, columns, columns->id >= 0 ? columns->id : columns->entity);
    }
    fputs("\n  inputs: ", stream);
    for (size_t i = 0; i < columns->inputs.count && i < MOST_NAMED; i++) {
        fputs(i ? ", " : "", stream);
        write_column(stream, columns, columns->inputs.items[i]);
    }
    if (columns->inputs.count > MOST_NAMED)
        fprintf(stream, " and %zu more", columns->inputs.count - MOST_NAMED);
    fputs(columns->inputs.count ? "" : "none", stream);
}

void table_tell(const Table *table, Report *report) {
    const Columns *columns = &table->heading.columns;
    const Units *units = &table->units;
    char *text = NULL;
    size_t size, duplicates = 0, samples = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        rt_out_of_memory();
    fprintf(stream, "%s: a table of %zu rows, over %.6g s\n  time: ", table->source->path,
            table->rows, (table->end - table->start) * units->seconds);
    write_column(stream, columns, columns->time);
    fprintf(stream, ", in %s%s", word(TIME_UNIT_NAMES, units->time_unit).text,
            unless(units, ASSUMED_TIME, " (assumed; see --time-unit)"));
    if (units->time_unit == TIME_TICKS)
        fprintf(stream, ", %g a second", units->rate);
    for (size_t i = 0; i < columns->groups.count && i < MOST_NAMED; i++)
        write_pose(stream, table, &columns->groups.items[i]);
    if (!units->is_flat)
        fprintf(
            stream, "\n  axes: %s%s", word(ENGINE_NAMES, units->axes).text,
            unless(units, ASSUMED_AXES,
                   ", with y up (assumed; see --axes, as a left-handed game would be mirrored)"));
    write_entities(stream, table);
    fclose(stream);
    for (char *rest, *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        rt_note(report, "%s", line);
    free(text);
    EACH_MOVER (mover, table) {
        duplicates += mover->duplicates;
        samples += mover->samples->count;
    }
    if (columns->spares.count)
        rt_warn(report,
                "%s: \"%s\"%s may begin a position too, and was left out. --column settles it",
                table->source->path, columns->titles.items[*columns->spares.items].text,
                columns->spares.count > 1 ? ", among others," : "");
    if (duplicates)
        rt_warn(report, "%s: %zu of %zu samples have the time of the one before, and replace it%s",
                table->source->path, duplicates, samples,
                3 * duplicates > samples && table->actors.count == 1
                    ? ". If they are of several things, give --column entity=NAME"
                    : "");
}

static json_t *column_json(const Columns *columns, int column) {
    json_t *name = column < 0 ? json_string("")
                   : *columns->titles.items[column].text
                       ? json_string(columns->titles.items[column].text)
                       : NULL;
    return name ? name : json_integer(column + 1);
}

static void set_word(json_t *mapping, const char *key, const char *choices, int place) {
    json_object_set_new(mapping, key, json_string(word(choices, place).text));
}

// Several groups, or an entity with an id too, are left to be found again.
void table_describe(const Table *table, json_t *mapping) {
    const Columns *columns = &table->heading.columns;
    const Units *units = &table->units;
    const Group *group = columns->groups.items;
    json_t *roles = json_pack("{so}", "time", column_json(columns, columns->time)),
           *inputs = json_array();
    if ((columns->entity < 0) != (columns->id < 0))
        json_object_set_new(
            roles, "entity",
            column_json(columns, columns->entity < 0 ? columns->id : columns->entity));
    for (ColumnRole role = ROLE_X; columns->groups.count == 1 && role < ROLES; role++) {
        if (group->columns[role] >= 0)
            json_object_set_new(roles, word(ROLE_NAMES, role).text,
                                column_json(columns, group->columns[role]));
    }
    json_object_update_missing_new(roles, json_deep_copy(json_object_get(mapping, "columns")));
    json_object_set_new(mapping, "columns", roles);
    EACH (input, columns->inputs) {
        json_t *name = column_json(columns, *input);
        json_array_append(inputs, json_is_string(name) ? name : NULL);
        json_decref(name);
    }
    json_object_set_new(mapping, "inputs",
                        json_array_size(inputs) ? json_incref(inputs) : json_false());
    json_decref(inputs);
    set_word(mapping, "time_unit", TIME_UNIT_NAMES, units->time_unit);
    if (units->time_unit == TIME_TICKS)
        json_object_set_new(mapping, "rate", json_real(units->rate));
    set_word(mapping, "length_unit", LENGTH_UNIT_NAMES, units->length_unit);
    set_word(mapping, "axes", ENGINE_NAMES, units->axes);
    set_word(mapping, "facing", FACING_NAMES,
             units->faces_motion ? FACING_MOTION : FACING_RECORDED);
    if (role_width(group_turn(group)) == 3) {
        set_word(mapping, "angle_unit", ANGLE_UNIT_NAMES, units->angle_unit);
        set_word(mapping, "euler", EULER_NAMES, units->euler);
    }
}
