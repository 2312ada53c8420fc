// Shapes, textures and the mouse, for the parts of the window that draw themselves.
#include <cmath>

#include "editor/ui/convert.hpp"

static constexpr double DRAG_THRESHOLD_POINTS = 3;

static UiMouseButton clicked_button(const ImGuiIO &io) {
    if (io.MouseClicked[ImGuiMouseButton_Left])
        return UI_MOUSE_LEFT;
    return io.MouseClicked[ImGuiMouseButton_Right] ? UI_MOUSE_RIGHT : UI_MOUSE_MIDDLE;
}

UiMouse ui_mouse_area(const char *id, UiRect rect) {
    const ImGuiIO &io = ImGui::GetIO();
    // The button of the last press, which is kept for the drag. ImGui numbers buttons the same way.
    static UiMouseButton button;
    ImGui::SetCursorScreenPos(top_left_of(rect));
    ImGui::InvisibleButton(id, to_imvec2(std::fmax(rect.width, 1), std::fmax(rect.height, 1)),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    UiMouse mouse = {};
    mouse.is_hovering = ImGui::IsItemHovered();
    mouse.was_pressed = ImGui::IsItemActivated();
    mouse.is_held = ImGui::IsItemActive();
    mouse.was_released = ImGui::IsItemDeactivated();
    if (mouse.was_pressed)
        button = clicked_button(io);
    mouse.button = button;
    mouse.has_control = io.KeyCtrl;
    mouse.has_shift = io.KeyShift;
    mouse.position = {io.MousePos.x, io.MousePos.y};
    if (!mouse.was_pressed && (mouse.is_held || mouse.was_released)) {
        mouse.frame_delta = {io.MouseDelta.x, io.MouseDelta.y};
        mouse.drag_delta = {io.MousePos.x - io.MouseClickedPos[button].x,
                            io.MousePos.y - io.MouseClickedPos[button].y};
        mouse.is_dragging =
            io.MouseDragMaxDistanceSqr[button] > DRAG_THRESHOLD_POINTS * DRAG_THRESHOLD_POINTS ||
            std::hypot(mouse.drag_delta.x, mouse.drag_delta.y) > DRAG_THRESHOLD_POINTS;
    }
    if (mouse.is_hovering || mouse.is_held)
        mouse.wheel_steps =
            io.KeyShift ? UiPoint{io.MouseWheel, 0} : UiPoint{io.MouseWheelH, io.MouseWheel};
    return mouse;
}

void ui_set_cursor(UiCursor cursor) {
    // In the order of UiCursor.
    const ImGuiMouseCursor shapes[] = {ImGuiMouseCursor_Hand, ImGuiMouseCursor_ResizeEW,
                                       ImGuiMouseCursor_ResizeNS, ImGuiMouseCursor_ResizeAll};
    ImGui::SetMouseCursor(shapes[cursor]);
}

void ui_scissor_begin(UiRect rect) {
    ImGui::PushClipRect(top_left_of(rect), bottom_right_of(rect), true);
}

void ui_scissor_end(void) {
    ImGui::PopClipRect();
}

void ui_fill_rect(UiRect rect, UiColor color, double corner_radius) {
    ImGui::GetWindowDrawList()->AddRectFilled(top_left_of(rect), bottom_right_of(rect),
                                              to_imu32(color), static_cast<float>(corner_radius));
}

void ui_outline_rect(UiRect rect, UiColor color, double corner_radius, double thickness) {
    ImGui::GetWindowDrawList()->AddRect(top_left_of(rect), bottom_right_of(rect), to_imu32(color),
                                        static_cast<float>(corner_radius), 0,
                                        static_cast<float>(thickness));
}

// ImGui's AddLine would shift both ends by half a point.
void ui_draw_line(UiPoint from, UiPoint to, UiColor color, double thickness) {
    const ImVec2 ends[] = {to_imvec2(from), to_imvec2(to)};
    ImGui::GetWindowDrawList()->AddPolyline(ends, 2, to_imu32(color), 0,
                                            static_cast<float>(thickness));
}

void ui_fill_circle(UiPoint centre, double radius, UiColor color) {
    ImGui::GetWindowDrawList()->AddCircleFilled(to_imvec2(centre), static_cast<float>(radius),
                                                to_imu32(color));
}

void ui_fill_polygon(const UiPoint *corners, int count, UiColor color) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++)
        list->PathLineTo(to_imvec2(corners[i]));
    list->PathFillConvex(to_imu32(color));
}

void ui_draw_text(UiPoint top_left, UiColor color, const char *text) {
    ImGui::GetWindowDrawList()->AddText(to_imvec2(top_left), to_imu32(color), text);
}

UiPoint ui_text_size(const char *text) {
    ImVec2 size = ImGui::CalcTextSize(text);
    return {size.x, size.y};
}

// It draws one scissored triangle, since a software driver is slow along the edge between two.
void ui_draw_texture(unsigned gl_texture, UiRect rect) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PushClipRect(top_left_of(rect), bottom_right_of(rect), true);
    list->PushTextureID(
        (ImTextureID)intptr_t{gl_texture}); // the id is a pointer before ImGui 1.91.4
    list->PrimReserve(3, 3);
    list->PrimVtx(top_left_of(rect), {0, 0}, IM_COL32_WHITE);
    list->PrimVtx(to_imvec2(rect.x + 2 * rect.width, rect.y), {2, 0}, IM_COL32_WHITE);
    list->PrimVtx(to_imvec2(rect.x, rect.y + 2 * rect.height), {0, 2}, IM_COL32_WHITE);
    list->PopTextureID();
    list->PopClipRect();
}
