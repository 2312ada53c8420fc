// A short hash of texts and files.
#pragma once

#include "media/film_part.h"

typedef struct AVSHA Digest;

Digest *digest_create(void);
void digest_add_text(Digest *digest, const char *text);
void digest_add_file(Digest *digest, const char *path); // its content; nothing if it cannot be read
void digest_finish(Digest *digest, char text[FINGERPRINT_SIZE]); // and frees it
