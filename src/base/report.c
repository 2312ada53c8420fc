#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void rt_make_printable(char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == 0x7f)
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
    char place[sizeof report->message / 2];
    char cause[sizeof report->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    memcpy(cause, report->message, sizeof cause);
    rt_set_error(report, "%s: %s", place, cause);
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
