// Guesses what a table's entity is from how it moves, to choose its stand-in model. Lengths are in
// metres, and speeds in metres a second.
#include "base/json.h"
#include "import/table/table.h"

// Whether many of its changes in height are faster than a road or a footpath allows. A fast change
// counts twice as much as a slow one.
static bool climbs_fast(const Spool *keyframes) {
    static const double MIN_HEIGHT_CHANGE = 15, MAX_GROUND_CLIMB_RATE = 1.8;
    SpoolReader reader = {.spool = keyframes};
    double last_time = 0;
    double last_height = NAN;
    long votes = 0;
    for (size_t i = 0; i < keyframes->count; i++) {
        const double *keyframe = spool_read(&reader, i);
        const double change = fabs(keyframe[PATH_Y] - last_height);
        if (change < MIN_HEIGHT_CHANGE)
            continue;
        const bool is_fast = change > MAX_GROUND_CLIMB_RATE * (keyframe[KEYFRAME_TIME] - last_time);
        if (i > 0)
            votes += is_fast ? 2 : -1;
        last_time = keyframe[KEYFRAME_TIME];
        last_height = keyframe[PATH_Y];
    }
    spool_reader_free(&reader);
    return votes > 0;
}

static StandIn guess_for_gps_track(const Table *table, const TableEntity *entity) {
    static const double MAX_PERSON_SPEED = 5, MAX_DRONE_SPEED = 20, MAX_CAR_SPEED = 70;
    static const double MAX_PROPELLER_SPEED = 140, MAX_ROAD_HEIGHT_RANGE = 500;
    // In a shorter track, one teleport could set `high_speed`, which is the 90th percentile.
    enum { MIN_KEYFRAMES_FOR_HIGH_SPEED = 30 };
    const MotionStatistics *statistics = &entity->keyframe_statistics;
    const double speed = entity->keyframes->count < MIN_KEYFRAMES_FOR_HIGH_SPEED
                             ? statistics->median_speed
                             : statistics->high_speed;
    if (speed > MAX_PROPELLER_SPEED)
        return STAND_IN_JET;
    const bool has_car_controls = table_has_car_controls(table);
    const bool is_like_aircraft =
        speed > MAX_CAR_SPEED || entity->group->columns[ROLE_ROLL] ||
        (speed > MAX_DRONE_SPEED && box_size(statistics->bounds).y > MAX_ROAD_HEIGHT_RANGE);
    const bool flies = entity->group->columns[ROLE_ALTITUDE] &&
                       (climbs_fast(entity->keyframes) || (is_like_aircraft && !has_car_controls));
    if (flies)
        return speed > MAX_DRONE_SPEED ? STAND_IN_PLANE : STAND_IN_DRONE;
    return has_car_controls || speed > MAX_PERSON_SPEED ? STAND_IN_CAR : STAND_IN_PERSON;
}

// A tracked head has a quaternion, and stays within a small room, at about head height.
static bool moves_like_head(const TableEntity *entity) {
    static const double MAX_ROOM_SIZE = 3, MIN_HEIGHT = 0.8, MAX_HEIGHT = 2.1;
    const Box bounds = entity->keyframe_statistics.bounds;
    const double height = box_centre(bounds).y;
    return entity->group->rotation_role == ROLE_QX &&
           vec_length(box_size(bounds)) < MAX_ROOM_SIZE && height > MIN_HEIGHT &&
           height < MAX_HEIGHT;
}

// The stand-in that the user or else the logger gives to every entity, or NO_CHOICE.
static int mapped_stand_in(const Table *table) {
    const json_t *from_user = json_object_get(table->user_mapping->models, "*");
    const int stand_in = rt_choices_find(rt_stand_in_names, json_string_value(from_user));
    if (stand_in != NO_CHOICE)
        return stand_in;
    const json_t *from_logger = rt_json_get_path(table->logger, "models.*");
    return rt_choices_find(rt_stand_in_names, json_string_value(from_logger));
}

int table_choose_stand_in(const Table *table, const TableEntity *entity) {
    const int mapped = mapped_stand_in(table);
    if (mapped != NO_CHOICE)
        return mapped;
    if (table->is_headset)
        return entity->group == &table->groups.items[0] ? STAND_IN_HEAD : STAND_IN_HAND;
    if (table->is_geographic)
        return (int)guess_for_gps_track(table, entity);
    if (table_has_car_controls(table))
        return STAND_IN_CAR;
    return moves_like_head(entity) ? STAND_IN_HEAD : NO_CHOICE;
}
