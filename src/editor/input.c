// Turns SDL's events into actions, and held keys and sticks into motion of the free camera.
#include "editor/input.h"

static const double FLY_SPEED = 0.9; // in pivot distances a second
static const double SHIFT_SPEED_FACTOR = 4;
static const double STICK_RADIANS_PER_SECOND = 2, STICK_DEAD_ZONE = 0.2, TRIGGER_DEAD_ZONE = 0.05;

static const struct {
    SDL_GameControllerButton button;
    ActionId action;
} GAMEPAD_BINDINGS[] = {
    {SDL_CONTROLLER_BUTTON_A, ACTION_PLAY_OR_PAUSE},
    {SDL_CONTROLLER_BUTTON_X, ACTION_ADD_CAMERA_KEY},
    {SDL_CONTROLLER_BUTTON_Y, ACTION_TOGGLE_FREE_CAMERA},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, ACTION_PREVIOUS_FRAME},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, ACTION_NEXT_FRAME},
};

typedef struct {
    char text[64];
} Shortcut;

// The Cmd key, which SDL calls GUI, does what Ctrl does.
static Shortcut name_shortcut(const char *key_name, Uint16 modifiers) {
    Shortcut shortcut;
    snprintf(shortcut.text, sizeof shortcut.text, "%s%s%s%s",
             modifiers & (KMOD_CTRL | KMOD_GUI) ? "Ctrl+" : "", modifiers & KMOD_ALT ? "Alt+" : "",
             modifiers & KMOD_SHIFT ? "Shift+" : "", key_name);
    return shortcut;
}

static bool find_action(const Keymap *keymap, SDL_Keysym key, ActionId *id) {
    if (keymap_find(keymap, name_shortcut(SDL_GetKeyName(key.sym), key.mod).text, id))
        return true;
    // On a keyboard whose letters are not Latin, a key goes by its position.
    const bool is_ascii = key.sym < 128;
    return !is_ascii &&
           keymap_find(keymap, name_shortcut(SDL_GetScancodeName(key.scancode), key.mod).text, id);
}

// These keys are known by their place on the keyboard, whatever its layout.
static bool is_reserved_for_flying(SDL_Keysym key) {
    const SDL_Scancode codes[] = {SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S,
                                  SDL_SCANCODE_D, SDL_SCANCODE_Q, SDL_SCANCODE_E};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        if (key.scancode == codes[i])
            return !(key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI));
    }
    return false;
}

static void rebind(Editor *editor, DialogState *dialog, SDL_Keysym key) {
    const bool is_modifier =
        key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI;
    if (is_modifier || !*SDL_GetKeyName(key.sym))
        return;
    dialog->is_rebinding = false;
    if (key.sym == SDLK_ESCAPE)
        return;
    const Shortcut shortcut = name_shortcut(SDL_GetKeyName(key.sym), key.mod);
    if (is_reserved_for_flying(key)) {
        editor_notify(editor, NOTICE_ERROR, "%s flies the camera. Choose another key",
                      shortcut.text);
        return;
    }
    ActionId old_id;
    const bool was_taken =
        keymap_find(&editor->keymap, shortcut.text, &old_id) && old_id != dialog->rebound_action;
    const bool is_bound =
        keymap_bind(&editor->keymap, dialog->rebound_action, shortcut.text, &editor->report);
    if (editor_report_result(editor, is_bound) && was_taken)
        editor_notify(editor, NOTICE_INFO, "%s was the key for \"%s\"", shortcut.text,
                      action_table[old_id].label);
}

static void handle_dialog_key(Editor *editor, DialogState *dialog, const SDL_KeyboardEvent *event) {
    // In a setting's field, Enter and Escape only end the typing.
    if (event->repeat || (ui_is_typing() && !dialog->file_browser.is_name_focused))
        return;
    const SDL_Keycode key = event->keysym.sym;
    if (dialog->is_rebinding)
        rebind(editor, dialog, event->keysym);
    else if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        dialog->was_enter_pressed = true;
    else if (key == SDLK_ESCAPE)
        dialog->was_escape_pressed = true;
}

// Returns false if the window must be drawn before the next event is handled.
static bool handle_key_down(Editor *editor, Workspace *workspace, const SDL_KeyboardEvent *event) {
    ActionId id;
    const bool has_action = find_action(&editor->keymap, event->keysym, &id);
    if (!event->repeat)
        workspace->is_flying_key[event->keysym.scancode] =
            !has_action && editor->dialog == DIALOG_NONE && !ui_is_typing() &&
            !(event->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI));
    if (event->keysym.sym == SDLK_ESCAPE && !ui_is_typing() && ui_close_popups())
        return false;
    if (editor->dialog != DIALOG_NONE) {
        handle_dialog_key(editor, &workspace->dialog, event);
        return false;
    }
    if (!has_action)
        return true;
    const unsigned flags = action_table[id].flags;
    if (event->repeat && !(flags & ACTION_FLAG_REPEATS))
        return true;
    // A key that has been rebound to a plain letter is still for typing.
    const bool is_command = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    if (!ui_is_typing()) {
        action_run(id, editor);
    } else if (flags & ACTION_FLAG_ENDS_TYPING && is_command) {
        workspace->has_deferred_action = true;
        workspace->deferred_action = id;
    }
    // The key's own letter must not go into a field that its action has opened.
    if (editor->should_focus_title_field || editor->dialog != DIALOG_NONE)
        SDL_FlushEvent(SDL_TEXTINPUT);
    return editor->dialog == DIALOG_NONE && !editor->should_focus_title_field;
}

