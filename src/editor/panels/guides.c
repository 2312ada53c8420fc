// The guides that the editor draws over the picture, and that no export has.
#include "editor/panels/world_drawing.h"

static const UiColor GUIDE_COLOR = 0xffffffb0U, GUIDE_SHADOW_COLOR = 0x00000070U;
static const UiColor LABEL_BACKGROUND_COLOR = 0x000000b0U, EMPTY_BAR_COLOR = 0xffffff30U;
// The safe areas for action and for titles, as shares of the picture.
static const double SAFE_ACTION_FRACTION = 0.93, SAFE_TITLE_FRACTION = 0.9;

// ---- Drawing in the picture's coordinates, and in the world's

static void draw_label(UiPoint bottom_centre, UiColor color, const char *text) {
    const UiPoint size = ui_text_size(text);
    const UiPoint top_left = {bottom_centre.x - size.x / 2, bottom_centre.y - size.y - 1};
    ui_fill_rect((UiRect){top_left.x - 5, top_left.y - 1, size.x + 10, size.y + 2},
                 LABEL_BACKGROUND_COLOR, 3);
    ui_draw_text(top_left, color, text);
}

static void draw_ndc_line(const VisibleFrame *frame, NdcPoint from, NdcPoint to, UiColor color) {
    const UiPoint start = ndc_to_screen(frame, from.x, from.y);
    const UiPoint end = ndc_to_screen(frame, to.x, to.y);
    ui_draw_line(start, end, GUIDE_SHADOW_COLOR, 3);
    ui_draw_line(start, end, color, 1);
}

// The box is `fraction` of the picture's width, and of its height.
static void draw_ndc_box(const VisibleFrame *frame, NdcPoint centre, double fraction,
                         UiColor color) {
    const double left = centre.x - fraction, right = centre.x + fraction;
    const double bottom = centre.y - fraction, top = centre.y + fraction;
    draw_ndc_line(frame, (NdcPoint){left, bottom}, (NdcPoint){right, bottom}, color);
    draw_ndc_line(frame, (NdcPoint){left, bottom}, (NdcPoint){left, top}, color);
    draw_ndc_line(frame, (NdcPoint){left, top}, (NdcPoint){right, top}, color);
    draw_ndc_line(frame, (NdcPoint){right, bottom}, (NdcPoint){right, top}, color);
}

static void draw_horizontal_circle(const VisibleFrame *frame, Vec3 centre, double radius,
                                   UiColor color) {
    enum { CHORD_COUNT = 48 };
    Vec3 previous = vec_add(centre, (Vec3){radius, 0, 0});
    for (int i = 1; i <= CHORD_COUNT; i++) {
        const double angle = 2 * PI * i / CHORD_COUNT;
        const Vec3 next = vec_add(centre, (Vec3){radius * cos(angle), 0, radius * sin(angle)});
        draw_world_line(frame, previous, next, color, 1.5);
        previous = next;
    }
}

// ---- The selection, and points of interest

// Draws brackets at the corners of the body's bounds, and its name above them.
static void draw_selection(const VisibleFrame *frame, int body) {
    const double bracket_fraction = 0.22; // of each edge
    const double min_label_y = frame->picture_rect.y + 22;
    const Scene *scene = frame->clip->replay->scene;
    const Placement placement = scene_place_body(scene, body, frame->sample_time);
    if (!placement.exists)
        return;
    Box bounds = scene_body_bounds(scene, body);
    if (box_is_empty(bounds))
        bounds = (Box){.min = {-0.2, -0.2, -0.2}, .max = {0.2, 0.2, 0.2}};
    double top_y = INFINITY;
    UiPoint point;
    // Each bit of a corner's number chooses a side on one axis.
    for (int corner = 0; corner < 8; corner++) {
        const Vec3 position = affine_transform_point(&placement.world, box_corner(bounds, corner));
        for (int axis = 0; axis < 3; axis++) {
            const Vec3 neighbour =
                affine_transform_point(&placement.world, box_corner(bounds, corner ^ (1 << axis)));
            draw_world_line(frame, position, vec_lerp(position, neighbour, bracket_fraction),
                            UI_COLOR_YELLOW, 1.5);
        }
        if (world_to_screen(frame, position, &point))
            top_y = fmin(top_y, point.y);
    }
    const Vec3 centre = affine_transform_point(&placement.world, box_centre(bounds));
    if (isfinite(top_y) && world_to_screen(frame, centre, &point))
        draw_label((UiPoint){point.x, fmax(top_y - 3, min_label_y)}, UI_COLOR_YELLOW,
                   scene->bodies.items[body].name);
}

