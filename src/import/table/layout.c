// Finds a table's delimiter, its row of titles among any others, and the columns below them. It
// tries each candidate until the columns have all the roles, such as time and x, that a table
// needs.
#include <glib.h>

#include "base/string_list.h"
#include "import/table/table.h"

enum { MAX_PREAMBLE_ROWS = 200, MAX_FIRST_DATA_ROWS = 2000 };
enum { MIN_DATA_VALUES = 2, MIN_TITLES = 2 }; // in a row
enum { MAX_VECTOR_COMPONENTS = 4 };

const char *column_text(const TableColumn *column, const CsvRow *row, char buffer[CELL_TEXT_SIZE]) {
    const char *text = row_cell(row, column->cell);
    if (column->component_count && strpbrk(text, DIGITS)) {
        // A vector with too few or too many components gives text that is no number.
        const int count = cell_parse_vector(text, column->component, buffer);
        return count == column->component_count ? buffer : "?";
    }
    return column->has_unit_in_cells && cell_parse_unit(text, buffer) ? buffer : text;
}

// ---- What rows hold

// Whether the text is a number, a time, a vector or a coordinate.
static bool is_value(const char *text) {
    char buffer[CELL_TEXT_SIZE];
    double degrees;
    return strpbrk(text, DIGITS) &&
           (!isnan(cell_time_or_nan(text)) || cell_parse_vector(text, 0, buffer) ||
            cell_parse_unit(text, buffer) || cell_parse_coordinate(text, &degrees));
}

// Counts of cells. An empty cell is of neither kind.
typedef struct {
    size_t values, texts;
} CellCounts;

static CellCounts count_cells(const CsvRow *row) {
    CellCounts counts = {0};
    for (size_t i = 0; i < row->count; i++) {
        if (is_value(row->cells[i]))
            counts.values++;
        else if (*row->cells[i])
            counts.texts++;
    }
    return counts;
}

static bool may_be_data(const CsvRow *row) {
    return count_cells(row).values >= MIN_DATA_VALUES;
}

static const CsvRow *end_of_first_rows(const Table *table) {
    return table->first_rows.rows.items + table->first_rows.rows.count;
}

// The row above the titles if it has no values, and otherwise NULL.
static const CsvRow *heading_row(const Table *table) {
    const CsvRow *titles = table->title_row;
    if (!titles || titles == table->first_rows.rows.items || count_cells(titles - 1).values)
        return NULL;
    return titles - 1;
}

// The first text with a digit that the data has in this cell, or "".
static const char *example_cell(const Table *table, size_t cell) {
    EACH (row, table->first_data_rows) {
        if (strpbrk(row_cell(row, cell), DIGITS))
            return row_cell(row, cell);
    }
    return "";
}

// ---- Columns

// 0 if the cell holds no vector.
static int count_components(const Table *table, size_t cell) {
    char buffer[CELL_TEXT_SIZE];
    const char *example = example_cell(table, cell);
    const int count = cell_parse_vector(example, 0, buffer);
    return count <= MAX_VECTOR_COMPONENTS && isnan(cell_number_or_nan(example)) ? count : 0;
}

// Titles one component of a vector, by the vector's own title and by how its cells are written.
static void set_component_title(TableColumn *column, const char *title, const char *example) {
    static const char *const xyzw[] = {"x", "y", "z", "w"};
    static const char *const wxyz[] = {"w", "x", "y", "z"};
    // Unreal writes a rotator as "P=1 Y=2 R=3". The last name is only there for a stray fourth
    // number.
    static const char *const rotator[] = {"pitch", "yaw", "roll", "roll"};
    static const char *const longitude_first[] = {"longitude", "latitude", "altitude"};
    static const char *const latitude_first[] = {"latitude", "longitude", "altitude"};

    TableColumn vector = {0};
    column_set_title(&vector, title);
    const char *latitude = strstr(vector.key, "lat");
    const char *longitude = strstr(vector.key, "lon");
    if (!longitude)
        longitude = strstr(vector.key, "lng");
    const bool names_both = latitude && longitude;
    const bool is_geographic = names_both || strstr(vector.key, "gps");
    const bool may_be_geographic = column->component_count == 2 && *example != '(' &&
                                   contains_any_word(WORDS("pos", "loc", "coord"), vector.key);
    const bool is_quaternion = column->component_count == 4;

    const char *const *names = xyzw;
    if (g_str_has_prefix(example, "P="))
        names = rotator;
    else if (is_quaternion && (strstr(vector.key, "wxyz") || *example == 'W'))
        names = wxyz;
    else if (!is_quaternion && (is_geographic || may_be_geographic))
        names = names_both && longitude < latitude ? longitude_first : latitude_first;
    // Unity, Godot and Unreal, which write brackets or labels, put w last.
    const bool may_have_w_first =
        is_quaternion && !strpbrk(example, "(=") && !strstr(vector.key, "xyz");
    column->is_role_guessed = may_have_w_first || (may_be_geographic && !is_geographic);

    char component_title[2 * CELL_TEXT_SIZE];
    snprintf(component_title, sizeof component_title, "%s.%s", vector.unit ? vector.key : title,
             names[column->component]);
    column_set_title(column, component_title);
    column->unit = vector.unit;
}

