// Adds the take's events (frags, hits, mid-air hits and pickups), and the trauma of damage, blasts
// and frags.
#include "base/sort.h"
#include "import/quake3/item_table.h"
#include "import/quake3/tracks.h"

// A frag's trauma comes this long after it, by when its explosion can be seen. Bullet time stops
// there by default.
static const double FRAG_TRAUMA_DELAY = 0.06;
// The rest are small enough that a fight does not reach the most trauma before its frag.
static const double FRAG_TRAUMA = 0.7, UNSEEN_FRAG_TRAUMA = 0.5, PAIN_TRAUMA = 0.2,
                    MAX_DAMAGE_TRAUMA = 0.25, BLAST_TRAUMA = 0.25;
static const double BLAST_TRAUMA_RADIUS = 400, SPLASH_RADIUS = 160;
// A direct hit is a mid-air one if the victim's feet are this far above the floor.
static const double MIN_MIDAIR_HEIGHT = 48, FEET_BELOW_ORIGIN = 24;

static bool is_client(int number) {
    return number >= 0 && number < QUAKE_MAX_CLIENTS;
}

typedef struct {
    const char *name;
    int client, target; // each may be NO_CLIENT
    const char *text;
    Vec3 place;
} MatchEvent;

static void add_match_event(QuakeImport *import, const DemoEvent *cause, MatchEvent event) {
    const int entity = quake_player_entity(import, event.client, cause->snapshot),
              target = quake_player_entity(import, event.target, cause->snapshot);
    const int text = take_builder_find_or_add(import->take, KIND_INTERNED_NAME, event.text);
    import->row_count++;
    double *row = take_builder_add_event(import->take, quake_event_details(import, cause)->time,
                                         event.name, entity == NO_ITEM ? -1 : entity);
    row_set_vector(row, EVENT_POSITION, quake_convert_position(event.place));
    row_set_number(row, EVENT_TEXT, text);
    if (target != NO_ITEM)
        row_set_number(row, EVENT_TARGET, target);
}

// The game's camera has the watched player's trauma too, for bullet time and the director. It is
// not shaken by it.
static void add_trauma(QuakeImport *import, int client, int snapshot, double time, double amount) {
    const int entity = quake_player_entity(import, client, snapshot);
    amount = round_to_decimals(amount, 1e3);
    import->row_count += amount > 0;
    if (entity != NO_ITEM)
        take_builder_add_trauma(import->take, quake_player_camera(import, entity), time, amount);
    if (client == quake_watched(import, snapshot)->client)
        take_builder_add_trauma(import->take, MAIN_CAMERA_NAME, time, amount);
}

// ---- Frags

static void add_frag(QuakeImport *import, const DemoEvent *event) {
    const int victim = event->state.other_entity;
    const int killer =
        is_client(event->state.second_other_entity) && event->state.second_other_entity != victim
            ? event->state.second_other_entity
            : NO_CLIENT;
    add_match_event(import, event,
                    (MatchEvent){.name = "frag",
                                 .client = killer == NO_CLIENT ? victim : killer,
                                 .target = victim,
                                 .text = quake_means_of_death_name(event->parameter,
                                                                   import->uses_openarena_rules),
                                 .place = quake_origin(&event->state)});
    if (!is_client(victim))
        return;
    const double time = quake_time(import, event->snapshot);
    PUSH(import->segment.engagements,
         (Engagement){.time = time, .attacker = killer, .victim = victim, .is_frag = true});
    const double trauma_time = fmin(time + FRAG_TRAUMA_DELAY, import->segment.end_time);
    add_trauma(import, victim, event->snapshot, trauma_time, FRAG_TRAUMA);
    add_trauma(import, killer, event->snapshot, trauma_time, FRAG_TRAUMA);
    const int watched = quake_watched(import, event->snapshot)->client;
    if (watched != victim && watched != killer)
        take_builder_add_trauma(import->take, MAIN_CAMERA_NAME, trauma_time,
                                demo_entity_at(import->segment.demo, victim, event->snapshot)
                                    ? FRAG_TRAUMA
                                    : UNSEEN_FRAG_TRAUMA);
}

// ---- Hits

