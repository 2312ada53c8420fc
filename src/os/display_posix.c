// The display under X11 or Wayland, and fonts through Fontconfig.
#include "os/posix.h"

#include <fontconfig/fontconfig.h>

#include "base/memory.h"
#include "os/display.h"
#include "os/environment.h"
#include "os/path.h"

bool os_has_display(void) {
    return os_environment_get("DISPLAY") || os_environment_get("WAYLAND_DISPLAY") ||
           os_environment_get("SDL_VIDEODRIVER");
}

static char *supported_font_path(const FcPattern *font) {
    FcChar8 *file;
    if (FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch)
        return NULL;
    const char *path = (const char *)file;
    const bool is_supported = os_path_has_extension(path, ".ttf") ||
                              os_path_has_extension(path, ".otf") ||
                              os_path_has_extension(path, ".ttc");
    return is_supported ? rt_copy_text(path) : NULL;
}

char *os_interface_font_path(void) {
    FcPattern *query = FcNameParse((const FcChar8 *)"sans-serif:scalable=true");
    FcConfigSubstitute(NULL, query, FcMatchPattern);
    FcDefaultSubstitute(query);
    FcPattern *font = FcFontMatch(NULL, query, &(FcResult){0});
    FcPatternDestroy(query);
    if (!font)
        return NULL;
    char *path = supported_font_path(font);
    FcPatternDestroy(font);
    return path;
}
