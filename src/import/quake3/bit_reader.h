// Reads values of any width from one block of a demo.
#pragma once

#include <stdint.h>

#include "base/memory.h"

enum { HUFFMAN_MAX_CODE_BITS = 11, DEMO_TEXT_SIZE = 8192 };

typedef struct {
    uint8_t byte;
    uint8_t length; // of its code; 0 if no code starts with these bits
} HuffmanEntry;

typedef struct {
    HuffmanEntry entries[1 << HUFFMAN_MAX_CODE_BITS]; // by the stream's next bits
} HuffmanTable;

void huffman_table_init(HuffmanTable *table);

typedef struct {
    const HuffmanTable *table;
    const uint8_t *data;
    size_t size;     // bytes
    size_t position; // bits
    bool has_failed; // the stream has ended or is invalid, and all later reads give zero
} BitReader;

// `bit_count` is from 1 to 32.
uint32_t bit_reader_read(BitReader *reader, int bit_count);
int32_t bit_reader_read_signed(BitReader *reader, int bit_count);
void bit_reader_read_text(BitReader *reader, char text[DEMO_TEXT_SIZE]);