static void add_hit(QuakeImport *import, const DemoEvent *event, int attacker, int victim,
                    int weapon) {
    const QuakeEntityState *state =
        is_client(victim) ? demo_entity_at(import->segment.demo, victim, event->snapshot) : NULL;
    const QuakeEntityState *before =
        is_client(victim) ? demo_entity_at(import->segment.demo, victim, event->snapshot - 1)
                          : NULL;
    if (!state || attacker == victim || (before && before->flags & QUAKE_FLAG_DEAD))
        return;
    MatchEvent hit = {.name = "hit",
                      .client = attacker,
                      .target = victim,
                      .text = quake_weapon(weapon)->name,
                      .place = quake_origin(state)};
    add_match_event(import, event, hit);
    PUSH(import->segment.engagements,
         (Engagement){.time = quake_event_details(import, event)->time,
                      .attacker = is_client(attacker) ? attacker : NO_CLIENT,
                      .victim = victim});
    const bool is_direct_blast = event->kind == QUAKE_EVENT_MISSILE_HIT &&
                                 event->state.other_entity == victim &&
                                 weapon_explodes(quake_weapon(weapon));
    if (!is_direct_blast || !before || before->ground_entity != QUAKE_NO_ENTITY)
        return;
    hit.name = "midair";
    if (!quake_trace(import, hit.place,
                     vec_sub(hit.place, (Vec3){0, 0, FEET_BELOW_ORIGIN + MIN_MIDAIR_HEIGHT}))
             .is_hit)
        add_match_event(import, event, hit);
}

// A player cries out only so often, so this misses some damage.
static bool is_hurt(const QuakeImport *import, int client, int snapshot) {
    const QuakePlayerState *watched = quake_watched(import, snapshot);
    if (snapshot > 0 && client == watched->client &&
        watched->damage_event != quake_watched(import, snapshot - 1)->damage_event)
        return true;
    const DemoEventRange events = demo_events_at(import->segment.demo, snapshot);
    EACH (event, events) {
        if ((event->kind == QUAKE_EVENT_PAIN && event->entity == client) ||
            (event->kind == QUAKE_EVENT_OBITUARY && event->state.other_entity == client))
            return true;
    }
    return false;
}

// Where a shot can do damage: within `radius` of a segment, plus `spread` for each unit along it.
typedef struct {
    Vec3 from, to;
    double radius, spread;
} HitVolume;

// Rails, shotguns and splashes do not say whom they hit. It is whoever is hurt in their way.
static void add_inferred_hits(QuakeImport *import, const DemoEvent *event, int attacker, int weapon,
                              HitVolume volume) {
    const Vec3 direction = vec_normalize(vec_sub(volume.to, volume.from));
    for (int client = 0; client < QUAKE_MAX_CLIENTS; client++) {
        const QuakeEntityState *state =
            demo_entity_at(import->segment.demo, client, event->snapshot);
        if (!state ||
            (event->kind == QUAKE_EVENT_MISSILE_HIT && client == event->state.other_entity))
            continue;
        const Vec3 offset = vec_sub(quake_origin(state), volume.from);
        const double along =
            clamp(vec_dot(offset, direction), 0, vec_distance(volume.from, volume.to));
        if (vec_distance(offset, vec_scale(direction, along)) <
                volume.radius + volume.spread * along &&
            is_hurt(import, client, event->snapshot))
            add_hit(import, event, attacker, client, weapon);
    }
}

static void add_blast_trauma(QuakeImport *import, const DemoEvent *event) {
    for (int client = 0; client < QUAKE_MAX_CLIENTS; client++) {
        const QuakeEntityState *state =
            demo_entity_at(import->segment.demo, client, event->snapshot);
        if (state)
            add_trauma(import, client, event->snapshot, quake_event_details(import, event)->time,
                       BLAST_TRAUMA *
                           (1 - vec_distance(quake_origin(state), quake_origin(&event->state)) /
                                    BLAST_TRAUMA_RADIUS));
    }
}

