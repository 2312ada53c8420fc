// Fuzzes the reader of .take files, which are runs of compressed records with checksums.
//
// A checksum would reject nearly any change to the raw bytes before it was parsed. So most
// mutations decompress one record, change it, and write the file again with correct checksums.
#include <string.h>

#include "harness.h"
#include "take/framing.h"

enum { MAX_PAYLOAD_SIZE = 1 << 16, MAX_GROWTH_BYTES = 32, FAST_ZSTD_LEVEL = 1 };

typedef struct {
    RecordHeader header;
    Bytes payload;
    uint64_t offset, new_offset; // in the input, and in the mutated file
} UnpackedRecord;

typedef ARRAY(UnpackedRecord) UnpackedRecords;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_recording("input.take", (ByteCursor){data, size});
    return 0;
}

static UnpackedRecords unpack(const uint8_t *data, size_t size) {
    UnpackedRecords records = {0};
    for (size_t at = 0; at + RECORD_HEADER_SIZE <= size; at++) {
        UnpackedRecord unpacked = {.offset = at};
        if (!rt_record_parse_header(data + at, &unpacked.header) ||
            unpacked.header.payload_size > MAX_PAYLOAD_SIZE ||
            unpacked.header.stored_size > size - at - RECORD_HEADER_SIZE)
            continue;
        ByteCursor stored = {data + at + RECORD_HEADER_SIZE, unpacked.header.stored_size};
        if (rt_record_decompress(&unpacked.header, stored, &unpacked.payload))
            PUSH(records, unpacked);
        else
            rt_bytes_free(&unpacked.payload);
    }
    return records;
}

// Changes one of the header's times, its chunk or asset number, or the payload: a double, one bit,
// or whatever libFuzzer chooses.
static void mutate_record(UnpackedRecord *unpacked, unsigned *seed) {
    Bytes *payload = &unpacked->payload;
    size_t mutation = fuzz_random_below(seed, 16);
    const size_t old_size = payload->count;
    double edge_case = fuzz_random_below(seed, 8) ? fuzz_edge_case_number(seed) : NAN;
    if (mutation == 0 && fuzz_random_below(seed, 2))
        unpacked->header.start = edge_case;
    else if (mutation == 0)
        unpacked->header.end = edge_case;
    else if (mutation == 1)
        unpacked->header.number = (uint32_t)fuzz_random_below(seed, 32);
    else if (mutation < 5 && old_size > sizeof edge_case)
        memcpy(payload->items + fuzz_random_below(seed, old_size - sizeof edge_case), &edge_case,
               sizeof edge_case);
    else if (mutation < 10 && old_size)
        payload->items[fuzz_random_below(seed, old_size)] ^= 1 << fuzz_random_below(seed, 8);
    else if (rt_bytes_extend(payload, MAX_GROWTH_BYTES))
        payload->count = LLVMFuzzerMutate(payload->items, old_size, payload->count);
}

static void update_offset(const UnpackedRecords *records, uint64_t *offset) {
    EACH (unpacked, *records) {
        if (unpacked->offset == *offset) {
            *offset = unpacked->new_offset;
            return;
        }
    }
}

// Corrects the offsets in the index, since a record that changes size moves those after it.
static void update_index(const UnpackedRecords *records, Bytes *index) {
    Catalog catalog = {0};
    if (rt_catalog_decode_index(&catalog, rt_bytes_cursor(index))) {
        EACH (chunk, catalog.chunks)
            update_offset(records, &chunk->offset);
        EACH (definition, catalog.definitions)
            update_offset(records, &definition->asset_offset);
        index->count = 0;
        rt_catalog_encode_index(&catalog, index);
    }
    rt_catalog_free(&catalog);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    // One time in ten, libFuzzer mutates the raw bytes, as it does if no record can be unpacked.
    UnpackedRecords records =
        fuzz_random_below(&seed, 10) ? unpack(data, size) : (UnpackedRecords){0};
    if (!records.count)
        return LLVMFuzzerMutate(data, size, max_size);
    UnpackedRecord *chosen = &records.items[fuzz_random_below(&seed, records.count)];
    mutate_record(chosen, &seed);
    Bytes take = {0};
    rt_preamble_put(&take);
    EACH (unpacked, records) {
        unpacked->new_offset = take.count;
        if (unpacked->header.type == RECORD_INDEX && unpacked != chosen)
            update_index(&records, &unpacked->payload);
        rt_record_put(&take, unpacked->header, rt_bytes_cursor(&unpacked->payload),
                      FAST_ZSTD_LEVEL);
        rt_bytes_free(&unpacked->payload);
    }
    size = fuzz_return_mutation(rt_bytes_cursor(&take), data, size, max_size);
    rt_bytes_free(&take);
    free(records.items);
    return size;
}
