// Works out what the title of a column says, whatever its letter case and punctuation. A column's
// key is its title's words in lower case, without any unit. Its owner is the thing whose pose it
// holds, as "left_hand" is for "left_hand_pos_x".
#include "import/ascii.h"
#include "import/table/table.h"

// ---- Keys and units

// Beside anything but a time, "min" and "h" are likelier to be a minimum and a height.
static bool is_unit_word(const char *word, const char *key) {
    const Unit *unit = unit_named(word);
    const bool is_long_time = unit && unit->kind == UNIT_TIME && unit->size > 1;
    return unit && (!is_long_time || contains_any_word(WORDS("time", "elapsed"), key));
}

// The start of a unit at the end of the key, or NULL. It may be a word, as in "alt ft", or a
// suffix, as in "yawdeg".
static char *find_trailing_unit(char *key) {
    char *last_word = strrchr(key, ' ');
    if (last_word && is_unit_word(last_word, key))
        return last_word;
    const size_t length = strlen(key);
    const AffixMatch suffix =
        longest_affix(WORDS("degrees", "deg", "radians", "rad", "feet", "meters", "metres"), key,
                      length, AFFIX_SUFFIX, 1);
    return suffix.length && suffix.length < length ? key + length - suffix.length : NULL;
}

// What follows "stamp" or "time" in the key, or else the whole key.
static const char *after_time_word(const char *key) {
    const char *stamp = strstr(key, "stamp");
    if (stamp)
        return stamp + strlen("stamp");
    const char *time = strstr(key, "time");
    return time ? time + strlen("time") : key;
}

// A trailing unit is removed from the key. One such as those of "timeus" and "nsec" stays in it.
static void find_unit_in_key(TableColumn *column) {
    char *unit_text = find_trailing_unit(column->key);
    if (unit_text) {
        column->unit = unit_named(unit_text);
        const ptrdiff_t preposition_length = strlen(" in"); // as in "x in meters"
        if (unit_text - column->key > preposition_length &&
            g_str_has_prefix(unit_text - preposition_length, " in"))
            unit_text -= preposition_length;
        *unit_text = '\0';
        return;
    }
    const char *rest = after_time_word(column->key);
    if (strlen(rest) > 1 && !strchr(rest, ' '))
        column->unit = unit_named(rest);
}

// If a unit or a remark in brackets starts at `at`, returns its closing bracket; otherwise NULL.
// Brackets with an axis or an index, as in pos[x] or q[0], are part of the name.
static const char *end_of_bracketed_remark(const char *at) {
    const char *end = strchr("([{", *at) ? strpbrk(at, ")]}") : NULL;
    const bool is_subscript = end == at + 2 && strchr("xyzwXYZW" DIGITS, at[1]);
    return is_subscript ? NULL : end;
}

void column_set_title(TableColumn *column, const char *title) {
    snprintf(column->title, sizeof column->title, "%s", title);
    char *key = column->key;
    size_t length = 0;
    for (const char *at = column->title; *at; at++) {
        const bool is_non_ascii = *at & 0x80;
        if (g_ascii_isalnum(*at) || is_non_ascii) {
            key[length++] = g_ascii_tolower(*at);
            continue;
        }
        if (!length)
            continue;
        const char *remark_end = end_of_bracketed_remark(at);
        if (remark_end) {
            column->unit = unit_named(at);
            at = remark_end;
        } else if (starts_with_ignoring_case(at, " n/s") || starts_with_ignoring_case(at, " e/w")) {
            at += strlen("n/s");
        }
        if (key[length - 1] != ' ')
            key[length++] = ' ';
    }
    if (length && key[length - 1] == ' ')
        length--;
    key[length] = '\0';
    if (!column->unit)
        find_unit_in_key(column);
}

// ---- Poses

// What a word says about the vector whose axis is in the same title.
enum {
    HINT_POSITION = 1 << 0,
    HINT_ROTATION = 1 << 1,
    HINT_QUATERNION = 1 << 2,
    HINT_OTHER_QUANTITY = 1 << 3, // no part of a pose
};

// These words give either a role or hints. Those that give neither are listed so that they are not
// taken for part of an owner's name.
typedef struct {
    ColumnRole role;
    unsigned hints;
    WordList words;
} VocabularyEntry;

