// Shader programs, each compiled when it is first used, and the buffers of their uniform blocks.
#pragma once

#include "base/report.h"
#include "render/shader_bindings.h"

typedef struct ShaderCache ShaderCache;

ShaderCache *shader_cache_create(void);
void shader_cache_destroy(ShaderCache *shaders);
// Fails if the driver has rejected any program so far. Drawing with such a program does nothing.
bool shader_cache_check(const ShaderCache *shaders, Report *report);

// Makes a program current. Its textures must be bound afterwards.
void shader_use(ShaderCache *shaders, ShaderVariant vertex, ShaderVariant fragment);
// Binds a texture to a sampler, which the current program's source must declare.
void shader_bind_texture(ShaderCache *shaders, const char *sampler_name, GLuint texture);
// The same, with a sampler object in place of the texture's own filtering.
void shader_bind_sampled_texture(ShaderCache *shaders, const char *sampler_name, GLuint texture,
                                 GLuint sampler_object);
// Draws one triangle over the viewport. The current program's vertex shader is fullscreen.vert.
void shader_draw_fullscreen(ShaderCache *shaders);

// Sets a uniform block for every program that has it, until it is set again. The argument after
// `shaders` points to the block's struct, and its type chooses the block.
#define SET_UNIFORMS(shaders, ...)                                                                 \
    shader_set_uniform_block(shaders, UNIFORM_BLOCK_ID((__VA_ARGS__)), __VA_ARGS__)
void shader_set_uniform_block(ShaderCache *shaders, UniformBlockId block, const void *values);
