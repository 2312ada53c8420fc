// Hashes with SHA-1, and keeps the first few bytes.
#include "media/digest.h"

#include <libavutil/sha.h>
#include <string.h>

#include "av/libav.h"
#include "io/read.h"

enum { SHA1_BITS = 160, READ_BUFFER_BYTES = 1 << 14 };

Digest *digest_create(void) {
    Digest *digest = libav_check_allocation(av_sha_alloc());
    av_sha_init(digest, SHA1_BITS);
    return digest;
}

void digest_destroy(Digest *digest) {
    av_free(digest);
}

// The terminator is included, so that it matters where one text ends and the next begins.
void digest_add_text(Digest *digest, const char *text) {
    av_sha_update(digest, (const uint8_t *)text, strlen(text) + 1);
}

void digest_add_file(Digest *digest, const char *path) {
    FILE *stream = io_open_input(path, &(Report){0});
    if (!stream)
        return;
    uint8_t buffer[READ_BUFFER_BYTES];
    size_t size;
    do {
        size = fread(buffer, 1, sizeof buffer, stream);
        av_sha_update(digest, buffer, size);
    } while (size == sizeof buffer);
    fclose(stream);
}

void digest_finish(Digest *digest, char fingerprint[FINGERPRINT_SIZE]) {
    uint8_t hash[SHA1_BITS / 8];
    av_sha_final(digest, hash);
    for (size_t i = 0; i < FINGERPRINT_LENGTH / 2; i++)
        snprintf(fingerprint + 2 * i, FINGERPRINT_SIZE - 2 * i, "%02x", hash[i]);
}
