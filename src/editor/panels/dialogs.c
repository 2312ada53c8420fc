// The questions that the editor asks.
#include <SDL_clipboard.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "editor/panels/panels.h"
#include "io/read.h"

// Enter presses the first, and Escape the last. Gives the place of the one pressed, or -1.
static int buttons(const Dialogs *dialogs, const char *const *labels, int count) {
    const double width = 110;
    int pressed = dialogs->confirms ? 0 : dialogs->cancels ? count - 1 : -1;
    ui_gap(8);
    ui_text(INK_DIM, "");
    for (int i = 0; i < count; i++) {
        ui_same_line_at(-(count - i) * (width + 6) + 6);
        pressed = ui_button(labels[i], width, i == 0) ? i : pressed;
    }
    return pressed;
}

#define BUTTONS(dialogs, ...)                                                                      \
    buttons(dialogs, (const char *const[]){__VA_ARGS__},                                           \
            COUNT_OF(((const char *const[]){__VA_ARGS__})))

static void error_draw(const Editor *editor) {
    if (*editor->notice && editor->notice_kind == NOTICE_ERROR)
        ui_paragraph(INK_RED, editor->notice);
}

// Beside the shot, or in the working folder; named after it, or after the replay.
static void suggest(Dialogs *dialogs, const Editor *editor, const char *ending) {
    const Document *document = editor->document;
    const char *name = document ? os_path_base_name(document_source(document)) : "",
               *dot = strrchr(name, '.');
    char *own = rt_format("%.*s%s", !*ending ? 0 : (int)(dot ? (size_t)(dot - name) : strlen(name)),
                          name, ending);
    char *path = os_path_beside(document && document->path ? document->path : "", own);
    browser_start(&dialogs->browser, path);
    free(own);
    free(path);
}

static void begin(Dialogs *dialogs, Editor *editor) {
    char still[48];
    snprintf(still, sizeof still, "-%04" PRId64 ".png", editor->playhead.frame);
    Dialog dialog = editor->dialog;
    if (dialog >= DIALOG_OPEN && dialog <= DIALOG_STILL)
        suggest(dialogs, editor,
                dialog == DIALOG_OPEN     ? ""
                : dialog == DIALOG_SAVE   ? ".json"
                : dialog == DIALOG_EXPORT ? ".mp4"
                                          : still);
    if (editor->notice_kind == NOTICE_ERROR)
        *editor->notice = '\0';
    free(dialogs->replacing);
    dialogs->replacing = NULL;
    dialogs->shown = dialog;
}

static void open_draw(Dialogs *dialogs, Editor *editor) {
    ui_dialog_begin("Open a replay or a shot", 620);
    bool is_chosen = browser_draw(&dialogs->browser, NULL, 300);
    int pressed = BUTTONS(dialogs, "Open", "Cancel");
    if ((is_chosen || pressed == 0) && !browser_enter(&dialogs->browser)) {
        char *path = browser_path(&dialogs->browser);
        editor_intend(editor, false, path, false);
        free(path);
    } else if (pressed == 1) {
        editor_stay(editor);
    }
}

static char *path_to_write(const Dialogs *dialogs, const char *extension) {
    char *typed = browser_path(&dialogs->browser);
    const char *dot = strrchr(os_path_base_name(typed), '.');
    char *path = rt_format("%s%s", typed, dot && isalpha((unsigned char)dot[1]) ? "" : extension);
    free(typed);
    return path;
}

// Says whether to write. For a file that is there already, and is not `own`, it takes two presses.
static bool confirm_writing(Dialogs *dialogs, Editor *editor, const char *verb, const char *path,
                            const char *own, bool is_chosen) {
    bool is_asked = dialogs->replacing && strcmp(dialogs->replacing, path) == 0;
    if (is_asked)
        ui_paragraph(INK_YELLOW, "There is a file of that name already.");
    error_draw(editor);
    int pressed = BUTTONS(dialogs, is_asked ? "Replace" : verb, "Cancel");
    if (pressed == 1)
        editor_stay(editor);
    if ((pressed != 0 && !is_chosen) || browser_enter(&dialogs->browser))
        return false;
    if (is_asked || !os_is_file(path) || (own && os_is_same_file(path, own)))
        return true;
    free(dialogs->replacing);
    dialogs->replacing = rt_copy_text(path);
    return false;
}

static void save_draw(Dialogs *dialogs, Editor *editor) {
    ui_dialog_begin("Save the shot", 620);
    bool is_chosen = browser_draw(&dialogs->browser, ".json", 260);
    char *path = path_to_write(dialogs, ".json");
    if (confirm_writing(dialogs, editor, "Save", path, editor->document->path, is_chosen))
        editor_save(editor, path);
    free(path);
}

static void command_draw(Editor *editor, BackgroundExportRequest order) {
    const Document *document = editor->document;
    if (!document->path || document->has_extras || document_is_dirty(document)) {
        if (ui_button("Save the shot", 0, false)) {
            editor->after_save = editor->dialog;
            editor_save(editor, NULL);
        }
        ui_same_line();
        ui_text(INK_DIM, "to get a command line that makes the same file");
        return;
    }
    char *command = order_command(document, order);
    if (ui_button("Copy", 0, false) && SDL_SetClipboardText(command) == 0)
        editor_tell(editor, NOTICE_INFO, "The command line is on the clipboard");
    ui_same_line();
    ui_paragraph(INK_DIM, command);
    free(command);
}

