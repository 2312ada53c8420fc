// Text, buttons and fields.
#include <algorithm>
#include <cassert>
#include <cstdio>
#include <cstring>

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

bool ui_selectable_area(double height, bool is_selected) {
    ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
    const bool was_pressed = ImGui::Selectable(
        "##choice", is_selected, ImGuiSelectableFlags_AllowDoubleClick, to_imvec2(0, height));
    ImGui::PopID();
    return was_pressed;
}

// The text is drawn apart from the control, since ImGui would take a "##" in it for an id. As an
// item of its own, it also widens a drop-down list.
bool ui_selectable(const char *text, bool is_selected) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::BeginGroup();
    const bool was_pressed = ui_selectable_area(0, is_selected);
    ImGui::SetCursorScreenPos(corner);
    ImGui::TextUnformatted(text);
    ImGui::EndGroup();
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

static bool is_other_than_number_typed() {
    const ImVector<ImWchar> &characters = ImGui::GetIO().InputQueueCharacters;
    return std::any_of(characters.begin(), characters.end(), [](ImWchar character) {
        return character > 127 || (character > ' ' && !std::strchr("0123456789.+-", character));
    });
}

// ImGui reports a typed number after each key, which would apply the 4 of 45, and it drops any
// other character, which would make 15 of 1,5. So the numbers are held back until their field is
// left.
UiNumbersResult ui_drag_numbers(double *values, int count, double step_per_point, double min,
                                double max, const char *format) {
    static ImGuiID pending_id, mistyped_id; // of the control that is being typed in, or 0
    static double pending_values[UI_MAX_DRAG_NUMBERS];
    assert(count <= UI_MAX_DRAG_NUMBERS);
    const ImGuiID id = ImGui::GetID("##numbers");
    const bool has_other_character = ui_is_typing() && is_other_than_number_typed();
    const bool has_changed = ImGui::DragScalarN("##numbers", ImGuiDataType_Double, values, count,
                                                static_cast<float>(step_per_point), &min, &max,
                                                format, ImGuiSliderFlags_AlwaysClamp);
    const bool was_left = ImGui::IsItemDeactivated();
    if (has_other_character && (was_left || ImGui::IsItemActive()))
        mistyped_id = id;
    if (has_changed && !was_left && ui_is_typing()) {
        std::copy_n(values, count, pending_values);
        pending_id = id;
        return UI_NUMBERS_UNCHANGED;
    }
    if (!was_left)
        return has_changed ? UI_NUMBERS_CHANGED : UI_NUMBERS_UNCHANGED;
    const bool is_pending = pending_id == id, is_mistyped = mistyped_id == id;
    pending_id = mistyped_id = 0;
    if (is_mistyped)
        return UI_NUMBERS_MISTYPED;
    if (is_pending && !has_changed)
        std::copy_n(pending_values, count, values);
    return is_pending || has_changed ? UI_NUMBERS_CHANGED : UI_NUMBERS_UNCHANGED;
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

// On the frame in which a field is left by a click, ImGui no longer gives its text, so a copy is
// kept. It reports no change when the typing has brought back the text that it was given.
bool ui_text_field(char *text, size_t size, const char *hint, bool takes_focus) {
    static char typed_text[UI_MAX_TEXT_SIZE];
    assert(size <= sizeof typed_text);
    if (takes_focus)
        ImGui::SetKeyboardFocusHere();
    const bool was_entered = ImGui::InputTextWithHint("##field", hint, text, size,
                                                      ImGuiInputTextFlags_AutoSelectAll |
                                                          ImGuiInputTextFlags_EnterReturnsTrue);
    if (was_entered || ImGui::IsItemEdited() ||
        (ImGui::IsItemActive() && !ImGui::IsItemActivated()))
        std::snprintf(typed_text, sizeof typed_text, "%s", text);
    if (!ImGui::IsItemDeactivatedAfterEdit())
        return false;
    std::snprintf(text, size, "%s", typed_text);
    return true;
}

void ui_progress_bar(double fraction, double width) {
    ImGui::ProgressBar(static_cast<float>(fraction), to_imvec2(width, 0), "");
}
