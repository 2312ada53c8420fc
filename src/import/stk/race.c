#include "import/stk/race.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "import/stk/xml.h"
#include "io/read.h"

enum { COLUMNS_V3 = 19, COLUMNS_V4 = 26, MOST_KARTS = 256 };

typedef struct {
    StkRace *race;
    Report *report;
    long version;
    size_t karts_begun;
    long rows_promised; // by the latest "size:" line
} Parser;

static char *trim(char *text) {
    while (isspace((unsigned char)*text))
        text++;
    for (char *end = text + strlen(text); end > text && isspace((unsigned char)end[-1]);)
        *--end = 0;
    return text;
}

static void read_kart(Parser *parser, const char *value) {
    int length = (int)strcspn(value, " \t");
    const char *player = value + length + strspn(value + length, " \t");
    PUSH(parser->race->karts,
         (StkKart){rt_format("%.*s", length, value), *player ? xml_unescape(player) : NULL});
}

// Keys that say nothing about the picture, and those of later games, are passed over.
static bool read_key(Parser *parser, const char *key, const char *value) {
    StkRace *race = parser->race;
    if (strcasecmp(key, "version") == 0) {
        parser->version = strtol(value, NULL, 10);
        if (parser->version != 3 && parser->version != 4)
            return rt_fail(parser->report, "replay version %s; only versions 3 and 4 are read",
                           value);
    } else if (strcasecmp(key, "kart") == 0) {
        if (race->karts.count == MOST_KARTS)
            return rt_fail(parser->report, "too many karts; the limit is %d", MOST_KARTS);
        read_kart(parser, value);
    } else if (strcasecmp(key, "track") == 0) {
        free(race->track);
        race->track = rt_copy_text(value);
    } else if (strcasecmp(key, "reverse") == 0) {
        race->reverse = strtol(value, NULL, 10) != 0;
    } else if (strcasecmp(key, "mode") == 0) {
        race->egg_hunt = strcasecmp(value, "egg-hunt") == 0;
        race->has_gifts = !race->egg_hunt && strcasecmp(value, "time-trial") != 0;
    } else if (strcasecmp(key, "size") == 0) {
        if (parser->karts_begun++ == race->karts.count)
            return rt_fail(parser->report, "there are more blocks of rows than \"kart:\" lines");
        parser->rows_promised = strtol(value, NULL, 10);
    }
    return true;
}

static bool read_numbers(Parser *parser, const char *line, double *numbers, size_t wanted) {
    size_t count = 0;
    for (; *line; count++) {
        char *end;
        double number = strtod(line, &end);
        if (end == line || (*end && !isspace((unsigned char)*end)) || !(fabs(number) < 1e9))
            return rt_fail(parser->report, "column %zu is not a usable number", count + 1);
        if (count < wanted)
            numbers[count] = number;
        line = end;
    }
    return count == wanted ||
           rt_fail(parser->report, "the row has %zu numbers; version %ld has %zu", count,
                   parser->version, wanted);
}

static bool read_row(Parser *parser, const char *line) {
    if (!parser->karts_begun)
        return rt_fail(parser->report, "expected \"key: value\"");
    size_t count = parser->version == 3 ? COLUMNS_V3 : COLUMNS_V4;
    double n[COLUMNS_V4] = {0};
    if (!read_numbers(parser, line, n, count))
        return false;
    const double *effects = n + count - 5;
    KartState state = {.time = n[0],
                       .position = vec_load(n + 1),
                       .rotation = quat_normalize(quat_load(n + 4)),
                       .speed = n[8],
                       .steering = n[9],
                       .suspension = {n[10], n[11], n[12], n[13]},
                       .skid = parser->version == 3 ? 0 : (int)n[14],
                       .nitro = effects[0] > 0,
                       .zipper = effects[1] != 0,
                       .jumping = effects[4] != 0,
                       .sparks = effects[2] > 0,
                       .red_sparks = effects[3] != 0};
    StkKart *kart = &parser->race->karts.items[parser->karts_begun - 1];
    if (kart->states.count && state.time < kart->states.items[kart->states.count - 1].time)
        return rt_fail(parser->report, "time runs backwards");
    PUSH(kart->states, state);
    return true;
}

static bool read_line(Parser *parser, char *line) {
    char *colon = strchr(line, ':');
    if (colon) {
        *colon = 0;
        return read_key(parser, trim(line), trim(colon + 1));
    }
    return !*line || strcasecmp(line, "kart_list_end") == 0 || read_row(parser, line);
}

static bool check_whole(const Parser *parser, const char *path) {
    const StkRace *race = parser->race;
    if (!race->track || !race->karts.count)
        return rt_fail(parser->report, "%s: the replay names no %s", path,
                       race->track ? "kart" : "track");
    EACH (kart, race->karts) {
        if (!kart->states.count)
            return rt_fail(parser->report, "%s: the replay has no rows for the kart %s", path,
                           kart->folder);
    }
    const StkKart *last = &race->karts.items[race->karts.count - 1];
    if ((long)last->states.count < parser->rows_promised)
        rt_warn(parser->report, "%s: cut short; it has %zu of its %ld rows", path,
                last->states.count, parser->rows_promised);
    return true;
}

bool stk_race_read(const char *path, StkRace *race, Report *report) {
    *race = (StkRace){0};
    Bytes text = {0};
    Parser parser = {race, report};
    bool valid = io_read_file(path, &text, report);
    char *line = valid ? (char *)rt_skip_bom((char *)text.items) : NULL;
    for (size_t number = 1; valid && line; number++) {
        char *end = strchr(line, '\n');
        if (end)
            *end++ = 0;
        // A last row with no line end may have been cut anywhere. check_whole warns of that.
        valid = read_line(&parser, trim(line)) || (!end && parser.karts_begun) ||
                rt_fail_in(report, "%s:%zu", path, number);
        line = end;
    }
    rt_bytes_free(&text);
    return valid && check_whole(&parser, path);
}

void stk_race_free(StkRace *race) {
    EACH (kart, race->karts) {
        free(kart->folder);
        free(kart->player);
        free(kart->states.items);
    }
    free(race->karts.items);
    free(race->track);
}

Affine stk_transform(Vec3 position, Vec3 angles, Vec3 scale) {
    Vec3 turn = vec_scale(angles, RADIANS_PER_DEGREE);
    Quat rotation = quat_mul(rt_quat_from_rotation_vector((Vec3){0, 0, turn.z}),
                             quat_mul(rt_quat_from_rotation_vector((Vec3){0, turn.y, 0}),
                                      rt_quat_from_rotation_vector((Vec3){turn.x, 0, 0})));
    return rt_affine_compose(stk_vector(position), stk_rotation(rotation), scale);
}
