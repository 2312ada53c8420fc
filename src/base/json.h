// JSON as Retake's files use it: strict about repeated keys, and exact about numbers.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/report.h"

enum { JSON_MAX_MIB = 8 }; // of a file. Parsed, JSON can take seventy times the room of its text

// Parses one object. Every number becomes a real. A failure gives the column, and the line if the
// text has several.
json_t *rt_json_parse(const char *text, size_t size, Report *report);
// The same for a file, which may open with a byte order mark. A failure names it.
json_t *json_file_load(const char *path, Report *report);
// Any value as people type it, with .5 and +2 for numbers; or NULL.
json_t *rt_json_parse_user_input(const char *text);
// The shortest text that reads back as the same double.
void rt_json_write_number(FILE *stream, double value);
// Writes a value on one line, its numbers as rt_json_write_number does.
void rt_json_write(FILE *stream, json_t *value);
json_t *rt_json_number_array(const double *values, size_t count);
// Sets "a.b.c" in nested objects, creating them as needed. Takes the caller's reference.
void rt_json_set_path(json_t *object, const char *path, json_t *value);
json_t *rt_json_get_path(const json_t *object, const char *path); // NULL if it is absent
// Removes it, and the objects that this leaves empty.
void rt_json_remove_path(json_t *object, const char *path);
