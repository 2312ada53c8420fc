// Fuzzes tables of positions. The first line says how the rest is read.
#include "mutate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_mapped_replay("input.csv", (ByteCursor){data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    return mutate_number(data, size, max_size, seed);
}