// A vector in one cell may have one title, or a title for each of its components.
static void add_columns(Table *table, const StringList *titles, size_t usual_cell_count) {
    size_t number_count = 0;
    for (size_t cell = 0; cell < usual_cell_count; cell++)
        number_count += (size_t)fmax(count_components(table, cell), 1);
    const bool has_component_titles =
        titles->count > usual_cell_count && titles->count >= number_count;
    size_t cell = 0;
    for (size_t title = 0; title < titles->count; cell++) {
        const int component_count = count_components(table, cell);
        for (int component = 0; component < MAX(component_count, 1); component++) {
            TableColumn column = {.cell = cell,
                                  .component = component,
                                  .component_count = component_count,
                                  .scale = 1};
            if (component_count && !has_component_titles)
                set_component_title(&column, titles->items[title], example_cell(table, cell));
            else
                column_set_title(&column, title < titles->count ? titles->items[title] : "");
            PUSH(table->columns, column);
            if (has_component_titles)
                title++;
        }
        if (!has_component_titles)
            title++;
    }
    table->max_cells = cell;
}

// ---- Units

// In the rows between the titles and the data.
static const Unit *unit_below_titles(const Table *table, size_t cell) {
    if (!table->title_row)
        return NULL;
    for (const CsvRow *row = table->title_row + 1; row < table->first_data_rows.items; row++) {
        const Unit *unit = row->count > 2 ? unit_named(row_cell(row, cell)) : NULL;
        if (unit)
            return unit;
    }
    return NULL;
}

// In the first row of data, if the next column has no title or is titled as a unit.
static const Unit *unit_in_next_column(const Table *table, const TableColumn *column) {
    const TableColumn *next = column + 1;
    if (!table->first_data_rows.count || next == table->columns.items + table->columns.count)
        return NULL;
    if (*next->key && !strstr(next->key, "unit"))
        return NULL;
    return unit_named(row_cell(table->first_data_rows.items, column->cell + 1));
}

// A unit in the cells overrides the title's. One that neither gives may be in a row below or above
// the titles, or beside the cells.
static void find_units(Table *table, size_t title_shift) {
    const CsvRow *heading = heading_row(table);
    const bool may_have_units_above = heading && heading->count + 1 >= table->title_row->count;
    EACH (column, table->columns) {
        char buffer[CELL_TEXT_SIZE];
        const Unit *cell_unit = cell_parse_unit(example_cell(table, column->cell), buffer);
        column->has_unit_in_cells = cell_unit != NULL;
        if (cell_unit)
            column->unit = cell_unit;
        if (!column->unit)
            column->unit = unit_below_titles(table, column->cell + title_shift);
        if (!column->unit && may_have_units_above)
            column->unit = unit_named(row_cell(heading, column->cell + title_shift));
        if (!column->unit)
            column->unit = unit_in_next_column(table, column);
    }
}

// ---- One candidate layout

static const char *skip_punctuation(const char *text) {
    while (g_ascii_ispunct(*text))
        text++;
    return text;
}

