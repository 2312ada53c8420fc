// Comparing text with lists of known words. Letter case matters.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A list ends with NULL, and has its likeliest word first.
typedef const char *const *WordList;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Whether the two are equal once their spaces and underscores are ignored.
bool same_letters(const char *a, const char *b);
// 0 if no word has the same letters as `text`. Otherwise the last word gives 1, the one before it
// 2, and so on.
int word_rank(WordList words, const char *text);
bool is_any_word(WordList words, const char *text); // whether that rank is above 0
// Whether any of the words occurs anywhere in `text`.
bool contains_any_word(WordList words, const char *text);

typedef enum { AFFIX_PREFIX, AFFIX_SUFFIX } AffixSide;

typedef struct {
    size_t length; // 0 if there is no match
    int index;     // in the list
} AffixMatch;

// The longest word that the first `length` bytes of `text` start or end with. A word that is
// shorter than `min_length` matches only if it is the whole of those bytes.
AffixMatch longest_affix(WordList words, const char *text, size_t length, AffixSide side,
                         size_t min_length);
