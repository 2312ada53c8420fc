// Uploads and binds a colour look-up table.
#include "render/lut_textures.h"

#include <string.h>

#include "render/float_math.h"
#include "render/texture.h"

// A 1D table may be longer than any texture is wide, so it is wrapped into rows of this length.
enum { CURVES_TEXTURE_WIDTH = 256 };

LutOptions lut_shader_options(const Lut *lut) {
    return (LutOptions){.has_curves = lut && lut->curves.size, .has_cube = lut && lut->cube.size};
}

static GLuint upload_curves(const LutTable *curves) {
    const size_t row_count = curves->size / CURVES_TEXTURE_WIDTH + 1;
    vec3s *padded = rt_alloc(row_count * CURVES_TEXTURE_WIDTH, sizeof *padded);
    memcpy(padded, curves->colors, curves->size * sizeof *padded);
    const GLuint texture = texture_create(GL_TEXTURE_2D, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, CURVES_TEXTURE_WIDTH, (GLsizei)row_count, 0, GL_RGB,
                 GL_FLOAT, padded);
    free(padded);
    return texture;
}

static GLuint upload_cube(Gpu *gpu, const LutTable *cube) {
    const GLsizei size = (GLsizei)cube->size;
    if (!gpu_check_size(gpu, "a side of the LUT's cube", (ImageSize){size, size},
                        gpu->limits.texture_3d_size))
        return 0;
    const GLuint texture = texture_create(GL_TEXTURE_3D, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA32F, size, size, size, 0, GL_RGB, GL_FLOAT, cube->colors);
    return texture;
}

static vec3s inverse_domain_size(const LutTable *table) {
    const Vec3 size = vec_sub(table->domain_max, table->domain_min);
    return to_vec3((Vec3){1 / size.x, 1 / size.y, 1 / size.z});
}

void lut_textures_bind(LutTextures *textures, Gpu *gpu, const Lut *lut, double strength) {
    if (textures->source != lut) {
        lut_textures_free(textures);
        *textures = (LutTextures){
            .source = lut,
            .curves = lut->curves.size ? upload_curves(&lut->curves) : 0,
            .cube = lut->cube.size ? upload_cube(gpu, &lut->cube) : 0,
        };
    }
    const LutUniforms uniforms = {
        .strength = (float)strength,
        .curves_domain_min = to_vec3(lut->curves.domain_min),
        .curves_inverse_domain_size = inverse_domain_size(&lut->curves),
        .curves_last_index = (float)lut->curves.size - 1,
        .cube_domain_min = to_vec3(lut->cube.domain_min),
        .cube_inverse_domain_size = inverse_domain_size(&lut->cube),
        .cube_last_index = (float)lut->cube.size - 1,
    };
    shader_bind_texture(gpu->shaders, "lut_curves", textures->curves);
    shader_bind_texture(gpu->shaders, "lut_cube", textures->cube);
    SET_UNIFORMS(gpu->shaders, &uniforms);
}

void lut_textures_free(LutTextures *textures) {
    glDeleteTextures(1, &textures->curves);
    glDeleteTextures(1, &textures->cube);
    *textures = (LutTextures){0};
}
