// Name tags, over the entities that are in the picture and not behind a wall.
#include "camera/lens.h"
#include "overlay/parts.h"

typedef struct {
    const Tag *tag;
    Vec3 at; // pixels, and depth
    double opacity;
    Words words;
    double width, height, top; // of its panel
} Pin;

// The share of the last and the next moments in which it can be seen, so that a tag fades.
static double share_in_sight(const Page *page, const Tag *tag, Vec3 camera) {
    enum { LOOKS = 7 };
    const Scene *scene = page->clip->reel->scene;
    Box bounds = scene_bounds(scene, tag->body);
    double size = scene_size(scene, tag->body), seen = 0;
    size = size > 0 ? size : 0.1;
    for (int look = 0; look < LOOKS; look++) {
        Moment moment = {page->moment.time + 0.03 * (look - (LOOKS - 1) / 2.0),
                         page->moment.anchor};
        Affine world = scene_place(scene, tag->body, moment).world;
        Vec3 from = affine_point(&world, box_centre(bounds));
        from.y += size / 4;
        Cast cast = {{from, camera}, moment.time, tag->body, size};
        seen += solids_cast(page->clip->reel->solids, &cast) >= 1;
    }
    return fade_in(seen / LOOKS, 0, 0.6);
}

// Over its middle, by as much as it is tall when upright, so that a tag does not bob as it turns.
static Vec3 perch_of(const Scene *scene, int body, const Affine *world) {
    Box bounds = scene_bounds(scene, body);
    Vec3 perch = affine_point(world, box_centre(bounds));
    perch.y += box_is_empty(bounds) ? 0.4 : 0.56 * box_size(bounds).y * vec_length(world->y);
    return perch;
}

static int farthest_first(const void *first, const void *second) {
    const Pin *a = first, *b = second;
    return a->at.z != b->at.z ? (a->at.z < b->at.z ? 1 : -1)
                              : (a->tag > b->tag) - (a->tag < b->tag);
}

// A nearer tag keeps its place, and pushes farther ones up as it slides over them.
static void stack_pins(const Page *page, Pin *pins, size_t count) {
    for (size_t i = count; i-- > 0;) {
        Pin *pin = &pins[i];
        pin->words = pen_set(page->pen, pin->tag->text, 0.85 * page->unit, true, page->width / 2);
        pin->width = pin->words.width + 1.7 * page->unit;
        pin->height = pin->words.height + 0.4 * page->unit;
        pin->top = pin->at.y - pin->height - 0.4 * page->unit;
        for (const Pin *near = pins + count - 1; near > pin; near--) {
            double across = (pin->width + near->width) / 2 - fabs(pin->at.x - near->at.x);
            double above = near->top - pin->height - 0.1 * page->unit;
            double share = fade_in(across, -page->unit, 0) * near->opacity *
                           fade_in(near->top + near->height - pin->top, -page->unit, 0);
            pin->top += fmin(above - pin->top, 0) * share;
        }
    }
}

static void pin_draw(const Page *page, const Pin *pin) {
    Pen *pen = page->pen;
    double unit = page->unit, width = pin->width, height = pin->height;
    double x = pin->at.x - width / 2, y = pin->top;
    pen_color(pen, PANEL, PANEL_OPACITY * pin->opacity);
    pen_panel(pen, x, y, width, height, 0.7 * unit);
    cairo_move_to(pen->cairo, pin->at.x, y + height + 0.4 * unit);
    cairo_rel_line_to(pen->cairo, -0.35 * unit, -0.4 * unit);
    cairo_rel_line_to(pen->cairo, 0.7 * unit, 0);
    cairo_fill(pen->cairo);
    pen_color(pen, pin->tag->color, pin->opacity);
    pen_panel(pen, x + 0.42 * unit, y + height / 2 - 0.26 * unit, 0.52 * unit, 0.52 * unit, unit);
    pen_color(pen, WHITE, pin->opacity);
    pen_write(pen, pin->words, x + 1.2 * unit, y + 0.2 * unit);
    words_free(pin->words);
}

typedef ARRAY(Pin) Pins;

static void add_pins(const Page *page, const Division *division, int view, Pins *pins) {
    const Scene *scene = page->clip->reel->scene;
    Framing framing = shoot_view(page->shoot, page->frame, 0, view);
    Lens lens = lens_for(framing.view, framing.optics, page->shoot->timeline.output.picture);
    EACH (tag, page->setup->dressing.tags) {
        Placement placement = scene_place(scene, tag->body, page->moment);
        Vec3 seen = lens_project(&lens, perch_of(scene, tag->body, &placement.world));
        Vec3 middle = lens_project(&lens, scene_centre(scene, tag->body, page->moment));
        if (!placement.exists || tag->body == framing.wearer ||
            division_view_at(division, (Spot){middle.x, middle.y}) != view ||
            !(seen.z > lens.near_plane && fabs(seen.x) < 1.3 && fabs(seen.y) < 1.3))
            continue;
        PUSH(*pins, (Pin){tag,
                          {page->left + (1 + seen.x) / 2 * page->width,
                           page->top + (1 - seen.y) / 2 * page->height, seen.z},
                          lens.flat > 0 ? 1 : share_in_sight(page, tag, framing.view.position)});
    }
}

void tags_draw(const Page *page) {
    Division division = shoot_division(page->shoot, page->frame);
    Pins pins = {0};
    for (int view = 0; view < division.count; view++)
        add_pins(page, &division, view, &pins);
    if (pins.count)
        qsort(pins.items, pins.count, sizeof(Pin), farthest_first);
    stack_pins(page, pins.items, pins.count);
    cairo_save(page->pen->cairo);
    cairo_rectangle(page->pen->cairo, page->left, page->top, page->width, page->height);
    cairo_clip(page->pen->cairo);
    EACH (pin, pins)
        pin_draw(page, pin);
    cairo_restore(page->pen->cairo);
    free(pins.items);
}
