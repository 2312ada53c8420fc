// What the window shows while nothing is open.
#include "editor/panels/panels.h"
#include "io/read.h"

static const struct {
    const char *file, *title, *about;
} shipped[] = {
    {"arena", "The duel", "A knight against a golem: slams, dodges and a last blow."},
    {"rally", "The rally", "Two cars, two jumps, and a crash through a stack of crates."},
    {"coop", "The relay", "Four players part at a fork, and meet again at a beacon."}};

// Beside the build folder, or where it is installed.
static char *find_shipped(const char *name, const char *extension) {
    static const char *const folders[] = {"../replays", "../share/retake/replays"};
    char *program = realpath("/proc/self/exe", NULL), *path = NULL;
    for (size_t i = 0; program && !path && i < COUNT_OF(folders); i++) {
        char *own = rt_format("%s/%s.%s", folders[i], name, extension),
             *whole = os_path_beside(program, own);
        path = realpath(whole, NULL);
        free(own);
        free(whole);
    }
    free(program);
    return path;
}

static void offer(Editor *editor, const char *label, const char *name, const char *extension) {
    char *path = find_shipped(name, extension);
    ui_disable(!path);
    if (ui_button(label, 150, *extension == 't'))
        editor_intend(editor, false, path, true);
    ui_enable();
    if (!path)
        ui_tip("It is not installed");
    free(path);
}

void welcome_draw(Editor *editor, UiRect place) {
    const double width = 480, height = 470;
    ui_panel_begin("welcome",
                   (UiRect){place.x + (place.width - width) / 2,
                            place.y + fmax(place.height - height, 0) / 2, width,
                            fmin(height, place.height)},
                   PANEL_SCROLLING);
    ui_heading("Retake");
    ui_paragraph(INK_DIM, "Re-shoot recorded gameplay. Drop a take, a log, a glTF scene, a "
                          "SuperTuxKart replay or a shot on this window, or try one of these.");
    for (size_t i = 0; i < COUNT_OF(shipped); i++) {
        ui_gap(4);
        ui_rule();
        ui_push_number(i);
        ui_text(INK_TEXT, shipped[i].title);
        ui_paragraph(INK_DIM, shipped[i].about);
        offer(editor, "Open the replay", shipped[i].file, "take");
        ui_same_line();
        offer(editor, "See a finished edit", shipped[i].file, "json");
        ui_pop();
    }
    ui_gap(4);
    ui_rule();
    ui_gap(4);
    action_button(editor, "Open", "Open a file");
    ui_panel_end();
}