static const VocabularyEntry vocabulary[] = {
    {.role = ROLE_LATITUDE, .words = WORDS("latitude", "lat")},
    {.role = ROLE_LONGITUDE, .words = WORDS("longitude", "long", "lon", "lng")},
    {.role = ROLE_ALTITUDE,
     .words = WORDS("altitude", "alt", "hmsl", "elevation", "elev", "ele", "height", "feet")},
    {.role = ROLE_YAW, .words = WORDS("yaw", "heading", "hdg", "course", "bearing", "psi")},
    {.role = ROLE_PITCH, .words = WORDS("pitch", "theta")},
    {.role = ROLE_ROLL, .words = WORDS("roll", "bank", "phi")},
    {.role = NO_ROLE,
     .hints = HINT_OTHER_QUANTITY,
     .words = WORDS("velocity", "vel", "acceleration", "accel", "acc", "accuracy", "speed", "rate",
                    "gyro", "force", "scale", "direction", "dir", "forward", "normal",
                    "magnetometer", "mag", "angular", "linear", "twist", "torque", "gravity",
                    "gaze", "delta", "error", "offset", "size", "covariance", "stick", "mouse",
                    "look", "move", "input", "v", "a", "w", "g")},
    {.role = NO_ROLE,
     .hints = HINT_ROTATION | HINT_QUATERNION,
     .words = WORDS("quaternion", "quat", "q")},
    {.role = NO_ROLE,
     .hints = HINT_ROTATION,
     .words = WORDS("rotation", "rot", "orientation", "orient", "ori", "euler", "angles", "angle",
                    "ang", "attitude", "r")},
    {.role = NO_ROLE,
     .hints = HINT_POSITION,
     .words = WORDS("position", "pos", "location", "loc", "translation", "trans", "coordinates",
                    "coordinate", "coords", "coord", "origin", "p", "t")},
    {.role = NO_ROLE,
     .words = WORDS("world", "global", "local", "unity", "unreal", "godot", "axis", "pose",
                    "transform", "field", "gps", "true", "compass", "msl", "asl", "xyzw", "wxyz")},
};

// Whether another column's key differs from this one only in having `letter` at `index`.
static bool has_sibling(const NameMap *all_keys, const char key[CELL_TEXT_SIZE], size_t index,
                        char letter) {
    char sibling[CELL_TEXT_SIZE];
    memcpy(sibling, key, sizeof sibling);
    sibling[index] = letter;
    return key[index] != letter && rt_name_map_find(all_keys, sibling) >= 0;
}

// An x, y, z or w is an axis if another key differs only in that letter. Returns its index, or the
// key's length if there is none.
static size_t find_axis_letter(const NameMap *all_keys, const char key[CELL_TEXT_SIZE]) {
    size_t index = 0;
    for (; key[index]; index++) {
        if (strchr("xyzw", key[index]) &&
            (has_sibling(all_keys, key, index, 'x') || has_sibling(all_keys, key, index, 'y') ||
             has_sibling(all_keys, key, index, 'z')))
            break;
    }
    return index;
}

// Applies the longest known word that `text` starts or ends with, and returns its length, or 0.
static size_t apply_known_affix(const char *text, size_t length, AffixSide side, PoseTitle *title,
                                unsigned *hints) {
    enum { MIN_PREFIX_LENGTH = 5, MIN_SUFFIX_LENGTH = 3, FIRST_WORD_RANK = 100 };
    const size_t min_length = side == AFFIX_PREFIX ? MIN_PREFIX_LENGTH : MIN_SUFFIX_LENGTH;
    const VocabularyEntry *entry = NULL;
    AffixMatch best = {0};
    for (size_t i = 0; i < COUNT_OF(vocabulary); i++) {
        const AffixMatch match = longest_affix(vocabulary[i].words, text, length, side, min_length);
        if (match.length > best.length) {
            best = match;
            entry = &vocabulary[i];
        }
    }
    if (!entry)
        return 0;
    if (entry->role != NO_ROLE) {
        title->role = entry->role;
        title->rank = FIRST_WORD_RANK - best.index;
    }
    *hints |= entry->hints;
    return best.length;
}

// Words may be written with nothing between them, so known ones are taken off both ends. Whatever
// is left is part of the owner's name.
static void read_word(const char *word, size_t length, PoseTitle *title, unsigned *hints) {
    size_t affix_length;
    do {
        affix_length = apply_known_affix(word, length, AFFIX_SUFFIX, title, hints);
        length -= affix_length;
    } while (affix_length);
    do {
        affix_length = apply_known_affix(word, length, AFFIX_PREFIX, title, hints);
        word += affix_length;
        length -= affix_length;
    } while (affix_length);
    if (!length)
        return;
    const size_t used = strlen(title->owner);
    snprintf(title->owner + used, sizeof title->owner - used, "%s%.*s", used ? "_" : "",
             (int)length, word);
}

// Reads all of the key but its axis letter. Returns the words' hints.
static unsigned read_words(const NameMap *all_keys, const char key[CELL_TEXT_SIZE],
                           size_t axis_index, PoseTitle *title) {
    char words[CELL_TEXT_SIZE];
    memcpy(words, key, sizeof words);
    if (key[axis_index])
        words[axis_index] = ' ';
    // An "r" is a rotation, unless a sibling with an "l" shows that it is the right hand.
    if (*key == 'r' && has_sibling(all_keys, key, 0, 'l')) {
        title->owner[0] = 'r';
        words[0] = ' ';
    }
    unsigned hints = 0;
    const char *word = words + strspn(words, " ");
    while (*word) {
        const size_t length = strcspn(word, " ");
        read_word(word, length, title, &hints);
        word += length;
        word += strspn(word, " ");
    }
    return hints;
}

