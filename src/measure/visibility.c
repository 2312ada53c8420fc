#include "measure/visibility.h"

static const double USUAL_SIZE = 2;
static const double EYES = 0.6; // of its size from its centre, within which they may be

Watched watched_body(const Reel *reel, int body) {
    double size = body > 0 ? scene_size(reel->scene, body) : 0;
    return (Watched){reel, body, body > 0 ? scene_bounds(reel->scene, body) : BOX_EMPTY,
                     size > 0 ? size : USUAL_SIZE};
}

Spot spot_seen(const Lens *lens, Vec3 place) {
    Vec3 seen = lens_project(lens, place);
    return seen.z > lens->near_plane ? (Spot){seen.x, seen.y} : (Spot){NAN, NAN};
}

double distance_from_thirds(Spot spot) {
    return hypot(fabs(spot.x) - 1.0 / 3, fabs(spot.y) - 1.0 / 3) / 2;
}

// In the eye's axes. Each of the five cuts adds at most one corner.
typedef struct {
    Vec3 corners[4 + 5];
    int count;
} Polygon;

// Above 0 within the near plane, or within one of the frame's four edges.
static double margin_of(const Lens *lens, Vec3 eye, int side) {
    double w = lens_w(lens, -eye.z);
    double across =
        side < 3 ? eye.x * lens->zoom_x + lens->slide * w : eye.y * lens->zoom_y + lens->rise * w;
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
            kept.corners[kept.count++] = vec_mix(a, b, from / (from - to));
    }
    *polygon = kept;
}

// As a share of the frame; its sign says which way it faces.
static double signed_area(const Lens *lens, const Polygon *polygon) {
    double sum = 0;
    for (int i = 0; i < polygon->count; i++) {
        Vec3 a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
        sum += (a.x * b.y - b.x * a.y) / (lens_w(lens, -a.z) * lens_w(lens, -b.z));
    }
    return sum * lens->zoom_x * lens->zoom_y / 8;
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
        corners[i] = affine_point(&to_eye, box_corner(box, i));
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

static bool is_in_sight(const Watched *watched, const Lens *lens, Vec3 place, double time) {
    Vec3 seen = lens_project(lens, place);
    Vec3 eye =
        lens->flat > 0 ? lens_unproject(lens, (Vec3){seen.x, seen.y, 0}) : lens->to_world.origin;
    Cast cast = {{place, eye, .skin = watched->size / 4}, time, watched->body, watched->size};
    return solids_cast(watched->reel->solids, &cast) >= 1;
}

static bool is_hidden(const Watched *watched, const Lens *lens, const Affine *world, double time) {
    static const Vec3 probes[] = {{0},         {0, 0.4, 0},  {0.4, 0, 0}, {-0.4, 0, 0},
                                  {0, 0, 0.4}, {0, 0, -0.4}, {0, -0.4, 0}};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        Vec3 own =
            vec_add(box_centre(watched->bounds), vec_times(box_size(watched->bounds), probes[i]));
        if (is_in_sight(watched, lens, affine_point(world, own), time))
            return false;
    }
    return true;
}

static bool box_holds(Box box, const Affine *world, Vec3 place) {
    Affine inverse = rt_affine_inverse(world);
    Vec3 own = vec_sub(affine_point(&inverse, place), box_centre(box)), size = box_size(box);
    return 2 * fabs(own.x) <= size.x && 2 * fabs(own.y) <= size.y && 2 * fabs(own.z) <= size.z;
}

Visibility visibility_of(const Watched *watched, const Lens *lens, Moment moment) {
    Placement placement = watched->body > 0
                              ? scene_place(watched->reel->scene, watched->body, moment)
                              : (Placement){0};
    if (!placement.exists)
        return (Visibility){0};
    Vec3 centre = affine_point(&placement.world, box_centre(watched->bounds)),
         eye = lens->to_world.origin;
    Visibility seen = {
        true, .centre = centre, spot_seen(lens, centre),
        box_is_empty(watched->bounds) ? NAN : coverage_of(lens, watched->bounds, &placement.world)};
    seen.is_worn =
        vec_distance(eye, centre) < EYES * watched->size &&
        (!spot_is_on_screen(seen.spot) || box_holds(watched->bounds, &placement.world, eye));
    seen.is_off_screen = !(seen.coverage > 0) && !spot_is_on_screen(seen.spot);
    seen.is_hidden = !seen.is_off_screen && !seen.is_worn &&
                     is_hidden(watched, lens, &placement.world, moment.time);
    return seen;
}

// Two-sided walls that are around the subject too are a room.
bool is_in_geometry(const Watched *subject, Vec3 centre, Vec3 camera, double world_time) {
    Cast cast = {{camera}, world_time, subject->body, subject->size};
    Enclosure enclosure = solids_enclosure(subject->reel->solids, cast);
    if (enclosure != ENCLOSED_OR_IN_ROOM)
        return enclosure == ENCLOSED;
    cast.glide.from = centre;
    return !isnan(centre.x) && solids_enclosure(subject->reel->solids, cast) == NOT_ENCLOSED;
}
