// Parses a .replay file: a header of "key: value" lines, and then a block of rows of numbers for
// each kart. A "size:" line starts each block.
#include "import/stk/race.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

#include "import/stk/xml.h"
#include "import/teleport.h"
#include "io/read.h"

enum { MAX_KARTS = 256 };
enum { VERSION_3_COLUMNS = 19, VERSION_4_COLUMNS = 26 };

// The first columns of a row.
enum {
    KART_COLUMN_TIME = 0,
    KART_COLUMN_POSITION = 1,
    KART_COLUMN_ROTATION = 4,
    KART_COLUMN_SPEED = 8,
    KART_COLUMN_STEERING = 9,
    KART_COLUMN_SUSPENSION = 10,
    KART_COLUMN_SKID_PHASE = 14, // only in version 4
};

// The last columns of a row, in both versions.
enum { TAIL_NITRO, TAIL_ZIPPER, TAIL_SPARKS, TAIL_RED_SPARKS, TAIL_JUMPING, TAIL_COLUMN_COUNT };

typedef struct {
    StkRace *race;
    Report *report;
    long version;
    size_t block_count;      // of the blocks of rows that have started
    long declared_row_count; // of the latest block
} RaceParser;

// Works in place, and returns the first character that is left.
static char *trim(char *text) {
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

static bool equals_ignoring_case(const char *a, const char *b) {
    return g_ascii_strcasecmp(a, b) == 0;
}

// `value` is the kart's name, and then perhaps the player's, escaped as in XML.
static void add_kart(StkRace *race, const char *value) {
    size_t name_length = strcspn(value, " \t");
    const char *player_name = value + name_length;
    player_name += strspn(player_name, " \t");
    PUSH(race->karts, (StkKart){.name = rt_format("%.*s", (int)name_length, value),
                                .player_name = *player_name ? xml_unescape(player_name) : NULL});
}

// Keys that do not affect the film, and those of later versions of the game, are skipped.
static bool parse_key(RaceParser *parser, const char *key, const char *value) {
    StkRace *race = parser->race;
    if (equals_ignoring_case(key, "version")) {
        parser->version = strtol(value, NULL, 10);
        if (parser->version != 3 && parser->version != 4)
            return rt_fail(parser->report, "replay version %s; only versions 3 and 4 are read",
                           value);
    } else if (equals_ignoring_case(key, "kart")) {
        if (race->karts.count == MAX_KARTS)
            return rt_fail(parser->report, "too many karts; the limit is %d", MAX_KARTS);
        add_kart(race, value);
    } else if (equals_ignoring_case(key, "kart_color") && race->karts.count) {
        const double hue = g_ascii_strtod(value, NULL); // the game keeps only its hundredths
        race->karts.items[race->karts.count - 1].hue =
            hue > 0 && hue <= 1 ? floor(100 * hue + 1e-6) / 100 : 0;
    } else if (equals_ignoring_case(key, "track")) {
        free(race->track_name);
        race->track_name = rt_copy_text(value);
    } else if (equals_ignoring_case(key, "reverse")) {
        race->is_reversed = strtol(value, NULL, 10) != 0;
    } else if (equals_ignoring_case(key, "difficulty")) {
        race->difficulty = (int)clamp((double)strtol(value, NULL, 10), 0, 3);
    } else if (equals_ignoring_case(key, "mode")) {
        race->is_egg_hunt = equals_ignoring_case(value, "egg-hunt");
        race->has_gift_boxes = !race->is_egg_hunt && !equals_ignoring_case(value, "time-trial");
    } else if (equals_ignoring_case(key, "size")) {
        parser->block_count++;
        if (parser->block_count > race->karts.count)
            return rt_fail(parser->report, "there are more blocks of rows than \"kart:\" lines");
        parser->declared_row_count = strtol(value, NULL, 10);
    }
    return true;
}

static bool parse_numbers(RaceParser *parser, const char *line, double *numbers,
                          size_t expected_count) {
    const double max_magnitude = 1e9;
    size_t count = 0;
    while (*line) {
        char *end;
        double number = strtod(line, &end);
        bool is_whole_word = end != line && (!*end || isspace((unsigned char)*end));
        if (!is_whole_word || !(fabs(number) < max_magnitude))
            return rt_fail(parser->report, "column %zu is not a usable number", count + 1);
        if (count < expected_count)
            numbers[count] = number;
        count++;
        line = end;
    }
    if (count != expected_count)
        return rt_fail(parser->report, "the row has %zu numbers; version %ld has %zu", count,
                       parser->version, expected_count);
    return true;
}

static bool parse_row(RaceParser *parser, const char *line) {
    if (!parser->block_count)
        return rt_fail(parser->report, "expected \"key: value\"");
    size_t column_count = parser->version == 3 ? VERSION_3_COLUMNS : VERSION_4_COLUMNS;
    double columns[VERSION_4_COLUMNS] = {0};
    if (!parse_numbers(parser, line, columns, column_count))
        return false;
    const double *tail = columns + column_count - TAIL_COLUMN_COUNT;
    KartState state = {.time = columns[KART_COLUMN_TIME],
                       .position = vec_load(columns + KART_COLUMN_POSITION),
                       .rotation = quat_normalize(quat_load(columns + KART_COLUMN_ROTATION)),
                       .speed = columns[KART_COLUMN_SPEED],
                       .steering = columns[KART_COLUMN_STEERING],
                       .burns_nitro = tail[TAIL_NITRO] > 0,
                       .has_zipper_boost = tail[TAIL_ZIPPER] != 0,
                       .is_jumping = tail[TAIL_JUMPING] != 0,
                       .has_sparks = tail[TAIL_SPARKS] > 0,
                       .has_red_sparks = tail[TAIL_RED_SPARKS] != 0};
    for (int wheel = 0; wheel < WHEEL_COUNT; wheel++)
        state.suspension_length[wheel] = columns[KART_COLUMN_SUSPENSION + wheel];
    if (parser->version != 3)
        state.skid_phase = (SkidPhase)(int)columns[KART_COLUMN_SKID_PHASE];
    StkKart *kart = &parser->race->karts.items[parser->block_count - 1];
    if (kart->states.count && state.time < kart->states.items[kart->states.count - 1].time)
        return rt_fail(parser->report, "time runs backwards");
    PUSH(kart->states, state);
    return true;
}

static bool parse_line(RaceParser *parser, char *line) {
    char *colon = strchr(line, ':');
    if (colon) {
        *colon = '\0';
        return parse_key(parser, trim(line), trim(colon + 1));
    }
    if (!*line || equals_ignoring_case(line, "kart_list_end"))
        return true;
    return parse_row(parser, line);
}

// Cuts `text` up in place.
static bool parse_lines(RaceParser *parser, char *text, const char *path) {
    char *line = text;
    for (size_t line_number = 1; line; line_number++) {
        char *newline = strchr(line, '\n');
        if (newline)
            *newline = '\0';
        // A last row with no newline may have been cut anywhere. check_complete warns of that.
        if (!parse_line(parser, trim(line)) && (newline || !parser->block_count))
            return rt_fail_in(parser->report, "%s:%zu", path, line_number);
        line = newline ? newline + 1 : NULL;
    }
    return true;
}

static bool check_complete(const RaceParser *parser, const char *path) {
    const StkRace *race = parser->race;
    if (!race->track_name)
        return rt_fail(parser->report, "%s: the replay names no track", path);
    if (!race->karts.count)
        return rt_fail(parser->report, "%s: the replay names no kart", path);
    EACH (kart, race->karts) {
        if (!kart->states.count)
            return rt_fail(parser->report, "%s: the replay has no rows for the kart %s", path,
                           kart->name);
    }
    const StkKart *last_kart = &race->karts.items[race->karts.count - 1];
    if ((long)last_kart->states.count < parser->declared_row_count)
        rt_warn(parser->report, "%s: cut short; it has %zu of its %ld rows", path,
                last_kart->states.count, parser->declared_row_count);
    return true;
}

bool stk_race_read(const char *path, StkRace *race, Report *report) {
    *race = (StkRace){0};
    Bytes text = {0};
    if (!io_read_file(path, &text, report))
        return false;
    RaceParser parser = {.race = race, .report = report};
    char *first_line = (char *)rt_skip_bom((char *)text.items);
    bool ok = parse_lines(&parser, first_line, path) && check_complete(&parser, path);
    rt_bytes_free(&text);
    if (!ok)
        stk_race_free(race);
    return ok;
}

void stk_race_free(StkRace *race) {
    EACH (kart, race->karts) {
        free(kart->name);
        free(kart->player_name);
        free(kart->states.items);
    }
    free(race->karts.items);
    free(race->track_name);
    *race = (StkRace){0};
}

bool kart_was_rescued(const KartState *before, const KartState *after) {
    const StepLimit limit = {.distance = 2, .speed = 75}; // faster than any kart drives or falls
    PathStep step = {.distance = vec_distance(before->position, after->position),
                     .seconds = after->time - before->time};
    return step_is_long(limit, step);
}
