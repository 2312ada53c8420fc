// The command line's options, declared once for parsing and for --help.
#include <popt.h>
#include <string.h>

#include "base/choice.h"
#include "base/file.h"
#include "base/names.h"
#include "cli/cli.h"
#include "import/mapping.h"

typedef enum {
    DO_HELP,
    DO_QUIET,
    DO_JSON,
    DO_OUTPUT,
    DO_SHOT,
    DO_FRAMES,
    DO_DEVICE,
    DO_PROGRESS,
    DO_SCALE,
    DO_PRESET,
    DO_STK,
    DO_VERSUS,
    DO_LIMIT,
    DO_TABLE,
    DO_SAVE_MAPPING,
    DO_COLUMN,
    DO_MODEL,
    DO_LIST,
    DO_NO_SHAKE,
    DO_AUTO,
    DO_SHEET,
    DO_STYLE,
    DO_ON,
    DO_DEPTH,
    DO_PART,
    DO_RESUME,
    DO_DRY,
    DO_ENCODER_OPTION,
    DO_TEXT,
    DO_ALLOW,
    DO_CONFINE,
    DO_SET
} Action;

static const struct Option {
    const char *name;
    char letter;
    unsigned group; // 0 for every command
    Action action;
    const char *value; // what the help calls it; NULL if it takes none
    const char *key;   // the setting that it is short for. With no value, it sets that to false
    const char *help;
} options[] = {
    {"output", 'o', TAKES_OUTPUT, DO_OUTPUT, "FILE", .help = "where to write"},
    {"json", 0, TAKES_JSON, DO_JSON, .help = "print JSON"},
    {"shot", 0, TAKES_SHOT, DO_SHOT, "FILE", .help = "a shot file"},
    {"preset", 0, TAKES_SHOT, DO_PRESET, "NAME|FILE",
     .help = "a partial shot; `retake presets` lists them"},
    {"set", 0, TAKES_SHOT, DO_SET, "KEY=VALUE", .help = "any setting, as in camera.fov=60"},
    {"from", 0, TAKES_SHOT, DO_SET, "TIME", "from",
     "world seconds to start at, or an event: hit#2-1.5"},
    {"to", 0, TAKES_SHOT, DO_SET, "TIME", "to", "the same, to end at"},
    {"speed", 0, TAKES_SHOT, DO_SET, "FACTOR", "speed", "0.25 is slow motion"},
    {"frames", 0, TAKES_FRAMES, DO_FRAMES, "A[-B]", .help = "only these film frames, from 0"},
    {"size", 0, TAKES_SHOT, DO_SET, "WxH", "output.size", "in pixels"},
    {"fps", 0, TAKES_SHOT, DO_SET, "N|N/D", "output.fps", "frames a second"},
    {"encoder", 0, TAKES_SHOT, DO_SET, "NAME", "output.encoder",
     "h264, hevc, vp9, av1, prores, dnxhr, ffv1, or any of FFmpeg's"},
    {"encoder-option", 0, EXPORTS, DO_ENCODER_OPTION, "KEY=VALUE",
     .help = "one of that encoder's own"},
    {"bits", 0, TAKES_SHOT, DO_SET, "N", "output.bits", "of each channel: 8, 10 or 16"},
    {"alpha", 0, TAKES_SHOT, DO_ON, NULL, "output.alpha", "leave the sky see-through"},
    {"depth", 0, EXPORTS, DO_DEPTH, "PICTURES",
     .help = "write the depth too, as .exr or .png; -o is then optional"},
    {"music", 0, TAKES_SHOT, DO_TEXT, "FILE", "sound.music", "on the film's clock"},
    {"part", 0, EXPORTS, DO_PART, "K/N", .help = "only the Kth of N shares of the frames, from 1"},
    {"resume", 0, EXPORTS, DO_RESUME,
     .help = "keep what is done if it is stopped, and carry on from that"},
    {"dry-run", 0, EXPORTS, DO_DRY,
     .help = "check it, say how long it would take, and write nothing"},
    {"blur", 0, TAKES_SHOT, DO_SET, "QUALITY", "blur.quality", "off, fast, max or reference"},
    {"shutter", 0, TAKES_SHOT, DO_SET, "DEGREES", "blur.shutter", "0 to 720; 360 is one frame"},
    {"shutter-shape", 0, TAKES_SHOT, DO_SET, "SHAPE", "blur.shape", "box, triangle or gaussian"},
    {"samples", 0, TAKES_SHOT, DO_SET, "N", "blur.samples", "sub-frames of --blur reference"},
    {"tolerance", 0, TAKES_SHOT, DO_SET, "STEPS", "blur.tolerance",
     "more is quicker and rougher; 2 by default"},
    {"no-camera-blur", 0, TAKES_SHOT, DO_SET, NULL, "blur.camera", "blur only what moves"},
    {"no-shake", 0, TAKES_SHOT, DO_NO_SHAKE, .help = "leave out the shake and hand-held sway"},
    {"subject", 0, TAKES_SHOT, DO_SET, "NAME", "camera.subject", "the entity to film"},
    {"auto", 0, EXPORTS, DO_AUTO, .help = "have the director cut the film"},
    {"sheet", 0, EXPORTS, DO_SHEET, "FILE.png",
     .help = "write a contact sheet; -o is then optional"},
    {"length", 0, DIRECTS, DO_SET, "SECONDS", "director.length", "of a directed film"},
    {"style", 0, DIRECTS, DO_STYLE, "NAME|FILE", .help = "highlights, broadcast or trailer"},
    {"events", 0, DIRECTS, DO_LIST, "KIND,...", "director.events",
     "the moments that count, as in jump,crash"},
    {"seed", 0, DIRECTS, DO_SET, "N", "director.seed", "another gives another edit"},
    {"vs", 0, TAKES_VERSUS, DO_VERSUS, "PRESET|FILE|KEY=VALUE",
     .help = "compare with the same play under these settings"},
    {"limit", 0, REVIEWS, DO_LIMIT, "NAME=VALUE|FILE",
     .help = "exit 3 if a figure is over this; NAME>=VALUE for at least"},
    {"table", 0, REVIEWS, DO_TABLE, "NAME", .help = "summary, findings or ticks"},
    {"dpi", 0, REVIEWS, DO_SET, "N", "review.dpi", "of the mouse, for cm per 360"},
    {"device", 0, DRAWS, DO_DEVICE, "N|NAME", .help = "what draws; `retake devices` lists them"},
    {"progress", 0, TAKES_PROGRESS, DO_PROGRESS, "json",
     .help = "print a line of JSON for each frame"},
    {"ui-scale", 0, OPENS_WINDOW, DO_SCALE, "FACTOR",
     .help = "the size of text and controls, 0.5 to 4"},
    {"mapping", 0, TAKES_REPLAY, DO_PRESET, "FILE",
     .help = "saved settings of how to read a replay"},
    {"save-mapping", 0, SAVES_MAPPING, DO_SAVE_MAPPING, "FILE", .help = "save how it was read"},
    {"column", 0, TAKES_REPLAY, DO_COLUMN, "ROLE=NAME",
     .help = "a table's column, as in time=Clock or x=3"},
    {"axes", 0, TAKES_REPLAY, DO_SET, "ENGINE", "import.axes",
     "a table's: unity, godot, unreal, source..."},
    {"time-unit", 0, TAKES_REPLAY, DO_SET, "UNIT", "import.time_unit", "s, ms, us, ns or ticks"},
    {"rate", 0, TAKES_REPLAY, DO_SET, "N", "import.rate", "ticks, rows or .chan frames a second"},
    {"length-unit", 0, TAKES_REPLAY, DO_SET, "UNIT", "import.length_unit",
     "m, cm, mm, km, in or ft"},
    {"angle-unit", 0, TAKES_REPLAY, DO_SET, "UNIT", "import.angle_unit", "deg or rad"},
    {"euler", 0, TAKES_REPLAY, DO_SET, "ORDER", "import.euler", "in which angles turn, as in zxy"},
    {"decimal", 0, TAKES_REPLAY, DO_SET, "MARK", "import.decimal", "point or comma"},
    {"facing", 0, TAKES_REPLAY, DO_SET, "WAY", "import.facing", "recorded or motion"},
    {"backwards", 0, TAKES_REPLAY, DO_SET, "RULE", "import.backwards",
     "when time runs back: refuse, sort or continue"},
    {"gap", 0, TAKES_REPLAY, DO_SET, "SECONDS", "import.gap", "the longest that is moved across"},
    {"inputs", 0, TAKES_REPLAY, DO_LIST, "NAME,...|all|none", "import.inputs",
     "columns that become inputs"},
    {"model", 0, TAKES_REPLAY, DO_MODEL, "[NAME=]MODEL",
     .help = "a glTF file or a stand-in, for an entity or a type"},
    {"level", 0, TAKES_REPLAY, DO_SET, "FILE", "import.level", "a glTF file to play it in"},
    {"ground", 0, TAKES_REPLAY, DO_SET, "KIND", "import.ground", "grid, land or sea"},
    {"stk-data", 0, TAKES_REPLAY, DO_STK, "FOLDER",
     .help = "where SuperTuxKart's tracks and karts are"},
    {"allow", 0, TAKES_REPLAY, DO_ALLOW, "FOLDER",
     .help = "let replays and shots name files there"},
    {"confine", 0, TAKES_REPLAY, DO_CONFINE,
     .help = "a shot may name no file outside the places given"},
    {"quiet", 'q', 0, DO_QUIET, .help = "print only warnings and errors"},
    {"help", 'h', 0, DO_HELP, .help = "show this"},
};

