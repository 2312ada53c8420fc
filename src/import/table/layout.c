// Finds a table's delimiter, its row of titles among any others, and the columns under them.
#include <ctype.h>

#include "import/table/table.h"

enum { MOST_ROWS_ABOVE = 200, MOST_DATA_ROWS = 2000 };

static const char NOT_A_NUMBER[] =
    "?"; // stands for the part of a vector that has too few or too many

const char *column_text(const TableColumn *column, const CsvRow *row, char buffer[TEXT_SIZE]) {
    const char *text = row_cell(row, column->cell);
    if (column->parts && strpbrk(text, DIGITS))
        return cell_vector(text, column->part, buffer) == column->parts ? buffer : NOT_A_NUMBER;
    return column->has_unit_in_cells && cell_unit(text, buffer) ? buffer : text;
}

static bool is_value(const char *text) {
    char buffer[TEXT_SIZE];
    return strpbrk(text, DIGITS) &&
           (!isnan(cell_time(text)) || cell_vector(text, 0, buffer) || cell_unit(text, buffer) ||
            cell_coordinate(text, &(double){0}));
}

typedef struct {
    size_t values, words;
} Contents;

static Contents contents_of(const CsvRow *row) {
    Contents contents = {0};
    for (size_t i = 0; i < row->count; i++) {
        if (is_value(row->cells[i]))
            contents.values++;
        else
            contents.words += *row->cells[i] != '\0';
    }
    return contents;
}

// The first under this title that has a digit.
static const char *example_cell(const Table *table, size_t cell) {
    EACH (row, table->data) {
        if (strpbrk(row_cell(row, cell), DIGITS))
            return row_cell(row, cell);
    }
    return "";
}

static int count_parts(const Table *table, size_t cell) {
    char buffer[TEXT_SIZE];
    const char *example = example_cell(table, cell);
    const int parts = cell_vector(example, 0, buffer);
    return parts <= 4 && isnan(cell_any_number(example)) ? parts : 0;
}

// Titles the parts of a vector, after its own title and how its cells are written.
static void title_part(TableColumn *column, const char *title, const char *example) {
    TableColumn whole = {0};
    column_set_title(&whole, title);
    const char *latitude = strstr(whole.key, "lat"), *longitude = strstr(whole.key, "lon");
    longitude = longitude ? longitude : strstr(whole.key, "lng");
    const bool says_order = latitude && longitude;
    const bool says_globe = says_order || mentions(whole.key, "gps");
    const bool may_be_globe =
        column->parts == 2 && *example != '(' && mentions(whole.key, "pos|loc|coord");
    const char *names = "x|y|z|w";
    if (strncmp(example, "P=", 2) == 0)
        names = "pitch|yaw|roll";
    else if (column->parts == 4 && (mentions(whole.key, "wxyz") || *example == 'W'))
        names = "w|x|y|z";
    else if (column->parts < 4 && (says_globe || may_be_globe))
        names = says_order && longitude < latitude ? "longitude|latitude|altitude"
                                                   : "latitude|longitude|altitude";
    // Unity, Godot and Unreal, which write brackets or labels, put w last.
    const bool may_be_w_first =
        column->parts == 4 && !strpbrk(example, "(=") && !mentions(whole.key, "xyz");
    column->is_guessed = may_be_w_first || (may_be_globe && !says_globe);
    char own[2 * TEXT_SIZE];
    snprintf(own, sizeof own, "%s.%s", whole.unit ? whole.key : title,
             choice_name(names, column->part).text);
    column_set_title(column, own);
    column->unit = whole.unit;
}

// A vector in one cell may have one title, or a title for each of its parts.
static void add_columns(Table *table, const char *const *titles, size_t count, size_t usual_cells) {
    size_t numbers = 0;
    for (size_t cell = 0; cell < usual_cells; cell++)
        numbers += (size_t)fmax(count_parts(table, cell), 1);
    const bool titles_parts = count > usual_cells && count >= numbers;
    size_t cell = 0;
    for (size_t title = 0; title < count; cell++) {
        const int parts = count_parts(table, cell);
        for (int part = 0; part < parts || part == 0; part++) {
            TableColumn column = {.cell = cell, .part = part, .parts = parts, .scale = 1};
            if (parts && !titles_parts)
                title_part(&column, titles[title], example_cell(table, cell));
            else
                column_set_title(&column, title < count ? titles[title] : "");
            title += titles_parts || part + 1 >= parts;
            PUSH(table->columns, column);
        }
    }
    table->most_cells = cell;
}

