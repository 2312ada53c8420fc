// Culls and draws the six faces of each lamp's shadow map.
#include "render/lamp_shadows.h"

#include <cglm/cam.h>
#include <cglm/struct/mat4.h>
#include <string.h>

#include "render/float_math.h"
#include "render/frame_parts.h"

// As in shaders/lamp_shadows.glsl. A face sees a little past its quarter turn, for the filter.
static const double FACE_SCALE = 0.92;
// These two are fractions of a lamp's range. A caster that is smaller than the second, and
// surrounds the lamp, is taken to be its housing.
static const double NEAR_PLANE = 0.004, MAX_HOUSING_SIZE = 0.25;
// The radius of the jitter at a softness of 1, where a face runs from -1 to 1.
static const double SOFTNESS = 0.009;

static int face_size(const LampShadows *shadows) {
    return shadows->atlas.desc.size.width / CUBE_FACE_COUNT;
}

static double near_plane(const SceneLight *lamp) {
    return NEAR_PLANE * lamp->light.range;
}

static Lens face_lens(const SceneLight *lamp, int face, const SceneInstant *instant) {
    static const Vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const int axis = face / 2;
    const double sign = face % 2 ? -1 : 1;
    Lens lens = {
        .to_world = {.x = vec_scale(axes[(axis + 1) % 3], sign),
                     .y = axes[(axis + 2) % 3],
                     .z = vec_scale(axes[axis], sign),
                     .origin = light_to_world(lamp, instant).origin},
        .scale_x = FACE_SCALE,
        .scale_y = FACE_SCALE,
        .w_per_depth = 1,
        .near_plane = near_plane(lamp),
    };
    lens.to_eye = rt_affine_inverse(&lens.to_world);
    return lens;
}

static bool is_housing(const CasterPass *pass, const SceneLight *lamp, const MeshPart *part) {
    const SceneInstant *centre = pass->frame->shutter->centre;
    const Affine to_world = part_to_world(pass->frame, part, centre);
    const Box box = rt_box_transform(mesh_cache_bounds(pass->resources->meshes, part), &to_world);
    const Vec3 position = light_to_world(lamp, centre).origin;
    const Box with_lamp = rt_box_union(box, (Box){position, position});
    const double size = vec_length(box_size(box));
    return vec_length(box_size(with_lamp)) <= size && size < MAX_HOUSING_SIZE * lamp->light.range;
}

static void cull_face(LampShadows *shadows, const CasterPass *pass, const SceneLight *lamp,
                      int lamp_index, int face_index) {
    const ShutterSamples *shutter = pass->frame->shutter;
    const int size = face_size(shadows);
    const TileGrid atlas = {
        .tile_size = size, .columns = CUBE_FACE_COUNT, .rows = MAX_SHADOWED_LAMPS};
    LampShadowFace *face = &shadows->faces[lamp_index][face_index];
    RenderView *view = &face->view;
    const bool lamp_moves = shutter->step_count && shutter->body_flags[lamp->body].is_moving;
    view->contents = VIEW_ALL_SHADOW_CASTERS;
    view->frustum = (SweptFrustum){.step_count = lamp_moves ? shutter->step_count : 0,
                                   .size = {size, size},
                                   .tile_size = size};
    for (int step = 0; step <= view->frustum.step_count; step++)
        view->frustum.lenses[step] = face_lens(lamp, face_index, &shutter->instants[step]);
    view->lod_error_pixels = 0.5;
    view->target = &shadows->atlas;
    view->viewport =
        int_rect_scale(tile_rect(atlas, lamp_index * CUBE_FACE_COUNT + face_index), size);
    view_cull(view, pass->frame, pass->resources);

    DrawList *casters = &view->draws.opaque;
    size_t kept_count = 0;
    face->is_changing = false;
    EACH (caster, *casters) {
        if (caster->bounds.min_depth > lamp->light.range || is_housing(pass, lamp, caster->part))
            continue;
        face->is_changing |= lamp_moves || part_is_moving(pass->frame, caster->part) ||
                             mesh_cache_is_changing_shape(pass->resources->meshes, caster->part);
        casters->items[kept_count++] = *caster;
    }
    casters->count = kept_count;
    draw_lists_sort(&view->draws);
}

