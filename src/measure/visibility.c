#include "measure/visibility.h"

static const double DEFAULT_BODY_SIZE = 2; // metres
// A body's eyes are within this fraction of its size from its centre.
static const double MAX_EYE_DISTANCE = 0.6;

ObservedBody observed_body(const Replay *replay, int body) {
    ObservedBody observed = {
        .replay = replay, .body = body, .bounds = BOX_EMPTY, .size = DEFAULT_BODY_SIZE};
    if (body <= LEVEL_BODY)
        return observed;
    observed.bounds = scene_body_bounds(replay->scene, body);
    const double size = scene_body_size(replay->scene, body);
    if (size > 0)
        observed.size = size;
    return observed;
}

NdcPoint project_to_ndc(const Lens *lens, Vec3 point) {
    const Vec3 projected = lens_project(lens, point);
    return projected.z > lens->near_plane ? (NdcPoint){projected.x, projected.y}
                                          : (NdcPoint){NAN, NAN};
}

double distance_from_thirds(NdcPoint point) {
    return hypot(fabs(point.x) - 1.0 / 3, fabs(point.y) - 1.0 / 3) / 2;
}

// ---- Coverage: the area of a box's faces, clipped to the frustum by Sutherland-Hodgman

typedef enum {
    CLIP_NEAR,
    CLIP_LEFT,
    CLIP_RIGHT,
    CLIP_BOTTOM,
    CLIP_TOP,
    CLIP_PLANE_COUNT
} ClipPlane;

// A face of a box, in eye space. Each clip plane adds at most one vertex.
enum { MAX_FACE_VERTICES = 4 + CLIP_PLANE_COUNT };
typedef struct {
    Vec3 vertices[MAX_FACE_VERTICES];
    int vertex_count;
} ClippedFace;

// Positive on the inner side of the plane. `point` is in eye space.
static double clip_distance(const Lens *lens, Vec3 point, ClipPlane plane) {
    if (plane == CLIP_NEAR)
        return -point.z - lens->near_plane;
    const double w = lens_clip_w(lens, -point.z);
    const bool is_horizontal = plane == CLIP_LEFT || plane == CLIP_RIGHT;
    const double coordinate = is_horizontal ? point.x * lens->scale_x + lens->shift_x * w
                                            : point.y * lens->scale_y + lens->shift_y * w;
    return plane == CLIP_LEFT || plane == CLIP_BOTTOM ? w + coordinate : w - coordinate;
}

// Rounding can make a clipped face seem concave, so that it would need more room than it has.
static void add_vertex(ClippedFace *face, Vec3 vertex) {
    if (face->vertex_count < MAX_FACE_VERTICES)
        face->vertices[face->vertex_count++] = vertex;
}

static void clip_face(const Lens *lens, ClippedFace *face, ClipPlane plane) {
    ClippedFace clipped = {0};
    for (int i = 0; i < face->vertex_count; i++) {
        const Vec3 from = face->vertices[i];
        const Vec3 to = face->vertices[(i + 1) % face->vertex_count];
        const double from_distance = clip_distance(lens, from, plane);
        const double to_distance = clip_distance(lens, to, plane);
        if (from_distance >= 0)
            add_vertex(&clipped, from);
        if ((from_distance >= 0) != (to_distance >= 0))
            add_vertex(&clipped, vec_lerp(from, to, from_distance / (from_distance - to_distance)));
    }
    *face = clipped;
}

// The face's projected area, as a fraction of the frame. Its sign gives the face's winding.
static double signed_area(const Lens *lens, const ClippedFace *face) {
    double sum = 0;
    for (int i = 0; i < face->vertex_count; i++) {
        const Vec3 a = face->vertices[i];
        const Vec3 b = face->vertices[(i + 1) % face->vertex_count];
        sum += (a.x * b.y - b.x * a.y) / (lens_clip_w(lens, -a.z) * lens_clip_w(lens, -b.z));
    }
    // The shoelace formula gives twice the area, and the frame's area in NDC is 4.
    return sum * lens->scale_x * lens->scale_y / 8;
}

