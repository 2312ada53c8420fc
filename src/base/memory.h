// Allocation and growing arrays.
//
// The tool exits with a message when memory runs out. Code that a game links must survive that, so
// it uses only Bytes and the macros and functions with "try" in their names.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#include "base/report.h"

#define COUNT_OF(items) (sizeof(items) / sizeof *(items))

// A growing array. All zeroes is empty; release it with free(array.items).
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

// Makes room for `total` items. Evaluates to false, with the array intact, when memory runs out.
#define TRY_RESERVE(array, total)                                                                  \
    ((total) <= (array).capacity ||                                                                \
     rt_reserve(&(array).items, &(array).capacity, total, sizeof *(array).items))
// Appends an item. Evaluates to false, with the array intact, when memory runs out.
#define TRY_PUSH(array, ...)                                                                       \
    (TRY_RESERVE(array, (array).count + 1) &&                                                      \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))
#define RESERVE(array, total) (TRY_RESERVE(array, total) ? (void)0 : rt_out_of_memory())
#define PUSH(array, ...) (TRY_PUSH(array, __VA_ARGS__) ? (void)0 : rt_out_of_memory())
// Loops with `item` pointing at each element. The array must not grow meanwhile.
#define EACH(item, array)                                                                          \
    for (__typeof__(*(array).items) *item = (array).items;                                         \
         item && item < (array).items + (array).count; item++)

// Grows an array for TRY_RESERVE. `items_pointer` is the address of the array's `items`.
bool rt_reserve(void *items_pointer, size_t *capacity, size_t total, size_t item_size);
// Returns a copy for free(), or NULL when memory runs out.
char *rt_try_copy_text(const char *text);

// Prints a message and exits.
_Noreturn void rt_out_of_memory(void);

// Each of these returns memory for free().
#define NEVER_RETURNS_NULL __attribute__((returns_nonnull))
void *rt_alloc(size_t count, size_t size) NEVER_RETURNS_NULL; // zeroed
char *rt_copy_text(const char *text) NEVER_RETURNS_NULL;
char *rt_format(const char *format, ...) PRINTF_LIKE(1) NEVER_RETURNS_NULL;
