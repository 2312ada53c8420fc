// The system's clocks, through GLib.
#include "os/clock.h"

#include <glib.h>

#include "base/memory.h"

double os_steady_seconds(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

int64_t os_calendar_seconds(void) {
    return g_get_real_time() / G_USEC_PER_SEC;
}

char *os_format_local_time(int64_t calendar_seconds, const char *format) {
    GDateTime *time = g_date_time_new_from_unix_local(calendar_seconds);
    if (!time)
        return rt_copy_text("");
    char *formatted = g_date_time_format(time, format);
    char *text = rt_copy_text(formatted ? formatted : "");
    g_free(formatted);
    g_date_time_unref(time);
    return text;
}

void os_sleep(double seconds) {
    g_usleep((gulong)(seconds * G_USEC_PER_SEC));
}
