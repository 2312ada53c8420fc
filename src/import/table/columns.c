#include "import/table/columns.h"

#include <string.h>
#include <strings.h>

#include "base/choice.h"
#include "base/names.h"
#include "import/table/cells.h"

static bool has_any(const Group *group, ColumnRole first) {
    for (int i = 0; i < role_width(first); i++) {
        if (group->columns[first + i] >= 0)
            return true;
    }
    return false;
}

ColumnRole group_place(const Group *group) {
    return has_any(group, ROLE_LONGITUDE) ? ROLE_LONGITUDE : ROLE_X;
}

ColumnRole group_turn(const Group *group) {
    return has_any(group, ROLE_QX)    ? ROLE_QX
           : has_any(group, ROLE_RX)  ? ROLE_RX
           : has_any(group, ROLE_YAW) ? ROLE_YAW
                                      : ROLES;
}

static int time_rank(const ColumnTitle *title, int column, Evidence evidence) {
    int rank = title_time_rank(title);
    size_t times = 0, rises = 0, falls = 0;
    double last = NAN;
    for (size_t i = 0; rank && i < evidence.count; i++) {
        const char *text = row_cell(&evidence.first[i], column);
        double time;
        if (cell_number(text, cell_decimal(text) == DECIMAL_COMMA ? DECIMAL_COMMA : DECIMAL_POINT,
                        &time) != CELL_NUMBER &&
            !cell_clock(text, &time))
            continue;
        times++;
        rises += time > last;
        falls += time < last;
        last = time;
    }
    // One that is a time by its title alone stays, so that its cells are what is refused.
    return !rank                                       ? 0
           : !times || (times > 1 && !rises && !falls) ? (rank == 100)
           : 3 * falls > rises                         ? (rank + 3) / 4
                                                       : rank;
}

static size_t count_different(int column, Evidence evidence) {
    Names seen = {0};
    size_t count = 0;
    for (size_t i = 0; i < evidence.count; i++) {
        const char *text = row_cell(&evidence.first[i], column);
        count += *text && rt_names_find(&seen, text) < 0;
        rt_names_set(&seen, text, 0);
    }
    rt_names_free(&seen);
    return count;
}

// A column whose every cell is different only numbers the rows, unless they share very few times.
static bool tells_apart(const Columns *columns, int column, Evidence evidence) {
    size_t count = count_different(column, evidence);
    return count && (count < evidence.count || evidence.count < 3 ||
                     count_different(columns->time, evidence) < 3);
}

