#include "measure/visibility.h"

static const double USUAL_SIZE = 2;
static const double EYES = 0.6; // of its size from its centre, within which they may be

ObservedBody observed_body(const Replay *reel, int body) {
    double size = body > 0 ? scene_body_size(reel->scene, body) : 0;
    return (ObservedBody){reel, body, body > 0 ? scene_body_bounds(reel->scene, body) : BOX_EMPTY,
                          size > 0 ? size : USUAL_SIZE};
}

NdcPoint project_to_ndc(const Lens *lens, Vec3 place) {
    Vec3 seen = lens_project(lens, place);
    return seen.z > lens->near_plane ? (NdcPoint){seen.x, seen.y} : (NdcPoint){NAN, NAN};
}

double distance_from_thirds(NdcPoint spot) {
    return hypot(fabs(spot.x) - 1.0 / 3, fabs(spot.y) - 1.0 / 3) / 2;
}

// In the eye's axes. Each of the five cuts adds at most one corner.
typedef struct {
    Vec3 corners[4 + 5];
    int count;
} Polygon;

// Above 0 within the near plane, or within one of the frame's four edges.
static double margin_of(const Lens *lens, Vec3 eye, int side) {
    double w = lens_clip_w(lens, -eye.z);
    double across = side < 3 ? eye.x * lens->scale_x + lens->shift_x * w
                             : eye.y * lens->scale_y + lens->shift_y * w;
    return side == 0 ? -eye.z - lens->near_plane : w + (side % 2 ? across : -across);
}

static void cut_to_side(const Lens *lens, Polygon *polygon, int side) {
    Polygon kept = {0};
    for (int i = 0; i < polygon->count && kept.count < (int)COUNT_OF(kept.corners); i++) {
        Vec3 a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
        double from = margin_of(lens, a, side), to = margin_of(lens, b, side);
        if (from >= 0)
            kept.corners[kept.count++] = a;
        if ((from >= 0) != (to >= 0) && kept.count < (int)COUNT_OF(kept.corners))
            kept.corners[kept.count++] = vec_lerp(a, b, from / (from - to));
    }
    *polygon = kept;
}

// As a share of the frame; its sign says which way it faces.
static double signed_area(const Lens *lens, const Polygon *polygon) {
    double sum = 0;
    for (int i = 0; i < polygon->count; i++) {
        Vec3 a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
        sum += (a.x * b.y - b.x * a.y) / (lens_clip_w(lens, -a.z) * lens_clip_w(lens, -b.z));
    }
    return sum * lens->scale_x * lens->scale_y / 8;
}

// The faces towards the camera cover what those away from it do, unless the near plane cuts the
// box.
static double coverage_of(const Lens *lens, Box box, const Affine *world) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    Affine to_eye = affine_mul(&lens->to_eye, world);
    Vec3 corners[8];
    unsigned crossed = 0;
    for (int i = 0; i < 8; i++) {
        corners[i] = affine_transform_point(&to_eye, box_corner(box, i));
        for (int side = 0; side < 5; side++)
            crossed |= (unsigned)(margin_of(lens, corners[i], side) < 0) << side;
    }
    double areas[2] = {0};
    for (int face = 0; face < 6; face++) {
        Polygon polygon = {.count = 4};
        for (int i = 0; i < 4; i++)
            polygon.corners[i] = corners[faces[face][i]];
        for (int side = 0; side < 5; side++) {
            if (crossed >> side & 1)
                cut_to_side(lens, &polygon, side);
        }
        double area = signed_area(lens, &polygon);
        areas[area > 0] += fabs(area);
    }
    return fmin(fmax(areas[0], areas[1]), 1);
}

static bool is_in_sight(const ObservedBody *watched, const Lens *lens, Vec3 place, double time) {
    Vec3 seen = lens_project(lens, place);
    Vec3 eye = lens->w_offset > 0 ? lens_unproject(lens, (Vec3){seen.x, seen.y, 0})
                                  : lens->to_world.origin;
    CollisionQuery cast = {
        {place, eye, .back_face_tolerance = watched->size / 4}, time, watched->body, watched->size};
    return collision_free_fraction(watched->reel->solids, &cast) >= 1;
}

static bool is_hidden(const ObservedBody *watched, const Lens *lens, const Affine *world,
                      double time) {
    static const Vec3 probes[] = {{0},         {0, 0.4, 0},  {0.4, 0, 0}, {-0.4, 0, 0},
                                  {0, 0, 0.4}, {0, 0, -0.4}, {0, -0.4, 0}};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        Vec3 own = vec_add(box_centre(watched->bounds),
                           vec_mul_components(box_size(watched->bounds), probes[i]));
        if (is_in_sight(watched, lens, affine_transform_point(world, own), time))
            return false;
    }
    return true;
}

static bool box_holds(Box box, const Affine *world, Vec3 place) {
    Affine inverse = rt_affine_inverse(world);
    Vec3 own = vec_sub(affine_transform_point(&inverse, place), box_centre(box)),
         size = box_size(box);
    return 2 * fabs(own.x) <= size.x && 2 * fabs(own.y) <= size.y && 2 * fabs(own.z) <= size.z;
}

Visibility visibility_measure(const ObservedBody *watched, const Lens *lens, SampleTime moment) {
    Placement placement = watched->body > 0
                              ? scene_place_body(watched->reel->scene, watched->body, moment)
                              : (Placement){0};
    if (!placement.exists)
        return (Visibility){0};
    Vec3 centre = affine_transform_point(&placement.world, box_centre(watched->bounds)),
         eye = lens->to_world.origin;
    Visibility seen = {
        true, .centre = centre, project_to_ndc(lens, centre),
        box_is_empty(watched->bounds) ? NAN : coverage_of(lens, watched->bounds, &placement.world)};
    seen.holds_camera =
        vec_distance(eye, centre) < EYES * watched->size &&
        (!ndc_is_on_screen(seen.centre_ndc) || box_holds(watched->bounds, &placement.world, eye));
    seen.is_off_screen = !(seen.coverage > 0) && !ndc_is_on_screen(seen.centre_ndc);
    seen.is_hidden = !seen.is_off_screen && !seen.holds_camera &&
                     is_hidden(watched, lens, &placement.world, moment.time);
    return seen;
}

// Two-sided walls that are around the subject too are a room.
bool is_in_geometry(const ObservedBody *subject, Vec3 centre, Vec3 camera, double world_time) {
    CollisionQuery cast = {{camera}, world_time, subject->body, subject->size};
    Enclosure enclosure = collision_test_enclosure(subject->reel->solids, cast);
    if (enclosure != ENCLOSED_OR_IN_ROOM)
        return enclosure == ENCLOSED;
    cast.sphere_cast.from = centre;
    return !isnan(centre.x) &&
           collision_test_enclosure(subject->reel->solids, cast) == NOT_ENCLOSED;
}
