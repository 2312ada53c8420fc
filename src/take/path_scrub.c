#include "take/path_scrub.h"

#include <stdio.h>
#include <string.h>

#include "take/declarations.h"
#include "take/properties.h"

#define SEPARATORS "/\\"

static bool is_rooted(const char *path) {
    bool has_drive = path[0] && path[1] == ':';
    return strspn(path, SEPARATORS "~") > 0 || has_drive || strncmp(path, "file:", 5) == 0;
}

const char *rt_scrub_path(const char *path) {
    bool is_private = is_rooted(path);
    const char *part = path;
    for (size_t length; part[length = strcspn(part, SEPARATORS)]; part += length + 1)
        is_private |= length == 2 && strncmp(part, "..", 2) == 0;
    return is_private ? part : path;
}

// A name like `wanted` that no asset has yet, for free().
static char *unused_name(AssetNames *names, const char *wanted) {
    size_t size = strlen(wanted) + sizeof " (2147483647)";
    char *name = malloc(size);
    if (!name)
        return NULL;
    const char *dot = strrchr(wanted, '.');
    int stem = (int)(dot ? (size_t)(dot - wanted) : strlen(wanted));
    int number = rt_name_map_find(&names->last_numbers, wanted);
    snprintf(name, size, "%s", wanted);
    while (rt_name_map_find(&names->last_numbers, name) >= 0)
        snprintf(name, size, "%.*s (%d)%s", stem, wanted, ++number, wanted + stem);
    if ((number < 0 || rt_name_map_try_set(&names->last_numbers, wanted, number)) &&
        rt_name_map_try_set(&names->last_numbers, name, 1))
        return name;
    free(name);
    return NULL;
}

const char *rt_asset_names_get(AssetNames *names, const char *given) {
    int place = rt_name_map_find(&names->indices, given);
    if (place >= 0)
        return names->stored_names.items[place];
    const char *wanted = rt_scrub_path(given);
    char *name = unused_name(names, *wanted ? wanted : "asset");
    if (!name || !TRY_PUSH(names->stored_names, name)) {
        free(name);
        return NULL;
    }
    return rt_name_map_try_set(&names->indices, given, (int)names->stored_names.count - 1) ? name
                                                                                           : NULL;
}

void rt_asset_names_free(AssetNames *names) {
    EACH (name, names->stored_names)
        free(*name);
    free(names->stored_names.items);
    rt_name_map_free(&names->indices);
    rt_name_map_free(&names->last_numbers);
    *names = (AssetNames){0};
}

// It copies properties of unknown types too, which rt_properties_next would pass over.
void rt_scrub_properties(AssetNames *names, ByteCursor props, Bytes *scrubbed) {
    while (props.remaining && !props.has_failed) {
        ByteCursor whole = props;
        const char *key = rt_cursor_read_text(&props);
        uint64_t type = rt_cursor_read_varint(&props);
        ByteCursor value = rt_cursor_read_sized(&props);
        const char *given = type == PROPERTY_TEXT && rt_property_names_asset(key)
                                ? rt_cursor_read_text(&value)
                                : NULL;
        const char *stored = given && !value.has_failed ? rt_asset_names_get(names, given) : NULL;
        if (stored)
            rt_properties_put_text(scrubbed, key, stored);
        else if (given && !value.has_failed)
            scrubbed->has_failed = true;
        else
            rt_bytes_put(scrubbed, whole.data, whole.remaining - props.remaining);
    }
}
