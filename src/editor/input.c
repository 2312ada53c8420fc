#include "editor/input.h"

static const double REACHES_A_SECOND = 0.9, HURRY = 4;
static const double STICK_RADIANS_A_SECOND = 2, STICK_DEAD_ZONE = 0.2;

static const Action *action_of(SDL_Keysym key) {
    unsigned modifiers =
        (key.mod & KMOD_CTRL ? WITH_CONTROL : 0) | (key.mod & KMOD_SHIFT ? WITH_SHIFT : 0);
    if (key.mod & (KMOD_ALT | KMOD_GUI))
        return NULL;
    const Action *action = action_for_key(SDL_GetKeyName(key.sym), modifiers);
    // Where letters are not Latin, a key goes by its place.
    return action || key.sym < 128 ? action
                                   : action_for_key(SDL_GetScancodeName(key.scancode), modifiers);
}

static bool on_key(Editor *editor, Workspace *desk, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym;
    if (!event->repeat)
        desk->may_fly[event->keysym.scancode] =
            !editor->dialog && !ui_is_typing() &&
            !(event->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI));
    if (editor->dialog) {
        // In a setting's field, these two end the typing.
        bool is_free = !event->repeat && (!ui_is_typing() || desk->dialogs.browser.has_focus);
        desk->dialogs.confirms |= is_free && (key == SDLK_RETURN || key == SDLK_KP_ENTER);
        desk->dialogs.cancels |= is_free && key == SDLK_ESCAPE;
        return false;
    }
    const Action *action = action_of(event->keysym);
    if (!action || (event->repeat && !(action->flags & ACTION_REPEATS)))
        return true;
    if (!ui_is_typing())
        action_run(action, editor);
    else if (action->flags & ACTION_ENDS_TYPING)
        desk->pending = action;
    return !editor->dialog;
}

static void on_button(Editor *editor, int button) {
    const char *label = button == SDL_CONTROLLER_BUTTON_A               ? "Play or pause"
                        : button == SDL_CONTROLLER_BUTTON_X             ? "Camera key"
                        : button == SDL_CONTROLLER_BUTTON_Y             ? "Free camera"
                        : button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER  ? "Previous frame"
                        : button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER ? "Next frame"
                                                                        : NULL;
    if (label && !editor->dialog)
        action_run(action_named(label), editor);
}

bool input_event(Editor *editor, Workspace *desk, const SDL_Event *event) {
    bool may_go_on = ui_event(event);
    switch (event->type) {
    case SDL_QUIT:
        editor_intend(editor, true, NULL, false);
        return false;
    case SDL_DROPFILE:
        editor_intend(editor, false, event->drop.file, false);
        SDL_free(event->drop.file);
        return false;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_KEYDOWN:
        return on_key(editor, desk, &event->key) && may_go_on;
    case SDL_TEXTINPUT: // which key makes a question mark depends on the keyboard
        if (strcmp(event->text.text, "?") == 0 && !ui_is_typing() && !editor->dialog)
            action_run(action_named("Keys"), editor);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        on_button(editor, event->cbutton.button);
        break;
    default:
        break;
    }
    return may_go_on;
}

static double axis_of(SDL_GameController *pad, int axis) {
    return SDL_GameControllerGetAxis(pad, (SDL_GameControllerAxis)axis) / 32767.0;
}

static RetakeVec2 stick_of(SDL_GameController *pad, int across) {
    return retake_dead_zone((RetakeVec2){axis_of(pad, across), -axis_of(pad, across + 1)},
                            STICK_DEAD_ZONE);
}

static int axis_between(const Workspace *desk, SDL_Scancode less, SDL_Scancode more) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (held[more] && desk->may_fly[more]) - (held[less] && desk->may_fly[less]);
}

bool input_fly(Editor *editor, const Workspace *desk, double seconds) {
    if (!editor->document || editor->dialog || ui_is_typing())
        return false;
    Vec3 way = {axis_between(desk, SDL_SCANCODE_A, SDL_SCANCODE_D),
                axis_between(desk, SDL_SCANCODE_Q, SDL_SCANCODE_E),
                axis_between(desk, SDL_SCANCODE_S, SDL_SCANCODE_W)};
    way = vec_scale(way, SDL_GetModState() & KMOD_SHIFT ? HURRY : 1);
    RetakeVec2 look = {0};
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        SDL_GameController *pad =
            SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(i));
        if (!pad)
            continue;
        RetakeVec2 move = stick_of(pad, SDL_CONTROLLER_AXIS_LEFTX),
                   turn = stick_of(pad, SDL_CONTROLLER_AXIS_RIGHTX);
        double rise = axis_of(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) -
                      axis_of(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
        way = vec_add(way, (Vec3){move.x, fabs(rise) > 0.05 ? rise : 0, move.y});
        look = (RetakeVec2){look.x + turn.x, look.y + turn.y};
    }
    if (vec_length(way) == 0 && look.x == 0 && look.y == 0)
        return false;
    editor_free_camera(editor);
    flight_turn(&editor->flight, look.x * STICK_RADIANS_A_SECOND * seconds,
                look.y * STICK_RADIANS_A_SECOND * seconds);
    flight_move(&editor->flight, vec_scale(way, REACHES_A_SECOND * seconds));
    return true;
}
