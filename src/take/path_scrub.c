// Cuts private folders from the names of assets, and keeps the shortened names distinct.
#include "take/path_scrub.h"

#include <stdio.h>
#include <string.h>

#include "take/declarations.h"
#include "take/properties.h"

#define SEPARATORS "/\\"

static bool is_absolute_on_any_system(const char *path) {
    bool has_drive = path[0] && path[1] == ':';
    return strspn(path, SEPARATORS "~") > 0 || has_drive || strncmp(path, "file:", 5) == 0;
}

const char *rt_scrub_path(const char *path) {
    bool is_private = is_absolute_on_any_system(path);
    const char *part = path;
    size_t length = strcspn(part, SEPARATORS);
    while (part[length]) {
        is_private |= length == 2 && strncmp(part, "..", 2) == 0;
        part += length + 1;
        length = strcspn(part, SEPARATORS);
    }
    return is_private ? part : path;
}

// A name like `wanted` that no asset has yet, for free().
static char *unused_name(AssetNames *names, const char *wanted) {
    size_t size = strlen(wanted) + sizeof " (2147483647)";
    char *name = malloc(size);
    if (!name)
        return NULL;
    const char *dot = strrchr(wanted, '.');
    int stem_length = (int)(dot ? (size_t)(dot - wanted) : strlen(wanted));
    int number = rt_name_map_find(&names->last_numbers, wanted);
    snprintf(name, size, "%s", wanted);
    while (rt_name_map_find(&names->last_numbers, name) >= 0) {
        number++;
        snprintf(name, size, "%.*s (%d)%s", stem_length, wanted, number, wanted + stem_length);
    }
    // `number` is -1 if `wanted` itself was free. The new name counts as number 1 of its own kind,
    // so that the next asset to want it gets "(2)".
    if ((number < 0 || rt_name_map_try_set(&names->last_numbers, wanted, number)) &&
        rt_name_map_try_set(&names->last_numbers, name, 1))
        return name;
    free(name);
    return NULL;
}

const char *rt_asset_names_get(AssetNames *names, const char *given_name) {
    int index = rt_name_map_find(&names->indices, given_name);
    if (index >= 0)
        return names->stored_names.items[index];
    const char *wanted = rt_scrub_path(given_name);
    char *name = unused_name(names, *wanted ? wanted : "asset");
    if (!name || !TRY_PUSH(names->stored_names, name)) {
        free(name);
        return NULL;
    }
    index = (int)names->stored_names.count - 1;
    return rt_name_map_try_set(&names->indices, given_name, index) ? name : NULL;
}

void rt_asset_names_free(AssetNames *names) {
    EACH (name, names->stored_names)
        free(*name);
    free(names->stored_names.items);
    rt_name_map_free(&names->indices);
    rt_name_map_free(&names->last_numbers);
    *names = (AssetNames){0};
}

// This parses the properties itself, so as to copy those of unknown types too, which
// rt_properties_next would skip.
void rt_scrub_properties(AssetNames *names, ByteCursor properties, Bytes *scrubbed) {
    while (properties.remaining && !properties.has_failed) {
        ByteCursor property_start = properties;
        const char *key = rt_cursor_read_text(&properties);
        uint64_t type = rt_cursor_read_varint(&properties);
        ByteCursor value = rt_cursor_read_sized(&properties);
        const bool names_asset = type == PROPERTY_TEXT && rt_property_names_asset(key);
        const char *given_name = names_asset ? rt_cursor_read_text(&value) : NULL;
        if (!given_name || value.has_failed) {
            rt_bytes_put(scrubbed, property_start.data,
                         property_start.remaining - properties.remaining);
            continue;
        }
        const char *stored_name = rt_asset_names_get(names, given_name);
        if (stored_name)
            rt_properties_put_text(scrubbed, key, stored_name);
        else
            scrubbed->has_failed = true;
    }
}
