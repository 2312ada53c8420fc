// The fuzz targets' scratch folder, and the helpers that their mutators share.
#include "harness.h"

#include <ftw.h>
#include <string.h>
#include <sys/stat.h>

#include "io/read.h"

enum { MAX_OPEN_FOLDERS = 8 }; // for nftw

static char *scratch, *last_written_path;

static void exit_with_error(const char *path) {
    perror(path);
    exit(2);
}

const char *fuzz_write_file(const char *name, ByteCursor content) {
    free(last_written_path);
    last_written_path = rt_format("%s/%s", scratch, name);
    FILE *file = fopen(last_written_path, "wb");
    if (!file || (content.remaining && !fwrite(content.data, content.remaining, 1, file)) ||
        fclose(file) != 0)
        exit_with_error(last_written_path);
    return last_written_path;
}

bool fuzz_restore_fixture(const char *name) {
    char *path = rt_format(FUZZ_FIXTURES "/%s", name);
    Bytes content = {0};
    bool exists = !strstr(name, "..") && io_read_file(path, &content, &(Report){0});
    if (exists)
        fuzz_write_file(name, rt_bytes_cursor(&content));
    rt_bytes_free(&content);
    free(path);
    return exists;
}

// A callback of nftw, which returns 0 to go on.
static int copy_fixture(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    // The path within the fixtures. Below the top folder, a slash is skipped too.
    const char *name = path + strlen(FUZZ_FIXTURES) + (place->level > 0);
    if (kind != FTW_D)
        return !fuzz_restore_fixture(name);
    char *folder = rt_format("%s/%s", scratch, name);
    int failed = place->level > 0 && mkdir(folder, 0777) != 0;
    free(folder);
    return failed;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    const char *temporary = getenv("TMPDIR");
    scratch = rt_format("%s/retake-fuzz-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(scratch) || atexit(remove_scratch) != 0 ||
        nftw(FUZZ_FIXTURES, copy_fixture, MAX_OPEN_FOLDERS, FTW_PHYS) != 0)
        exit_with_error(scratch);
    setenv("RETAKE_CONFINE", "1", 1); // so that no input names one of the machine's own files
    return 0;
}

char *fuzz_read_line(ByteCursor *input) {
    const uint8_t *end = input->remaining ? memchr(input->data, '\n', input->remaining) : NULL;
    if (!end)
        return rt_copy_text("");
    ByteCursor line = rt_cursor_read(input, (uint64_t)(end + 1 - input->data));
    char *text = rt_alloc(line.remaining, 1); // zeroed, so a NUL replaces the newline
    return memcpy(text, line.data, line.remaining - 1);
}

size_t fuzz_random_below(unsigned *seed, size_t limit) {
    // A linear congruential generator. Its low bits repeat quickly, and are dropped.
    *seed = *seed * 1664525U + 1013904223U;
    return (*seed >> 8) % limit;
}

double fuzz_edge_case_number(unsigned *seed) {
    static const double magnitudes[] = {
        0,   1,   2,    3,    4,     0.5,  0.01,   90,     180,  255,  256,    65535,  65536, 1e5,
        1e6, 1e9, 9e11, 1e15, 1e300, 1e-9, 1e-300, 5e-324, 3e38, 1e39, 0x1p31, 0x1p32, 0x1p63};
    double magnitude = magnitudes[fuzz_random_below(seed, COUNT_OF(magnitudes))];
    return fuzz_random_below(seed, 4) ? magnitude : -magnitude;
}

size_t fuzz_return_mutation(ByteCursor mutated, uint8_t *data, size_t size, size_t max_size) {
    if (!mutated.remaining || mutated.remaining > max_size)
        return LLVMFuzzerMutate(data, size, max_size);
    memcpy(data, mutated.data, mutated.remaining);
    return mutated.remaining;
}
