// Lossless coding of a column of doubles, as docs/take-format.md specifies it.
#include "take/column.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A form is how a column's doubles map to integers. FORM_DECIMAL + k holds multiples of 10^-k, as
// text logs give.
enum { FORM_CONSTANT, FORM_DOUBLE, FORM_FLOAT, FORM_DECIMAL };
enum { MAX_DECIMALS = 9 };
enum { MAX_ORDER = 6 };  // the most times that differences are taken
enum { GROUP_SIZE = 8 }; // integers that are packed with the same number of bits
enum { INTEGER_BITS = 64, VARINT_BITS_PER_BYTE = 7 };
static const double MAX_SCALED_DECIMAL = 1e15; // a double holds every integer up to this

static const double powers_of_ten[MAX_DECIMALS + 1] = {1,   1e1, 1e2, 1e3, 1e4,
                                                       1e5, 1e6, 1e7, 1e8, 1e9};
static const uint64_t SIGN_BIT_64 = UINT64_C(1) << 63;
static const uint64_t SIGN_BIT_32 = UINT64_C(1) << 31;

static uint64_t double_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Converts from sign and magnitude, so that near values are near integers. -0 becomes -1.
static uint64_t to_ordered_integer(uint64_t bits, uint64_t sign) {
    return bits & sign ? ~(bits ^ sign) : bits;
}

static uint64_t from_ordered_integer(uint64_t integer, uint64_t sign) {
    return integer & SIGN_BIT_64 ? ~integer | sign : integer;
}

// A value that the form cannot hold gives an arbitrary integer, which form_is_lossless detects.
static uint64_t to_integer(double value, int form) {
    if (form == FORM_DOUBLE)
        return to_ordered_integer(double_bits(value), SIGN_BIT_64);
    if (form == FORM_FLOAT) {
        float as_float = fabs(value) <= FLT_MAX ? (float)value : 0;
        uint32_t bits;
        memcpy(&bits, &as_float, sizeof bits);
        return to_ordered_integer(bits, SIGN_BIT_32);
    }
    double scaled = value * powers_of_ten[form - FORM_DECIMAL];
    uint64_t magnitude = fabs(scaled) < MAX_SCALED_DECIMAL ? (uint64_t)(fabs(scaled) + 0.5) : 0;
    return signbit(value) ? ~magnitude : magnitude;
}

