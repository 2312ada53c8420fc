// Stands in for libva at link time, and forwards each call to the system's libva, if it has one.
// For x86-64. libva_functions.h is generated, with a LIBVA_FUNCTION(name) for each function.
#include <dlfcn.h>

// Without libva, vaGetDisplayDRM gives no display, and FFmpeg then calls nothing else.
static void *return_null(void) {
    return 0;
}

// A jump leaves the arguments as they are, whatever the function's type.
#define LIBVA_FUNCTION(name)                                                                       \
    __attribute__((used)) static void *name##_address;                                             \
    __asm__(".pushsection .text\n"                                                                 \
            ".globl " #name "\n"                                                                   \
            ".hidden " #name "\n" #name ": jmp *" #name "_address(%rip)\n"                         \
            ".popsection");
#include "libva_functions.h"
#undef LIBVA_FUNCTION

static void *find_function(void *library, const char *name) {
    void *function = library ? dlsym(library, name) : 0;
    return function ? function : (void *)return_null;
}

__attribute__((constructor)) static void load_libva(void) {
    void *library = dlopen("libva-drm.so.2", RTLD_NOW); // which loads libva itself
#define LIBVA_FUNCTION(name) name##_address = find_function(library, #name);
#include "libva_functions.h"
}
