// What well-known loggers leave unsaid. They are known by their titles.
#include <string.h>
#include <strings.h>

#include "import/table/table.h"

static bool has_title(const Table *table, const char *part) {
    EACH (title, table->heading.columns.titles) {
        if (strstr(title->key, part))
            return true;
    }
    return false;
}

static bool has_key(const Table *table, const char *key) {
    EACH (title, table->heading.columns.titles) {
        if (same_letters(title->key, key))
            return true;
    }
    return false;
}

static bool is_head(const char *owner) {
    return strstr(owner, "hmd") || strstr(owner, "head") || strstr(owner, "eye");
}

Units table_known_units(const Table *table, const Group *group) {
    const ColumnTitle *titles = table->heading.columns.titles.items;
    const int *own = group->columns;
    bool drives = has_title(table, "steer") || has_title(table, "brake");
    Units units = {.kind = drives ? KIND_OF_CAR : KIND_OF_ANY};
    if (group_place(group) == ROLE_LONGITUDE)
        return (Units){ENGINE_NED, .is_on_globe = true,
                       .kind = drives ? KIND_OF_CAR : KIND_OF_FLIGHT};
    if (has_key(table, "posx") && has_key(table, "qw") && has_key(table, "timestamp") &&
        own[ROLE_X] >= 0 && own[ROLE_QW] >= 0 &&
        strcasecmp(titles[own[ROLE_X]].text, "pos_x") == 0 && own[ROLE_QW] + 1 == own[ROLE_QX] &&
        strcasecmp(titles[own[ROLE_QW]].text, "q_w") == 0)
        return (Units){ENGINE_AIRSIM, TIME_MS, LENGTH_M,
                       .kind = drives ? KIND_OF_CAR : KIND_OF_DRONE};
    if (has_key(table, "tick") && has_key(table, "x") && has_key(table, "z") &&
        (has_title(table, "steam") ||
         (has_key(table, "yaw") && has_key(table, "pitch") && !has_key(table, "roll"))))
        return (Units){ENGINE_SOURCE, .angle_unit = ANGLE_DEG, .rate = 64, .kind = KIND_OF_PLAYER};
    if (has_key(table, "chassisworldposx"))
        return (Units){
            ENGINE_GLTF, TIME_S, LENGTH_M, ANGLE_DEG, .kind = KIND_OF_CAR, .assumed = ASSUMED_AXES};
    units.axes = has_title(table, "unity") ? ENGINE_UNITY
                 : has_title(table, "unreal") ||
                         (has_key(table, "locationx") && has_key(table, "rotationyaw"))
                     ? ENGINE_UNREAL
                 : has_title(table, "godot") ? ENGINE_GODOT
                                             : ENGINE_AUTO;
    units.kind = is_head(group->owner) ? KIND_OF_HEADSET : units.kind;
    return units;
}
