// Says which column is which: by the user's mapping, or else the logger's, or else the titles.
#include "import/ascii.h"
#include "import/table/table.h"

// ---- The time and the entity

// Returns 0 if the column cannot have some role, and otherwise more if it is likelier to.
typedef int ColumnRanker(const Table *table, const TableColumn *column);

// The first column of the highest rank, or NULL.
static TableColumn *best_column(const Table *table, ColumnRanker *rank_of) {
    TableColumn *best = NULL;
    int best_rank = 0;
    EACH (column, table->columns) {
        const int rank = rank_of(table, column);
        if (rank > best_rank) {
            best = column;
            best_rank = rank;
        }
    }
    return best;
}

// How a column's cells change, if they are read as times.
typedef struct {
    size_t time_count, rise_count, fall_count;
    double last_time;
} TimeTrend;

static TimeTrend time_trend(const Table *table, const TableColumn *column) {
    TimeTrend trend = {.last_time = NAN};
    EACH (row, table->first_data_rows) {
        char buffer[CELL_TEXT_SIZE];
        const double time = cell_time_or_nan(column_text(column, row, buffer));
        if (isnan(time))
            continue;
        trend.time_count++;
        trend.rise_count += time > trend.last_time;
        trend.fall_count += time < trend.last_time;
        trend.last_time = time;
    }
    return trend;
}

// A column is likelier to be the time if its cells go up.
static int time_rank(const Table *table, const TableColumn *column) {
    static const double MAX_PACKED_DATE = 1e8; // yyyymmdd
    const int title_rank = column_time_rank(column);
    if (!title_rank)
        return 0;
    if (table_find_fraction_column(table, column))
        return title_rank + 1;
    const TimeTrend trend = time_trend(table, column);
    const bool is_constant = trend.time_count > 1 && !trend.rise_count && !trend.fall_count;
    // A column with a certain title remains a candidate, so that the error is about its cells.
    if (!trend.time_count || is_constant)
        return title_rank == TIME_RANK_CERTAIN ? 1 : 0;
    const bool is_only_date = strcmp(column->key, "date") == 0 &&
                              trend.last_time < MAX_PACKED_DATE &&
                              !strchr(row_cell(table->first_data_rows.items, column->cell), ':');
    const bool falls_often = 3 * trend.fall_count > trend.rise_count;
    const int quarter_rank = (title_rank + 3) / 4; // rounded up, so that it stays a candidate
    return falls_often || is_only_date ? quarter_rank : title_rank;
}

// Of the first data rows, without empty cells. `column` may be NULL.
static size_t count_distinct_cells(const Table *table, const TableColumn *column) {
    if (!column)
        return 0;
    NameMap seen = {0};
    EACH (row, table->first_data_rows) {
        const char *text = row_cell(row, column->cell);
        if (*text)
            rt_name_map_set(&seen, text, 0);
    }
    const size_t count = seen.count;
    rt_name_map_free(&seen);
    return count;
}

// Ranks a column as the one that says which entity a row is about. If its every cell is different
// it only numbers the rows, unless the table has very few different times.
static int entity_rank(const Table *table, const TableColumn *column, WordList titles) {
    enum { FEW_TIMES = 2 };
    const int rank = column->is_used ? 0 : word_rank(titles, column->key);
    if (!rank)
        return 0;
    const size_t distinct_count = count_distinct_cells(table, column);
    const TableColumn *time_column = table->clock.time_column;
    const bool has_few_times = time_column && count_distinct_cells(table, time_column) <= FEW_TIMES;
    const bool has_repeats = distinct_count < table->first_data_rows.count;
    return distinct_count && (has_repeats || has_few_times) ? rank : 0;
}

static int name_rank(const Table *table, const TableColumn *column) {
    static const char *const titles[] = {
        "entity",     "entityname", "vehiclename", "playername", "objectname", "actorname",
        "vesselname", "name",       "displayname", "username",   "callsign",   "player",
        "object",     "actor",      "agent",       "vehicle",    "car",        "driver",
        "bot",        "unit",       NULL};
    return entity_rank(table, column, titles);
}

