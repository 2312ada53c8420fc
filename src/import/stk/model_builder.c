// Reads the game's materials.xml files, and finds, reads and caches its meshes.
#include "import/stk/model_builder.h"

#include <glib.h>

#include "import/stk/materials.h"
#include "import/stk/spm.h"
#include "import/stk/textures.h"
#include "io/read.h"
#include "os/path.h"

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

// A key of `material_entry_indices`, for g_free(). `folder` is "" for an entry that serves all.
static char *make_entry_key(const char *folder, const char *texture_name) {
    g_autofree char *name = g_ascii_strdown(os_path_base_name(texture_name), -1);
    return g_strconcat(folder, "\n", name, NULL);
}

static void load_materials(StkModelBuilder *builder, const char *folder, bool is_library_object) {
    XmlElement *root = stk_builder_load_optional_xml(builder, folder, "materials.xml");
    if (!root)
        return;
    PUSH(builder->material_files, root);
    EACH (entry, root->children) {
        const char *name = xml_text(*entry, "name", "");
        char *own_copy = is_library_object ? stk_find_in_folder(folder, name) : NULL;
        g_autofree char *key = make_entry_key(own_copy ? folder : "", name);
        free(own_copy);
        rt_name_map_set(&builder->material_entry_indices, key,
                        (int)builder->material_entries.count);
        PUSH(builder->material_entries, *entry);
    }
}

void stk_builder_load_object_materials(StkModelBuilder *builder, const char *folder) {
    load_materials(builder, folder, true);
}

const XmlElement *stk_builder_find_entry(const StkModelBuilder *builder, const char *folder,
                                         const char *texture_name) {
    g_autofree char *own_key = make_entry_key(folder, texture_name);
    g_autofree char *shared_key = make_entry_key("", texture_name);
    int index = rt_name_map_find(&builder->material_entry_indices, own_key);
    if (index < 0)
        index = rt_name_map_find(&builder->material_entry_indices, shared_key);
    return index >= 0 ? builder->material_entries.items[index] : NULL;
}

void stk_builder_init(StkModelBuilder *builder, const StkFolders *folders, const char *own_folder,
                      Report *report) {
    static const char *const shared_texture_folders[] = STK_SHARED_TEXTURE_FOLDERS;
    *builder = (StkModelBuilder){.folders = folders, .own_folder = own_folder, .report = report};
    // Backwards, since later entries replace earlier ones.
    for (size_t root = folders->roots.count; root > 0; root--) {
        for (size_t i = COUNT_OF(shared_texture_folders); i > 0; i--) {
            char *folder =
                os_path_join(folders->roots.items[root - 1], shared_texture_folders[i - 1]);
            load_materials(builder, folder, false);
            free(folder);
        }
    }
    load_materials(builder, own_folder, false);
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

bool stk_builder_read_file(StkModelBuilder *builder, const char *path, Bytes *content) {
    return allowed_paths_check(&builder->folders->allowed_paths, NULL, path, builder->report) &&
           io_read_file(path, content, builder->report);
}

// Leaves the part's primitive empty.
static void move_part_to_model(StkModelBuilder *builder, const char *folder, SpmPart *part) {
    if (stk_material_ignores_vertex_colors(builder, folder, part->material.texture)) {
        EACH (vertex, part->primitive.vertices)
            vec_to_floats(UNIT_SCALE, vertex->color);
    }
    part->primitive.material =
        stk_get_material(builder, folder, part->material.texture, part->material.decal);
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
    if (!stk_builder_read_file(builder, path, &file))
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
