// Shapes, pictures and the mouse, for the parts of the window that draw themselves.
#include <cmath>

#include "editor/ui/convert.hpp"

UiMouse ui_area(const char *name, UiRect place) {
    const ImGuiIO &io = ImGui::GetIO();
    static UiMouseButton button;
    ImGui::SetCursorScreenPos(near_corner(place));
    ImGui::InvisibleButton(name, vec(std::fmax(place.width, 1), std::fmax(place.height, 1)),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    UiMouse pointer = {ImGui::IsItemHovered(), ImGui::IsItemActivated(), ImGui::IsItemActive(),
                       ImGui::IsItemDeactivated()};
    if (pointer.was_pressed)
        button = io.MouseClicked[0]   ? BUTTON_LEFT
                 : io.MouseClicked[1] ? BUTTON_RIGHT
                                      : BUTTON_MIDDLE;
    pointer.button = button;
    pointer.at = {io.MousePos.x, io.MousePos.y};
    if (!pointer.was_pressed && (pointer.is_held || pointer.was_released)) {
        pointer.moved = {io.MouseDelta.x, io.MouseDelta.y};
        pointer.dragged = {io.MousePos.x - io.MouseClickedPos[button].x,
                           io.MousePos.y - io.MouseClickedPos[button].y};
        pointer.is_dragging = io.MouseDragMaxDistanceSqr[button] > 9 ||
                              std::hypot(pointer.dragged.x, pointer.dragged.y) > 3;
    }
    if (pointer.is_over || pointer.is_held)
        pointer.wheel =
            io.KeyShift ? UiPoint{io.MouseWheel, 0} : UiPoint{io.MouseWheelH, io.MouseWheel};
    return pointer;
}

void ui_cursor(UiCursor cursor) {
    const ImGuiMouseCursor shapes[] = {ImGuiMouseCursor_Hand, ImGuiMouseCursor_ResizeEW,
                                       ImGuiMouseCursor_ResizeNS, ImGuiMouseCursor_ResizeAll};
    ImGui::SetMouseCursor(shapes[cursor]);
}

void ui_clip_begin(UiRect place) {
    ImGui::PushClipRect(near_corner(place), far_corner(place), true);
}

void ui_clip_end(void) {
    ImGui::PopClipRect();
}

void ui_fill(UiRect place, uint32_t ink, double rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(near_corner(place), far_corner(place), packed(ink),
                                              static_cast<float>(rounding));
}

void ui_outline(UiRect place, uint32_t ink, double rounding, double thickness) {
    ImGui::GetWindowDrawList()->AddRect(near_corner(place), far_corner(place), packed(ink),
                                        static_cast<float>(rounding), 0,
                                        static_cast<float>(thickness));
}

// ImGui would put a line's ends half a point further on.
void ui_line(UiPoint from, UiPoint to, uint32_t ink, double thickness) {
    const ImVec2 ends[] = {vec(from), vec(to)};
    ImGui::GetWindowDrawList()->AddPolyline(ends, 2, packed(ink), 0, static_cast<float>(thickness));
}

void ui_disc(UiPoint centre, double radius, uint32_t ink) {
    ImGui::GetWindowDrawList()->AddCircleFilled(vec(centre), static_cast<float>(radius),
                                                packed(ink));
}

void ui_polygon(const UiPoint *corners, int count, uint32_t ink) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++)
        list->PathLineTo(vec(corners[i]));
    list->PathFillConvex(packed(ink));
}

void ui_write(UiPoint top_left, uint32_t ink, const char *text) {
    ImGui::GetWindowDrawList()->AddText(vec(top_left), packed(ink), text);
}

UiPoint ui_text_size(const char *text) {
    ImVec2 size = ImGui::CalcTextSize(text);
    return {size.x, size.y};
}

// One triangle that is cut to size, as a software driver is slow along the edge between two.
void ui_image(unsigned texture, UiRect place) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PushClipRect(near_corner(place), far_corner(place), true);
    list->PushTextureID((ImTextureID)intptr_t{texture}); // a pointer before 1.91.4, then a number
    list->PrimReserve(3, 3);
    list->PrimVtx(near_corner(place), {0, 0}, IM_COL32_WHITE);
    list->PrimVtx(vec(place.x + 2 * place.width, place.y), {2, 0}, IM_COL32_WHITE);
    list->PrimVtx(vec(place.x, place.y + 2 * place.height), {0, 2}, IM_COL32_WHITE);
    list->PopTextureID();
    list->PopClipRect();
}
