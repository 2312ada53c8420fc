// Says which column is which: by the user's mapping, else the logger's, else their titles.
#include <strings.h>

#include "import/table/table.h"

typedef ARRAY(TablePoseColumns) Groups;

// A time is likelier if its cells go up. One that is a time by its title alone stays, so that its
// cells are what is refused.
static int time_rank(const Table *table, const TableColumn *column) {
    const int rank = column_time_rank(column);
    if (rank && table_find_fraction(table, column))
        return rank + 1;
    size_t times = 0, rises = 0, falls = 0;
    double last = NAN;
    for (size_t i = 0; rank && i < table->data.count; i++) {
        char buffer[TEXT_SIZE];
        const double time = cell_time(column_text(column, &table->data.items[i], buffer));
        times += !isnan(time);
        rises += time > last;
        falls += time < last;
        last = isnan(time) ? last : time;
    }
    if (!times || (times > 1 && !rises && !falls))
        return rank == 100;
    const bool is_only_date = strcmp(column->key, "date") == 0 && last < 1e8 &&
                              !strchr(row_cell(table->data.items, column->cell), ':');
    return 3 * falls > rises || is_only_date ? (rank + 3) / 4 : rank;
}

static size_t count_different(const Table *table, const TableColumn *column) {
    NameMap seen = {0};
    for (size_t i = 0; column && i < table->data.count; i++) {
        if (*row_cell(&table->data.items[i], column->cell))
            rt_name_map_set(&seen, row_cell(&table->data.items[i], column->cell), 0);
    }
    const size_t count = seen.count;
    rt_name_map_free(&seen);
    return count;
}

// A column whose every cell is different only numbers the rows, unless they share very few times.
static int entity_rank(const Table *table, const TableColumn *column, const char *words) {
    const int rank = column->is_used ? 0 : rank_among(words, column->key);
    const size_t count = rank ? count_different(table, column) : 0;
    const bool has_few_times =
        rank && table->clock.time && count_different(table, table->clock.time) < 3;
    return count && (count < table->data.count || has_few_times) ? rank : 0;
}

static int name_rank(const Table *table, const TableColumn *column) {
    return entity_rank(
        table, column,
        "entity|entityname|vehiclename|playername|objectname|actorname|vesselname|name|"
        "displayname|username|callsign|player|object|actor|agent|vehicle|car|driver|bot|unit");
}

static int id_rank(const Table *table, const TableColumn *column) {
    return entity_rank(table, column,
                       "steamid|entityid|playerid|objectid|actorid|agentid|vehicleid|carid|trackid|"
                       "icao24|mmsi|uid|id");
}

static TableColumn *best_column(const Table *table,
                                int (*rank_of)(const Table *, const TableColumn *)) {
    TableColumn *best = NULL;
    int best_rank = 0;
    EACH (column, table->columns) {
        const int rank = rank_of(table, column);
        best = rank > best_rank ? column : best;
        best_rank = rank > best_rank ? rank : best_rank;
    }
    return best;
}

static bool holds_values(const Table *table, const TableColumn *column) {
    size_t values = 0, texts = 0;
    EACH (row, table->data) {
        char buffer[TEXT_SIZE];
        const char *text = column_text(column, row, buffer);
        if (!isnan(cell_any_number(text)) || strcasecmp(text, "true") == 0 ||
            strcasecmp(text, "false") == 0)
            values++;
        else
            texts += cell_number(text, DECIMAL_POINT, &(double){0}) == CELL_TEXT;
    }
    return values > 10 * texts || (values && texts < 2);
}

// The columns of poses, gathered by their owner.
static Groups gather_by_owner(const Table *table) {
    NameMap keys = {0};
    EACH (column, table->columns)
        rt_name_map_set(&keys, column->key, 0);
    Groups groups = {0};
    EACH (column, table->columns) {
        TablePoseColumns own = {0};
        const ColumnRole role = column_pose_role(column, &keys, &own);
        if (role == ROLE_COUNT)
            continue;
        size_t at = 0;
        while (at < groups.count && !same_letters(groups.items[at].owner, own.owner))
            at++;
        if (at == groups.count)
            PUSH(groups, own);
        TablePoseColumns *group = &groups.items[at];
        group->says_position |= own.says_position;
        if (!group->columns[role] || column->rank > group->columns[role]->rank)
            group->columns[role] = column;
    }
    rt_name_map_free(&keys);
    return groups;
}

