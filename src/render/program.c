#include "render/program.h"

#include <cglm/cglm.h>
#include <stdio.h>
#include <string.h>

#include "model/model.h"

static const char *const option_names[] = {
    "TEXTURED",   "CUTOUT",    "MAPPED",     "GLOWING",  "BLENDED", "MOVING", "BENT",
    "DEPTH_ONLY", "LIT",       "GLOSSY",     "SHADOWED", "LAMPS",   "FOG",    "OCCLUDED",
    "HELD",       "SMOOTHING", "NEIGHBOURS", "GLASS",    "TRACED",  "STILL",  "DEFOCUSED",
    "SHAPED",     "GATHERING", "BLOOM",      "NEUTRAL",  "FILMIC",  "CURVES", "CUBE",
    "GRAIN",      "OUTDOORS",  "SEA"};

static void attach(Programs *programs, const Program *program, GLenum stage, const char *name) {
    char start[512] = "#version 330 core\n";
    for (size_t i = 0; i < COUNT_OF(option_names); i++) {
        if (program->options >> i & 1)
            snprintf(start + strlen(start), sizeof start - strlen(start), "#define %s\n",
                     option_names[i]);
    }
    const char *sources[] = {
        start, rt_embedded_find(shader_files, "common.glsl"),
        stage == GL_FRAGMENT_SHADER ? rt_embedded_find(shader_files, "lighting.glsl") : "",
        "#line 1\n", rt_embedded_find(shader_files, name)};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(sources), sources, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled && !programs->failed) {
        char log[512];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        programs->failed = !rt_fail(&programs->failure, "the driver rejects %s: %s", name, log);
    }
    glAttachShader(program->id, shader);
    glDeleteShader(shader);
}

static Program *compile(Programs *programs, const char *vertex, const char *fragment,
                        unsigned options) {
    Program *program = rt_alloc(1, sizeof *program);
    *program = (Program){vertex, fragment, options, glCreateProgram()};
    attach(programs, program, GL_VERTEX_SHADER, vertex);
    attach(programs, program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program->id);
    GLint linked;
    glGetProgramiv(program->id, GL_LINK_STATUS, &linked);
    if (!linked && !programs->failed) {
        char log[512];
        glGetProgramInfoLog(program->id, sizeof log, NULL, log);
        programs->failed =
            !rt_fail(&programs->failure, "the driver cannot link %s: %s", fragment, log);
    }
    PUSH(programs->compiled, program);
    return program;
}

Program *program_use(Programs *programs, const char *vertex, const char *fragment,
                     unsigned options) {
    Program *program = NULL;
    EACH (known, programs->compiled) {
        if ((*known)->options == options && strcmp((*known)->fragment, fragment) == 0 &&
            strcmp((*known)->vertex, vertex) == 0)
            program = *known;
    }
    if (!program)
        program = compile(programs, vertex, fragment, options);
    glUseProgram(program->id);
    return program;
}

void programs_draw(Programs *programs, int vertex_count) {
    if (!programs->no_vertices)
        glGenVertexArrays(1, &programs->no_vertices);
    glBindVertexArray(programs->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, vertex_count);
}

void programs_free(Programs *programs) {
    EACH (program, programs->compiled) {
        glDeleteProgram((*program)->id);
        free((*program)->uniforms.items);
        free(*program);
    }
    free(programs->compiled.items);
    glDeleteVertexArrays(1, &programs->no_vertices);
}

// Literals are remembered by their address, which saves asking the driver for each draw.
static GLint locate(Program *program, const char *name) {
    EACH (uniform, program->uniforms) {
        if (uniform->name == name)
            return uniform->location;
    }
    GLint location = glGetUniformLocation(program->id, name);
    PUSH(program->uniforms, (Uniform){name, location});
    return location;
}

void uniform_1(Program *program, const char *name, double x) {
    glUniform1f(locate(program, name), (float)x);
}

void uniform_2(Program *program, const char *name, double x, double y) {
    glUniform2f(locate(program, name), (float)x, (float)y);
}

void uniform_3(Program *program, const char *name, Vec3 v) {
    glUniform3f(locate(program, name), (float)v.x, (float)v.y, (float)v.z);
}

void uniform_4(Program *program, const char *name, Vec3 v, double w) {
    glUniform4f(locate(program, name), (float)v.x, (float)v.y, (float)v.z, (float)w);
}

void uniform_columns(Program *program, const char *name, Vec3 first, Vec3 second, Vec3 third) {
    const Vec3 columns[3] = {first, second, third};
    mat3 values;
    for (int i = 0; i < 3; i++)
        vec_to_floats(columns[i], values[i]);
    glUniformMatrix3fv(locate(program, name), 1, GL_FALSE, (const float *)values);
}

void uniform_matrix(Program *program, const char *name, const Matrix *matrix) {
    mat4 values;
    for (int i = 0; i < 16; i++)
        values[i / 4][i % 4] = (float)matrix->rows[i / 4][i % 4];
    glm_mat4_transpose(values);
    glUniformMatrix4fv(locate(program, name), 1, GL_FALSE, (const float *)values);
}

void uniform_texture(Program *program, const char *name, int unit, GLenum kind, GLuint texture,
                     GLuint sampler) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(kind, texture);
    glBindSampler((GLuint)unit, sampler);
    glUniform1i(locate(program, name), unit);
}
