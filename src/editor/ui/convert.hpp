// Conversions from the types of ui.h to ImGui's.
#pragma once

#include <imgui.h>

#include "editor/ui/ui.h"

inline ImVec2 to_imvec2(double x, double y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

inline ImVec2 to_imvec2(UiPoint point) {
    return to_imvec2(point.x, point.y);
}

inline ImVec2 top_left_of(UiRect rect) {
    return to_imvec2(rect.x, rect.y);
}

inline ImVec2 bottom_right_of(UiRect rect) {
    return to_imvec2(rect.x + rect.width, rect.y + rect.height);
}

inline ImU32 to_imu32(UiColor color) {
    return IM_COL32(color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255);
}

inline ImVec4 to_imvec4(UiColor color) {
    return ImGui::ColorConvertU32ToFloat4(to_imu32(color));
}
