// Reads the driver's limits, and collects its failures.
#include "render/gpu.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"
#include "os/gl_context.h"

// OpenGL keeps a flag for each kind of error, of which there are fewer than this.
enum { MAX_ERROR_FLAGS = 16 };

static int get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

bool gpu_has_anisotropic_filtering(void) {
    return GLAD_GL_ARB_texture_filter_anisotropic || GLAD_GL_EXT_texture_filter_anisotropic;
}

bool gpu_has_precise_depth(void) {
    return GLAD_GL_ARB_clip_control;
}

static GpuLimits read_limits(void) {
    GLfloat anisotropy = 1;
    if (gpu_has_anisotropic_filtering())
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &anisotropy);
    GLint max_viewport[2] = {0};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, max_viewport);
    GLfloat point_size_range[2] = {0};
    glGetFloatv(GL_POINT_SIZE_RANGE, point_size_range);
    const int texture_size = get_integer(GL_MAX_TEXTURE_SIZE);
    const int viewport_size = MIN(max_viewport[0], max_viewport[1]);
    return (GpuLimits){
        .texture_size = texture_size,
        .cube_map_size = get_integer(GL_MAX_CUBE_MAP_TEXTURE_SIZE),
        .texture_3d_size = get_integer(GL_MAX_3D_TEXTURE_SIZE),
        .framebuffer_size = MIN(texture_size, viewport_size),
        .point_size = (int)point_size_range[1],
        .anisotropy = anisotropy,
    };
}

void gpu_init(Gpu *gpu) {
    *gpu = (Gpu){
        .limits = read_limits(),
        .is_software = gl_context_current_device()->kind == DEVICE_SOFTWARE,
        .shaders = shader_cache_create(),
    };
    glDisable(GL_DITHER);
    glEnable(GL_PROGRAM_POINT_SIZE);
}

void gpu_free(Gpu *gpu) {
    shader_cache_destroy(gpu->shaders);
    *gpu = (Gpu){0};
}

static const char *yes_or_no(bool value) {
    return value ? "yes" : "no";
}

char *gpu_describe_driver(void) {
    const GpuLimits limits = read_limits();
    return rt_format("Driver      %s, OpenGL %s\n"
                     "Extensions  clip_control %s, texture_filter_anisotropic %s, "
                     "gpu_memory_info %s\n"
                     "Limits      pictures %d, textures %d, points %d, anisotropy %g\n",
                     (const char *)glGetString(GL_VENDOR), (const char *)glGetString(GL_VERSION),
                     yes_or_no(gpu_has_precise_depth()), yes_or_no(gpu_has_anisotropic_filtering()),
                     yes_or_no(GLAD_GL_NVX_gpu_memory_info), limits.framebuffer_size,
                     limits.texture_size, limits.point_size, limits.anisotropy);
}

void gpu_record_failure(Gpu *gpu, const char *format, ...) {
    if (gpu->has_failed)
        return;
    gpu->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(gpu->failure.message, sizeof gpu->failure.message, format, arguments);
    va_end(arguments);
}

bool gpu_check_size(Gpu *gpu, const char *what, ImageSize size, int limit) {
    if (size.width <= limit && size.height <= limit)
        return true;
    gpu_record_failure(gpu, "%s is %dx%d, but this OpenGL driver allows at most %dx%d", what,
                       size.width, size.height, limit, limit);
    return false;
}

// Clears OpenGL's errors, which it gives in any order, and returns one. A lack of memory comes
// before the others, since it causes them.
static GLenum take_error(void) {
    GLenum chosen = GL_NO_ERROR;
    for (int i = 0; i < MAX_ERROR_FLAGS; i++) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR)
            break;
        if (chosen == GL_NO_ERROR || error == GL_OUT_OF_MEMORY)
            chosen = error;
    }
    return chosen;
}

static bool fail_out_of_memory(ImageSize picture_size, Report *report) {
    return rt_fail(report,
                   "%s ran out of memory at %dx%d; close other programs, draw in smaller bands "
                   "with --set output.band_megapixels=1, or try a smaller --size or another "
                   "--device",
                   gl_context_current_device()->name, picture_size.width, picture_size.height);
}

bool gpu_fail(const char *cause, ImageSize picture_size, Report *report) {
    if (take_error() == GL_OUT_OF_MEMORY)
        return fail_out_of_memory(picture_size, report);
    return rt_fail(report, "%s", cause);
}

bool gpu_check(Gpu *gpu, ImageSize picture_size, Report *report) {
    const GLenum error = take_error();
    const bool has_failed = gpu->has_failed;
    gpu->has_failed = false;
    if (error == GL_OUT_OF_MEMORY)
        return fail_out_of_memory(picture_size, report);
    if (!shader_cache_check(gpu->shaders, report))
        return false;
    if (has_failed)
        return rt_fail(report, "%s", gpu->failure.message);
    return error == GL_NO_ERROR || rt_fail(report, "OpenGL failed with error 0x%x", error);
}

void gpu_enable_additive_blending(void) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
}

void gpu_enable_blending_over_sum(void) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_DST_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

// With ARB_clip_control, infinity is at 0, where floats are most precise. Without the extension it
// is at 0.5: the picture is the same, but distant surfaces are told apart less finely.
void gpu_use_reversed_depth(void) {
    if (GLAD_GL_ARB_clip_control)
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDepthFunc(GL_GEQUAL);
}

float gpu_reversed_far_depth(void) {
    return GLAD_GL_ARB_clip_control ? 0 : 0.5F;
}

void gpu_use_standard_depth(void) {
    if (GLAD_GL_ARB_clip_control)
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glDepthFunc(GL_LEQUAL);
}
