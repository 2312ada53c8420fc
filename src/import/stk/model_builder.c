// Finds, reads and caches the game's meshes and textures, and translates its shaders to materials.
#include "import/stk/model_builder.h"

#include <glib.h>
#include <string.h>

#include "import/stk/spm.h"
#include "io/read.h"
#include "model/image.h"

// The subfolders of each root that hold textures for all tracks and karts. Earlier ones win.
static const char *const shared_texture_folders[] = {"textures", "textures/deprecated",
                                                     "textures/skybox", "models"};

void stk_builder_warn_of_failure(StkModelBuilder *builder) {
    const char *message = builder->report->message;
    if (rt_name_map_find(&builder->warnings, message) >= 0)
        return;
    rt_warn(builder->report, "%s; going on without it", message);
    rt_name_map_set(&builder->warnings, message, 0);
}

XmlElement *stk_builder_load_optional_xml(StkModelBuilder *builder, const char *folder,
                                          const char *name) {
    char *path = stk_find_in_folder(folder, name);
    if (!path)
        return NULL;
    XmlElement *root = xml_load(path, &builder->folders->allowed_paths, builder->report);
    if (!root)
        stk_builder_warn_of_failure(builder);
    free(path);
    return root;
}

void stk_builder_load_materials(StkModelBuilder *builder, const char *folder) {
    XmlElement *root = stk_builder_load_optional_xml(builder, folder, "materials.xml");
    if (!root)
        return;
    PUSH(builder->material_files, root);
    EACH (entry, root->children) {
        char *key = g_ascii_strdown(xml_text(*entry, "name", ""), -1);
        rt_name_map_set(&builder->material_entry_indices, key,
                        (int)builder->material_entries.count);
        PUSH(builder->material_entries, *entry);
        g_free(key);
    }
}

// NULL if no materials.xml describes the texture.
static const XmlElement *find_material_entry(const StkModelBuilder *builder,
                                             const char *texture_name) {
    char *key = g_ascii_strdown(os_path_base_name(texture_name), -1);
    int index = rt_name_map_find(&builder->material_entry_indices, key);
    g_free(key);
    return index >= 0 ? builder->material_entries.items[index] : NULL;
}

void stk_builder_init(StkModelBuilder *builder, const StkFolders *folders, const char *own_folder,
                      Report *report) {
    *builder = (StkModelBuilder){.folders = folders, .own_folder = own_folder, .report = report};
    // Backwards, since later entries replace earlier ones.
    for (size_t root = folders->roots.count; root > 0; root--) {
        for (size_t i = COUNT_OF(shared_texture_folders); i > 0; i--) {
            char *folder =
                os_path_join(folders->roots.items[root - 1], shared_texture_folders[i - 1]);
            stk_builder_load_materials(builder, folder);
            free(folder);
        }
    }
    stk_builder_load_materials(builder, own_folder);
}

Model stk_builder_release_model(StkModelBuilder *builder) {
    Model model = builder->model;
    builder->model = (Model){0};
    rt_name_map_free(&builder->mesh_indices);
    rt_name_map_free(&builder->material_indices);
    rt_name_map_free(&builder->image_indices);
    return model;
}

void stk_builder_free(StkModelBuilder *builder) {
    Model model = stk_builder_release_model(builder);
    model_free(&model);
    EACH (file, builder->material_files)
        xml_destroy(*file);
    free(builder->material_files.items);
    free(builder->material_entries.items);
    rt_name_map_free(&builder->material_entry_indices);
    rt_name_map_free(&builder->warnings);
    *builder = (StkModelBuilder){0};
}

// Returns the path for free(), or NULL after a warning.
static char *find_texture_file(StkModelBuilder *builder, const char *folder, const char *name) {
    const char *base_name = os_path_base_name(name);
    char *path = stk_find_in_folder(folder, base_name);
    if (!path)
        path = stk_find_in_folder(builder->own_folder, base_name);
    for (size_t i = 0; !path && i < COUNT_OF(shared_texture_folders); i++)
        path = stk_find_in_roots(builder->folders, shared_texture_folders[i], base_name);
    if (!path) {
        rt_fail(builder->report, "the texture %s is missing", base_name);
        stk_builder_warn_of_failure(builder);
    }
    return path;
}

static bool read_allowed_file(StkModelBuilder *builder, const char *path, Bytes *content) {
    return allowed_paths_check(&builder->folders->allowed_paths, NULL, path, builder->report) &&
           io_read_file(path, content, builder->report);
}

// Warns if it fails.
static bool read_image_file(StkModelBuilder *builder, const char *path, Bytes *content) {
    if (read_allowed_file(builder, path, content)) {
        if (image_mime_type(rt_bytes_cursor(content)))
            return true;
        rt_bytes_free(content);
        rt_fail(builder->report, "%s: not a PNG or JPEG picture", path);
    }
    stk_builder_warn_of_failure(builder);
    return false;
}

bool stk_builder_read_texture_file(StkModelBuilder *builder, const char *folder, const char *name,
                                   Bytes *content) {
    char *path = find_texture_file(builder, folder, name);
    bool ok = path && read_image_file(builder, path, content);
    free(path);
    return ok;
}

