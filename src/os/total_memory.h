// The size of the machine's memory. Unlike what is free, it is the same from one run to the next.
#pragma once

#include <stdint.h>

// The physical memory, or a container's limit if that is less.
uint64_t os_total_memory_bytes(void);