static int count_columns(const TablePoseColumns *group, ColumnRole first) {
    int count = 0;
    for (int i = 0; i < role_width(first); i++)
        count += group->columns[first + i] != NULL;
    return count;
}

// A rotation about axes needs three of them, and yaw does not need pitch or roll.
static ColumnRole rotation_role_of(const TablePoseColumns *group) {
    if (count_columns(group, ROLE_QX) >= 3)
        return ROLE_QX;
    return count_columns(group, ROLE_RX) == 3 ? ROLE_RX
           : group->columns[ROLE_YAW]         ? ROLE_YAW
                                              : ROLE_COUNT;
}

// How sure it is that a group has a position.
typedef enum {
    NO_POSITION,
    POSSIBLE_FLAT_POSITION,
    FLAT_POSITION,
    POSSIBLE_POSITION,
    OWNED_GLOBE,
    GLOBE,
    SURE_POSITION
} PositionRank;

static PositionRank position_rank(const TablePoseColumns *group) {
    const int axes = count_columns(group, ROLE_X);
    if (axes == 3 && (group->says_position || rotation_role_of(group) < ROLE_YAW))
        return SURE_POSITION;
    if (group->columns[ROLE_LONGITUDE] && group->columns[ROLE_LATITUDE])
        return *group->owner ? OWNED_GLOBE : GLOBE;
    if (axes == 3)
        return POSSIBLE_POSITION;
    if (axes < 2 || !group->columns[ROLE_X])
        return NO_POSITION;
    return group->says_position ? FLAT_POSITION : POSSIBLE_FLAT_POSITION;
}

// Takes those that are surest, or the one that has the column that was named. The first group also
// gets the columns whose titles name no owner, and any other group's altitude if it has none.
static void choose_groups(Table *table, const Groups *groups, const TableColumn *named) {
    PositionRank best = POSSIBLE_FLAT_POSITION;
    EACH (group, *groups)
        best = position_rank(group) > best ? position_rank(group) : best;
    const bool is_globe = best == GLOBE || best == OWNED_GLOBE;
    EACH (group, *groups) {
        const PositionRank rank = position_rank(group);
        group->position_role = rank == GLOBE || rank == OWNED_GLOBE ? ROLE_LONGITUDE : ROLE_X;
        TableColumn *first = group->columns[group->position_role];
        if (named ? group->columns[ROLE_X] == named || group->columns[ROLE_LONGITUDE] == named
                  : rank == best && !(is_globe && table->groups.count))
            PUSH(table->groups, *group);
        else if (!named && !table->ignored_position &&
                 rank >= (is_globe ? OWNED_GLOBE : POSSIBLE_POSITION) && holds_values(table, first))
            table->ignored_position = first;
    }
    if (!table->groups.count)
        PUSH(table->groups, (TablePoseColumns){.position_role = ROLE_X});
    TablePoseColumns *first = table->groups.items;
    if (first->position_role == ROLE_X && !named && !table->ignored_position &&
        first->columns[ROLE_LONGITUDE])
        table->ignored_position = first->columns[ROLE_LATITUDE];
    const bool needs_rotation = rotation_role_of(first) == ROLE_COUNT;
    EACH (group, *groups) {
        for (ColumnRole role = ROLE_ALTITUDE;
             !*group->owner && role < (needs_rotation ? ROLE_COUNT : ROLE_QX); role++)
            first->columns[role] =
                first->columns[role] ? first->columns[role] : group->columns[role];
    }
    EACH (group, *groups) {
        if (!first->columns[ROLE_ALTITUDE] && group->columns[ROLE_ALTITUDE]) {
            first->columns[ROLE_ALTITUDE] = group->columns[ROLE_ALTITUDE];
            first->columns[ROLE_ALTITUDE]->is_guessed = true;
        }
    }
    EACH (group, table->groups)
        group->rotation_role = rotation_role_of(group);
}

