// Text, buttons and fields.
#include <algorithm>
#include <cassert>
#include <cstdio>

#include "editor/ui/convert.hpp"

static constexpr float TOOLTIP_WIDTH = 340;
static constexpr UiColor HIGHLIGHTED_HOVER_COLOR = 0xa85f20ff;

void ui_text(UiColor color, const char *text) {
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text, to_imu32(color));
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

void ui_paragraph(UiColor color, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, to_imu32(color));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void ui_heading(const char *text) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]); // frame.cpp adds the heading's font second
    ImGui::TextUnformatted(text);
    ImGui::PopFont();
}

void ui_tooltip(const char *text) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(TOOLTIP_WIDTH);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool ui_button(const char *label, double width, bool is_highlighted) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          to_imu32(is_highlighted ? UI_COLOR_SELECTED : UI_COLOR_CONTROL));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          is_highlighted ? to_imvec4(HIGHLIGHTED_HOVER_COLOR)
                                         : ImGui::GetStyleColorVec4(ImGuiCol_ButtonHovered));
    bool was_pressed = ImGui::Button(label, to_imvec2(width, 0));
    ImGui::PopStyleColor(2);
    return was_pressed;
}

UiRect ui_last_control_rect(void) {
    ImVec2 corner = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    return {corner.x, corner.y, size.x, size.y};
}

bool ui_is_last_control_active(void) {
    return ImGui::IsItemActive();
}

bool ui_checkbox(const char *label, bool is_checked) {
    return ImGui::Checkbox(*label ? label : "##check", &is_checked);
}

// The text is drawn apart from the control, since ImGui would take a "##" in it for an id.
bool ui_selectable(const char *text, bool is_selected) {
    ImVec2 corner = ImGui::GetCursorScreenPos();
    const float text_width = ImGui::CalcTextSize(text).x;
    const bool overflows = ImGui::GetContentRegionAvail().x < text_width;
    ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
    bool was_pressed =
        ImGui::Selectable("##choice", is_selected, ImGuiSelectableFlags_AllowDoubleClick,
                          to_imvec2(overflows ? text_width : 0, 0));
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(corner, to_imu32(UI_COLOR_TEXT), text);
    return was_pressed;
}

bool ui_was_double_clicked(void) {
    return ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

bool ui_combo_begin(const char *current_text) {
    return ImGui::BeginCombo(
        "##combo", current_text,
        ImGuiComboFlags_HeightLarge |
            (current_text ? 0 : ImGuiComboFlags_NoPreview | ImGuiComboFlags_PopupAlignLeft));
}

void ui_combo_end(void) {
    ImGui::EndCombo();
}

// ImGui reports a typed number after each key, which would apply the 4 of 45. So the numbers are
// held back until their field is left.
bool ui_drag_numbers(double *values, int count, double step_per_point, double min, double max,
                     const char *format) {
    static ImGuiID pending_id; // of the control that `pending_values` were typed in, or 0
    static double pending_values[UI_MAX_DRAG_NUMBERS];
    assert(count <= UI_MAX_DRAG_NUMBERS);
    const ImGuiID id = ImGui::GetID("##numbers");
    const bool has_changed = ImGui::DragScalarN("##numbers", ImGuiDataType_Double, values, count,
                                                static_cast<float>(step_per_point), &min, &max,
                                                format, ImGuiSliderFlags_AlwaysClamp);
    const bool was_left = ImGui::IsItemDeactivated();
    if (has_changed && !was_left && ui_is_typing()) {
        std::copy_n(values, count, pending_values);
        pending_id = id;
        return false;
    }
    if (!was_left || pending_id != id)
        return has_changed;
    if (!has_changed)
        std::copy_n(pending_values, count, values);
    pending_id = 0;
    return true;
}

bool ui_slider(double *value, double min, double max) {
    return ImGui::SliderScalar("##slider", ImGuiDataType_Double, value, &min, &max, "%.3g",
                               ImGuiSliderFlags_NoInput);
}

bool ui_color_editor(float srgb[3]) {
    return ImGui::ColorEdit3("##color", srgb,
                             ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
}

bool ui_live_text_field(char *text, size_t size, const char *hint, bool takes_focus) {
    if (takes_focus)
        ImGui::SetKeyboardFocusHere();
    return ImGui::InputTextWithHint("##live", hint, text, size, ImGuiInputTextFlags_AutoSelectAll);
}

// On the frame in which a field is left, ImGui no longer gives its text, so a copy is kept.
bool ui_text_field(char *text, size_t size, const char *hint) {
    static char typed_text[UI_MAX_TEXT_SIZE];
    assert(size <= sizeof typed_text);
    if (ImGui::InputTextWithHint("##field", hint, text, size, ImGuiInputTextFlags_AutoSelectAll))
        std::snprintf(typed_text, sizeof typed_text, "%s", text);
    if (!ImGui::IsItemDeactivatedAfterEdit())
        return false;
    std::snprintf(text, size, "%s", typed_text);
    return true;
}

void ui_progress_bar(double fraction, double width) {
    ImGui::ProgressBar(static_cast<float>(fraction), to_imvec2(width, 0), "");
}
