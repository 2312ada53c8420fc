// Fuzzes SuperTuxKart's replays, XML and SPM meshes. The first line names one file of a small
// installation, and the rest takes its place.
#include <string.h>

#include "mutate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ByteCursor input = {data, size};
    char *line = fuzz_read_line(&input);
    char *name = rt_format("stk/%s", line);
    if (fuzz_restore_fixture(name)) { // which fails unless there is such a fixture
        const char *path = fuzz_write_file(name, input);
        // `path` without `name` is the scratch folder.
        char *replay =
            rt_format("%.*sstk/replay/a.replay", (int)(strlen(path) - strlen(name)), path);
        fuzz_open_replay(replay, "{}");
        fuzz_restore_fixture(name);
        free(replay);
    }
    free(name);
    free(line);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    return mutate_number(data, size, max_size, seed);
}
