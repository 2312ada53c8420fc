// Parses a command line with popt, by the table of options.
#include <popt.h>
#include <string.h>

#include "base/choices.h"
#include "base/names.h"
#include "cli/options.h"
#include "import/mapping_names.h"
#include "io/allowed_paths.h"
#include "os/file.h"
#include "os/path.h"
#include "os/shell.h"
#include "os/wildcards.h"

enum { POPT_NO_MORE_OPTIONS = -1 };

static void append_copy(ArgumentList *list, const char *text) {
    RESERVE(*list, list->count + 2); // for the copy, and the NULL after it
    PUSH(*list, rt_copy_text(text));
    list->items[list->count] = NULL;
}

static void replace_with_copy(char **member, const char *text) {
    free(*member);
    *member = rt_copy_text(text);
}

static void add_override(Arguments *arguments, const CommandOption *option, const char *key,
                         const char *value) {
    PUSH(arguments->overrides, (SettingOverride){.option_name = option->name,
                                                 .key = rt_copy_text(key),
                                                 .value = rt_copy_text(value)});
}

// Overrides the key that is `key_prefix` followed by the part of `assignment` before its first '='.
static void add_assignment(Arguments *arguments, const CommandOption *option,
                           const char *key_prefix, const char *assignment) {
    const size_t name_length = strcspn(assignment, "=");
    char *key = rt_format("%s%.*s", key_prefix, (int)name_length, assignment);
    add_override(arguments, option, key, assignment + name_length + 1);
    free(key);
}

// `value` is NULL if Jansson could not make it, because its text was not UTF-8.
static bool adopt_json_override(Arguments *arguments, const CommandOption *option, const char *key,
                                json_t *value, Report *report) {
    if (!value)
        return rt_fail(report, "--%s: the value is not UTF-8 text", option->name);
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    if (!text)
        rt_out_of_memory();
    add_override(arguments, option, key, text);
    free(text);
    json_decref(value);
    return true;
}

// Turns NAME=MODEL, or a MODEL for every entity, into a value for `import.models`.
static json_t *parse_model(const char *text) {
    const char *equals_sign = strchr(text, '=');
    if (!equals_sign || os_is_file(text))
        return json_pack("{ss}", "*", text);
    return json_pack("{s%s}", text, (size_t)(equals_sign - text), equals_sign + 1);
}

// Turns "a,b" into a list, "all" into true and "none" into false.
static json_t *parse_name_list(const char *text) {
    if (strcmp(text, "all") == 0)
        return json_true();
    if (strcmp(text, "none") == 0)
        return json_false();
    json_t *list = json_array();
    while (*text) {
        const size_t length = strcspn(text, ",");
        if (json_array_append_new(list, json_stringn(text, length)) != 0) {
            json_decref(list);
            return NULL;
        }
        text += length;
        if (*text == ',')
            text++;
    }
    return list;
}

static bool is_assignment(const char *text) {
    return text[0] != '=' && strchr(text, '=');
}

static bool is_style(const char *text) {
    static const char *const names[] = {"highlights", "broadcast", "trailer", NULL};
    return rt_choices_find(names, text) != NO_CHOICE || os_is_file(text);
}

