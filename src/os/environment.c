// The environment, through GLib, which converts it to and from UTF-8 where the system needs that.
#include "os/environment.h"

#include <glib.h>

#include "base/memory.h"

const char *os_environment_get(const char *name) {
    return g_getenv(name);
}

void os_environment_set(const char *name, const char *value) {
    if (!g_setenv(name, value, true))
        rt_out_of_memory();
}

void os_environment_set_default(const char *name, const char *value) {
    if (!g_getenv(name))
        os_environment_set(name, value);
}

void os_environment_unset(const char *name) {
    g_unsetenv(name);
}

const char *os_home_folder_or_default(void) {
    return g_get_home_dir();
}

const char *os_settings_folder(void) {
    return g_get_user_config_dir();
}

const char *os_host_name(void) {
    return g_get_host_name();
}