static void export_draw(Dialogs *dialogs, Editor *editor) {
    static const char *const keys[][2] = {
        {"output.size", "size"}, {"blur.quality", "blur"}, {"output.fps", "frames a second"}};
    bool is_still = editor->dialog == DIALOG_STILL;
    ui_dialog_begin(is_still ? "Export this frame" : "Export the film", 620);
    json_t *merged = shot_merge_clip(editor->document->cut->shot, SIZE_MAX);
    for (size_t i = 0; i < COUNT_OF(keys) - is_still; i++)
        field_draw(editor, NULL, shot_setting_find(keys[i][0]), merged, keys[i][1]);
    json_decref(merged);
    ui_rule();
    bool is_chosen = browser_draw(&dialogs->browser, is_still ? ".png" : ".mp4|.mov|.mkv", 150);
    char *path = path_to_write(dialogs, is_still ? ".png" : ".mp4");
    BackgroundExportRequest order = {path, is_still ? editor->playhead.frame : -1,
                                     editor->monitor.device};
    command_draw(editor, order);
    if (confirm_writing(dialogs, editor, "Export", path, NULL, is_chosen) &&
        editor_did(editor,
                   exporter_start(&editor->exporter, editor->document, order, &editor->report)))
        editor_stay(editor);
    free(path);
}

static void question(const char *title, const char *format, ...) PRINTF_LIKE(2);
static void question(const char *title, const char *format, ...) {
    char text[1400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ui_dialog_begin(title, 480);
    ui_paragraph(INK_TEXT, text);
}

static void unsaved_draw(Dialogs *dialogs, Editor *editor) {
    question("Save your changes?", "The edit of %s has changes that are not saved.",
             os_path_base_name(document_source(editor->document)));
    error_draw(editor);
    int pressed = BUTTONS(dialogs, "Save", "Discard", "Cancel");
    if (pressed == 0)
        editor_save(editor, NULL);
    else if (pressed > 0)
        (pressed == 1 ? editor_go_ahead : editor_stay)(editor);
}

static void exporting_draw(Dialogs *dialogs, Editor *editor) {
    question("Stop the export?", "%s is not finished, and will not be written if you quit.",
             editor->exporter.path);
    int pressed = BUTTONS(dialogs, "Quit", "Carry on");
    bool has_failed = *editor->notice && editor->notice_kind == NOTICE_ERROR;
    if (pressed >= 0 || !exporter_is_busy(&editor->exporter))
        (pressed == 1 || has_failed ? editor_stay : editor_go_ahead)(editor);
}

static void recover_draw(Dialogs *dialogs, Editor *editor) {
    char when[64];
    strftime(when, sizeof when, "%Y-%m-%d at %H:%M",
             localtime_r(&editor->remains.time, &(struct tm){0}));
    question("Recover unsaved work?",
             "The editor closed without saving changes to %s. They are from %s.",
             json_string_value(json_object_get(editor->remains.json, "source")), when);
    int pressed = BUTTONS(dialogs, "Recover", "Discard", "Later");
    if (pressed == 2)
        editor_stay(editor);
    else if (pressed >= 0)
        editor_recover(editor, pressed == 0);
}

static void changed_draw(Dialogs *dialogs, Editor *editor) {
    question(
        "The shot has changed on disk",
        "Something else has written %s, and you have unsaved changes. Reloading can be undone.",
        editor->document->path);
    int pressed = BUTTONS(dialogs, "Reload", "Keep mine");
    if (pressed >= 0)
        editor_stay(editor);
    if (pressed == 0)
        editor_reload(editor);
}

static void allow_draw(Dialogs *dialogs, Editor *editor) {
    question("Allow files from elsewhere?",
             "The shot or replay names these, outside its own folder. What it reads can end up in "
             "your film, so allow them only if you trust whoever made it.");
    ui_list_begin(fmin(24 * (double)editor->refused.count + 40, 240));
    EACH (path, editor->refused)
        ui_paragraph(INK_YELLOW, *path);
    ui_list_end();
    if (!allowed_paths_is_confined())
        ui_paragraph(INK_DIM, "Retake remembers what you allow. `retake allow` lists it.");
    dialogs->confirms = false; // the Enter that chose the file must not allow these too
    int pressed = BUTTONS(dialogs, "Allow", "Cancel");
    if (pressed >= 0)
        (pressed == 0 ? editor_allow : editor_stay)(editor);
}

static void help_draw(Dialogs *dialogs, Editor *editor) {
    ui_dialog_begin("Keys", 1040);
    keys_draw();
    if (BUTTONS(dialogs, "Close") == 0)
        editor_stay(editor);
}

void dialogs_draw(Dialogs *dialogs, Editor *editor) {
    static void (*const draws[])(Dialogs *, Editor *) = {
        [DIALOG_KEYS] = help_draw,           [DIALOG_OPEN] = open_draw,
        [DIALOG_SAVE] = save_draw,           [DIALOG_EXPORT] = export_draw,
        [DIALOG_STILL] = export_draw,        [DIALOG_UNSAVED] = unsaved_draw,
        [DIALOG_EXPORTING] = exporting_draw, [DIALOG_RECOVER] = recover_draw,
        [DIALOG_CHANGED] = changed_draw,     [DIALOG_ALLOW] = allow_draw};
    if (editor->dialog && dialogs->shown != editor->dialog)
        begin(dialogs, editor);
    dialogs->shown = editor->dialog;
    if (editor->dialog) {
        draws[editor->dialog](dialogs, editor);
        ui_dialog_end();
    }
    dialogs->confirms = dialogs->cancels = false;
}
