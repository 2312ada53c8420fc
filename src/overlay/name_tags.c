// Name tags, above the entities that are in the picture and not behind a wall. A tag is a panel
// with a coloured dot and a name, and a pointer beneath it.
#include "base/sort.h"
#include "camera/lens.h"
#include "overlay/elements.h"
#include "scene/collision.h"

// In ems.
static const double FONT_SIZE = 0.85;
static const double TEXT_LEFT = 1.2; // from the panel's left
static const double TEXT_RIGHT_PADDING = 0.5;
static const double TEXT_PADDING_Y = 0.2;
static const double CORNER_RADIUS = 0.7;
static const double DOT_LEFT = 0.42;
static const double DOT_RADIUS = 0.26;
static const double POINTER_HEIGHT = 0.4;
static const double POINTER_HALF_WIDTH = 0.35;
static const double STACK_GAP = 0.1;

// A tag is drawn while its anchor is this near to the picture's centre, where the edges are at 1.
static const double MAX_NDC = 1.3;
// The anchor is above the entity's centre by this fraction of its height, or, if the entity has no
// bounds, by a distance.
static const double ANCHOR_HEIGHT_FRACTION = 0.56;
static const double DEFAULT_ANCHOR_METRES = 0.4;
static const double DEFAULT_ENTITY_METRES = 0.1; // the size of an entity that has none

// Visibility is tested at several times around the frame's own, so that a tag fades in and out.
enum { VISIBILITY_TEST_COUNT = 7 };
static const double VISIBILITY_STEP_SECONDS = 0.03;
// A tag is fully opaque once this fraction of those tests see its entity.
static const double OPAQUE_VISIBLE_FRACTION = 0.6;

// Lengths are in pixels.
typedef struct {
    const NameTag *tag;
    double anchor_x, anchor_y; // where its pointer ends, unless it is stacked on another tag
    double depth_metres;
    double opacity;
    TextLayout text;
    double top, width, height; // of its panel
} PlacedTag;

typedef ARRAY(PlacedTag) PlacedTags;

static double opacity_from_visibility(const OverlayFrame *frame, int body, Vec3 camera_position) {
    const Replay *replay = frame->clip->replay;
    const Vec3 local_centre = box_centre(scene_body_bounds(replay->scene, body));
    const double measured_size = scene_body_size(replay->scene, body);
    const double size = measured_size > 0 ? measured_size : DEFAULT_ENTITY_METRES;
    double visible_count = 0;
    for (int i = 0; i < VISIBILITY_TEST_COUNT; i++) {
        SampleTime time = frame->world_time;
        time.time += VISIBILITY_STEP_SECONDS * (i - (VISIBILITY_TEST_COUNT - 1) / 2.0);
        const Affine world = scene_place_body(replay->scene, body, time).world;
        Vec3 upper_body = affine_transform_point(&world, local_centre);
        upper_body.y += size / 4;
        const CollisionQuery query = {
            .sphere_cast = {.from = upper_body, .to = camera_position},
            .world_time = time.time,
            .subject_body = body,
            .subject_size = size,
        };
        // The whole way to the camera is free.
        if (collision_free_fraction(replay->collision_world, &query) >= 1)
            visible_count++;
    }
    return smooth_ramp(visible_count / VISIBILITY_TEST_COUNT, 0, OPAQUE_VISIBLE_FRACTION);
}

// It uses the height that the body has when upright, so that a tag does not bob as the body turns.
static Vec3 anchor_in_world(const Scene *scene, int body, const Affine *world) {
    const Box bounds = scene_body_bounds(scene, body);
    Vec3 anchor = affine_transform_point(world, box_centre(bounds));
    anchor.y += box_is_empty(bounds)
                    ? DEFAULT_ANCHOR_METRES
                    : ANCHOR_HEIGHT_FRACTION * box_size(bounds).y * vec_length(world->y);
    return anchor;
}

// As lens_project, for any projection. In a panorama, z is the distance.
static Vec3 project(const OverlayFrame *frame, const Lens *lens, Vec3 point) {
    if (!frame->shot->timeline.output.is_panorama)
        return lens_project(lens, point);
    const Vec3 eye = affine_transform_point(&lens->to_eye, point);
    return (Vec3){atan2(eye.x, -eye.z) / PI, atan2(eye.y, hypot(eye.x, eye.z)) / (PI / 2),
                  vec_length(eye)};
}

// Adds the tags of one view of a split screen, or of the only view.
static void add_tags_of_view(const OverlayFrame *frame, const ScreenPartition *partition,
                             int view_index, PlacedTags *placed_tags) {
    const Scene *scene = frame->clip->replay->scene;
    const CameraState camera =
        prepared_shot_evaluate_view(frame->shot, frame->frame_index, 0, view_index);
    const Lens lens =
        lens_from_view(camera.view, camera.optics, frame->shot->timeline.output.picture_size);
    // This is also true part of the way through a blend from perspective. Walls then hide no tag.
    const bool is_orthographic = lens.w_offset > 0;
    EACH (tag, frame->prepared_clip->decorations.name_tags) {
        const Placement placement = scene_place_body(scene, tag->body, frame->world_time);
        if (!placement.exists || tag->body == camera.hidden_body)
            continue;
        const Vec3 centre =
            project(frame, &lens, scene_body_centre(scene, tag->body, frame->world_time));
        if (partition_view_at(partition, (NdcPoint){centre.x, centre.y}) != view_index)
            continue;
        const Vec3 anchor =
            project(frame, &lens, anchor_in_world(scene, tag->body, &placement.world));
        const bool is_in_picture =
            anchor.z > lens.near_plane && fabs(anchor.x) < MAX_NDC && fabs(anchor.y) < MAX_NDC;
        if (!is_in_picture)
            continue;
        const PlacedTag placed = {
            .tag = tag,
            .anchor_x = frame->left + (1 + anchor.x) / 2 * frame->width,
            .anchor_y = frame->top + (1 - anchor.y) / 2 * frame->height,
            .depth_metres = anchor.z,
            .opacity = is_orthographic
                           ? 1
                           : opacity_from_visibility(frame, tag->body, camera.view.position),
        };
        PUSH(*placed_tags, placed);
    }
}

