// What the *_windows.c files share. Each includes this file first.
//
// They use no GLib, so that they can be compiled and linted with MinGW's headers alone.
#pragma once

#define WIN32_LEAN_AND_MEAN
#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0A00 // NOLINT(bugprone-reserved-identifier): asks for Windows 10
#include <windows.h>

#include <stdbool.h>
#include <stdio.h>
#include <wchar.h>

// How a path starts in the extended form.
#define WINDOWS_EXTENDED_PREFIX L"\\\\?\\"
#define WINDOWS_EXTENDED_SHARE_PREFIX L"\\\\?\\UNC\\"
enum { WINDOWS_MAX_PATH_LENGTH = 32768 }; // in that form

// These two convert between UTF-8 and UTF-16, and return memory for free().
wchar_t *windows_wide_text(const char *text);
char *windows_utf8_text(const wchar_t *text);
bool windows_has_prefix(const wchar_t *text, const wchar_t *prefix);

// Sets errno from the system's latest error, and returns false.
bool windows_fail_with_errno(void);

// Makes a path absolute, in the extended form that has no limit of 260 characters, for free().
// Returns NULL and sets errno for a path that names an alternate data stream.
wchar_t *windows_extended_path(const char *path);
// Whether a result of that function names a device, as NUL and CON do in any folder.
bool windows_is_device_path(const wchar_t *extended_path);
// CreateFile, for a file or a folder that others may go on reading, writing, renaming and removing.
// Returns NULL and sets errno on failure.
HANDLE windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags);
// Takes over the handle. `mode` is as for fopen.
FILE *windows_stream_of_handle(HANDLE handle, const char *mode);
HANDLE windows_handle_of_stream(FILE *stream);
// Creates a file among the temporary files, which goes when its last handle is closed, however the
// program ends. Sets `*path`, for free(). Returns NULL and sets errno on failure.
FILE *windows_create_temporary_file(char **path);
// A name that no other program is likely to choose, for free().
char *windows_unique_name(void);
