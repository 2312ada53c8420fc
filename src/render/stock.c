#include "render/stock.h"

#include <string.h>

#include "model/image.h"
#include "render/target.h"

static Image decode_or_white(Cursor encoded, Report *report) {
    Image image;
    if (image_decode(encoded, &image, report))
        return image;
    rt_warn(report, "a texture is drawn white: %s", report->message);
    image = image_create(1, 1);
    memset(image.pixels, 255, 4);
    return image;
}

static void upload(GLenum face, Image image) {
    glTexImage2D(face, 0, GL_SRGB8_ALPHA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels);
    free(image.pixels);
}

static GLuint load_sky(const Scene *scene, Report *report) {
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
    GLuint sky = count == SKY_FACES ? texture_create(GL_TEXTURE_CUBE_MAP, GL_LINEAR) : 0;
    for (int i = 0; i < count; i++) {
        if (sky) {
            image_resize(&faces[i], side, side);
            upload(GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)i, faces[i]);
        } else {
            free(faces[i].pixels);
        }
    }
    return sky;
}

Stock stock_create(const Scene *scene, Report *report) {
    return (Stock){scene, report, rt_alloc(scene->art.images.count, sizeof(GLuint)),
                   .sky = load_sky(scene, report)};
}

void stock_free(Stock *stock) {
    glDeleteTextures((GLsizei)stock->scene->art.images.count, stock->textures);
    glDeleteTextures(1, &stock->sky);
    glDeleteSamplers(sizeof stock->samplers / sizeof(GLuint), (const GLuint *)stock->samplers);
    free(stock->textures);
}

static GLuint sampler_for(Stock *stock, const Material *material, Reading reading) {
    static const GLint wraps[] = {[WRAP_REPEAT] = GL_REPEAT,
                                  [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint *sampler =
        &stock->samplers[reading][material->wrap[0]][material->wrap[1]][material->pixelated];
    if (!*sampler) {
        glGenSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[material->wrap[0]]);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[material->wrap[1]]);
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                            material->pixelated ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
                            reading == READ_ONCE ? GL_LINEAR_MIPMAP_LINEAR
                                                 : GL_LINEAR_MIPMAP_NEAREST);
        glSamplerParameterf(*sampler, GL_TEXTURE_LOD_BIAS, reading == READ_ONCE ? -0.5F : -1.5F);
    }
    return *sampler;
}

void stock_bind_picture(Stock *stock, Program *program, const Material *material, Reading reading) {
    GLuint *texture = &stock->textures[material->image];
    if (!*texture) {
        *texture = texture_create(GL_TEXTURE_2D, GL_LINEAR);
        Cursor encoded = rt_cursor(&stock->scene->art.images.items[material->image]);
        upload(GL_TEXTURE_2D, decode_or_white(encoded, stock->report));
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    uniform_texture(program, "picture", 0, GL_TEXTURE_2D, *texture,
                    sampler_for(stock, material, reading));
}