static int id_rank(const Table *table, const TableColumn *column) {
    static const char *const titles[] = {"steamid", "entityid",  "playerid", "objectid", "actorid",
                                         "agentid", "vehicleid", "carid",    "trackid",  "icao24",
                                         "mmsi",    "uid",       "id",       NULL};
    return entity_rank(table, column, titles);
}

// Whether nearly all of a column's cells that are not empty are numbers or booleans.
static bool holds_values(const Table *table, const TableColumn *column) {
    size_t value_count = 0;
    size_t text_count = 0;
    EACH (row, table->first_data_rows) {
        char buffer[CELL_TEXT_SIZE];
        const char *text = column_text(column, row, buffer);
        if (!isnan(cell_number_or_nan(text)) || equals_ignoring_case(text, "true") ||
            equals_ignoring_case(text, "false"))
            value_count++;
        else if (cell_parse_number(text, DECIMAL_POINT, &(double){0}) == CELL_TEXT)
            text_count++;
    }
    return value_count > 10 * text_count || (value_count && text_count < 2);
}

// ---- Poses, by their titles

typedef ARRAY(PoseGroup) PoseGroups;

static PoseGroup *find_or_add_group(PoseGroups *groups, const char owner[CELL_TEXT_SIZE]) {
    EACH (group, *groups) {
        if (same_letters(group->owner, owner))
            return group;
    }
    PoseGroup group = {0};
    memcpy(group.owner, owner, sizeof group.owner);
    PUSH(*groups, group);
    return &groups->items[groups->count - 1];
}

// Every column whose title gives it a role in a pose, grouped by the owner in that title.
static PoseGroups group_columns_by_owner(const Table *table) {
    NameMap all_keys = {0};
    EACH (column, table->columns)
        rt_name_map_set(&all_keys, column->key, 0);
    PoseGroups groups = {0};
    EACH (column, table->columns) {
        const PoseTitle title = column_pose_title(column, &all_keys);
        if (title.role == NO_ROLE)
            continue;
        column->title_rank = title.rank;
        PoseGroup *group = find_or_add_group(&groups, title.owner);
        group->titles_imply_position |= title.implies_position;
        const TableColumn *rival = group->columns[title.role];
        if (!rival || column->title_rank > rival->title_rank)
            group->columns[title.role] = column;
    }
    rt_name_map_free(&all_keys);
    return groups;
}

// Of the position or rotation that starts with the role `first`.
static int count_columns(const PoseGroup *group, ColumnRole first) {
    int count = 0;
    for (int i = 0; i < role_width(first); i++)
        count += group->columns[first + i] != NULL;
    return count;
}

static bool has_longitude_and_latitude(const PoseGroup *group) {
    return group->columns[ROLE_LONGITUDE] && group->columns[ROLE_LATITUDE];
}

// Angles about axes need all three, but a yaw needs no pitch or roll.
static ColumnRole find_rotation_role(const PoseGroup *group) {
    if (count_columns(group, ROLE_QX) >= 3)
        return ROLE_QX;
    if (count_columns(group, ROLE_EULER_X) == 3)
        return ROLE_EULER_X;
    return group->columns[ROLE_YAW] ? ROLE_YAW : NO_ROLE;
}

// The kind of position that a group has, from the least to the most preferred. A "possible" one has
// axes that may be those of some other vector.
typedef enum {
    POSITION_NONE,
    POSITION_POSSIBLE_2D,
    POSITION_2D,
    POSITION_POSSIBLE_3D,
    POSITION_GEOGRAPHIC_WITH_OWNER,
    POSITION_GEOGRAPHIC,
    POSITION_3D
} PositionRank;

