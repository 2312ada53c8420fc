// Answers questions about a mesh part in one frame.
#include "render/frame_parts.h"

#include "scene/appearance_playback.h"

// A ghost, or an entity that is fading out, casts no shadow if it is no more opaque than this.
static const double SHADOWLESS_OPACITY = 0.4;

Affine part_to_world(const RenderFrame *frame, const MeshPart *part, const SceneInstant *instant) {
    const Affine to_world =
        affine_mul(&instant->placements[part->body].world, &part->local_transform);
    if (!part->is_billboard)
        return to_world;
    const bool uses_frozen_camera = frame->shutter->body_flags[part->body].uses_frozen_camera;
    Affine camera = shutter_lens(frame->shutter, instant, uses_frozen_camera)->to_world;
    if (frame->is_cube_face) {
        const Quat rotation = rt_quat_look_along(vec_sub(to_world.origin, camera.origin));
        camera = rt_affine_compose(camera.origin, rotation, UNIT_SCALE);
    }
    const double handedness = affine_determinant(&to_world) < 0 ? -1 : 1;
    return (Affine){
        .x = vec_scale(camera.x, handedness * vec_length(to_world.x)),
        .y = vec_scale(camera.y, vec_length(to_world.y)),
        .z = vec_scale(camera.z, vec_length(to_world.z)),
        .origin = to_world.origin,
    };
}

bool part_is_moving(const RenderFrame *frame, const MeshPart *part) {
    return frame->shutter->step_count &&
           (frame->shutter->body_flags[part->body].is_moving || part->is_billboard);
}

double part_opacity(const RenderFrame *frame, const MeshPart *part) {
    const double opacity = 1 - frame->decorations->material_overrides[part->body].transparency;
    if (!part->appearance.track)
        return opacity;
    return opacity *
           part_appearance_at(frame->scene, part, frame->shutter->centre->world_time).opacity;
}

static bool is_present(const RenderFrame *frame, const MeshPart *part) {
    const SceneInstant *centre = frame->shutter->centre;
    return centre->placements[part->body].exists && (frame->stage || !part->is_stand_in) &&
           appearance_is_shown(frame->scene, &part->appearance, centre->world_time);
}

bool part_is_visible(const RenderFrame *frame, const MeshPart *part) {
    return is_present(frame, part) && !frame->shutter->body_flags[part->body].is_shadow_only &&
           (part->material.opacity > 0 || part->material.alpha_mode < ALPHA_BLEND) &&
           part_opacity(frame, part) > 0;
}

bool part_casts_shadow(const RenderFrame *frame, const MeshPart *part) {
    return is_present(frame, part) && !part->casts_no_shadow &&
           !frame->scene->bodies.items[part->body].is_view_model && !part->is_billboard &&
           !material_is_transparent(&part->material) &&
           scene_part_primitive(frame->scene, part)->topology == TOPOLOGY_TRIANGLES &&
           part_opacity(frame, part) > SHADOWLESS_OPACITY;
}

bool part_has_static_shadow(const RenderFrame *frame, const MeshPart *part) {
    const Material *material = &part->material;
    const bool has_cutout_map =
        material->alpha_mode == ALPHA_CUTOUT && material->textures[TEXTURE_BASE_COLOR].is_present;
    const bool has_animated_uvs = part->sprite_sheet.columns * part->sprite_sheet.rows > 1 ||
                                  material->uv_scroll_per_second[0] != 0 ||
                                  material->uv_scroll_per_second[1] != 0;
    return frame->shutter->body_flags[part->body].is_static && !part->is_deformed &&
           !(has_cutout_map && has_animated_uvs);
}
