// The list of files that a job has read.
#include "io/input_files.h"

#include <assert.h>

#include "os/file.h"
#include "os/thread.h"

static OsMutex mutex; // guards the two variables below, and the current list's content
static InputFiles *current_files;
static bool is_paused;

bool input_files_contain(const InputFiles *files, const char *path) {
    if (!os_is_file(path))
        return false;
    EACH (input_path, files->paths) {
        if (os_is_same_file(path, *input_path))
            return true;
    }
    return false;
}

void input_files_free(InputFiles *files) {
    string_list_free(&files->paths);
    rt_name_map_free(&files->path_index);
}

InputFiles *input_files_set_current(InputFiles *files) {
    os_mutex_lock(&mutex);
    InputFiles *previous_files = current_files;
    current_files = files;
    os_mutex_unlock(&mutex);
    return previous_files;
}

void input_files_add_to_current(const char *path) {
    os_mutex_lock(&mutex);
    if (current_files && !is_paused && rt_name_map_find(&current_files->path_index, path) < 0) {
        rt_name_map_set(&current_files->path_index, path, 0);
        PUSH(current_files->paths, rt_copy_text(path));
    }
    os_mutex_unlock(&mutex);
}

bool input_files_current_contains(const char *path) {
    os_mutex_lock(&mutex);
    const bool is_input = current_files && !is_paused && input_files_contain(current_files, path);
    os_mutex_unlock(&mutex);
    return is_input;
}

static void set_paused(bool should_pause) {
    os_mutex_lock(&mutex);
    assert(is_paused != should_pause);
    is_paused = should_pause;
    os_mutex_unlock(&mutex);
}

void input_files_pause(void) {
    set_paused(true);
}

void input_files_resume(void) {
    set_paused(false);
}
