// Passes SDL's events to ImGui. Only events are used, since at a low frame rate the state of the
// mouse and keys has changed again by the time that it could be polled.
#include <SDL.h>

#include <cfloat>
#include <utility>

#include "editor/ui/convert.hpp"
#include "editor/ui/events.hpp"

// Since ImGui 1.87, input is queued through functions; before, it was written into ImGuiIO.
#define HAS_INPUT_QUEUE (IMGUI_VERSION_NUM >= 18700)

namespace {

constexpr SDL_FPoint NO_MOUSE_POSITION = {-FLT_MAX, -FLT_MAX};
SDL_FPoint mouse_position = NO_MOUSE_POSITION; // in window units

// The keys that a text field uses. The editor's own shortcuts do not go through ImGui.
constexpr std::pair<ImGuiKey, SDL_Keycode> TEXT_FIELD_KEYS[] = {
    {ImGuiKey_Tab, SDLK_TAB},
    {ImGuiKey_LeftArrow, SDLK_LEFT},
    {ImGuiKey_RightArrow, SDLK_RIGHT},
    {ImGuiKey_UpArrow, SDLK_UP},
    {ImGuiKey_DownArrow, SDLK_DOWN},
    {ImGuiKey_Home, SDLK_HOME},
    {ImGuiKey_End, SDLK_END},
    {ImGuiKey_Delete, SDLK_DELETE},
    {ImGuiKey_Backspace, SDLK_BACKSPACE},
    {ImGuiKey_Enter, SDLK_RETURN},
#if HAS_INPUT_QUEUE
    {ImGuiKey_KeypadEnter, SDLK_KP_ENTER},
#else
    {ImGuiKey_KeyPadEnter, SDLK_KP_ENTER},
#endif
    {ImGuiKey_Escape, SDLK_ESCAPE},
    {ImGuiKey_A, SDLK_a},
    {ImGuiKey_C, SDLK_c},
    {ImGuiKey_V, SDLK_v},
    {ImGuiKey_X, SDLK_x},
    {ImGuiKey_Y, SDLK_y},
    {ImGuiKey_Z, SDLK_z},
};

#if HAS_INPUT_QUEUE

void configure_input(ImGuiIO &io) {
    // ui_process_event already asks for a frame at each click or key.
    io.ConfigInputTrickleEventQueue = false;
}

void set_key(ImGuiIO &io, ImGuiKey key, bool is_down) {
    io.AddKeyEvent(key, is_down);
}

void set_modifiers(ImGuiIO &io, bool control, bool shift, bool alt) {
#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddKeyEvent(ImGuiMod_Alt, alt);
#else
    io.AddKeyEvent(ImGuiKey_ModCtrl, control);
    io.AddKeyEvent(ImGuiKey_ModShift, shift);
    io.AddKeyEvent(ImGuiKey_ModAlt, alt);
#endif
}

void set_mouse_button(ImGuiIO &io, ImGuiMouseButton button, bool is_down) {
    io.AddMouseButtonEvent(button, is_down);
}

void add_wheel(ImGuiIO &io, ImVec2 steps) {
    io.AddMouseWheelEvent(steps.x, steps.y);
}

void set_mouse_position(ImGuiIO &io, ImVec2 position) {
    io.AddMousePosEvent(position.x, position.y);
}

#else

void configure_input(ImGuiIO &io) {
    for (const auto &key : TEXT_FIELD_KEYS)
        io.KeyMap[key.first] = key.first;
}

void set_key(ImGuiIO &io, ImGuiKey key, bool is_down) {
    io.KeysDown[key] = is_down;
}

void set_modifiers(ImGuiIO &io, bool control, bool shift, bool alt) {
    io.KeyCtrl = control;
    io.KeyShift = shift;
    io.KeyAlt = alt;
}

void set_mouse_button(ImGuiIO &io, ImGuiMouseButton button, bool is_down) {
    io.MouseDown[button] = is_down;
}

void add_wheel(ImGuiIO &io, ImVec2 steps) {
    io.MouseWheelH += steps.x;
    io.MouseWheel += steps.y;
}

void set_mouse_position(ImGuiIO &io, ImVec2 position) {
    io.MousePos = position;
}

#endif

void handle_mouse_button(ImGuiIO &io, const SDL_MouseButtonEvent &event) {
    mouse_position = {static_cast<float>(event.x), static_cast<float>(event.y)};
    const bool is_down = event.type == SDL_MOUSEBUTTONDOWN;
    if (event.button == SDL_BUTTON_LEFT)
        set_mouse_button(io, ImGuiMouseButton_Left, is_down);
    else if (event.button == SDL_BUTTON_RIGHT)
        set_mouse_button(io, ImGuiMouseButton_Right, is_down);
    else if (event.button == SDL_BUTTON_MIDDLE)
        set_mouse_button(io, ImGuiMouseButton_Middle, is_down);
}

// A control ignores motion in the frame of its release, so a drag's last motion needs its own
// frame.
bool is_release_next() {
    SDL_Event next;
    return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_MOUSEMOTION, SDL_MOUSEBUTTONUP) == 1 &&
           next.type == SDL_MOUSEBUTTONUP;
}

void handle_key(ImGuiIO &io, const SDL_KeyboardEvent &event) {
    const Uint16 modifiers = event.keysym.mod;
    set_modifiers(io, modifiers & (KMOD_CTRL | KMOD_GUI), modifiers & KMOD_SHIFT,
                  modifiers & KMOD_LALT);
    for (const auto &key : TEXT_FIELD_KEYS) {
        if (key.second == event.keysym.sym)
            set_key(io, key.first, event.type == SDL_KEYDOWN);
    }
}

} // namespace

void ui_events_init() {
    mouse_position = NO_MOUSE_POSITION;
    configure_input(ImGui::GetIO());
    ImGui::GetIO().ConfigMacOSXBehaviors = false; // Cmd is passed on as Ctrl
}

void ui_events_update_mouse(double points_per_window_unit) {
    set_mouse_position(ImGui::GetIO(), mouse_position.x == NO_MOUSE_POSITION.x
                                           ? to_imvec2(NO_MOUSE_POSITION.x, NO_MOUSE_POSITION.y)
                                           : to_imvec2(mouse_position.x * points_per_window_unit,
                                                       mouse_position.y * points_per_window_unit));
}

bool ui_process_event(const SDL_Event *event) {
    ImGuiIO &io = ImGui::GetIO();
    switch (event->type) {
    case SDL_MOUSEMOTION:
        mouse_position = {static_cast<float>(event->motion.x), static_cast<float>(event->motion.y)};
        return !is_release_next();
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_mouse_button(io, event->button);
        return false;
    case SDL_MOUSEWHEEL:
        add_wheel(io, to_imvec2(-event->wheel.x, event->wheel.y));
        return true;
    case SDL_TEXTINPUT:
        io.AddInputCharactersUTF8(event->text.text);
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(io, event->key);
        return !ui_is_typing();
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown())
            mouse_position = NO_MOUSE_POSITION;
        return true;
    default:
        return true;
    }
}
