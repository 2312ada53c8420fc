// Adds rockets, grenades and other missiles. Each flies on its exact trajectory from its launch to
// its impact, which both lie between snapshots.
#include "base/sort.h"
#include "import/quake3/sounds.h"
#include "import/quake3/tracks.h"

// The server starts a missile this long before it is fired.
static const double LEAD_SECONDS = 0.05;
static const double MAX_FLIGHT_SECONDS = 15;
static const double SPRITE_RADIUS = 16, LIGHT_RADIUS = 200, ROLL_DEGREES_PER_SECOND = 250;

// The samples of one missile, which may have gaps.
typedef struct {
    int number;
    const EntitySample *first, *last;
    const DemoEvent *impact; // NULL if that was not seen
} Flight;

// A grenade keeps its number when it bounces out of sight, but so may an unrelated missile, later.
static bool continues_flight(const QuakeImport *import, const EntitySample *sample,
                             const EntitySample *next) {
    const double max_gap_seconds = 0.9; // the server waits a second before it uses a number again
    return next->state.weapon == sample->state.weapon &&
           (quake_time(import, next->first) - quake_time(import, sample->last) < max_gap_seconds ||
            next->state.position.start_time == sample->state.position.start_time);
}

static Flight find_flight(const QuakeImport *import, int number, const EntitySample *first) {
    const EntityHistory *history = &import->segment.demo->entities[number];
    const EntitySample *end = history->items + history->count;
    Flight flight = {.number = number, .first = first, .last = first};
    while (flight.last + 1 < end && flight.last[1].state.type == QUAKE_TYPE_MISSILE &&
           continues_flight(import, flight.last, flight.last + 1))
        flight.last++;
    const EntitySample *after = flight.last + 1;
    if (after == end || after->state.type != QUAKE_TYPE_GENERAL ||
        !continues_flight(import, flight.last, after))
        return flight;
    const DemoEventRange events = demo_events_at(import->segment.demo, after->first);
    EACH (event, events) {
        if (event->entity == number && demo_event_is_impact(event))
            flight.impact = event;
    }
    return flight;
}

// Only OpenArena says who fired a missile.
static int find_shooter(const QuakeImport *import, const Flight *flight) {
    const double max_distance = 100;
    const QuakeEntityState *state = &flight->first->state;
    if (import->uses_openarena_rules && state->other_entity < QUAKE_MAX_CLIENTS)
        return state->other_entity;
    return quake_nearest_shooter(import, flight->first->first, state->weapon, quake_origin(state),
                                 max_distance, NO_CLIENT);
}

// When it is nearest to where it burst, between its last snapshot and that of the event.
static double find_impact_time(const QuakeImport *import, const Flight *flight) {
    const DemoSegment *demo = import->segment.demo;
    const QuakeTrajectory *trajectory = &flight->last->state.position;
    const double start = quake_time(import, flight->last->last),
                 end = quake_time(import, flight->impact->snapshot);
    const Vec3 from = quake_trajectory_at(trajectory, demo_server_time(demo, start));
    const Vec3 motion = vec_sub(quake_trajectory_at(trajectory, demo_server_time(demo, end)), from);
    if (vec_length(motion) < 1)
        return end;
    return start + (end - start) *
                       clamp(vec_dot(vec_sub(quake_origin(&flight->impact->state), from), motion) /
                                 vec_dot(motion, motion),
                             0, 1);
}

// The number of the frag that the impact caused, or 0.
static int find_frag(const QuakeImport *import, const DemoEvent *impact, int shooter) {
    const double splash_radius = 250;
    const DemoEventRange events = demo_events_at(import->segment.demo, impact->snapshot);
    EACH (event, events) {
        if (event->kind == QUAKE_EVENT_OBITUARY &&
            (shooter == NO_CLIENT || shooter == event->state.second_other_entity) &&
            strcmp(quake_means_of_death_name(event->parameter, import->uses_openarena_rules),
                   quake_weapon(impact->state.weapon)->name) == 0 &&
            vec_distance(quake_origin(&event->state), quake_origin(&impact->state)) < splash_radius)
            return quake_event_details(import, event)->frag_number;
    }
    return 0;
}

// The model rolls, and the entity does not, so that a camera can ride it.
static int missile_asset(QuakeImport *import, const QuakeWeapon *weapon) {
    if (weapon->missile_sprite)
        return quake_sprite_asset(import, weapon->missile_sprite, SPRITE_RADIUS);
    char *name = rt_format("missiles/%s.glb", weapon->name);
    int asset;
    if (!quake_find_asset(import, name, &asset)) {
        QuakeModelBuilder builder = quake_start_model(import);
        const int node = quake_builder_add_mesh_node(&builder, -1, TRANSFORM_IDENTITY);
        if (weapon != quake_weapon(WEAPON_MINE))
            builder.model.nodes.items[node].drive =
                (NodeDrive){.cue = CUE_TIME, .turn_degrees = {0, 0, ROLL_DEGREES_PER_SECOND}};
        quake_builder_add_md3(&builder, quake_art_model(&import->art, weapon->missile_model),
                              (Md3Style){0});
        asset = quake_finish_model(import, name, &builder);
    }
    free(name);
    return asset;
}

