// JSON as Retake's files use it: strict about repeated keys, and exact about numbers.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdio.h>

#include "base/report.h"
#include "base/string_list.h"

// The size of the largest JSON file that is read. Once parsed, JSON can take seventy times the room
// of its text.
enum { JSON_MAX_MIB = 8 };

// Parses one object, in which every number becomes a real. Returns a new reference, or NULL on
// failure. The message of a syntax error gives the column, and the line if the text has several.
json_t *rt_json_parse(const char *text, size_t size, Report *report);
// Parses any value as people type it, so .5 and +2 are numbers. Returns a new reference, or NULL.
json_t *rt_json_parse_user_input(const char *text);

// These two write a number as the shortest text that reads back as the same double.
void rt_json_append_number(GString *text, double value);
void rt_json_write_number(FILE *stream, double value);
// These two write a value on one line, with its numbers in that form.
void rt_json_append(GString *text, json_t *value);
void rt_json_write(FILE *stream, json_t *value);

json_t *rt_json_number_array(const double *values, size_t count); // a new reference

// These two copy a list of strings, which need not be UTF-8. The first returns a new reference.
json_t *rt_json_from_string_list(const StringList *list);
StringList rt_json_to_string_list(const json_t *array);

// A path such as "a.b.c" names a value inside nested objects.

// Returns a borrowed reference, or NULL if the value is absent.
json_t *rt_json_get_path(const json_t *object, const char *path);
// Creates the objects on the way as needed. Like jansson's functions that end in _new, it takes the
// caller's reference to `value`.
void rt_json_set_path(json_t *object, const char *path, json_t *value);
// Removes the value, and the objects that this leaves empty.
void rt_json_remove_path(json_t *object, const char *path);
