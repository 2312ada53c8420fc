// The panel that shows the preview's image, and what the mouse does in it.
#include "editor/panels/panels.h"
#include "editor/picking.h"
#include "render/window_gl.h"

static const double PICK_TOLERANCE_POINTS = 14;
static const double ORBIT_RADIANS_PER_POINT = 0.006;
static const double LOOK_SPEED = 1.5; // relative to the picture moving with the mouse
static const double FOV_FACTOR_PER_WHEEL_STEP = 0.92, DOLLY_FACTOR_PER_WHEEL_STEP = 0.85;
static const double MIN_FOV_DEGREES = 1, MAX_FOV_DEGREES = 150;
// An image that overflows the panel is scrolled all the way once the mouse is within this fraction
// of the panel from that side.
static const double SCROLL_MARGIN_FRACTION = 0.1;
// An image with more pixels than this for each pixel of the screen needs mipmaps.
static const double MAX_UNFILTERED_MINIFICATION = 1.6;

// Where the image starts along one axis. It is centred or, if it is larger than the panel, it
// scrolls with the mouse.
static double image_start(double panel_start, double panel_length, double image_length,
                          double mouse_position) {
    double fraction = 0.5;
    if (image_length > panel_length) {
        const double mouse_fraction = (mouse_position - panel_start) / panel_length;
        fraction = clamp(
            (mouse_fraction - SCROLL_MARGIN_FRACTION) / (1 - 2 * SCROLL_MARGIN_FRACTION), 0, 1);
    }
    return panel_start + (panel_length - image_length) * fraction;
}

// The image's edges fall on whole pixels of the screen.
static UiRect place_image(const Editor *editor, UiRect panel, UiMouse mouse,
                          double pixels_per_point) {
    const ImageSize output = editor_timeline(editor)->output.size;
    double zoom = 1; // pixels of the screen for each pixel of the output
    if (!editor->display_options[DISPLAY_ACTUAL_PIXELS])
        zoom = pixels_per_point * fmin(panel.width / output.width, panel.height / output.height);
    const double width = round(output.width * zoom) / pixels_per_point;
    const double height = round(output.height * zoom) / pixels_per_point;
    const UiPoint focus = mouse.is_hovering ? mouse.position : rect_centre(panel);
    const double x = image_start(panel.x, panel.width, width, focus.x);
    const double y = image_start(panel.y, panel.height, height, focus.y);
    return (UiRect){.x = round(x * pixels_per_point) / pixels_per_point,
                    .y = round(y * pixels_per_point) / pixels_per_point,
                    .width = width,
                    .height = height};
}

static UiRect rect_inside_letterbox(UiRect image_rect, const OutputSettings *output) {
    const double width = image_rect.width * output->picture_size.width / output->size.width;
    const double height = image_rect.height * output->picture_size.height / output->size.height;
    return (UiRect){.x = image_rect.x + (image_rect.width - width) / 2,
                    .y = image_rect.y + (image_rect.height - height) / 2,
                    .width = width,
                    .height = height};
}

static VisibleFrame describe_visible_frame(const Editor *editor, UiRect image_rect) {
    const PreparedShot *shot = &editor_visible_snapshot(editor)->prepared_shot;
    const Timeline *timeline = &shot->timeline;
    PreviewKey key = editor->preview.image_key;
    if (key.frame >= timeline->frame_count) // an edit has shortened the film since
        key = editor_preview_key(editor);
    const Clip *clip = timeline_clip_at_frame(timeline, key.frame);
    const double seconds =
        clip_seconds(clip, timeline_film_time(timeline, key.frame) + key.offset_seconds);
    const CameraState camera = key.uses_free_camera
                                   ? (CameraState){.view = key.free_camera_view}
                                   : prepared_shot_evaluate(shot, key.frame, key.offset_seconds);
    return (VisibleFrame){
        .image_rect = image_rect,
        .picture_rect = rect_inside_letterbox(image_rect, &timeline->output),
        .shot = shot,
        .clip = clip,
        .clip_seconds = seconds,
        .sample_time = sample_time_at(clip_world_time(clip, seconds)),
        .lens = lens_from_view(camera.view, camera.optics, timeline->output.picture_size)};
}

