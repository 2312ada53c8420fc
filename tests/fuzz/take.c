// Fuzzes takes. Most mutations alter one record's content and then pack it properly, since a
// checksum would stop any other at the door.
#include <string.h>

#include "harness.h"
#include "take/framing.h"

enum { MOST_PAYLOAD = 1 << 16 };

typedef struct {
    RecordHeader record;
    Bytes payload;
    uint64_t offset, new_offset;
} Piece;

typedef ARRAY(Piece) Pieces;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_recording("input.take", (ByteCursor){data, size});
    return 0;
}

static Pieces unpack(const uint8_t *data, size_t size) {
    Pieces pieces = {0};
    for (size_t at = 0; at + RECORD_HEADER_SIZE <= size; at++) {
        Piece piece = {.offset = at};
        if (!rt_record_parse_header(data + at, &piece.record) ||
            piece.record.payload_size > MOST_PAYLOAD ||
            piece.record.stored_size > size - at - RECORD_HEADER_SIZE)
            continue;
        ByteCursor stored = {data + at + RECORD_HEADER_SIZE, piece.record.stored_size};
        if (rt_record_decompress(&piece.record, stored, &piece.payload))
            PUSH(pieces, piece);
        else
            rt_bytes_free(&piece.payload);
    }
    return pieces;
}

static void change(Piece *piece, unsigned *seed) {
    Bytes *payload = &piece->payload;
    size_t way = fuzz_below(seed, 16), had = payload->count;
    double number = fuzz_below(seed, 8) ? fuzz_awkward_number(seed) : NAN;
    if (way == 0)
        *(fuzz_below(seed, 2) ? &piece->record.start : &piece->record.end) = number;
    else if (way == 1)
        piece->record.number = (uint32_t)fuzz_below(seed, 32);
    else if (way < 5 && had > sizeof number)
        memcpy(payload->items + fuzz_below(seed, had - sizeof number), &number, sizeof number);
    else if (way < 10 && had)
        payload->items[fuzz_below(seed, had)] ^= 1 << fuzz_below(seed, 8);
    else if (rt_bytes_extend(payload, 32))
        payload->count = LLVMFuzzerMutate(payload->items, had, payload->count);
}

static void move_offset(const Pieces *pieces, uint64_t *offset) {
    EACH (piece, *pieces) {
        if (piece->offset == *offset) {
            *offset = piece->new_offset;
            return;
        }
    }
}

// Records that have changed in size have moved those after them.
static void mend_index(const Pieces *pieces, Bytes *index) {
    Catalog catalog = {0};
    if (rt_catalog_get_index(&catalog, rt_bytes_cursor(index))) {
        EACH (chunk, catalog.chunks)
            move_offset(pieces, &chunk->offset);
        EACH (definition, catalog.definitions)
            move_offset(pieces, &definition->asset_offset);
        index->count = 0;
        rt_catalog_put_index(&catalog, index);
    }
    rt_catalog_free(&catalog);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Pieces pieces = fuzz_below(&seed, 10) ? unpack(data, size) : (Pieces){0};
    if (!pieces.count)
        return LLVMFuzzerMutate(data, size, room);
    Piece *chosen = &pieces.items[fuzz_below(&seed, pieces.count)];
    change(chosen, &seed);
    Bytes take = {0};
    rt_preamble_put(&take);
    EACH (piece, pieces) {
        piece->new_offset = take.count;
        if (piece->record.type == RECORD_INDEX && piece != chosen)
            mend_index(&pieces, &piece->payload);
        rt_record_put(&take, piece->record, rt_bytes_cursor(&piece->payload), 1);
        rt_bytes_free(&piece->payload);
    }
    size = fuzz_offer(rt_bytes_cursor(&take), data, size, room);
    rt_bytes_free(&take);
    free(pieces.items);
    return size;
}
