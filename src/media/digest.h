// A short hash of texts and files, for a film's fingerprint.
#pragma once

#include "media/film_part.h"

typedef struct AVSHA Digest;

Digest *digest_create(void);
void digest_destroy(Digest *digest);
void digest_add_text(Digest *digest, const char *text);
// Adds the file's content, or nothing if it cannot be read.
void digest_add_file(Digest *digest, const char *path);
// Writes the hash in hexadecimal. Nothing more may be added afterwards.
void digest_finish(Digest *digest, char fingerprint[FINGERPRINT_SIZE]);