// `value` is empty for an option that takes none.
static bool apply_option(Arguments *arguments, const CommandOption *option, const char *value,
                         Report *report) {
    if (option->value_name && !*value)
        return rt_fail(report, "--%s: the value is empty", option->name);
    void *member = (char *)arguments + option->offset;
    switch (option->action) {
    case OPTION_STORE_TRUE:
        *(bool *)member = true;
        break;
    case OPTION_STORE_TEXT:
        replace_with_copy(member, value);
        break;
    case OPTION_APPEND_TEXT:
        append_copy(member, value);
        break;
    case OPTION_SET_VALUE:
        add_override(arguments, option, option->setting_key, value);
        break;
    case OPTION_SET_TEXT:
        return adopt_json_override(arguments, option, option->setting_key, json_string(value),
                                   report);
    case OPTION_SET_LIST:
        return adopt_json_override(arguments, option, option->setting_key, parse_name_list(value),
                                   report);
    case OPTION_SET_TRUE:
        add_override(arguments, option, option->setting_key, "true");
        break;
    case OPTION_SET_FALSE:
        add_override(arguments, option, option->setting_key, "false");
        break;
    case OPTION_ALLOW:
        if (!allowed_paths_add(value, report))
            return rt_fail_in(report, "--allow");
        break;
    case OPTION_COLUMN:
        if (!strchr(value, '='))
            return rt_fail(report, "--column %s: expected ROLE=NAME, with one of %s", value,
                           rt_choices_join(column_role_names).text);
        add_assignment(arguments, option, "import.columns.", value);
        break;
    case OPTION_CONFINE:
        allowed_paths_confine();
        break;
    case OPTION_ENCODER_OPTION:
        if (!is_assignment(value))
            return rt_fail(report, "--encoder-option %s: expected KEY=VALUE, as in preset=slow",
                           value);
        append_copy(&arguments->encoder_options, value);
        break;
    case OPTION_HELP: // read_arguments handles it
        break;
    case OPTION_MODEL:
        return adopt_json_override(arguments, option, "import.models", parse_model(value), report);
    case OPTION_NO_SHAKE:
        add_override(arguments, option, "shake.scale", "0");
        add_override(arguments, option, "shake.handheld.amount", "0");
        break;
    case OPTION_PROGRESS:
        if (strcmp(value, "json") != 0)
            return rt_fail(report, "--progress: expected json, not \"%s\"", value);
        arguments->prints_json = true;
        break;
    case OPTION_SET:
        if (!is_assignment(value))
            return rt_fail(report, "--set %s: expected KEY=VALUE, as in camera.fov=60", value);
        add_assignment(arguments, option, "", value);
        break;
    case OPTION_SHEET:
        if (!os_path_has_extension(value, ".png"))
            return rt_fail(report, "--sheet %s: the name must end in .png", value);
        replace_with_copy(&arguments->sheet_path, value);
        break;
    case OPTION_STYLE:
        if (!is_style(value))
            return rt_fail(report,
                           "--style: expected highlights, broadcast, trailer or a preset's file, "
                           "not \"%s\"",
                           value);
        append_copy(&arguments->presets, value);
        break;
    }
    return true;
}

static bool command_accepts(const Command *command, const CommandOption *option) {
    return option->group == OPTIONS_OF_EVERY_COMMAND || option->group & command->option_groups;
}

static bool fail_with_popt_error(poptContext parser, int error, const Command *command,
                                 Report *report) {
    const char *bad_option = poptBadOption(parser, POPT_BADOPTION_NOALIAS);
    if (error != POPT_ERROR_BADOPT)
        return rt_fail(report, "%s: %s", bad_option, poptStrerror(error));
    NameSuggestions suggestions = {.query = bad_option + strspn(bad_option, "-")};
    for (size_t i = 0; i < command_option_count; i++) {
        if (command_accepts(command, &command_options[i]))
            rt_suggestions_offer(&suggestions, command_options[i].name);
    }
    return rt_fail(report, "%s has no option %s; the nearest is --%s", command->name, bad_option,
                   suggestions.best);
}

static bool check_inputs(const Arguments *arguments, const Command *command, Report *report) {
    const unsigned groups = command->option_groups;
    const bool takes_inputs =
        groups & (OPTIONS_REPLAY | OPTIONS_JOIN | OPTIONS_ALLOW | OPTIONS_BEATS);
    if (!takes_inputs && arguments->inputs.count)
        return rt_fail(report, "%s takes no file, and was given %s", command->name,
                       arguments->inputs.items[0]);
    const bool needs_replay =
        groups & OPTIONS_REPLAY && !(groups & OPTIONS_WINDOW) && !command_is_internal(command);
    if (needs_replay && !arguments->inputs.count && !arguments->shot_path)
        return rt_fail(report, "no replay given; usage: retake %s %s", command->name,
                       command->usage);
    return true;
}

static bool check_output(const Arguments *arguments, const Command *command, Report *report) {
    const bool has_output = arguments->output_path || arguments->sheet_path ||
                            arguments->depth_path || arguments->is_dry_run;
    if (command->option_groups & OPTIONS_OUTPUT_REQUIRED && !has_output)
        return rt_fail(report, "no output given; usage: retake %s %s", command->name,
                       command->usage);
    if (arguments->output_path && command->output_extension &&
        !os_path_has_extension(arguments->output_path, command->output_extension))
        return rt_fail(report, "%s: the name must end in %s", arguments->output_path,
                       command->output_extension);
    return true;
}

// An option's value is left as it is, since a * in one often stands for entities.
static void add_input(Arguments *arguments, const char *text) {
    if (OS_SHELL_EXPANDS_WILDCARDS) {
        append_copy(&arguments->inputs, text);
        return;
    }
    StringList paths = os_expand_wildcards(text);
    EACH (path, paths)
        append_copy(&arguments->inputs, *path);
    string_list_free(&paths);
}

