// Keeps the history of a demo's entities and config strings, and finds the events in it.
#include "import/quake3/demo.h"

#include <glib.h>
#include <string.h>

#include "base/search.h"
#include "import/quake3/axes.h"

enum { EVENT_KIND_MASK = 0xff, GIBBED_HEALTH = -40 };
// An event stays in the snapshots for this long.
enum { EVENT_LIFETIME_MILLISECONDS = 300 };

void demo_segment_destroy(DemoSegment *segment) {
    if (!segment)
        return;
    for (int entity = 0; entity < QUAKE_MAX_ENTITIES; entity++)
        free(segment->entities[entity].items);
    for (int index = 0; index < CONFIG_STRING_COUNT; index++) {
        EACH (value, segment->config[index])
            free(value->text);
        free(segment->config[index].items);
    }
    free(segment->snapshots.items);
    free(segment->events.items);
    free(segment);
}

void demo_free(Demo *demo) {
    EACH (segment, demo->segments)
        demo_segment_destroy(*segment);
    free(demo->segments.items);
    *demo = (Demo){0};
}

// ---- Config strings

void demo_set_config(DemoSegment *segment, int index, const char *text) {
    PUSH(segment->config[index],
         (ConfigValue){.snapshot = (double)segment->snapshots.count, .text = rt_copy_text(text)});
}

const char *demo_config_at(const DemoSegment *segment, int index, int snapshot) {
    const ConfigValue *values = segment->config[index].items;
    const size_t count =
        keys_upper_bound(SORTED_KEYS(values, segment->config[index].count, snapshot), snapshot);
    return count ? values[count - 1].text : "";
}

InfoValue config_info_value(const char *info, const char *key) {
    InfoValue value = {0};
    const char *name = info + (*info == '\\');
    while (*name) {
        const size_t name_length = strcspn(name, "\\");
        const char *text = name + name_length + (name[name_length] != '\0');
        const size_t length = strcspn(text, "\\");
        if (name_length == strlen(key) && g_ascii_strncasecmp(name, key, name_length) == 0) {
            memcpy(value.text, text, MIN(length, sizeof value.text - 1));
            break;
        }
        name = text + length + (text[length] != '\0');
    }
    return value;
}

// ---- Entities

Vec3 quake_trajectory_at(const QuakeTrajectory *trajectory, double server_time) {
    const double half_gravity = 400; // whatever the server's gravity is
    const Vec3 base = quake_vector(trajectory->base), delta = quake_vector(trajectory->delta);
    const double seconds = (server_time - trajectory->start_time) / 1000;
    const double duration = trajectory->duration / 1000.0;
    switch (trajectory->type) {
    case TRAJECTORY_LINEAR:
        return vec_add(base, vec_scale(delta, seconds));
    case TRAJECTORY_LINEAR_STOP:
        return vec_add(base, vec_scale(delta, fmax(fmin(seconds, duration), 0)));
    case TRAJECTORY_SINE:
        return duration > 0 ? vec_add(base, vec_scale(delta, sin(2 * PI * seconds / duration)))
                            : base;
    case TRAJECTORY_FALLING:
        return vec_add(base, vec_sub(vec_scale(delta, seconds),
                                     (Vec3){0, 0, half_gravity * seconds * seconds}));
    default:
        return base;
    }
}

static int compare_snapshot_with_sample(const void *key, const void *item) {
    const int snapshot = *(const int *)key;
    const EntitySample *sample = item;
    return (snapshot > sample->last) - (snapshot < sample->first);
}

const QuakeEntityState *demo_entity_at(const DemoSegment *segment, int entity, int snapshot) {
    if (entity < 0 || entity >= QUAKE_MAX_ENTITIES || !segment->entities[entity].count)
        return NULL;
    const EntityHistory *history = &segment->entities[entity];
    const EntitySample *sample = bsearch(&snapshot, history->items, history->count, sizeof *sample,
                                         compare_snapshot_with_sample);
    return sample ? &sample->state : NULL;
}

// The watched player, as the server would have sent it to anyone else.
static QuakeEntityState entity_from_player(const QuakePlayerState *player) {
    const int health = player->stats[STAT_HEALTH];
    const bool is_unseen = player->move_type == MOVE_SPECTATOR ||
                           player->move_type >= MOVE_INTERMISSION || health <= GIBBED_HEALTH;
    QuakeEntityState state = {
        .type = is_unseen ? QUAKE_TYPE_INVISIBLE : QUAKE_TYPE_PLAYER,
        .flags = (player->flags & ~QUAKE_FLAG_DEAD) | (health <= 0 ? QUAKE_FLAG_DEAD : 0),
        .position.type = TRAJECTORY_INTERPOLATED,
        .rotation.type = TRAJECTORY_INTERPOLATED,
        .second_angles[ANGLE_YAW] = (float)player->movement_direction,
        .ground_entity = player->ground_entity,
        .loop_sound = player->loop_sound & 0xff,
        .client = player->client,
        .weapon = player->weapon,
        .legs_animation = player->legs_animation,
        .torso_animation = player->torso_animation,
    };
    memcpy(state.position.base, player->origin, sizeof player->origin);
    memcpy(state.position.delta, player->velocity, sizeof player->velocity);
    memcpy(state.rotation.base, player->view_angles, sizeof player->view_angles);
    for (size_t i = 0; i < COUNT_OF(player->powerups); i++)
        state.powerups |= (player->powerups[i] != 0) << i;
    return state;
}

