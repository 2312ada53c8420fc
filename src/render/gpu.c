// Reads the driver's limits, and collects its failures.
#include "render/gpu.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>

static int get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static GpuLimits read_limits(void) {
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
    };
}

void gpu_init(Gpu *gpu) {
    *gpu = (Gpu){.limits = read_limits(), .shaders = shader_cache_create()};
    glDisable(GL_DITHER);
    glEnable(GL_PROGRAM_POINT_SIZE);
}

void gpu_free(Gpu *gpu) {
    shader_cache_destroy(gpu->shaders);
    *gpu = (Gpu){0};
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

bool gpu_check(Gpu *gpu, ImageSize picture_size, Report *report) {
    const GLenum error = glGetError();
    const bool has_failed = gpu->has_failed;
    gpu->has_failed = false;
    if (!shader_cache_check(gpu->shaders, report))
        return false;
    if (error == GL_OUT_OF_MEMORY)
        return rt_fail(report, "OpenGL ran out of memory at %dx%d; try a smaller size",
                       picture_size.width, picture_size.height);
    if (has_failed)
        return rt_fail(report, "%s", gpu->failure.message);
    return error == GL_NO_ERROR || rt_fail(report, "OpenGL failed with error 0x%x", error);
}

void gpu_enable_additive_blending(void) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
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
