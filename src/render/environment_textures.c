// Decodes and uploads the pictures and tables of a scene's environment.
#include "render/environment_textures.h"

#include <glib.h>

#include "render/texture.h"
#include "scene/skybox.h"

static bool decode_light_grid(const Scene *scene, const LightGridProperties *grid, Image *image,
                              Report *report) {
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

static GLuint create_light_grid(Gpu *gpu, const Scene *scene, const LightGridProperties *grid,
                                Report *warnings) {
    const int height = (int)grid->counts.y, depth = (int)grid->counts.z;
    Image image = {0};
    GLuint texture = 0;
    if (!decode_light_grid(scene, grid, &image, warnings)) {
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
    if (has_skybox) {
        textures->skybox = texture_create_cube_map(gpu, faces, true);
        textures->skybox_size = faces[0].width;
    }
    for (int i = 0; i < CUBE_FACE_COUNT; i++)
        image_free(&faces[i]);
    textures->light_grid_count = scene->light_grids.count;
    textures->light_grids = rt_alloc(scene->light_grids.count, sizeof(GLuint));
    for (size_t i = 0; i < scene->light_grids.count; i++)
        textures->light_grids[i] =
            create_light_grid(gpu, scene, &scene->light_grids.items[i].properties, warnings);
    if (environment->look.has_tone_table)
        textures->tone_table = create_tone_table(&environment->look);
}

void environment_textures_begin_frame(EnvironmentTextures *textures, const RenderFrame *frame) {
    textures->light_grid = 0;
    for (size_t i = 0; i < textures->light_grid_count; i++) {
        const SceneLightGrid *grid = &frame->scene->light_grids.items[i];
        if (scene_place_body(frame->scene, grid->body, frame->shutter->centre->world_time).exists) {
            textures->light_grid = textures->light_grids[i];
            textures->light_grid_properties = &grid->properties;
        }
    }
}

void environment_textures_free(EnvironmentTextures *textures) {
    glDeleteTextures(1, &textures->skybox);
    glDeleteTextures((GLsizei)textures->light_grid_count, textures->light_grids);
    free(textures->light_grids);
    glDeleteTextures(1, &textures->tone_table);
    *textures = (EnvironmentTextures){0};
}