static void draw_face(const CasterPass *pass, const SceneLight *lamp, int face_index,
                      const RenderView *view, const SceneInstant *instant) {
    const double far_plane_factor = 1e6; // as good as infinite
    Lens lens = face_lens(lamp, face_index, instant);
    lens.to_eye.origin = (Vec3){0};
    mat4s perspective;
    glm_perspective((float)(2 * atan(1 / FACE_SCALE)), 1, (float)lens.near_plane,
                    (float)(far_plane_factor * lens.near_plane), perspective.raw);
    const CasterProjection projection = {
        .view = view,
        .instant = instant,
        .origin = lens.to_world.origin,
        .to_clip = glms_mat4_mul(perspective, to_mat4(&lens.to_eye)),
    };
    shadow_map_clear(view);
    shadow_casters_draw(pass, &projection, &view->draws.opaque);
}

void lamp_shadows_begin_frame(LampShadows *shadows, const CasterPass *pass,
                              const LocalLights *lights) {
    const int size = picture_shorter_side(pass->frame) > 540 && !pass->frame->is_draft ? 512 : 256;
    const FramebufferDesc desc = {
        .name = "the lamps' shadow atlas",
        .size = {CUBE_FACE_COUNT * size, MAX_SHADOWED_LAMPS * size},
        .has_own_depth = true,
    };
    if (!lights->shadowed_count || !framebuffer_ensure(&shadows->atlas, pass->gpu, desc))
        return;
    for (int lamp = 0; lamp < lights->shadowed_count; lamp++) {
        const SceneLight *source = lights->visible.items[lamp].source;
        for (int face = 0; face < CUBE_FACE_COUNT; face++) {
            cull_face(shadows, pass, source, lamp, face);
            draw_face(pass, source, face, &shadows->faces[lamp][face].view,
                      pass->frame->shutter->centre);
        }
    }
    shadows->shutter_time = 0;
}

void lamp_shadows_update(LampShadows *shadows, const CasterPass *pass, const LocalLights *lights,
                         const SubFrame *sub_frame) {
    if (!lights->shadowed_count || !shadows->atlas.handle)
        return;
    const double jitter_radius = SOFTNESS * pass->frame->look->shadow_softness;
    const bool is_stale = shadows->shutter_time != sub_frame->instant->shutter_time;
    LampShadowUniforms uniforms = {
        .jitter = to_vec2(jitter_radius * sub_frame->sun_point[0],
                          jitter_radius * sub_frame->sun_point[1]),
        .texel_size = (float)(2.0 / face_size(shadows)),
        .count = lights->shadowed_count,
    };
    for (int lamp = 0; lamp < lights->shadowed_count; lamp++) {
        const VisibleLight *light = &lights->visible.items[lamp];
        uniforms.strengths.raw[lamp] = (float)light->shadow_strength;
        uniforms.near_planes.raw[lamp] = (float)near_plane(light->source);
        for (int face = 0; face < CUBE_FACE_COUNT; face++) {
            if (is_stale && shadows->faces[lamp][face].is_changing)
                draw_face(pass, light->source, face, &shadows->faces[lamp][face].view,
                          sub_frame->instant);
        }
    }
    shadows->shutter_time = sub_frame->instant->shutter_time;
    SET_UNIFORMS(pass->gpu->shaders, &uniforms);
}

void lamp_shadows_free(LampShadows *shadows) {
    framebuffer_free(&shadows->atlas);
    for (int lamp = 0; lamp < MAX_SHADOWED_LAMPS; lamp++) {
        for (int face = 0; face < CUBE_FACE_COUNT; face++)
            draw_lists_free(&shadows->faces[lamp][face].view.draws);
    }
    memset(shadows, 0, sizeof *shadows);
}
