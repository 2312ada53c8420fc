// Fuzzes takes. Most mutations alter one record's content and then pack it properly, since a
// checksum would reject any other before it is parsed.
#include <string.h>

#include "harness.h"
#include "take/framing.h"

enum { MAX_PAYLOAD_SIZE = 1 << 16 };

typedef struct {
    RecordHeader record;
    Bytes payload;
    uint64_t offset, new_offset;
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
        if (!rt_record_parse_header(data + at, &unpacked.record) ||
            unpacked.record.payload_size > MAX_PAYLOAD_SIZE ||
            unpacked.record.stored_size > size - at - RECORD_HEADER_SIZE)
            continue;
        ByteCursor stored = {data + at + RECORD_HEADER_SIZE, unpacked.record.stored_size};
        if (rt_record_decompress(&unpacked.record, stored, &unpacked.payload))
            PUSH(records, unpacked);
        else
            rt_bytes_free(&unpacked.payload);
    }
    return records;
}

static void mutate_record(UnpackedRecord *unpacked, unsigned *seed) {
    Bytes *payload = &unpacked->payload;
    size_t mutation = fuzz_random_below(seed, 16);
    const size_t old_size = payload->count;
    double number = fuzz_random_below(seed, 8) ? fuzz_edge_case_number(seed) : NAN;
    if (mutation == 0 && fuzz_random_below(seed, 2))
        unpacked->record.start = number;
    else if (mutation == 0)
        unpacked->record.end = number;
    else if (mutation == 1)
        unpacked->record.number = (uint32_t)fuzz_random_below(seed, 32);
    else if (mutation < 5 && old_size > sizeof number)
        memcpy(payload->items + fuzz_random_below(seed, old_size - sizeof number), &number,
               sizeof number);
    else if (mutation < 10 && old_size)
        payload->items[fuzz_random_below(seed, old_size)] ^= 1 << fuzz_random_below(seed, 8);
    else if (rt_bytes_extend(payload, 32))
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

// Records that have changed in size have moved those after them.
static void update_index(const UnpackedRecords *records, Bytes *index) {
    Catalog catalog = {0};
    if (rt_catalog_get_index(&catalog, rt_bytes_cursor(index))) {
        EACH (chunk, catalog.chunks)
            update_offset(records, &chunk->offset);
        EACH (definition, catalog.definitions)
            update_offset(records, &definition->asset_offset);
        index->count = 0;
        rt_catalog_put_index(&catalog, index);
    }
    rt_catalog_free(&catalog);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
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
        if (unpacked->record.type == RECORD_INDEX && unpacked != chosen)
            update_index(&records, &unpacked->payload);
        rt_record_put(&take, unpacked->record, rt_bytes_cursor(&unpacked->payload), 1);
        rt_bytes_free(&unpacked->payload);
    }
    size = fuzz_return_mutation(rt_bytes_cursor(&take), data, size, max_size);
    rt_bytes_free(&take);
    free(records.items);
    return size;
}
