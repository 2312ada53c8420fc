// The functions of base/memory.h that end the process when memory runs out.
#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>

_Noreturn void rt_out_of_memory(void) {
    fputs("retake: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *rt_alloc(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        rt_out_of_memory();
    return memory;
}

char *rt_copy_text(const char *text) {
    return rt_format("%s", text);
}

char *rt_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = rt_alloc(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
