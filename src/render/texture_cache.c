// Decodes and uploads the scene's images.
#include "render/texture_cache.h"

#include <glib.h>
#include <string.h>

#include "model/image.h"
#include "render/texture.h"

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

// `target` is GL_TEXTURE_2D or a face of a cube map, of the texture that is bound for editing.
static void upload_image(GLenum target, const Image *image, bool is_srgb) {
    glTexImage2D(target, 0, is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image->width, image->height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
}

// Returns whether the scene has all six faces. The caller frees `faces` in either case.
static bool decode_sky_faces(const Scene *scene, Image faces[SKY_FACE_COUNT], Report *warnings) {
    const char *const *assets = scene->environment.sky_assets;
    Bytes encoded = {0};
    int count = 0;
    while (count < SKY_FACE_COUNT && assets[count] &&
           rt_take_read_asset(scene->take, assets[count], &encoded)) {
        faces[count] = decode_or_white(rt_bytes_cursor(&encoded), warnings);
        count++;
    }
    rt_bytes_free(&encoded);
    return count == SKY_FACE_COUNT;
}

// Resizes the faces to the width of the widest.
static GLuint upload_skybox(Gpu *gpu, Image faces[SKY_FACE_COUNT]) {
    int size = 0;
    for (int i = 0; i < SKY_FACE_COUNT; i++)
        size = MAX(size, faces[i].width);
    if (!gpu_check_size(gpu, "a face of the skybox", (ImageSize){size, size},
                        gpu->limits.cube_map_size))
        return 0;
    const GLuint skybox = texture_create(GL_TEXTURE_CUBE_MAP, GL_LINEAR);
    for (GLenum i = 0; i < SKY_FACE_COUNT; i++) {
        image_resize(&faces[i], size, size);
        upload_image(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, &faces[i], true);
        image_free(&faces[i]);
    }
    return skybox;
}

void texture_cache_init(TextureCache *textures, Gpu *gpu, const Scene *scene, Report *warnings) {
    *textures = (TextureCache){
        .scene = scene,
        .warnings = warnings,
        .images = rt_alloc(scene->assets.images.count, sizeof *textures->images),
        .white = texture_create(GL_TEXTURE_2D, GL_NEAREST),
    };
    Image white = white_image();
    upload_image(GL_TEXTURE_2D, &white, false);
    image_free(&white);

    Image faces[SKY_FACE_COUNT] = {0};
    const bool has_skybox = decode_sky_faces(scene, faces, warnings);
    textures->sky_lighting = sky_lighting_compute(&scene->environment, has_skybox ? faces : NULL);
    if (has_skybox)
        textures->skybox = upload_skybox(gpu, faces);
    for (int i = 0; i < SKY_FACE_COUNT; i++)
        image_free(&faces[i]);
}

void texture_cache_free(TextureCache *textures) {
    if (!textures->scene)
        return;
    for (size_t i = 0; i < textures->scene->assets.images.count; i++) {
        glDeleteTextures(1, &textures->images[i].srgb);
        glDeleteTextures(1, &textures->images[i].linear);
    }
    glDeleteTextures(1, &textures->white);
    glDeleteTextures(1, &textures->skybox);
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
        upload_image(GL_TEXTURE_2D, &image, is_srgb);
    image_free(&image);
    glGenerateMipmap(GL_TEXTURE_2D);
    return *texture;
}

void texture_cache_bind(TextureCache *textures, Gpu *gpu, const Material *material,
                        TextureSlot slot, TextureFilter filter) {
    static const char *const sampler_names[TEXTURE_SLOT_COUNT] = {
        [TEXTURE_BASE_COLOR] = "base_color_map",
        [TEXTURE_METALLIC_ROUGHNESS] = "metallic_roughness_map",
        [TEXTURE_NORMAL] = "normal_map",
        [TEXTURE_OCCLUSION] = "occlusion_map",
        [TEXTURE_EMISSIVE] = "emissive_map",
    };
    const MaterialTexture *map = &material->textures[slot];
    if (!map->is_present) {
        shader_bind_texture(gpu->shaders, sampler_names[slot], textures->white);
        return;
    }
    const bool is_srgb = slot == TEXTURE_BASE_COLOR || slot == TEXTURE_EMISSIVE;
    const GLuint texture = find_or_upload_texture(textures, gpu, map->image, is_srgb);
    shader_bind_sampled_texture(gpu->shaders, sampler_names[slot], texture,
                                find_or_create_sampler(textures, gpu, map, filter));
}
