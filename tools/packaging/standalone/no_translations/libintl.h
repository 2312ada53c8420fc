// The functions of gettext that GLib calls, for a program that has no translations.
#pragma once

#include <locale.h>

#ifndef LC_MESSAGES
#define LC_MESSAGES LC_ALL
#endif

// The attribute lets the compiler check a translated format.
char *gettext(const char *text) __attribute__((format_arg(1)));
char *dgettext(const char *domain, const char *text) __attribute__((format_arg(2)));
char *dcgettext(const char *domain, const char *text, int category) __attribute__((format_arg(2)));
char *ngettext(const char *singular, const char *plural, unsigned long count)
    __attribute__((format_arg(1), format_arg(2)));
char *dngettext(const char *domain, const char *singular, const char *plural, unsigned long count)
    __attribute__((format_arg(2), format_arg(3)));
char *textdomain(const char *domain);
char *bindtextdomain(const char *domain, const char *folder);
char *bind_textdomain_codeset(const char *domain, const char *codeset);
