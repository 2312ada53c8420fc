// Works out whom each player is fighting, as the target of its camera. The future is known, so a
// fight is joined before its first hit.
#include "base/search.h"
#include "import/quake3/tracks.h"

static const double LOOK_AHEAD_SECONDS = 2.5, LOOK_BACK_SECONDS = 1.5;
static const double DECISION_SECONDS = 0.25, MIN_HOLD_SECONDS = 1;
// With no hit to go by, the opponent is whoever is in sight within this angle of the aim.
static const double AIM_COSINE = 0.9;
// For this long after a frag, its victim is the target of the game's camera.
static const double FRAG_FOCUS_SECONDS = 0.15;

static const QuakeEntityState *shown_player(const QuakeImport *import, int client, int snapshot) {
    const QuakeEntityState *state = demo_entity_at(import->segment.demo, client, snapshot);
    return state && state->type == QUAKE_TYPE_PLAYER ? state : NULL;
}

static size_t count_engagements_until(const QuakeImport *import, double time) {
    return keys_upper_bound(
        SORTED_KEYS(import->segment.engagements.items, import->segment.engagements.count, time),
        time);
}

// The other party of the client's nearest engagement, where a frag counts as nearer than a hit.
static int find_engaged(const QuakeImport *import, int client, int snapshot) {
    const double time = quake_time(import, snapshot);
    int opponent = NO_CLIENT;
    double best_cost = INFINITY;
    for (size_t i = count_engagements_until(import, time - LOOK_BACK_SECONDS);
         i < count_engagements_until(import, time + LOOK_AHEAD_SECONDS); i++) {
        const Engagement *engagement = &import->segment.engagements.items[i];
        const int other =
            engagement->attacker == client ? engagement->victim : engagement->attacker;
        const double cost =
            fabs(engagement->time - time) - (engagement->is_frag ? LOOK_BACK_SECONDS : 0);
        if ((engagement->attacker == client || engagement->victim == client) && cost < best_cost &&
            shown_player(import, other, snapshot)) {
            best_cost = cost;
            opponent = other;
        }
    }
    return opponent;
}

static int find_aimed_at(const QuakeImport *import, const QuakeEntityState *player, int client,
                         int snapshot) {
    const Vec3 eye = quake_eye(import, client, snapshot);
    const Vec3 aim = quake_forward(quake_vector(player->rotation.base));
    const int team = quake_team(import, client, snapshot);
    int opponent = NO_CLIENT;
    double best_cosine = AIM_COSINE;
    for (int other = 0; other < QUAKE_MAX_CLIENTS; other++) {
        const QuakeEntityState *state = quake_living_player(import, other, snapshot);
        if (!state || other == client)
            continue;
        const double cosine = vec_dot(aim, vec_normalize(vec_sub(quake_origin(state), eye)));
        if (cosine > best_cosine && !(team && team == quake_team(import, other, snapshot)) &&
            !quake_trace(import, eye, quake_origin(state)).is_hit) {
            best_cosine = cosine;
            opponent = other;
        }
    }
    return opponent;
}

typedef struct {
    int opponent;
    double chosen_time, next_decision_time;
} OpponentChoice;

static void update_choice(const QuakeImport *import, OpponentChoice *choice, int client,
                          int snapshot) {
    const double time = quake_time(import, snapshot);
    const bool is_lost =
        choice->opponent != NO_CLIENT && !shown_player(import, choice->opponent, snapshot);
    const QuakeEntityState *player = shown_player(import, client, snapshot);
    if (!player || (!is_lost && time < choice->next_decision_time))
        return;
    choice->next_decision_time = time + DECISION_SECONDS;
    int opponent = find_engaged(import, client, snapshot);
    if (opponent == NO_CLIENT)
        opponent = find_aimed_at(import, player, client, snapshot);
    if (opponent == choice->opponent)
        return;
    if (is_lost || choice->opponent == NO_CLIENT ||
        time >= choice->chosen_time + MIN_HOLD_SECONDS) {
        choice->opponent = opponent;
        choice->chosen_time = time;
    }
}

static double focus_value(int entity) {
    return entity == NO_ITEM ? -1 : entity;
}

static void set_focus(QuakeImport *import, const char *camera, int snapshot, int subject,
                      int target) {
    const int track = take_builder_find_or_add(import->take, KIND_FOCUS, camera);
    const double values[] = {focus_value(quake_player_entity(import, subject, snapshot)),
                             focus_value(quake_player_entity(import, target, snapshot))};
    const double *last = take_builder_last_row(import->take, track);
    if (last && last[FOCUS_SUBJECT] == values[0] && last[FOCUS_TARGET] == values[1])
        return;
    double *row = take_builder_open_row(import->take, track, quake_time(import, snapshot), 0);
    row_set_number(row, FOCUS_SUBJECT, values[0]);
    row_set_number(row, FOCUS_TARGET, values[1]);
}

// The victim of a frag that has just been seen, or NO_CLIENT.
static int find_fresh_victim(const QuakeImport *import, int snapshot) {
    const double time = quake_time(import, snapshot);
    for (size_t i = count_engagements_until(import, time);
         i > count_engagements_until(import, time - FRAG_FOCUS_SECONDS); i--) {
        const Engagement *engagement = &import->segment.engagements.items[i - 1];
        if (engagement->is_frag &&
            demo_entity_at(import->segment.demo, engagement->victim, snapshot))
            return engagement->victim;
    }
    return NO_CLIENT;
}

void quake_add_opponents(QuakeImport *import) {
    OpponentChoice choices[QUAKE_MAX_CLIENTS];
    for (int client = 0; client < QUAKE_MAX_CLIENTS; client++)
        choices[client] = (OpponentChoice){.opponent = NO_CLIENT};
    for (int snapshot = 0; snapshot <= demo_last_snapshot(import->segment.demo); snapshot++) {
        for (int client = 0; client < QUAKE_MAX_CLIENTS; client++) {
            const int entity = quake_player_entity(import, client, snapshot);
            if (entity == NO_ITEM)
                continue;
            update_choice(import, &choices[client], client, snapshot);
            set_focus(import, quake_player_camera(import, entity), snapshot, client,
                      choices[client].opponent);
        }
        const int watched = quake_watched(import, snapshot)->client;
        const int victim = find_fresh_victim(import, snapshot);
        const int target = victim == NO_CLIENT ? choices[watched].opponent : victim;
        set_focus(import, MAIN_CAMERA_NAME, snapshot,
                  shown_player(import, watched, snapshot) || victim == watched ? watched
                                                                               : NO_CLIENT,
                  target == watched ? NO_CLIENT : target);
    }
}
