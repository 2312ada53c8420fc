// What the window shows while no document is open: the shipped examples.
#include "editor/panels/panels.h"
#include "import/format_summary.h"
#include "os/path.h"
#include "os/program.h"

static const double PANEL_WIDTH = 480, PANEL_HEIGHT = 470, BUTTON_WIDTH = 150;

typedef struct {
    const char *replay_name, *shot_name, *title, *description;
} ShippedExample;

static const ShippedExample EXAMPLES[] = {
    {"arena.take", "arena.json", "The duel",
     "A knight against a golem: slams, dodges and a last blow."},
    {"rally.take", "rally.json", "The rally",
     "Two cars, two jumps, and a crash through a stack of crates."},
    {"coop.take", "coop.json", "The relay",
     "Four players part at a fork, and meet again at a beacon."},
};

// Relative to the program: in a download, in a build folder, and as it is installed.
static const char *const EXAMPLE_FOLDERS[] = {"replays", "../replays", "../share/retake/replays"};

// Returns the file's real path for free(), or NULL if it is not installed.
static char *find_example_file(const char *name) {
    char *program_path = os_executable_path();
    char *real_path = NULL;
    for (size_t i = 0; program_path && !real_path && i < COUNT_OF(EXAMPLE_FOLDERS); i++) {
        char *folder = os_path_beside(program_path, EXAMPLE_FOLDERS[i]);
        char *path = os_path_join(folder, name);
        real_path = os_path_real(path);
        free(path);
        free(folder);
    }
    free(program_path);
    return real_path;
}

static void draw_open_button(Editor *editor, const char *label, const char *file_name,
                             bool is_highlighted) {
    char *path = find_example_file(file_name);
    ui_disabled_begin(!path);
    if (ui_button(label, BUTTON_WIDTH, is_highlighted) && path)
        editor_request_open(editor, path, /*is_example=*/true);
    ui_disabled_end();
    if (!path)
        ui_tooltip("It is not installed");
    free(path);
}

static void draw_example(Editor *editor, const ShippedExample *example) {
    ui_vertical_space(4);
    ui_separator();
    ui_push_id(example->title);
    ui_text(UI_COLOR_TEXT, example->title);
    ui_paragraph(UI_COLOR_DIM_TEXT, example->description);
    draw_open_button(editor, "Open the replay", example->replay_name, true);
    ui_same_line();
    draw_open_button(editor, "See a finished edit", example->shot_name, false);
    ui_pop_id();
}

void welcome_draw(Editor *editor, UiRect rect) {
    const UiRect panel_rect = {.x = rect.x + (rect.width - PANEL_WIDTH) / 2,
                               .y = rect.y + fmax(rect.height - PANEL_HEIGHT, 0) / 2,
                               .width = PANEL_WIDTH,
                               .height = fmin(PANEL_HEIGHT, rect.height)};
    ui_panel_begin("welcome", panel_rect, UI_PANEL_SCROLLING);
    ui_heading("Retake");
    ui_paragraph(
        UI_COLOR_DIM_TEXT,
        "Re-shoot recorded gameplay. Drop a take, a log, a glTF scene, " IMPORT_GAME_REPLAYS
        " or a shot on this window, or try one of these.");
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++)
        draw_example(editor, &EXAMPLES[i]);
    ui_vertical_space(4);
    ui_separator();
    ui_vertical_space(4);
    action_button_draw(editor, ACTION_OPEN, "Open a file");
    ui_panel_end();
}