static PositionRank position_rank(const PoseGroup *group) {
    const int axis_count = count_columns(group, ROLE_X);
    const ColumnRole rotation_role = find_rotation_role(group);
    const bool has_full_rotation = rotation_role == ROLE_QX || rotation_role == ROLE_EULER_X;
    if (axis_count == 3 && (group->titles_imply_position || has_full_rotation))
        return POSITION_3D;
    if (has_longitude_and_latitude(group))
        return *group->owner ? POSITION_GEOGRAPHIC_WITH_OWNER : POSITION_GEOGRAPHIC;
    if (axis_count == 3)
        return POSITION_POSSIBLE_3D;
    if (axis_count < 2 || !group->columns[ROLE_X])
        return POSITION_NONE;
    return group->titles_imply_position ? POSITION_2D : POSITION_POSSIBLE_2D;
}

static bool is_geographic_rank(PositionRank rank) {
    return rank == POSITION_GEOGRAPHIC || rank == POSITION_GEOGRAPHIC_WITH_OWNER;
}

// Takes the groups of the highest rank, or only the first of those if they are geographic. Notes
// the first plausible position that is left out.
static void take_best_groups(Table *table, const PoseGroups *candidates) {
    PositionRank best_rank = POSITION_POSSIBLE_2D;
    EACH (group, *candidates)
        best_rank = MAX(best_rank, position_rank(group));
    const bool takes_only_one = is_geographic_rank(best_rank);
    const PositionRank min_plausible_rank =
        takes_only_one ? POSITION_GEOGRAPHIC_WITH_OWNER : POSITION_POSSIBLE_3D;
    EACH (group, *candidates) {
        const PositionRank rank = position_rank(group);
        TableColumn *first_column = group->columns[group->position_role];
        if (rank == best_rank && !(takes_only_one && table->groups.count))
            PUSH(table->groups, *group);
        else if (!table->ignored_position_column && rank >= min_plausible_rank &&
                 holds_values(table, first_column))
            table->ignored_position_column = first_column;
    }
    if (!table->groups.count || table->ignored_position_column)
        return;
    const PoseGroup *first = &table->groups.items[0];
    if (first->position_role == ROLE_X && first->columns[ROLE_LONGITUDE])
        table->ignored_position_column = first->columns[ROLE_LATITUDE];
}

// Gives a group the altitude and the rotation that it lacks, from the columns whose titles name no
// owner. Failing that, any other group's altitude is a guess.
static void fill_missing_roles(PoseGroup *group, const PoseGroups *candidates) {
    // The roles after ROLE_ALTITUDE, from ROLE_QX on, are those of rotations.
    const ColumnRole end_role = find_rotation_role(group) == NO_ROLE ? ROLE_COUNT : ROLE_QX;
    EACH (other, *candidates) {
        if (*other->owner)
            continue;
        for (ColumnRole role = ROLE_ALTITUDE; role < end_role; role++) {
            if (!group->columns[role])
                group->columns[role] = other->columns[role];
        }
    }
    EACH (other, *candidates) {
        if (!group->columns[ROLE_ALTITUDE] && other->columns[ROLE_ALTITUDE]) {
            group->columns[ROLE_ALTITUDE] = other->columns[ROLE_ALTITUDE];
            group->columns[ROLE_ALTITUDE]->is_role_guessed = true;
        }
    }
}

// If a mapping names an x or a longitude, that column's group is the only one. The table always
// gets at least one group, which may be empty.
static void choose_groups(Table *table, const TableColumn *mapped_position) {
    PoseGroups candidates = group_columns_by_owner(table);
    EACH (group, candidates) {
        group->position_role = is_geographic_rank(position_rank(group)) ? ROLE_LONGITUDE : ROLE_X;
        if (mapped_position && (group->columns[ROLE_X] == mapped_position ||
                                group->columns[ROLE_LONGITUDE] == mapped_position))
            PUSH(table->groups, *group);
    }
    if (!mapped_position)
        take_best_groups(table, &candidates);
    if (!table->groups.count)
        PUSH(table->groups, (PoseGroup){.position_role = ROLE_X});
    fill_missing_roles(&table->groups.items[0], &candidates);
    EACH (group, table->groups)
        group->rotation_role = find_rotation_role(group);
    free(candidates.items);
}

// ---- Roles that a mapping names

typedef struct {
    bool is_mapped[ROLE_COUNT];
    TableColumn *columns[ROLE_COUNT]; // NULL if the mapping says that no column has the role
} MappedRoles;

