// What the editor draws over the picture, and no export has.
#include "camera/interest_points.h"
#include "editor/panels/panels.h"

static const uint32_t GUIDE = 0xffffffb0U, SHADE = 0x00000070U;

static UiPoint point_at(const Shown *shown, double x, double y) {
    UiRect place = shown->place;
    return (UiPoint){place.x + (1 + x) / 2 * place.width, place.y + (1 - y) / 2 * place.height};
}

static void label(UiPoint at, uint32_t ink, const char *text) {
    UiPoint size = ui_text_size(text);
    ui_fill((UiRect){at.x - size.x / 2 - 5, at.y - size.y - 2, size.x + 10, size.y + 2},
            0x000000b0U, 3);
    ui_write((UiPoint){at.x - size.x / 2, at.y - size.y - 1}, ink, text);
}

static void screen_line(const Shown *shown, NdcPoint a, NdcPoint b, uint32_t ink) {
    ui_line(point_at(shown, a.x, a.y), point_at(shown, b.x, b.y), SHADE, 3);
    ui_line(point_at(shown, a.x, a.y), point_at(shown, b.x, b.y), ink, 1);
}

// `half` is a share of the picture's half width and half height.
static void screen_box(const Shown *shown, NdcPoint centre, double half, uint32_t ink) {
    for (int side = -1; side <= 1; side += 2) {
        screen_line(shown, (NdcPoint){centre.x - half, centre.y + side * half},
                    (NdcPoint){centre.x + half, centre.y + side * half}, ink);
        screen_line(shown, (NdcPoint){centre.x + side * half, centre.y - half},
                    (NdcPoint){centre.x + side * half, centre.y + half}, ink);
    }
}

static bool is_seen(const Shown *shown, Vec3 world, UiPoint *at) {
    Vec3 seen = lens_project(&shown->lens, world);
    *at = point_at(shown, seen.x, seen.y);
    return seen.z > shown->lens.near_plane && fabs(seen.x) < 1.2 && fabs(seen.y) < 1.2;
}

static void world_line(const Shown *shown, Vec3 a, Vec3 b, uint32_t ink, double thickness) {
    const double near = 0.1;
    double depth_a = lens_project(&shown->lens, a).z, depth_b = lens_project(&shown->lens, b).z;
    if (fmax(depth_a, depth_b) <= near)
        return;
    Vec3 crossing = vec_lerp(a, b, (near - depth_a) / (depth_b - depth_a));
    a = lens_project(&shown->lens, depth_a < near ? crossing : a);
    b = lens_project(&shown->lens, depth_b < near ? crossing : b);
    ui_line(point_at(shown, a.x, a.y), point_at(shown, b.x, b.y), ink, thickness);
}

static void ring(const Shown *shown, Vec3 centre, double radius, uint32_t ink) {
    enum { CHORDS = 48 };
    Vec3 last = {0};
    for (int i = 0; i <= CHORDS; i++) {
        Vec3 next = vec_add(centre, (Vec3){radius * cos(2 * PI * i / CHORDS), 0,
                                           radius * sin(2 * PI * i / CHORDS)});
        if (i > 0)
            world_line(shown, last, next, ink, 1.5);
        last = next;
    }
}

// The corners of its box.
static void selection_draw(const Shown *shown, int body) {
    const Scene *scene = shown->clip->replay->scene;
    Placement placement = scene_place_body(scene, body, shown->moment);
    Box box = scene_body_bounds(scene, body);
    box = box_is_empty(box) ? (Box){{-0.2, -0.2, -0.2}, {0.2, 0.2, 0.2}} : box;
    UiPoint top = {0, INFINITY}, at;
    for (int corner = 0; placement.exists && corner < 8; corner++) {
        Vec3 from = affine_transform_point(&placement.world, box_corner(box, corner));
        for (int axis = 1; axis < 8; axis *= 2)
            world_line(
                shown, from,
                vec_lerp(from,
                         affine_transform_point(&placement.world, box_corner(box, corner ^ axis)),
                         0.22),
                INK_YELLOW, 1.5);
        top.y = is_seen(shown, from, &at) ? fmin(top.y, at.y) : top.y;
    }
    if (isfinite(top.y) &&
        is_seen(shown, affine_transform_point(&placement.world, box_centre(box)), &at))
        label((UiPoint){at.x, fmax(top.y - 3, shown->place.y + 22)}, INK_YELLOW,
              scene->bodies.items[body].name);
}

