// Searches lists of words for whole texts, substrings, prefixes and suffixes.
#include "import/table/words.h"

#include <string.h>

#include "base/choices.h"

bool same_letters(const char *a, const char *b) {
    while (true) {
        a += strspn(a, " _");
        b += strspn(b, " _");
        if (*a != *b || !*a)
            return *a == *b;
        a++;
        b++;
    }
}

int word_rank(WordList words, const char *text) {
    for (int i = 0; words[i]; i++) {
        if (same_letters(words[i], text))
            return rt_choices_count(words) - i;
    }
    return 0;
}

bool is_any_word(WordList words, const char *text) {
    return word_rank(words, text) > 0;
}

bool contains_any_word(WordList words, const char *text) {
    for (int i = 0; words[i]; i++) {
        if (strstr(text, words[i]))
            return true;
    }
    return false;
}

AffixMatch longest_affix(WordList words, const char *text, size_t length, AffixSide side,
                         size_t min_length) {
    AffixMatch best = {0};
    for (int i = 0; words[i]; i++) {
        const size_t word_length = strlen(words[i]);
        const bool fits =
            word_length == length || (word_length < length && word_length >= min_length);
        if (!fits || word_length <= best.length)
            continue;
        const char *affix = side == AFFIX_SUFFIX ? text + length - word_length : text;
        if (strncmp(affix, words[i], word_length) == 0)
            best = (AffixMatch){.length = word_length, .index = i};
    }
    return best;
}
