// ImGui's life: its look, its fonts, and each frame.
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
    double scale;
    size_t look; // a hash of the last frame
    char *clipboard;
    SDL_Cursor *cursors[ImGuiMouseCursor_COUNT];
} state;

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {4, 4};
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 3;
    style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 11;
    style.WindowMinSize = {1, 1};
    const std::pair<ImGuiCol, uint32_t> inks[] = {{ImGuiCol_Text, INK_TEXT},
                                                  {ImGuiCol_TextDisabled, INK_DIM},
                                                  {ImGuiCol_WindowBg, INK_PANEL},
                                                  {ImGuiCol_ChildBg, INK_WELL},
                                                  {ImGuiCol_PopupBg, 0x252830ff},
                                                  {ImGuiCol_Border, INK_LINE},
                                                  {ImGuiCol_FrameBg, INK_WELL},
                                                  {ImGuiCol_FrameBgHovered, INK_CONTROL},
                                                  {ImGuiCol_FrameBgActive, INK_LINE},
                                                  {ImGuiCol_MenuBarBg, INK_WELL},
                                                  {ImGuiCol_ScrollbarBg, 0},
                                                  {ImGuiCol_ScrollbarGrab, INK_LINE},
                                                  {ImGuiCol_SliderGrab, 0x3d5a85ff},
                                                  {ImGuiCol_SliderGrabActive, INK_CHOSEN},
                                                  {ImGuiCol_CheckMark, INK_ACCENT},
                                                  {ImGuiCol_Button, INK_CONTROL},
                                                  {ImGuiCol_ButtonHovered, 0x444a59ff},
                                                  {ImGuiCol_ButtonActive, INK_CHOSEN},
                                                  {ImGuiCol_Header, INK_CONTROL},
                                                  {ImGuiCol_HeaderHovered, 0x444a59ff},
                                                  {ImGuiCol_HeaderActive, INK_CHOSEN},
                                                  {ImGuiCol_Separator, INK_LINE},
                                                  {ImGuiCol_PlotHistogram, INK_ACCENT},
                                                  {ImGuiCol_TextSelectedBg, INK_CHOSEN},
                                                  {ImGuiCol_ModalWindowDimBg, 0x00000080}};
    for (const auto &ink : inks)
        style.Colors[ink.first] = color(ink.second);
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
    if (state.scale == 0)
        add_fonts(1);
#else
    ImGui::GetIO().Fonts->Clear();
    add_fonts(scale);
    ImGui::GetIO().FontGlobalScale = static_cast<float>(1 / scale);
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    ImGui_ImplOpenGL3_CreateDeviceObjects();
#endif
    state.scale = scale;
}

void use_clipboard() {
    const auto paste = [](auto *) -> const char * {
        SDL_free(state.clipboard);
        return state.clipboard = SDL_GetClipboardText();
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

template <typename Item> size_t hashed(size_t hash, const ImVector<Item> &items) {
    std::string_view bytes(reinterpret_cast<const char *>(items.Data), items.size_in_bytes());
    return 31 * hash + std::hash<std::string_view>()(bytes);
}

} // namespace

void ui_start(const char *font_path) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // it would keep the window drawing
    io.ConfigDragClickToInputText = true;
    state = {font_path};
    use_clipboard();
    events_start();
    set_style();
    create_cursors();
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

void ui_stop(void) {
    for (SDL_Cursor *cursor : state.cursors)
        SDL_FreeCursor(cursor);
    SDL_free(state.clipboard);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void ui_begin(int width, int height, double scale, double density, double seconds) {
    ImGuiIO &io = ImGui::GetIO();
    if (scale != state.scale)
        load_fonts(scale);
    io.DisplaySize = vec(width / scale, height / scale);
    io.DisplayFramebufferScale = vec(scale, scale);
    io.DeltaTime = static_cast<float>(SDL_max(seconds, 1e-4));
    events_place_mouse(density / scale);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

bool ui_end(void) {
    ImGui::Render();
    SDL_Cursor *cursor = state.cursors[SDL_max(ImGui::GetMouseCursor(), 0)];
    if (cursor && cursor != SDL_GetCursor())
        SDL_SetCursor(cursor);
    const ImDrawData *data = ImGui::GetDrawData();
    size_t look = 0;
    for (int i = 0; i < data->CmdListsCount; i++)
        look = hashed(hashed(look, data->CmdLists[i]->VtxBuffer), data->CmdLists[i]->CmdBuffer);
    return std::exchange(state.look, look) != look;
}

void ui_render(void) {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

// ImGui's own flag comes a frame late.
bool ui_is_typing(void) {
    const ImGuiContext &context = *ImGui::GetCurrentContext();
    return context.ActiveId && context.InputTextState.ID == context.ActiveId;
}

bool ui_is_held(void) {
    return ImGui::IsAnyItemActive();
}

void ui_leave_field(void) {
    ImGui::ClearActiveID();
}
