// Compiles and links shader variants, and binds their uniform blocks and textures.
#include "render/shader_cache.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

#include "base/memory.h"
#include "render/texture.h"

enum { MAX_LOG_BYTES = 512 };

typedef struct {
    ShaderVariant vertex, fragment;
    GLuint handle;
    ARRAY(UniformBlockId) blocks;          // by binding point
    ARRAY(const ShaderSampler *) samplers; // by texture unit
} ShaderProgram;

struct ShaderCache {
    ARRAY(ShaderProgram) programs;
    const ShaderProgram *current;
    GLuint uniform_buffers[UNIFORM_BLOCK_COUNT];
    GLuint empty_vertex_array; // OpenGL needs one bound, even if the shader has no inputs
    bool forwards_uniforms;    // see compile_with_forwarded_uniforms
    bool has_failed;
    Report failure; // the latest
};

ShaderCache *shader_cache_create(void) {
    ShaderCache *shaders = rt_alloc(1, sizeof *shaders);
    shaders->forwards_uniforms = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
    glGenVertexArrays(1, &shaders->empty_vertex_array);
    glGenBuffers(UNIFORM_BLOCK_COUNT, shaders->uniform_buffers);
    for (UniformBlockId block = 0; block < UNIFORM_BLOCK_COUNT; block++) {
        void *zeroes = rt_alloc(1, uniform_block_layouts[block].size);
        shader_set_uniform_block(shaders, block, zeroes);
        free(zeroes);
    }
    return shaders;
}

void shader_cache_destroy(ShaderCache *shaders) {
    if (!shaders)
        return;
    EACH (program, shaders->programs) {
        glDeleteProgram(program->handle);
        free(program->blocks.items);
        free(program->samplers.items);
    }
    free(shaders->programs.items);
    glDeleteBuffers(UNIFORM_BLOCK_COUNT, shaders->uniform_buffers);
    glDeleteVertexArrays(1, &shaders->empty_vertex_array);
    free(shaders);
}

bool shader_cache_check(const ShaderCache *shaders, Report *report) {
    return !shaders->has_failed || rt_fail(report, "%s", shaders->failure.message);
}

// ---- Building a program

// `definitions` go before the variant's own, and `text` is one of the texts of its source.
static bool compile_and_attach(GLuint program, GLenum stage, ShaderVariant variant,
                               const char *definitions, const char *text, Report *report) {
    const ShaderSource *source = variant.source;
    GString *preamble = g_string_new("#version 330 core\n");
    g_string_append(preamble, definitions);
    for (size_t bit = 0; bit < source->option_count; bit++) {
        if ((variant.option_bits >> bit) & 1)
            g_string_append_printf(preamble, "#define %s\n", source->option_names[bit]);
    }
    const char *const texts[] = {preamble->str, text};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(texts), texts, NULL);
    g_string_free(preamble, TRUE);
    glCompileShader(shader);
    GLint is_compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    char log[MAX_LOG_BYTES] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return is_compiled || rt_fail(report, "the driver rejects %s: %s", source->name, log);
}

static bool link_program(const ShaderProgram *program, Report *report) {
    glLinkProgram(program->handle);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program->handle, GL_LINK_STATUS, &is_linked);
    char log[MAX_LOG_BYTES] = "";
    glGetProgramInfoLog(program->handle, sizeof log, NULL, log);
    return is_linked ||
           rt_fail(report, "the driver cannot link %s: %s", program->fragment.source->name, log);
}

// Checks that the driver has put each member where the C struct has it.
static bool check_block_layout(GLuint program, const UniformBlockLayout *layout, Report *report) {
    for (size_t i = 0; i < layout->member_count; i++) {
        const UniformMember *member = &layout->members[i];
        GLuint index = GL_INVALID_INDEX;
        glGetUniformIndices(program, 1, &member->name, &index);
        if (index == GL_INVALID_INDEX)
            continue;
        GLint offset = -1;
        glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_OFFSET, &offset);
        if ((size_t)offset != member->offset)
            return rt_fail(report, "the driver puts the uniform %s at byte %d, and not at %zu",
                           member->name, offset, member->offset);
    }
    return true;
}

static bool assign_binding_points(ShaderProgram *program, Report *report) {
    for (UniformBlockId block = 0; block < UNIFORM_BLOCK_COUNT; block++) {
        const UniformBlockLayout *layout = &uniform_block_layouts[block];
        const GLuint index = glGetUniformBlockIndex(program->handle, layout->name);
        if (index == GL_INVALID_INDEX)
            continue;
        if (!check_block_layout(program->handle, layout, report))
            return false;
        glUniformBlockBinding(program->handle, index, (GLuint)program->blocks.count);
        PUSH(program->blocks, block);
    }
    return true;
}

static void add_samplers(ShaderProgram *program, const ShaderSource *source) {
    for (size_t i = 0; i < source->sampler_count; i++)
        PUSH(program->samplers, &source->samplers[i]);
    assert(program->samplers.count <= TEXTURE_EDIT_UNIT);
}

