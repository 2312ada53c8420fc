#include "import/table/titles.h"

#include "base/choice.h"

#define UNITS                                                                                      \
    "s|sec|secs|seconds|ms|msec|millis|milliseconds|us|usec|micros|microseconds|ns|nsec|nanos|"    \
    "nanoseconds|"                                                                                 \
    "m|meter|meters|metre|metres|cm|mm|km|ft|feet|inch|inches|deg|degrees|rad|radians"

// In each list, a word comes before any that it ends or begins with.
static const struct {
    unsigned means;
    const char *words;
} vocabulary[] = {
    {MEANS_OTHER, "velocity|vel|acceleration|accel|acc|speed|rate|gyro|force|scale|direction|dir|"
                  "forward|normal|magnetometer|mag|"
                  "angular|linear|twist|torque|gravity|gaze|delta|error|offset|size|covariance|"
                  "stick|mouse|look|move|input|v|a|w|g"},
    {MEANS_TURN,
     "quaternion|quat|rotation|rot|orientation|orient|ori|euler|angles|angle|ang|attitude|q|r"},
    {MEANS_PLACE,
     "position|pos|location|loc|translation|trans|coordinates|coordinate|coords|coord|origin|p|t"},
    {0, "world|global|local|unity|unreal|godot|axis|pose|transform|field|gps|true|compass|msl|asl|"
        "degrees|deg|radians|rad"},
};

static char small(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A' : letter);
}

static bool is_letter(char letter) {
    return (small(letter) >= 'a' && small(letter) <= 'z') || (letter >= '0' && letter <= '9') ||
           letter & 0x80;
}

void title_set_unit(ColumnTitle *title, const char *text) {
    size_t length = 0;
    for (text += strspn(text, "([{ ");
         *text && !strchr(")]}", *text) && length + 1 < sizeof title->unit; text++)
        title->unit[length++] = small(*text);
    title->unit[length] = '\0';
}

// A bracket that holds only an axis is no unit: pos[x].
ColumnTitle title_of(const char *text) {
    ColumnTitle title = {text};
    size_t length = 0;
    for (; *text && length + 2 < KEY_SIZE; text++) {
        const char *end = length && strchr("([{", *text) ? strpbrk(text, ")]}") : NULL;
        if (end && !(end == text + 2 && strchr("xyzw", small(text[1])))) {
            title_set_unit(&title, text);
            text = end;
        }
        if (is_letter(*text))
            title.key[length++] = small(*text);
        else if (length && title.key[length - 1] != ' ')
            title.key[length++] = ' ';
    }
    title.key[length - (length && title.key[length - 1] == ' ')] = '\0';
    char *last = strrchr(title.key, ' ');
    if (last && rt_choice_place(UNITS, last + 1) >= 0) {
        title_set_unit(&title, last + 1);
        *last = '\0';
    }
    return title;
}

// The length of the word that `text` begins or ends with, or 0. One letter must be all of it.
static size_t word_in(const char *words, const char *text, size_t length, bool at_end) {
    for (size_t size; *words; words += size + (words[size] == '|')) {
        size = strcspn(words, "|");
        if ((size == length || (size < length && size > 2)) &&
            strncmp(text + (at_end ? length - size : 0), words, size) == 0)
            return size;
    }
    return 0;
}

// Takes known words off one end of a token, for those that are written with nothing between.
static size_t peel(const char **token, size_t length, bool at_end, unsigned *means) {
    for (size_t i = 0; length && i < sizeof vocabulary / sizeof *vocabulary; i++) {
        size_t size = word_in(vocabulary[i].words, *token, length, at_end);
        if (!size)
            continue;
        *means |= vocabulary[i].means;
        *token += at_end ? 0 : size;
        return peel(token, length - size, at_end, means);
    }
    return length;
}

Sense title_sense(const char *key, size_t at, size_t length) {
    Sense sense = {0};
    for (const char *next = key; *next;) {
        const char *token = next;
        size_t size = next == key + at ? length : strcspn(next, " ");
        size = next < key + at && next + size > key + at ? (size_t)(key + at - next) : size;
        next += size + (next[size] == ' ');
        if (token == key + at)
            continue;
        size = token == key + at + length ? peel(&token, size, false, &sense.means) : size;
        size = peel(&token, size, true, &sense.means);
        size_t had = strlen(sense.owner);
        if (size)
            snprintf(sense.owner + had, KEY_SIZE - had, "%s%.*s", had ? "_" : "", (int)size, token);
    }
    return sense;
}

bool same_letters(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " _");
        b += strspn(b, " _");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

// From the first word's rank down to 1; or 0.
static int rank_in(const char *words, const char *key) {
    for (int place = 0; place < rt_choice_count(words); place++) {
        char word[32];
        rt_choice_name(words, place, word, sizeof word);
        if (same_letters(word, key))
            return rt_choice_count(words) - place;
    }
    return 0;
}

static bool mentions(const char *key, const char *words) {
    for (; *key; key++) {
        if (word_in(words, key, strlen(key), false) > 2)
            return true;
    }
    return false;
}

bool title_counts_ticks(const ColumnTitle *title) {
    return mentions(title->key, "tick|frame|step") && !mentions(title->key, "time|stick");
}

int title_time_rank(const ColumnTitle *title) {
    const char *key = title->key;
    if (rank_in("t|time|timestamp|elapsed|elapsedtime|gametime|simtime|seconds|secs|sec|ms|millis|"
                "milliseconds|ts",
                key))
        return 100;
    int partial = mentions(key, "lap|delta|frame|round|remain|left|best|last|zone") ? 35 : 0;
    if (strncmp(key, "t ", 2) == 0 || strncmp(key, "time", 4) == 0 ||
        strncmp(key, "elapsed", 7) == 0)
        return strlen(key) == 3 ? 0 : 80 - partial; // "t x" is a translation
    if (mentions(key, "time|stamp|utc|epoch|clock") || rank_in("date", key))
        return 60 - partial;
    return !title_counts_ticks(title) ? 0 : rank_in("tick|frame|step", key) ? 40 : 20;
}

int title_entity_rank(const ColumnTitle *title) {
    return rank_in("entity|entityname|vehiclename|playername|objectname|actorname|name|callsign|"
                   "player|object|actor|agent|vehicle|car|driver|bot|unit",
                   title->key);
}

int title_id_rank(const ColumnTitle *title) {
    return rank_in(
        "steamid|entityid|playerid|objectid|actorid|agentid|vehicleid|carid|trackid|uid|id",
        title->key);
}

bool title_is_control(const ColumnTitle *title) {
    static const char
        controls[] =
            "throttle|steering|steer|handbrake|brake|clutch|gear|accelerator|trigger|button|grip|"
            "joystick|thumbstick|stick|aileron|elevator|rudder|look|move|jump|fire|input",
        others[] =
            "position|pos|angle|pedal|wheel|driver|controller|control|left|right|hand|pressed|x|y";
    bool has_control = false;
    for (const char *at = title->key; *at; at += *at == ' ') {
        size_t length = strcspn(at, " "), control = word_in(controls, at, length, false),
               other = word_in(others, at, length, false);
        if (!control && !other)
            return false;
        has_control |= control > 0;
        at += control ? control : other;
    }
    return has_control;
}
