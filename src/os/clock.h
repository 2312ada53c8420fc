// The system's clocks, for progress, playback and autosaves. No picture depends on them.
#pragma once

#include <stdint.h>

// Seconds since an arbitrary start. The count never jumps or runs backwards.
double os_steady_seconds(void);
// Whole seconds since the start of 1970, in UTC.
int64_t os_calendar_seconds(void);
// Formats a calendar time in the user's time zone, with the codes of strftime. Returns memory for
// free(), which is empty if the time is outside the years 1 to 9999.
char *os_format_local_time(int64_t calendar_seconds, const char *format);
void os_sleep(double seconds);
