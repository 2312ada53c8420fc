// Finds positions and rotations among a table's titles, and which belong together.
#include <string.h>

#include "base/choice.h"
#include "base/names.h"
#include "import/table/columns.h"

// Columns whose titles differ only in x, y, z and w.
typedef struct {
    Sense sense;
    int columns[4];
    size_t x_at; // in the first one's key
} Family;

typedef ARRAY(Family) Families;

static Families list_families(const Columns *columns) {
    Names keys = {0};
    for (size_t i = columns->titles.count; i-- > 0;)
        rt_names_set(&keys, columns->titles.items[i].key, (int)i);
    Families families = {0};
    EACH (title, columns->titles) {
        bool is_repeat = &columns->titles.items[rt_names_find(&keys, title->key)] != title;
        for (const char *x = title->key; !is_repeat && (x = strchr(x, 'x')); x++) {
            size_t at = (size_t)(x - title->key);
            Family family = {title_sense(title->key, at, 1), .x_at = at};
            ColumnTitle sibling = *title;
            for (int axis = 0; axis < 4; axis++) {
                sibling.key[at] = "xyzw"[axis];
                family.columns[axis] = rt_names_find(&keys, sibling.key);
            }
            if ((family.columns[1] >= 0 || family.columns[2] >= 0) &&
                !(family.sense.means & MEANS_OTHER))
                PUSH(families, family);
        }
    }
    rt_names_free(&keys);
    return families;
}

// An "r" is a rotation, unless an "l" shows that it is the right hand.
static void find_right_hands(const Columns *columns, Families *families) {
    bool has_left = false;
    EACH (family, *families)
        has_left |= strcmp(family->sense.owner, "l") == 0;
    EACH (family, *families) {
        ColumnTitle twin = columns->titles.items[family->columns[0]];
        if (!has_left || *twin.key != 'r')
            continue;
        *twin.key = 'l';
        Sense sense = title_sense(twin.key, family->x_at, 1);
        if (strcmp(sense.owner, "l") == 0)
            family->sense = (Sense){sense.means, "r"};
    }
}

static bool is_whole(const Family *family) {
    return family->columns[1] >= 0 && family->columns[2] >= 0;
}

static bool is_turn(const Family *family) {
    return is_whole(family) &&
           (family->sense.means & MEANS_TURN ||
            (family->columns[3] >= 0 && !family->sense.means && *family->sense.owner));
}

// The column whose title has one of these words, and that owner or else none. With no owner given,
// any will do, and it is stored in `found`.
static int find_word(const Columns *columns, const char *words, const char *owner,
                     char found[KEY_SIZE]) {
    int best = -1, best_rank = 0;
    for (int place = 0; place < rt_choice_count(words); place++) {
        char word[16];
        rt_choice_name(words, place, word, sizeof word);
        EACH (title, columns->titles) {
            const char *at = strstr(title->key, word), *end = at ? at + strlen(word) : NULL;
            Sense sense = at ? title_sense(title->key, (size_t)(at - title->key), strlen(word))
                             : (Sense){MEANS_OTHER};
            if (!at || sense.means & MEANS_OTHER)
                continue;
            bool stands_alone =
                strlen(word) > 5 || ((at == title->key || at[-1] == ' ') && (!*end || *end == ' '));
            int rank = owner && same_letters(sense.owner, owner) ? 3
                       : !*sense.owner                           ? 2
                                                                 : !owner && stands_alone;
            if (rank > best_rank && found)
                memcpy(found, sense.owner, KEY_SIZE);
            best = rank > best_rank ? (int)(title - columns->titles.items) : best;
            best_rank = rank > best_rank ? rank : best_rank;
        }
    }
    return best;
}

static Group *add_group(Columns *columns, const char *owner) {
    Group group = {0};
    snprintf(group.owner, sizeof group.owner, "%s", owner);
    for (ColumnRole role = 0; role < ROLES; role++)
        group.columns[role] = -1;
    PUSH(columns->groups, group);
    return &columns->groups.items[columns->groups.count - 1];
}

static bool has_turn_for(const Families *families, const char *owner) {
    EACH (family, *families) {
        if (is_turn(family) && same_letters(family->sense.owner, owner))
            return true;
    }
    return false;
}