static double from_integer(uint64_t integer, int form) {
    if (form == FORM_DOUBLE) {
        uint64_t bits = from_ordered_integer(integer, SIGN_BIT_64);
        double value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    if (form == FORM_FLOAT) {
        uint32_t bits = (uint32_t)from_ordered_integer(integer, SIGN_BIT_32);
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    double power = powers_of_ten[form - FORM_DECIMAL];
    return integer & SIGN_BIT_64 ? -((double)~integer / power) : (double)integer / power;
}

static bool form_is_lossless(const double *values, size_t count, size_t stride, int form) {
    for (size_t i = 0; i < count; i++) {
        double value = values[i * stride];
        double decoded =
            form == FORM_CONSTANT ? values[0] : from_integer(to_integer(value, form), form);
        if (double_bits(decoded) != double_bits(value))
            return false;
    }
    return true;
}

static int choose_form(const double *values, size_t count, size_t stride) {
    if (form_is_lossless(values, count, stride, FORM_CONSTANT))
        return FORM_CONSTANT;
    for (int form = FORM_DECIMAL; form <= FORM_DECIMAL + MAX_DECIMALS; form++) {
        if (form_is_lossless(values, count, stride, form))
            return form;
    }
    return form_is_lossless(values, count, stride, FORM_FLOAT) ? FORM_FLOAT : FORM_DOUBLE;
}

// Replaces each integer with its difference from the one before. Passes count from 1. Pass n leaves
// the first n integers alone, as the starting values of the passes before it.
static void subtract_neighbours(uint64_t *integers, size_t count, size_t pass) {
    for (size_t i = count - 1; i >= pass; i--)
        integers[i] -= integers[i - 1];
}

static void add_neighbours(uint64_t *integers, size_t count, size_t pass) {
    for (size_t i = pass; i < count; i++)
        integers[i] += integers[i - 1];
}

// Maps 0, -1, 1, -2... to 0, 1, 2, 3...
static uint64_t zigzag(uint64_t integer) {
    return integer & SIGN_BIT_64 ? ~(integer << 1) : integer << 1;
}

static uint64_t unzigzag(uint64_t code) {
    return code & 1 ? ~(code >> 1) : code >> 1;
}

static unsigned bit_length(uint64_t code) {
    return code ? INTEGER_BITS - (unsigned)__builtin_clzll(code) : 0;
}

static unsigned group_bit_length(const uint64_t *integers, size_t first, size_t count) {
    uint64_t all_bits = 0;
    for (size_t i = first; i < first + GROUP_SIZE && i < count; i++)
        all_bits |= zigzag(integers[i]);
    return bit_length(all_bits);
}

static size_t coded_size(const uint64_t *integers, size_t count, size_t order) {
    size_t size = 0;
    for (size_t i = 0; i < order; i++)
        size += bit_length(zigzag(integers[i])) / VARINT_BITS_PER_BYTE + 1;
    for (size_t first = order; first < count; first += GROUP_SIZE)
        size += group_bit_length(integers, first, count);
    return size;
}

// Takes differences as many times as gives the smallest code, and returns that order.
static size_t apply_best_differences(uint64_t *integers, size_t count) {
    size_t best_order = 0;
    size_t best_size = coded_size(integers, count, 0);
    size_t order = 0;
    // The search ends once two orders in a row bring no gain. The surplus passes are then undone.
    while (order < MAX_ORDER && order + 1 < count && order <= best_order + 1) {
        order++;
        subtract_neighbours(integers, count, order);
        size_t size = coded_size(integers, count, order);
        if (size < best_size) {
            best_order = order;
            best_size = size;
        }
    }
    for (; order > best_order; order--)
        add_neighbours(integers, count, order);
    return best_order;
}

// Transposes a matrix of 8 by 8 bits, so that bit j of byte i becomes bit i of byte j. It swaps the
// off-diagonal corners of ever larger squares.
static uint64_t transpose_bits(uint64_t bits) {
    static const uint64_t corners[] = {0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0};
    for (unsigned level = 0; level < 3; level++) {
        unsigned shift = 7U << level;
        uint64_t differing = (bits ^ bits >> shift) & corners[level];
        bits ^= differing | differing << shift;
    }
    return bits;
}

// Eight values of n bits fill n bytes: byte b holds bit b of each.
static void put_group(Bytes *out, const uint64_t *integers, size_t first, size_t count) {
    unsigned bits = group_bit_length(integers, first, count);
    uint8_t planes[1 + INTEGER_BITS] = {(uint8_t)bits};
    for (unsigned low_bit = 0; low_bit < bits; low_bit += 8) {
        uint64_t matrix = 0;
        for (size_t i = 0; i < GROUP_SIZE && first + i < count; i++)
            matrix |= (zigzag(integers[first + i]) >> low_bit & UINT8_MAX) << 8 * i;
        matrix = transpose_bits(matrix);
        for (unsigned b = 0; b < 8; b++)
            planes[1 + low_bit + b] = (uint8_t)(matrix >> 8 * b);
    }
    rt_bytes_put(out, planes, 1 + bits);
}

static bool read_group(ByteCursor *in, uint64_t *integers, size_t first, size_t count) {
    ByteCursor planes = rt_cursor_read(in, rt_cursor_read_uint(in, 1));
    if (planes.has_failed || planes.remaining > INTEGER_BITS)
        return false;
    uint64_t codes[GROUP_SIZE] = {0};
    for (size_t low_bit = 0; low_bit < planes.remaining; low_bit += 8) {
        uint64_t matrix = 0;
        for (size_t b = 0; b < 8 && low_bit + b < planes.remaining; b++)
            matrix |= (uint64_t)planes.data[low_bit + b] << 8 * b;
        matrix = transpose_bits(matrix);
        for (size_t i = 0; i < GROUP_SIZE; i++)
            codes[i] |= (matrix >> 8 * i & UINT8_MAX) << low_bit;
    }
    for (size_t i = 0; i < GROUP_SIZE && first + i < count; i++)
        integers[first + i] = unzigzag(codes[i]);
    return true;
}

void rt_column_encode(Bytes *out, const double *values, size_t count, size_t stride) {
    int form = choose_form(values, count, stride);
    rt_bytes_put_uint(out, (uint64_t)form, 1);
    if (form == FORM_CONSTANT) {
        rt_bytes_put_double(out, values[0]);
        return;
    }
    uint64_t *integers = calloc(count, sizeof *integers);
    if (!integers) {
        out->has_failed = true;
        return;
    }
    for (size_t i = 0; i < count; i++)
        integers[i] = to_integer(values[i * stride], form);
    size_t order = apply_best_differences(integers, count);
    rt_bytes_put_uint(out, order, 1);
    for (size_t i = 0; i < order; i++)
        rt_bytes_put_varint(out, zigzag(integers[i]));
    for (size_t first = order; first < count; first += GROUP_SIZE)
        put_group(out, integers, first, count);
    free(integers);
}

bool rt_column_decode(ByteCursor *in, double *values, size_t count, size_t stride) {
    int form = (int)rt_cursor_read_uint(in, 1);
    if (form == FORM_CONSTANT) {
        double value = rt_cursor_read_double(in);
        for (size_t i = 0; i < count; i++)
            values[i * stride] = value;
        return !in->has_failed;
    }
    size_t order = rt_cursor_read_uint(in, 1);
    if (form > FORM_DECIMAL + MAX_DECIMALS || order > MAX_ORDER || order >= count)
        return false;
    uint64_t *integers = calloc(count, sizeof *integers);
    bool is_valid = integers != NULL;
    for (size_t i = 0; is_valid && i < order; i++)
        integers[i] = unzigzag(rt_cursor_read_varint(in));
    for (size_t first = order; is_valid && first < count; first += GROUP_SIZE)
        is_valid = read_group(in, integers, first, count);
    for (; is_valid && order > 0; order--)
        add_neighbours(integers, count, order);
    for (size_t i = 0; is_valid && i < count; i++)
        values[i * stride] = from_integer(integers[i], form);
    free(integers);
    return is_valid;
}