// By number, or by title: one as written wins over one that is only spelt alike. A minus sign
// before a title negates the column.
static bool find_named(const Table *table, const json_t *name, TableColumn **found,
                       Report *report) {
    const char *text = json_string_value(name);
    *found = NULL;
    if (!text) {
        const double number = json_number_value(name);
        *found = number <= (double)table->columns.count ? &table->columns.items[(size_t)number - 1]
                                                        : NULL;
        return *found || rt_fail(report, "there are only %zu columns", table->columns.count);
    }
    TableColumn wanted = {0};
    column_set_title(&wanted, text);
    NameSuggestions nearest = {.query = text};
    int best_rank = 0;
    EACH (column, table->columns) {
        const int rank = (*wanted.key && same_letters(column->key, wanted.key)) +
                         (strcasecmp(column->title, text + (*text == '-')) == 0) +
                         (strcmp(column->title, text + (*text == '-')) == 0);
        *found = *text && rank > best_rank ? column : *found;
        best_rank = rank > best_rank ? rank : best_rank;
        rt_suggestions_offer(&nearest, column->title);
    }
    if (*found)
        (*found)->scale = *text == '-' && *(*found)->title != '-' ? -1 : 1;
    return !*text || *found ||
           rt_fail(report, "there is no column \"%s\"; the nearest is \"%s\"", text,
                   nearest.best ? nearest.best : "");
}

// Fills in the roles that the user names, and those of the logger's that the table has.
static bool find_named_roles(const Table *table, TableColumn *named[ROLE_COUNT],
                             bool is_named[ROLE_COUNT], Report *report) {
    for (ColumnRole role = 0; role < ROLE_COUNT; role++) {
        const ChoiceName key = choice_name(ROLE_NAMES, role);
        const json_t *given = table->given->columns[role];
        const json_t *known = json_object_get(json_object_get(table->logger, "columns"), key.text);
        is_named[role] =
            (given || known) && find_named(table, given ? given : known, &named[role], report);
        if (given && !is_named[role])
            return rt_fail_in(report, "--column %s", key.text);
    }
    return true;
}

// One way of giving a position or a rotation displaces the others.
static void apply_named_roles(TablePoseColumns *group, TableColumn *const named[ROLE_COUNT],
                              const bool is_named[ROLE_COUNT]) {
    for (ColumnRole role = ROLE_X; role < ROLE_COUNT; role++)
        group->columns[role] = is_named[role] ? named[role] : group->columns[role];
    group->rotation_role = rotation_role_of(group);
    for (ColumnRole first = ROLE_X; first < ROLE_COUNT; first += (ColumnRole)role_width(first)) {
        for (int i = 0; i < role_width(first); i++) {
            if (!named[first + i])
                continue;
            named[first + i]->is_guessed = false;
            *(first < ROLE_QX ? &group->position_role : &group->rotation_role) = first;
        }
    }
}

static bool check_roles(const Table *table, Report *report) {
    const TablePoseColumns *group = table->groups.items;
    const bool has_time = table->clock.time || table->given->rate > 0;
    const bool has_position = group->position_role == ROLE_X
                                  ? count_columns(group, ROLE_X) >= 2
                                  : group->columns[ROLE_LONGITUDE] && group->columns[ROLE_LATITUDE];
    if (!has_position)
        return rt_fail(report,
                       "no column gives %sa position (x, y and z, or longitude and latitude); if "
                       "some do, name them: %s--column x=NAME --column y=NAME --column z=NAME",
                       has_time ? "" : "the time or ", has_time ? "" : "--column time=NAME ");
    if (!has_time)
        return rt_fail(report, "no column gives the time; if one does, give --column time=NAME; if "
                               "the rows are evenly spaced, give --rate with the rows in a second");
    EACH (each, table->groups) {
        if (each->rotation_role == ROLE_QX && count_columns(each, ROLE_QX) < 4)
            return rt_fail(report, "a quaternion needs all of qx, qy, qz and qw; name the rest "
                                   "with --column, or give --facing motion");
    }
    return true;
}

static void use_column(Table *table, TableColumn *column) {
    if (!column)
        return;
    column->is_used = true;
    if (column->cell >= table->least_cells)
        table->least_cells = column->cell + 1;
}

static bool find_inputs(Table *table, Report *report) {
    const json_t *wanted = table->given->inputs;
    for (size_t i = 0; i < (json_is_string(wanted) ? 1 : json_array_size(wanted)); i++) {
        TableColumn *column;
        if (!find_named(table, json_is_string(wanted) ? wanted : json_array_get(wanted, i), &column,
                        report))
            return rt_fail_in(report, "--inputs");
        if (column)
            PUSH(table->input_columns, column);
    }
    EACH (column, table->columns) {
        if ((wanted ? json_is_true(wanted) : column_is_control(column)) && *column->key &&
            !column->is_used && holds_values(table, column))
            PUSH(table->input_columns, column);
    }
    return true;
}