// How many cells the titles are to the right of their data. That is 1 if they are written as a
// comment, "# time x y", or if they declare a kind of tagged row: "$COL,GNSS,time" over
// "$GNSS,12:00". The latter also sets the table's row tag.
static size_t find_title_shift(Table *table) {
    const CsvRow *titles = table->title_row;
    if (!titles)
        return 0;
    if (table->file.delimiter == ' ' && !*skip_punctuation(titles->cells[0]))
        return 1;
    const char *tag = skip_punctuation(row_cell(titles, 1));
    EACH (row, table->first_data_rows) {
        if (*tag && row->count < titles->count &&
            strcmp(skip_punctuation(row->cells[0]), tag) == 0) {
            table->row_tag = row->cells[0];
            return 1;
        }
    }
    return 0;
}

// A row of data with the count of cells that most have, by a Boyer-Moore majority vote; or NULL if
// there is no data.
static const CsvRow *find_usual_row(const Table *table) {
    const CsvRow *usual = NULL;
    size_t margin = 0;
    EACH (row, table->first_data_rows) {
        if (table->row_tag && strcmp(row->cells[0], table->row_tag) != 0)
            continue;
        if (margin == 0)
            usual = row;
        margin = row->count == usual->count ? margin + 1 : margin - 1;
    }
    return usual;
}

// Whether a title is one letter that needs its heading to make sense.
static bool is_bare_axis(const CsvRow *titles, size_t cell) {
    const char *title = titles->cells[cell];
    if (strlen(title) != 1)
        return false;
    for (size_t other = 0; other < titles->count; other++) {
        if (other != cell && strcmp(titles->cells[other], title) == 0)
            return true;
    }
    return *title == 'W';
}

// With no row of titles, the titles are the mapping's, or else blank.
static StringList collect_titles(const Table *table, size_t title_shift, size_t usual_cell_count) {
    StringList titles = {0};
    const CsvRow *row = table->title_row;
    const json_t *given = table->mapping.titles;
    if (row) {
        // Motion capture titles several columns "X", under a row that says "Rotation" or
        // "Position".
        const CsvRow *heading = heading_row(table);
        const bool has_headings = heading && heading->count == row->count;
        for (size_t cell = title_shift; cell < row->count; cell++) {
            char *title = has_headings && is_bare_axis(row, cell)
                              ? rt_format("%s %s", heading->cells[cell], row->cells[cell])
                              : rt_copy_text(row->cells[cell]);
            PUSH(titles, title);
        }
    } else {
        const size_t count = given ? json_array_size(given) : usual_cell_count;
        for (size_t i = 0; i < count; i++)
            PUSH(titles, rt_copy_text(given ? json_string_value(json_array_get(given, i)) : ""));
    }
    return titles;
}

// A row may leave out remarks at its end. It may leave out numbers only if over a tenth of the rows
// do.
static void find_min_cells(Table *table, const CsvRow *usual_row) {
    size_t needed = MIN(usual_row->count, table->max_cells);
    while (needed && !is_value(usual_row->cells[needed - 1]))
        needed--;
    size_t short_row_count = 0;
    EACH (row, table->first_data_rows) {
        if (row->count < needed && !table->row_tag && count_cells(row).values > MIN_DATA_VALUES)
            short_row_count++;
    }
    table->has_optional_cells =
        short_row_count > 2 && 10 * short_row_count > table->first_data_rows.count;
    table->min_cells = table->has_optional_cells ? 0 : needed;
}

// `title_row` may be NULL. The data starts at `data` or soon after.
static bool try_layout(Table *table, const CsvRow *title_row, const CsvRow *data, Report *report) {
    const CsvRow *end = end_of_first_rows(table);
    for (int i = 0; i < MAX_PREAMBLE_ROWS && data < end && !may_be_data(data); i++)
        data++;
    table->first_data_rows.items = data;
    table->first_data_rows.count = (size_t)MIN(end - data, MAX_FIRST_DATA_ROWS);
    table->title_row = title_row;
    table->row_tag = NULL;
    table->columns.count = 0;
    table->has_optional_cells = false;
    table->min_cells = 0;

    const size_t title_shift = find_title_shift(table);
    const CsvRow *usual_row = find_usual_row(table);
    const size_t usual_cell_count = usual_row ? usual_row->count : 0;
    StringList titles = collect_titles(table, title_shift, usual_cell_count);
    add_columns(table, &titles, usual_cell_count);
    string_list_free(&titles);
    find_units(table, title_shift);
    const bool uses_mapping_titles = !title_row && table->mapping.titles;
    if (uses_mapping_titles)
        table->max_cells = SIZE_MAX;
    else if (usual_row)
        find_min_cells(table, usual_row);
    return table_find_roles(table, report);
}

