#include "probe.h"

const char *probe(const char *path, const char *entries) {
    CHECK(shell("ffprobe -v error -count_frames -show_entries %s -of csv=p=0 'file:%s' >probed",
                entries, path) == 0);
    return read_text("probed");
}

const Bytes *decoded(const char *path, const char *options) {
    static Bytes bytes;
    rt_bytes_free(&bytes);
    CHECK(shell("ffmpeg -v error -y -i 'file:%s' %s raw", path, options) == 0);
    CHECK(rt_read_file("raw", &bytes, &heard));
    return &bytes;
}

bool play_alike(const char *a, const char *b) {
    for (int i = 0; i < 2; i++)
        CHECK(shell("ffmpeg -v error -y -i '%s' -map 0 -f streamhash %d.hash", i ? b : a, i) == 0);
    return shell("test -s 0.hash && cmp -s 0.hash 1.hash") == 0;
}