// Returns 1 if that takes a new sample, and otherwise 0.
static size_t extend_history(EntityHistory *history, int snapshot, const QuakeEntityState *state) {
    if (history->count) {
        EntitySample *latest = &history->items[history->count - 1];
        // The bits are compared, since an unchanged state is a copy.
        if (latest->last == snapshot - 1 &&
            memcmp((const void *)&latest->state, (const void *)state, sizeof *state) == 0) {
            latest->last = snapshot;
            return 0;
        }
    }
    PUSH(*history, (EntitySample){.first = snapshot, .last = snapshot, .state = *state});
    return 1;
}

// ---- Events. Each is sent for several snapshots, and counts only in the first.

DemoEventRange demo_events_at(const DemoSegment *segment, int snapshot) {
    const size_t first = segment->snapshots.items[snapshot].first_event;
    const size_t end = snapshot < demo_last_snapshot(segment)
                           ? segment->snapshots.items[snapshot + 1].first_event
                           : segment->events.count;
    return (DemoEventRange){.items = end > first ? segment->events.items + first : NULL,
                            .count = end - first};
}

static void add_event(DemoSegment *segment, int event, int parameter, int entity,
                      const QuakeEntityState *state) {
    if (event & EVENT_KIND_MASK)
        PUSH(segment->events, (DemoEvent){.snapshot = demo_last_snapshot(segment),
                                          .kind = (QuakeEventKind)(event & EVENT_KIND_MASK),
                                          .parameter = parameter,
                                          .entity = entity,
                                          .state = *state});
}

// The entity's previous state, if it was sent lately enough to hold the same event; or NULL.
static const QuakeEntityState *recent_state(const DemoSegment *segment, int entity) {
    const EntityHistory *history = &segment->entities[entity];
    if (!history->count)
        return NULL;
    const EntitySample *latest = &history->items[history->count - 1];
    const int snapshot = demo_last_snapshot(segment);
    const int64_t age = (int64_t)segment->snapshots.items[snapshot].server_time -
                        segment->snapshots.items[latest->last].server_time;
    return latest->last == snapshot - 1 || age <= EVENT_LIFETIME_MILLISECONDS ? &latest->state
                                                                              : NULL;
}

static void find_entity_event(DemoSegment *segment, int entity, const QuakeEntityState *state) {
    const QuakeEntityState *previous = recent_state(segment, entity);
    if (state->type <= QUAKE_TYPE_EVENTS) {
        if (!previous || previous->event != state->event)
            add_event(segment, state->event, state->event_parameter, entity, state);
    } else if (!previous || previous->type != state->type) {
        add_event(segment, state->type - QUAKE_TYPE_EVENTS, state->event_parameter,
                  state->flags & QUAKE_FLAG_PLAYER_EVENT ? state->other_entity : entity, state);
    }
}

static void find_player_events(DemoSegment *segment, const QuakePlayerState *previous,
                               const QuakePlayerState *player, const QuakeEntityState *state) {
    if (player->external_event != previous->external_event)
        add_event(segment, player->external_event, player->external_event_parameter, player->client,
                  state);
    const int slot_count = (int)COUNT_OF(player->events);
    const int new_count =
        MIN((int16_t)(player->event_sequence - previous->event_sequence), slot_count);
    for (int age = new_count; age > 0; age--) {
        const int slot = (player->event_sequence + slot_count - age) % slot_count;
        add_event(segment, player->events[slot], player->event_parameters[slot], player->client,
                  state);
    }
}

size_t demo_add_snapshot(DemoSegment *segment, DemoSnapshot snapshot, const int *numbers,
                         const QuakeEntityState *states, size_t count) {
    const int index = (int)segment->snapshots.count;
    const size_t earlier_event_count = segment->events.count;
    const QuakePlayerState *player = &snapshot.player;
    const QuakeEntityState watched = entity_from_player(player);
    snapshot.first_event = earlier_event_count;
    PUSH(segment->snapshots, snapshot);
    if (index > 0 && segment->snapshots.items[index - 1].player.client == player->client)
        find_player_events(segment, &segment->snapshots.items[index - 1].player, player, &watched);
    size_t sample_count = extend_history(&segment->entities[player->client], index, &watched);
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] == player->client)
            continue;
        find_entity_event(segment, numbers[i], &states[i]);
        sample_count += extend_history(&segment->entities[numbers[i]], index, &states[i]);
    }
    return sample_count + segment->events.count - earlier_event_count;
}