// Replaces the alpha of the encoded image in `content` with the red channel of the mask.
static bool copy_mask_to_alpha(ByteCursor encoded_mask, Bytes *content, Report *report) {
    Image image = {0}, mask = {0};
    bool ok = image_decode(rt_bytes_cursor(content), &image, report) &&
              image_decode(encoded_mask, &mask, report);
    if (ok) {
        image_resize(&mask, image.width, image.height);
        size_t pixel_count = image_pixel_count(&image);
        for (size_t i = 0; i < pixel_count; i++)
            image.pixels[4 * i + 3] = mask.pixels[4 * i];
        ok = image_encode_png(&image, content, report);
    }
    image_free(&image);
    image_free(&mask);
    return ok;
}

// Warns if it fails.
static void apply_mask(StkModelBuilder *builder, const char *folder, const char *mask_name,
                       Bytes *content) {
    Bytes mask_file = {0};
    if (!stk_builder_read_texture_file(builder, folder, mask_name, &mask_file))
        return;
    if (!copy_mask_to_alpha(rt_bytes_cursor(&mask_file), content, builder->report)) {
        rt_fail_in(builder->report, "the mask %s", mask_name);
        stk_builder_warn_of_failure(builder);
    }
    rt_bytes_free(&mask_file);
}

// Returns the index of a texture's image in the model, or -1. `mask_name` may be NULL.
static int get_image(StkModelBuilder *builder, const char *folder, const char *texture_name,
                     const char *mask_name) {
    char *path = *texture_name ? find_texture_file(builder, folder, texture_name) : NULL;
    if (!path)
        return -1;
    int image = rt_name_map_find(&builder->image_indices, path);
    Bytes content = {0};
    if (image < 0 && read_image_file(builder, path, &content)) {
        if (mask_name)
            apply_mask(builder, folder, mask_name, &content);
        image = model_add_image(&builder->model, rt_bytes_cursor(&content));
        rt_name_map_set(&builder->image_indices, path, image);
    }
    rt_bytes_free(&content);
    free(path);
    return image;
}

// Any shader that is not listed here is opaque and lit.
static void apply_shader(Material *material, const XmlElement *entry) {
    static const struct {
        const char *name;
        AlphaMode alpha_mode;
        bool is_unlit, is_double_sided;
    } shaders[] = {
        {.name = "alphatest", .alpha_mode = ALPHA_CUTOUT},
        {.name = "grass", .alpha_mode = ALPHA_CUTOUT},
        {.name = "unlit", .alpha_mode = ALPHA_CUTOUT, .is_unlit = true},
        {.name = "alphablend",
         .alpha_mode = ALPHA_BLEND,
         .is_unlit = true,
         .is_double_sided = true},
        {.name = "displace", .alpha_mode = ALPHA_BLEND, .is_unlit = true, .is_double_sided = true},
        {.name = "additive",
         .alpha_mode = ALPHA_ADDITIVE,
         .is_unlit = true,
         .is_double_sided = true},
    };
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        if (xml_text_equals(entry, "shader", shaders[i].name)) {
            material->alpha_mode = shaders[i].alpha_mode;
            material->is_unlit = shaders[i].is_unlit;
            material->is_double_sided = shaders[i].is_double_sided;
        }
    }
}

static WrapMode read_wrap_mode(const XmlElement *entry, const char *clamp_attribute) {
    return xml_text_equals(entry, clamp_attribute, "Y") ? WRAP_CLAMP : WRAP_REPEAT;
}

typedef enum { SURFACE_LAYER_BASE, SURFACE_LAYER_DECAL } SurfaceLayer;

static int add_material(StkModelBuilder *builder, const char *folder, const char *texture_name,
                        SurfaceLayer layer) {
    const XmlElement *entry = find_material_entry(builder, texture_name);
    Material material = MATERIAL_DEFAULT;
    if (layer == SURFACE_LAYER_DECAL)
        material.alpha_mode = ALPHA_BLEND;
    else
        apply_shader(&material, entry);
    if (xml_text_equals(entry, "backface-culling", "N"))
        material.is_double_sided = true;
    int image = get_image(builder, folder, texture_name, xml_text(entry, "mask", NULL));
    material.textures[TEXTURE_BASE_COLOR] = (MaterialTexture){
        .is_present = image >= 0,
        .image = image,
        .wrap = {read_wrap_mode(entry, "clampU"), read_wrap_mode(entry, "clampV")}};
    return model_add_material(&builder->model, material);
}

// A key of `material_indices`, for free().
static char *make_material_key(const char *folder, const char *texture_name, SurfaceLayer layer) {
    return rt_format("%d\n%s\n%s", layer, folder, texture_name);
}

static int get_material(StkModelBuilder *builder, const char *folder, const char *texture_name,
                        SurfaceLayer layer) {
    char *key = make_material_key(folder, texture_name, layer);
    int material = rt_name_map_find(&builder->material_indices, key);
    if (material < 0) {
        material = add_material(builder, folder, texture_name, layer);
        rt_name_map_set(&builder->material_indices, key, material);
    }
    free(key);
    return material;
}

