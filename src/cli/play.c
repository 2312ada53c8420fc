// `retake play`, which opens the editor, and the internal command that runs its exports.
#include "cli/context.h"
#include "editor/edit/edits.h"
#include "editor/window.h"

// With NULL for `text` the scale is 0, and the window chooses one.
static bool parse_ui_scale(const char *text, double *scale, Report *report) {
    *scale = 0;
    if (!text)
        return true;
    char *end;
    *scale = strtod(text, &end);
    if (!*end && *scale >= MIN_UI_SCALE && *scale <= MAX_UI_SCALE)
        return true;
    return rt_fail(report, "--ui-scale: expected a number from %g to %d, not \"%s\"", MIN_UI_SCALE,
                   MAX_UI_SCALE, text);
}

static bool has_shot_options(const Arguments *arguments) {
    return arguments->presets.count || arguments->overrides.count;
}

// Makes the presets and settings that the command line added to `shot` the document's own keys.
static bool apply_shot_options(Document *document, const Shot *shot) {
    const Settings overrides = settings_from_json(shot->overrides);
    if (shot->clips &&
        (settings_is_given(&overrides, "from") || settings_is_given(&overrides, "to")))
        return rt_fail(document_report(document),
                       "the editor cannot take --from or --to for a shot that has clips; "
                       "trim them in its timeline");
    // The shot file's own layers come first, and the command line's presets follow them.
    for (size_t i = shot->layers_below_clips; i < shot->layers.count; i++) {
        if (!edit_apply_layer(document, NULL, shot->layers.items[i]))
            return false;
    }
    if (!edit_apply_layer(document, NULL, shot->overrides))
        return false;
    const char *clip_number;
    json_t *layer;
    json_object_foreach (shot->clip_overrides, clip_number, layer) {
        const Clip *clip = document_clip(document, strtoul(clip_number, NULL, 10));
        if (!edit_apply_layer(document, clip, layer))
            return false;
    }
    return true;
}

// A failure is left in the editor's report.
static ExitStatus open_document(Editor *editor, const Arguments *arguments,
                                const CommandContext *context) {
    const Shot *shot = context->films[0].shot;
    StringList replay_paths = {0};
    EACH (input, arguments->inputs) {
        if (!shot_recognise(*input))
            PUSH(replay_paths, rt_copy_text(*input));
    }
    const json_t *mapping = has_shot_options(arguments) ? context->replays.mapping : NULL;
    Document *document =
        document_open(shot->path, &replay_paths, mapping, editor->import_options, &editor->report);
    string_list_free(&replay_paths);
    if (!document)
        return STATUS_FAILED;
    if (!apply_shot_options(document, shot)) {
        document_destroy(document);
        return STATUS_USAGE;
    }
    document_clear_history(document);
    editor_adopt_document(editor, document);
    return STATUS_OK;
}

static ExitStatus open_inputs(Editor *editor, const Arguments *arguments, Report *report) {
    CommandContext context;
    ExitStatus status = context_read_multi_replay_shot(&context, arguments, report);
    if (status != STATUS_OK)
        return status;
    status = open_document(editor, arguments, &context);
    if (status != STATUS_OK)
        rt_fail(report, "%s", editor->report.message);
    context_free(&context);
    return status;
}

// Runs once the user has allowed the paths that were refused.
static void retry_open_inputs(Editor *editor, const void *arguments) {
    Report report = editor->report;
    if (open_inputs(editor, arguments, &report) == STATUS_OK)
        return;
    editor->report = report;
    editor_report_result_with_retry(editor, false,
                                    (RetryCallback){.run = retry_open_inputs, .user = arguments});
}

// A refused path becomes a question in the window. Any other failure ends the command.
static ExitStatus open_inputs_or_ask(Editor *editor, const Arguments *arguments, Report *report) {
    const ExitStatus status = open_inputs(editor, arguments, report);
    const RetryCallback retry = {.run = retry_open_inputs, .user = arguments};
    if (status == STATUS_FAILED && editor_ask_about_refused_paths(editor, retry))
        return STATUS_OK;
    editor_ignore_refused_paths();
    return status;
}

static bool has_inputs(const Arguments *arguments) {
    return arguments->inputs.count || arguments->shot_path;
}

static ExitStatus run_window(Editor *editor, const Arguments *arguments, Report *report) {
    EditorWindow *window = window_create(editor, report);
    if (!window)
        return STATUS_FAILED;
    ExitStatus status = STATUS_OK;
    if (has_inputs(arguments))
        status = open_inputs_or_ask(editor, arguments, report);
    else
        editor_adopt_document(editor, NULL);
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
    const ImportOptions import_options = arguments_import_options(arguments);
    Editor editor;
    editor_init(&editor, import_options, arguments->device);
    editor.ui_scale = ui_scale;
    const ExitStatus status = run_window(&editor, arguments, report);
    editor_free(&editor);
    return status;
}

// Runs the export command on the shot that the editor sends.
static ExitStatus run_export_worker(const Arguments *arguments, Report *report) {
    Arguments export_arguments = *arguments;
    export_arguments.shot_json = export_worker_receive_shot(report);
    if (!export_arguments.shot_json)
        return STATUS_FAILED;
    const ExitStatus status = export_command.run(&export_arguments, report);
    json_decref(export_arguments.shot_json);
    return status;
}

const Command play_command = {
    .name = "play",
    .usage = "[REPLAY...]",
    .summary = "Opens the editor",
    .option_groups = OPTIONS_REPLAY | OPTIONS_SHOT | OPTIONS_DEVICE | OPTIONS_WINDOW,
    .run = run_play,
};

const Command export_worker_command = {
    .name = EXPORT_WORKER_COMMAND,
    .usage = "-o OUT",
    .option_groups = OPTIONS_REPLAY | OPTIONS_OUTPUT | OPTIONS_OUTPUT_REQUIRED | OPTIONS_SHOT |
                     OPTIONS_FRAME_RANGE | OPTIONS_PROGRESS | OPTIONS_DEVICE | OPTIONS_EXPORT,
    .run = run_export_worker,
};
