// How a failure or a warning travels from where it happens to whoever shows it.
//
// The symbols of base/, feel/, take/ and record/ begin with rt_, because games link much of those
// folders statically.
#pragma once

#include <stdbool.h>

#ifdef __MINGW32__
#define PRINTF_STYLE gnu_printf // the build asks for MinGW's own printf, which is C99's
#else
#define PRINTF_STYLE printf
#endif
// Has the compiler check a function's arguments against the format at `index`, counted from 1.
#define PRINTF_LIKE(index) __attribute__((format(PRINTF_STYLE, index, (index) + 1)))

typedef enum { NOTE_INFO, NOTE_WARNING } NoteKind;

// All zeroes is a report that keeps failures, and ignores warnings and notes.
typedef struct {
    char message[1024]; // the latest failure, on one line
    // Receives warnings and notes as they happen. May be NULL.
    void (*listener)(void *user, NoteKind kind, const char *text);
    void *user; // passed to the listener
} Report;

// Records the cause of a failure. Evaluates to false, for `return rt_fail(...)`.
#define rt_fail(...) (rt_set_error(__VA_ARGS__), rt_false())
// Puts the place of a failure, and a colon, before the recorded cause. Evaluates to false.
#define rt_fail_in(...) (rt_add_context(__VA_ARGS__), rt_false())
#define rt_warn(report, ...) rt_notify(report, NOTE_WARNING, __VA_ARGS__)
#define rt_note(report, ...) rt_notify(report, NOTE_INFO, __VA_ARGS__)

void rt_set_error(Report *report, const char *format, ...) PRINTF_LIKE(2);
void rt_add_context(Report *report, const char *format, ...) PRINTF_LIKE(2);
void rt_notify(Report *report, NoteKind kind, const char *format, ...) PRINTF_LIKE(3);

// Unlike a plain `false`, this draws no warning where the value of rt_fail is not used.
static inline bool rt_false(void) {
    return false;
}

// Replaces control characters, so that a name from a file cannot break a line or drive a terminal.
void rt_make_printable(char *text);
