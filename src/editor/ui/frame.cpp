// Sets ImGui up, with its style, fonts and cursors, and begins and ends each frame.
#include <SDL.h>
#include <imgui_internal.h>
#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

#include <string_view>
#include <utility>

#include "editor/ui/convert.hpp"
#include "editor/ui/events.hpp"

namespace {

constexpr float TEXT_POINTS = 17, HEADING_POINTS = 26;

struct {
    const char *font_path;
    double font_scale; // pixels per point, as the fonts were loaded; 0 before that
    size_t last_frame_hash;
    char *clipboard_text; // for SDL_free
    SDL_Cursor *cursors[ImGuiMouseCursor_COUNT];
} state;

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {4, 4};
    style.FrameRounding = 3;
    style.GrabRounding = 3;
    style.ChildRounding = 3;
    style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 11;
    style.WindowMinSize = {1, 1};
    const std::pair<ImGuiCol, UiColor> colors[] = {{ImGuiCol_Text, UI_COLOR_TEXT},
                                                   {ImGuiCol_TextDisabled, UI_COLOR_DIM_TEXT},
                                                   {ImGuiCol_WindowBg, UI_COLOR_PANEL},
                                                   {ImGuiCol_ChildBg, UI_COLOR_FIELD},
                                                   {ImGuiCol_PopupBg, 0x252830ff},
                                                   {ImGuiCol_Border, UI_COLOR_BORDER},
                                                   {ImGuiCol_FrameBg, UI_COLOR_FIELD},
                                                   {ImGuiCol_FrameBgHovered, UI_COLOR_CONTROL},
                                                   {ImGuiCol_FrameBgActive, UI_COLOR_BORDER},
                                                   {ImGuiCol_MenuBarBg, UI_COLOR_FIELD},
                                                   {ImGuiCol_ScrollbarBg, 0},
                                                   {ImGuiCol_ScrollbarGrab, UI_COLOR_BORDER},
                                                   {ImGuiCol_SliderGrab, 0x3d5a85ff},
                                                   {ImGuiCol_SliderGrabActive, UI_COLOR_SELECTED},
                                                   {ImGuiCol_CheckMark, UI_COLOR_ACCENT},
                                                   {ImGuiCol_Button, UI_COLOR_CONTROL},
                                                   {ImGuiCol_ButtonHovered, 0x444a59ff},
                                                   {ImGuiCol_ButtonActive, UI_COLOR_SELECTED},
                                                   {ImGuiCol_Header, UI_COLOR_CONTROL},
                                                   {ImGuiCol_HeaderHovered, 0x444a59ff},
                                                   {ImGuiCol_HeaderActive, UI_COLOR_SELECTED},
                                                   {ImGuiCol_Separator, UI_COLOR_BORDER},
                                                   {ImGuiCol_PlotHistogram, UI_COLOR_ACCENT},
                                                   {ImGuiCol_TextSelectedBg, UI_COLOR_SELECTED},
                                                   {ImGuiCol_ModalWindowDimBg, 0x00000080}};
    for (const auto &color : colors)
        style.Colors[color.first] = to_imvec4(color.second);
}

void add_fonts(double scale) {
    // Latin, Greek and Cyrillic, and punctuation.
    static const ImWchar ranges[] = {0x20, 0x24f, 0x370, 0x52f, 0x1e00, 0x1eff, 0x2010, 0x203a, 0};
    ImFontAtlas &atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.OversampleH = 2;
    for (float points : {TEXT_POINTS, HEADING_POINTS}) {
        config.SizePixels = points * static_cast<float>(scale);
        if (state.font_path)
            atlas.AddFontFromFileTTF(state.font_path, config.SizePixels, &config, ranges);
        else
            atlas.AddFontDefault(&config);
    }
}

// Letters are drawn at the size of the screen's own pixels. Since 1.92, ImGui sees to that itself.
void load_fonts(double scale) {
#if IMGUI_VERSION_NUM >= 19200
    if (state.font_scale == 0)
        add_fonts(1);
#else
    ImGui::GetIO().Fonts->Clear();
    add_fonts(scale);
    ImGui::GetIO().FontGlobalScale = static_cast<float>(1 / scale);
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    ImGui_ImplOpenGL3_CreateDeviceObjects();
#endif
    state.font_scale = scale;
}

