// Turns a track's scene.xml, and the library objects that it places, into one model. A library
// object is the game's prefab: a folder with a node.xml, which may place other library objects.
#include <string.h>

#include "import/game_folders.h"
#include "import/stk/curves.h"
#include "import/stk/materials.h"
#include "import/stk/sounds.h"
#include "model/shape.h"
#include "os/path.h"

enum { MAX_LIBRARY_DEPTH = 16, MAX_TRACK_ELEMENTS = 1 << 20, MAX_TRACK_KEYS = 1 << 22 };

// A scene.xml or a node.xml.
typedef struct {
    char *folder; // which has its meshes too
    XmlElement *root;
} StkSceneFile;

typedef struct {
    StkModelBuilder builder;
    StkSounds sounds;
    const StkRace *race;
    ARRAY(StkSceneFile *) libraries; // NULL for one that could not be loaded
    NameMap library_indices;
    // The XML elements and the animation keys added so far. A library object counts each time that
    // it is placed.
    size_t element_count, key_count;
} StkTrackLoader;

// Returns NULL on failure.
static StkSceneFile *load_scene_file(const StkFolders *folders, const char *folder,
                                     const char *name, Report *report) {
    char *path = os_path_join(folder, name);
    XmlElement *root = xml_load(path, &folders->allowed_paths, report);
    free(path);
    if (!root)
        return NULL;
    StkSceneFile *file = rt_alloc(1, sizeof *file);
    *file = (StkSceneFile){.folder = rt_copy_text(folder), .root = root};
    return file;
}

static void destroy_scene_file(StkSceneFile *file) {
    if (!file)
        return;
    free(file->folder);
    xml_destroy(file->root);
    free(file);
}

// A condition is a function in the track's script, which is not run. The common ones have the same
// names in every track, and any other is taken to hold.
static bool condition_holds(const StkRace *race, const char *condition) {
    if (strcmp(condition, "isTrackReverse") == 0 || strcmp(condition, "isReverse") == 0)
        return race->is_reversed;
    if (strcmp(condition, "isTrackNotReverse") == 0 || strcmp(condition, "isNotReverse") == 0)
        return !race->is_reversed;
    if (strcmp(condition, "isEasterEgg") == 0)
        return race->is_egg_hunt;
    return strcmp(condition, "false") != 0 && strcmp(condition, "isCTF") != 0;
}

static bool is_visible(const StkRace *race, const XmlElement *object) {
    return !xml_text_equals(object, "interaction", "physicsonly") &&
           !xml_text_equals(object, "interaction", "physics-only") &&
           condition_holds(race, xml_text(object, "if", ""));
}

// The file name of the most detailed mesh of a LOD group, or NULL.
static const char *find_finest_lod(const StkSceneFile *file, const char *group_name) {
    const XmlElement *groups = xml_child(file->root, "lod");
    if (!groups)
        return NULL;
    const XmlElement *finest = NULL;
    EACH (group, groups->children) {
        if (!xml_text_equals(*group, "name", group_name))
            continue;
        EACH (lod, (*group)->children) {
            if (xml_number(*lod, "lod_distance", 0) < xml_number(finest, "lod_distance", INFINITY))
                finest = *lod;
        }
    }
    return xml_text(finest, "model", NULL);
}

Vec3 stk_read_position(const XmlElement *element) {
    Vec3 from_separate_attributes = {xml_number(element, "x", 0), xml_number(element, "y", 0),
                                     xml_number(element, "z", 0)};
    return xml_vector(element, "xyz", from_separate_attributes);
}

// Adds a node with the element's transform and animation curves. `mesh` may be -1.
static int add_node(StkTrackLoader *loader, const XmlElement *element, int parent, int mesh) {
    Model *model = &loader->builder.model;
    StkTransform transform = {.position = stk_read_position(element),
                              .euler_degrees = xml_vector(element, "hpr", (Vec3){0}),
                              .scale = xml_vector(element, "scale", UNIT_SCALE)};
    int node = model_adopt_node(
        model, (Node){.parent = parent,
                      .mesh = mesh,
                      .local_transform = stk_convert_transform(transform),
                      .casts_no_shadow = xml_text_equals(element, "shadow-pass", "false")});
    loader->key_count += stk_add_curve_animations(model, node, element, transform);
    return node;
}

