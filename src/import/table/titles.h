// What the title of a column says, whatever its letter case and punctuation.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { KEY_SIZE = 96 };

typedef struct {
    const char *text;   // as written
    char key[KEY_SIZE]; // its words in small letters, with a space between; less any unit
    char unit[16];      // in small letters; or empty
} ColumnTitle;

ColumnTitle title_of(const char *text);
void title_set_unit(ColumnTitle *title, const char *text);

enum { MEANS_PLACE = 1, MEANS_TURN = 2, MEANS_OTHER = 4 }; // the last, as a velocity does

// What is left of a key around its axis, or its word such as "yaw".
typedef struct {
    unsigned means;
    char owner[KEY_SIZE]; // the words that say neither, joined by underscores: "left_hand"
} Sense;

Sense title_sense(const char *key, size_t at, size_t length);
bool same_letters(const char *a, const char *b); // of two keys or owners, whatever is between them
int title_time_rank(const ColumnTitle *title);   // 0 if it is no time; more is likelier
bool title_counts_ticks(const ColumnTitle *title);
int title_entity_rank(const ColumnTitle *title); // of one that names things
int title_id_rank(const ColumnTitle *title);     // and of one that tells them apart
bool title_is_control(const ColumnTitle *title);
