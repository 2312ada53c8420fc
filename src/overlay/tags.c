// Name tags, over the entities that are in the picture and not behind a wall.
#include "camera/lens.h"
#include "overlay/elements.h"

typedef struct {
    const NameTag *tag;
    Vec3 at; // pixels, and depth
    double opacity;
    TextLayout words;
    double width, height, top; // of its panel
} Pin;

// The share of the last and the next moments in which it can be seen, so that a tag fades.
static double share_in_sight(const OverlayFrame *page, const NameTag *tag, Vec3 camera) {
    enum { LOOKS = 7 };
    const Scene *scene = page->clip->replay->scene;
    Box bounds = scene_body_bounds(scene, tag->body);
    double size = scene_body_size(scene, tag->body), seen = 0;
    size = size > 0 ? size : 0.1;
    for (int look = 0; look < LOOKS; look++) {
        SampleTime moment = {page->moment.time + 0.03 * (look - (LOOKS - 1) / 2.0),
                             page->moment.anchor};
        Affine world = scene_place_body(scene, tag->body, moment).world;
        Vec3 from = affine_transform_point(&world, box_centre(bounds));
        from.y += size / 4;
        CollisionQuery cast = {{from, camera}, moment.time, tag->body, size};
        seen += collision_free_fraction(page->clip->replay->solids, &cast) >= 1;
    }
    return smooth_ramp(seen / LOOKS, 0, 0.6);
}

// Over its middle, by as much as it is tall when upright, so that a tag does not bob as it turns.
static Vec3 perch_of(const Scene *scene, int body, const Affine *world) {
    Box bounds = scene_body_bounds(scene, body);
    Vec3 perch = affine_transform_point(world, box_centre(bounds));
    perch.y += box_is_empty(bounds) ? 0.4 : 0.56 * box_size(bounds).y * vec_length(world->y);
    return perch;
}

static int farthest_first(const void *first, const void *second) {
    const Pin *a = first, *b = second;
    return a->at.z != b->at.z ? (a->at.z < b->at.z ? 1 : -1)
                              : (a->tag > b->tag) - (a->tag < b->tag);
}

// A nearer tag keeps its place, and pushes farther ones up as it slides over them.
static void stack_pins(const OverlayFrame *page, Pin *pins, size_t count) {
    for (size_t i = count; i-- > 0;) {
        Pin *pin = &pins[i];
        pin->words = canvas_lay_out_text(page->canvas, pin->tag->text, 0.85 * page->unit, true,
                                         page->width / 2);
        pin->width = pin->words.width + 1.7 * page->unit;
        pin->height = pin->words.height + 0.4 * page->unit;
        pin->top = pin->at.y - pin->height - 0.4 * page->unit;
        for (const Pin *near = pins + count - 1; near > pin; near--) {
            double across = (pin->width + near->width) / 2 - fabs(pin->at.x - near->at.x);
            double above = near->top - pin->height - 0.1 * page->unit;
            double share = smooth_ramp(across, -page->unit, 0) * near->opacity *
                           smooth_ramp(near->top + near->height - pin->top, -page->unit, 0);
            pin->top += fmin(above - pin->top, 0) * share;
        }
    }
}

static void pin_draw(const OverlayFrame *page, const Pin *pin) {
    Canvas *pen = page->canvas;
    double unit = page->unit, width = pin->width, height = pin->height;
    double x = pin->at.x - width / 2, y = pin->top;
    canvas_set_color(pen, OVERLAY_PANEL_COLOR, OVERLAY_PANEL_OPACITY * pin->opacity);
    canvas_fill_rounded_rect(pen, x, y, width, height, 0.7 * unit);
    cairo_move_to(pen->cairo, pin->at.x, y + height + 0.4 * unit);
    cairo_rel_line_to(pen->cairo, -0.35 * unit, -0.4 * unit);
    cairo_rel_line_to(pen->cairo, 0.7 * unit, 0);
    cairo_fill(pen->cairo);
    canvas_set_color(pen, pin->tag->color, pin->opacity);
    canvas_fill_rounded_rect(pen, x + 0.42 * unit, y + height / 2 - 0.26 * unit, 0.52 * unit,
                             0.52 * unit, unit);
    canvas_set_color(pen, OVERLAY_WHITE, pin->opacity);
    canvas_draw_text(pen, pin->words, x + 1.2 * unit, y + 0.2 * unit);
    text_layout_free(pin->words);
}

typedef ARRAY(Pin) Pins;

static void add_pins(const OverlayFrame *page, const ScreenPartition *division, int view,
                     Pins *pins) {
    const Scene *scene = page->clip->replay->scene;
    CameraState framing = prepared_shot_evaluate_view(page->shot, page->frame, 0, view);
    Lens lens =
        lens_from_view(framing.view, framing.optics, page->shot->timeline.output.picture_size);
    EACH (tag, page->prepared_clip->decorations.name_tags) {
        Placement placement = scene_place_body(scene, tag->body, page->moment);
        Vec3 seen = lens_project(&lens, perch_of(scene, tag->body, &placement.world));
        Vec3 middle = lens_project(&lens, scene_body_centre(scene, tag->body, page->moment));
        if (!placement.exists || tag->body == framing.hidden_body ||
            partition_view_at(division, (NdcPoint){middle.x, middle.y}) != view ||
            !(seen.z > lens.near_plane && fabs(seen.x) < 1.3 && fabs(seen.y) < 1.3))
            continue;
        PUSH(*pins,
             (Pin){tag,
                   {page->left + (1 + seen.x) / 2 * page->width,
                    page->top + (1 - seen.y) / 2 * page->height, seen.z},
                   lens.w_offset > 0 ? 1 : share_in_sight(page, tag, framing.view.position)});
    }
}

void overlay_draw_tags(const OverlayFrame *page) {
    ScreenPartition division = prepared_shot_partition(page->shot, page->frame);
    Pins pins = {0};
    for (int view = 0; view < division.cell_count; view++)
        add_pins(page, &division, view, &pins);
    if (pins.count)
        qsort(pins.items, pins.count, sizeof(Pin), farthest_first);
    stack_pins(page, pins.items, pins.count);
    cairo_save(page->canvas->cairo);
    cairo_rectangle(page->canvas->cairo, page->left, page->top, page->width, page->height);
    cairo_clip(page->canvas->cairo);
    EACH (pin, pins)
        pin_draw(page, pin);
    cairo_restore(page->canvas->cairo);
    free(pins.items);
}