// Takes over `text`.
static void append(Texts *texts, char *text) {
    PUSH(*texts, text);
    PUSH(*texts, NULL);
    texts->count--;
}

static void replace(char **text, char *value) {
    free(*text);
    *text = value;
}

static bool add_override(Arguments *arguments, const struct Option *option, const char *value,
                         Report *report) {
    const char *equals = option->key ? NULL : strchr(value, '=');
    if (!option->key && (!equals || equals == value))
        return rt_fail(report, "--set %s: expected KEY=VALUE, as in camera.fov=60", value);
    PUSH(arguments->overrides, (Override){option->name,
                                          equals ? rt_format("%.*s", (int)(equals - value), value)
                                                 : rt_copy_text(option->key),
                                          rt_copy_text(equals ? equals + 1 : value)});
    return true;
}

// Takes the caller's reference to `json`, which is NULL if a text in it was not UTF-8.
static bool add_json(Arguments *arguments, const struct Option *option, const char *key,
                     json_t *json, Report *report) {
    if (!json)
        return rt_fail(report, "--%s: the value is not UTF-8 text", option->name);
    PUSH(arguments->overrides,
         (Override){option->name, rt_copy_text(key), json_dumps(json, JSON_ENCODE_ANY)});
    json_decref(json);
    return true;
}

