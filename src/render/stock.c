#include "render/stock.h"

#include <string.h>

#include "model/image.h"
#include "render/target.h"

static Image white_image(void) {
    Image image = image_create(1, 1);
    memset(image.pixels, 255, 4);
    return image;
}

static Image decode_or_white(Cursor encoded, Report *report) {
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

static GLuint load_sky(const Scene *scene, Skylight *light, Report *report) {
    Image faces[SKY_FACES] = {{0}};
    int side = 0, count = 0;
    Bytes encoded = {0};
    for (; count < SKY_FACES && scene->environment.sky[count] &&
           rt_take_asset(scene->take, scene->environment.sky[count], &encoded);
         count++) {
        faces[count] = decode_or_white(rt_cursor(&encoded), report);
        side = faces[count].width > side ? faces[count].width : side;
    }
    rt_bytes_free(&encoded);
    *light = skylight_of(&scene->environment, count == SKY_FACES ? faces : NULL);
    GLuint sky = count == SKY_FACES ? texture_create(GL_TEXTURE_CUBE_MAP, GL_LINEAR) : 0;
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
    Stock stock = {scene, report, rt_alloc(scene->art.images.count, sizeof *stock.textures),
                   texture_create(GL_TEXTURE_2D, GL_NEAREST)};
    upload(GL_TEXTURE_2D, white_image(), false);
    stock.sky = load_sky(scene, &stock.skylight, report);
    return stock;
}

void stock_free(Stock *stock) {
    glDeleteTextures(2 * (GLsizei)stock->scene->art.images.count, (const GLuint *)stock->textures);
    glDeleteTextures(1, &stock->white);
    glDeleteTextures(1, &stock->sky);
    glDeleteSamplers(sizeof stock->samplers / sizeof(GLuint), (const GLuint *)stock->samplers);
    free(stock->textures);
}

static GLuint sampler_for(Stock *stock, const Map *map, Reading reading) {
    static const GLint wraps[] = {[WRAP_REPEAT] = GL_REPEAT,
                                  [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint *sampler = &stock->samplers[reading][map->wrap[0]][map->wrap[1]][map->pixelated];
    if (!*sampler) {
        glGenSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[map->wrap[0]]);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[map->wrap[1]]);
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                            map->pixelated ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
                            reading == READ_ONCE ? GL_LINEAR_MIPMAP_LINEAR
                                                 : GL_LINEAR_MIPMAP_NEAREST);
        glSamplerParameterf(*sampler, GL_TEXTURE_LOD_BIAS, reading == READ_ONCE ? -0.5F : -1);
    }
    return *sampler;
}

void stock_bind_map(Stock *stock, Program *program, const Material *material, MapKind kind,
                    Reading reading) {
    static const char *const names[MAP_KINDS] = {"color_map", "surface_map", "normal_map",
                                                 "occlusion_map", "glow_map"};
    const Map *map = &material->maps[kind];
    bool is_color = kind == MAP_COLOR || kind == MAP_GLOW;
    GLuint *texture = map->given ? &stock->textures[map->image][!is_color] : &stock->white;
    if (!*texture) {
        *texture = texture_create(GL_TEXTURE_2D, GL_LINEAR);
        Cursor encoded = rt_cursor(&stock->scene->art.images.items[map->image]);
        upload(GL_TEXTURE_2D, decode_or_white(encoded, stock->report), is_color);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    uniform_texture(program, names[kind], (int)kind, GL_TEXTURE_2D, *texture,
                    map->given ? sampler_for(stock, map, reading) : 0);
}