// A point of interest attracts a follow camera's attention while the subject is near it. This draws
// the point's two radii, and its weight for a subject at `subject_position`.
static void draw_interest_point(const VisibleFrame *frame, const PlacedInterestPoint *placed,
                                Vec3 subject_position) {
    const InterestPoint *point = &placed->point;
    const RetakeInterest interest = {.inner = point->inner_radius,
                                     .outer = point->outer_radius,
                                     .importance = point->importance};
    const double weight =
        retake_interest_weight(interest, vec_distance(placed->position, subject_position));
    const bool is_active = weight > 0;
    const UiColor color = is_active ? UI_COLOR_GREEN : UI_COLOR_TEXT;
    draw_horizontal_circle(frame, placed->position, point->inner_radius,
                           ui_color_with_opacity(color, is_active ? 1 : 0.6));
    draw_horizontal_circle(frame, placed->position, point->outer_radius,
                           ui_color_with_opacity(color, is_active ? 0.5 : 0.25));
    UiPoint centre;
    if (!world_to_screen(frame, placed->position, &centre))
        return;
    const Scene *scene = frame->clip->replay->scene;
    char text[128];
    snprintf(text, sizeof text, "%.80s  %.2f",
             placed->body >= 0 ? scene->bodies.items[placed->body].name : "place", weight);
    ui_fill_circle(centre, 3, color);
    draw_label((UiPoint){centre.x, centre.y - 5}, color, text);
}

static void draw_interest_points(const VisibleFrame *frame, const PreparedClip *clip) {
    Vec3 subject_position = {INFINITY, 0, 0}; // which is out of every point's range
    if (clip->subject_body > LEVEL_BODY)
        subject_position =
            scene_body_centre(frame->clip->replay->scene, clip->subject_body, frame->sample_time);
    PlacedInterestPoints points = camera_interest_points(clip->camera, frame->sample_time);
    EACH (point, points)
        draw_interest_point(frame, point, subject_position);
    free(points.items);
}

// ---- The shot's camera, as the free camera sees it

static Vec3 camera_position_at(const VisibleFrame *frame, int64_t film_frame) {
    return prepared_shot_evaluate(frame->shot, film_frame, 0).view.position;
}

// A path in world space is shown whole. Other cameras are slow to evaluate, and are shown for a few
// seconds each way.
static void draw_camera_trail(const VisibleFrame *frame, const Camera *camera,
                              int64_t current_frame) {
    const double trail_seconds = 3, max_line_count = 90;
    const Timeline *timeline = &frame->shot->timeline;
    const Clip *clip = frame->clip;
    const PathSpline *spline = camera_path_spline(camera);
    double first = (double)clip->first_frame, last = (double)clip_last_frame(timeline, clip);
    if (!spline || clip->settings.camera.relative_to) {
        const double trail_frames = trail_seconds / timeline_frame_seconds(timeline);
        first = fmax(first, (double)current_frame - trail_frames);
        last = fmin(last, (double)current_frame + trail_frames);
    }
    if (spline) {
        const double start = clip->film_start + spline->waypoints[0].clip_seconds;
        const double end = clip->film_start + spline->waypoints[spline->count - 1].clip_seconds;
        first = fmax(first, (double)nearest_frame(timeline, start));
        last = fmin(last, (double)nearest_frame(timeline, end));
    }
    // Samples are at multiples of the stride, so that the trail keeps its shape as the film plays.
    const int64_t stride = (int64_t)fmax(ceil((last - first) / max_line_count), 1);
    const int64_t first_frame = (int64_t)first, last_frame = (int64_t)last;
    Vec3 previous = {0};
    for (int64_t sample = first_frame; sample < last_frame + stride;
         sample = (sample / stride + 1) * stride) {
        const Vec3 position = camera_position_at(frame, sample < last_frame ? sample : last_frame);
        const double opacity = sample <= current_frame ? 0.5 : 0.95;
        if (sample > first_frame)
            draw_world_line(frame, previous, position,
                            ui_color_with_opacity(UI_COLOR_ACCENT, opacity), 2);
        previous = position;
    }
}

static void draw_shot_camera(const VisibleFrame *frame, const Camera *camera) {
    const int64_t current_frame =
        nearest_frame(&frame->shot->timeline, frame->clip->film_start + frame->clip_seconds);
    draw_camera_trail(frame, camera, current_frame);
    draw_frustum(frame, prepared_shot_evaluate(frame->shot, current_frame, 0));
}

// ---- Guides that are fixed in the picture

static const double INPUT_ROW_HEIGHT = 18, INPUT_NAME_WIDTH = 84, INPUT_BAR_WIDTH = 70;