// Stops at --help, and sets `wants_help`.
static bool read_arguments(Arguments *arguments, const Command *command, poptContext parser,
                           bool *wants_help, Report *report) {
    const CommandOption *last_director_option = NULL;
    for (int code = poptGetNextOpt(parser); code != POPT_NO_MORE_OPTIONS;
         code = poptGetNextOpt(parser)) {
        if (code <= 0)
            return fail_with_popt_error(parser, code, command, report);
        const CommandOption *option = &command_options[code - 1];
        if (option->action == OPTION_HELP) {
            *wants_help = true;
            return true;
        }
        if (option->group == OPTIONS_DIRECTOR)
            last_director_option = option;
        char *value = option->value_name ? poptGetOptArg(parser) : NULL;
        const bool ok = apply_option(arguments, option, value ? value : "", report);
        free(value);
        if (!ok)
            return false;
    }
    while (poptPeekArg(parser))
        add_input(arguments, poptGetArg(parser));
    if (!check_inputs(arguments, command, report))
        return false;
    if (last_director_option && command->option_groups & OPTIONS_EXPORT &&
        !arguments->uses_director)
        return rt_fail(report, "--%s is for the director; add --auto", last_director_option->name);
    return check_output(arguments, command, report);
}

// Each entry's code is its index in command_options, plus one. The caller frees the result.
static struct poptOption *create_popt_table(const Command *command) {
    struct poptOption *table = rt_alloc(command_option_count + 1, sizeof *table);
    size_t count = 0;
    for (size_t i = 0; i < command_option_count; i++) {
        const CommandOption *option = &command_options[i];
        if (!command_accepts(command, option))
            continue;
        table[count] = (struct poptOption){
            .longName = option->name,
            .shortName = option->short_name,
            .argInfo = option->value_name ? POPT_ARG_STRING : POPT_ARG_NONE,
            .val = (int)i + 1,
            .descrip = option->help,
            .argDescrip = option->value_name,
        };
        count++;
    }
    return table;
}

static void print_help(poptContext parser, const Command *command) {
    char *usage = rt_format("retake %s %s\n\n%s\n", command->name, command->usage,
                            command_is_internal(command) ? "" : command->summary);
    poptSetOtherOptionHelp(parser, usage);
    poptPrintHelp(parser, stdout, 0);
    free(usage);
}

bool arguments_parse(Arguments *arguments, const Command *command, int argc, const char **argv,
                     bool *has_printed_help, Report *report) {
    *arguments = (Arguments){.needs_no_level = command->needs_no_level};
    *has_printed_help = false;
    struct poptOption *table = create_popt_table(command);
    // With the first argument kept as an operand, popt leaves the program's name out of the help.
    poptContext parser = poptGetContext(NULL, argc - 1, argv + 1, table, POPT_CONTEXT_KEEP_FIRST);
    const bool ok = read_arguments(arguments, command, parser, has_printed_help, report);
    if (*has_printed_help)
        print_help(parser, command);
    poptFreeContext(parser);
    free(table);
    if (!ok)
        arguments_free(arguments);
    return ok;
}

static void free_list(ArgumentList *list) {
    EACH (text, *list)
        free(*text);
    free(list->items);
}

void arguments_free(Arguments *arguments) {
    free_list(&arguments->inputs);
    free_list(&arguments->presets);
    free_list(&arguments->versus_changes);
    free_list(&arguments->limits);
    free_list(&arguments->encoder_options);
    for (Game game = 0; game < GAME_COUNT; game++)
        free_list(&arguments->game_folders[game]);
    EACH (override, arguments->overrides) {
        free(override->key);
        free(override->value);
    }
    free(arguments->overrides.items);
    free(arguments->output_path);
    free(arguments->shot_path);
    free(arguments->sheet_path);
    free(arguments->depth_path);
    free(arguments->saved_mapping_path);
    free(arguments->frame_range);
    free(arguments->part);
    free(arguments->job_count);
    free(arguments->device);
    free(arguments->ui_scale);
    free(arguments->listed_events);
    free(arguments->table_name);
    free(arguments->bpm);
    *arguments = (Arguments){0};
}

ImportOptions arguments_import_options(const Arguments *arguments) {
    ImportOptions options = {.may_lack_level = arguments->needs_no_level};
    for (Game game = 0; game < GAME_COUNT; game++)
        options.game_folders.by_game[game] = argument_list_items(&arguments->game_folders[game]);
    return options;
}
