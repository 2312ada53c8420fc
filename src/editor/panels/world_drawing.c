// Projects points and lines of the world onto the viewport.
#include "editor/panels/world_drawing.h"

// A label is still drawn for a point a little outside the picture, whose edge is at 1.
static const double MAX_VISIBLE_NDC = 1.2;
static const double MIN_LINE_DEPTH = 0.1; // lines are clipped at this many metres from the camera

UiPoint ndc_to_screen(const VisibleFrame *frame, double x, double y) {
    const UiRect picture = frame->picture_rect;
    return (UiPoint){picture.x + (1 + x) / 2 * picture.width,
                     picture.y + (1 - y) / 2 * picture.height};
}

bool world_to_screen(const VisibleFrame *frame, Vec3 position, UiPoint *point) {
    const Vec3 ndc = lens_project(&frame->lens, position);
    *point = ndc_to_screen(frame, ndc.x, ndc.y);
    return ndc.z > frame->lens.near_plane && fabs(ndc.x) < MAX_VISIBLE_NDC &&
           fabs(ndc.y) < MAX_VISIBLE_NDC;
}

void draw_world_line(const VisibleFrame *frame, Vec3 from, Vec3 to, UiColor color,
                     double thickness) {
    const double from_depth = lens_project(&frame->lens, from).z;
    const double to_depth = lens_project(&frame->lens, to).z;
    if (fmax(from_depth, to_depth) <= MIN_LINE_DEPTH)
        return;
    const Vec3 crossing =
        vec_lerp(from, to, (MIN_LINE_DEPTH - from_depth) / (to_depth - from_depth));
    const Vec3 start = lens_project(&frame->lens, from_depth < MIN_LINE_DEPTH ? crossing : from);
    const Vec3 end = lens_project(&frame->lens, to_depth < MIN_LINE_DEPTH ? crossing : to);
    ui_draw_line(ndc_to_screen(frame, start.x, start.y), ndc_to_screen(frame, end.x, end.y), color,
                 thickness);
}

static Vec3 unproject_at_depth(const Lens *lens, NdcPoint point, double depth) {
    return lens_unproject(lens, (Vec3){point.x, point.y, depth});
}

void draw_frustum(const VisibleFrame *frame, CameraState camera) {
    const double min_distance = 0.3; // in metres; from nearer, the frustum would cover the picture
    const double distance = vec_distance(camera.view.position, frame->lens.to_world.origin);
    if (distance < min_distance)
        return;
    const Lens lens =
        lens_from_view(camera.view, camera.optics, frame->shot->timeline.output.picture_size);
    // Its far end has a constant size on the screen, unless a long lens would make it too deep.
    const double depth = fmin(0.07 * distance * lens.scale_y, 0.3 * distance);
    // The four corners, and then a triangle that shows which way is up.
    static const NdcPoint outline[] = {{-1, 1}, {1, 1},   {1, -1}, {-1, -1},
                                       {-1, 1}, {0, 1.6}, {1, 1}};
    for (size_t i = 0; i + 1 < COUNT_OF(outline); i++) {
        const Vec3 far_point = unproject_at_depth(&lens, outline[i], depth);
        draw_world_line(frame, far_point, unproject_at_depth(&lens, outline[i + 1], depth),
                        UI_COLOR_ACCENT, 2);
        if (i < 4)
            draw_world_line(frame, unproject_at_depth(&lens, outline[i], 0), far_point,
                            UI_COLOR_ACCENT, 1.5);
    }
}
