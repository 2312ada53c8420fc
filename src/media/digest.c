#include "media/digest.h"

#include <libavutil/sha.h>

#include "io/read.h"
#include "media/libav.h"

Digest *digest_create(void) {
    Digest *digest = libav_check_allocation(av_sha_alloc());
    av_sha_init(digest, 160);
    return digest;
}

void digest_add_text(Digest *digest, const char *text) {
    av_sha_update(digest, (const uint8_t *)text, strlen(text) + 1);
}

void digest_add_file(Digest *digest, const char *path) {
    FILE *file = io_open_input(path, &(Report){0});
    uint8_t block[1 << 14];
    for (size_t size; file && (size = fread(block, 1, sizeof block, file));)
        av_sha_update(digest, block, size);
    if (file)
        fclose(file);
}

void digest_finish(Digest *digest, char text[FINGERPRINT_SIZE]) {
    uint8_t bytes[20];
    av_sha_final(digest, bytes);
    av_free(digest);
    for (size_t i = 0; 2 * i + 1 < FINGERPRINT_SIZE; i++)
        snprintf(text + 2 * i, 3, "%02x", bytes[i]);
}