// A billboard whose texture is missing is left out.
static void add_billboard(StkTrackLoader *loader, const StkSceneFile *file,
                          const XmlElement *object, int parent) {
    Model *model = &loader->builder.model;
    int material =
        stk_get_material(&loader->builder, file->folder, xml_text(object, "texture", ""), "");
    if (!model->materials.items[material].textures[TEXTURE_BASE_COLOR].is_present)
        return;
    Vec3 size = {xml_number(object, "width", 1), xml_number(object, "height", 1), 1};
    int mesh = shape_add_mesh(model, SHAPE_QUAD, size, material);
    int node = add_node(loader, object, parent, mesh);
    model->nodes.items[node].is_billboard = true;
}

static void add_mesh_object(StkTrackLoader *loader, const StkSceneFile *file,
                            const XmlElement *object, int parent) {
    const char *mesh_name = xml_text_equals(object, "lod_instance", "true")
                                ? find_finest_lod(file, xml_text(object, "lod_group", ""))
                                : xml_text(object, "model", NULL);
    if (!mesh_name || !*mesh_name)
        return;
    int mesh = stk_builder_get_mesh(&loader->builder, file->folder, mesh_name);
    add_node(loader, object, parent, mesh);
}

// An emitter on something that moves stays where that starts.
static void add_sound_emitter(StkTrackLoader *loader, const StkSceneFile *file,
                              const XmlElement *object, int parent) {
    const Node *nodes = loader->builder.model.nodes.items;
    Vec3 position = stk_convert_vector(stk_read_position(object));
    for (int node = parent; node >= 0; node = nodes[node].parent)
        position = affine_transform_point(&nodes[node].local_transform, position);
    stk_add_sound_emitter(&loader->sounds, loader->race, file->folder, object, position);
}

static void add_object(StkTrackLoader *loader, const StkSceneFile *file, const XmlElement *object,
                       int parent) {
    if (!is_visible(loader->race, object))
        return;
    if (xml_text_equals(object, "type", "billboard"))
        add_billboard(loader, file, object, parent);
    else if (xml_text_equals(object, "type", "sfx-emitter"))
        add_sound_emitter(loader, file, object, parent);
    else
        add_mesh_object(loader, file, object, parent);
    EACH (child, object->children) {
        if (xml_has_name(*child, "animated-texture"))
            stk_set_scrolling(&loader->builder, file->folder, *child);
    }
}

static void add_light(StkTrackLoader *loader, const XmlElement *element, int parent) {
    const double default_range_per_energy = 20; // metres
    const double energy = xml_number(element, "energy", 1);
    const Light light =
        stk_lamp(stk_read_light_color(element, "color", (Vec3){0}), energy,
                 xml_number(element, "distance", default_range_per_energy * energy));
    if (energy <= 0 || light.range <= 0 || vec_length(light.color) == 0 ||
        !is_visible(loader->race, element))
        return;
    int node = add_node(loader, element, parent, -1);
    loader->builder.model.nodes.items[node].light = light;
}

static void add_emitter(StkTrackLoader *loader, const StkSceneFile *file, const XmlElement *element,
                        int parent) {
    Node emitter = {0};
    if (!is_visible(loader->race, element) ||
        !stk_read_emitter(&loader->builder, file->folder, element, &emitter))
        return;
    const int index = add_node(loader, element, parent, -1);
    Node *node = &loader->builder.model.nodes.items[index];
    node->effect = emitter.effect;
    node->effect_texture = emitter.effect_texture;
}

// Looks in the track's own library first. Returns NULL on failure.
static StkSceneFile *load_library(StkModelBuilder *builder, const char *name) {
    char *own_library = os_path_join(builder->own_folder, "library");
    char *folder = stk_find_in_folder(own_library, name);
    free(own_library);
    if (!folder)
        folder = stk_find_in_roots(builder->folders, "library", name);
    if (!folder) {
        rt_fail(builder->report, "the library object %s is missing", name);
        return NULL;
    }
    stk_builder_load_object_materials(builder, folder);
    StkSceneFile *file = load_scene_file(builder->folders, folder, "node.xml", builder->report);
    free(folder);
    return file;
}

// Returns NULL, with a warning the first time, if it cannot be loaded.
static const StkSceneFile *get_library(StkTrackLoader *loader, const char *name) {
    int index = rt_name_map_find(&loader->library_indices, name);
    if (index >= 0)
        return loader->libraries.items[index];
    StkSceneFile *file = load_library(&loader->builder, name);
    if (!file)
        stk_builder_warn_of_failure(&loader->builder);
    rt_name_map_set(&loader->library_indices, name, (int)loader->libraries.count);
    PUSH(loader->libraries, file);
    return file;
}

