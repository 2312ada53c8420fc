// Shader programs, compiled when first used, and their uniforms by name.
#pragma once

#include <cglm/cglm.h>
#include <glad/gl.h>

#include "base/embedded.h"
#include "base/geometry.h"
#include "base/memory.h"

extern const Embedded shader_files[];

// Each defines the name after OPTION_ in the shaders.
enum {
    OPTION_TEXTURED = 1 << 0,
    OPTION_LIT = 1 << 1,
    OPTION_SHADOWED = 1 << 2,
    OPTION_CUTOUT = 1 << 3,
    OPTION_BLENDED = 1 << 4,
    OPTION_NEIGHBOURS = 1 << 5,
    OPTION_GLASS = 1 << 6,
    OPTION_TRACED = 1 << 7,
    OPTION_TRACED_GLASS = 1 << 8,
    OPTION_STILL = 1 << 9,
};

typedef struct {
    const char *name;
    GLint location;
} Uniform;

typedef struct {
    const char *vertex, *fragment;
    unsigned options;
    GLuint id;
    ARRAY(Uniform) uniforms;
} Program;

// All zeroes is an empty set.
typedef struct {
    ARRAY(Program *) compiled;
    GLuint no_vertices; // for shaders that make their own
    bool failed;        // a shader did not compile, and
    Report failure;     // this says why
} Programs;

// Makes a program current. Names here and below must be literals.
Program *program_use(Programs *programs, const char *vertex, const char *fragment,
                     unsigned options);
// Draws triangles whose vertices the current program makes by itself.
void programs_draw(Programs *programs, int vertex_count);
void programs_free(Programs *programs);

// These set uniforms of the current program, and pass over those that it does not use.
void uniform_1(Program *program, const char *name, double x);
void uniform_2(Program *program, const char *name, double x, double y);
void uniform_3(Program *program, const char *name, Vec3 v);
void uniform_4(Program *program, const char *name, Vec3 v, double w);
void uniform_matrix(Program *program, const char *name, mat4 matrix);
void uniform_affine(Program *program, const char *name, const Affine *affine);
// `sampler` may be 0, for the texture's own filtering.
void uniform_texture(Program *program, const char *name, int unit, GLenum kind, GLuint texture,
                     GLuint sampler);

void matrix_from_affine(const Affine *affine, mat4 matrix);
