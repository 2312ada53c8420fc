#include "io/input_files.h"

#include <glib.h>

#include "io/read.h"

static InputFiles *current;
static GMutex lock;

InputFiles *input_files_set_current(InputFiles *files) {
    g_mutex_lock(&lock);
    InputFiles *previous = current;
    current = files;
    g_mutex_unlock(&lock);
    return previous;
}

void input_files_add_to_current(const char *path) {
    g_mutex_lock(&lock);
    if (current && rt_name_map_find(&current->path_index, path) < 0) {
        rt_name_map_set(&current->path_index, path, 0);
        PUSH(current->paths, rt_copy_text(path));
    }
    g_mutex_unlock(&lock);
}

bool input_files_current_contains(const char *path) {
    g_mutex_lock(&lock);
    bool is_input = current && input_files_contain(current, path);
    g_mutex_unlock(&lock);
    return is_input;
}

bool input_files_contain(const InputFiles *files, const char *path) {
    if (!os_is_file(path))
        return false;
    EACH (input, files->paths) {
        if (os_is_same_file(path, *input))
            return true;
    }
    return false;
}

void input_files_free(InputFiles *files) {
    EACH (path, files->paths)
        free(*path);
    free(files->paths.items);
    rt_name_map_free(&files->path_index);
    *files = (InputFiles){0};
}