static void move_free_camera(Editor *editor, UiMouse mouse, double picture_height) {
    const bool is_dragging = mouse.is_held && mouse.is_dragging;
    const double wheel_steps = mouse.wheel_steps.y;
    if (!is_dragging && wheel_steps == 0)
        return;
    editor_use_free_camera(editor);
    FreeCamera *camera = &editor->free_camera;
    const double radians_per_point = 2 * fov_tangents(camera->fov_degrees, 1).y / picture_height;
    const double right = is_dragging ? mouse.frame_delta.x : 0;
    const double up = is_dragging ? -mouse.frame_delta.y : 0;
    if (mouse.button == UI_MOUSE_LEFT)
        free_camera_orbit(camera, right * ORBIT_RADIANS_PER_POINT, up * ORBIT_RADIANS_PER_POINT);
    else if (mouse.button == UI_MOUSE_RIGHT)
        free_camera_turn(camera, LOOK_SPEED * right * radians_per_point,
                         LOOK_SPEED * up * radians_per_point);
    else
        free_camera_move(camera, (Vec3){-right * radians_per_point, -up * radians_per_point, 0});
    if (mouse.is_held && mouse.button == UI_MOUSE_RIGHT)
        camera->fov_degrees =
            clamp(camera->fov_degrees * pow(FOV_FACTOR_PER_WHEEL_STEP, wheel_steps),
                  MIN_FOV_DEGREES, MAX_FOV_DEGREES);
    else if (wheel_steps != 0)
        free_camera_dolly(camera, pow(DOLLY_FACTOR_PER_WHEEL_STEP, wheel_steps));
}

static void handle_mouse(Editor *editor, const VisibleFrame *frame, UiMouse mouse) {
    const UiRect picture = frame->picture_rect;
    const bool is_in_picture = mouse.is_hovering && rect_contains(picture, mouse.position);
    editor->mouse_in_picture = (NdcPoint){0};
    if (is_in_picture)
        editor->mouse_in_picture =
            (NdcPoint){2 * (mouse.position.x - picture.x) / picture.width - 1,
                       1 - 2 * (mouse.position.y - picture.y) / picture.height};
    const bool was_clicked =
        mouse.was_released && !mouse.is_dragging && mouse.button == UI_MOUSE_LEFT;
    if (was_clicked) {
        const Scene *scene = frame->clip->replay->scene;
        editor->selection = (Selection){.scene = scene, .body = LEVEL_BODY};
        if (is_in_picture)
            editor->selection.body =
                pick_entity(scene, &frame->lens, frame->sample_time, editor->mouse_in_picture,
                            2 * PICK_TOLERANCE_POINTS / picture.height);
    }
    move_free_camera(editor, mouse, picture.height);
}

const InputControls *viewport_input_controls(Viewport *viewport, const Editor *editor, Take *take) {
    // A take of a new document may have the address of an old one.
    if (viewport->input_controls_take != take ||
        viewport->input_controls_document_id != editor->document->id) {
        free(viewport->input_controls.items);
        viewport->input_controls = input_controls_find(take, json_true()); // true means all inputs
        viewport->input_controls_take = take;
        viewport->input_controls_document_id = editor->document->id;
    }
    return &viewport->input_controls;
}

// Shows whether the image is of side A or B, which may not yet be the side that was asked for. The
// badge is beside the image if there is room.
static void draw_side_badge(const Editor *editor, UiRect image_rect, UiRect panel) {
    const bool is_a = editor->preview.image_key.revision == editor->comparison.a_snapshot->revision;
    const char *name = is_a ? "A" : "B";
    const UiRect badge = {.x = fmax(image_rect.x - 30, panel.x),
                          .y = fmax(image_rect.y, panel.y),
                          .width = 24,
                          .height = 22};
    ui_fill_rect(badge, UI_COLOR_SELECTED, 4);
    ui_draw_text((UiPoint){rect_centre(badge).x - ui_text_size(name).x / 2, badge.y + 2},
                 UI_COLOR_TEXT, name);
}

