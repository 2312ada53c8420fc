// Matches a wildcard pattern without recursion, by backtracking to its latest star.
#include "import/wildcard.h"

#include <stddef.h>

// Reads one byte of a pattern, or a backslash and the byte after it.
static unsigned char read_literal(const char **pattern) {
    if (**pattern == '\\' && (*pattern)[1])
        ++*pattern;
    const unsigned char literal = (unsigned char)**pattern;
    ++*pattern;
    return literal;
}

// `set` points after an opening bracket. Returns what follows the closing bracket, or NULL if there
// is none. A closing bracket that comes first is a member of the set.
static const char *match_set(const char *set, unsigned char byte, bool *is_match) {
    const bool is_negated = *set == '!' || *set == '^';
    const char *first_member = is_negated ? set + 1 : set;
    bool is_member = false;
    const char *at = first_member;
    while (*at && (*at != ']' || at == first_member)) {
        const unsigned char low = read_literal(&at);
        unsigned char high = low;
        if (at[0] == '-' && at[1] && at[1] != ']') {
            at++;
            high = read_literal(&at);
        }
        is_member |= low <= byte && byte <= high;
    }
    *is_match = is_member != is_negated;
    return *at ? at + 1 : NULL;
}

// Returns what follows the pattern's first element if that element matches `byte`, or else NULL.
static const char *match_element(const char *pattern, unsigned char byte) {
    if (!*pattern)
        return NULL;
    if (*pattern == '?')
        return pattern + 1;
    if (*pattern == '[') {
        bool is_match;
        const char *after_set = match_set(pattern + 1, byte, &is_match);
        if (after_set) // otherwise the bracket is a literal one
            return is_match ? after_set : NULL;
    }
    return read_literal(&pattern) == byte ? pattern : NULL;
}

bool wildcard_matches(const char *pattern, const char *text) {
    const char *pattern_after_star = NULL;
    const char *text_after_star = NULL;
    while (*text) {
        if (*pattern == '*') {
            pattern++;
            pattern_after_star = pattern;
            text_after_star = text;
            continue;
        }
        const char *rest = match_element(pattern, (unsigned char)*text);
        if (rest) {
            pattern = rest;
            text++;
        } else if (pattern_after_star) { // the star takes one more byte
            text_after_star++;
            pattern = pattern_after_star;
            text = text_after_star;
        } else {
            return false;
        }
    }
    while (*pattern == '*')
        pattern++;
    return !*pattern;
}
