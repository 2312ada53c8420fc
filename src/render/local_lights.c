// Culls point and spot lights, and uploads them as textures, which OpenGL 3.3 can index freely.
#include "render/local_lights.h"

#include "base/color.h"
#include "base/sort.h"
#include "render/float_math.h"
#include "render/texture.h"
#include "scene/appearance_playback.h"

// Beyond these counts, the least important lights are left out.
enum { MAX_VISIBLE_LIGHTS = 1024, MAX_LIGHTS_PER_TILE = 47 };
enum { TILE_LIST_STRIDE = MAX_LIGHTS_PER_TILE + 1, END_OF_TILE_LIST = -1 };

// The least difference between the cosines of a spot's inner and outer angles.
static const double MIN_CONE_FADE = 1e-3;

// A light that has no radius of its own has this fraction of its range.
static const double DEFAULT_RADIUS = 0.02;
// A lamp has a full shadow if it outshines, by this factor, both the best lamp that has none and
// this fraction of the daylight. So shadows fade in and out, and never pop.
static const double FULL_SHADOW_LEAD = 1.5;
static const double SHADOWLESS_DAYLIGHT = 0.03;

static double light_radius(const Light *light) {
    return light->radius > 0 ? light->radius : DEFAULT_RADIUS * light->range;
}

static Vec3 light_color_at(const RenderFrame *frame, const SceneLight *source,
                           const SceneInstant *instant) {
    const bool exists = frame->shutter->centre->placements[source->body].exists;
    const double level = light_level_at(frame->scene, source, exists, instant->world_time);
    return vec_scale(source->light.color, level * frame->look->light_scale);
}

static LightTableRow make_row(const RenderFrame *frame, const SceneLight *source,
                              const SceneInstant *instant) {
    const Light *light = &source->light;
    const Affine to_world = light_to_world(source, instant);
    const double radius = light_radius(light);
    LightTableRow row = {
        .position = to_vec3(vec_sub(to_world.origin, frame->origin)),
        .inverse_range_squared = (float)(1 / (light->range * light->range)),
        .color = to_vec3(light_color_at(frame, source, instant)),
        .radius_squared = (float)(light->fades_linearly ? -radius * radius : radius * radius),
        .cone.w = 1,
    };
    if (light->kind == LIGHT_SPOT) {
        const double outer_cosine = cos(light->outer_cone_radians);
        const double scale = 1 / fmax(cos(light->inner_cone_radians) - outer_cosine, MIN_CONE_FADE);
        row.cone = to_vec4(vec_scale(vec_normalize(to_world.z), -scale), -outer_cosine * scale);
    }
    return row;
}

Vec3 local_lights_at(const LocalLights *lights, Vec3 position) {
    Vec3 sum = {0};
    EACH (light, lights->visible) {
        const LightTableRow *row = &light->row;
        const Vec3 offset = vec_sub(position, vec_from_floats(row->position.raw));
        const double relative_squared = vec_dot(offset, offset) * row->inverse_range_squared;
        if (relative_squared >= 1)
            continue;
        const double fade =
            row->radius_squared < 0 ? sqrt(relative_squared) : relative_squared * relative_squared;
        const double cone = clamp(
            vec_dot(vec_from_floats(row->cone.raw), vec_normalize(offset)) + row->cone.w, 0, 1);
        const double strength =
            (1 - fade) * cone * cone / (vec_dot(offset, offset) + fabsf(row->radius_squared));
        sum = vec_add(sum, vec_scale(vec_from_floats(row->color.raw), strength));
    }
    return sum;
}

// ---- Culling

static int compare_by_importance(const void *first, const void *second) {
    const VisibleLight *a = first;
    const VisibleLight *b = second;
    if ((a->shadow_strength > 0) != (b->shadow_strength > 0))
        return a->shadow_strength > 0 ? -1 : 1;
    if (a->importance != b->importance)
        return a->importance > b->importance ? -1 : 1;
    return (a->source > b->source) - (a->source < b->source);
}

// Roughly its brightness round the subject. It must not depend on where the camera looks.
static double shadow_priority(const RenderFrame *frame, const SceneLight *source) {
    const SceneInstant *centre = frame->shutter->centre;
    if (source->light.casts_no_shadow)
        return 0;
    const double range = source->light.range;
    const double distance =
        vec_distance(light_to_world(source, centre).origin, frame->subject_position);
    const double reach = range + frame->subject_depth;
    return color_luminance(light_color_at(frame, source, centre)) * fmax(1 - distance / reach, 0) /
           (distance * distance + frame->subject_size * frame->subject_size);
}

// The priority that a lamp must exceed to have a shadow.
static double min_shadow_priority(const RenderFrame *frame, double daylight) {
    if (!frame->look->has_shadows || !frame->scene->environment.lamps_cast_shadows)
        return INFINITY;
    double highest[MAX_SHADOWED_LAMPS + 1] = {0};
    EACH (light_index, frame->shutter->active.lights) {
        double priority = shadow_priority(frame, &frame->scene->lights.items[*light_index]);
        for (size_t rank = 0; rank < COUNT_OF(highest); rank++) {
            const double lower = fmin(priority, highest[rank]);
            highest[rank] = fmax(priority, highest[rank]);
            priority = lower;
        }
    }
    return fmax(highest[MAX_SHADOWED_LAMPS], fmax(SHADOWLESS_DAYLIGHT * daylight, 1e-9));
}

