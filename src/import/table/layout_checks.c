// Warns of whatever was guessed or left out when a table's columns were given their roles.
#include "import/table/table.h"

static void warn_of_unused_columns(const Table *table) {
    const PoseGroup *group = &table->groups.items[0];
    const TableColumn *position = group->columns[group->position_role];
    bool looks_for_duplicate = position && !table->user_mapping->columns[group->position_role];
    const bool lacks_rotation = group->rotation_role == NO_ROLE && !table->user_mapping->facing;
    EACH (column, table->columns) {
        if (looks_for_duplicate && !column->is_used && *column->key &&
            strcmp(column->title, position->title) == 0) {
            table_warn(table,
                       "several columns are titled \"%s\"; the first was taken. --column, with a "
                       "number, settles it",
                       column->title);
            looks_for_duplicate = false;
        }
        if (lacks_rotation && is_any_word(WORDS("q0", "quat0", "quaternion0"), column->key))
            table_warn(table,
                       "\"%s\" may begin a quaternion, in either order, and was left out. --column "
                       "qw=NAME, with qx, qy and qz, reads it",
                       column->title);
    }
}

static void warn_of_guessed_roles(const Table *table) {
    EACH (column, table->columns) {
        if (column->is_used && column->is_role_guessed && column->component == 0)
            table_warn(table, "\"%s\" was taken to be %s. --column settles it", column->title,
                       column->component_count ? "the first number in its cell" : "the altitude");
    }
}

static bool check_title_count(const Table *table) {
    size_t cell_count = 0;
    EACH (row, table->first_data_rows) {
        if (row->count > cell_count)
            cell_count = row->count;
    }
    size_t title_count = 0;
    EACH (column, table->columns) {
        if (*column->title)
            title_count = column->cell + 1;
    }
    if (cell_count >= title_count || !cell_count)
        return true;
    // Only a time in the first column shows that the titles without cells are the last ones.
    if (table->clock.time_column != table->columns.items)
        return rt_fail(
            table->report,
            "the rows have %zu cells, under %zu titles; list the titles of the cells with --titles",
            cell_count, title_count);
    table_warn(table,
               "the rows have %zu cells, under %zu titles; they were taken from the left. --titles "
               "settles it",
               cell_count, title_count);
    return true;
}

bool table_check_layout(const Table *table) {
    warn_of_unused_columns(table);
    if (table->has_optional_cells)
        table_warn(table, "many rows have fewer cells than the rest; they were taken from the "
                          "left. --titles settles it");
    const TableColumn *ignored = table->ignored_position_column;
    if (ignored && !ignored->is_used)
        table_warn(table, "\"%s\" may begin a position too, and was left out. --column settles it",
                   ignored->title);
    warn_of_guessed_roles(table);
    return check_title_count(table);
}
