// Selecting, moving and resizing titles and pictures in the viewport.
#include "editor/edit/edits.h"
#include "editor/panels/panels.h"

static const double GRAB_POINTS = 8, SNAP_POINTS = 6, OUTLINE_MARGIN = 3;
static const double MIN_TITLE_SIZE = 0.01, MAX_TITLE_SIZE = 1;

static UiRect title_rect(Viewport *viewport, Editor *editor, const VisibleFrame *frame,
                         const Title *title) {
    if (!viewport->title_measurer)
        viewport->title_measurer = overlay_renderer_create(&editor->report);
    const TitleBounds bounds = overlay_renderer_title_bounds(viewport->title_measurer, frame->shot,
                                                             editor->playhead.frame, title);
    const UiRect image = frame->image_rect;
    return (UiRect){.x = image.x + bounds.left * image.width - OUTLINE_MARGIN,
                    .y = image.y + bounds.top * image.height - OUTLINE_MARGIN,
                    .width = bounds.width * image.width + 2 * OUTLINE_MARGIN,
                    .height = bounds.height * image.height + 2 * OUTLINE_MARGIN};
}

static bool is_shown(const Editor *editor, const TimelineHandle *handle) {
    const Clip *clip = editor_clip(editor);
    const size_t owner =
        clip_owns_setting(clip, "overlays.titles") ? clip->index : WHOLE_FILM_INDEX;
    const double film_time = editor_film_time(editor);
    return handle->id.kind == TIMELINE_ITEM_TITLE && handle->id.clip_index == owner &&
           film_time >= handle->film_time && film_time <= handle->end_film_time;
}

// Returns what the mouse would drag.
static GizmoDrag draw_outlines(Viewport *viewport, Editor *editor, const VisibleFrame *frame,
                               UiMouse mouse) {
    GizmoDrag hovered = {0};
    EACH (handle, editor->handles) {
        if (!is_shown(editor, handle))
            continue;
        const UiRect rect = title_rect(viewport, editor, frame, &handle->title);
        const UiPoint corner = {rect_right(rect), rect_bottom(rect)};
        const bool is_selected = handle == editor_selected_handle(editor);
        const bool is_on_corner = is_selected && hypot(mouse.position.x - corner.x,
                                                       mouse.position.y - corner.y) < GRAB_POINTS;
        const bool is_hovered =
            mouse.is_hovering && (is_on_corner || rect_contains(rect, mouse.position));
        if (is_hovered)
            hovered = (GizmoDrag){.part = is_on_corner ? GIZMO_RESIZE : GIZMO_MOVE,
                                  .id = handle->id,
                                  .title_rect = rect,
                                  .title_size = handle->title.size};
        if (is_selected || is_hovered)
            ui_outline_rect(rect, is_selected ? UI_COLOR_YELLOW : UI_COLOR_TEXT, 0, 1);
        if (is_selected)
            ui_fill_rect((UiRect){corner.x - 4, corner.y - 4, 8, 8}, UI_COLOR_YELLOW, 0);
    }
    return hovered;
}

// A position along one side of the image, as a fraction that snaps to the middle and the thirds.
static double snapped_fraction(double points, double side_points, bool snaps) {
    const double guides[] = {1.0 / 3, 0.5, 2.0 / 3};
    for (size_t i = 0; snaps && i < COUNT_OF(guides); i++) {
        if (fabs(points - guides[i] * side_points) < SNAP_POINTS)
            return guides[i];
    }
    return round(1e3 * points / side_points) / 1e3;
}

static bool apply_drag(const GizmoDrag *drag, Document *document, UiRect image, UiMouse mouse) {
    const UiRect rect = drag->title_rect;
    const UiPoint centre = rect_centre(rect), delta = mouse.drag_delta;
    if (drag->part == GIZMO_RESIZE) {
        const double scale = 1 + 2 * (delta.x * rect.width + delta.y * rect.height) /
                                     (rect.width * rect.width + rect.height * rect.height);
        const double size = clamp(drag->title_size * scale, MIN_TITLE_SIZE, MAX_TITLE_SIZE);
        return edit_place_title(document, drag->id, (ScreenPoint){0}, round(1e3 * size) / 1e3);
    }
    const ScreenPoint position = {
        .is_set = true,
        .x = snapped_fraction(centre.x + delta.x - image.x, image.width, !mouse.has_shift),
        .y = snapped_fraction(centre.y + delta.y - image.y, image.height, !mouse.has_shift)};
    return edit_place_title(document, drag->id, position, NAN);
}

bool title_gizmo_draw(Viewport *viewport, Editor *editor, const VisibleFrame *frame,
                      UiMouse mouse) {
    const GizmoDrag hovered = draw_outlines(viewport, editor, frame, mouse);
    GizmoDrag *drag = &viewport->drag;
    if (hovered.part != GIZMO_NONE)
        ui_set_cursor(UI_CURSOR_ALL_DIRECTIONS);
    if (mouse.was_pressed && mouse.button == UI_MOUSE_LEFT && hovered.part != GIZMO_NONE) {
        *drag = hovered;
        editor_select_handle(editor, drag->id);
    }
    if (drag->part == GIZMO_NONE || drag->id.kind != TIMELINE_ITEM_TITLE)
        return false;
    if (mouse.is_dragging && ui_mouse_has_moved(mouse) &&
        timeline_handles_find(&editor->handles, drag->id))
        editor_report_result(editor, apply_drag(drag, editor->document, frame->image_rect, mouse));
    return true;
}