typedef struct {
    const Shown *shown;
    Vec3 subject;
} Weighing;

static void point_draw(void *user, TrackedPoint *mark, InterestPoint point) {
    const Weighing *weighing = user;
    Placement placement = mark_place(mark, weighing->shown->moment);
    Vec3 centre = placement.world.origin;
    if (!placement.exists)
        return;
    double weight = retake_interest_weight(
        (RetakeInterest){point.inner_radius, point.outer_radius, point.importance},
        vec_distance(centre, weighing->subject));
    uint32_t ink = weight > 0 ? INK_GREEN : INK_TEXT;
    ring(weighing->shown, centre, point.inner_radius, ink_faded(ink, weight > 0 ? 1 : 0.6));
    ring(weighing->shown, centre, point.outer_radius, ink_faded(ink, weight > 0 ? 0.5 : 0.25));
    UiPoint at;
    if (!is_seen(weighing->shown, centre, &at))
        return;
    char text[128];
    snprintf(text, sizeof text, "%.80s  %.2f",
             mark->body >= 0 ? mark->scene->bodies.items[mark->body].name : "place", weight);
    ui_disc(at, 3, ink);
    label((UiPoint){at.x, at.y - 5}, ink, text);
}

static void points_draw(const Shown *shown, const PreparedClip *setup) {
    const Scene *scene = shown->clip->replay->scene;
    CameraContext *crew = camera_crew(setup->camera);
    Weighing survey = {shown, {INFINITY}};
    if (setup->subject_body > 0)
        survey.subject = scene_body_centre(scene, setup->subject_body, shown->moment);
    // Each point gets a mark, which only this look needs.
    CameraContext visitor = *crew;
    visitor.pool = (Pool){0};
    visitor.settings.smoothing_seconds = 0;
    points_visit(&visitor, point_draw, &survey);
    pool_free(&visitor.pool);
}

static void frustum_draw(const Shown *shown, CameraState framing) {
    Lens lens = lens_from_view(framing.view, framing.optics,
                               editor_timeline(shown->editor)->output.picture_size);
    double away = vec_distance(framing.view.position, shown->lens.to_world.origin);
    double depth = fmin(0.07 * away * lens.scale_y, 0.3 * away);
    if (away < 0.3) // it would be all over the picture
        return;
    static const NdcPoint corners[] = {{-1, 1}, {1, 1},   {1, -1}, {-1, -1},
                                       {-1, 1}, {0, 1.6}, {1, 1}};
    for (size_t i = 0; i + 1 < COUNT_OF(corners); i++) {
        Vec3 corner = lens_unproject(&lens, (Vec3){corners[i].x, corners[i].y, depth});
        world_line(shown, corner,
                   lens_unproject(&lens, (Vec3){corners[i + 1].x, corners[i + 1].y, depth}),
                   INK_ACCENT, 2);
        if (i < 4)
            world_line(shown, lens_unproject(&lens, (Vec3){corners[i].x, corners[i].y, 0}), corner,
                       INK_ACCENT, 1.5);
    }
}

// A path is shown whole. Other cameras are costly to ask, and are shown for some seconds each way.
static void camera_draw(const Shown *shown, Camera *camera) {
    enum { STEPS = 90 };
    const PreparedShot *shoot = shown->shoot;
    const Timeline *timeline = &shoot->timeline;
    const Clip *clip = shown->clip;
    const PathSpline *route = camera_path_spline(camera);
    double now = (double)frame_at(timeline, clip->film_start + shown->seconds);
    double reach = route && !clip->settings.camera.relative_to
                       ? INFINITY
                       : 3 / timeline_frame_seconds(timeline);
    double first = fmax(now - reach, (double)clip->first_frame),
           last = fmin(now + reach, (double)clip_last_frame(timeline, clip));
    if (route) {
        first = fmax(first,
                     (double)frame_at(timeline, clip->film_start + route->waypoints->clip_seconds));
        last = fmin(
            last, (double)frame_at(timeline, clip->film_start +
                                                 route->waypoints[route->count - 1].clip_seconds));
    }
    int64_t stride = (int64_t)fmax(ceil((last - first) / STEPS), 1);
    Vec3 before = {NAN};
    for (int64_t frame = (int64_t)first; frame < (int64_t)last + stride;
         frame = (frame / stride + 1) * stride) {
        Vec3 place =
            prepared_shot_evaluate(shoot, (int64_t)fmin((double)frame, last), 0).view.position;
        if (!isnan(before.x))
            world_line(shown, before, place,
                       ink_faded(INK_ACCENT, (double)frame <= now ? 0.5 : 0.95), 2);
        before = place;
    }
    EACH (handle, shown->editor->handles) {
        UiPoint at;
        int64_t frame = (int64_t)fmin((double)frame_at(timeline, handle->time),
                                      (double)clip_last_frame(timeline, clip));
        if (handle->kind == HANDLE_KEY && handle->clip == clip->index &&
            is_seen(shown, prepared_shot_evaluate(shoot, frame, 0).view.position, &at))
            ui_disc(at, 5, handle == editor_handle(shown->editor) ? INK_YELLOW : INK_BLUE);
    }
    frustum_draw(shown, prepared_shot_evaluate(shoot, (int64_t)now, 0));
}

