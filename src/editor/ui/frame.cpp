// ImGui's life: its look, its input, and each frame. Input comes from events alone, since at a low
// frame rate the state of the mouse and keys has moved on by the time that it is read.
#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <cfloat>
#include <string_view>
#include <utility>

#include "editor/ui/convert.hpp"

namespace {

constexpr float TEXT_POINTS = 17, HEADING_POINTS = 26;

struct {
    const char *font_path;
    double scale;
    SDL_FPoint mouse;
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

void map_keys(ImGuiIO &io) {
    const std::pair<ImGuiKey, SDL_Keycode> keys[] = {{ImGuiKey_Tab, SDLK_TAB},
                                                     {ImGuiKey_LeftArrow, SDLK_LEFT},
                                                     {ImGuiKey_RightArrow, SDLK_RIGHT},
                                                     {ImGuiKey_UpArrow, SDLK_UP},
                                                     {ImGuiKey_DownArrow, SDLK_DOWN},
                                                     {ImGuiKey_Home, SDLK_HOME},
                                                     {ImGuiKey_End, SDLK_END},
                                                     {ImGuiKey_Delete, SDLK_DELETE},
                                                     {ImGuiKey_Backspace, SDLK_BACKSPACE},
                                                     {ImGuiKey_Enter, SDLK_RETURN},
                                                     {ImGuiKey_KeyPadEnter, SDLK_KP_ENTER},
                                                     {ImGuiKey_Escape, SDLK_ESCAPE},
                                                     {ImGuiKey_A, SDLK_a},
                                                     {ImGuiKey_C, SDLK_c},
                                                     {ImGuiKey_V, SDLK_v},
                                                     {ImGuiKey_X, SDLK_x},
                                                     {ImGuiKey_Y, SDLK_y},
                                                     {ImGuiKey_Z, SDLK_z}};
    for (const auto &key : keys) {
        SDL_Scancode code = SDL_GetScancodeFromKey(key.second);
        io.KeyMap[key.first] = code == SDL_SCANCODE_UNKNOWN ? -1 : code;
    }
}

// Letters are drawn at the size of the screen's own pixels.
void load_fonts(double scale) {
    // Latin, Greek and Cyrillic, and punctuation.
    static const ImWchar ranges[] = {0x20, 0x24f, 0x370, 0x52f, 0x1e00, 0x1eff, 0x2010, 0x203a, 0};
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    ImFontConfig config;
    config.OversampleH = 2;
    for (float points : {TEXT_POINTS, HEADING_POINTS}) {
        config.SizePixels = points * static_cast<float>(scale);
        if (state.font_path)
            io.Fonts->AddFontFromFileTTF(state.font_path, config.SizePixels, &config, ranges);
        else
            io.Fonts->AddFontDefault(&config);
    }
    io.FontGlobalScale = static_cast<float>(1 / scale);
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    state.scale = scale;
}

const char *paste(void *) {
    SDL_free(state.clipboard);
    return state.clipboard = SDL_GetClipboardText();
}

void copy(void *, const char *text) {
    SDL_SetClipboardText(text);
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
    io.GetClipboardTextFn = paste;
    io.SetClipboardTextFn = copy;
    map_keys(io);
    set_style();
    ImGui_ImplOpenGL3_Init("#version 330 core");
    state = {font_path, 0, {-FLT_MAX, -FLT_MAX}};
    const SDL_SystemCursor shapes[] = {
        SDL_SYSTEM_CURSOR_ARROW,    SDL_SYSTEM_CURSOR_IBEAM,  SDL_SYSTEM_CURSOR_SIZEALL,
        SDL_SYSTEM_CURSOR_SIZENS,   SDL_SYSTEM_CURSOR_SIZEWE, SDL_SYSTEM_CURSOR_SIZENESW,
        SDL_SYSTEM_CURSOR_SIZENWSE, SDL_SYSTEM_CURSOR_HAND,   SDL_SYSTEM_CURSOR_NO};
    for (int i = 0; i < ImGuiMouseCursor_COUNT; i++)
        state.cursors[i] = SDL_CreateSystemCursor(shapes[i]);
}

void ui_stop(void) {
    for (SDL_Cursor *cursor : state.cursors)
        SDL_FreeCursor(cursor);
    SDL_free(state.clipboard);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

bool ui_event(const SDL_Event *event) {
    ImGuiIO &io = ImGui::GetIO();
    switch (event->type) {
    case SDL_MOUSEMOTION:
        state.mouse = {static_cast<float>(event->motion.x), static_cast<float>(event->motion.y)};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        state.mouse = {static_cast<float>(event->button.x), static_cast<float>(event->button.y)};
        if (event->button.button <= SDL_BUTTON_RIGHT)
            io.MouseDown[event->button.button == SDL_BUTTON_LEFT    ? 0
                         : event->button.button == SDL_BUTTON_RIGHT ? 1
                                                                    : 2] =
                event->type == SDL_MOUSEBUTTONDOWN;
        return false;
    case SDL_MOUSEWHEEL:
        io.MouseWheel += static_cast<float>(event->wheel.y);
        io.MouseWheelH -= static_cast<float>(event->wheel.x);
        return true;
    case SDL_TEXTINPUT:
        io.AddInputCharactersUTF8(event->text.text);
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        io.KeysDown[event->key.keysym.scancode] = event->type == SDL_KEYDOWN;
        io.KeyCtrl = event->key.keysym.mod & KMOD_CTRL;
        io.KeyShift = event->key.keysym.mod & KMOD_SHIFT;
        io.KeyAlt = event->key.keysym.mod & KMOD_LALT;
        return !ui_is_typing();
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown())
            state.mouse = {-FLT_MAX, -FLT_MAX};
        return true;
    default:
        return true;
    }
}

void ui_begin(int width, int height, double scale, double density, double seconds) {
    ImGuiIO &io = ImGui::GetIO();
    if (scale != state.scale)
        load_fonts(scale);
    io.DisplaySize = vec(width / scale, height / scale);
    io.DisplayFramebufferScale = vec(scale, scale);
    io.DeltaTime = static_cast<float>(SDL_max(seconds, 1e-4));
    io.MousePos = state.mouse.x == -FLT_MAX
                      ? vec(-FLT_MAX, -FLT_MAX)
                      : vec(state.mouse.x * density / scale, state.mouse.y * density / scale);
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
