#include "render/sweep.h"

// Jitter, and motion that curves between two steps, take things this many pixels further.
static const double SLACK_PIXELS = 1.5;

double sweep_place(int step) {
    double wobble = step % (SWEEP_STEPS / 2) == 0 ? 0 : 0.3 * sin(step * step);
    return 2 * (step + wobble) / SWEEP_STEPS - 1;
}

Rectangle rectangle_within(Rectangle a, Rectangle b) {
    int x = a.x > b.x ? a.x : b.x, y = a.y > b.y ? a.y : b.y;
    return (Rectangle){x, y, (int)fmax(fmin(a.right, b.right), x),
                       (int)fmax(fmin(a.top, b.top), y)};
}

Rectangle rectangle_around(Rectangle a, Rectangle b) {
    if (a.x == a.right || b.x == b.right)
        return a.x == a.right ? b : a;
    return (Rectangle){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y,
                       a.right > b.right ? a.right : b.right, a.top > b.top ? a.top : b.top};
}

static Vec3 absolute(Vec3 v) {
    return (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline double least(double a, double b) {
    return a < b ? a : b;
}

static inline double most(double a, double b) {
    return a > b ? a : b;
}

// x and y are as lens_project gives them. Empty if it is all behind the lens.
static Box box_seen(const Lens *lens, Box box) {
    const Affine *m = &lens->to_eye;
    Vec3 centre = affine_transform_point(m, vec_lerp(box.min, box.max, 0.5));
    Vec3 half = affine_transform_vector(&(Affine){absolute(m->x), absolute(m->y), absolute(m->z)},
                                        vec_scale(vec_sub(box.max, box.min), 0.5));
    double near = most(-centre.z - half.z, lens->near_plane), far = half.z - centre.z;
    if (!(far >= lens->near_plane))
        return BOX_EMPTY;
    const Optics *optics = &lens->optics;
    double blur = optics->aperture_radius * most(fabs(1 - near * optics->inverse_focus_distance),
                                                 fabs(1 - far * optics->inverse_focus_distance));
    double close = 1 / lens_clip_w(lens, near), distant = 1 / lens_clip_w(lens, far);
    double left = centre.x - half.x - blur, right = centre.x + half.x + blur;
    double bottom = centre.y - half.y - blur, top = centre.y + half.y + blur;
    return (Box){{lens->scale_x * least(left * close, left * distant) + lens->shift_x,
                  lens->scale_y * least(bottom * close, bottom * distant) + lens->shift_y, near},
                 {lens->scale_x * most(right * close, right * distant) + lens->shift_x,
                  lens->scale_y * most(top * close, top * distant) + lens->shift_y, far}};
}

static int pixel_at(double place, int pixels, double slack) {
    return (int)clamp((place + 1) / 2 * pixels + slack, 0, pixels);
}

static Rectangle pixels_of(Box seen, ImageSize size) {
    return (Rectangle){pixel_at(seen.min.x, size.width, -SLACK_PIXELS),
                       pixel_at(seen.min.y, size.height, -SLACK_PIXELS),
                       pixel_at(seen.max.x, size.width, SLACK_PIXELS + 1),
                       pixel_at(seen.max.y, size.height, SLACK_PIXELS + 1)};
}

Reach sweep_reach(const Sweep *sweep, Tiling tiling, bool held, const Box *boxes, bool moves) {
    Box all = BOX_EMPTY, centre = all;
    for (int step = 0; step <= (held && !moves ? 0 : sweep->steps); step++) {
        Box seen =
            box_seen(sweep_lens(sweep, &sweep->instants[step], held), boxes[moves ? step : 0]);
        centre = step <= sweep->steps / 2 ? seen : centre;
        all = (Box){{least(all.min.x, seen.min.x), least(all.min.y, seen.min.y),
                     least(all.min.z, seen.min.z)},
                    {most(all.max.x, seen.max.x), most(all.max.y, seen.max.y)}};
    }
    if (!(all.min.x <= all.max.x && all.min.y <= all.max.y))
        return (Reach){.nearest = INFINITY};
    Rectangle pixels = pixels_of(all, sweep->size);
    double over = fmax(fmax(-centre.min.x, centre.max.x), fmax(-centre.min.y, centre.max.y));
    return (Reach){rectangle_in_squares(pixels, tiling.side), pixels,
                   over <= 1 && !box_is_empty(centre) ? pixels_of(centre, sweep->size)
                                                      : (Rectangle){0},
                   pixels.x < pixels.right && pixels.y < pixels.top ? all.min.z : INFINITY};
}
