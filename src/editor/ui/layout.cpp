// Panels, dialogs, menus, and the flow of controls within them.
#include "editor/ui/convert.hpp"

static constexpr ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove |
                                          ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoNav;

// The window is cleared to the panels' colour, as filling them would cost a software driver dearly.
void ui_panel_begin(const char *name, UiRect place, UiPanelKind kind) {
    ImGui::SetNextWindowPos(near_corner(place));
    ImGui::SetNextWindowSize(vec(place.width, place.height));
    double spare = (place.height - ImGui::GetFrameHeight()) / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        kind == PANEL_BARE ? vec(0, 0) : vec(10, kind == PANEL_ROW ? spare : 8));
    ImGui::Begin(name, nullptr,
                 FIXED | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus |
                     (kind == PANEL_SCROLLING
                          ? 0
                          : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
    ImGui::PopStyleVar();
}

void ui_panel_end(void) {
    ImGui::End();
}

void ui_dialog_begin(const char *title, double width) {
    ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(screen);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_ModalWindowDimBg));
    ImGui::Begin("shade", nullptr, FIXED);
    ImGui::PopStyleColor();
    bool was_clicked = ImGui::IsWindowFocused(); // which brought it to the front
    ImGui::End();
    ImGui::SetNextWindowPos(vec(screen.x / 2, screen.y / 2), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints(vec(width, 0), vec(width, screen.y - 20));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 16});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin(title, nullptr, FIXED | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar(3);
    if (was_clicked)
        ImGui::SetWindowFocus();
    ui_heading(title);
}

void ui_dialog_end(void) {
    ImGui::End();
}

bool ui_banner(UiRect place, uint32_t ink, const char *text) {
    float wrap = static_cast<float>(place.width) - 20;
    ImGui::SetNextWindowPos(near_corner(place));
    ImGui::SetNextWindowSize(
        vec(place.width, ImGui::CalcTextSize(text, nullptr, false, wrap).y + 16));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(ink));
    ImGui::Begin("banner", nullptr,
                 FIXED | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoFocusOnAppearing);
    ui_paragraph(INK_TEXT, text);
    bool clicked = ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    ImGui::End();
    ImGui::PopStyleColor();
    return clicked;
}

void ui_list_begin(double height) {
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild("list", vec(0, height), ImGuiChildFlags_AlwaysUseWindowPadding);
#else
    ImGui::BeginChild("list", vec(0, height), false, ImGuiWindowFlags_AlwaysUseWindowPadding);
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

bool ui_menu_item(const char *label, const char *keys, bool is_on, bool is_enabled) {
    return ImGui::MenuItem(label, keys, is_on, is_enabled);
}

bool ui_section(const char *title, bool starts_open, bool must_open) {
    return ImGui::CollapsingHeader(title, must_open     ? ImGuiTreeNodeFlags_Leaf
                                          : starts_open ? ImGuiTreeNodeFlags_DefaultOpen
                                                        : 0);
}

void ui_push(const char *name) {
    ImGui::PushID(name);
}

void ui_push_number(size_t number) {
    ImGui::PushID(static_cast<int>(number));
}

void ui_pop(void) {
    ImGui::PopID();
}

void ui_same_line(void) {
    ImGui::SameLine();
}

void ui_same_line_at(double x) {
    ImGui::SameLine(static_cast<float>(x < 0 ? ImGui::GetWindowContentRegionMax().x + x : x));
}

void ui_gap(double height) {
    ImGui::Dummy(vec(0, height));
}

void ui_rule(void) {
    ImGui::Separator();
}

void ui_next_width(double width) {
    ImGui::SetNextItemWidth(static_cast<float>(width));
}

double ui_width_left(void) {
    return ImGui::GetContentRegionAvail().x;
}

void ui_disable(bool is_disabled) {
    ImGui::BeginDisabled(is_disabled);
}

void ui_enable(void) {
    ImGui::EndDisabled();
}
