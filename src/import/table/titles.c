// What the title of a column says, whatever its letter case and punctuation.
#include <ctype.h>
#include <strings.h>

#include "base/word_list.h"
#include "import/table/table.h"

enum { SAYS_OTHER = 1, SAYS_ROTATION = 2, SAYS_QUATERNION = 4, SAYS_POSITION = 8 };

// A word either gives a role, for which the earlier is the likelier, or says what an axis is of.
static const struct {
    ColumnRole role;
    unsigned says;
    const char *words;
} vocabulary[] = {
    {ROLE_LATITUDE, 0, "latitude|lat"},
    {ROLE_LONGITUDE, 0, "longitude|long|lon|lng"},
    {ROLE_ALTITUDE, 0, "altitude|alt|hmsl|elevation|elev|ele|height|feet"},
    {ROLE_YAW, 0, "yaw|heading|hdg|course|bearing|psi"},
    {ROLE_PITCH, 0, "pitch|theta"},
    {ROLE_ROLL, 0, "roll|bank|phi"},
    {ROLE_COUNT, SAYS_OTHER,
     "velocity|vel|acceleration|accel|acc|accuracy|speed|rate|gyro|force|scale|direction|dir|"
     "forward|normal|magnetometer|mag|angular|linear|twist|torque|gravity|gaze|delta|error|offset|"
     "size|covariance|stick|mouse|look|move|input|v|a|w|g"},
    {ROLE_COUNT, SAYS_ROTATION | SAYS_QUATERNION, "quaternion|quat|q"},
    {ROLE_COUNT, SAYS_ROTATION,
     "rotation|rot|orientation|orient|ori|euler|angles|angle|ang|attitude|r"},
    {ROLE_COUNT, SAYS_POSITION,
     "position|pos|location|loc|translation|trans|coordinates|coordinate|coords|coord|origin|p|t"},
    {ROLE_COUNT, 0,
     "world|global|local|unity|unreal|godot|axis|pose|transform|field|gps|true|compass|msl|asl|"
     "xyzw|wxyz"},
};

// The longest of `words` that `text` starts or ends with, and its rank; or 0. A word of fewer than
// `least` letters must be the whole text.
static size_t longest_word(const char *words, const char *text, size_t length, bool at_end,
                           size_t least, int *rank) {
    size_t longest = 0;
    int own_rank = 100;
    for (size_t size; *words; words += size + (words[size] == '|'), own_rank--) {
        size = strcspn(words, "|");
        if (size > longest && (size == length || (size < length && size >= least)) &&
            strncmp(text + (at_end ? length - size : 0), words, size) == 0) {
            longest = size;
            *rank = own_rank;
        }
    }
    return longest;
}

// A unit may be the last word, or the end of it: "alt ft", "yawdeg", "timeus", "nsec".
static void take_unit_from_key(TableColumn *column) {
    char *key = column->key, *last = strrchr(key, ' ');
    const size_t length = strlen(key);
    const size_t joined =
        longest_word("degrees|deg|radians|rad|feet|meters|metres", key, length, true, 1, &(int){0});
    const Unit *of_last = last ? unit_named(last) : NULL;
    // Beside anything but a time, "min" and "h" are likelier a minimum and a height.
    if (of_last && of_last->kind == UNIT_TIME && of_last->size > 1 &&
        !mentions(key, "time|elapsed"))
        of_last = NULL;
    if (of_last || (joined && joined < length)) {
        char *unit = of_last ? last : key + length - joined;
        column->unit = unit_named(unit);
        unit -= unit - key > 3 && strncmp(unit - 3, " in", 3) == 0 ? 3 : 0; // "x in meters"
        *unit = '\0';
        return;
    }
    const char *stamp = strstr(key, "stamp"), *time = strstr(key, "time");
    const char *rest = stamp ? stamp + strlen("stamp") : time ? time + strlen("time") : key;
    if (strlen(rest) > 1 && !strchr(rest, ' '))
        column->unit = unit_named(rest);
}

// Brackets hold a unit or a remark, unless they hold an axis or an index: pos[x], q[0].
void column_set_title(TableColumn *column, const char *title) {
    snprintf(column->title, sizeof column->title, "%s", title);
    char *key = column->key;
    size_t length = 0;
    for (const char *at = column->title; *at; at++) {
        const char *end = length && strchr("([{", *at) ? strpbrk(at, ")]}") : NULL;
        if (end && !(end == at + 2 && strchr("xyzwXYZW" DIGITS, at[1]))) {
            column->unit = unit_named(at);
            at = end;
        } else if (length && (strncasecmp(at, " n/s", 4) == 0 || strncasecmp(at, " e/w", 4) == 0)) {
            at += 3;
        } else if (isalnum((unsigned char)*at) || *at & 0x80) {
            key[length++] = (char)tolower((unsigned char)*at);
            continue;
        }
        if (length && key[length - 1] != ' ')
            key[length++] = ' ';
    }
    key[length - (length && key[length - 1] == ' ')] = '\0';
    if (!column->unit)
        take_unit_from_key(column);
}

static bool has_twin(const NameMap *keys, const char *key, size_t at, char letter) {
    char twin[TEXT_SIZE];
    memcpy(twin, key, sizeof twin);
    twin[at] = letter;
    return key[at] != letter && rt_name_map_find(keys, twin) >= 0;
}

// An x, y, z or w is an axis if another title differs only in that. Returns the key's end for none.
static size_t find_axis(const NameMap *keys, const char *key) {
    size_t at = 0;
    while (key[at += strcspn(key + at, "xyzw")] && !has_twin(keys, key, at, 'x') &&
           !has_twin(keys, key, at, 'y') && !has_twin(keys, key, at, 'z'))
        at++;
    return at;
}

