#include "ffmpeg_tools.h"

const char *ffprobe_entries(const char *path, const char *entries) {
    CHECK(run_shell("ffprobe -v error -count_frames -show_entries %s -of csv=p=0 'file:%s' >probed",
                    entries, path) == 0);
    return read_text("probed");
}

const Bytes *ffmpeg_decode(const char *path, const char *options) {
    static Bytes bytes;
    rt_bytes_free(&bytes);
    CHECK(run_shell("ffmpeg -v error -y -i 'file:%s' %s raw", path, options) == 0);
    CHECK(io_read_file("raw", &bytes, &test_report));
    return &bytes;
}

bool files_decode_identically(const char *a, const char *b) {
    for (int i = 0; i < 2; i++)
        CHECK(run_shell("ffmpeg -v error -y -i '%s' -map 0 -f streamhash %d.hash", i ? b : a, i) ==
              0);
    return run_shell("test -s 0.hash && cmp -s 0.hash 1.hash") == 0;
}
