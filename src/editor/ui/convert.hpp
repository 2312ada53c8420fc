// Between the facade's types and ImGui's.
#pragma once

#include <imgui.h>

#include "editor/ui/ui.h"

inline ImVec2 vec(double x, double y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

inline ImVec2 vec(UiPoint point) {
    return vec(point.x, point.y);
}

inline ImVec2 near_corner(UiRect place) {
    return vec(place.x, place.y);
}

inline ImVec2 far_corner(UiRect place) {
    return vec(place.x + place.width, place.y + place.height);
}

inline ImU32 packed(uint32_t ink) {
    return IM_COL32(ink >> 24, ink >> 16 & 255, ink >> 8 & 255, ink & 255);
}

inline ImVec4 color(uint32_t ink) {
    return ImGui::ColorConvertU32ToFloat4(packed(ink));
}
