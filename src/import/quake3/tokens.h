// Splits the game's text files into tokens: words between spaces, or text in quotes. `//` and `/*
// */` are comments.
#pragma once

#include <stdbool.h>

enum { QUAKE_TOKEN_SIZE = 256 }; // a longer token is cut

typedef struct {
    const char *rest;
    char token[QUAKE_TOKEN_SIZE]; // the latest; empty if there was none
} Tokenizer;

// Skips any byte order mark. The text must outlive the tokenizer.
Tokenizer tokenizer_start(const char *text);
// Each returns false if there is no further token: in the text, or in the line.
bool tokenizer_next(Tokenizer *tokens);
bool tokenizer_next_in_line(Tokenizer *tokens);
void tokenizer_skip_line(Tokenizer *tokens);
// Whether the latest token is this word, in any letter case.
bool token_is(const Tokenizer *tokens, const char *word);
// The line's next number, which may be in brackets. It is 0 if there is none, or if it is absurdly
// large.
double tokenizer_number(Tokenizer *tokens);