// ---- The search

// If every candidate fails, the likeliest one says why.
typedef struct {
    size_t likelihood; // 0 if it is not worth reporting
    Report report;
} LayoutFailure;

static bool try_as_first_data_row(Table *table, const CsvRow *row, bool has_numbered_columns,
                                  Report *report) {
    enum { TUM_CELL_COUNT = 8 };
    if (has_numbered_columns || table->mapping.titles)
        return try_layout(table, NULL, row, report);
    return rt_fail(report, "no row names the columns; %s",
                   row->count == TUM_CELL_COUNT
                       ? "if they are time, x, y, z, qx, qy, qz and qw with z up, "
                         "give --logger tum; or else list their titles with --titles"
                       : "list their titles in order, as in --titles time,x,y,z");
}

// Whether one of the next few rows is data, with nearly as many cells or more.
static bool is_above_data(const Table *table, const CsvRow *row) {
    enum { MAX_ROWS_BELOW = 3, MAX_MISSING_CELLS = 2 };
    const size_t rows_below = (size_t)(end_of_first_rows(table) - row) - 1;
    for (size_t i = 1; i <= MIN(rows_below, MAX_ROWS_BELOW); i++) {
        if (may_be_data(&row[i]) && row[i].count + MAX_MISSING_CELLS >= row->count)
            return true;
    }
    return false;
}

// Tries a row as the titles or as the first data, whichever it looks like.
static bool try_row(Table *table, const CsvRow *row, LayoutFailure *failure) {
    const ImportMapping *user_mapping = table->user_mapping;
    const bool has_numbered_columns = json_is_number(user_mapping->columns[ROLE_TIME]) ||
                                      json_is_number(user_mapping->columns[ROLE_X]);
    const CellCounts counts = count_cells(row);
    const bool has_values = counts.values >= MIN_DATA_VALUES;
    if (has_values && counts.values >= counts.texts) {
        failure->likelihood = counts.values > MIN_DATA_VALUES ? 1 : 0;
        return try_as_first_data_row(table, row, has_numbered_columns, &failure->report);
    }
    const bool is_among_data =
        has_values && row > table->first_rows.rows.items && may_be_data(row - 1);
    if (is_among_data || counts.texts < MIN_TITLES || user_mapping->titles)
        return false;
    const bool is_likely = is_above_data(table, row);
    if (has_numbered_columns && !is_likely)
        return false;
    failure->likelihood = is_likely ? 1 + counts.texts : 0;
    return try_layout(table, row, row + 1, &failure->report) ||
           rt_fail_in(&failure->report, "line %zu", row->line);
}

static bool try_delimiter(Table *table, char delimiter, LayoutFailure *likeliest_failure) {
    table->file.delimiter = delimiter;
    csv_batch_free(&table->first_rows);
    table->first_rows = csv_file_first_rows(&table->file);
    for (size_t i = 0; i < table->first_rows.rows.count && i < MAX_PREAMBLE_ROWS; i++) {
        LayoutFailure failure = {0};
        if (try_row(table, &table->first_rows.rows.items[i], &failure))
            return true;
        if (failure.likelihood > likeliest_failure->likelihood)
            *likeliest_failure = failure;
    }
    return false;
}

bool table_find_layout(Table *table) {
    // The comma comes late, since it may be the decimal mark in a table with another delimiter.
    static const char delimiters[] = {'\t', ';', '|', ',', ' '};
    LayoutFailure failure = {0};
    for (size_t i = 0; i < COUNT_OF(delimiters); i++) {
        if (try_delimiter(table, delimiters[i], &failure))
            return true;
    }
    return rt_fail(table->report, "%s",
                   failure.likelihood ? failure.report.message : NOT_A_REPLAY_MESSAGE);
}
