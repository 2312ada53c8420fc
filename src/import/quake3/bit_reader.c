// Decodes the bit stream of a demo's block, whose whole bytes have a fixed Huffman code.
#include "import/quake3/bit_reader.h"

#include <string.h>

// Each byte's code, with its first bit lowest, and the code's length.
static const struct {
    uint16_t bits;
    uint8_t length;
} huffman_codes[256] = {
    {2, 2},    {27, 5},   {72, 7},   {108, 7},  {161, 8},  {17, 8},    {16, 7},    {63, 6},
    {21, 5},   {52, 7},   {105, 7},  {11, 7},   {19, 7},   {45, 6},    {57, 8},    {172, 9},
    {37, 7},   {88, 9},   {496, 9},  {504, 9},  {477, 10}, {1011, 10}, {555, 10},  {803, 10},
    {244, 9},  {397, 10}, {171, 10}, {867, 10}, {491, 10}, {67, 8},    {79, 9},    {212, 8},
    {55, 6},   {211, 10}, {68, 9},   {717, 10}, {965, 10}, {1017, 10}, {781, 10},  {973, 10},
    {148, 9},  {428, 10}, {51, 10},  {20, 10},  {625, 10}, {752, 10},  {500, 9},   {120, 8},
    {39, 7},   {195, 8},  {239, 8},  {407, 9},  {83, 8},   {177, 8},   {13, 9},    {353, 9},
    {7, 9},    {241, 9},  {409, 9},  {401, 10}, {291, 10}, {188, 9},   {324, 9},   {499, 10},
    {207, 8},  {80, 7},   {124, 7},  {4, 7},    {33, 8},   {81, 8},    {128, 9},   {112, 9},
    {317, 9},  {99, 10},  {727, 10}, {881, 10}, {413, 9},  {683, 10},  {455, 10},  {819, 10},
    {300, 9},  {157, 10}, {363, 10}, {875, 10}, {467, 10}, {369, 10},  {483, 10},  {563, 10},
    {215, 10}, {715, 10}, {368, 9},  {168, 9},  {199, 9},  {261, 9},   {235, 9},   {216, 8},
    {243, 9},  {60, 8},   {427, 9},  {399, 9},  {151, 9},  {48, 7},    {65, 8},    {335, 9},
    {28, 6},   {40, 8},   {189, 9},  {196, 9},  {152, 8},  {143, 9},   {12, 8},    {179, 8},
    {133, 8},  {140, 8},  {71, 8},   {121, 8},  {89, 7},   {64, 7},    {23, 8},    {25, 8},
    {75, 8},   {225, 8},  {163, 8},  {115, 8},  {111, 8},  {104, 7},   {8, 7},     {101, 7},
    {31, 6},   {41, 7},   {76, 7},   {125, 7},  {15, 8},   {131, 8},   {1, 8},     {135, 8},
    {103, 8},  {231, 8},  {87, 8},   {116, 8},  {459, 9},  {452, 9},   {129, 9},   {77, 9},
    {305, 9},  {355, 10}, {384, 9},  {983, 10}, {43, 10},  {325, 10},  {107, 10},  {61, 10},
    {811, 10}, {249, 10}, {227, 10}, {581, 10}, {299, 10}, {49, 10},   {1003, 10}, {441, 10},
    {276, 9},  {505, 10}, {307, 10}, {44, 10},  {733, 10}, {449, 10},  {797, 10},  {465, 10},
    {312, 9},  {97, 10},  {739, 10}, {837, 10}, {619, 10}, {205, 10},  {203, 10},  {333, 10},
    {56, 9},   {961, 10}, {573, 10}, {956, 10}, {197, 10}, {940, 10},  {995, 10},  {665, 10},
    {979, 10}, {532, 10}, {515, 10}, {444, 10}, {669, 10}, {897, 10},  {611, 10},  {141, 10},
    {84, 8},   {259, 9},  {93, 8},   {32, 6},   {9, 7},    {967, 10},  {775, 10},  {184, 8},
    {497, 9},  {556, 10}, {69, 10},  {3, 10},   {285, 10}, {453, 10},  {845, 10},  {29, 10},
    {0, 9},    {953, 10}, {221, 10}, {385, 10}, {269, 10}, {185, 10},  {461, 10},  {916, 10},
    {445, 10}, {404, 10}, {909, 10}, {344, 10}, {957, 10}, {193, 10},  {989, 10},  {248, 10},
    {209, 9},  {145, 9},  {153, 10}, {760, 10}, {35, 10},  {113, 10},  {723, 10},  {913, 10},
    {73, 7},   {561, 10}, {263, 10}, {609, 10}, {547, 10}, {24, 8},    {517, 10},  {705, 10},
    {471, 10}, {240, 10}, {709, 10}, {768, 10}, {977, 10}, {936, 10},  {541, 10},  {1280, 11},
    {5, 10},   {856, 10}, {761, 10}, {424, 10}, {697, 10}, {653, 10},  {47, 7},    {36, 6}};

void huffman_table_init(HuffmanTable *table) {
    memset(table, 0, sizeof *table);
    for (size_t byte = 0; byte < COUNT_OF(huffman_codes); byte++) {
        const uint8_t length = huffman_codes[byte].length;
        for (size_t bits = huffman_codes[byte].bits; bits < COUNT_OF(table->entries);
             bits += 1U << length)
            table->entries[bits] = (HuffmanEntry){.byte = (uint8_t)byte, .length = length};
    }
}

// The next 17 bits or more, with zeros in place of those past the end.
static uint32_t peek_bits(const BitReader *reader) {
    const size_t first = reader->position / 8;
    uint32_t bits = 0;
    for (size_t i = 0; i < 3 && first + i < reader->size; i++)
        bits |= (uint32_t)reader->data[first + i] << 8 * i;
    return bits >> reader->position % 8;
}

uint32_t bit_reader_read(BitReader *reader, int bit_count) {
    const int raw_count = bit_count % 8;
    uint32_t value = peek_bits(reader) & ((1U << raw_count) - 1);
    reader->position += (size_t)raw_count;
    for (int shift = raw_count; shift < bit_count; shift += 8) {
        const HuffmanEntry entry =
            reader->table->entries[peek_bits(reader) % COUNT_OF(reader->table->entries)];
        reader->has_failed |= entry.length == 0;
        reader->position += entry.length;
        value |= (uint32_t)entry.byte << shift;
    }
    reader->has_failed |= reader->position > 8 * reader->size;
    return reader->has_failed ? 0 : value;
}

int32_t bit_reader_read_signed(BitReader *reader, int bit_count) {
    const int64_t sign = INT64_C(1) << (bit_count - 1);
    return (int32_t)((bit_reader_read(reader, bit_count) ^ sign) - sign);
}

void bit_reader_read_text(BitReader *reader, char text[DEMO_TEXT_SIZE]) {
    for (size_t length = 0; length < DEMO_TEXT_SIZE; length++) {
        text[length] = (char)bit_reader_read(reader, 8);
        if (!text[length])
            return;
    }
    text[0] = '\0';
    reader->has_failed = true;
}
