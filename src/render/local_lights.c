// Culls point and spot lights, and uploads them as textures, which OpenGL 3.3 can index freely.
#include "render/local_lights.h"

#include "base/sort.h"
#include "render/float_math.h"
#include "render/texture.h"

// Beyond these counts, the least important lights are left out.
enum { MAX_VISIBLE_LIGHTS = 1024, MAX_LIGHTS_PER_TILE = 47 };
enum { TILE_LIST_STRIDE = MAX_LIGHTS_PER_TILE + 1, END_OF_TILE_LIST = -1 };

// The least difference between the cosines of a spot's inner and outer angles.
static const double MIN_CONE_FADE = 1e-3;

// One light as lighting.glsl reads it, in three RGBA texels. The cone's factor is
// cone_offset + cone_scale x the cosine of the angle from the axis, clamped from 0 to 1.
typedef struct {
    vec3s position;
    float inverse_range_squared;
    vec3s color;
    float cone_scale;
    vec3s axis;
    float cone_offset;
} LightTableRow;

static Affine light_to_world(const SceneLight *light, const SceneInstant *instant) {
    return affine_mul(&instant->placements[light->body].world, &light->local_transform);
}

static int compare_by_importance(const void *first, const void *second) {
    const VisibleLight *a = first;
    const VisibleLight *b = second;
    if (a->importance != b->importance)
        return a->importance > b->importance ? -1 : 1;
    return (a->source > b->source) - (a->source < b->source);
}

static void add_if_visible(LocalLights *lights, const RenderFrame *frame,
                           const SweptFrustum *frustum, const SceneLight *source) {
    const bool is_moving = frame->shutter->body_flags[source->body].is_moving;
    const int step_count = is_moving ? frame->shutter->step_count : 0;
    const Vec3 range = vec_scale(UNIT_SCALE, source->light.range);
    Vec3 position = {0};
    Box lit_box = BOX_EMPTY;
    for (int step = 0; step <= step_count; step++) {
        position = light_to_world(source, &frame->shutter->instants[step]).origin;
        lit_box = rt_box_union(lit_box, (Box){vec_sub(position, range), vec_add(position, range)});
    }
    const double distance = fmax(vec_distance(position, frame->origin), source->light.range / 2);
    const VisibleLight light = {
        .source = source,
        .bounds = frustum_project_still_box(frustum, lit_box, false),
        .importance = vec_length(source->light.color) / (distance * distance),
    };
    if (light.bounds.is_visible && light.importance > 0) {
        PUSH(lights->visible, light);
        lights->is_any_moving |= is_moving;
    }
}

void local_lights_cull(LocalLights *lights, const RenderFrame *frame, const SweptFrustum *frustum) {
    lights->visible.count = 0;
    lights->is_any_moving = false;
    if (frame->look->light_scale <= 0)
        return;
    EACH (light_index, frame->shutter->active.lights) {
        const SceneLight *source = &frame->scene->lights.items[*light_index];
        if (frame->shutter->centre->placements[source->body].exists)
            add_if_visible(lights, frame, frustum, source);
    }
    stable_sort(lights->visible.items, lights->visible.count, sizeof(VisibleLight),
                compare_by_importance);
    if (lights->visible.count > MAX_VISIBLE_LIGHTS)
        lights->visible.count = MAX_VISIBLE_LIGHTS;
}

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

static LightTableRow make_row(const RenderFrame *frame, const SceneLight *source,
                              const SceneInstant *instant) {
    const Light *light = &source->light;
    const Affine to_world = light_to_world(source, instant);
    LightTableRow row = {
        .position = to_vec3(vec_sub(to_world.origin, frame->origin)),
        .inverse_range_squared = (float)(1 / (light->range * light->range)),
        .color = to_vec3(vec_scale(light->color, frame->look->light_scale)),
        .axis = to_vec3(vec_scale(vec_normalize(to_world.z), -1)),
        .cone_offset = 1,
    };
    if (light->kind == LIGHT_SPOT) {
        const double outer_cosine = cos(light->outer_cone_radians);
        const double scale = 1 / fmax(cos(light->inner_cone_radians) - outer_cosine, MIN_CONE_FADE);
        row.cone_scale = (float)scale;
        row.cone_offset = (float)(-outer_cosine * scale);
    }
    return row;
}

void local_lights_update(LocalLights *lights, const RenderFrame *frame, const SubFrame *sub_frame) {
    const size_t count = lights->visible.count;
    if (!count || (!sub_frame->is_first && !lights->is_any_moving))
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
