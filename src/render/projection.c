// Matrices between frame space and the screen. They are worked out in doubles, so the world can be
// large.
#include "render/passes.h"

// A view that is not in perspective ends this many times its `flat_depth` away.
static const double FLAT_RANGE = 500;
// The widest blur that is smeared, as a share of the picture. Sub-frames' own spread has no limit.
static const double WIDEST_DEFOCUS = 0.06;

// A smear is straight and even, which holds only while a surface's depth changes by less than this
// share. At very high speed a longer one would reach past the vanishing point, into the sky.
static const double MOST_SMEARED_APPROACH = 0.3;
// In a whole shutter, however many slices it has: in depths, and in widths of the picture. Longer
// smears pick up the colours of whatever they pass.
static const double MOST_APPROACH = 1.5, MOST_DRIFT = 1;

static void set_row(double row[4], Vec3 v, double w) {
    vec_store(v, row);
    row[3] = w;
}

// A point of the lens moves what is nearer than the focus one way, and what is further the other.
static Matrix clip_matrix(const Renderer *renderer, const Lens *lens, const SubFrame *sub_frame) {
    const Affine *axes = &lens->to_world;
    const Optics *optics = &lens->optics;
    Vec3 camera = vec_sub(axes->origin, renderer->origin), ahead = vec_scale(axes->z, -1);
    const Vec3 across[2] = {axes->x, axes->y};
    const double zoom[2] = {lens->scale_x, lens->scale_y}, rise[2] = {lens->shift_x, lens->shift_y};
    const int pixels[2] = {renderer->size.width, renderer->size.height};
    Matrix matrix;
    for (int i = 0; i < 2; i++) {
        double aside = sub_frame ? sub_frame->lens_point[i] * optics->aperture_radius : 0;
        double shift = rise[i] - (sub_frame ? 2 * sub_frame->jitter[i] / pixels[i] : 0);
        Vec3 row = vec_add(vec_scale(across[i], zoom[i]),
                           vec_scale(ahead, zoom[i] * aside * optics->inverse_focus_distance +
                                                shift * lens->w_per_depth));
        set_row(matrix.rows[i], row,
                shift * lens->w_offset - zoom[i] * aside - vec_dot(row, camera));
    }
    // Depth runs from 1 at the near plane to 0 at the far one.
    double near = lens_clip_w(lens, lens->near_plane);
    double fall = optics->ortho_blend > 0 ? near / (FLAT_RANGE * optics->ortho_depth) : 0;
    set_row(matrix.rows[2], vec_scale(ahead, -fall),
            near + fall * (lens->near_plane + vec_dot(ahead, camera)));
    set_row(matrix.rows[3], vec_scale(ahead, lens->w_per_depth),
            lens->w_offset - lens->w_per_depth * vec_dot(ahead, camera));
    return matrix;
}

static Lens in_perspective(Lens lens) {
    lens.w_per_depth = 1;
    lens.w_offset = 0;
    return lens;
}

static void bind_change(const Renderer *renderer, Program *program, const SubFrame *sub_frame,
                        bool held, bool of_sky) {
    Matrix change = {0};
    if (sub_frame->before && !held) {
        Matrix ends[2];
        for (int i = 0; i < 2; i++) {
            Lens lens = (i ? sub_frame->after : sub_frame->before)->lens;
            lens = of_sky ? in_perspective(lens) : lens;
            // With the sub-frame's own jitter, or what keeps up with a fast camera would drift.
            ends[i] = clip_matrix(renderer, &lens, of_sky ? NULL : sub_frame);
        }
        double rate = 2 / (sub_frame->after->place - sub_frame->before->place);
        for (int i = 0; i < 16; i++)
            change.rows[i / 4][i % 4] =
                (ends[1].rows[i / 4][i % 4] - ends[0].rows[i / 4][i % 4]) * rate;
    }
    uniform_matrix(program, "to_clip_change", &change);
}

