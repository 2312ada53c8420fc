// Runs ffmpeg and ffprobe, through files in the scratch folder.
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

static void write_stream_hashes(const char *path, const char *hash_path) {
    CHECK(run_shell("ffmpeg -v error -y -i '%s' -map 0 -f streamhash %s", path, hash_path) == 0);
}

bool files_decode_identically(const char *a, const char *b) {
    write_stream_hashes(a, "0.hash");
    write_stream_hashes(b, "1.hash");
    return run_shell("test -s 0.hash && cmp -s 0.hash 1.hash") == 0;
}