// A title as written wins over one that is only spelt alike. A minus sign before a title negates
// the column. NULL on failure.
static TableColumn *find_column_by_title(const Table *table, const char *text, Report *report) {
    const bool has_minus = *text == '-';
    const char *title = has_minus ? text + 1 : text;
    TableColumn wanted = {0};
    column_set_title(&wanted, text);
    NameSuggestions suggestions = {.query = text};
    TableColumn *best = NULL;
    int best_rank = 0;
    EACH (column, table->columns) {
        const bool has_same_key = *wanted.key && same_letters(column->key, wanted.key);
        const bool is_identical = strcmp(column->title, title) == 0;
        const int rank = has_same_key + equals_ignoring_case(column->title, title) + is_identical;
        if (rank > best_rank) {
            best = column;
            best_rank = rank;
        }
        rt_suggestions_offer(&suggestions, column->title);
    }
    if (best)
        best->scale = has_minus && *best->title != '-' ? -1 : 1;
    else
        rt_fail(report, "there is no column \"%s\"; the nearest is \"%s\"", text,
                suggestions.best ? suggestions.best : "");
    return best;
}

// `reference` is a title, a number from 1, or "" for no column.
static bool find_column(const Table *table, const json_t *reference, TableColumn **column,
                        Report *report) {
    *column = NULL;
    const char *text = json_string_value(reference);
    if (!text) {
        const double number = json_number_value(reference);
        if (number > (double)table->columns.count)
            return rt_fail(report, "there are only %zu columns", table->columns.count);
        *column = &table->columns.items[(size_t)number - 1];
        return true;
    }
    if (!*text)
        return true;
    *column = find_column_by_title(table, text, report);
    return *column != NULL;
}

// The table must have each column that the user names, but may lack those of a logger.
static bool find_mapped_roles(const Table *table, MappedRoles *roles, Report *report) {
    *roles = (MappedRoles){0};
    const json_t *logger_columns = json_object_get(table->logger, "columns");
    for (ColumnRole role = 0; role < ROLE_COUNT; role++) {
        const json_t *from_user = table->user_mapping->columns[role];
        const json_t *reference =
            from_user ? from_user : json_object_get(logger_columns, column_role_names[role]);
        roles->is_mapped[role] =
            reference && find_column(table, reference, &roles->columns[role], report);
        if (from_user && !roles->is_mapped[role])
            return rt_fail_in(report, "--column %s", column_role_names[role]);
    }
    return true;
}

// A mapped column also decides the form of its position or rotation, and so displaces other forms.
static void apply_mapped_roles(PoseGroup *group, const MappedRoles *roles) {
    for (ColumnRole role = ROLE_X; role < ROLE_COUNT; role++) {
        if (roles->is_mapped[role])
            group->columns[role] = roles->columns[role];
    }
    group->rotation_role = find_rotation_role(group);
    for (ColumnRole first = ROLE_X; first < ROLE_COUNT; first += (ColumnRole)role_width(first)) {
        for (int i = 0; i < role_width(first); i++) {
            TableColumn *column = roles->columns[first + i];
            if (!column)
                continue;
            column->is_role_guessed = false;
            if (first < ROLE_QX) // the roles of positions come before those of rotations
                group->position_role = first;
            else
                group->rotation_role = first;
        }
    }
}

// ---- All the roles

static bool check_roles(const Table *table, Report *report) {
    const PoseGroup *first = &table->groups.items[0];
    const bool has_time = table->clock.time_column || table->user_mapping->rate > 0;
    const bool has_position = first->position_role == ROLE_X ? count_columns(first, ROLE_X) >= 2
                                                             : has_longitude_and_latitude(first);
    if (!has_position)
        return rt_fail(report,
                       "no column gives %sa position (x, y and z, or longitude and latitude); if "
                       "some do, name them: %s--column x=NAME --column y=NAME --column z=NAME",
                       has_time ? "" : "the time or ", has_time ? "" : "--column time=NAME ");
    if (!has_time)
        return rt_fail(report, "no column gives the time; if one does, give --column time=NAME; if "
                               "the rows are evenly spaced, give --rate with the rows in a second");
    EACH (group, table->groups) {
        if (group->rotation_role == ROLE_QX && count_columns(group, ROLE_QX) < 4)
            return rt_fail(report, "a quaternion needs all of qx, qy, qz and qw; name the rest "
                                   "with --column, or give --facing motion");
    }
    return true;
}

