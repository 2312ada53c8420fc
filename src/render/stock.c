#include "render/stock.h"

#include <string.h>

#include "model/image.h"
#include "render/target.h"

static Image white_image(void) {
    Image image = image_allocate(1, 1);
    memset(image.pixels, 255, 4);
    return image;
}

static Image decode_or_white(ByteCursor encoded, Report *report) {
    Image image;
    if (image_decode(encoded, &image, report))
        return image;
    rt_warn(report, "a texture is drawn white: %s", report->message);
    return white_image();
}

static void upload(GLenum face, Image image, bool is_color) {
    glTexImage2D(face, 0, is_color ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width, image.height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, image.pixels);
    free(image.pixels);
}

static GLuint load_sky(const Scene *scene, SkyLighting *light, Report *report) {
    Image faces[SKY_FACE_COUNT] = {{0}};
    int side = 0, count = 0;
    Bytes encoded = {0};
    for (; count < SKY_FACE_COUNT && scene->environment.sky_assets[count] &&
           rt_take_read_asset(scene->take, scene->environment.sky_assets[count], &encoded);
         count++) {
        faces[count] = decode_or_white(rt_bytes_cursor(&encoded), report);
        side = faces[count].width > side ? faces[count].width : side;
    }
    rt_bytes_free(&encoded);
    *light = sky_lighting_compute(&scene->environment, count == SKY_FACE_COUNT ? faces : NULL);
    GLuint sky = count == SKY_FACE_COUNT ? texture_create(GL_TEXTURE_CUBE_MAP, GL_LINEAR) : 0;
    for (int i = 0; i < count; i++) {
        if (sky) {
            image_resize(&faces[i], side, side);
            upload(GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)i, faces[i], true);
        } else {
            free(faces[i].pixels);
        }
    }
    return sky;
}

Stock stock_create(const Scene *scene, Report *report) {
    Stock stock = {scene, report, rt_alloc(scene->assets.images.count, sizeof *stock.textures),
                   texture_create(GL_TEXTURE_2D, GL_NEAREST)};
    upload(GL_TEXTURE_2D, white_image(), false);
    stock.sky = load_sky(scene, &stock.skylight, report);
    return stock;
}

void stock_free(Stock *stock) {
    glDeleteTextures(2 * (GLsizei)stock->scene->assets.images.count,
                     (const GLuint *)stock->textures);
    glDeleteTextures(1, &stock->white);
    glDeleteTextures(1, &stock->sky);
    glDeleteSamplers(sizeof stock->samplers / sizeof(GLuint), (const GLuint *)stock->samplers);
    free(stock->textures);
}

static GLuint sampler_for(Stock *stock, const MaterialTexture *map, Reading reading) {
    static const GLint wraps[] = {[WRAP_REPEAT] = GL_REPEAT,
                                  [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint *sampler = &stock->samplers[reading][map->wrap[0]][map->wrap[1]][map->is_pixelated];
    if (!*sampler) {
        glGenSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[map->wrap[0]]);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[map->wrap[1]]);
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                            map->is_pixelated ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
                            reading == READ_ONCE ? GL_LINEAR_MIPMAP_LINEAR
                                                 : GL_LINEAR_MIPMAP_NEAREST);
        glSamplerParameterf(*sampler, GL_TEXTURE_LOD_BIAS, reading == READ_ONCE ? -0.5F : -1);
    }
    return *sampler;
}

void stock_bind_map(Stock *stock, Program *program, const Material *material, TextureSlot kind,
                    Reading reading) {
    static const char *const names[TEXTURE_SLOT_COUNT] = {"color_map", "surface_map", "normal_map",
                                                          "occlusion_map", "glow_map"};
    const MaterialTexture *map = &material->textures[kind];
    bool is_color = kind == TEXTURE_BASE_COLOR || kind == TEXTURE_EMISSIVE;
    GLuint *texture = map->is_present ? &stock->textures[map->image][!is_color] : &stock->white;
    if (!*texture) {
        *texture = texture_create(GL_TEXTURE_2D, GL_LINEAR);
        ByteCursor encoded = rt_bytes_cursor(&stock->scene->assets.images.items[map->image]);
        upload(GL_TEXTURE_2D, decode_or_white(encoded, stock->report), is_color);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    uniform_texture(program, names[kind], (int)kind, GL_TEXTURE_2D, *texture,
                    map->is_present ? sampler_for(stock, map, reading) : 0);
}
