#include "base/inputs.h"

#include <glib.h>

#include "base/file.h"

static InputFiles *current;
static GMutex lock;

InputFiles *rt_inputs_use(InputFiles *files) {
    g_mutex_lock(&lock);
    InputFiles *previous = current;
    current = files;
    g_mutex_unlock(&lock);
    return previous;
}

void rt_inputs_add(const char *path) {
    g_mutex_lock(&lock);
    if (current && rt_names_find(&current->known, path) < 0) {
        rt_names_set(&current->known, path, 0);
        PUSH(current->paths, rt_copy_text(path));
    }
    g_mutex_unlock(&lock);
}

bool rt_is_input(const char *path) {
    g_mutex_lock(&lock);
    bool is_input = current && rt_inputs_contain(current, path);
    g_mutex_unlock(&lock);
    return is_input;
}

bool rt_inputs_contain(const InputFiles *files, const char *path) {
    if (!rt_is_file(path))
        return false;
    EACH (input, files->paths) {
        if (rt_same_file(path, *input))
            return true;
    }
    return false;
}

void rt_inputs_free(InputFiles *files) {
    EACH (path, files->paths)
        free(*path);
    free(files->paths.items);
    rt_names_free(&files->known);
    *files = (InputFiles){0};
}
