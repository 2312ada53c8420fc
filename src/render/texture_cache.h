// The scene's images on the GPU. A material's are uploaded when it is first drawn.
#pragma once

#include "render/gpu.h"
#include "scene/scene.h"

// Jittered sub-frames average aliasing away, so they can read from sharper mip levels.
typedef enum {
    TEXTURE_FILTER_SINGLE_SAMPLE,
    TEXTURE_FILTER_SUPERSAMPLED,
    TEXTURE_FILTER_ANISOTROPIC_SINGLE_SAMPLE,
    TEXTURE_FILTER_ANISOTROPIC_SUPERSAMPLED,
    TEXTURE_FILTER_WITHOUT_MIPMAPS,
    TEXTURE_FILTER_COUNT
} TextureFilter;

enum { WRAP_MODE_COUNT = WRAP_MIRROR + 1 };

// One image may be used in all of these ways. Each is 0 until it is needed.
typedef struct {
    GLuint srgb, linear;
    GLuint sky_box;                      // the latest cube map whose first face it is
    int sky_box_images[CUBE_FACE_COUNT]; // of all its faces
} ImageTextures;

typedef struct {
    const Scene *scene;
    Report *warnings;      // hears of images that cannot be decoded, which are drawn white
    ImageTextures *images; // by the scene's image
    GLuint white;
    // By filter, by wrap mode in u and in v, and by whether the texture is pixelated.
    GLuint samplers[TEXTURE_FILTER_COUNT][WRAP_MODE_COUNT][WRAP_MODE_COUNT][2];
    GLuint sprite_atlas; // 0 until it is needed
} TextureCache;

// The filter for the surfaces that the camera sees.
TextureFilter texture_filter_choose(const Gpu *gpu, AnisotropyMode mode, bool is_supersampled);

// The scene and `warnings` must outlive it.
void texture_cache_init(TextureCache *textures, const Scene *scene, Report *warnings);
void texture_cache_free(TextureCache *textures);
// Binds one of a material's textures to its sampler in material.glsl. One that it lacks is white.
void texture_cache_bind(TextureCache *textures, Gpu *gpu, const Material *material,
                        TextureSlot slot, TextureFilter filter);
// Binds a texture so that a shader reads its values as they are stored. One that is not present is
// white.
void texture_cache_bind_stored_values(TextureCache *textures, Gpu *gpu, const MaterialTexture *map,
                                      const char *sampler_name, TextureFilter filter);
// A cube map of six images, whose values are read as they are stored.
GLuint texture_cache_sky_box(TextureCache *textures, Gpu *gpu,
                             const MaterialTexture faces[CUBE_FACE_COUNT]);
// Binds a colour texture to the sampler `base_color_map`. NULL stands for the sprite atlas.
void texture_cache_bind_sprite(TextureCache *textures, Gpu *gpu, const MaterialTexture *map);