// `level` is from -1 to 1. The bar of a signed input starts in the middle.
static void draw_input_row(const InputControl *control, double level, UiPoint top_left) {
    ui_scissor_begin((UiRect){top_left.x, top_left.y, INPUT_NAME_WIDTH + 8, INPUT_ROW_HEIGHT});
    ui_draw_text((UiPoint){top_left.x + 6, top_left.y},
                 level != 0 ? UI_COLOR_TEXT : UI_COLOR_DIM_TEXT, control->name);
    ui_scissor_end();
    UiRect bar = {top_left.x + 12 + INPUT_NAME_WIDTH, top_left.y + 5, INPUT_BAR_WIDTH, 8};
    ui_fill_rect(bar, EMPTY_BAR_COLOR, 0);
    const double zero_fraction = control->is_signed ? 0.5 : 0;
    const double end_fraction = zero_fraction + level * (1 - zero_fraction);
    const double min_width = control->is_signed ? 1 : 0; // to mark the middle
    bar.x += INPUT_BAR_WIDTH * fmin(zero_fraction, end_fraction);
    bar.width = fmax(INPUT_BAR_WIDTH * fabs(end_fraction - zero_fraction), min_width);
    ui_fill_rect(bar, UI_COLOR_ACCENT, 0);
}

static void draw_inputs(Viewport *viewport, const Editor *editor, const VisibleFrame *frame) {
    const double margin = 8, padding = 4;
    Take *take = frame->clip->replay->take;
    const InputControls *controls = viewport_input_controls(viewport, editor, take);
    const double height = INPUT_ROW_HEIGHT * fmax((double)controls->count, 1) + 2 * padding;
    const UiRect box = {.x = frame->picture_rect.x + margin,
                        .y = rect_bottom(frame->picture_rect) - margin - height,
                        .width = INPUT_NAME_WIDTH + INPUT_BAR_WIDTH + 18,
                        .height = height};
    ui_fill_rect(box, LABEL_BACKGROUND_COLOR, 4);
    UiPoint row = {box.x, box.y + padding};
    if (!controls->count)
        ui_draw_text((UiPoint){row.x + 6, row.y}, UI_COLOR_DIM_TEXT, "No inputs were recorded");
    EACH (control, *controls) {
        draw_input_row(control, input_control_level(take, control, frame->sample_time.time), row);
        row.y += INPUT_ROW_HEIGHT;
    }
}

static void draw_thirds(const VisibleFrame *frame) {
    for (int side = -1; side <= 1; side += 2) {
        const double third = side / 3.0;
        draw_ndc_line(frame, (NdcPoint){third, -1}, (NdcPoint){third, 1}, GUIDE_COLOR);
        draw_ndc_line(frame, (NdcPoint){-1, third}, (NdcPoint){1, third}, GUIDE_COLOR);
    }
}

static void draw_dead_zone(const VisibleFrame *frame, const CameraSettings *camera) {
    if (camera->type == CAMERA_FOLLOW && camera->dead_zone > 0)
        draw_ndc_box(frame, ndc_from_setting(camera->screen_position, (NdcPoint){0}),
                     camera->dead_zone, UI_COLOR_BLUE);
    else
        draw_label(ndc_to_screen(frame, 0, -0.95), UI_COLOR_BLUE,
                   "No dead zone: a follow camera has one if dead_zone is over 0");
}

void guides_draw(Viewport *viewport, const Editor *editor, const VisibleFrame *frame) {
    const bool *options = editor->display_options;
    const bool is_free_camera = editor->preview.image_key.uses_free_camera;
    const PreparedClip *clip = &frame->shot->clips[frame->clip->index];
    if (options[DISPLAY_INTEREST_POINTS])
        draw_interest_points(frame, clip);
    if (is_free_camera)
        draw_shot_camera(frame, clip->camera);
    if (options[DISPLAY_THIRDS])
        draw_thirds(frame);
    if (options[DISPLAY_SAFE_AREA]) {
        draw_ndc_box(frame, (NdcPoint){0}, SAFE_ACTION_FRACTION, GUIDE_COLOR);
        draw_ndc_box(frame, (NdcPoint){0}, SAFE_TITLE_FRACTION, UI_COLOR_YELLOW);
    }
    if (options[DISPLAY_DEAD_ZONE] && !is_free_camera)
        draw_dead_zone(frame, camera_settings(clip->camera));
    const Selection *selection = &editor->selection;
    if (selection->scene == frame->clip->replay->scene && selection->body != LEVEL_BODY)
        draw_selection(frame, selection->body);
    if (options[DISPLAY_INPUTS])
        draw_inputs(viewport, editor, frame);
}