// A unit that no title gives may be in the cells, beside them, or in a row below or above the
// titles. `shift` is the cells by which those rows are to the right of the data.
static void find_units(Table *table, size_t shift) {
    const CsvRow *titles = table->titles, *above = NULL;
    if (titles && titles > table->first_rows.rows.items && titles[-1].count + 1 >= titles->count &&
        !contents_of(titles - 1).values)
        above = titles - 1;
    EACH (column, table->columns) {
        char buffer[TEXT_SIZE];
        const Unit *own = cell_unit(example_cell(table, column->cell), buffer);
        column->has_unit_in_cells = own != NULL;
        column->unit = own ? own : column->unit;
        for (const CsvRow *row = titles ? titles + 1 : table->data.items;
             !column->unit && row < table->data.items; row++)
            column->unit = row->count > 2 ? unit_named(row_cell(row, column->cell + shift)) : NULL;
        if (!column->unit && above)
            column->unit = unit_named(row_cell(above, column->cell + shift));
        if (!column->unit && table->data.count &&
            column + 1 < table->columns.items + table->columns.count &&
            (!*column[1].key || mentions(column[1].key, "unit")))
            column->unit = unit_named(row_cell(table->data.items, column->cell + 1));
    }
}

static const char *skip_punctuation(const char *text) {
    while (ispunct((unsigned char)*text))
        text++;
    return text;
}

// Titles are one cell to the right of the data if they are written as a comment, "# time x y", or
// if they declare a kind of tagged row: "$COL,GNSS,time" over "$GNSS,12:00".
static size_t find_shift(Table *table) {
    const CsvRow *titles = table->titles;
    if (table->sheet.delimiter == ' ' && !*skip_punctuation(titles->cells[0]))
        return 1;
    const char *kind = skip_punctuation(row_cell(titles, 1));
    EACH (row, table->data) {
        if (*kind && row->count < titles->count &&
            strcmp(skip_punctuation(row->cells[0]), kind) == 0) {
            table->tag = row->cells[0];
            return 1;
        }
    }
    return 0;
}

// A row of data with the number of cells that most have, by a Boyer-Moore majority vote; or NULL
// with no data.
static const CsvRow *usual_row(const Table *table) {
    const CsvRow *usual = NULL;
    size_t margin = 0;
    EACH (row, table->data) {
        if (table->tag && strcmp(row->cells[0], table->tag) != 0)
            continue;
        usual = margin ? usual : row;
        margin = row->count == usual->count ? margin + 1 : margin - 1;
    }
    return usual;
}

// Motion capture titles several columns "X", under a row that says "Rotation" or "Position".
static char *full_title(const Table *table, const CsvRow *titles, size_t cell) {
    size_t namesakes = 0;
    for (size_t i = 0; strlen(titles->cells[cell]) == 1 && i < titles->count && namesakes < 2; i++)
        namesakes += strcmp(titles->cells[i], titles->cells[cell]) == 0;
    const bool has_heading = titles > table->first_rows.rows.items &&
                             titles[-1].count == titles->count && !contents_of(titles - 1).values;
    return has_heading && (namesakes > 1 || strcmp(titles->cells[cell], "W") == 0)
               ? rt_format("%s %s", titles[-1].cells[cell], titles->cells[cell])
               : rt_copy_text(titles->cells[cell]);
}

// Rows may leave out remarks at their end, but numbers only if many rows do.
static size_t count_needed_cells(Table *table, const CsvRow *usual) {
    size_t needed = usual->count < table->most_cells ? usual->count : table->most_cells,
           short_rows = 0;
    while (needed && !is_value(usual->cells[needed - 1]))
        needed--;
    EACH (row, table->data)
        short_rows += row->count < needed && !table->tag && contents_of(row).values > 2;
    table->has_optional_cells = short_rows > 2 && 10 * short_rows > table->data.count;
    return table->has_optional_cells ? 0 : needed;
}