// A sampler that the variant does not read has no location, and OpenGL ignores it.
static void assign_texture_units(const ShaderProgram *program) {
    glUseProgram(program->handle);
    for (size_t unit = 0; unit < program->samplers.count; unit++) {
        const char *name = program->samplers.items[unit]->name;
        glUniform1i(glGetUniformLocation(program->handle, name), (GLint)unit);
    }
}

static bool link_as_written(const ShaderProgram *program, Report *report) {
    const ShaderVariant vertex = program->vertex;
    const ShaderVariant fragment = program->fragment;
    return compile_and_attach(program->handle, GL_VERTEX_SHADER, vertex, "", vertex.source->text,
                              report) &&
           compile_and_attach(program->handle, GL_FRAGMENT_SHADER, fragment, "",
                              fragment.source->text, report) &&
           link_program(program, report);
}

// llvmpipe loads a fragment shader's uniform once for each pixel, with a bounds check, which takes
// over half of a long shader's time. It loads a flat input once for a block of pixels. So there the
// vertex shader reads the uniforms, and passes them on. The results are the same.
static bool compile_with_forwarded_uniforms(const ShaderProgram *program, Report *report) {
    const ShaderVariant vertex = program->vertex;
    const ShaderVariant fragment = program->fragment;
    return compile_and_attach(program->handle, GL_VERTEX_SHADER, vertex,
                              "#define main vertex_main\n", vertex.source->text, report) &&
           compile_and_attach(program->handle, GL_VERTEX_SHADER, fragment, "",
                              fragment.source->uniform_forwarder_text, report) &&
           compile_and_attach(program->handle, GL_FRAGMENT_SHADER, fragment, "",
                              fragment.source->text_with_forwarded_uniforms, report);
}

static bool create_and_link(const ShaderCache *shaders, ShaderProgram *program, Report *report) {
    program->handle = glCreateProgram();
    if (shaders->forwards_uniforms) {
        if (!compile_with_forwarded_uniforms(program, report))
            return false;
        // This fails if the variant reads more uniforms than the driver has inputs for.
        if (link_program(program, report))
            return true;
        glDeleteProgram(program->handle);
        program->handle = glCreateProgram();
    }
    return link_as_written(program, report);
}

static ShaderProgram build_program(ShaderCache *shaders, ShaderVariant vertex,
                                   ShaderVariant fragment) {
    ShaderProgram program = {.vertex = vertex, .fragment = fragment};
    add_samplers(&program, vertex.source);
    add_samplers(&program, fragment.source);
    Report report = {0};
    if (create_and_link(shaders, &program, &report) && assign_binding_points(&program, &report)) {
        assign_texture_units(&program);
    } else {
        shaders->has_failed = true;
        shaders->failure = report;
    }
    return program;
}

// ---- Drawing

static bool variants_equal(ShaderVariant a, ShaderVariant b) {
    return a.source == b.source && a.option_bits == b.option_bits;
}

static const ShaderProgram *find_or_build_program(ShaderCache *shaders, ShaderVariant vertex,
                                                  ShaderVariant fragment) {
    EACH (program, shaders->programs) {
        if (variants_equal(program->fragment, fragment) && variants_equal(program->vertex, vertex))
            return program;
    }
    const ShaderProgram built = build_program(shaders, vertex, fragment);
    PUSH(shaders->programs, built);
    return &shaders->programs.items[shaders->programs.count - 1];
}

void shader_use(ShaderCache *shaders, ShaderVariant vertex, ShaderVariant fragment) {
    const ShaderProgram *program = find_or_build_program(shaders, vertex, fragment);
    shaders->current = program;
    glUseProgram(program->handle);
    for (GLuint binding = 0; binding < program->blocks.count; binding++)
        glBindBufferBase(GL_UNIFORM_BUFFER, binding,
                         shaders->uniform_buffers[program->blocks.items[binding]]);
}

void shader_bind_sampled_texture(ShaderCache *shaders, const char *sampler_name, GLuint texture,
                                 GLuint sampler_object) {
    const ShaderProgram *program = shaders->current;
    for (GLuint unit = 0; unit < program->samplers.count; unit++) {
        const ShaderSampler *sampler = program->samplers.items[unit];
        if (strcmp(sampler->name, sampler_name) == 0) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(sampler->texture_target, texture);
            glBindSampler(unit, sampler_object);
            return;
        }
    }
    assert(!"the current program declares no sampler of that name");
}

void shader_bind_texture(ShaderCache *shaders, const char *sampler_name, GLuint texture) {
    shader_bind_sampled_texture(shaders, sampler_name, texture, 0);
}

void shader_draw_fullscreen(ShaderCache *shaders) {
    assert(shaders->current->vertex.source == &fullscreen_vert_source);
    glBindVertexArray(shaders->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// Replacing the whole buffer lets a GPU go on reading the old values for earlier draws.
void shader_set_uniform_block(ShaderCache *shaders, UniformBlockId block, const void *values) {
    glBindBuffer(GL_UNIFORM_BUFFER, shaders->uniform_buffers[block]);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)uniform_block_layouts[block].size, values,
                 GL_STREAM_DRAW);
}