static int best_for_entities(const Columns *columns, int (*rank_of)(const ColumnTitle *),
                             Evidence evidence) {
    int best = -1, best_rank = 0;
    for (int i = 0; i < (int)columns->titles.count; i++) {
        int rank = rank_of(&columns->titles.items[i]);
        if (rank > best_rank && tells_apart(columns, i, evidence)) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

// A title as written wins over one that is only spelt alike.
static bool find_named(const Columns *columns, const json_t *name, int *column, Report *report) {
    const char *text = json_string_value(name);
    *column = text ? -1 : (int)json_number_value(name) - 1;
    if (!text)
        return (size_t)*column < columns->titles.count ||
               rt_fail(report, "there are only %zu columns", columns->titles.count);
    ColumnTitle wanted = title_of(text);
    Nearest nearest = {text};
    int best_rank = 0;
    for (int i = 0; *text && i < (int)columns->titles.count; i++) {
        const ColumnTitle *title = &columns->titles.items[i];
        int rank = strcmp(title->text, text) == 0 ? 3
                   : strcasecmp(title->text, text) == 0
                       ? 2
                       : *wanted.key && same_letters(title->key, wanted.key);
        *column = rank > best_rank ? i : *column;
        best_rank = rank > best_rank ? rank : best_rank;
        rt_nearest_offer(&nearest, title->text);
    }
    return !*text || *column >= 0 ||
           rt_fail(report, "there is no column \"%s\"; the nearest is \"%s\"", text,
                   nearest.best ? nearest.best : "");
}

static bool gives_any(const Mapping *mapping, ColumnRole first, ColumnRole end) {
    for (ColumnRole role = first; role < end; role++) {
        if (mapping->columns[role] &&
            (json_is_number(mapping->columns[role]) || json_string_length(mapping->columns[role])))
            return true;
    }
    return false;
}

// One way of giving a place or a rotation displaces the others.
static void displace(Group *group, const Mapping *mapping, ColumnRole first, ColumnRole end) {
    for (ColumnRole kind = first; kind < end; kind += (ColumnRole)role_width(kind)) {
        for (int i = 0;
             gives_any(mapping, first, end) &&
             !gives_any(mapping, kind, kind + (ColumnRole)role_width(kind)) && i < role_width(kind);
             i++)
            group->columns[kind + i] = -1;
    }
}

// A position that is named chooses its group, and drops the others.
static bool apply_mapping(Columns *columns, const Mapping *mapping, Report *report) {
    int given[ROLES];
    for (ColumnRole role = 0; role < ROLES; role++) {
        char name[16];
        rt_choice_name(ROLE_NAMES, role, name, sizeof name);
        if (mapping->columns[role] &&
            !find_named(columns, mapping->columns[role], &given[role], report))
            return rt_fail_in(report, "--column %s", name);
    }
    Group *first = columns->groups.items;
    EACH (group, columns->groups) {
        if (mapping->columns[ROLE_X] && group->columns[ROLE_X] == given[ROLE_X])
            *first = *group;
    }
    columns->groups.count = gives_any(mapping, ROLE_X, ROLE_QX) ? 1 : columns->groups.count;
    displace(first, mapping, ROLE_X, ROLE_QX);
    displace(first, mapping, ROLE_QX, ROLES);
    for (ColumnRole role = 0; role < ROLES; role++) {
        if (mapping->columns[role])
            *(role == ROLE_TIME     ? &columns->time
              : role == ROLE_ENTITY ? &columns->entity
                                    : &first->columns[role]) = given[role];
    }
    return true;
}

static bool check_whole(const Columns *columns, Report *report) {
    const Group *group = columns->groups.items;
    const int *own = group->columns;
    bool has_place = group_place(group) == ROLE_X
                         ? (own[ROLE_X] >= 0) + (own[ROLE_Y] >= 0) + (own[ROLE_Z] >= 0) >= 2
                         : own[ROLE_LONGITUDE] >= 0 && own[ROLE_LATITUDE] >= 0;
    if (columns->time < 0 || !has_place)
        return rt_fail(report, "no column gives %s%s%s; if some do, name them: %s%s%s",
                       columns->time < 0 ? "the time" : "",
                       columns->time < 0 && !has_place ? " or " : "",
                       has_place ? "" : "a position (x, y and z, or longitude and latitude)",
                       columns->time < 0 ? "--column time=NAME" : "",
                       columns->time < 0 && !has_place ? " " : "",
                       has_place ? "" : "--column x=NAME --column y=NAME --column z=NAME");
    for (ColumnRole role = ROLE_QX; group_turn(group) == ROLE_QX && role <= ROLE_QW; role++) {
        if (own[role] < 0)
            return rt_fail(
                report, "a quaternion needs all of qx, qy, qz and qw; name the rest with --column");
    }
    return true;
}

static bool is_used(const Columns *columns, int column) {
    bool used = column == columns->time || column == columns->entity || column == columns->id;
    EACH (group, columns->groups) {
        for (ColumnRole role = ROLE_X; role < ROLES; role++)
            used |= group->columns[role] == column;
    }
    return used;
}

static bool holds_values(int column, Evidence evidence) {
    size_t values = 0, texts = 0;
    for (size_t i = 0; i < evidence.count; i++) {
        const char *text = row_cell(&evidence.first[i], column);
        bool is_value =
            cell_is_number(text) || strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0;
        values += is_value;
        texts += !is_value && cell_number(text, DECIMAL_POINT, &(double){0}) == CELL_TEXT;
    }
    return values > 10 * texts || (values && texts < 2);
}

static bool find_inputs(Columns *columns, Evidence evidence, const json_t *wanted, Report *report) {
    for (size_t i = 0; i < (json_is_string(wanted) ? 1 : json_array_size(wanted)); i++) {
        int column;
        if (!find_named(columns, json_is_string(wanted) ? wanted : json_array_get(wanted, i),
                        &column, report))
            return rt_fail_in(report, "--inputs");
        if (column >= 0)
            PUSH(columns->inputs, column);
    }
    for (int i = 0; (!wanted || json_is_true(wanted)) && i < (int)columns->titles.count; i++) {
        const ColumnTitle *title = &columns->titles.items[i];
        if (*title->key && (wanted || title_is_control(title)) && !is_used(columns, i) &&
            holds_values(i, evidence))
            PUSH(columns->inputs, i);
    }
    return true;
}

bool columns_find(Columns *columns, Evidence evidence, const Mapping *mapping, Report *report) {
    columns->time = columns->entity = columns->id = -1;
    for (int i = 0, best = 0; i < (int)columns->titles.count; i++) {
        int rank = time_rank(&columns->titles.items[i], i, evidence);
        columns->time = rank > best ? i : columns->time;
        best = rank > best ? rank : best;
    }
    groups_find(columns);
    if (!apply_mapping(columns, mapping, report) || !check_whole(columns, report))
        return false;
    if (!mapping->columns[ROLE_ENTITY]) {
        columns->entity = best_for_entities(columns, title_entity_rank, evidence);
        columns->id = best_for_entities(columns, title_id_rank, evidence);
        if (count_different(columns->id, evidence) < count_different(columns->entity, evidence))
            columns->id = -1;
    }
    size_t spare = 0;
    EACH (column, columns->spares) {
        if (!is_used(columns, *column) && !gives_any(mapping, ROLE_X, ROLE_QX))
            columns->spares.items[spare++] = *column;
    }
    columns->spares.count = spare;
    return find_inputs(columns, evidence, mapping->inputs, report);
}

void columns_free(Columns *columns) {
    free(columns->titles.items);
    free(columns->groups.items);
    free(columns->inputs.items);
    free(columns->spares.items);
    *columns = (Columns){0};
}
