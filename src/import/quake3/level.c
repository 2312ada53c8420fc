// Turns a map into models, with an atlas of their lightmaps, and into fog volumes.
#include <glib.h>

#include "base/color.h"
#include "import/quake3/tracks.h"
#include "model/image.h"

// Transparent surfaces are grouped in cells of this size, so that they can be sorted.
static const double TRANSPARENT_CELL_METRES = 8;

// The lightmaps that one model uses, side by side.
typedef struct {
    int *cell_of_lightmap; // or -1
    int columns, rows;
} LightmapAtlas;

static void copy_lightmap(const uint8_t *stored, Image *atlas, int left, int top) {
    for (int y = 0; y < LIGHTMAP_SIDE; y++) {
        for (int x = 0; x < LIGHTMAP_SIDE; x++, stored += 3) {
            double color[3];
            vec_store(bsp_light_color(stored), color);
            uint8_t *pixel = image_pixel(atlas, left + x, top + y);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] = (uint8_t)(color[channel] * UINT8_MAX + 0.5);
        }
    }
}

static LightmapAtlas add_lightmap_atlas(QuakeModelBuilder *builder, const Bsp *bsp,
                                        BspModel model) {
    const size_t lightmap_count = bsp_lightmap_count(bsp);
    LightmapAtlas atlas = {.cell_of_lightmap = rt_alloc(lightmap_count, sizeof(int))};
    for (size_t i = 0; i < lightmap_count; i++)
        atlas.cell_of_lightmap[i] = -1;
    int cell_count = 0;
    for (size_t i = 0; i < model.surface_count; i++) {
        const int lightmap = bsp_surface(bsp, model.first_surface + i).lightmap;
        if (lightmap >= 0 && atlas.cell_of_lightmap[lightmap] < 0)
            atlas.cell_of_lightmap[lightmap] = cell_count++;
    }
    atlas.columns = (int)ceil(sqrt(MAX(cell_count, 1)));
    atlas.rows = (MAX(cell_count, 1) + atlas.columns - 1) / atlas.columns;
    if (!cell_count)
        return atlas;
    Image image = image_allocate(atlas.columns * LIGHTMAP_SIDE, atlas.rows * LIGHTMAP_SIDE);
    image_fill_black(&image);
    for (size_t i = 0; i < lightmap_count; i++) {
        const int cell = atlas.cell_of_lightmap[i];
        if (cell >= 0)
            copy_lightmap(bsp_lightmap(bsp, i), &image, cell % atlas.columns * LIGHTMAP_SIDE,
                          cell / atlas.columns * LIGHTMAP_SIDE);
    }
    Bytes png = {0};
    if (!image_encode_png(&image, &png, builder->art->report))
        rt_out_of_memory();
    builder->lightmap =
        (MaterialTexture){.is_present = true,
                          .lacks_mipmaps = true,
                          .image = model_add_image(&builder->model, rt_bytes_cursor(&png)),
                          .wrap = {WRAP_CLAMP, WRAP_CLAMP},
                          .uv_set = 1};
    rt_bytes_free(&png);
    image_free(&image);
    return atlas;
}

static void move_into_atlas(Primitive *mesh, const LightmapAtlas *atlas, int lightmap) {
    const int column = atlas->cell_of_lightmap[lightmap] % atlas->columns,
              row = atlas->cell_of_lightmap[lightmap] / atlas->columns;
    EACH (vertex, mesh->vertices) {
        vertex->second_uv[0] = (vertex->second_uv[0] + (float)column) / (float)atlas->columns;
        vertex->second_uv[1] = (vertex->second_uv[1] + (float)row) / (float)atlas->rows;
    }
}

// Surfaces that share a material, and if it is transparent a cell, become one primitive.
typedef struct {
    ARRAY(Primitive) primitives;
    NameMap indices;
} SurfaceGroups;

static Primitive *find_group(SurfaceGroups *groups, const Model *model, int material,
                             const Primitive *mesh) {
    const bool is_sorted = material_is_transparent(&model->materials.items[material]);
    const Vec3 centre =
        box_centre(primitive_compute_bounds(mesh, mesh->vertices.items, sizeof(Vertex)));
    const Vec3 cell = vec_scale(centre, is_sorted ? 1 / TRANSPARENT_CELL_METRES : 0);
    char key[96];
    snprintf(key, sizeof key, "%d %d %d %d", material, (int)floor(cell.x), (int)floor(cell.y),
             (int)floor(cell.z));
    int index = rt_name_map_find(&groups->indices, key);
    if (index < 0) {
        index = (int)groups->primitives.count;
        PUSH(groups->primitives, (Primitive){.material = material});
        rt_name_map_set(&groups->indices, key, index);
    }
    return &groups->primitives.items[index];
}