static void declare_missile(QuakeImport *import, int entity, const QuakeWeapon *weapon) {
    const double puff_radius = 8, framed_metres = 0.8;
    quake_put_name(import, entity, "model", missile_asset(import, weapon));
    if (weapon->missile_light_color)
        quake_put_light(import, entity, weapon->missile_light_color, LIGHT_RADIUS);
    const bool has_smoke =
        weapon->smoke_seconds > 0 && quake_put_particles(import, entity, "smokePuff");
    Bytes *properties = take_builder_props(import->take, entity);
    rt_properties_put_text(properties, "type", "missile");
    rt_properties_put_vector(properties, "bounds.size", vec_scale(UNIT_SCALE, framed_metres));
    if (!has_smoke)
        return;
    rt_properties_put_number(properties, "effect.size", 2 * puff_radius / QUAKE_UNITS_PER_METRE);
    rt_properties_put_number(properties, "effect.growth", weapon->smoke_radius / puff_radius);
    rt_properties_put_number(properties, "effect.seconds", weapon->smoke_seconds);
    rt_properties_put_number(properties, "effect.rate", 20);
    rt_properties_put_number(properties, "effect.spin", 55);
    // The game blends sRGB values, a third of the way to white. These look the same in linear
    // light.
    rt_properties_put_number(properties, "effect.opacity", 0.2);
    rt_properties_put_number(properties, "effect.glow", 0.35);
    rt_properties_put_text(properties, "effect.end_color", "#808080");
}

// A rocket, and whatever causes a frag, has an entity of its own, so that a shot can name it.
static int add_missile_entity(QuakeImport *import, int weapon, int frag_number, double time) {
    bool is_new = true;
    int entity;
    import->rocket_count += weapon == WEAPON_ROCKET;
    if (frag_number || weapon == WEAPON_ROCKET) {
        char *name = frag_number ? rt_format("frag-%d-missile", frag_number)
                                 : rt_format("rocket-%d", import->rocket_count);
        entity = quake_add_entity(import, name, NO_ITEM, NO_ITEM);
        free(name);
    } else {
        entity = quake_pooled_entity(import, quake_weapon(weapon)->name, time, &is_new);
    }
    if (is_new)
        declare_missile(import, entity, quake_weapon(weapon));
    return entity;
}

// When the sample's trajectory began, as far as that can be trusted.
static double trajectory_start(const QuakeImport *import, const EntitySample *sample,
                               double earliest) {
    const double seen_time = quake_time(import, sample->first);
    if (sample->state.position.type < TRAJECTORY_LINEAR)
        return seen_time;
    return clamp(demo_world_time(import->segment.demo, sample->state.position.start_time), earliest,
                 seen_time);
}

static void add_flight(QuakeImport *import, const Flight *flight) {
    const int weapon = flight->first->state.weapon;
    const int shooter = find_shooter(import, flight);
    double end_time = quake_time(import, flight->last->last) + QUAKE_FADE_SECONDS;
    if (flight->impact) {
        end_time = find_impact_time(import, flight);
        quake_event_details(import, flight->impact)->time = end_time;
        quake_event_details(import, flight->impact)->shooter = shooter;
    }
    if (!weapon_has_missile(quake_weapon(weapon)))
        return;
    const double start_time =
        trajectory_start(import, flight->first,
                         fmax(quake_time(import, flight->first->first) - MAX_FLIGHT_SECONDS,
                              import->segment.demo->start_time));
    const int entity = add_missile_entity(
        import, weapon, flight->impact ? find_frag(import, flight->impact, shooter) : 0,
        start_time);
    double time = start_time;
    for (const EntitySample *sample = flight->first; sample <= flight->last; sample++) {
        const double next_time =
            sample == flight->last ? end_time : trajectory_start(import, sample + 1, time);
        quake_add_trajectory(import, entity, &sample->state, time, next_time, true);
        time = next_time;
    }
    if (!flight->impact && end_time <= import->segment.end_time)
        quake_ramp_appearance(import, entity, APPEARANCE_OPACITY,
                              (double[]){end_time - QUAKE_FADE_SECONDS, end_time},
                              (double[]){1, 0});
    quake_end_entity(import, entity, end_time);
    quake_add_weapon_loop(import, entity, quake_weapon(weapon)->missile_loop, start_time, end_time);
}

static int compare_flights(const void *first, const void *second) {
    return ((const Flight *)first)->first->first - ((const Flight *)second)->first->first;
}

void quake_add_missiles(QuakeImport *import) {
    const DemoSegment *demo = import->segment.demo;
    ARRAY(Flight) flights = {0};
    for (int number = QUAKE_MAX_CLIENTS; number < QUAKE_MAX_ENTITIES; number++) {
        EACH (sample, demo->entities[number]) {
            const bool is_new = !flights.count ||
                                flights.items[flights.count - 1].number != number ||
                                sample > flights.items[flights.count - 1].last;
            if (sample->state.type == QUAKE_TYPE_MISSILE && is_new)
                PUSH(flights, find_flight(import, number, sample));
        }
    }
    stable_sort(flights.items, flights.count, sizeof *flights.items, compare_flights);
    EACH (flight, flights)
        add_flight(import, flight);
    free(flights.items);
    // The flash and the sound of a launch come as the missile leaves the muzzle.
    EACH (event, demo->events) {
        if (event->kind == QUAKE_EVENT_FIRE &&
            weapon_has_missile(quake_weapon(event->state.weapon)))
            quake_event_details(import, event)->time =
                fmax(quake_time(import, event->snapshot) - LEAD_SECONDS, demo->start_time);
    }
}