static bool add_column(Arguments *arguments, const struct Option *option, const char *value,
                       Report *report) {
    const char *equals = strchr(value, '=');
    if (!equals)
        return rt_fail(report, "--column %s: expected ROLE=NAME, with one of %s", value,
                       ROLE_NAMES);
    PUSH(arguments->overrides,
         (Override){option->name, rt_format("import.columns.%.*s", (int)(equals - value), value),
                    rt_copy_text(equals + 1)});
    return true;
}

static json_t *model_json(const char *value) {
    const char *equals = rt_is_file(value) ? NULL : strchr(value, '=');
    return equals ? json_pack("{s%s}", value, (size_t)(equals - value), equals + 1)
                  : json_pack("{ss}", "*", value);
}

static json_t *list_json(const char *value) {
    if (strcmp(value, "all") == 0 || strcmp(value, "none") == 0)
        return json_boolean(*value == 'a');
    json_t *list = json_array();
    for (size_t length; *value; value += length + (value[length] == ',')) {
        length = strcspn(value, ",");
        if (json_array_append_new(list, json_stringn(value, length)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

// These go by the environment, so that the editor's child processes keep to them too.
static bool allow(const char *folder, Report *report) {
    if (!rt_is_folder(folder) || strchr(folder, ':'))
        return rt_fail(report, "--allow %s: expected a folder, with no colon in its name", folder);
    const char *others = getenv("RETAKE_ALLOW");
    char *all = others ? rt_format("%s:%s", others, folder) : rt_copy_text(folder);
    setenv("RETAKE_ALLOW", all, true);
    free(all);
    return true;
}

static bool apply(Arguments *arguments, const struct Option *option, const char *value,
                  Report *report) {
    if (!*value)
        return rt_fail(report, "--%s: the value is empty", option->name);
    switch (option->action) {
    case DO_HELP:
        break;
    case DO_QUIET:
        arguments->quiet = true;
        break;
    case DO_JSON:
        arguments->json = true;
        break;
    case DO_OUTPUT:
        replace(&arguments->output, rt_copy_text(value));
        break;
    case DO_SHOT:
        replace(&arguments->shot, rt_copy_text(value));
        break;
    case DO_FRAMES:
        replace(&arguments->frames, rt_copy_text(value));
        break;
    case DO_DEVICE:
        replace(&arguments->device, rt_copy_text(value));
        break;
    case DO_PROGRESS:
        arguments->json = true;
        return strcmp(value, "json") == 0 ||
               rt_fail(report, "--progress: expected json, not \"%s\"", value);
    case DO_SCALE:
        replace(&arguments->scale, rt_copy_text(value));
        break;
    case DO_AUTO:
        arguments->is_automatic = true;
        break;
    case DO_SHEET:
        replace(&arguments->sheet, rt_copy_text(value));
        return rt_has_extension(value, ".png") ||
               rt_fail(report, "--sheet %s: the name must end in .png", value);
    case DO_ON:
        return add_override(arguments, option, "true", report);
    case DO_TEXT:
        return add_json(arguments, option, option->key, json_string(value), report);
    case DO_DEPTH:
        replace(&arguments->depth, rt_copy_text(value));
        break;
    case DO_PART:
        replace(&arguments->part, rt_copy_text(value));
        break;
    case DO_RESUME:
        arguments->resumes = true;
        break;
    case DO_DRY:
        arguments->is_dry = true;
        break;
    case DO_ENCODER_OPTION:
        append(&arguments->encoder_options, rt_copy_text(value));
        return (strchr(value, '=') && *value != '=') ||
               rt_fail(report, "--encoder-option %s: expected KEY=VALUE, as in preset=slow", value);
    case DO_ALLOW:
        return allow(value, report);
    case DO_CONFINE:
        return setenv("RETAKE_CONFINE", "1", true) == 0;
    case DO_STYLE:
        append(&arguments->presets, rt_copy_text(value));
        return rt_choice_place("highlights|broadcast|trailer", value) >= 0 || rt_is_file(value) ||
               rt_fail(report,
                       "--style: expected highlights, broadcast, trailer or a preset's file, not "
                       "\"%s\"",
                       value);
    case DO_PRESET:
        append(&arguments->presets, rt_copy_text(value));
        break;
    case DO_STK:
        append(&arguments->stk_folders, rt_copy_text(value));
        break;
    case DO_VERSUS:
        append(&arguments->versus, rt_copy_text(value));
        break;
    case DO_LIMIT:
        append(&arguments->limits, rt_copy_text(value));
        break;
    case DO_TABLE:
        replace(&arguments->table, rt_copy_text(value));
        break;
    case DO_SAVE_MAPPING:
        replace(&arguments->saved_mapping, rt_copy_text(value));
        break;
    case DO_COLUMN:
        return add_column(arguments, option, value, report);
    case DO_MODEL:
        return add_json(arguments, option, "import.models", model_json(value), report);
    case DO_LIST:
        return add_json(arguments, option, option->key, list_json(value), report);
    case DO_NO_SHAKE:
        return add_override(arguments, option, "shake.scale=0", report) &&
               add_override(arguments, option, "shake.handheld.amount=0", report);
    case DO_SET:
        return add_override(arguments, option, value, report);
    }
    return true;
}

static bool fail_on_option(poptContext context, int error, const Command *command,
                           const struct poptOption *table, Report *report) {
    const char *given = poptBadOption(context, POPT_BADOPTION_NOALIAS);
    if (error != POPT_ERROR_BADOPT)
        return rt_fail(report, "%s: %s", given, poptStrerror(error));
    Nearest nearest = {.wanted = given + strspn(given, "-")};
    for (; table->longName; table++)
        rt_nearest_offer(&nearest, table->longName);
    return rt_fail(report, "%s has no option %s; the nearest is --%s", command->name, given,
                   nearest.best);
}

static bool read_all(Arguments *arguments, const Command *command, poptContext context,
                     const struct poptOption *table, bool *helped, Report *report) {
    int result;
    const struct Option *directing = NULL;
    while ((result = poptGetNextOpt(context)) > 0) {
        const struct Option *option = &options[result - 1];
        directing = option->group == DIRECTS ? option : directing;
        char *value = option->value ? poptGetOptArg(context) : NULL;
        bool applied = apply(arguments, option, value ? value : "false", report);
        free(value);
        *helped = option->action == DO_HELP;
        if (!applied || *helped)
            return applied;
    }
    if (result != -1)
        return fail_on_option(context, result, command, table, report);
    for (const char *input; (input = poptGetArg(context));)
        append(&arguments->inputs, rt_copy_text(input));
    if (!(command->options & (TAKES_REPLAY | TAKES_PARTS)) && arguments->inputs.count)
        return rt_fail(report, "%s takes no file, and was given %s", command->name,
                       arguments->inputs.items[0]);
    if (command->options & TAKES_REPLAY && !(command->options & OPENS_WINDOW) &&
        !arguments->inputs.count && !arguments->shot)
        return rt_fail(report, "no replay given; usage: retake %s %s", command->name,
                       command->usage);
    if (directing && command->options & EXPORTS && !arguments->is_automatic)
        return rt_fail(report, "--%s is for the director; add --auto", directing->name);
    if (command->options & NEEDS_OUTPUT && !arguments->output && !arguments->sheet &&
        !arguments->depth && !arguments->is_dry)
        return rt_fail(report, "no output given; usage: retake %s %s", command->name,
                       command->usage);
    if (arguments->output && command->extension &&
        !rt_has_extension(arguments->output, command->extension))
        return rt_fail(report, "%s: the name must end in %s", arguments->output,
                       command->extension);
    return true;
}

bool arguments_parse(Arguments *arguments, const Command *command, int argc, const char **argv,
                     bool *helped, Report *report) {
    struct poptOption table[COUNT_OF(options) + 1] = {{0}}, *entry = table;
    for (int i = 0; i < (int)COUNT_OF(options); i++) {
        const struct Option *option = &options[i];
        if (!option->group || option->group & command->options)
            *entry++ = (struct poptOption){
                option->name, option->letter, option->value ? POPT_ARG_STRING : POPT_ARG_NONE,
                NULL,         i + 1,          option->help,
                option->value};
    }
    // With the first argument kept as an operand, popt leaves the program's name out of the help.
    poptContext context = poptGetContext(NULL, argc - 1, argv + 1, table, POPT_CONTEXT_KEEP_FIRST);
    bool parsed = read_all(arguments, command, context, table, helped, report);
    if (*helped) {
        char *usage =
            rt_format("retake %s %s\n\n%s\n", command->name, command->usage, command->summary);
        poptSetOtherOptionHelp(context, usage);
        poptPrintHelp(context, stdout, 0);
        free(usage);
    }
    poptFreeContext(context);
    return parsed;
}

void arguments_free(Arguments *arguments) {
    Texts *lists[] = {&arguments->inputs, &arguments->presets, &arguments->stk_folders,
                      &arguments->versus, &arguments->limits,  &arguments->encoder_options};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        EACH (text, *lists[i])
            free(*text);
        free(lists[i]->items);
    }
    EACH (override, arguments->overrides) {
        free(override->key);
        free(override->value);
    }
    free(arguments->overrides.items);
    free(arguments->output);
    free(arguments->shot);
    free(arguments->frames);
    free(arguments->device);
    free(arguments->scale);
    free(arguments->table);
    free(arguments->saved_mapping);
    free(arguments->sheet);
    free(arguments->depth);
    free(arguments->part);
}
