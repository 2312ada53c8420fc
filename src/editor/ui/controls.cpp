// Text, buttons and fields.
#include <algorithm>
#include <cstdio>

#include "editor/ui/convert.hpp"

void ui_text(uint32_t ink, const char *text) {
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text, packed(ink));
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

void ui_paragraph(uint32_t ink, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(ink));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void ui_heading(const char *text) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
    ImGui::TextUnformatted(text);
    ImGui::PopFont();
}

void ui_tip(const char *text) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(340);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool ui_button(const char *label, double width, bool is_on) {
    ImGui::PushStyleColor(ImGuiCol_Button, packed(is_on ? INK_CHOSEN : INK_CONTROL));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          is_on ? color(0xa85f20ff)
                                : ImGui::GetStyleColorVec4(ImGuiCol_ButtonHovered));
    bool pressed = ImGui::Button(label, vec(width, 0));
    ImGui::PopStyleColor(2);
    return pressed;
}

UiRect ui_last_place(void) {
    ImVec2 corner = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    return {corner.x, corner.y, size.x, size.y};
}

bool ui_last_is_held(void) {
    return ImGui::IsItemActive();
}

bool ui_check(const char *label, bool is_on) {
    return ImGui::Checkbox(*label ? label : "##check", &is_on);
}

// ImGui would take "##" in a label for the start of its name.
bool ui_choice(const char *text, bool is_on) {
    ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
    bool pressed =
        ImGui::Selectable("##choice", is_on, ImGuiSelectableFlags_AllowDoubleClick,
                          vec(ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(text).x
                                  ? ImGui::CalcTextSize(text).x
                                  : 0,
                              0));
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(corner, packed(INK_TEXT), text);
    return pressed;
}

bool ui_was_double_clicked(void) {
    return ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

bool ui_combo_begin(const char *shown) {
    return ImGui::BeginCombo(
        "##combo", shown,
        ImGuiComboFlags_HeightLarge |
            (shown ? 0 : ImGuiComboFlags_NoPreview | ImGuiComboFlags_PopupAlignLeft));
}

void ui_combo_end(void) {
    ImGui::EndCombo();
}

// ImGui gives a typed number with each key, and the 4 of 45 is not wanted.
bool ui_numbers(double *values, int count, double step, double low, double high,
                const char *format) {
    static ImGuiID typist;
    static double typed[3];
    ImGuiID own = ImGui::GetID("##numbers");
    bool changed = ImGui::DragScalarN("##numbers", ImGuiDataType_Double, values, count,
                                      static_cast<float>(step), &low, &high, format,
                                      ImGuiSliderFlags_AlwaysClamp);
    bool is_left = ImGui::IsItemDeactivated();
    if (changed && !is_left && ui_is_typing()) {
        std::copy_n(values, count, typed);
        typist = own;
        return false;
    }
    if (!is_left || typist != own)
        return changed;
    if (!changed)
        std::copy_n(typed, count, values);
    typist = 0;
    return true;
}

bool ui_slider(double *value, double low, double high) {
    return ImGui::SliderScalar("##slider", ImGuiDataType_Double, value, &low, &high, "%.3g",
                               ImGuiSliderFlags_NoInput);
}

bool ui_color(float srgb[3]) {
    return ImGui::ColorEdit3("##color", srgb,
                             ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
}

bool ui_text_live(char *text, size_t size, const char *hint, bool takes_focus) {
    if (takes_focus)
        ImGui::SetKeyboardFocusHere();
    return ImGui::InputTextWithHint("##live", hint, text, size, ImGuiInputTextFlags_AutoSelectAll);
}

// On the frame in which a field is left, ImGui no longer gives its text.
bool ui_text_field(char *text, size_t size, const char *hint) {
    static char typed[4096];
    if (ImGui::InputTextWithHint("##field", hint, text, size, ImGuiInputTextFlags_AutoSelectAll))
        std::snprintf(typed, sizeof typed, "%s", text);
    if (!ImGui::IsItemDeactivatedAfterEdit())
        return false;
    std::snprintf(text, size, "%s", typed);
    return true;
}

void ui_progress(double share, double width) {
    ImGui::ProgressBar(static_cast<float>(share), vec(width, 0), "");
}
