// The editor's command, and the one that draws its pictures.
#include "cli/context.h"
#include "editor/edit/edits.h"
#include "editor/window.h"

static bool read_scale(const char *text, double *scale, Report *report) {
    char *end = NULL;
    *scale = text ? strtod(text, &end) : 0;
    return !text || (!*end && *scale >= LEAST_UI_SCALE && *scale <= MOST_UI_SCALE) ||
           rt_fail(report, "--ui-scale: expected a number from %g to %d, not \"%s\"",
                   LEAST_UI_SCALE, MOST_UI_SCALE, text);
}

// Presets and settings from the command line become the document's own keys.
static bool fold_options(Document *document, const Shot *given, Report *report) {
    bool valid = true;
    if (given->clips &&
        (json_object_get(given->overrides, "from") || json_object_get(given->overrides, "to")))
        return rt_fail(report, "the editor cannot take --from or --to for a shot that has clips; "
                               "trim them in its timeline");
    for (size_t i = given->layers_below_clips; valid && i < given->layers.count; i++)
        valid = edit_apply_layer(document, NULL, given->layers.items[i]);
    valid = valid && edit_apply_layer(document, NULL, given->overrides);
    const char *number;
    json_t *layer;
    json_object_foreach (given->clip_overrides, number, layer)
        valid = valid &&
                edit_apply_layer(
                    document, &document_timeline(document)->clips.items[strtoul(number, NULL, 10)],
                    layer);
    return valid;
}

static ExitStatus open_given(Editor *editor, const Arguments *arguments, Report *report) {
    CommandContext project = {0};
    ExitStatus status = context_read_multi_replay_shot(&project, arguments, report);
    StringList replays = {0};
    EACH (input, arguments->inputs) {
        if (!shot_recognise(*input))
            PUSH(replays, rt_copy_text(*input));
    }
    bool has_options = arguments->presets.count || arguments->overrides.count;
    Document *document = status == STATUS_OK
                             ? document_open(project.films->shot->path, &replays,
                                             has_options ? project.replays.mapping : NULL,
                                             editor->import, &editor->report)
                             : NULL;
    if (status == STATUS_OK &&
        !(document && fold_options(document, project.films->shot, &editor->report))) {
        rt_set_error(report, "%s", editor->report.message);
        status = document ? STATUS_USAGE : STATUS_FAILED;
        document_destroy(document);
    } else if (document) {
        document_start_here(document);
        editor_adopt(editor, document);
    }
    string_list_free(&replays);
    context_free(&project);
    return status;
}

static void open_given_again(Editor *editor, const void *arguments) {
    Report failure = editor->report;
    if (open_given(editor, arguments, &failure) == STATUS_OK)
        return;
    editor->report = failure;
    editor_did_or_asks(editor, false, (Retry){open_given_again, arguments});
}

// A refused file is a question in the window. Any other failure ends the command.
static ExitStatus open_or_ask(Editor *editor, const Arguments *arguments, Report *report) {
    const ExitStatus status = open_given(editor, arguments, report);
    PathSet refused = allowed_paths_collect_refused();
    if (status != STATUS_FAILED || !refused.count) {
        path_set_free(&refused);
        return status;
    }
    editor_ask_to_allow(editor, refused, (Retry){open_given_again, arguments});
    return STATUS_OK;
}

static ExitStatus play(const Arguments *arguments, Report *report) {
    Editor editor = {{(const char *const *)arguments->stk_folders.items},
                     .monitor = {arguments->device}};
    bool has_input = arguments->inputs.count || arguments->shot_path;
    if (!read_scale(arguments->ui_scale, &editor.scale, report))
        return STATUS_USAGE;
    if (!has_input && (arguments->presets.count || arguments->overrides.count)) {
        rt_fail(report, "no replay given for those settings; usage: retake play REPLAY...");
        return STATUS_USAGE;
    }
    editor_start(&editor);
    Window *window = window_create(&editor, report);
    ExitStatus status = !window     ? STATUS_FAILED
                        : has_input ? open_or_ask(&editor, arguments, report)
                                    : STATUS_OK;
    if (window && !has_input)
        editor_adopt(&editor, NULL);
    if (status == STATUS_OK)
        window_run(window);
    window_destroy(window);
    editor_free(&editor);
    return status;
}

static ExitStatus draw_for_editor(const Arguments *arguments, Report *report) {
    projector_run(arguments->device, report);
    return STATUS_OK;
}

const Command play_command = {"play", "[REPLAY...]", "Opens the editor",
                              OPTIONS_REPLAY | OPTIONS_SHOT | OPTIONS_DEVICE | OPTIONS_WINDOW,
                              .run = play};
const Command preview_worker_command = {"projector", "", NULL, OPTIONS_DEVICE,
                                        .run = draw_for_editor};