// How sure it is that a family is a position: 3 if it says so, 2 if it may be, 1 if it is flat.
static int place_rank(const Families *families, const Family *family) {
    const char *owner = family->sense.owner;
    bool says_so = family->sense.means == MEANS_PLACE || !*owner ||
                   (!family->sense.means && (strstr(owner, "hand") || strstr(owner, "head") ||
                                             rt_choice_place("l|r|left|right|hmd", owner) >= 0));
    if (is_turn(family) || family->sense.means & MEANS_TURN)
        return 0;
    return !is_whole(family)                                        ? says_so
           : says_so || has_turn_for(families, family->sense.owner) ? 3
                                                                    : 2;
}

static void add_places(Columns *columns, const Families *families, int rank) {
    EACH (family, *families) {
        bool is_new = place_rank(families, family) == rank;
        EACH (group, columns->groups)
            is_new &= !same_letters(group->owner, family->sense.owner);
        if (is_new)
            memcpy(add_group(columns, family->sense.owner)->columns + ROLE_X, family->columns,
                   3 * sizeof(int));
    }
}

static void add_site(Columns *columns) {
    char owner[KEY_SIZE] = "";
    int latitude = find_word(columns, "latitude|lat", NULL, owner),
        longitude = find_word(columns, "longitude|long|lon|lng", owner, NULL);
    if (latitude < 0 || longitude < 0)
        return;
    int *own = add_group(columns, owner)->columns;
    own[ROLE_LONGITUDE] = longitude;
    own[ROLE_LATITUDE] = latitude;
    own[ROLE_ALTITUDE] = find_word(columns, "altitude|alt|elevation|ele|height|hmsl", owner, NULL);
}

// Its own comes first, and a quaternion before angles. One that is nobody's goes to the first
// group.
static void add_turn(const Columns *columns, const Families *families, Group *group) {
    const bool is_first = group == columns->groups.items;
    const Family *best = NULL;
    int best_rank = 0;
    EACH (family, *families) {
        int rank = !is_turn(family)                                  ? 0
                   : same_letters(family->sense.owner, group->owner) ? 4
                   : is_first && !*family->sense.owner               ? 2
                                                                     : 0;
        rank += rank && family->columns[3] >= 0;
        best = rank > best_rank ? family : best;
        best_rank = rank > best_rank ? rank : best_rank;
    }
    const char *key = best ? columns->titles.items[best->columns[0]].key : "";
    bool is_quaternion = best && (best->columns[3] >= 0 || *key == 'q' || strstr(key, " q"));
    if (best)
        memcpy(group->columns + (is_quaternion ? ROLE_QX : ROLE_RX), best->columns,
               (is_quaternion ? 4 : 3) * sizeof(int));
    char owner[KEY_SIZE] = "";
    int yaw = find_word(columns, "yaw|heading|hdg|course|bearing|psi", group->owner, owner);
    if (best || yaw < 0 || !(is_first || same_letters(owner, group->owner)))
        return;
    group->columns[ROLE_YAW] = yaw;
    group->columns[ROLE_PITCH] = find_word(columns, "pitch|theta", owner, NULL);
    group->columns[ROLE_ROLL] = find_word(columns, "roll|bank|phi", owner, NULL);
}

void groups_find(Columns *columns) {
    Families families = list_families(columns);
    find_right_hands(columns, &families);
    add_places(columns, &families, 3);
    const size_t flat = columns->groups.count;
    add_site(columns);
    if (flat && columns->groups.count > flat)
        PUSH(columns->spares,
             columns->groups.items[--columns->groups.count].columns[ROLE_LATITUDE]);
    for (int rank = 2; rank > 0 && !columns->groups.count; rank--)
        add_places(columns, &families, rank);
    if (!columns->groups.count) // for the mapping to fill in
        add_group(columns, "");
    EACH (group, columns->groups)
        add_turn(columns, &families, group);
    EACH (family, families) {
        if (place_rank(&families, family) > 1)
            PUSH(columns->spares, family->columns[0]);
    }
    free(families.items);
}
