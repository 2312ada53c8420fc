// Projects boxes onto the screen. They reach eye space in doubles, and go on from there in floats.
#include "render/frustum.h"

#include <cglm/box.h>
#include <cglm/vec2.h>

#include "render/float_math.h"

static const double CAMERA_SLACK_PIXELS = 1.5;

// The minimum and the maximum corner, as cglm's box functions take them. X and Y run from -1 to 1
// across the screen, and Z is the depth.
typedef struct {
    vec3 corners[2];
} NdcBox;

void frustum_init_from_camera(SweptFrustum *frustum, const RenderFrame *frame) {
    frustum->step_count = frame->shutter->step_count;
    for (int step = 0; step <= frustum->step_count; step++)
        frustum->lenses[step] = frame->shutter->instants[step].lens;
    frustum->size = frame->band_size;
    frustum->tile_size = frame->tiles.tile_size;
    frustum->slack_pixels = CAMERA_SLACK_PIXELS;
}

static Vec3 absolute(Vec3 v) {
    return (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

// Returns false if all of the box is behind the near plane.
static bool project_box(const Lens *lens, Box box, NdcBox *projected) {
    const Affine *to_eye = &lens->to_eye;
    const Affine absolute_axes = {
        .x = absolute(to_eye->x), .y = absolute(to_eye->y), .z = absolute(to_eye->z)};
    const Vec3 centre = affine_transform_point(to_eye, vec_lerp(box.min, box.max, 0.5));
    const Vec3 half_size =
        affine_transform_vector(&absolute_axes, vec_scale(vec_sub(box.max, box.min), 0.5));
    const double max_depth = half_size.z - centre.z;
    if (!(max_depth >= lens->near_plane))
        return false;
    const vec2s depths = to_vec2(fmax(-centre.z - half_size.z, lens->near_plane), max_depth);

    // Seen from the rim of the aperture, a point is displaced by this much.
    const float inverse_focus = (float)lens->optics.inverse_focus_distance;
    const float defocus =
        (float)lens->optics.aperture_radius *
        glm_max(fabsf(1 - depths.x * inverse_focus), fabsf(1 - depths.y * inverse_focus));
    vec2s eye_min = to_vec2(centre.x - half_size.x - defocus, centre.y - half_size.y - defocus);
    vec2s eye_max = to_vec2(centre.x + half_size.x + defocus, centre.y + half_size.y + defocus);

    // The front face and the back face bound all that lies between them.
    const vec2s scale = to_vec2(lens->scale_x, lens->scale_y);
    const vec2s shift = to_vec2(lens->shift_x, lens->shift_y);
    glm_aabb_invalidate(projected->corners);
    for (int i = 0; i < 2; i++) {
        const float inverse_w = (float)(1 / lens_clip_w(lens, depths.raw[i]));
        vec3 face[2] = {{shift.x, shift.y, depths.raw[i]}, {shift.x, shift.y, depths.raw[i]}};
        vec2 to_ndc = {scale.x * inverse_w, scale.y * inverse_w};
        glm_vec2_muladd(eye_min.raw, to_ndc, face[0]);
        glm_vec2_muladd(eye_max.raw, to_ndc, face[1]);
        glm_aabb_merge(face, projected->corners, projected->corners);
    }
    return true;
}

static int ndc_to_pixel(double ndc, int size, double offset_pixels) {
    return (int)clamp((ndc + 1) / 2 * size + offset_pixels, 0, size);
}

static IntRect covered_pixels(const SweptFrustum *frustum, const NdcBox *box) {
    const float *min = box->corners[0];
    const float *max = box->corners[1];
    const ImageSize size = frustum->size;
    const double slack = frustum->slack_pixels;
    return (IntRect){
        .left = ndc_to_pixel(min[0], size.width, -slack),
        .bottom = ndc_to_pixel(min[1], size.height, -slack),
        .right = ndc_to_pixel(max[0], size.width, slack + 1),
        .top = ndc_to_pixel(max[1], size.height, slack + 1),
    };
}

static bool is_wholly_on_screen(const NdcBox *box) {
    const float *min = box->corners[0];
    const float *max = box->corners[1];
    return -1 <= min[0] && min[0] <= max[0] && max[0] <= 1 && -1 <= min[1] && min[1] <= max[1] &&
           max[1] <= 1;
}

static ScreenBounds project_boxes(const SweptFrustum *frustum, const Box *boxes, int box_steps,
                                  bool uses_frozen_camera) {
    const int lens_steps = uses_frozen_camera ? 0 : frustum->step_count;
    const int step_count = box_steps > lens_steps ? box_steps : lens_steps;
    ScreenBounds bounds = {0};
    NdcBox swept;
    glm_aabb_invalidate(swept.corners);
    for (int step = 0; step <= step_count; step++) {
        const Lens *lens = lens_steps ? &frustum->lenses[step] : frustum_centre_lens(frustum);
        NdcBox projected;
        if (!project_box(lens, boxes[box_steps ? step : 0], &projected))
            continue;
        glm_aabb_merge(projected.corners, swept.corners, swept.corners);
        if (step == step_count / 2 && is_wholly_on_screen(&projected))
            bounds.centre_pixels = covered_pixels(frustum, &projected);
    }
    const float *min = swept.corners[0];
    const float *max = swept.corners[1];
    if (!(min[0] <= max[0] && min[1] <= max[1]))
        return bounds;
    bounds.pixels = covered_pixels(frustum, &swept);
    bounds.tiles = int_rect_to_tiles(bounds.pixels, frustum->tile_size);
    bounds.min_depth = min[2];
    bounds.is_visible =
        bounds.pixels.left < bounds.pixels.right && bounds.pixels.bottom < bounds.pixels.top;
    return bounds;
}

ScreenBounds frustum_project_box(const SweptFrustum *frustum, const SweptBox *box,
                                 bool uses_frozen_camera) {
    return project_boxes(frustum, box->boxes, box->step_count, uses_frozen_camera);
}

ScreenBounds frustum_project_still_box(const SweptFrustum *frustum, Box box,
                                       bool uses_frozen_camera) {
    return project_boxes(frustum, &box, 0, uses_frozen_camera);
}
