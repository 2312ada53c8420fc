// `retake play`, which opens the editor, and the internal command that draws the editor's preview.
#include "cli/context.h"
#include "editor/edit/edits.h"
#include "editor/window.h"

// With no text, `scale` becomes 0, which lets the window choose.
static bool parse_ui_scale(const char *text, double *scale, Report *report) {
    *scale = 0;
    if (!text)
        return true;
    char *end;
    *scale = strtod(text, &end);
    if (!*end && *scale >= LEAST_UI_SCALE && *scale <= MOST_UI_SCALE)
        return true;
    return rt_fail(report, "--ui-scale: expected a number from %g to %d, not \"%s\"",
                   LEAST_UI_SCALE, MOST_UI_SCALE, text);
}

static bool has_shot_options(const Arguments *arguments) {
    return arguments->presets.count || arguments->overrides.count;
}

// Makes the command line's presets and overrides, which `shot` holds, the document's own settings.
static bool apply_shot_options(Document *document, const Shot *shot, Report *report) {
    const Settings overrides = settings_from_json(shot->overrides);
    if (shot->clips &&
        (settings_is_given(&overrides, "from") || settings_is_given(&overrides, "to")))
        return rt_fail(report, "the editor cannot take --from or --to for a shot that has clips; "
                               "trim them in its timeline");
    for (size_t i = shot->layers_below_clips; i < shot->layers.count; i++) {
        if (!edit_apply_layer(document, NULL, shot->layers.items[i]))
            return false;
    }
    if (!edit_apply_layer(document, NULL, shot->overrides))
        return false;
    const char *index_text;
    json_t *layer;
    json_object_foreach (shot->clip_overrides, index_text, layer) {
        const Clip *clip = &document_timeline(document)->clips.items[strtoul(index_text, NULL, 10)];
        if (!edit_apply_layer(document, clip, layer))
            return false;
    }
    return true;
}

static StringList list_replay_inputs(const Arguments *arguments) {
    StringList paths = {0};
    EACH (input, arguments->inputs) {
        if (!shot_recognise(*input))
            PUSH(paths, rt_copy_text(*input));
    }
    return paths;
}

// A failure's cause is left in the editor's report.
static ExitStatus open_document(Editor *editor, const CommandContext *context,
                                const Arguments *arguments) {
    const Shot *shot = context->films[0].shot;
    const json_t *mapping = has_shot_options(arguments) ? context->replays.mapping : NULL;
    StringList replay_paths = list_replay_inputs(arguments);
    Document *document =
        document_open(shot->path, &replay_paths, mapping, editor->import, &editor->report);
    string_list_free(&replay_paths);
    if (!document)
        return STATUS_FAILED;
    if (!apply_shot_options(document, shot, &editor->report)) {
        document_destroy(document);
        return STATUS_USAGE;
    }
    document_start_here(document);
    editor_adopt(editor, document);
    return STATUS_OK;
}

static ExitStatus open_inputs(Editor *editor, const Arguments *arguments, Report *report) {
    CommandContext context;
    ExitStatus status = context_read_multi_replay_shot(&context, arguments, report);
    if (status != STATUS_OK)
        return status;
    status = open_document(editor, &context, arguments);
    if (status != STATUS_OK)
        rt_fail(report, "%s", editor->report.message);
    context_free(&context);
    return status;
}

// Runs once the user has allowed the files that were refused.
static void retry_open_inputs(Editor *editor, const void *arguments) {
    Report report = editor->report;
    if (open_inputs(editor, arguments, &report) == STATUS_OK)
        return;
    editor->report = report;
    editor_did_or_asks(editor, false, (Retry){.run = retry_open_inputs, .user = arguments});
}

// The window asks the user about a file that was refused. Any other failure ends the command.
static ExitStatus open_inputs_or_ask(Editor *editor, const Arguments *arguments, Report *report) {
    const ExitStatus status = open_inputs(editor, arguments, report);
    PathSet refused_paths = allowed_paths_collect_refused();
    if (status != STATUS_FAILED || !refused_paths.count) {
        path_set_free(&refused_paths);
        return status;
    }
    editor_ask_to_allow(editor, refused_paths,
                        (Retry){.run = retry_open_inputs, .user = arguments});
    return STATUS_OK;
}

static bool has_inputs(const Arguments *arguments) {
    return arguments->inputs.count || arguments->shot_path;
}

static ExitStatus run_window(Editor *editor, const Arguments *arguments, Report *report) {
    Window *window = window_create(editor, report);
    if (!window)
        return STATUS_FAILED;
    ExitStatus status = STATUS_OK;
    if (has_inputs(arguments))
        status = open_inputs_or_ask(editor, arguments, report);
    else
        editor_adopt(editor, NULL);
    if (status == STATUS_OK)
        window_run(window);
    window_destroy(window);
    return status;
}

static ExitStatus run_play(const Arguments *arguments, Report *report) {
    double ui_scale;
    if (!parse_ui_scale(arguments->ui_scale, &ui_scale, report))
        return STATUS_USAGE;
    if (!has_inputs(arguments) && has_shot_options(arguments)) {
        rt_fail(report, "no replay given for those settings; usage: retake play REPLAY...");
        return STATUS_USAGE;
    }
    Editor editor = {
        .import = {.game_folders = arguments_game_folders(arguments)},
        .monitor = {.device = arguments->device},
        .scale = ui_scale,
    };
    editor_start(&editor);
    const ExitStatus status = run_window(&editor, arguments, report);
    editor_free(&editor);
    return status;
}

static ExitStatus run_preview_worker(const Arguments *arguments, Report *report) {
    projector_run(arguments->device, report);
    return STATUS_OK;
}

const Command play_command = {
    .name = "play",
    .usage = "[REPLAY...]",
    .summary = "Opens the editor",
    .option_groups = OPTIONS_REPLAY | OPTIONS_SHOT | OPTIONS_DEVICE | OPTIONS_WINDOW,
    .run = run_play,
};

const Command preview_worker_command = {
    .name = "projector",
    .usage = "",
    .option_groups = OPTIONS_DEVICE,
    .run = run_preview_worker,
};