void connect_clipboard() {
    const auto paste = [](auto *) -> const char * {
        SDL_free(state.clipboard_text);
        state.clipboard_text = SDL_GetClipboardText();
        return state.clipboard_text;
    };
    const auto copy = [](auto *, const char *text) { SDL_SetClipboardText(text); };
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = paste;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = copy;
#else
    ImGui::GetIO().GetClipboardTextFn = paste;
    ImGui::GetIO().SetClipboardTextFn = copy;
#endif
}

void create_cursors() {
    const std::pair<ImGuiMouseCursor, SDL_SystemCursor> shapes[] = {
        {ImGuiMouseCursor_Arrow, SDL_SYSTEM_CURSOR_ARROW},
        {ImGuiMouseCursor_TextInput, SDL_SYSTEM_CURSOR_IBEAM},
        {ImGuiMouseCursor_ResizeAll, SDL_SYSTEM_CURSOR_SIZEALL},
        {ImGuiMouseCursor_ResizeNS, SDL_SYSTEM_CURSOR_SIZENS},
        {ImGuiMouseCursor_ResizeEW, SDL_SYSTEM_CURSOR_SIZEWE},
        {ImGuiMouseCursor_Hand, SDL_SYSTEM_CURSOR_HAND}};
    for (const auto &shape : shapes)
        state.cursors[shape.first] = SDL_CreateSystemCursor(shape.second);
}

template <typename Item> size_t add_to_hash(size_t hash, const ImVector<Item> &items) {
    std::string_view bytes(reinterpret_cast<const char *>(items.Data), items.size_in_bytes());
    return 31 * hash + std::hash<std::string_view>()(bytes);
}

} // namespace

void ui_init(const char *font_path) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // it would keep the window drawing
    io.ConfigDragClickToInputText = true;
    state = {};
    state.font_path = font_path;
    connect_clipboard();
    ui_events_init();
    set_style();
    create_cursors();
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

void ui_shutdown(void) {
    for (SDL_Cursor *cursor : state.cursors)
        SDL_FreeCursor(cursor);
    SDL_free(state.clipboard_text);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void ui_begin_frame(int width_pixels, int height_pixels, double pixels_per_point,
                    double pixels_per_window_unit, double elapsed_seconds) {
    ImGuiIO &io = ImGui::GetIO();
    if (pixels_per_point != state.font_scale)
        load_fonts(pixels_per_point);
    io.DisplaySize = to_imvec2(width_pixels / pixels_per_point, height_pixels / pixels_per_point);
    io.DisplayFramebufferScale = to_imvec2(pixels_per_point, pixels_per_point);
    io.DeltaTime =
        static_cast<float>(SDL_max(elapsed_seconds, 1e-4)); // ImGui asserts that it is positive
    ui_events_update_mouse(pixels_per_window_unit / pixels_per_point);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

bool ui_end_frame(void) {
    ImGui::Render();
    SDL_Cursor *cursor = state.cursors[SDL_max(ImGui::GetMouseCursor(), 0)];
    if (cursor && cursor != SDL_GetCursor())
        SDL_SetCursor(cursor);
    const ImDrawData *data = ImGui::GetDrawData();
    size_t hash = 0;
    for (int i = 0; i < data->CmdListsCount; i++) {
        hash = add_to_hash(hash, data->CmdLists[i]->VtxBuffer);
        hash = add_to_hash(hash, data->CmdLists[i]->CmdBuffer);
    }
    const bool has_changed = hash != state.last_frame_hash;
    state.last_frame_hash = hash;
    return has_changed;
}

void ui_render(void) {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

// ImGui's WantTextInput comes a frame late.
bool ui_is_typing(void) {
    const ImGuiContext &context = *ImGui::GetCurrentContext();
    return context.ActiveId && context.InputTextState.ID == context.ActiveId;
}

bool ui_close_popups(void) {
    if (ImGui::GetCurrentContext()->OpenPopupStack.empty())
        return false;
    ImGui::ClosePopupToLevel(0, true);
    return true;
}

bool ui_is_any_control_active(void) {
    return ImGui::IsAnyItemActive();
}

void ui_end_typing(void) {
    ImGui::ClearActiveID();
}