static double box_coverage(const Lens *lens, Box box, const Affine *to_world) {
    static const int face_corners[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                           {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const Affine to_eye = affine_mul(&lens->to_eye, to_world);
    Vec3 corners[8];
    bool needs_clipping[CLIP_PLANE_COUNT] = {0};
    for (int i = 0; i < 8; i++) {
        corners[i] = affine_transform_point(&to_eye, box_corner(box, i));
        for (ClipPlane plane = 0; plane < CLIP_PLANE_COUNT; plane++)
            needs_clipping[plane] |= clip_distance(lens, corners[i], plane) < 0;
    }
    double front_area = 0;
    double back_area = 0;
    for (size_t face_index = 0; face_index < COUNT_OF(face_corners); face_index++) {
        ClippedFace face = {.vertex_count = 4};
        for (int i = 0; i < 4; i++)
            face.vertices[i] = corners[face_corners[face_index][i]];
        for (ClipPlane plane = 0; plane < CLIP_PLANE_COUNT; plane++) {
            if (needs_clipping[plane])
                clip_face(lens, &face, plane);
        }
        const double area = signed_area(lens, &face);
        if (area > 0)
            front_area += area;
        else
            back_area += fabs(area);
    }
    // The front and back faces cover the same area, unless the near plane cuts the box.
    return fmin(fmax(back_area, front_area), 1);
}

// ---- Occlusion

static bool has_line_of_sight(const ObservedBody *observed, const Lens *lens, Vec3 point,
                              double world_time) {
    Vec3 ray_origin = lens->to_world.origin;
    if (lens->w_offset > 0) { // the rays of an orthographic lens do not meet at its position
        const Vec3 projected = lens_project(lens, point);
        ray_origin = lens_unproject(lens, (Vec3){projected.x, projected.y, 0});
    }
    const CollisionQuery query = {
        .sphere_cast = {.from = point, .to = ray_origin, .back_face_tolerance = observed->size / 4},
        .world_time = world_time,
        .subject_body = observed->body,
        .subject_size = observed->size,
    };
    return collision_free_fraction(observed->replay->collision_world, &query) >= 1;
}

static bool is_occluded(const ObservedBody *observed, const Lens *lens, const Affine *to_world,
                        double world_time) {
    // Offsets from the centre of the bounds, as fractions of their size.
    static const Vec3 probes[] = {{0},         {0, 0.4, 0},  {0.4, 0, 0}, {-0.4, 0, 0},
                                  {0, 0, 0.4}, {0, 0, -0.4}, {0, -0.4, 0}};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        const Vec3 local_point = vec_add(box_centre(observed->bounds),
                                         vec_mul_components(box_size(observed->bounds), probes[i]));
        if (has_line_of_sight(observed, lens, affine_transform_point(to_world, local_point),
                              world_time))
            return false;
    }
    return true;
}

static bool box_contains_world_point(Box box, const Affine *to_world, Vec3 point) {
    const Affine to_local = rt_affine_inverse(to_world);
    const Vec3 offset = vec_sub(affine_transform_point(&to_local, point), box_centre(box));
    const Vec3 size = box_size(box);
    return 2 * fabs(offset.x) <= size.x && 2 * fabs(offset.y) <= size.y &&
           2 * fabs(offset.z) <= size.z;
}

Visibility visibility_measure(const ObservedBody *observed, const Lens *lens, SampleTime when) {
    if (observed->body <= LEVEL_BODY)
        return (Visibility){0};
    const Placement placement = scene_place_body(observed->replay->scene, observed->body, when);
    if (!placement.exists)
        return (Visibility){0};
    const Box bounds = observed->bounds;
    const Vec3 centre = affine_transform_point(&placement.world, box_centre(bounds));
    const Vec3 camera_position = lens->to_world.origin;
    Visibility visibility = {
        .exists = true,
        .centre = centre,
        .centre_ndc = project_to_ndc(lens, centre),
        .coverage = box_is_empty(bounds) ? NAN : box_coverage(lens, bounds, &placement.world),
    };
    const bool is_centre_on_screen = ndc_is_on_screen(visibility.centre_ndc);
    visibility.holds_camera =
        vec_distance(camera_position, centre) < MAX_EYE_DISTANCE * observed->size &&
        (!is_centre_on_screen ||
         box_contains_world_point(bounds, &placement.world, camera_position));
    visibility.is_off_screen = !(visibility.coverage > 0) && !is_centre_on_screen;
    visibility.is_hidden = !visibility.is_off_screen && !visibility.holds_camera &&
                           is_occluded(observed, lens, &placement.world, when.time);
    return visibility;
}

bool is_in_geometry(const ObservedBody *subject, Vec3 subject_centre, Vec3 camera_position,
                    double world_time) {
    CollisionQuery query = {.sphere_cast = {.from = camera_position},
                            .world_time = world_time,
                            .subject_body = subject->body,
                            .subject_size = subject->size};
    const Enclosure enclosure = collision_test_enclosure(subject->replay->collision_world, query);
    if (enclosure != ENCLOSED_OR_IN_ROOM)
        return enclosure == ENCLOSED;
    // Two-sided walls that enclose the subject too are a room.
    query.sphere_cast.from = subject_centre;
    return !isnan(subject_centre.x) &&
           collision_test_enclosure(subject->replay->collision_world, query) == NOT_ENCLOSED;
}