static void handle_gamepad_button(Editor *editor, int button) {
    for (size_t i = 0; i < COUNT_OF(GAMEPAD_BINDINGS); i++) {
        if (GAMEPAD_BINDINGS[i].button == button && editor->dialog == DIALOG_NONE)
            action_run(GAMEPAD_BINDINGS[i].action, editor);
    }
}

bool input_handle_event(Editor *editor, Workspace *workspace, const SDL_Event *event) {
    const bool ui_accepts_more = ui_process_event(event);
    switch (event->type) {
    case SDL_QUIT:
        editor_request_quit(editor);
        return false;
    case SDL_DROPFILE:
        editor_drop_file(editor, event->drop.file);
        SDL_free(event->drop.file);
        return false;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_KEYDOWN:
        return handle_key_down(editor, workspace, &event->key) && ui_accepts_more;
    case SDL_TEXTINPUT: // which keys make a question mark depends on the keyboard
        if (strcmp(event->text.text, "?") == 0 && !ui_is_typing() && editor->dialog == DIALOG_NONE)
            action_run(ACTION_SHOW_SHORTCUTS, editor);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        handle_gamepad_button(editor, event->cbutton.button);
        break;
    default:
        break;
    }
    return ui_accepts_more;
}

typedef struct {
    Vec3 move;       // right, up and ahead; 1 is the normal speed
    RetakeVec2 look; // right and up; 1 is a stick at its limit
} FlyingInput;

static double read_key_axis(const Workspace *workspace, SDL_Scancode negative_key,
                            SDL_Scancode positive_key) {
    const Uint8 *is_down = SDL_GetKeyboardState(NULL);
    double value = 0;
    if (is_down[positive_key] && workspace->is_flying_key[positive_key])
        value += 1;
    if (is_down[negative_key] && workspace->is_flying_key[negative_key])
        value -= 1;
    return value;
}

static double read_gamepad_axis(SDL_GameController *gamepad, SDL_GameControllerAxis axis) {
    return SDL_GameControllerGetAxis(gamepad, axis) / (double)SDL_JOYSTICK_AXIS_MAX;
}

// SDL's y axes point down, and the result's points up.
static RetakeVec2 read_stick(SDL_GameController *gamepad, SDL_GameControllerAxis x_axis,
                             SDL_GameControllerAxis y_axis) {
    const RetakeVec2 stick = {read_gamepad_axis(gamepad, x_axis),
                              -read_gamepad_axis(gamepad, y_axis)};
    return retake_dead_zone(stick, STICK_DEAD_ZONE);
}

static void add_gamepad_input(FlyingInput *input, SDL_GameController *gamepad) {
    const RetakeVec2 move =
        read_stick(gamepad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    const RetakeVec2 look =
        read_stick(gamepad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    const double rise = read_gamepad_axis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) -
                        read_gamepad_axis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    input->move =
        vec_add(input->move, (Vec3){move.x, fabs(rise) > TRIGGER_DEAD_ZONE ? rise : 0, move.y});
    input->look.x += look.x;
    input->look.y += look.y;
}

static FlyingInput read_flying_input(const Workspace *workspace) {
    const Vec3 keys = {read_key_axis(workspace, SDL_SCANCODE_A, SDL_SCANCODE_D),
                       read_key_axis(workspace, SDL_SCANCODE_Q, SDL_SCANCODE_E),
                       read_key_axis(workspace, SDL_SCANCODE_S, SDL_SCANCODE_W)};
    FlyingInput input = {
        .move = vec_scale(keys, SDL_GetModState() & KMOD_SHIFT ? SHIFT_SPEED_FACTOR : 1)};
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        SDL_GameController *gamepad =
            SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(i));
        if (gamepad)
            add_gamepad_input(&input, gamepad);
    }
    return input;
}

bool input_fly_free_camera(Editor *editor, const Workspace *workspace, double elapsed_seconds) {
    if (!editor->document || editor->dialog != DIALOG_NONE || ui_is_typing())
        return false;
    const FlyingInput input = read_flying_input(workspace);
    if (vec_length(input.move) == 0 && input.look.x == 0 && input.look.y == 0)
        return false;
    editor_use_free_camera(editor);
    free_camera_turn(&editor->free_camera,
                     input.look.x * STICK_RADIANS_PER_SECOND * elapsed_seconds,
                     input.look.y * STICK_RADIANS_PER_SECOND * elapsed_seconds);
    free_camera_move(&editor->free_camera, vec_scale(input.move, FLY_SPEED * elapsed_seconds));
    return true;
}