typedef struct {
    ColumnRole role;
    int rank;
    unsigned says;
    char owner[TEXT_SIZE];
} Meaning;

// Words may be written with nothing between, so known ones are taken off both ends. What is left
// is part of the owner's name.
static void read_word(const char *word, size_t length, Meaning *meaning) {
    for (int at_end = 1; at_end >= 0 && length;) {
        size_t longest = 0, entry = 0;
        int rank = 0;
        for (size_t i = 0; i < COUNT_OF(vocabulary); i++) {
            int own_rank = 0;
            size_t size =
                longest_word(vocabulary[i].words, word, length, at_end, at_end ? 3 : 5, &own_rank);
            if (size > longest) {
                longest = size;
                entry = i;
                rank = own_rank;
            }
        }
        if (longest && vocabulary[entry].role != ROLE_COUNT) {
            meaning->role = vocabulary[entry].role;
            meaning->rank = rank;
        }
        meaning->says |= longest ? vocabulary[entry].says : 0;
        word += at_end ? 0 : longest;
        length -= longest;
        at_end -= !longest;
    }
    const size_t used = strlen(meaning->owner);
    if (length)
        snprintf(meaning->owner + used, TEXT_SIZE - used, "%s%.*s", used ? "_" : "", (int)length,
                 word);
}

ColumnRole column_pose_role(TableColumn *column, const NameMap *keys, TablePoseColumns *group) {
    const char *key = column->key;
    const size_t axis_at = find_axis(keys, key);
    Meaning meaning = {.role = ROLE_COUNT};
    char words[TEXT_SIZE];
    memcpy(words, key, sizeof words);
    words[axis_at] = key[axis_at] ? ' ' : '\0';
    // An "r" is a rotation, unless an "l" shows that it is the right hand.
    if (*key == 'r' && has_twin(keys, key, 0, 'l')) {
        *meaning.owner = 'r';
        *words = ' ';
    }
    for (const char *word = words; *(word += strspn(word, " ")); word += strcspn(word, " "))
        read_word(word, strcspn(word, " "), &meaning);
    memcpy(group->owner, meaning.owner, sizeof group->owner);
    column->rank = meaning.rank;
    if (meaning.says & SAYS_OTHER || (column->unit && column->unit->kind == UNIT_RATE))
        return ROLE_COUNT;
    if (!key[axis_at]) { // an elevation in degrees is a satellite's or an antenna's
        const bool is_angle = column->unit && column->unit->kind == UNIT_ANGLE;
        return meaning.role == ROLE_ALTITUDE && is_angle ? ROLE_COUNT : meaning.role;
    }
    const int axis = (int)strcspn("xyzw", (char[]){key[axis_at], '\0'});
    const bool has_w = axis == 3 || has_twin(keys, key, axis_at, 'w');
    if (meaning.says & SAYS_QUATERNION ||
        (has_w && (meaning.says & SAYS_ROTATION || (!meaning.says && *meaning.owner))))
        return ROLE_QX + axis;
    if (meaning.says & SAYS_ROTATION)
        return ROLE_RX + axis;
    group->says_position = meaning.says || !*meaning.owner ||
                           mentions(meaning.owner, "hand|head") ||
                           rank_among("l|r|left|right|hmd", meaning.owner);
    return axis < 3 ? ROLE_X + axis : ROLE_COUNT;
}

bool same_letters(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " _");
        b += strspn(b, " _");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

int rank_among(const char *words, const char *key) {
    for (int place = 0; place < rt_word_list_count(words); place++) {
        char word[32];
        rt_word_list_get(words, place, word, sizeof word);
        if (same_letters(word, key))
            return rt_word_list_count(words) - place;
    }
    return 0;
}

bool mentions(const char *key, const char *words) {
    for (; *key; key++) {
        if (longest_word(words, key, strlen(key), false, 1, &(int){0}))
            return true;
    }
    return false;
}

bool column_counts_ticks(const TableColumn *column) {
    return mentions(column->key, "tick|frame|step") && !mentions(column->key, "time|stick");
}

int column_time_rank(const TableColumn *column) {
    const char *key = column->key;
    if (rank_among("t|time|timestamp|elapsed|elapsedtime|gametime|simtime|seconds|secs|sec|ms|"
                   "millis|milliseconds|ts",
                   key))
        return 100;
    const int doubt = mentions(key, "lap|delta|frame|round|remain|left|best|last|zone") ? 35 : 0;
    if (strncmp(key, "t ", 2) == 0 || strncmp(key, "time", 4) == 0 ||
        strncmp(key, "elapsed", 7) == 0)
        return strlen(key) == 3 ? 0 : 80 - doubt; // "t x" is a translation
    if (mentions(key, "time|stamp|utc|epoch|clock"))
        return 60 - doubt;
    if (column_counts_ticks(column))
        return rank_among("tick|frame|step", key) ? 40 : 20;
    return rank_among("date|tc", key) ? 50 : 0;
}

bool column_is_control(const TableColumn *column) {
    static const char controls[] =
        "throttle|steering|steer|handbrake|brake|clutch|gear|accelerator|trigger|button|grip|"
        "joystick|thumbstick|stick|aileron|elevator|rudder|look|move|jump|fire|input";
    static const char others[] =
        "position|pos|angle|pedal|wheel|driver|controller|control|left|right|hand|pressed|x|y";
    bool has_control = false;
    for (const char *at = column->key; *at; at += *at == ' ') {
        const size_t length = strcspn(at, " ");
        const size_t control = longest_word(controls, at, length, false, 3, &(int){0});
        const size_t other = longest_word(others, at, length, false, 3, &(int){0});
        if (!control && !other)
            return false;
        has_control |= control > 0;
        at += control ? control : other;
    }
    return has_control;
}
