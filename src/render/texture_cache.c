// Decodes and uploads the scene's images.
#include "render/texture_cache.h"

#include <glib.h>
#include <string.h>

#include "model/image.h"
#include "render/texture.h"
#include "scene/sprite_atlas.h"

static const float MAX_ANISOTROPY = 16;

// Without anisotropy, a surface at a slant gets the mip level of its most shrunken direction, and
// so needs a further bias to stay sharp.
static const struct {
    GLint min_filter;
    float lod_bias;
    bool is_anisotropic;
} FILTERS[TEXTURE_FILTER_COUNT] = {
    [TEXTURE_FILTER_SINGLE_SAMPLE] = {GL_LINEAR_MIPMAP_LINEAR, -0.5F, false},
    [TEXTURE_FILTER_SUPERSAMPLED] = {GL_LINEAR_MIPMAP_NEAREST, -1, false},
    [TEXTURE_FILTER_ANISOTROPIC_SINGLE_SAMPLE] = {GL_LINEAR_MIPMAP_LINEAR, 0, true},
    [TEXTURE_FILTER_ANISOTROPIC_SUPERSAMPLED] = {GL_LINEAR_MIPMAP_LINEAR, -0.5F, true},
    [TEXTURE_FILTER_WITHOUT_MIPMAPS] = {GL_LINEAR, 0, false},
};

TextureFilter texture_filter_choose(const Gpu *gpu, AnisotropyMode mode, bool is_supersampled) {
    const bool is_wanted = mode == ANISOTROPY_AUTO ? !gpu->is_software : mode == ANISOTROPY_ON;
    if (is_wanted && gpu->limits.anisotropy > 1)
        return is_supersampled ? TEXTURE_FILTER_ANISOTROPIC_SUPERSAMPLED
                               : TEXTURE_FILTER_ANISOTROPIC_SINGLE_SAMPLE;
    return is_supersampled ? TEXTURE_FILTER_SUPERSAMPLED : TEXTURE_FILTER_SINGLE_SAMPLE;
}

static Image white_image(void) {
    Image image = image_allocate(1, 1);
    memset(image.pixels, UINT8_MAX, bytes_per_pixel(PIXELS_SRGB8));
    return image;
}

static Image decode_or_white(ByteCursor encoded, Report *warnings) {
    Image image;
    if (image_decode(encoded, &image, warnings))
        return image;
    rt_warn(warnings, "a texture is drawn white: %s", warnings->message);
    return white_image();
}

void texture_cache_init(TextureCache *textures, const Scene *scene, Report *warnings) {
    *textures = (TextureCache){
        .scene = scene,
        .warnings = warnings,
        .images = rt_alloc(scene->assets.images.count, sizeof *textures->images),
        .white = texture_create(GL_TEXTURE_2D, GL_NEAREST),
    };
    Image white = white_image();
    texture_upload_image(GL_TEXTURE_2D, &white, false);
    image_free(&white);
}

void texture_cache_free(TextureCache *textures) {
    if (!textures->scene)
        return;
    for (size_t i = 0; i < textures->scene->assets.images.count; i++) {
        glDeleteTextures(1, &textures->images[i].srgb);
        glDeleteTextures(1, &textures->images[i].linear);
        glDeleteTextures(1, &textures->images[i].sky_box);
    }
    glDeleteTextures(1, &textures->white);
    glDeleteTextures(1, &textures->sprite_atlas);
    glDeleteSamplers(sizeof textures->samplers / sizeof(GLuint),
                     (const GLuint *)textures->samplers);
    free(textures->images);
    *textures = (TextureCache){0};
}

static GLuint find_or_create_sampler(TextureCache *textures, const Gpu *gpu,
                                     const MaterialTexture *map, TextureFilter filter) {
    static const GLint wrap_modes[WRAP_MODE_COUNT] = {
        [WRAP_REPEAT] = GL_REPEAT,
        [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    };
    GLuint *sampler = &textures->samplers[filter][map->wrap[0]][map->wrap[1]][map->is_pixelated];
    if (*sampler)
        return *sampler;
    glGenSamplers(1, sampler);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wrap_modes[map->wrap[0]]);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wrap_modes[map->wrap[1]]);
    glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                        map->is_pixelated ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, FILTERS[filter].min_filter);
    glSamplerParameterf(*sampler, GL_TEXTURE_LOD_BIAS, FILTERS[filter].lod_bias);
    // With anisotropy, some drivers magnify smoothly whatever the filter.
    if (FILTERS[filter].is_anisotropic && !map->is_pixelated)
        glSamplerParameterf(*sampler, GL_TEXTURE_MAX_ANISOTROPY,
                            MIN(gpu->limits.anisotropy, MAX_ANISOTROPY));
    return *sampler;
}