static bool check_limits(const StkTrackLoader *loader, const StkSceneFile *file) {
    Report *report = loader->builder.report;
    if (loader->key_count > MAX_TRACK_KEYS)
        return rt_fail(report, "%s: the track has too many keys of animation; the limit is %d",
                       file->folder, MAX_TRACK_KEYS);
    if (loader->element_count > MAX_TRACK_ELEMENTS)
        return rt_fail(report, "%s: the track has too many objects; the limit is %d", file->folder,
                       MAX_TRACK_ELEMENTS);
    return true;
}

static bool add_children(StkTrackLoader *loader, const StkSceneFile *file,
                         const XmlElement *element, int parent, int library_depth);

static bool add_library_instance(StkTrackLoader *loader, const XmlElement *element, int parent,
                                 int library_depth) {
    if (!is_visible(loader->race, element))
        return true;
    const StkSceneFile *library = get_library(loader, xml_text(element, "name", ""));
    if (!library)
        return true;
    int node = add_node(loader, element, parent, -1);
    if (library_depth >= MAX_LIBRARY_DEPTH)
        return rt_fail(loader->builder.report,
                       "%s: library objects include each other without end, or over %d deep",
                       library->folder, MAX_LIBRARY_DEPTH);
    return add_children(loader, library, library->root, node, library_depth + 1);
}

// `parent` is a node of the model, or -1.
static bool add_element(StkTrackLoader *loader, const StkSceneFile *file, const XmlElement *element,
                        int parent, int library_depth) {
    loader->element_count += 1 + element->children.count;
    if (!check_limits(loader, file))
        return false;
    if (xml_has_name(element, "library"))
        return add_library_instance(loader, element, parent, library_depth);
    if (xml_has_name(element, "track")) { // the main mesh, which holds the static objects
        add_object(loader, file, element, parent);
        return add_children(loader, file, element, parent, library_depth);
    }
    if (xml_has_name(element, "object") || xml_has_name(element, "static-object") ||
        xml_has_name(element, "water"))
        add_object(loader, file, element, parent);
    else if (xml_has_name(element, "light"))
        add_light(loader, element, parent);
    else if (xml_has_name(element, "particle-emitter"))
        add_emitter(loader, file, element, parent);
    return true;
}

static bool add_children(StkTrackLoader *loader, const StkSceneFile *file,
                         const XmlElement *element, int parent, int library_depth) {
    EACH (child, element->children) {
        if (!add_element(loader, file, *child, parent, library_depth))
            return false;
    }
    return true;
}

static bool add_scene(TakeBuilder *take, StkTrackLoader *loader, const StkSceneFile *scene,
                      const char *level_name) {
    StkModelBuilder *builder = &loader->builder;
    if (!add_children(loader, scene, scene->root, -1, 0))
        return false;
    if (!builder->model.primitives.count)
        return rt_fail(builder->report, "%s: the track has no mesh that can be read",
                       scene->folder);
    stk_add_items(take, builder, loader->race, scene->root);
    take_builder_add_model(take, level_name, &builder->model);
    stk_add_look(take, builder, scene->root);
    stk_add_race_sounds(&loader->sounds, loader->race);
    return true;
}

bool stk_add_track(TakeBuilder *take, const StkFolders *folders, const StkRace *race,
                   const char *level_name, Report *report) {
    char *folder = stk_find_in_roots(folders, "tracks", race->track_name);
    if (!folder)
        return rt_fail(
            report,
            "the track \"%s\" is not installed; install supertuxkart-data or the add-on, "
            "or give the folder that holds tracks/ with %s",
            race->track_name, game_folder_option(GAME_SUPERTUXKART));
    StkSceneFile *scene = load_scene_file(folders, folder, "scene.xml", report);
    StkTrackLoader loader = {.sounds = {take, folders, report}, .race = race};
    stk_builder_init(&loader.builder, folders, folder, report);
    loader.builder.is_night = scene && stk_track_is_at_night(folders, race, report);
    bool ok = scene && add_scene(take, &loader, scene, level_name);
    stk_builder_free(&loader.builder);
    EACH (library, loader.libraries)
        destroy_scene_file(*library);
    free(loader.libraries.items);
    rt_name_map_free(&loader.library_indices);
    destroy_scene_file(scene);
    free(folder);
    return ok;
}

bool stk_track_is_at_night(const StkFolders *folders, const StkRace *race, Report *report) {
    char *folder = stk_find_in_roots(folders, "tracks", race->track_name);
    char *path = folder ? stk_find_in_folder(folder, "track.xml") : NULL;
    XmlElement *track_xml = path ? xml_load(path, &folders->allowed_paths, report) : NULL;
    bool is_night = xml_text_equals(track_xml, "is-during-day", "N");
    xml_destroy(track_xml);
    free(path);
    free(folder);
    return is_night;
}
