// Parses a command line by the table of options.
#include <popt.h>
#include <string.h>

#include "base/names.h"
#include "base/word_list.h"
#include "cli/options.h"
#include "import/mapping.h"
#include "io/allowed_paths.h"
#include "io/read.h"

// Takes over `text`.
static void append(ArgumentList *texts, char *text) {
    PUSH(*texts, text);
    PUSH(*texts, NULL);
    texts->count--;
}

static void replace(char **text, char *value) {
    free(*text);
    *text = value;
}

static bool add_override(Arguments *arguments, const struct CommandOption *option,
                         const char *value, Report *report) {
    const char *equals = option->key ? NULL : strchr(value, '=');
    if (!option->key && (!equals || equals == value))
        return rt_fail(report, "--set %s: expected KEY=VALUE, as in camera.fov=60", value);
    PUSH(arguments->overrides,
         (SettingOverride){option->name,
                           equals ? rt_format("%.*s", (int)(equals - value), value)
                                  : rt_copy_text(option->key),
                           rt_copy_text(equals ? equals + 1 : value)});
    return true;
}

// Takes the caller's reference to `json`, which is NULL if a text in it was not UTF-8.
static bool add_json(Arguments *arguments, const struct CommandOption *option, const char *key,
                     json_t *json, Report *report) {
    if (!json)
        return rt_fail(report, "--%s: the value is not UTF-8 text", option->name);
    PUSH(arguments->overrides,
         (SettingOverride){option->name, rt_copy_text(key), json_dumps(json, JSON_ENCODE_ANY)});
    json_decref(json);
    return true;
}

static bool add_column(Arguments *arguments, const struct CommandOption *option, const char *value,
                       Report *report) {
    const char *equals = strchr(value, '=');
    if (!equals)
        return rt_fail(report, "--column %s: expected ROLE=NAME, with one of %s", value,
                       ROLE_NAMES);
    PUSH(arguments->overrides,
         (SettingOverride){option->name,
                           rt_format("import.columns.%.*s", (int)(equals - value), value),
                           rt_copy_text(equals + 1)});
    return true;
}

static json_t *model_json(const char *value) {
    const char *equals = os_is_file(value) ? NULL : strchr(value, '=');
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

static bool apply(Arguments *arguments, const struct CommandOption *option, const char *value,
                  Report *report) {
    if (!*value)
        return rt_fail(report, "--%s: the value is empty", option->name);
    void *member = (char *)arguments + option->offset;
    switch (option->action) {
    case DO_FLAG:
        *(bool *)member = true;
        break;
    case DO_WORD:
        replace(member, rt_copy_text(value));
        break;
    case DO_WORDS:
        append(member, rt_copy_text(value));
        break;
    case DO_HELP:
        break;
    case DO_PROGRESS:
        arguments->prints_json = true;
        return strcmp(value, "json") == 0 ||
               rt_fail(report, "--progress: expected json, not \"%s\"", value);
    case DO_SHEET:
        replace(&arguments->sheet_path, rt_copy_text(value));
        return os_path_has_extension(value, ".png") ||
               rt_fail(report, "--sheet %s: the name must end in .png", value);
    case DO_ON:
        return add_override(arguments, option, "true", report);
    case DO_TEXT:
        return add_json(arguments, option, option->key, json_string(value), report);
    case DO_ENCODER_OPTION:
        append(&arguments->encoder_options, rt_copy_text(value));
        return (strchr(value, '=') && *value != '=') ||
               rt_fail(report, "--encoder-option %s: expected KEY=VALUE, as in preset=slow", value);
    case DO_ALLOW: // these two go by the environment, so that the editor's children keep to them
        return allowed_paths_add(value, report) || rt_fail_in(report, "--allow");
    case DO_CONFINE:
        return setenv("RETAKE_CONFINE", "1", true) == 0;
    case DO_STYLE:
        append(&arguments->presets, rt_copy_text(value));
        return rt_word_list_find("highlights|broadcast|trailer", value) >= 0 || os_is_file(value) ||
               rt_fail(report,
                       "--style: expected highlights, broadcast, trailer or a preset's file, not "
                       "\"%s\"",
                       value);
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
    NameSuggestions nearest = {.query = given + strspn(given, "-")};
    for (; table->longName; table++)
        rt_suggestions_offer(&nearest, table->longName);
    return rt_fail(report, "%s has no option %s; the nearest is --%s", command->name, given,
                   nearest.best);
}

static bool read_all(Arguments *arguments, const Command *command, poptContext context,
                     const struct poptOption *table, bool *helped, Report *report) {
    int result;
    const struct CommandOption *directing = NULL;
    while ((result = poptGetNextOpt(context)) > 0) {
        const struct CommandOption *option = &command_options[result - 1];
        directing = option->group == OPTIONS_DIRECTOR ? option : directing;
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
    if (!(command->option_groups & (OPTIONS_REPLAY | OPTIONS_JOIN | OPTIONS_ALLOW)) &&
        arguments->inputs.count)
        return rt_fail(report, "%s takes no file, and was given %s", command->name,
                       arguments->inputs.items[0]);
    if (command->option_groups & OPTIONS_REPLAY && !(command->option_groups & OPTIONS_WINDOW) &&
        !arguments->inputs.count && !arguments->shot_path)
        return rt_fail(report, "no replay given; usage: retake %s %s", command->name,
                       command->usage);
    if (directing && command->option_groups & OPTIONS_EXPORT && !arguments->uses_director)
        return rt_fail(report, "--%s is for the director; add --auto", directing->name);
    if (command->option_groups & OPTIONS_OUTPUT_REQUIRED && !arguments->output_path &&
        !arguments->sheet_path && !arguments->depth_path && !arguments->is_dry_run)
        return rt_fail(report, "no output given; usage: retake %s %s", command->name,
                       command->usage);
    if (arguments->output_path && command->output_extension &&
        !os_path_has_extension(arguments->output_path, command->output_extension))
        return rt_fail(report, "%s: the name must end in %s", arguments->output_path,
                       command->output_extension);
    return true;
}

bool arguments_parse(Arguments *arguments, const Command *command, int argc, const char **argv,
                     bool *helped, Report *report) {
    struct poptOption *table = rt_alloc(command_option_count + 1, sizeof *table), *entry = table;
    for (int i = 0; i < (int)command_option_count; i++) {
        const struct CommandOption *option = &command_options[i];
        if (!option->group || option->group & command->option_groups)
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
    free(table);
    return parsed;
}

void arguments_free(Arguments *arguments) {
    ArgumentList *lists[] = {&arguments->inputs,      &arguments->presets,
                             &arguments->stk_folders, &arguments->versus_changes,
                             &arguments->limits,      &arguments->encoder_options};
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
    free(arguments->output_path);
    free(arguments->shot_path);
    free(arguments->frame_range);
    free(arguments->device);
    free(arguments->ui_scale);
    free(arguments->table_name);
    free(arguments->saved_mapping_path);
    free(arguments->sheet_path);
    free(arguments->depth_path);
    free(arguments->part);
}