static void add_surfaces(QuakeModelBuilder *builder, const Bsp *bsp, BspModel model) {
    const LightmapAtlas atlas = add_lightmap_atlas(builder, bsp, model);
    SurfaceGroups groups = {0};
    Primitive mesh = {0};
    for (size_t i = 0; i < model.surface_count; i++) {
        const BspSurface surface = bsp_surface(bsp, model.first_surface + i);
        if (!surface.is_drawn || !surface.vertex_count)
            continue;
        const QuakeMaterial material = quake_builder_material(
            builder, surface.shader, surface.lightmap < 0 ? LIT_BY_VERTEX_COLORS : LIT_BY_LIGHTMAP);
        if (material.index < 0)
            continue;
        bsp_triangulate(bsp, &surface, &mesh);
        if (surface.lightmap >= 0)
            move_into_atlas(&mesh, &atlas, surface.lightmap);
        quake_builder_append_surface(builder, material, &mesh,
                                     find_group(&groups, &builder->model, material.index, &mesh));
    }
    quake_builder_add_mesh_node(builder, -1, TRANSFORM_IDENTITY);
    EACH (primitive, groups.primitives)
        model_adopt_primitive(&builder->model, *primitive);
    free(groups.primitives.items);
    rt_name_map_free(&groups.indices);
    primitive_free(&mesh);
    free(atlas.cell_of_lightmap);
}

int quake_map_model_asset(QuakeImport *import, const char *map_path, int model) {
    char *stem = quake_name_stem(map_path);
    char *name = model ? rt_format("%s-%d.glb", stem, model) : rt_format("%s.glb", stem);
    int asset;
    if (!quake_find_asset(import, name, &asset)) {
        QuakeModelBuilder builder = {
            .art = &import->art, .time_offset = demo_server_time(import->segment.demo, 0) / 1000};
        add_surfaces(&builder, &import->segment.bsp,
                     bsp_model(&import->segment.bsp, (size_t)model));
        asset = quake_finish_model(import, name, &builder);
    }
    free(name);
    free(stem);
    return asset;
}

// ---- The level

// It exists for the whole segment.
static void place_static_entity(QuakeImport *import, int entity, Vec3 origin) {
    quake_add_pose(import, entity, import->segment.demo->start_time, 0,
                   quake_pose(origin, QUAT_IDENTITY));
    quake_end_entity(import, entity, INFINITY);
}

static void add_fog_volumes(QuakeImport *import) {
    ShaderScript *script = rt_alloc(1, sizeof *script);
    for (size_t i = 0; i < bsp_fog_count(&import->segment.bsp); i++) {
        const BspFog fog = bsp_fog(&import->segment.bsp, i);
        const Vec3 size = quake_convert_position(vec_sub(fog.bounds.max, fog.bounds.min));
        if (!shader_library_parse(&import->art.shaders, fog.shader, script) ||
            script->fog_distance == 0 || fmin(size.x, fmin(size.y, size.z)) <= 0)
            continue;
        const int entity = quake_add_entity(import, "fog", NO_ITEM, NO_ITEM);
        const Vec3 srgb = script->fog_color;
        char color[COLOR_TEXT_SIZE];
        rt_color_format((Vec3){rt_linear_from_srgb(srgb.x), rt_linear_from_srgb(srgb.y),
                               rt_linear_from_srgb(srgb.z)},
                        color);
        Bytes *properties = take_builder_props(import->take, entity);
        rt_properties_put_text(properties, "shape", "fog");
        rt_properties_put_vector(properties, "size", size);
        rt_properties_put_text(properties, "color", color);
        rt_properties_put_number(properties, "fog_distance", script->fog_distance);
        place_static_entity(import, entity, box_centre(fog.bounds));
    }
    free(script);
}

bool quake_add_level(QuakeImport *import, const char *map_path, bool is_only_map) {
    Bytes file = {0};
    if (!quake_files_read(import->art.files, map_path, &file))
        return rt_fail(import->report, "its map, %s, cannot be read", map_path);
    if (!bsp_adopt_file(&import->segment.bsp, file, import->report))
        return rt_fail_in(import->report, "its map, %s", map_path);
    quake_build_solid_faces(&import->segment.solid_faces, &import->segment.bsp);
    const int model = quake_map_model_asset(import, map_path, 0);
    int owner = HEADER_ITEM;
    if (is_only_map) {
        quake_put_name(import, HEADER_ITEM, "level", model);
    } else {
        owner = quake_add_entity(import, "map", model, NO_ITEM);
        place_static_entity(import, owner, (Vec3){0});
    }
    char *stem = quake_name_stem(map_path);
    char *grid_name = rt_format("%s-light-grid.png", stem);
    quake_add_light_grid(import, grid_name, owner);
    free(grid_name);
    free(stem);
    add_fog_volumes(import);
    return true;
}
