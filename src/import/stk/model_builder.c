#include "import/stk/model_builder.h"

#include <ctype.h>
#include <string.h>

#include "import/stk/spm.h"
#include "io/read.h"
#include "model/image.h"

static const char *const shared_textures[] = {"textures", "textures/deprecated", "textures/skybox",
                                              "models"};

void art_complain(StkModelBuilder *art) {
    if (rt_name_map_find(&art->complaints, art->report->message) < 0)
        rt_warn(art->report, "%s; going on without it", art->report->message);
    rt_name_map_set(&art->complaints, art->report->message, 0);
}

static char *lower_case(const char *text) {
    char *lower = rt_copy_text(text);
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return lower;
}

XmlElement *art_optional_xml(StkModelBuilder *art, const char *folder, const char *name) {
    char *path = stk_locate_in(folder, name);
    XmlElement *root = path ? xml_load(path, &art->folders->places, art->report) : NULL;
    if (path && !root)
        art_complain(art);
    free(path);
    return root;
}

void art_add_materials(StkModelBuilder *art, const char *folder) {
    XmlElement *root = art_optional_xml(art, folder, "materials.xml");
    if (!root)
        return;
    PUSH(art->files, root);
    EACH (entry, root->children) {
        char *key = lower_case(xml_text(*entry, "name", ""));
        rt_name_map_set(&art->entry_numbers, key, (int)art->entries.count);
        PUSH(art->entries, *entry);
        free(key);
    }
}

StkModelBuilder art_create(const StkFolders *folders, const char *home, Report *report) {
    StkModelBuilder art = {.folders = folders, .home = home, .report = report};
    for (size_t i = folders->roots.count; i-- > 0;) {
        for (size_t j = COUNT_OF(shared_textures); j-- > 0;) {
            char *folder = rt_format("%s/%s", folders->roots.items[i], shared_textures[j]);
            art_add_materials(&art, folder);
            free(folder);
        }
    }
    art_add_materials(&art, home);
    return art;
}

void art_free(StkModelBuilder *art) {
    model_free(&art->model);
    EACH (file, art->files)
        xml_destroy(*file);
    free(art->files.items);
    free(art->entries.items);
    NameMap *maps[] = {&art->entry_numbers, &art->meshes, &art->materials, &art->images,
                       &art->complaints};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        rt_name_map_free(maps[i]);
}

static char *locate_texture(StkModelBuilder *art, const char *folder, const char *name) {
    name = os_path_base_name(name);
    char *path = stk_locate_in(folder, name);
    if (!path)
        path = stk_locate_in(art->home, name);
    for (size_t i = 0; !path && i < COUNT_OF(shared_textures); i++)
        path = stk_locate(art->folders, shared_textures[i], name);
    if (!path) {
        rt_fail(art->report, "the texture %s is missing", name);
        art_complain(art);
    }
    return path;
}

static bool read_file(StkModelBuilder *art, const char *path, Bytes *content) {
    return allowed_paths_check(&art->folders->places, NULL, path, art->report) &&
           io_read_file(path, content, art->report);
}

static bool read_picture(StkModelBuilder *art, const char *path, Bytes *content) {
    bool read = read_file(art, path, content) &&
                (image_mime_type(rt_bytes_cursor(content)) ||
                 rt_fail(art->report, "%s: not a PNG or JPEG picture", path));
    if (!read)
        art_complain(art);
    return read;
}

bool art_texture_file(StkModelBuilder *art, const char *folder, const char *name, Bytes *content) {
    char *path = locate_texture(art, folder, name);
    bool read = path && read_picture(art, path, content);
    free(path);
    return read;
}

// Makes the red of another picture this one's alpha.
static void apply_mask(StkModelBuilder *art, const char *folder, const char *mask_name,
                       Bytes *content) {
    Bytes mask_file = {0};
    Image image = {0}, mask = {0};
    if (art_texture_file(art, folder, mask_name, &mask_file)) {
        bool applied = image_decode(rt_bytes_cursor(content), &image, art->report) &&
                       image_decode(rt_bytes_cursor(&mask_file), &mask, art->report);
        if (applied)
            image_resize(&mask, image.width, image.height);
        for (size_t i = 0; applied && i < (size_t)image.width * (size_t)image.height; i++)
            image.pixels[4 * i + 3] = mask.pixels[4 * i];
        if (!applied || !image_encode_png(&image, content, art->report)) {
            rt_fail_in(art->report, "the mask %s", mask_name);
            art_complain(art);
        }
    }
    free(image.pixels);
    free(mask.pixels);
    rt_bytes_free(&mask_file);
}

static int image_for(StkModelBuilder *art, const char *folder, const char *name, const char *mask) {
    char *path = *name ? locate_texture(art, folder, name) : NULL;
    int image = path ? rt_name_map_find(&art->images, path) : -1;
    Bytes content = {0};
    if (path && image < 0 && read_picture(art, path, &content)) {
        if (mask)
            apply_mask(art, folder, mask, &content);
        image = model_add_image(&art->model, rt_bytes_cursor(&content));
        rt_name_map_set(&art->images, path, image);
    }
    rt_bytes_free(&content);
    free(path);
    return image;
}

static const XmlElement *entry_for(const StkModelBuilder *art, const char *texture) {
    char *key = lower_case(os_path_base_name(texture));
    int number = rt_name_map_find(&art->entry_numbers, key);
    free(key);
    return number >= 0 ? art->entries.items[number] : NULL;
}

static char *material_key(const char *folder, const char *texture, bool is_overlay) {
    return rt_format("%d%s/%s", is_overlay, folder, texture);
}

