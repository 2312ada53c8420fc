// Adds what the game's client makes up from events: impacts, explosions, blood and teleports.
#include "import/quake3/effects.h"

#include "import/quake3/tracks.h"

// A shader's waves start again when its effect is over, so it is faded out in this last moment.
static const double END_FADE_SECONDS = 0.05;
static const double BLAST_START_RADIUS = 30, BLAST_END_RADIUS = 72, BLAST_LIFT = 16,
                    BLAST_LIGHT_RADIUS = 300;
static const double BLOOD_RADIUS = 24, BLOOD_SECONDS = 0.5, TELEPORT_SECONDS = 0.5;
enum { PELLET_COUNT = 11 };
static const double PELLET_RANGE = 8192, PELLET_SPREAD = 700;

int quake_start_effect(QuakeImport *import, const char *name, int model, double time,
                       Transform pose, bool *is_new) {
    const int entity = quake_pooled_entity(import, name, time, is_new);
    if (*is_new)
        quake_put_name(import, entity, "model", model);
    quake_add_pose(import, entity, time, 0, pose);
    quake_set_appearance(import, entity, time, APPEARANCE_MATERIAL_START, time);
    return entity;
}

static void fade_and_end(QuakeImport *import, int entity, double time) {
    quake_ramp_appearance(import, entity, APPEARANCE_OPACITY,
                          (double[]){time - END_FADE_SECONDS, time}, (double[]){1, 0});
    quake_end_entity(import, entity, time);
}

static void add_still_effect(QuakeImport *import, const char *name, int model, double time,
                             double seconds, Transform pose) {
    bool is_new;
    if (model != NO_ITEM)
        fade_and_end(import, quake_start_effect(import, name, model, time, pose, &is_new),
                     time + seconds);
}

static void add_blast(QuakeImport *import, const QuakeWeapon *weapon, const char *name, double time,
                      Vec3 centre) {
    const int model = quake_sprite_asset(import, weapon->impact_shader, BLAST_START_RADIUS);
    if (model == NO_ITEM)
        return;
    const double end_time = time + weapon->impact_seconds;
    Transform pose = quake_pose(centre, QUAT_IDENTITY);
    bool is_new;
    const int entity = quake_start_effect(import, name, model, time, pose, &is_new);
    pose.scale = vec_scale(UNIT_SCALE, BLAST_END_RADIUS / BLAST_START_RADIUS);
    quake_add_pose(import, entity, end_time, 0, pose);
    if (weapon->impact_light_color) {
        if (is_new)
            quake_put_light(import, entity, weapon->impact_light_color, BLAST_LIGHT_RADIUS);
        quake_ramp_appearance(
            import, entity, APPEARANCE_LIGHT,
            (double[]){time + weapon->impact_seconds / 3, end_time - END_FADE_SECONDS},
            (double[]){quake_light_intensity(BLAST_LIGHT_RADIUS), 0});
    }
    fade_and_end(import, entity, end_time);
}

static void add_impact(QuakeImport *import, int weapon_number, double time, Vec3 point,
                       Vec3 normal) {
    const QuakeWeapon *weapon = quake_weapon(weapon_number);
    char *name = rt_format("%s-impact", weapon->name);
    if (weapon_explodes(weapon))
        add_blast(import, weapon, name, time, vec_add(point, vec_scale(normal, BLAST_LIFT)));
    else if (weapon->impact_model)
        add_still_effect(
            import, name, quake_md3_asset(import, weapon->impact_model, weapon->impact_shader),
            time, weapon->impact_seconds, quake_pose(point, quake_rotation_along(normal, point)));
    free(name);
}

static void add_wall_impact(QuakeImport *import, int weapon, double time, Vec3 point, Vec3 normal) {
    add_impact(import, weapon, time, point, normal);
    quake_add_mark(import, quake_weapon(weapon), time, point, normal);
}

// The watched player's own blood would fill the view.
static void add_blood(QuakeImport *import, const DemoEvent *event, int victim) {
    if (victim != quake_watched(import, event->snapshot)->client)
        add_still_effect(import, "blood",
                         quake_sprite_asset(import, "bloodExplosion", BLOOD_RADIUS),
                         quake_event_details(import, event)->time, BLOOD_SECONDS,
                         quake_pose(quake_origin(&event->state), QUAT_IDENTITY));
}

// The pattern is Retake's own, with the game's spread.
static void add_pellets(QuakeImport *import, const DemoEvent *event) {
    const double time = quake_time(import, event->snapshot);
    const Vec3 muzzle = quake_origin(&event->state);
    const Quat aim = quake_rotation(quake_angles_along(quake_vector(event->state.second_origin)));
    for (uint32_t i = 0; i < PELLET_COUNT; i++) {
        const Vec3 offset = {PELLET_RANGE, PELLET_SPREAD * quake_random(time, muzzle, 2 * i),
                             PELLET_SPREAD * quake_random(time, muzzle, 2 * i + 1)};
        const QuakeTrace trace =
            quake_trace(import, muzzle, vec_add(muzzle, quat_rotate(aim, offset)));
        if (trace.is_hit)
            add_wall_impact(import, WEAPON_SHOTGUN, time, trace.end, trace.normal);
    }
}

static void add_event_effects(QuakeImport *import, const DemoEvent *event) {
    const QuakeEntityState *state = &event->state;
    const double time = quake_event_details(import, event)->time;
    const Vec3 point = quake_origin(state), normal = quake_direction_from_byte(event->parameter);
    switch (event->kind) {
    case QUAKE_EVENT_BULLET_HIT:
        add_blood(import, event, event->parameter);
        break;
    case QUAKE_EVENT_BULLET_MISS:
        add_wall_impact(import, WEAPON_MACHINE_GUN, time, point, normal);
        break;
    case QUAKE_EVENT_MISSILE_HIT:
        add_blood(import, event, state->other_entity);
        add_impact(import, state->weapon, time, point, normal);
        break;
    case QUAKE_EVENT_MISSILE_MISS:
    case QUAKE_EVENT_MISSILE_MISS_METAL:
        add_wall_impact(import, state->weapon, time, point, normal);
        break;
    case QUAKE_EVENT_RAIL:
        quake_add_rail(import, event);
        if (vec_length(normal) > 0)
            add_wall_impact(import, WEAPON_RAIL, time, point, normal);
        break;
    case QUAKE_EVENT_SHOTGUN:
        add_pellets(import, event);
        break;
    case QUAKE_EVENT_GIB:
        quake_add_gibs(import, time, point, quake_vector(state->position.delta));
        break;
    case QUAKE_EVENT_TELEPORT_IN:
    case QUAKE_EVENT_TELEPORT_OUT:
        add_still_effect(
            import, "teleport", quake_md3_asset(import, "models/misc/telep.md3", "teleportEffect"),
            time, TELEPORT_SECONDS, quake_pose(vec_add(point, (Vec3){0, 0, -24}), QUAT_IDENTITY));
        break;
    default:
        break;
    }
}

void quake_add_effects(QuakeImport *import) {
    EACH (event, import->segment.demo->events) {
        if (!quake_exceeds_limits(import))
            add_event_effects(import, event);
    }
}
