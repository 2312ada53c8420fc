// The types in which tools/shader_bindings.py describes the shaders. It generates
// render/shader_bindings.h, which has a struct for each uniform block, such as CameraUniforms, and
// a function for each shader, such as sky_frag().
#pragma once

#include <cglm/types-struct.h>
#include <glad/gl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;
    GLenum texture_target;
} ShaderSampler;

typedef struct {
    const char *name;
    const char *const *option_names; // by bit
    size_t option_count;
    const ShaderSampler *samplers;
    size_t sampler_count;
    const char *text; // with its includes expanded, and without a #version line
    // Only a fragment shader has these two. The first has flat inputs in place of its uniforms. The
    // second is a vertex shader's main(), which calls vertex_main() and then sets those inputs.
    const char *text_with_forwarded_uniforms;
    const char *uniform_forwarder_text;
} ShaderSource;

// A shader with a choice of its options.
typedef struct {
    const ShaderSource *source;
    uint32_t option_bits;
} ShaderVariant;

typedef struct {
    const char *name; // as OpenGL knows it: Block.member
    size_t offset;    // in the C struct
} UniformMember;

typedef struct {
    const char *name;
    size_t size;
    const UniformMember *members;
    size_t member_count;
} UniformBlockLayout;

typedef struct {
    int32_t x, y;
} Std140IVec2;

// In a uniform block, each column of a mat3 is padded to four floats.
typedef struct {
    struct {
        vec3s value;
        float padding;
    } columns[3];
} Std140Mat3;

static inline Std140Mat3 std140_mat3(mat3s m) {
    return (Std140Mat3){.columns = {{m.col[0]}, {m.col[1]}, {m.col[2]}}};
}