static int compare_farthest_first(const void *first, const void *second) {
    const PlacedTag *a = first;
    const PlacedTag *b = second;
    if (a->depth_metres != b->depth_metres)
        return a->depth_metres > b->depth_metres ? -1 : 1;
    return (a->tag > b->tag) - (a->tag < b->tag);
}

static void lay_out_tag(const OverlayFrame *frame, PlacedTag *placed) {
    const double em = frame->em;
    placed->text = canvas_lay_out_text(frame->canvas, placed->tag->text, FONT_SIZE * em, TEXT_BOLD,
                                       frame->width / 2);
    placed->width = placed->text.width + (TEXT_LEFT + TEXT_RIGHT_PADDING) * em;
    placed->height = placed->text.height + 2 * TEXT_PADDING_Y * em;
    placed->top = placed->anchor_y - placed->height - POINTER_HEIGHT * em;
}

// The push sets in gradually, from when the two panels are one em apart, so that no tag jumps.
static void push_above(PlacedTag *placed, const PlacedTag *nearer, double em) {
    const double overlap_x =
        (placed->width + nearer->width) / 2 - fabs(placed->anchor_x - nearer->anchor_x);
    const double overlap_y = nearer->top + nearer->height - placed->top;
    const double strength =
        smooth_ramp(overlap_x, -em, 0) * nearer->opacity * smooth_ramp(overlap_y, -em, 0);
    const double stacked_top = nearer->top - placed->height - STACK_GAP * em;
    placed->top += fmin(stacked_top - placed->top, 0) * strength;
}

// The tags are sorted farthest first. A nearer tag keeps its place, and pushes farther ones up.
static void lay_out_and_stack(const OverlayFrame *frame, PlacedTags *placed_tags) {
    const int nearest = (int)placed_tags->count - 1;
    for (int i = nearest; i >= 0; i--) {
        lay_out_tag(frame, &placed_tags->items[i]);
        for (int nearer = nearest; nearer > i; nearer--)
            push_above(&placed_tags->items[i], &placed_tags->items[nearer], frame->em);
    }
}

static void draw_tag(const OverlayFrame *frame, const PlacedTag *placed) {
    Canvas *canvas = frame->canvas;
    const double em = frame->em;
    const double left = placed->anchor_x - placed->width / 2;
    const double top = placed->top;
    canvas_set_color(canvas, OVERLAY_PANEL_COLOR, OVERLAY_PANEL_OPACITY * placed->opacity);
    canvas_fill_rounded_rect(canvas, left, top, placed->width, placed->height, CORNER_RADIUS * em);

    cairo_move_to(canvas->cairo, placed->anchor_x, top + placed->height + POINTER_HEIGHT * em);
    cairo_rel_line_to(canvas->cairo, -POINTER_HALF_WIDTH * em, -POINTER_HEIGHT * em);
    cairo_rel_line_to(canvas->cairo, 2 * POINTER_HALF_WIDTH * em, 0);
    cairo_fill(canvas->cairo);

    const double dot_radius = DOT_RADIUS * em;
    canvas_set_color(canvas, placed->tag->color, placed->opacity);
    canvas_fill_rounded_rect(canvas, left + DOT_LEFT * em, top + placed->height / 2 - dot_radius,
                             2 * dot_radius, 2 * dot_radius, dot_radius);

    canvas_set_color(canvas, OVERLAY_WHITE, placed->opacity);
    canvas_draw_text(canvas, &placed->text, left + TEXT_LEFT * em, top + TEXT_PADDING_Y * em);
}

void overlay_draw_name_tags(const OverlayFrame *frame) {
    const ScreenPartition partition = prepared_shot_partition(frame->shot, frame->frame_index);
    PlacedTags placed_tags = {0};
    for (int view_index = 0; view_index < partition.cell_count; view_index++)
        add_tags_of_view(frame, &partition, view_index, &placed_tags);
    if (!placed_tags.count)
        return;
    stable_sort(placed_tags.items, placed_tags.count, sizeof(PlacedTag), compare_farthest_first);
    lay_out_and_stack(frame, &placed_tags);
    cairo_t *cairo = frame->canvas->cairo;
    cairo_save(cairo);
    cairo_rectangle(cairo, frame->left, frame->top, frame->width, frame->height);
    cairo_clip(cairo);
    EACH (placed, placed_tags) {
        draw_tag(frame, placed);
        text_layout_free(&placed->text);
    }
    cairo_restore(cairo);
    free(placed_tags.items);
}
