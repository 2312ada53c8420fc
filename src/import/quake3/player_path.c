// Bridges a player's short absences from the demo, and fades it out and in at the longer ones.
#include "import/quake3/player_path.h"

#include <retake/feel.h>

#include "import/quake3/tracks.h"

static const double MAX_BRIDGE_SECONDS = 1;
// No one moves further than this, plus this speed for the time, without a teleport.
static const double BRIDGE_SLACK_UNITS = 64, MAX_BRIDGE_SPEED = 1000;
// The game removes a body as it bursts. It is kept for a moment, so that a freeze at the frag shows
// who it was.
static const double GIB_HOLD_SECONDS = 0.1;

Vec3 quake_blend_angles(Vec3 from, Vec3 to, double weight) {
    const Vec3 turn = {remainder(to.x - from.x, 360), remainder(to.y - from.y, 360),
                       remainder(to.z - from.z, 360)};
    return vec_add(from, vec_scale(turn, weight));
}

static bool is_same_life(const PlayerFrame *before, const PlayerFrame *after, double seconds) {
    const int changed_flags = before->state->flags ^ after->state->flags;
    const bool revives = changed_flags & before->state->flags & QUAKE_FLAG_DEAD;
    return !(changed_flags & QUAKE_FLAG_TELEPORT) && !revives &&
           before->state->client == after->state->client &&
           vec_distance(before->origin, after->origin) <=
               BRIDGE_SLACK_UNITS +
                   fmax(MAX_BRIDGE_SPEED, 2 * vec_length(before->velocity)) * seconds;
}

static Vec3 hermite_position(const PlayerFrame *from, const PlayerFrame *to, double seconds,
                             double fraction) {
    return retake_hermite(from->origin, vec_scale(from->velocity, seconds), to->origin,
                          vec_scale(to->velocity, seconds), fraction);
}

// Fills the frames between two known ones. Returns false, and leaves them empty, if that would take
// the player through a wall.
static bool bridge(const QuakeImport *import, PlayerFrame *frames, int before, int after) {
    const double start = quake_time(import, before), seconds = quake_time(import, after) - start;
    if (seconds > MAX_BRIDGE_SECONDS || !is_same_life(&frames[before], &frames[after], seconds))
        return false;
    for (int i = before + 1; i <= after; i++) {
        const double u = (quake_time(import, i) - start) / seconds;
        frames[i].origin = i < after ? hermite_position(&frames[before], &frames[after], seconds, u)
                                     : frames[after].origin;
        if (quake_trace(import, frames[i - 1].origin, frames[i].origin).is_hit)
            return false;
    }
    for (int i = before + 1; i < after; i++) {
        const double u = (quake_time(import, i) - start) / seconds;
        frames[i].state = frames[before].state;
        frames[i].velocity = vec_lerp(frames[before].velocity, frames[after].velocity, u);
        frames[i].angles =
            quake_blend_angles(frames[before].angles, frames[after].angles, smooth_step(u));
        frames[i].opacity = 1;
    }
    return true;
}

// The frame after `known` is the one in which the body burst, and is still sent without its model.
static void hold_gibbed_body(const QuakeImport *import, PlayerFrame *frames, int known,
                             const QuakeEntityState *burst) {
    const double max_step_units = 128;
    PlayerFrame held = frames[known];
    if (vec_distance(quake_origin(burst), held.origin) < max_step_units)
        held.origin = quake_origin(burst);
    held.is_known = held.is_teleport = false;
    for (int i = known + 1;
         i <= demo_last_snapshot(import->segment.demo) && !frames[i].state &&
         quake_time(import, i) - quake_time(import, known) <= GIB_HOLD_SECONDS + 1e-6;
         i++)
        frames[i] = held;
}

// Carries a known frame on, forwards or backwards in time, over frames that are empty.
static void extend(const QuakeImport *import, int entity, PlayerFrame *frames, int known,
                   int direction) {
    const int last = demo_last_snapshot(import->segment.demo);
    if (known + direction < 0 || known + direction > last)
        return;
    const PlayerFrame *source = &frames[known];
    const QuakeEntityState *sent = demo_entity_at(import->segment.demo, entity, known + direction);
    if (sent && direction > 0)
        hold_gibbed_body(import, frames, known, sent);
    // What comes or goes in plain view, or while it is still sent, does so in the game too.
    if (sent || quake_has_line_of_sight(import, known + direction, source->origin))
        return;
    for (int i = known + direction; i >= 0 && i <= last && !frames[i].state; i += direction) {
        const double seconds = quake_time(import, i) - quake_time(import, known);
        if (fabs(seconds) > QUAKE_FADE_SECONDS + 1e-6)
            return;
        const Vec3 reached =
            quake_trace(import, source->origin,
                        vec_add(source->origin, vec_scale(source->velocity, seconds)))
                .end;
        frames[i] = (PlayerFrame){.state = source->state,
                                  .origin = reached,
                                  .velocity = source->velocity,
                                  .angles = source->angles,
                                  .opacity = fmax(1 - fabs(seconds) / QUAKE_FADE_SECONDS, 0)};
    }
}

static bool fill_known_frames(const QuakeImport *import, int entity, PlayerFrame *frames) {
    const DemoSegment *demo = import->segment.demo;
    bool has_any = false;
    EACH (sample, demo->entities[entity]) {
        const QuakeEntityState *state = &sample->state;
        if (state->type != QUAKE_TYPE_PLAYER || state->client >= QUAKE_MAX_CLIENTS)
            continue;
        if (!has_any)
            memset(frames, 0, demo->snapshots.count * sizeof *frames);
        has_any = true;
        // A corpse may be falling. A player is where the snapshot says, whatever its trajectory.
        const bool falls =
            entity >= QUAKE_MAX_CLIENTS && state->position.type == TRAJECTORY_FALLING;
        for (int i = sample->first; i <= sample->last; i++)
            frames[i] = (PlayerFrame){
                .state = state,
                .origin = falls ? quake_trajectory_at(&state->position,
                                                      demo->snapshots.items[i].server_time)
                                : quake_origin(state),
                .velocity =
                    entity < QUAKE_MAX_CLIENTS ? quake_vector(state->position.delta) : (Vec3){0},
                .angles = quake_vector(state->rotation.base),
                .opacity = 1,
                .is_known = true};
    }
    return has_any;
}

bool player_path_build(const QuakeImport *import, int entity, PlayerFrame *frames) {
    if (!fill_known_frames(import, entity, frames))
        return false;
    const DemoSegment *demo = import->segment.demo;
    int previous = -1;
    for (int i = 0; i <= demo_last_snapshot(demo); i++) {
        if (!frames[i].is_known)
            continue;
        if (previous >= 0 && previous == i - 1) {
            frames[i].is_teleport =
                demo->snapshots.items[i].follows_restart ||
                !is_same_life(&frames[previous], &frames[i],
                              quake_time(import, i) - quake_time(import, previous));
        } else if (previous < 0 || !bridge(import, frames, previous, i)) {
            if (previous >= 0)
                extend(import, entity, frames, previous, 1);
            extend(import, entity, frames, i, -1);
            int first = i;
            while (first > previous + 1 && frames[first - 1].state == frames[i].state)
                first--;
            frames[first].is_teleport = true;
        }
        previous = i;
    }
    extend(import, entity, frames, previous, 1);
    return true;
}
