// The OpenGL driver as every pass sees it: its limits, its shaders, and what has gone wrong.
//
// As with OpenGL's own errors, a failure is recorded where it happens, drawing goes on harmlessly,
// and gpu_check reports it later.
#pragma once

#include "render/shader_cache.h"
#include "shot/settings.h"

typedef struct {
    // Each of these is the longest side that the driver allows, in pixels or texels.
    int texture_size;
    int cube_map_size;
    int texture_3d_size;
    int framebuffer_size;
    int point_size;
    float anisotropy; // 1 if it has no anisotropic filtering
} GpuLimits;

typedef struct {
    GpuLimits limits;
    bool is_software;
    ShaderCache *shaders;
    bool has_failed;
    Report failure; // the first since the last check
} Gpu;

// Needs a current GL context, as do all the functions in render/ that use a Gpu.
void gpu_init(Gpu *gpu);
void gpu_free(Gpu *gpu);

// Returns lines that name the driver and say what it offers, for free().
char *gpu_describe_driver(void);
bool gpu_has_anisotropic_filtering(void);
// Whether the depth buffer tells distant surfaces apart as finely as near ones.
bool gpu_has_precise_depth(void);

void gpu_record_failure(Gpu *gpu, const char *format, ...) PRINTF_LIKE(2);
// Returns whether a size is within a limit, and records a failure if it is not. `what` begins the
// message, as in "the skybox".
bool gpu_check_size(Gpu *gpu, const char *what, ImageSize size, int limit);
// Fails if anything has gone wrong since the last call. `picture_size` is only for the message.
bool gpu_check(Gpu *gpu, ImageSize picture_size, Report *report);
// Fails with `cause`, or else with a lack of memory if OpenGL has reported one.
bool gpu_fail(const char *cause, ImageSize picture_size, Report *report);

// Turns on the blending that adds colour and alpha to the target.
void gpu_enable_additive_blending(void);
// Turns on the blending that puts a premultiplied colour over a sum, whose alpha is its weight.
void gpu_enable_blending_over_sum(void);
// Makes the depth buffer run from 1 at the near plane to gpu_reversed_far_depth() at infinity.
void gpu_use_reversed_depth(void);
void gpu_use_standard_depth(void);
float gpu_reversed_far_depth(void);
