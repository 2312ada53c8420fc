// The contents of a SuperTuxKart .replay file, in the game's own axes (import/stk/axes.h).
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

typedef enum {
    WHEEL_FRONT_RIGHT,
    WHEEL_FRONT_LEFT,
    WHEEL_REAR_RIGHT,
    WHEEL_REAR_LEFT,
    WHEEL_COUNT
} KartWheel;

static inline bool kart_wheel_is_front(KartWheel wheel) {
    return wheel == WHEEL_FRONT_RIGHT || wheel == WHEEL_FRONT_LEFT;
}

// The game's own numbers. A skid charges a boost, which fires when the skid ends.
typedef enum {
    SKID_NONE = 0,
    SKID_CHARGING_LEFT = 1,
    SKID_CHARGING_RIGHT = 2,
    SKID_BOOST_LEFT = 3,
    SKID_BOOST_RIGHT = 4,
} SkidPhase;

// One row of the file.
typedef struct {
    double time; // seconds
    Vec3 position;
    Quat rotation;
    double speed;                          // metres a second
    double steering;                       // from -1 to 1, positive to the right
    double suspension_length[WHEEL_COUNT]; // metres
    SkidPhase skid_phase;
    bool burns_nitro;
    bool has_zipper_boost; // a zipper is the game's boost pad, or the same as a power-up
    bool is_jumping;
    bool has_sparks;     // its skid has earned a boost
    bool has_red_sparks; // its skid has earned the greater boost
} KartState;

typedef struct {
    char *name;              // that of its folder among the game's data, such as "tux"
    char *player_name;       // or NULL
    double hue;              // from 0 to 1, where 0 leaves it as it is painted
    ARRAY(KartState) states; // at least one, in the order of their times
} StkKart;

typedef struct {
    char *track_name; // that of its folder among the game's data
    bool is_reversed; // the track is driven backwards
    int difficulty;   // from 0, novice, to 3
    bool is_egg_hunt;
    bool has_gift_boxes;
    ARRAY(StkKart) karts; // at least one
} StkRace;

bool stk_race_read(const char *path, StkRace *race, Report *report);
void stk_race_free(StkRace *race);

static inline bool kart_is_charging_skid(const KartState *state) {
    return state->skid_phase == SKID_CHARGING_LEFT || state->skid_phase == SKID_CHARGING_RIGHT;
}

// Whether its tyres are sliding on the road.
static inline bool kart_is_skidding(const KartState *state) {
    return !state->is_jumping && (kart_is_charging_skid(state) || state->has_sparks);
}

// Whether the game put the kart back on the track between two consecutive states. The file does not
// say, so this goes by how far the kart moved.
bool kart_was_rescued(const KartState *before, const KartState *after);
