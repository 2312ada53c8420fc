// How a failure or a warning travels from where it happens to whoever shows it.
//
// Symbols from base/ down to record/ begin with rt_, because games link those folders statically.
#pragma once

#include <stdbool.h>

#ifdef __MINGW32__
#define PRINTF_STYLE gnu_printf // the build asks for MinGW's own printf, which is C99's
#else
#define PRINTF_STYLE printf
#endif
#define PRINTF_LIKE(index) __attribute__((format(PRINTF_STYLE, index, (index) + 1)))

typedef enum { NOTE_INFO, NOTE_WARNING } NoteKind;

typedef struct {
    char message[1024]; // the last failure, on one line
    // Hears warnings and notes as they happen. May be NULL.
    void (*listener)(void *user, NoteKind kind, const char *text);
    void *user;
} Report;

void rt_set_error(Report *report, const char *format, ...) PRINTF_LIKE(2);
void rt_add_context(Report *report, const char *format, ...) PRINTF_LIKE(2);
void rt_notify(Report *report, NoteKind kind, const char *format, ...) PRINTF_LIKE(3);

static inline bool rt_false(void) {
    return false;
}

// Records the cause of a failure. Evaluates to false, for `return rt_fail(...)`.
#define rt_fail(...) (rt_set_error(__VA_ARGS__), rt_false())
// Puts "place: " before the recorded cause. Evaluates to false.
#define rt_fail_in(...) (rt_add_context(__VA_ARGS__), rt_false())
#define rt_warn(report, ...) rt_notify(report, NOTE_WARNING, __VA_ARGS__)
#define rt_note(report, ...) rt_notify(report, NOTE_INFO, __VA_ARGS__)

// Replaces control characters, so that a name from a file cannot break a line or drive a terminal.
void rt_make_printable(char *text);
