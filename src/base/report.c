// Formatting failures, warnings and notes.
#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { ASCII_DELETE = 0x7f };

void rt_make_printable(char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == ASCII_DELETE)
            *text = '?';
    }
}

void rt_set_error(Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->message, sizeof report->message, format, arguments);
    va_end(arguments);
    rt_make_printable(report->message);
}

void rt_add_context(Report *report, const char *format, ...) {
    char context[sizeof report->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    char cause[sizeof report->message];
    memcpy(cause, report->message, sizeof cause);
    rt_set_error(report, "%s: %s", context, cause);
}

void rt_notify(Report *report, NoteKind kind, const char *format, ...) {
    if (!report->listener)
        return;
    char text[sizeof report->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    rt_make_printable(text);
    report->listener(report->user, kind, text);
}
