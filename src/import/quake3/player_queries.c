// Answers questions about the players in one snapshot.
#include "import/quake3/animation_set.h"
#include "import/quake3/quake3.h"

enum { STANDING_EYE_HEIGHT = 26, CROUCHED_EYE_HEIGHT = 12 };

const QuakeEntityState *quake_living_player(const QuakeImport *import, int client, int snapshot) {
    const QuakeEntityState *state =
        client < QUAKE_MAX_CLIENTS ? demo_entity_at(import->segment.demo, client, snapshot) : NULL;
    return state && state->type == QUAKE_TYPE_PLAYER && !(state->flags & QUAKE_FLAG_DEAD) ? state
                                                                                          : NULL;
}

Vec3 quake_eye(const QuakeImport *import, int client, int snapshot) {
    const QuakePlayerState *watched = quake_watched(import, snapshot);
    const QuakeEntityState *state = demo_entity_at(import->segment.demo, client, snapshot);
    const int legs = animation_number(state->legs_animation);
    const bool is_crouched =
        legs == LEGS_WALK_CROUCHED || legs == LEGS_IDLE_CROUCHED || legs == LEGS_BACK_CROUCHED;
    const int usual_height = is_crouched ? CROUCHED_EYE_HEIGHT : STANDING_EYE_HEIGHT;
    return vec_add(quake_origin(state),
                   (Vec3){0, 0, client == watched->client ? watched->view_height : usual_height});
}

int quake_team(const QuakeImport *import, int client, int snapshot) {
    const long team =
        strtol(config_info_value(
                   demo_config_at(import->segment.demo, CONFIG_CLIENTS + client, snapshot), "t")
                   .text,
               NULL, 10);
    return team == 1 || team == 2 ? (int)team : 0;
}

int quake_nearest_shooter(const QuakeImport *import, int snapshot, int weapon, Vec3 point,
                          double max_distance, int excluded) {
    int shooter = NO_CLIENT;
    for (int client = 0; client < QUAKE_MAX_CLIENTS; client++) {
        const QuakeEntityState *state = quake_living_player(import, client, snapshot);
        if (state && client != excluded && state->weapon == weapon &&
            vec_distance(quake_origin(state), point) < max_distance) {
            max_distance = vec_distance(quake_origin(state), point);
            shooter = client;
        }
    }
    return shooter;
}