static void inputs_draw(Viewport *viewport, const Shown *shown) {
    const double row = 18, name_width = 84, bar = 70;
    Take *take = shown->clip->replay->take;
    const InputControls *controls = viewport_controls(viewport, shown->editor, take);
    double height = row * fmax((double)controls->count, 1) + 8;
    UiRect box = {shown->place.x + 8, bottom_of(shown->place) - 8 - height, name_width + bar + 18,
                  height};
    ui_fill(box, 0x000000b0U, 4);
    if (!controls->count)
        ui_write((UiPoint){box.x + 6, box.y + 4}, INK_DIM, "No inputs were recorded");
    double y = box.y + 4;
    EACH (control, *controls) {
        double share = input_control_level(take, control, shown->moment.time),
               zero = control->is_signed ? 0.5 : 0;
        double end = zero + share * (1 - zero), x = box.x + 12 + name_width;
        ui_clip_begin((UiRect){box.x, y, name_width + 8, row});
        ui_write((UiPoint){box.x + 6, y}, share != 0 ? INK_TEXT : INK_DIM, control->name);
        ui_clip_end();
        ui_fill((UiRect){x, y + 5, bar, 8}, 0xffffff30U, 0);
        ui_fill((UiRect){x + bar * fmin(zero, end), y + 5,
                         fmax(bar * fabs(end - zero), control->is_signed), 8},
                INK_ACCENT, 0);
        y += row;
    }
}

static void dead_zone_draw(const Shown *shown, const CameraSettings *camera) {
    if (camera->type == CAMERA_FOLLOW && camera->dead_zone > 0)
        screen_box(shown, ndc_from_setting(camera->screen_position, (NdcPoint){0}),
                   camera->dead_zone, INK_BLUE);
    else
        label(point_at(shown, 0, -0.95), INK_BLUE,
              "No dead zone: a follow camera has one if dead_zone is over 0");
}

void guides_draw(Viewport *viewport, const Shown *shown) {
    const Editor *editor = shown->editor;
    const PreparedClip *setup = &shown->shoot->clips[shown->clip->index];
    if (editor->guides[GUIDE_POINTS])
        points_draw(shown, setup);
    if (editor->monitor.sighting.is_free)
        camera_draw(shown, setup->camera);
    for (int third = -1; editor->guides[GUIDE_THIRDS] && third <= 1; third += 2) {
        screen_line(shown, (NdcPoint){third / 3.0, -1}, (NdcPoint){third / 3.0, 1}, GUIDE);
        screen_line(shown, (NdcPoint){-1, third / 3.0}, (NdcPoint){1, third / 3.0}, GUIDE);
    }
    if (editor->guides[GUIDE_SAFE_AREA]) { // for action, and for titles
        screen_box(shown, (NdcPoint){0}, 0.93, GUIDE);
        screen_box(shown, (NdcPoint){0}, 0.9, INK_YELLOW);
    }
    if (editor->guides[GUIDE_DEAD_ZONE] && !editor->monitor.sighting.is_free)
        dead_zone_draw(shown, &camera_crew(setup->camera)->settings);
    if (editor->selection.scene == shown->clip->replay->scene &&
        editor->selection.body != LEVEL_BODY)
        selection_draw(shown, editor->selection.body);
    if (editor->guides[GUIDE_INPUTS])
        inputs_draw(viewport, shown);
}
