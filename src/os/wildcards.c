// Matches a pattern against the disk, one name at a time.
#include "os/wildcards.h"

#include <glib.h>
#include <string.h>

#include "base/sort.h"
#include "os/file.h"
#include "os/path.h"

static bool name_matches(const char *pattern, const char *name) {
    if ((name[0] == '.' && pattern[0] != '.') || !g_utf8_validate(name, -1, NULL))
        return false;
    char *lower_pattern = g_utf8_strdown(pattern, -1);
    char *lower_name = g_utf8_strdown(name, -1);
    const bool is_match = g_pattern_match_simple(lower_pattern, lower_name);
    g_free(lower_name);
    g_free(lower_pattern);
    return is_match;
}

static int compare_names(const void *first, const void *second) {
    return os_path_compare_naturally(*(char *const *)first, *(char *const *)second);
}

// The first `plain_length` bytes of `pattern` are a folder, and are not searched for wildcards.
static void add_matches(StringList *paths, const char *pattern, size_t plain_length) {
    const char *start = strpbrk(pattern + plain_length, "*?");
    if (!start) {
        if (os_exists(pattern))
            PUSH(*paths, rt_copy_text(pattern));
        return;
    }
    const char *end = start;
    while (start > pattern && !os_path_is_separator(start[-1]))
        start--;
    while (*end && !os_path_is_separator(*end))
        end++;
    char *folder = rt_format("%.*s", (int)(start - pattern), pattern);
    char *name_pattern = rt_format("%.*s", (int)(end - start), start);
    StringList names = os_folder_list(*folder ? folder : ".");
    stable_sort(names.items, names.count, sizeof *names.items, compare_names);
    EACH (name, names) {
        if (!name_matches(name_pattern, *name))
            continue;
        char *narrower_pattern = rt_format("%s%s%s", folder, *name, end);
        add_matches(paths, narrower_pattern, strlen(folder) + strlen(*name));
        free(narrower_pattern);
    }
    string_list_free(&names);
    free(name_pattern);
    free(folder);
}

StringList os_expand_wildcards(const char *pattern) {
    static const char extended_prefix[] = "\\\\?\\"; // of Windows, whose ? is no wildcard
    StringList paths = {0};
    if (strpbrk(pattern, "*?") && g_utf8_validate(pattern, -1, NULL))
        add_matches(&paths, pattern,
                    g_str_has_prefix(pattern, extended_prefix) ? strlen(extended_prefix) : 0);
    if (!paths.count)
        PUSH(paths, rt_copy_text(pattern));
    return paths;
}
