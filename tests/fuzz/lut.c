// Fuzzes colour look-up tables in .cube files.
#include "shot/lut.h"

#include "mutate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Lut lut = {0};
    if (lut_init_from_file(fuzz_write_file("input.cube", (ByteCursor){data, size}), &lut,
                           &(Report){0})) {
        // The renderer reads this many numbers.
        const size_t side = lut.cube.size;
        const size_t entries = lut.curves.size + side * side * side;
        if (lut.values.count != 3 * entries)
            abort();
    }
    lut_free(&lut);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    return mutate_number(data, size, max_size, seed);
}