bool table_find_roles(Table *table, Report *report) {
    table->groups.count = table->input_columns.count = 0;
    table->ignored_position = NULL;
    table_recognise_logger(table);
    TableColumn *named[ROLE_COUNT] = {0};
    bool is_named[ROLE_COUNT];
    if (!find_named_roles(table, named, is_named, report))
        return false;
    Groups groups = gather_by_owner(table);
    choose_groups(table, &groups, named[ROLE_X] ? named[ROLE_X] : named[ROLE_LONGITUDE]);
    free(groups.items);
    apply_named_roles(table->groups.items, named, is_named);
    table->clock.time = is_named[ROLE_TIME] ? named[ROLE_TIME] : best_column(table, time_rank);
    for (size_t i = 0; table->given->facing == FACING_MOTION && i < table->groups.count; i++)
        table->groups.items[i].rotation_role = ROLE_COUNT;
    if (!check_roles(table, report))
        return false;
    use_column(table, table->clock.time);
    EACH (group, table->groups) {
        for (ColumnRole role = ROLE_X; role < ROLE_COUNT; role++) {
            const ColumnRole first = role < ROLE_QX ? group->position_role : group->rotation_role;
            if (role < first || role >= first + role_width(first))
                group->columns[role] = NULL;
            use_column(table, group->columns[role]);
        }
    }
    table->name = is_named[ROLE_ENTITY] ? named[ROLE_ENTITY] : best_column(table, name_rank);
    table->id = is_named[ROLE_ENTITY] ? NULL : best_column(table, id_rank);
    if (count_different(table, table->id) < count_different(table, table->name))
        table->id = NULL;
    use_column(table, table->name);
    use_column(table, table->id);
    table->is_on_globe = table->groups.items->position_role == ROLE_LONGITUDE;
    table->is_headset = !table->is_on_globe && mentions(table->groups.items->owner, "hmd|head|eye");
    return find_inputs(table, report);
}

bool table_has_car_controls(const Table *table) {
    EACH (column, table->columns) {
        if (mentions(column->key, "steer|brake"))
            return true;
    }
    return false;
}

static void warn_of_unused_columns(const Table *table) {
    const TablePoseColumns *group = table->groups.items;
    const TableColumn *position = group->columns[group->position_role];
    bool has_warned = table->given->columns[group->position_role] != NULL;
    EACH (column, table->columns) {
        if (!has_warned && position && !column->is_used && *column->key &&
            strcmp(column->title, position->title) == 0) {
            table_warn(table,
                       "several columns are titled \"%s\"; the first was taken. --column, with a "
                       "number, settles it",
                       column->title);
            has_warned = true;
        }
        if (group->rotation_role == ROLE_COUNT && !table->given->facing &&
            rank_among("q0|quat0|quaternion0", column->key))
            table_warn(table,
                       "\"%s\" may begin a quaternion, in either order, and was left out. --column "
                       "qw=NAME, with qx, qy and qz, reads it",
                       column->title);
    }
}

bool table_check_layout(const Table *table) {
    warn_of_unused_columns(table);
    if (table->has_optional_cells)
        table_warn(table,
                   "many rows have fewer cells than the rest; they were taken from the left. %s "
                   "settles it",
                   "--titles");
    if (table->ignored_position && !table->ignored_position->is_used)
        table_warn(table, "\"%s\" may begin a position too, and was left out. --column settles it",
                   table->ignored_position->title);
    size_t cells = 0, titles = 0;
    EACH (row, table->data)
        cells = row->count > cells ? row->count : cells;
    EACH (column, table->columns) {
        titles = *column->title ? column->cell + 1 : titles;
        if (column->is_used && column->is_guessed && column->part == 0)
            table_warn(table, "\"%s\" was taken to be %s. --column settles it", column->title,
                       column->parts ? "the first number in its cell" : "the altitude");
    }
    if (cells >= titles || !cells)
        return true;
    // Only a time in the first column shows that it is the last titles that have no cells.
    if (table->clock.time != table->columns.items)
        return rt_fail(
            table->report,
            "the rows have %zu cells, under %zu titles; list the titles of the cells with --titles",
            cells, titles);
    table_warn(table,
               "the rows have %zu cells, under %zu titles; they were taken from the left. --titles "
               "settles it",
               cells, titles);
    return true;
}
