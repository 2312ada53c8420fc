// Shader programs, compiled when first used, and their uniforms by name.
#pragma once

#include <glad/gl.h>

#include "base/embedded.h"
#include "base/geometry.h"
#include "base/memory.h"

extern const EmbeddedFile shader_files[];

// Each defines the name after OPTION_ in the shaders.
enum {
    OPTION_TEXTURED = 1 << 0,
    OPTION_CUTOUT = 1 << 1,
    OPTION_MAPPED = 1 << 2,
    OPTION_GLOWING = 1 << 3,
    OPTION_BLENDED = 1 << 4,
    OPTION_MOVING = 1 << 5,
    OPTION_BENT = 1 << 6,
    OPTION_DEPTH_ONLY = 1 << 7,
    OPTION_LIT = 1 << 8,
    OPTION_GLOSSY = 1 << 9,
    OPTION_SHADOWED = 1 << 10,
    OPTION_LAMPS = 1 << 11,
    OPTION_FOG = 1 << 12,
    OPTION_OCCLUDED = 1 << 13,
    OPTION_HELD = 1 << 14,
    OPTION_SMOOTHING = 1 << 15,
    OPTION_NEIGHBOURS = 1 << 16,
    OPTION_GLASS = 1 << 17,
    OPTION_TRACED = 1 << 18,
    OPTION_STILL = 1 << 19,
    OPTION_DEFOCUSED = 1 << 20,
    OPTION_SHAPED = 1 << 21,
    OPTION_GATHERING = 1 << 22,
    OPTION_BLOOM = 1 << 23,
    OPTION_NEUTRAL = 1 << 24,
    OPTION_FILMIC = 1 << 25,
    OPTION_CURVES = 1 << 26,
    OPTION_CUBE = 1 << 27,
    OPTION_GRAIN = 1 << 28,
    OPTION_OUTDOORS = 1 << 29,
    OPTION_SEA = 1 << 30,
};

typedef struct {
    double rows[4][4];
} Matrix;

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
void uniform_columns(Program *program, const char *name, Vec3 first, Vec3 second, Vec3 third);
void uniform_matrix(Program *program, const char *name, const Matrix *matrix);
// `sampler` may be 0, for the texture's own filtering.
void uniform_texture(Program *program, const char *name, int unit, GLenum kind, GLuint texture,
                     GLuint sampler);
