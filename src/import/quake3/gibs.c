// Bakes the flight of a burst body's pieces, which bounce off the map and trail blood.
#include "import/quake3/effects.h"
#include "import/quake3/tracks.h"

static const double GIB_SPEED = 250, GRAVITY = 800, BOUNCE = 0.5, MIN_BOUNCE_SPEED = 80;
static const double STEP_SECONDS = 0.02, MAX_SECONDS = 3, TUMBLE_RADIANS_PER_SECOND = 6;

static void declare_gib(QuakeImport *import, int entity, int model) {
    quake_put_name(import, entity, "model", model);
    if (!quake_put_particles(import, entity, "bloodTrail"))
        return;
    Bytes *properties = take_builder_props(import->take, entity);
    rt_properties_put_number(properties, "effect.size", 0.5);
    rt_properties_put_number(properties, "effect.growth", 1);
    rt_properties_put_number(properties, "effect.seconds", 0.7);
    rt_properties_put_number(properties, "effect.rate", 12);
    rt_properties_put_number(properties, "effect.gravity", 2);
    rt_properties_put_number(properties, "effect.spin", 60);
    rt_properties_put_number(properties, "effect.glow", 0.6);
}

// Returns when it comes to rest.
static double add_flight(QuakeImport *import, int entity, double start_time, Vec3 position,
                         Vec3 velocity) {
    const Vec3 tumble =
        vec_scale(vec_normalize(vec_cross((Vec3){0, 0, 1}, velocity)), TUMBLE_RADIANS_PER_SECOND);
    for (int step = 0;; step++) {
        const double age = step * STEP_SECONDS;
        quake_add_pose(import, entity, start_time + age, 0,
                       quake_pose(position, rt_quat_from_rotation_vector(vec_scale(tumble, age))));
        velocity.z -= GRAVITY * STEP_SECONDS;
        const QuakeTrace trace =
            quake_trace(import, position, vec_add(position, vec_scale(velocity, STEP_SECONDS)));
        if (age >= MAX_SECONDS || (trace.is_hit && vec_length(velocity) < MIN_BOUNCE_SPEED))
            return start_time + age;
        if (trace.is_hit)
            velocity = vec_scale(
                vec_sub(velocity, vec_scale(trace.normal, 2 * vec_dot(velocity, trace.normal))),
                BOUNCE);
        else
            position = trace.end;
    }
}

void quake_add_gibs(QuakeImport *import, double time, Vec3 origin, Vec3 velocity) {
    static const struct {
        const char *name;
        double height; // above the body's origin
    } pieces[] = {{"skull", 26},  {"chest", 14},    {"arm", 16}, {"forearm", 8}, {"fist", 4},
                  {"abdomen", 2}, {"intestine", 0}, {"leg", -8}, {"leg", -10},   {"foot", -18}};
    for (uint32_t i = 0; i < COUNT_OF(pieces); i++) {
        char *path = rt_format("models/gibs/%s.md3", pieces[i].name);
        char *name = rt_format("gib-%s", pieces[i].name);
        const int model = quake_md3_asset(import, path, NULL);
        if (model != NO_ITEM) {
            bool is_new;
            const int entity = quake_pooled_entity(import, name, time, &is_new);
            if (is_new)
                declare_gib(import, entity, model);
            const Vec3 scatter = {quake_random(time, origin, 3 * i),
                                  quake_random(time, origin, 3 * i + 1),
                                  quake_random(time, origin, 3 * i + 2) + 1};
            const double rest_time =
                add_flight(import, entity, time, vec_add(origin, (Vec3){0, 0, pieces[i].height}),
                           vec_add(vec_scale(scatter, GIB_SPEED), vec_scale(velocity, 0.3)));
            quake_ramp_appearance(import, entity, APPEARANCE_OPACITY,
                                  (double[]){rest_time, rest_time + QUAKE_FADE_SECONDS},
                                  (double[]){1, 0});
            quake_end_entity(import, entity, rest_time + QUAKE_FADE_SECONDS);
        }
        free(name);
        free(path);
    }
}
