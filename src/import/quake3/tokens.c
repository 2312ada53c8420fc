// Reads tokens as the game does, except that a brace needs no spaces round it.
#include "import/quake3/tokens.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "base/encoding.h"

Tokenizer tokenizer_start(const char *text) {
    return (Tokenizer){.rest = rt_skip_bom(text)};
}

// For the game, any byte that is not ASCII is a space too.
static bool is_space(char character) {
    return character && !g_ascii_isgraph(character);
}

static bool is_line_end(char character) {
    return character == '\n' || character == '\r';
}

static const char *skip_space(const char *at, bool stays_in_line) {
    while (!(stays_in_line && is_line_end(*at))) {
        if (is_space(*at)) {
            at++;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            for (at += 2; *at && !(at[0] == '*' && at[1] == '/');)
                at++;
            at += *at ? 2 : 0;
        } else {
            break;
        }
    }
    return at;
}

static bool is_brace(char character) {
    return character == '{' || character == '}';
}

// A brace always starts a line of its own, so that `{ map x }` is read as it looks.
static bool read_token(Tokenizer *tokens, bool stays_in_line) {
    const char *start = skip_space(tokens->rest, stays_in_line);
    tokens->rest = start;
    tokens->token[0] = '\0';
    if (!*start || is_line_end(*start) || (stays_in_line && is_brace(*start)))
        return false;
    const bool is_quoted = *start == '"';
    size_t length = 1;
    if (is_quoted) {
        start++;
        length = strcspn(start, "\"");
    } else if (!is_brace(*start)) {
        while (start[length] && !is_space(start[length]) &&
               !(start[length] == '/' && start[length + 1] == '/'))
            length++;
    }
    tokens->rest = start + length + (is_quoted && start[length]);
    length = MIN(length, sizeof tokens->token - 1);
    memcpy(tokens->token, start, length);
    tokens->token[length] = '\0';
    return true;
}

bool tokenizer_next(Tokenizer *tokens) {
    return read_token(tokens, false);
}

bool tokenizer_next_in_line(Tokenizer *tokens) {
    return read_token(tokens, true);
}

void tokenizer_skip_line(Tokenizer *tokens) {
    while (tokenizer_next_in_line(tokens))
        continue;
}

bool token_is(const Tokenizer *tokens, const char *word) {
    return g_ascii_strcasecmp(tokens->token, word) == 0;
}

double tokenizer_number(Tokenizer *tokens) {
    const double max_number = 1e7;
    while (tokenizer_next_in_line(tokens) && (token_is(tokens, "(") || token_is(tokens, ")")))
        continue;
    const double number = g_ascii_strtod(tokens->token + (tokens->token[0] == '('), NULL);
    return fabs(number) <= max_number ? number : 0;
}