int stk_builder_get_material(StkModelBuilder *builder, const char *folder,
                             const char *texture_name) {
    return get_material(builder, folder, texture_name, SURFACE_LAYER_BASE);
}

void stk_builder_set_scrolling(StkModelBuilder *builder, const char *folder,
                               const XmlElement *element) {
    char *key = make_material_key(folder, xml_text(element, "name", ""), SURFACE_LAYER_BASE);
    int index = rt_name_map_find(&builder->material_indices, key);
    free(key);
    if (index < 0)
        return;
    double step_seconds = 0;
    if (xml_text_equals(element, "animByStep", "true"))
        step_seconds = fmax(xml_number(element, "dt", 0), 0);
    // "dx" and "dy" are for each step if there are steps, and otherwise for each second.
    double period_seconds = step_seconds > 0 ? step_seconds : 1;
    Material *material = &builder->model.materials.items[index];
    material->uv_scroll_step_seconds = step_seconds;
    material->uv_scroll_per_second[0] = xml_number(element, "dx", 0) / period_seconds;
    material->uv_scroll_per_second[1] = xml_number(element, "dy", 0) / period_seconds;
}

// A decal becomes a second, blended copy of the triangles.
static void add_decal(StkModelBuilder *builder, const char *folder, const SpmPart *part) {
    Primitive decal = {
        .material = get_material(builder, folder, part->material.decal, SURFACE_LAYER_DECAL)};
    for (size_t i = 0; i < part->primitive.vertices.count; i++) {
        Vertex vertex = part->primitive.vertices.items[i];
        memcpy(vertex.uv, part->decal_uvs.items + 2 * i, sizeof vertex.uv);
        PUSH(decal.vertices, vertex);
    }
    EACH (index, part->primitive.indices)
        PUSH(decal.indices, *index);
    model_adopt_primitive(&builder->model, decal);
}

// Leaves the part's primitive empty.
static void move_part_to_model(StkModelBuilder *builder, const char *folder, SpmPart *part) {
    const XmlElement *entry = find_material_entry(builder, part->material.texture);
    if (xml_text_equals(entry, "shader", "decal") && part->decal_uvs.count)
        add_decal(builder, folder, part);
    if (xml_text_equals(entry, "shader", "grass")) { // its vertex colours say how far it sways
        EACH (vertex, part->primitive.vertices)
            vec_to_floats((Vec3){1, 1, 1}, vertex->color);
    }
    part->primitive.material = stk_builder_get_material(builder, folder, part->material.texture);
    model_adopt_primitive(&builder->model, part->primitive);
    part->primitive = (Primitive){0};
}

// Adds a mesh of the parts that have morph targets, or of those that have none.
static int add_mesh(StkModelBuilder *builder, const char *folder, SpmMesh *parts,
                    bool of_morphing_parts) {
    int mesh = model_add_mesh(&builder->model);
    EACH (part, *parts) {
        bool morphs = part->primitive.morph_target_count > 0;
        if (part->primitive.indices.count && morphs == of_morphing_parts)
            move_part_to_model(builder, folder, part);
    }
    return mesh;
}

// Returns the index of the first mesh that it adds, or -1.
static int load_mesh(StkModelBuilder *builder, const char *folder, const char *path,
                     const double *steering_frames) {
    Bytes file = {0};
    if (!read_allowed_file(builder, path, &file))
        return -1;
    SpmMesh parts;
    bool ok = spm_read(rt_bytes_cursor(&file), steering_frames, &parts, builder->report);
    rt_bytes_free(&file);
    if (!ok) {
        rt_fail_in(builder->report, "%s", path);
        return -1;
    }
    int mesh = add_mesh(builder, folder, &parts, false); // the rigid parts
    if (steering_frames)
        add_mesh(builder, folder, &parts, true); // the morphing parts
    spm_free(&parts);
    rt_name_map_set(&builder->mesh_indices, path, mesh);
    return mesh;
}

// With `steering_frames`, the file is loaded even if it has been before.
static int get_mesh(StkModelBuilder *builder, const char *folder, const char *name,
                    const double *steering_frames) {
    char *path = stk_find_in_folder(folder, name);
    if (!path) {
        rt_fail(builder->report, "the mesh %s/%s is missing", folder, name);
        stk_builder_warn_of_failure(builder);
        return -1;
    }
    int mesh = steering_frames ? -1 : rt_name_map_find(&builder->mesh_indices, path);
    if (mesh < 0)
        mesh = load_mesh(builder, folder, path, steering_frames);
    if (mesh < 0)
        stk_builder_warn_of_failure(builder);
    free(path);
    return mesh;
}

int stk_builder_get_mesh(StkModelBuilder *builder, const char *folder, const char *name) {
    return get_mesh(builder, folder, name, NULL);
}

int stk_builder_add_kart_meshes(StkModelBuilder *builder, const char *name,
                                const double steering_frames[STEERING_POSE_COUNT]) {
    return get_mesh(builder, builder->own_folder, name, steering_frames);
}
