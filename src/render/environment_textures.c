// Decodes and uploads the pictures and tables of a scene's environment.
#include "render/environment_textures.h"

#include <glib.h>

#include "render/texture.h"
#include "scene/skybox.h"

// Resizes the faces to the width of the widest.
static void upload_skybox(EnvironmentTextures *textures, Gpu *gpu, Image faces[CUBE_FACE_COUNT]) {
    int size = 0;
    for (int i = 0; i < CUBE_FACE_COUNT; i++)
        size = MAX(size, faces[i].width);
    if (!gpu_check_size(gpu, "a face of the skybox", (ImageSize){size, size},
                        gpu->limits.cube_map_size))
        return;
    textures->skybox = texture_create(GL_TEXTURE_CUBE_MAP, GL_LINEAR);
    textures->skybox_size = size;
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    for (GLenum i = 0; i < CUBE_FACE_COUNT; i++) {
        image_resize(&faces[i], size, size);
        texture_upload_image(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, &faces[i], true);
        image_free(&faces[i]);
    }
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
}

static bool decode_light_grid(const Scene *scene, Image *image, Report *report) {
    const LightGridProperties *grid = &scene->environment.light_grid;
    const Vec3 counts = grid->counts;
    Bytes encoded = {0};
    const bool is_decoded = (rt_take_read_asset(scene->take, grid->image, &encoded) ||
                             rt_fail(report, "it is missing")) &&
                            image_decode(rt_bytes_cursor(&encoded), image, report);
    rt_bytes_free(&encoded);
    if (!is_decoded)
        return false;
    return (image->width == CUBE_FACE_COUNT * (int)counts.x &&
            image->height == (int)counts.y * (int)counts.z) ||
           rt_fail(report, "it is %dx%d, but light_grid.counts needs %dx%d", image->width,
                   image->height, CUBE_FACE_COUNT * (int)counts.x, (int)counts.y * (int)counts.z);
}

static GLuint create_light_grid(Gpu *gpu, const Scene *scene, Report *warnings) {
    const LightGridProperties *grid = &scene->environment.light_grid;
    const int height = (int)grid->counts.y, depth = (int)grid->counts.z;
    Image image = {0};
    GLuint texture = 0;
    if (!decode_light_grid(scene, &image, warnings)) {
        rt_warn(warnings, "the light grid is left out: %s: %s", grid->image, warnings->message);
    } else if (gpu_check_size(gpu, "the light grid", (ImageSize){image.width, MAX(height, depth)},
                              gpu->limits.texture_3d_size)) {
        texture = texture_create(GL_TEXTURE_3D, GL_LINEAR);
        glTexImage3D(GL_TEXTURE_3D, 0, GL_SRGB8_ALPHA8, image.width, height, depth, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image.pixels);
    }
    image_free(&image);
    return texture;
}

static GLuint create_tone_table(const RecordedLook *look) {
    float values[RETAKE_TONE_TABLE_SIZE];
    for (int i = 0; i < RETAKE_TONE_TABLE_SIZE; i++)
        values[i] = (float)look->tone_table[i];
    const GLuint texture = texture_create(GL_TEXTURE_2D, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, RETAKE_TONE_TABLE_SIZE, 1, 0, GL_RED, GL_FLOAT, values);
    return texture;
}

void environment_textures_init(EnvironmentTextures *textures, Gpu *gpu, const Scene *scene,
                               Report *warnings) {
    const Environment *environment = &scene->environment;
    Image faces[CUBE_FACE_COUNT] = {0};
    const bool has_skybox = skybox_decode(scene, faces, warnings);
    *textures = (EnvironmentTextures){
        .sky_lighting = sky_lighting_compute(environment, has_skybox ? faces : NULL)};
    if (has_skybox)
        upload_skybox(textures, gpu, faces);
    for (int i = 0; i < CUBE_FACE_COUNT; i++)
        image_free(&faces[i]);
    if (environment->light_grid.image)
        textures->light_grid = create_light_grid(gpu, scene, warnings);
    if (environment->look.has_tone_table)
        textures->tone_table = create_tone_table(&environment->look);
}

void environment_textures_free(EnvironmentTextures *textures) {
    glDeleteTextures(1, &textures->skybox);
    glDeleteTextures(1, &textures->light_grid);
    glDeleteTextures(1, &textures->tone_table);
    *textures = (EnvironmentTextures){0};
}
