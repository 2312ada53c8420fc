// Steps along each entity's rows, and keeps points a distance apart.
#include "scene/path_samples.h"

#include <string.h>

#include "take/decode.h"

enum { MAX_SAMPLE_COUNT = 60000, MAX_SAMPLES_BETWEEN_ROWS = 200 };

static Support support_of(int stand_in) {
    switch (stand_in) {
    case STAND_IN_CAR:
    case STAND_IN_PERSON:
    case STAND_IN_TANK:
    case STAND_IN_BUILDING:
        return SUPPORT_GROUND;
    case STAND_IN_SHIP:
    case STAND_IN_CARRIER:
        return SUPPORT_WATER;
    case STAND_IN_JET:
    case STAND_IN_PLANE:
    case STAND_IN_TRANSPORT:
        return SUPPORT_WINGS;
    case STAND_IN_MISSILE:
    case STAND_IN_BOMB:
    case STAND_IN_PARACHUTE:
        return SUPPORT_NONE;
    default:
        return SUPPORT_UNKNOWN;
    }
}

// `sample` has all but a position and a velocity.
static void add_path(PathSamples *samples, RowSpan rows, PathSample sample, Vec3 to_bottom,
                     double spacing) {
    const size_t first = samples->count;
    for (size_t i = 0; i < rows.count; i++) {
        const double *row = rows_at(rows, i);
        if (row_flags(row) & ROW_FLAG_GONE)
            continue;
        const double *next = i + 1 < rows.count ? rows_at(rows, i + 1) : row;
        const bool is_last = next == row || row_flags(next) & (ROW_FLAG_GONE | ROW_FLAG_TELEPORT);
        const Vec3 from = vec_add(vec_load(row + POSE_POSITION), to_bottom);
        const Vec3 to = is_last ? from : vec_add(vec_load(next + POSE_POSITION), to_bottom);
        if (!is_last)
            sample.velocity =
                vec_scale(vec_sub(to, from), 1 / fmax(next[ROW_TIME] - row[ROW_TIME], 1e-6));
        const int steps =
            (int)clamp(ceil(vec_distance(from, to) / spacing), 1, MAX_SAMPLES_BETWEEN_ROWS);
        for (int step = 0; step < steps; step++) {
            sample.position = vec_lerp(from, to, (double)step / steps);
            sample.is_end = is_last || samples->count == first;
            if (sample.is_end ||
                vec_distance(sample.position, samples->items[samples->count - 1].position) >
                    spacing / 2)
                PUSH(*samples, sample);
        }
    }
}

static void add_body(PathSamples *samples, const Scene *scene, int index, double spacing) {
    const Body *body = &scene->bodies.items[index];
    const EntityProperties entity = rt_entity_properties(
        &rt_take_definition(scene->take, KIND_ENTITY, body->track)->properties);
    const bool is_bare_effect =
        entity.effect.kind != NO_CHOICE && !entity.model && !entity.has_shape;
    if (is_bare_effect || (entity.type && strcmp(entity.type, WRECK_TYPE) == 0))
        return;
    const PathSample sample = {.body = index,
                               .size = scene_body_size(scene, index),
                               .support = support_of(entity.stand_in)};
    const Box bounds = scene_body_bounds(scene, index);
    const Vec3 to_bottom = {.y = box_is_empty(bounds) ? 0 : bounds.min.y * body->typical_scale.y};
    add_path(samples, rt_take_rows(scene->take, body->track, -INFINITY, INFINITY), sample,
             to_bottom, spacing);
}

PathSamples path_samples_collect(const Scene *scene, double spacing) {
    enum { MAX_ATTEMPTS = 6 };
    PathSamples samples = {0};
    for (int attempt = 0;
         attempt == 0 || (attempt < MAX_ATTEMPTS && samples.count > MAX_SAMPLE_COUNT); attempt++) {
        samples.count = 0;
        for (int body = LEVEL_BODY + 1;
             body < (int)scene->bodies.count && samples.count <= MAX_SAMPLE_COUNT; body++) {
            if (body_is_root_entity(&scene->bodies.items[body]) &&
                body_has_entity(&scene->bodies.items[body]))
                add_body(&samples, scene, body, spacing * pow(3, attempt));
        }
    }
    return samples;
}