static int material_for(StkModelBuilder *art, const char *folder, const char *texture,
                        bool is_overlay) {
    static const struct {
        const char *shader;
        AlphaMode alpha;
        bool unlit, two_sided;
    } shaders[] = {
        {"alphatest", ALPHA_CUTOUT},           {"grass", ALPHA_CUTOUT},
        {"unlit", ALPHA_CUTOUT, true},         {"alphablend", ALPHA_BLEND, true, true},
        {"displace", ALPHA_BLEND, true, true}, {"additive", ALPHA_ADDITIVE, true, true},
    };
    char *key = material_key(folder, texture, is_overlay);
    int number = rt_name_map_find(&art->materials, key);
    if (number < 0) {
        const XmlElement *entry = entry_for(art, texture);
        Material material = MATERIAL_DEFAULT;
        for (size_t i = 0; !is_overlay && i < COUNT_OF(shaders); i++) {
            if (xml_is(entry, "shader", shaders[i].shader)) {
                material.alpha_mode = shaders[i].alpha;
                material.is_unlit = shaders[i].unlit;
                material.is_double_sided = shaders[i].two_sided;
            }
        }
        if (is_overlay)
            material.alpha_mode = ALPHA_BLEND;
        material.is_double_sided |= xml_is(entry, "backface-culling", "N");
        int image = image_for(art, folder, texture, xml_text(entry, "mask", NULL));
        material.textures[TEXTURE_BASE_COLOR] =
            (MaterialTexture){image >= 0,
                              image,
                              {xml_is(entry, "clampU", "Y") ? WRAP_CLAMP : WRAP_REPEAT,
                               xml_is(entry, "clampV", "Y") ? WRAP_CLAMP : WRAP_REPEAT}};
        number = model_add_material(&art->model, material);
        rt_name_map_set(&art->materials, key, number);
    }
    free(key);
    return number;
}

int art_material(StkModelBuilder *art, const char *folder, const char *texture) {
    return material_for(art, folder, texture, false);
}

void art_scroll(StkModelBuilder *art, const char *folder, const XmlElement *element) {
    char *key = material_key(folder, xml_text(element, "name", ""), false);
    int number = rt_name_map_find(&art->materials, key);
    free(key);
    if (number < 0)
        return;
    Material *material = &art->model.materials.items[number];
    material->uv_scroll_step_seconds =
        xml_is(element, "animByStep", "true") ? fmax(xml_number(element, "dt", 0), 0) : 0;
    double seconds = material->uv_scroll_step_seconds > 0 ? material->uv_scroll_step_seconds : 1;
    material->uv_scroll_per_second[0] = xml_number(element, "dx", 0) / seconds;
    material->uv_scroll_per_second[1] = xml_number(element, "dy", 0) / seconds;
}

// A decal becomes a second, blended copy of the triangles.
static void add_overlay(StkModelBuilder *art, const char *folder, const SpmPart *part) {
    Primitive overlay = {.material = material_for(art, folder, part->overlay, true)};
    for (size_t i = 0; i < part->primitive.vertices.count; i++) {
        PUSH(overlay.vertices, part->primitive.vertices.items[i]);
        memcpy(overlay.vertices.items[i].uv, part->overlay_uvs.items + 2 * i, 2 * sizeof(float));
    }
    EACH (index, part->primitive.indices)
        PUSH(overlay.indices, *index);
    model_adopt_primitive(&art->model, overlay);
}

static void add_part(StkModelBuilder *art, const char *folder, SpmPart *part) {
    const XmlElement *entry = entry_for(art, part->texture);
    if (xml_is(entry, "shader", "decal") && part->overlay_uvs.count)
        add_overlay(art, folder, part);
    if (xml_is(entry, "shader", "grass")) { // its vertex colours say how far it sways
        EACH (vertex, part->primitive.vertices)
            vec_to_floats(UNIT_SCALE, vertex->color);
    }
    part->primitive.material = material_for(art, folder, part->texture, false);
    model_adopt_primitive(&art->model, part->primitive);
    part->primitive = (Primitive){0};
}

static void add_parts(StkModelBuilder *art, const char *folder, SpmMesh *spm, bool moving) {
    EACH (part, *spm) {
        if (part->primitive.indices.count && (part->primitive.morph_target_count > 0) == moving)
            add_part(art, folder, part);
    }
}

static int load_mesh(StkModelBuilder *art, const char *folder, const char *path,
                     const double *frames) {
    Bytes file = {0};
    SpmMesh spm = {0};
    int mesh = -1;
    if (read_file(art, path, &file) &&
        (spm_read(rt_bytes_cursor(&file), frames, &spm, art->report) ||
         rt_fail_in(art->report, "%s", path))) {
        mesh = model_add_mesh(&art->model);
        add_parts(art, folder, &spm, false);
        if (frames) {
            model_add_mesh(&art->model);
            add_parts(art, folder, &spm, true);
        }
        rt_name_map_set(&art->meshes, path, mesh);
    }
    spm_free(&spm);
    rt_bytes_free(&file);
    return mesh;
}

static int find_mesh(StkModelBuilder *art, const char *folder, const char *name,
                     const double *frames) {
    char *path = stk_locate_in(folder, name);
    int mesh = path && !frames ? rt_name_map_find(&art->meshes, path) : -1;
    if (!path)
        rt_fail(art->report, "the mesh %s/%s is missing", folder, name);
    else if (mesh < 0)
        mesh = load_mesh(art, folder, path, frames);
    if (mesh < 0)
        art_complain(art);
    free(path);
    return mesh;
}

int art_mesh(StkModelBuilder *art, const char *folder, const char *name) {
    return find_mesh(art, folder, name, NULL);
}

int art_driver_mesh(StkModelBuilder *art, const char *name, const double frames[2]) {
    return find_mesh(art, art->home, name, frames);
}