// With no row of titles they are the mapping's, or else blank.
static bool try_layout(Table *table, const CsvRow *titles, const CsvRow *data, Report *report) {
    const CsvRow *end = table->first_rows.rows.items + table->first_rows.rows.count;
    for (int i = 0; i < MOST_ROWS_ABOVE && data < end && contents_of(data).values < 2; i++)
        data++;
    table->data.items = data;
    table->data.count = end - data < MOST_DATA_ROWS ? (size_t)(end - data) : MOST_DATA_ROWS;
    table->titles = titles;
    table->tag = NULL;
    table->columns.count = 0;
    const size_t shift = titles ? find_shift(table) : 0;
    const CsvRow *usual = usual_row(table);
    const json_t *given = titles ? NULL : table->mapping.titles;
    const size_t cells = usual ? usual->count : 0;
    const size_t count = titles ? titles->count - shift : given ? json_array_size(given) : cells;
    char **texts = rt_alloc(count + 1, sizeof *texts);
    for (size_t i = 0; i < count; i++)
        texts[i] = titles ? full_title(table, titles, i + shift)
                          : rt_copy_text(given ? json_string_value(json_array_get(given, i)) : "");
    add_columns(table, (const char *const *)texts, count, cells);
    for (size_t i = 0; i < count; i++)
        free(texts[i]);
    free(texts);
    find_units(table, shift);
    table->has_optional_cells = false;
    table->least_cells = given || !usual ? 0 : count_needed_cells(table, usual);
    table->most_cells = given ? SIZE_MAX : table->most_cells;
    return table_find_roles(table, report);
}

// Of the rows that fail, the one most like titles says why.
typedef struct {
    size_t likeness;
    Report report;
} Failure;

static bool is_over_data(const Table *table, const CsvRow *row) {
    const CsvRow *end = table->first_rows.rows.items + table->first_rows.rows.count;
    for (const CsvRow *below = row + 1; below < end && below <= row + 3; below++) {
        if (contents_of(below).values >= 2 && below->count + 2 >= row->count)
            return true;
    }
    return false;
}

static bool try_delimiter(Table *table, Failure *failure) {
    const bool is_by_number = json_is_number(table->given->columns[ROLE_TIME]) ||
                              json_is_number(table->given->columns[ROLE_X]);
    for (size_t i = 0; i < table->first_rows.rows.count && i < MOST_ROWS_ABOVE; i++) {
        const CsvRow *row = &table->first_rows.rows.items[i];
        const Contents contents = contents_of(row);
        const bool is_data = contents.values >= 2 && contents.values >= contents.words;
        const bool is_among_data =
            contents.values >= 2 && i > 0 && contents_of(row - 1).values >= 2;
        const bool is_titles =
            !is_data && !is_among_data && contents.words >= 2 && !table->given->titles;
        const bool is_likely = is_titles && is_over_data(table, row);
        Report report = {0};
        if (is_data && !is_by_number && !table->mapping.titles)
            rt_fail(&report, "no row names the columns; %s",
                    row->count == 8 ? "if they are time, x, y, z, qx, qy, qz and qw with z up, "
                                      "give --logger tum; or else list their titles with --titles"
                                    : "list their titles in order, as in --titles time,x,y,z");
        else if (!is_data && !(is_by_number ? is_likely : is_titles))
            continue;
        else if (try_layout(table, is_data ? NULL : row, is_data ? row : row + 1, &report))
            return true;
        const size_t likeness = is_data ? contents.values > 2 : is_likely ? 1 + contents.words : 0;
        if (likeness > failure->likeness) {
            *failure = (Failure){.likeness = likeness, .report = report};
            if (!is_data)
                rt_add_context(&failure->report, "line %zu", row->line);
        }
    }
    return false;
}

bool table_find_layout(Table *table) {
    Failure failure = {0};
    // A comma may be in the numbers of any of the others.
    for (const char *delimiter = "\t;|, "; *delimiter; delimiter++) {
        table->sheet.delimiter = *delimiter;
        batch_free(&table->first_rows);
        table->first_rows = sheet_first_rows(&table->sheet);
        if (try_delimiter(table, &failure))
            return true;
    }
    return rt_fail(table->report, "%s",
                   failure.likeness ? failure.report.message : NOT_A_REPLAY_MESSAGE);
}
