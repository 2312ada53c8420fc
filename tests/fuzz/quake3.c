// Fuzzes Quake III's demos, archives, maps, models and scripts. The first line is "demo", "pk3",
// or the name of a file in a small installation's archive, and the rest takes its place.
#include <string.h>
#include <zip.h>

#include "mutate.h"

#define DEMO "quake3/baseq3/demos/a.dm_68"
#define STRONGER_ARCHIVE "quake3/baseq3/pak1.pk3"

static void write_archive(const char *path, const char *name, ByteCursor content) {
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    zip_source_t *source = zip_source_buffer(zip, content.data, content.remaining, 0);
    if (zip_file_add(zip, name, source, 0) < 0)
        zip_source_free(source);
    else
        zip_set_file_compression(zip, 0, ZIP_CM_STORE, 0);
    if (zip_close(zip) != 0)
        zip_discard(zip);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ByteCursor input = {data, size};
    char *name = fuzz_read_line(&input);
    const bool is_demo = strcmp(name, "demo") == 0, is_archive = strcmp(name, "pk3") == 0;
    char *archive = rt_copy_text(fuzz_write_file(STRONGER_ARCHIVE, input));
    char *demo = rt_format("%.*s" DEMO, (int)(strlen(archive) - strlen(STRONGER_ARCHIVE)), archive);
    if (is_demo) {
        remove(archive);
        fuzz_write_file(DEMO, input);
    } else if (!is_archive) {
        write_archive(archive, name, input);
    }
    fuzz_open_replay(demo, "{}");
    fuzz_restore_fixture(DEMO);
    free(demo);
    free(archive);
    free(name);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    return mutate_number(data, size, max_size, seed);
}