static bool has_unit_of_kind(const TableColumn *column, UnitKind kind) {
    return column->unit && column->unit->kind == kind;
}

PoseTitle column_pose_title(const TableColumn *column, const NameMap *all_keys) {
    static const char AXIS_LETTERS[] = "xyzw";
    const char *key = column->key;
    const size_t axis_index = find_axis_letter(all_keys, key);
    PoseTitle title = {.role = NO_ROLE};
    const unsigned hints = read_words(all_keys, key, axis_index, &title);
    if (hints & HINT_OTHER_QUANTITY || has_unit_of_kind(column, UNIT_RATE))
        return (PoseTitle){.role = NO_ROLE};
    const char axis_letter = key[axis_index];
    if (!axis_letter) {
        // An elevation in degrees is a satellite's or an antenna's.
        if (title.role == ROLE_ALTITUDE && has_unit_of_kind(column, UNIT_ANGLE))
            title.role = NO_ROLE;
        return title;
    }
    const int axis = (int)(strchr(AXIS_LETTERS, axis_letter) - AXIS_LETTERS);
    const bool has_w = axis_letter == 'w' || has_sibling(all_keys, key, axis_index, 'w');
    const bool names_only_owner = !hints && *title.owner;
    if (hints & HINT_QUATERNION || (has_w && (hints & HINT_ROTATION || names_only_owner))) {
        title.role = ROLE_QX + axis;
    } else if (hints & HINT_ROTATION) {
        title.role = ROLE_EULER_X + axis;
    } else {
        title.role = axis_letter == 'w' ? NO_ROLE : ROLE_X + axis;
        title.implies_position = !names_only_owner ||
                                 contains_any_word(WORDS("hand", "head"), title.owner) ||
                                 is_any_word(WORDS("l", "r", "left", "right", "hmd"), title.owner);
    }
    return title;
}

// ---- Times and controls

bool column_counts_ticks(const TableColumn *column) {
    return contains_any_word(WORDS("tick", "frame", "step"), column->key) &&
           !contains_any_word(WORDS("time", "stick"), column->key);
}

int column_time_rank(const TableColumn *column) {
    enum {
        RANK_STARTS_WITH_TIME = 80,
        RANK_MENTIONS_TIME = 60,
        RANK_DATE = 50,
        RANK_IS_TICK = 40,
        RANK_MENTIONS_TICK = 20,
        OTHER_TIME_PENALTY = 35, // for such as a lap time
    };
    static const char *const certain_titles[] = {
        "t",    "time", "timestamp", "elapsed", "elapsedtime",  "gametime", "simtime", "seconds",
        "secs", "sec",  "ms",        "millis",  "milliseconds", "ts",       NULL};
    static const char *const other_time_words[] = {"lap",  "delta", "frame", "round", "remain",
                                                   "left", "best",  "last",  "zone",  NULL};
    const char *key = column->key;
    if (is_any_word(certain_titles, key))
        return TIME_RANK_CERTAIN;
    const int penalty = contains_any_word(other_time_words, key) ? OTHER_TIME_PENALTY : 0;
    if (g_str_has_prefix(key, "t ") || g_str_has_prefix(key, "time") ||
        g_str_has_prefix(key, "elapsed")) {
        const bool is_translation = strlen(key) == strlen("t x");
        return is_translation ? 0 : RANK_STARTS_WITH_TIME - penalty;
    }
    if (contains_any_word(WORDS("time", "stamp", "utc", "epoch", "clock"), key))
        return RANK_MENTIONS_TIME - penalty;
    if (column_counts_ticks(column))
        return is_any_word(WORDS("tick", "frame", "step"), key) ? RANK_IS_TICK : RANK_MENTIONS_TICK;
    return is_any_word(WORDS("date", "tc"), key) ? RANK_DATE : 0;
}

// The key must name a control, and have nothing but qualifiers besides.
bool column_is_control(const TableColumn *column) {
    enum { MIN_PREFIX_LENGTH = 3 };
    static const char *const controls[] = {
        "throttle",   "steering",    "steer",   "handbrake", "brake",  "clutch",
        "gear",       "accelerator", "trigger", "button",    "grip",   "joystick",
        "thumbstick", "stick",       "aileron", "elevator",  "rudder", "look",
        "move",       "jump",        "fire",    "input",     NULL};
    static const char *const qualifiers[] = {"position", "pos",        "angle",   "pedal", "wheel",
                                             "driver",   "controller", "control", "left",  "right",
                                             "hand",     "pressed",    "x",       "y",     NULL};
    bool has_control = false;
    const char *at = column->key;
    while (*at) {
        const size_t length = strcspn(at, " ");
        AffixMatch match = longest_affix(controls, at, length, AFFIX_PREFIX, MIN_PREFIX_LENGTH);
        has_control |= match.length > 0;
        if (!match.length)
            match = longest_affix(qualifiers, at, length, AFFIX_PREFIX, MIN_PREFIX_LENGTH);
        if (!match.length)
            return false;
        at += match.length;
        if (*at == ' ')
            at++;
    }
    return has_control;
}