// `column` may be NULL. Every row must have a cell for a used column.
static void mark_used(Table *table, TableColumn *column) {
    if (!column)
        return;
    column->is_used = true;
    table->min_cells = MAX(table->min_cells, column->cell + 1);
}

// Marks the columns of the group's position and rotation as used, and drops its other columns.
static void mark_group_used(Table *table, PoseGroup *group) {
    for (ColumnRole role = ROLE_X; role < ROLE_COUNT; role++) {
        const ColumnRole first = role < ROLE_QX ? group->position_role : group->rotation_role;
        if (role < first || role >= first + role_width(first))
            group->columns[role] = NULL;
        mark_used(table, group->columns[role]);
    }
}

static void find_entity_columns(Table *table, const MappedRoles *roles) {
    const bool is_mapped = roles->is_mapped[ROLE_ENTITY];
    table->name_column = is_mapped ? roles->columns[ROLE_ENTITY] : best_column(table, name_rank);
    table->id_column = is_mapped ? NULL : best_column(table, id_rank);
    // An id is of no use if it tells fewer things apart than the name does.
    if (count_distinct_cells(table, table->id_column) <
        count_distinct_cells(table, table->name_column))
        table->id_column = NULL;
    mark_used(table, table->name_column);
    mark_used(table, table->id_column);
}

// The user may list the inputs, or ask for all or none. By default they are the controls.
static bool find_input_columns(Table *table, Report *report) {
    const json_t *wanted = table->user_mapping->inputs;
    const bool is_one_title = json_is_string(wanted);
    const size_t listed_count = is_one_title ? 1 : json_array_size(wanted);
    for (size_t i = 0; i < listed_count; i++) {
        TableColumn *column;
        if (!find_column(table, is_one_title ? wanted : json_array_get(wanted, i), &column, report))
            return rt_fail_in(report, "--inputs");
        if (column)
            PUSH(table->input_columns, column);
    }
    EACH (column, table->columns) {
        const bool is_wanted = wanted ? json_is_true(wanted) : column_is_control(column);
        if (is_wanted && *column->key && !column->is_used && holds_values(table, column))
            PUSH(table->input_columns, column);
    }
    return true;
}

bool table_find_roles(Table *table, Report *report) {
    table->groups.count = 0;
    table->input_columns.count = 0;
    table->ignored_position_column = NULL;
    table_recognise_logger(table);
    MappedRoles mapped;
    if (!find_mapped_roles(table, &mapped, report))
        return false;
    choose_groups(table,
                  mapped.columns[ROLE_X] ? mapped.columns[ROLE_X] : mapped.columns[ROLE_LONGITUDE]);
    PoseGroup *first_group = &table->groups.items[0];
    apply_mapped_roles(first_group, &mapped);
    table->clock.time_column =
        mapped.is_mapped[ROLE_TIME] ? mapped.columns[ROLE_TIME] : best_column(table, time_rank);
    if (table->user_mapping->facing == FACING_MOTION) {
        EACH (group, table->groups)
            group->rotation_role = NO_ROLE;
    }
    if (!check_roles(table, report))
        return false;

    mark_used(table, table->clock.time_column);
    EACH (group, table->groups)
        mark_group_used(table, group);
    find_entity_columns(table, &mapped);
    table->is_geographic = first_group->position_role == ROLE_LONGITUDE;
    table->is_headset =
        !table->is_geographic && contains_any_word(WORDS("hmd", "head", "eye"), first_group->owner);
    return find_input_columns(table, report);
}

bool table_has_car_controls(const Table *table) {
    EACH (column, table->columns) {
        if (contains_any_word(WORDS("steer", "brake"), column->key))
            return true;
    }
    return false;
}