static void add_impact(QuakeImport *import, const DemoEvent *event) {
    const double max_beam_length = 800;
    const QuakeEntityState *state = &event->state;
    const QuakeWeapon *weapon = quake_weapon(state->weapon);
    const Vec3 point = quake_origin(state);
    int shooter = quake_event_details(import, event)->shooter;
    if (shooter == NO_CLIENT && (event->kind == QUAKE_EVENT_MISSILE_HIT || weapon_explodes(weapon)))
        shooter = quake_nearest_shooter(
            import, event->snapshot, state->weapon, point, max_beam_length,
            event->kind == QUAKE_EVENT_MISSILE_HIT ? state->other_entity : NO_CLIENT);
    if (event->kind == QUAKE_EVENT_MISSILE_HIT)
        add_hit(import, event, shooter, state->other_entity, state->weapon);
    if (!weapon_explodes(weapon))
        return;
    add_inferred_hits(import, event, shooter, state->weapon,
                      (HitVolume){.from = point, .to = point, .radius = SPLASH_RADIUS});
    add_blast_trauma(import, event);
}

static void add_event(QuakeImport *import, const DemoEvent *event) {
    const double body_radius = 64, shotgun_spread = 0.12, shotgun_range = 4096;
    const QuakeEntityState *state = &event->state;
    const Vec3 point = quake_origin(state), second_point = quake_vector(state->second_origin);
    const QuakeEntityState *gunner =
        demo_entity_at(import->segment.demo, state->other_entity, event->snapshot);
    if (event->kind == QUAKE_EVENT_OBITUARY)
        add_frag(import, event);
    else if (event->kind == QUAKE_EVENT_BULLET_HIT)
        add_hit(import, event, state->other_entity, event->parameter,
                gunner && gunner->weapon == WEAPON_CHAIN_GUN ? WEAPON_CHAIN_GUN
                                                             : WEAPON_MACHINE_GUN);
    else if (demo_event_is_impact(event))
        add_impact(import, event);
    else if (event->kind == QUAKE_EVENT_RAIL)
        add_inferred_hits(import, event, state->client, WEAPON_RAIL,
                          (HitVolume){.from = second_point, .to = point, .radius = body_radius});
    else if (event->kind == QUAKE_EVENT_SHOTGUN)
        add_inferred_hits(
            import, event, state->other_entity, WEAPON_SHOTGUN,
            (HitVolume){.from = point,
                        .to = vec_add(point, vec_scale(vec_normalize(second_point), shotgun_range)),
                        .radius = body_radius,
                        .spread = shotgun_spread});
    else if (event->kind == QUAKE_EVENT_PICKUP && quake_item(event->parameter))
        add_match_event(import, event,
                        (MatchEvent){.name = "pickup",
                                     .client = event->entity,
                                     .target = NO_CLIENT,
                                     .text = quake_item(event->parameter)->name,
                                     .place = point});
    else if (event->kind == QUAKE_EVENT_PAIN &&
             event->entity != quake_watched(import, event->snapshot)->client)
        add_trauma(import, event->entity, event->snapshot, quake_time(import, event->snapshot),
                   PAIN_TRAUMA);
}

// Only the watched player's damage is known.
static void add_damage_trauma(QuakeImport *import) {
    const double trauma_per_point = 0.005;
    for (int snapshot = 1; snapshot <= demo_last_snapshot(import->segment.demo); snapshot++) {
        const QuakePlayerState *before = quake_watched(import, snapshot - 1),
                               *player = quake_watched(import, snapshot);
        if (before->client == player->client && before->damage_event != player->damage_event)
            add_trauma(import, player->client, snapshot, quake_time(import, snapshot),
                       fmin(trauma_per_point * player->damage_count, MAX_DAMAGE_TRAUMA));
    }
}

static int compare_engagements(const void *first, const void *second) {
    const double a = ((const Engagement *)first)->time, b = ((const Engagement *)second)->time;
    return (a > b) - (a < b);
}

void quake_add_events(QuakeImport *import) {
    EACH (event, import->segment.demo->events) {
        if (!quake_exceeds_limits(import))
            add_event(import, event);
    }
    add_damage_trauma(import);
    stable_sort(import->segment.engagements.items, import->segment.engagements.count,
                sizeof(Engagement), compare_engagements);
}
