// Stores the game's models, sprites and pictures as the take's assets, each once.
#include <glib.h>

#include "import/quake3/tracks.h"
#include "model/gltf.h"
#include "model/image.h"

bool quake_find_asset(const QuakeImport *import, const char *name, int *asset) {
    *asset = rt_name_map_find(&import->assets, name);
    return *asset >= 0;
}

// The names come from the demo and the game's files, and so may be any bytes.
static int add_asset(QuakeImport *import, const char *name, bool has_content) {
    char *valid_name = g_utf8_make_valid(name, -1);
    const int asset =
        has_content ? take_builder_add_unique(import->take, KIND_ASSET, valid_name) : NO_ITEM;
    g_free(valid_name);
    rt_name_map_set(&import->assets, name, asset);
    return asset;
}

int quake_add_file_asset(QuakeImport *import, const char *name, ByteCursor content) {
    const int asset = add_asset(import, name, content.remaining > 0);
    if (asset != NO_ITEM)
        rt_bytes_put(&import->take->items.items[asset].content, content.data, content.remaining);
    return asset;
}

int quake_add_image_asset(QuakeImport *import, const char *name, const Image *image) {
    Bytes png = {0};
    if (image->pixels && !image_encode_png(image, &png, import->report))
        rt_out_of_memory();
    const int asset = quake_add_file_asset(import, name, rt_bytes_cursor(&png));
    rt_bytes_free(&png);
    return asset;
}

QuakeModelBuilder quake_start_model(QuakeImport *import) {
    return (QuakeModelBuilder){.art = &import->art, .time_offset = import->time_offset};
}

int quake_finish_model(QuakeImport *import, const char *name, QuakeModelBuilder *builder) {
    const int asset = add_asset(import, name, builder->model.primitives.count > 0);
    if (asset != NO_ITEM)
        gltf_write(&builder->model, &import->take->items.items[asset].content);
    quake_builder_free(builder);
    return asset;
}

int quake_md3_asset(QuakeImport *import, const char *path, const char *shader) {
    char *stem = quake_name_stem(path);
    char *name = rt_format("%s%s%s.glb", stem, shader ? "+" : "", shader ? shader : "");
    int asset;
    if (!quake_find_asset(import, name, &asset)) {
        QuakeModelBuilder builder = quake_start_model(import);
        if (shader) // it is an effect, whose clock starts with it
            builder.time_offset = 0;
        quake_builder_add_mesh_node(&builder, -1, TRANSFORM_IDENTITY);
        quake_builder_add_md3(&builder, quake_art_model(&import->art, path),
                              (Md3Style){.shader = shader});
        asset = quake_finish_model(import, name, &builder);
    }
    free(name);
    free(stem);
    return asset;
}

int quake_sprite_asset(QuakeImport *import, const char *shader, double radius) {
    char *name = rt_format("%s.glb", shader);
    int asset;
    if (!quake_find_asset(import, name, &asset)) {
        QuakeModelBuilder builder = {.art = &import->art};
        quake_builder_add_mesh_node(&builder, -1, TRANSFORM_IDENTITY);
        Primitive sprite = {.material = quake_builder_sprite_material(&builder, shader,
                                                                      SPRITE_FACING_CAMERA, NULL)};
        if (sprite.material >= 0)
            quake_add_sprite(&sprite, (Vertex){.normal = {0, 1, 0}, .color = {1, 1, 1, 1}},
                             radius / QUAKE_UNITS_PER_METRE);
        model_adopt_primitive(&builder.model, sprite);
        asset = quake_finish_model(import, name, &builder);
    }
    free(name);
    return asset;
}

bool quake_put_particles(QuakeImport *import, int entity, const char *shader) {
    Stage stage;
    const ByteCursor image = quake_art_first_stage(&import->art, shader, &stage);
    char *name = rt_format("%s.%s", shader,
                           g_strcmp0(image_mime_type(image), "image/jpeg") == 0 ? "jpg" : "png");
    int asset;
    if (!quake_find_asset(import, name, &asset))
        asset = quake_add_file_asset(import, name, image);
    free(name);
    if (asset == NO_ITEM)
        return false;
    rt_properties_put_text(take_builder_props(import->take, entity), "effect.kind", "particles");
    quake_put_name(import, entity, "effect.image", asset);
    return true;
}
