// Chooses Fontconfig's configuration, and asks it for the interface's font.
#include "os/fonts.h"

#include <fontconfig/fontconfig.h>

#include "base/memory.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/path.h"
#include "os/program.h"

void os_use_bundled_fonts(void) {
    char *program_path = os_executable_path();
    char *configuration = program_path ? os_path_beside(program_path, "fonts/fonts.conf") : NULL;
    if (configuration && os_is_file(configuration))
        os_environment_set_default("FONTCONFIG_FILE", configuration);
    free(configuration);
    free(program_path);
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