static void add_if_visible(LocalLights *lights, const RenderFrame *frame,
                           const SweptFrustum *frustum, const SceneLight *source,
                           double min_priority) {
    const ShutterSamples *shutter = frame->shutter;
    const bool is_changing =
        shutter->body_flags[source->body].is_moving || source->level_source != LIGHT_LEVEL_CONSTANT;
    const Vec3 range = vec_scale(UNIT_SCALE, source->light.range);
    Vec3 position = {0};
    Box lit_box = BOX_EMPTY;
    double brightness = 0;
    for (int step = 0; step <= (is_changing ? shutter->step_count : 0); step++) {
        position = light_to_world(source, &shutter->instants[step]).origin;
        lit_box = rt_box_union(lit_box, (Box){vec_sub(position, range), vec_add(position, range)});
        if (step % (SHUTTER_STEPS / 2) == 0)
            brightness = fmax(brightness,
                              vec_length(light_color_at(frame, source, &shutter->instants[step])));
    }
    const double distance = fmax(vec_distance(position, frame->origin), source->light.range / 2);
    VisibleLight light = {
        .source = source,
        .bounds = frustum_project_still_box(frustum, lit_box, false),
        .importance = brightness / (distance * distance),
    };
    if (!light.bounds.is_visible || !(light.importance > 0))
        return;
    light.row = make_row(frame, source, shutter->centre);
    if (isfinite(min_priority))
        light.shadow_strength =
            smooth_ramp(shadow_priority(frame, source) / min_priority, 1, FULL_SHADOW_LEAD);
    PUSH(lights->visible, light);
    lights->shadowed_count += light.shadow_strength > 0;
    lights->is_any_changing |= is_changing;
    lights->has_spot_lights |= source->light.kind == LIGHT_SPOT;
}

void local_lights_cull(LocalLights *lights, const RenderFrame *frame, const SweptFrustum *frustum,
                       double daylight) {
    lights->visible.count = 0;
    lights->shadowed_count = 0;
    lights->is_any_changing = false;
    lights->has_spot_lights = false;
    if (frame->look->light_scale <= 0)
        return;
    const double min_priority = min_shadow_priority(frame, daylight);
    EACH (light_index, frame->shutter->active.lights) {
        const SceneLight *source = &frame->scene->lights.items[*light_index];
        if (source->level_source != LIGHT_LEVEL_EFFECT || frame->look->has_effects)
            add_if_visible(lights, frame, frustum, source, min_priority);
    }
    stable_sort(lights->visible.items, lights->visible.count, sizeof(VisibleLight),
                compare_by_importance);
    if (lights->visible.count > MAX_VISIBLE_LIGHTS)
        lights->visible.count = MAX_VISIBLE_LIGHTS;
}

// ---- Uploading

// Creates the texture if it is 0.
static void bind_for_upload(GLuint *texture) {
    if (!*texture)
        *texture = texture_create(GL_TEXTURE_2D, GL_NEAREST);
    texture_bind_for_editing(GL_TEXTURE_2D, *texture);
}

void local_lights_assign_to_tiles(LocalLights *lights, ShaderCache *shaders,
                                  const RenderFrame *frame, const TilePlan *plans) {
    if (!lights->visible.count)
        return;
    const TileGrid tiles = frame->tiles;
    int *list_lengths = rt_alloc((size_t)tile_count(tiles), sizeof *list_lengths);
    int32_t(*lists)[TILE_LIST_STRIDE] = rt_alloc((size_t)tile_count(tiles), sizeof *lists);
    for (size_t index = 0; index < lights->visible.count; index++) {
        const ScreenBounds *bounds = &lights->visible.items[index].bounds;
        EACH_TILE (tile, tiles, bounds->tiles) {
            const bool is_occluded = plans && bounds->min_depth > plans[tile].max_depth;
            if (!is_occluded && list_lengths[tile] < MAX_LIGHTS_PER_TILE)
                lists[tile][list_lengths[tile]++] = (int32_t)index;
        }
    }
    for (int tile = 0; tile < tile_count(tiles); tile++)
        lists[tile][list_lengths[tile]] = END_OF_TILE_LIST;
    bind_for_upload(&lights->tile_lists_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32I, tiles.columns * TILE_LIST_STRIDE, tiles.rows, 0,
                 GL_RED_INTEGER, GL_INT, lists);
    free(list_lengths);
    free(lists);
    const LightTileUniforms uniforms = {
        .inverse_tile_size = (float)(1.0 / tiles.tile_size),
        .list_stride = TILE_LIST_STRIDE,
    };
    SET_UNIFORMS(shaders, &uniforms);
}

void local_lights_update(LocalLights *lights, const RenderFrame *frame, const SubFrame *sub_frame) {
    const size_t count = lights->visible.count;
    if (!count || (!sub_frame->is_first && !lights->is_any_changing))
        return;
    LightTableRow *rows = rt_alloc(count, sizeof *rows);
    for (size_t i = 0; i < count; i++)
        rows[i] = make_row(frame, lights->visible.items[i].source, sub_frame->instant);
    const GLsizei texels_per_row = sizeof(LightTableRow) / sizeof(vec4s);
    bind_for_upload(&lights->table_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, texels_per_row, (GLsizei)count, 0, GL_RGBA, GL_FLOAT,
                 rows);
    free(rows);
}

void local_lights_bind_textures(const LocalLights *lights, ShaderCache *shaders) {
    shader_bind_texture(shaders, "tile_light_lists", lights->tile_lists_texture);
    shader_bind_texture(shaders, "light_table", lights->table_texture);
}

void local_lights_free(LocalLights *lights) {
    glDeleteTextures(1, &lights->tile_lists_texture);
    glDeleteTextures(1, &lights->table_texture);
    free(lights->visible.items);
    *lights = (LocalLights){0};
}
