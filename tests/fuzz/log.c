// Fuzzes logs, which are recordings as lines of JSON (docs/log-format.md).
#include "mutate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_recording("input.jsonl", (ByteCursor){data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    return mutate_json_lines(data, size, max_size, seed);
}