static GLuint find_or_upload_texture(TextureCache *textures, Gpu *gpu, int image_index,
                                     bool is_srgb) {
    ImageTextures *uploaded = &textures->images[image_index];
    GLuint *texture = is_srgb ? &uploaded->srgb : &uploaded->linear;
    if (*texture)
        return *texture;
    const Bytes *encoded = &textures->scene->assets.images.items[image_index];
    Image image = decode_or_white(rt_bytes_cursor(encoded), textures->warnings);
    *texture = texture_create(GL_TEXTURE_2D, GL_LINEAR);
    if (gpu_check_size(gpu, "a model's texture", (ImageSize){image.width, image.height},
                       gpu->limits.texture_size))
        texture_upload_image(GL_TEXTURE_2D, &image, is_srgb);
    image_free(&image);
    glGenerateMipmap(GL_TEXTURE_2D);
    return *texture;
}

static void bind_image(TextureCache *textures, Gpu *gpu, const MaterialTexture *map,
                       const char *sampler_name, bool is_srgb, TextureFilter filter) {
    if (!map->is_present) {
        shader_bind_texture(gpu->shaders, sampler_name, textures->white);
        return;
    }
    const GLuint texture = find_or_upload_texture(textures, gpu, map->image, is_srgb);
    shader_bind_sampled_texture(
        gpu->shaders, sampler_name, texture,
        find_or_create_sampler(textures, gpu, map,
                               map->lacks_mipmaps ? TEXTURE_FILTER_WITHOUT_MIPMAPS : filter));
}

void texture_cache_bind_stored_values(TextureCache *textures, Gpu *gpu, const MaterialTexture *map,
                                      const char *sampler_name, TextureFilter filter) {
    bind_image(textures, gpu, map, sampler_name, false, filter);
}

GLuint texture_cache_sky_box(TextureCache *textures, Gpu *gpu,
                             const MaterialTexture faces[CUBE_FACE_COUNT]) {
    ImageTextures *first_face = &textures->images[faces[0].image];
    GLuint *texture = &first_face->sky_box;
    bool is_cached = *texture;
    for (int i = 0; i < CUBE_FACE_COUNT; i++) {
        is_cached &= first_face->sky_box_images[i] == faces[i].image;
        first_face->sky_box_images[i] = faces[i].image;
    }
    if (is_cached)
        return *texture;
    glDeleteTextures(1, texture);
    Image images[CUBE_FACE_COUNT];
    for (int i = 0; i < CUBE_FACE_COUNT; i++)
        images[i] =
            decode_or_white(rt_bytes_cursor(&textures->scene->assets.images.items[faces[i].image]),
                            textures->warnings);
    *texture = texture_create_cube_map(gpu, images, false);
    for (int i = 0; i < CUBE_FACE_COUNT; i++)
        image_free(&images[i]);
    return *texture;
}

static void bind_map(TextureCache *textures, Gpu *gpu, const MaterialTexture *map, TextureSlot slot,
                     TextureFilter filter) {
    static const struct {
        const char *sampler_name;
        bool is_srgb;
    } slots[TEXTURE_SLOT_COUNT] = {
        [TEXTURE_BASE_COLOR] = {"base_color_map", true},
        [TEXTURE_METALLIC_ROUGHNESS] = {"metallic_roughness_map", false},
        [TEXTURE_NORMAL] = {"normal_map", false},
        [TEXTURE_OCCLUSION] = {"occlusion_map", false},
        [TEXTURE_EMISSIVE] = {"emissive_map", true},
        [TEXTURE_GLOSS] = {"gloss_map", false},
        [TEXTURE_LIGHTMAP] = {"lightmap", true},
        [TEXTURE_SPECULAR_COLOR] = {"specular_color_map", true},
        [TEXTURE_SPECULAR] = {"specular_map", false},
        [TEXTURE_CLEAR_COAT] = {"clear_coat_map", false},
        [TEXTURE_SHEEN_COLOR] = {"sheen_color_map", true},
        [TEXTURE_TRANSMISSION] = {"transmission_map", false},
        [TEXTURE_FIRST_LAYER] = {"first_layer_map", true},
        [TEXTURE_FIRST_LAYER + 1] = {"second_layer_map", true},
        [TEXTURE_FIRST_LAYER + 2] = {"third_layer_map", true},
    };
    bind_image(textures, gpu, map, slots[slot].sampler_name, slots[slot].is_srgb, filter);
}

void texture_cache_bind(TextureCache *textures, Gpu *gpu, const Material *material,
                        TextureSlot slot, TextureFilter filter) {
    bind_map(textures, gpu, &material->textures[slot], slot, filter);
}

static GLuint create_sprite_atlas(void) {
    const GLint last_mip_level = 5; // in later ones, the sprites would run into each other
    Image image = sprite_atlas_create();
    const GLuint texture = texture_create(GL_TEXTURE_2D, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, last_mip_level);
    texture_upload_image(GL_TEXTURE_2D, &image, false);
    image_free(&image);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

void texture_cache_bind_sprite(TextureCache *textures, Gpu *gpu, const MaterialTexture *map) {
    if (map) {
        bind_map(textures, gpu, map, TEXTURE_BASE_COLOR, TEXTURE_FILTER_SUPERSAMPLED);
        return;
    }
    if (!textures->sprite_atlas)
        textures->sprite_atlas = create_sprite_atlas();
    shader_bind_texture(gpu->shaders, "base_color_map", textures->sprite_atlas);
}