static void update_texture(Viewport *viewport, const Preview *preview, ImageSize image_size) {
    const bool is_outdated = viewport->image_serial != preview->image_serial ||
                             !image_size_equal(image_size, viewport->image_size);
    if (is_outdated && preview->image_quality != PREVIEW_QUALITY_NONE) {
        const bool is_minified =
            preview->image.height > MAX_UNFILTERED_MINIFICATION * image_size.height;
        window_gl_upload_image(&viewport->texture, &preview->image, is_minified);
        viewport->image_serial = preview->image_serial;
    }
    viewport->image_size = image_size;
}

static void draw_placeholder(const Preview *preview, UiRect image_rect) {
    const char *text = preview->draft_client.has_failed ? "There is no picture" : "Loading";
    const UiPoint centre = rect_centre(image_rect);
    ui_fill_rect(image_rect, UI_COLOR_FIELD, 0);
    ui_draw_text((UiPoint){centre.x - ui_text_size(text).x / 2, centre.y}, UI_COLOR_DIM_TEXT, text);
}

// The shot's camera, in a corner of the free camera's picture.
static void draw_inset(Viewport *viewport, const Preview *preview, UiRect image_rect) {
    const double margin = 8;
    if (!preview->inset_image.pixels)
        return;
    if (viewport->inset_serial != preview->small_image_serial)
        window_gl_upload_image(&viewport->inset_texture, &preview->inset_image, false);
    viewport->inset_serial = preview->small_image_serial;
    UiRect rect = {.width = PREVIEW_INSET_FRACTION * image_rect.width,
                   .height = PREVIEW_INSET_FRACTION * image_rect.height};
    rect.x = rect_right(image_rect) - rect.width - margin;
    rect.y = rect_bottom(image_rect) - rect.height - margin;
    ui_draw_texture(viewport->inset_texture.name, rect);
    ui_outline_rect(rect, UI_COLOR_ACCENT, 0, 1.5);
}

// Returns whether a gizmo has taken the mouse.
static bool draw_gizmos(Viewport *viewport, Editor *editor, const VisibleFrame *frame,
                        UiMouse mouse) {
    bool has_mouse = false;
    if (!ab_comparison_is_showing_a(&editor->comparison))
        has_mouse = editor->preview.image_key.uses_free_camera
                        ? key_gizmo_draw(viewport, editor, frame, mouse)
                        : title_gizmo_draw(viewport, editor, frame, mouse);
    if (!mouse.is_held)
        viewport->drag = (GizmoDrag){0};
    return has_mouse;
}

void viewport_draw(Viewport *viewport, Editor *editor, UiRect rect, double pixels_per_point) {
    ui_panel_begin("viewport", rect, UI_PANEL_CANVAS);
    const UiMouse mouse = ui_mouse_area("picture", rect);
    const UiRect image_rect = place_image(editor, rect, mouse, pixels_per_point);
    const ImageSize image_size = {(int)fmax(round(image_rect.width * pixels_per_point), 2),
                                  (int)fmax(round(image_rect.height * pixels_per_point), 2)};
    update_texture(viewport, &editor->preview, image_size);
    if (editor->preview.image_quality == PREVIEW_QUALITY_NONE) {
        draw_placeholder(&editor->preview, image_rect);
    } else {
        const VisibleFrame frame = describe_visible_frame(editor, image_rect);
        ui_draw_texture(viewport->texture.name, image_rect);
        ui_scissor_begin(image_rect);
        guides_draw(viewport, editor, &frame);
        if (editor->preview.image_key.uses_free_camera)
            draw_inset(viewport, &editor->preview, image_rect);
        const bool has_gizmo_mouse = draw_gizmos(viewport, editor, &frame, mouse);
        ui_scissor_end();
        if (ab_comparison_can_show_a(&editor->comparison))
            draw_side_badge(editor, image_rect, rect);
        if (!has_gizmo_mouse)
            handle_mouse(editor, &frame, mouse);
    }
    ui_panel_end();
}

// The textures are not deleted here, since they are freed with the window's GL context.
void viewport_free(Viewport *viewport) {
    overlay_renderer_destroy(viewport->title_measurer);
    free(viewport->input_controls.items);
    *viewport = (Viewport){0};
}
