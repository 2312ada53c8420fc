// Panels, dialogs, menus, and the flow of controls within them.
#include <cmath>

#include "editor/ui/convert.hpp"

static constexpr ImGuiWindowFlags FIXED_WINDOW_FLAGS =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
    ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoNav;

static ImVec2 panel_padding(UiPanelKind kind, double height) {
    if (kind == UI_PANEL_CANVAS)
        return {0, 0};
    return to_imvec2(10, kind == UI_PANEL_ROW ? (height - ImGui::GetFrameHeight()) / 2 : 8);
}

// Drawing the panels' backgrounds is slow in a software driver. So they have none, and the
// program's window is cleared to their colour.
void ui_panel_begin(const char *id, UiRect rect, UiPanelKind kind) {
    ImGui::SetNextWindowPos(top_left_of(rect));
    ImGui::SetNextWindowSize(to_imvec2(rect.width, rect.height));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, panel_padding(kind, rect.height));
    ImGui::Begin(id, nullptr,
                 FIXED_WINDOW_FLAGS | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     (kind == UI_PANEL_SCROLLING
                          ? 0
                          : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
    ImGui::PopStyleVar();
}

void ui_panel_end(void) {
    ImGui::End();
}

void ui_scroll_to_top(void) {
    ImGui::SetScrollY(0);
}

void ui_dialog_begin(const char *title, double width) {
    ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(screen);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_ModalWindowDimBg));
    ImGui::Begin("backdrop", nullptr, FIXED_WINDOW_FLAGS);
    ImGui::PopStyleColor();
    // A click on the backdrop brings it in front of the dialog, which must then be raised again.
    bool was_backdrop_clicked = ImGui::IsWindowFocused();
    ImGui::End();
    // The top stays where it is while there is room, so that controls do not move as rows are
    // added.
    static double last_height;
    double top = std::fmax(std::fmin(screen.y / 12, screen.y - 10 - last_height), 10);
    ImGui::SetNextWindowPos(to_imvec2(screen.x / 2, top), ImGuiCond_Always, {0.5F, 0});
    width = std::fmin(width, screen.x);
    ImGui::SetNextWindowSizeConstraints(to_imvec2(width, 0), to_imvec2(width, screen.y - 20));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 16});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin(title, nullptr, FIXED_WINDOW_FLAGS | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar(3);
    last_height = ImGui::GetWindowHeight();
    if (was_backdrop_clicked)
        ImGui::SetWindowFocus();
    ui_heading(title);
}

void ui_dialog_end(void) {
    ImGui::End();
}

bool ui_banner(UiRect rect, UiColor background, const char *text) {
    float wrap_width = static_cast<float>(rect.width) - 20;
    ImGui::SetNextWindowPos(top_left_of(rect));
    ImGui::SetNextWindowSize(
        to_imvec2(rect.width, ImGui::CalcTextSize(text, nullptr, false, wrap_width).y + 16));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, to_imu32(background));
    ImGui::Begin("banner", nullptr,
                 FIXED_WINDOW_FLAGS | ImGuiWindowFlags_NoScrollbar |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ui_paragraph(UI_COLOR_TEXT, text);
    bool was_clicked = ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    ImGui::End();
    ImGui::PopStyleColor();
    return was_clicked;
}

void ui_list_begin(double height) {
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild("list", to_imvec2(0, height), ImGuiChildFlags_AlwaysUseWindowPadding);
#else
    ImGui::BeginChild("list", to_imvec2(0, height), false, ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

void ui_list_end(void) {
    ImGui::EndChild();
}

bool ui_menu_bar_begin(void) {
    return ImGui::BeginMainMenuBar();
}

double ui_menu_bar_end(void) {
    double height = ImGui::GetWindowHeight();
    ImGui::EndMainMenuBar();
    return height;
}

bool ui_menu_begin(const char *label) {
    return ImGui::BeginMenu(label);
}

void ui_menu_end(void) {
    ImGui::EndMenu();
}

bool ui_menu_item(const char *label, const char *shortcut, bool is_checked, bool is_enabled) {
    return ImGui::MenuItem(label, shortcut, is_checked, is_enabled);
}

bool ui_section(const char *title, bool is_open_by_default, bool is_forced_open) {
    if (is_forced_open)
        return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_Leaf);
    return ImGui::CollapsingHeader(title, is_open_by_default ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void ui_push_id(const char *id) {
    ImGui::PushID(id);
}

void ui_push_index(size_t index) {
    ImGui::PushID(static_cast<int>(index));
}

void ui_pop_id(void) {
    ImGui::PopID();
}

void ui_same_line(void) {
    ImGui::SameLine();
}

// A negative `x` is measured from the right edge.
void ui_same_line_at(double x) {
    ImGui::SameLine(static_cast<float>(x < 0 ? ImGui::GetWindowContentRegionMax().x + x : x));
}

void ui_vertical_space(double height) {
    ImGui::Dummy(to_imvec2(0, height));
}

void ui_separator(void) {
    ImGui::Separator();
}

void ui_set_next_width(double width) {
    ImGui::SetNextItemWidth(static_cast<float>(width));
}

double ui_available_width(void) {
    return ImGui::GetContentRegionAvail().x;
}

void ui_disabled_begin(bool is_disabled) {
    ImGui::BeginDisabled(is_disabled);
}

void ui_disabled_end(void) {
    ImGui::EndDisabled();
}