// The opposite of clip_matrix, as common.glsl has it.
static void bind_rays(const Renderer *renderer, Program *program, const char *origin_name,
                      const char *step_name, const Lens *lens, const SubFrame *sub_frame) {
    const Affine *axes = &lens->to_world;
    ImageSize size = renderer->size;
    Vec3 right = vec_scale(axes->x, 2 / (lens->scale_x * size.width));
    Vec3 up = vec_scale(axes->y, 2 / (lens->scale_y * size.height));
    Vec3 corner =
        vec_add(vec_scale(right, sub_frame->jitter[0] - size.width * (1 + lens->shift_x) / 2),
                vec_scale(up, sub_frame->jitter[1] - size.height * (1 + lens->shift_y) / 2));
    Vec3 aside = vec_scale(
        affine_transform_vector(axes, (Vec3){sub_frame->lens_point[0], sub_frame->lens_point[1]}),
        lens->optics.aperture_radius);
    if (origin_name)
        uniform_columns(program, origin_name, vec_scale(right, lens->w_offset),
                        vec_scale(up, lens->w_offset),
                        vec_add(vec_add(vec_scale(corner, lens->w_offset), aside),
                                vec_sub(axes->origin, renderer->origin)));
    uniform_columns(program, step_name, vec_scale(right, lens->w_per_depth),
                    vec_scale(up, lens->w_per_depth),
                    vec_sub(vec_sub(vec_scale(corner, lens->w_per_depth), axes->z),
                            vec_scale(aside, lens->optics.inverse_focus_distance)));
}

static Vec3 defocus_of(const Renderer *renderer, const Lens *lens) {
    double pixels = lens->optics.aperture_radius * lens->scale_y * renderer->size.height / 2;
    ImageSize picture = renderer->picture_size;
    return (Vec3){-pixels, pixels * lens->optics.inverse_focus_distance,
                  WIDEST_DEFOCUS * fmin(picture.width, picture.height)};
}

// The first of several sub-frames keeps its whole motion, since the others are planned from that.
void project_limit_motion(const Renderer *renderer, Program *program, const SubFrame *sub_frame) {
    const Smear *smear = sub_frame->smear;
    double approach = 0, drift = 0;
    if (smear && (renderer->added || smear->is_alone)) {
        double shutters = smear->slice / 2 * fmax(smear->back, smear->forward);
        approach = fmax(shutters / MOST_SMEARED_APPROACH, 1 / MOST_APPROACH);
        drift =
            1 / (MOST_DRIFT * fmax(renderer->picture_size.width, renderer->picture_size.height));
    }
    uniform_1(program, "approach_limit", approach);
    uniform_1(program, "drift_limit", drift);
}

void project_bind(const Renderer *renderer, Program *program, const SubFrame *sub_frame,
                  bool held) {
    const Lens *lens = sweep_lens(renderer->frame.sweep, sub_frame->instant, held);
    Matrix to_clip = clip_matrix(renderer, lens, sub_frame);
    uniform_matrix(program, "to_clip", &to_clip);
    bind_change(renderer, program, sub_frame, held, false);
    uniform_4(program, "to_depth", vec_scale(lens->to_world.z, -1),
              vec_dot(lens->to_world.z, vec_sub(lens->to_world.origin, renderer->origin)));
    uniform_2(program, "size", renderer->size.width, renderer->size.height);
    uniform_2(program, "taper", lens->w_per_depth, lens->w_offset);
    uniform_3(program, "defocus", defocus_of(renderer, lens));
    uniform_1(program, "held", held);
    bind_rays(renderer, program, "ray_origin", "ray_step", lens, sub_frame);
}

void project_bind_held_rays(const Renderer *renderer, Program *program, const SubFrame *sub_frame) {
    bind_rays(renderer, program, "held_ray_origin", "held_ray_step",
              &renderer->frame.sweep->centre->lens, sub_frame);
}

void project_bind_sky(const Renderer *renderer, Program *program, const SubFrame *sub_frame) {
    bool held = renderer->frame.sweep->roles[LEVEL_BODY].held;
    Lens lens = in_perspective(*sweep_lens(renderer->frame.sweep, sub_frame->instant, held));
    Vec3 defocus = defocus_of(renderer, &lens);
    bind_change(renderer, program, sub_frame, held, true);
    bind_rays(renderer, program, NULL, "to_direction", &lens, sub_frame);
    uniform_2(program, "size", renderer->size.width, renderer->size.height);
    uniform_1(program, "sky_defocus", fmin(defocus.y, defocus.z));
}
