// The display under X11 or Wayland.
#include "os/posix.h"

#include "base/memory.h"
#include "os/display.h"
#include "os/environment.h"

bool os_has_display(void) {
    return os_environment_get("DISPLAY") || os_environment_get("WAYLAND_DISPLAY") ||
           os_environment_get("SDL_VIDEODRIVER");
}

char *os_graphics_driver_advice(void) {
    return rt_copy_text(
        "on Debian or Ubuntu, install libegl1, libegl-mesa0, libgl1 and libgl1-mesa-dri");
}
