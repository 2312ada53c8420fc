// A track's scene.xml, and the library objects that it places, as one model.
#include <string.h>

#include "base/color.h"
#include "import/stk/curves.h"
#include "import/stk/stk.h"
#include "model/shape.h"

enum { MAX_LIBRARY_DEPTH = 16, MOST_ELEMENTS = 1 << 20, MOST_KEYS = 1 << 22 };

// A scene file, and the folder that its meshes are in.
typedef struct {
    char *folder;
    XmlElement *root;
} Place;

typedef struct {
    StkModelBuilder art;
    const StkRace *race;
    ARRAY(Place) libraries;
    NameMap library_numbers;
    size_t elements, keys; // so far. A library's count each time that it is placed
} Track;

// The conditions are functions in the track's script, which go by these names in every track.
static bool condition_holds(const StkRace *race, const char *condition) {
    if (strcmp(condition, "isTrackReverse") == 0 || strcmp(condition, "isReverse") == 0)
        return race->reverse;
    if (strcmp(condition, "isTrackNotReverse") == 0 || strcmp(condition, "isNotReverse") == 0)
        return !race->reverse;
    if (strcmp(condition, "isEasterEgg") == 0)
        return race->egg_hunt;
    return strcmp(condition, "false") != 0 && strcmp(condition, "isCTF") != 0;
}

static bool is_visible(const StkRace *race, const XmlElement *object) {
    return !xml_is(object, "interaction", "physicsonly") &&
           !xml_is(object, "interaction", "physics-only") &&
           condition_holds(race, xml_text(object, "if", ""));
}

// The most detailed model of a group.
static const char *detailed_model(const XmlElement *root, const char *group_name) {
    const XmlElement *groups = xml_child(root, "lod"), *best = NULL;
    for (size_t i = 0; groups && i < groups->children.count; i++) {
        const XmlElement *group = groups->children.items[i];
        if (!xml_is(group, "name", group_name))
            continue;
        EACH (level, group->children) {
            if (xml_number(*level, "lod_distance", 0) < xml_number(best, "lod_distance", INFINITY))
                best = *level;
        }
    }
    return xml_text(best, "model", NULL);
}

Vec3 stk_position(const XmlElement *element) {
    Vec3 apart = {xml_number(element, "x", 0), xml_number(element, "y", 0),
                  xml_number(element, "z", 0)};
    return xml_vector(element, "xyz", apart);
}

static int add_node(Track *track, const XmlElement *element, int parent, int mesh) {
    const Vec3 start[3] = {stk_position(element), xml_vector(element, "hpr", (Vec3){0}),
                           xml_vector(element, "scale", UNIT_SCALE)};
    int node = model_adopt_node(&track->art.model,
                                (Node){parent, mesh, stk_transform(start[0], start[1], start[2]),
                                       xml_is(element, "shadow-pass", "false")});
    size_t clip = track->art.model.animations.count;
    stk_add_curves(&track->art.model, node, element, start);
    for (; clip < track->art.model.animations.count; clip++)
        track->keys += track->art.model.animations.items[clip].channels.items->key_count;
    return node;
}

static void add_billboard(Track *track, Place place, const XmlElement *object, int parent) {
    Vec3 size = {xml_number(object, "width", 1), xml_number(object, "height", 1), 1};
    int material = art_material(&track->art, place.folder, xml_text(object, "texture", ""));
    Model *model = &track->art.model;
    if (!model->materials.items[material].textures[TEXTURE_BASE_COLOR].is_present)
        return;
    int node = add_node(track, object, parent, shape_add_mesh(model, SHAPE_QUAD, size, material));
    model->nodes.items[node].is_billboard = true;
}

static void add_object(Track *track, Place place, const XmlElement *object, int parent) {
    const char *model = xml_is(object, "lod_instance", "true")
                            ? detailed_model(place.root, xml_text(object, "lod_group", ""))
                            : xml_text(object, "model", NULL);
    if (!is_visible(track->race, object))
        return;
    if (xml_is(object, "type", "billboard"))
        add_billboard(track, place, object, parent);
    else if (model && *model)
        add_node(track, object, parent, art_mesh(&track->art, place.folder, model));
    EACH (child, object->children) {
        if (strcmp((*child)->name, "animated-texture") == 0)
            art_scroll(&track->art, place.folder, *child);
    }
}

static void add_light(Track *track, const XmlElement *element, int parent) {
    const double strength = 10; // of one unit of the game's energy
    double energy = xml_number(element, "energy", 1);
    Light light = {
        LIGHT_POINT,
        vec_scale(xml_vector(element, "color", (Vec3){255, 255, 255}), strength * energy / 255),
        xml_number(element, "distance", 20 * energy)};
    if (energy <= 0 || light.range <= 0 || !is_visible(track->race, element))
        return;
    int node = add_node(track, element, parent, -1);
    track->art.model.nodes.items[node].light = light;
}

// Its root is NULL if it could not be loaded.
static Place library_place(Track *track, const char *name) {
    int number = rt_name_map_find(&track->library_numbers, name);
    if (number >= 0 && (size_t)number < track->libraries.count)
        return track->libraries.items[number];
    StkModelBuilder *art = &track->art;
    char *own_folder = rt_format("%s/library", art->home);
    Place place = {stk_locate_in(own_folder, name)};
    free(own_folder);
    if (!place.folder)
        place.folder = stk_locate(art->folders, "library", name);
    if (place.folder) {
        art_add_materials(art, place.folder);
        char *path = rt_format("%s/node.xml", place.folder);
        place.root = xml_load(path, &art->folders->places, art->report);
        free(path);
    } else {
        rt_fail(art->report, "the library object %s is missing", name);
    }
    if (!place.root)
        art_complain(art);
    rt_name_map_set(&track->library_numbers, name, (int)track->libraries.count);
    PUSH(track->libraries, place);
    return place;
}

static bool add_children(Track *track, Place place, const XmlElement *element, int parent,
                         int depth) {
    Report *report = track->art.report;
    if (depth > MAX_LIBRARY_DEPTH)
        return rt_fail(report,
                       "%s: library objects include each other without end, or over %d deep",
                       place.folder, MAX_LIBRARY_DEPTH);
    EACH (item, element->children) {
        const XmlElement *child = *item;
        track->elements += 1 + child->children.count;
        if (track->elements > MOST_ELEMENTS || track->keys > MOST_KEYS)
            return rt_fail(report, "%s: the track has too many %s; the limit is %d", place.folder,
                           track->keys > MOST_KEYS ? "keys of animation" : "objects",
                           track->keys > MOST_KEYS ? MOST_KEYS : MOST_ELEMENTS);
        bool is_track = strcmp(child->name, "track") == 0;
        if (is_track || strcmp(child->name, "object") == 0 || strcmp(child->name, "water") == 0 ||
            strcmp(child->name, "static-object") == 0)
            add_object(track, place, child, parent);
        if (strcmp(child->name, "light") == 0)
            add_light(track, child, parent);
        if (is_track && !add_children(track, place, child, parent, depth))
            return false;
        if (strcmp(child->name, "library") == 0 && is_visible(track->race, child)) {
            Place library = library_place(track, xml_text(child, "name", ""));
            if (library.root && !add_children(track, library, library.root,
                                              add_node(track, child, parent, -1), depth + 1))
                return false;
        }
    }
    return true;
}

// The game's colours run to 255 and are already linear.
static void put_color(Bytes *header, const char *key, Vec3 color) {
    char text[8];
    rt_color_format(vec_scale(color, 1.0 / 255), text);
    rt_properties_put_text(header, key, text);
}

static void describe_shadows(Bytes *header, StkModelBuilder *art) {
    XmlElement *root = art_optional_xml(art, art->home, "track.xml");
    if (xml_is(root, "shadows", "N"))
        rt_properties_put_boolean(header, "sun.shadows", false);
    xml_destroy(root);
}

static void describe_light(Bytes *header, const XmlElement *scene) {
    const XmlElement *sun = xml_child(scene, "sun");
    if (!sun)
        return;
    Vec3 direction = vec_normalize(stk_vector(xml_vector(sun, "xyz", (Vec3){0, 1, 0})));
    rt_properties_put_vector(header, "sun.direction", direction);
    put_color(header, "sun.color", xml_vector(sun, "sun-diffuse", (Vec3){255, 255, 255}));
    rt_properties_put_number(header, "sun.intensity",
                             1.4); // the game's own tone curve lifts its sun
    put_color(header, "ambient", xml_vector(sun, "ambient", (Vec3){120, 120, 120}));
    if (!xml_is(sun, "fog", "true"))
        return;
    put_color(header, "fog.color", xml_vector(sun, "fog-color", (Vec3){77, 179, 230}));
    rt_properties_put_number(header, "fog.start", fmax(xml_number(sun, "fog-start", 0), 0));
    rt_properties_put_number(header, "fog.end", fmax(xml_number(sun, "fog-end", 1000), 0));
    rt_properties_put_number(header, "fog.max", clamp(xml_number(sun, "fog-max", 1), 0, 1));
}

static bool build_track(TakeBuilder *draft, Track *track, Place place, const char *level) {
    if (!add_children(track, place, place.root, -1, 0))
        return false;
    if (!track->art.model.primitives.count)
        return rt_fail(track->art.report, "%s: the track has no mesh that can be read",
                       place.folder);
    stk_add_items(&track->art, track->race, place.root);
    take_builder_add_model(draft, level, &track->art.model);
    describe_light(take_builder_props(draft, HEADER_ITEM), place.root);
    describe_shadows(take_builder_props(draft, HEADER_ITEM), &track->art);
    stk_add_sky(draft, &track->art, place.root);
    return true;
}

bool stk_add_track(TakeBuilder *draft, const StkFolders *folders, const StkRace *race,
                   const char *level, Report *report) {
    Place place = {stk_locate(folders, "tracks", race->track)};
    if (!place.folder)
        return rt_fail(
            report,
            "the track \"%s\" is not installed; install supertuxkart-data or the add-on, "
            "or give the folder that holds tracks/ with --stk-data",
            race->track);
    char *path = rt_format("%s/scene.xml", place.folder);
    place.root = xml_load(path, &folders->places, report);
    Track track = {art_create(folders, place.folder, report), race};
    bool added = place.root && build_track(draft, &track, place, level);
    art_free(&track.art);
    PUSH(track.libraries, place);
    EACH (loaded, track.libraries) {
        free(loaded->folder);
        xml_destroy(loaded->root);
    }
    free(track.libraries.items);
    rt_name_map_free(&track.library_numbers);
    free(path);
    return added;
}

bool stk_is_night(const StkFolders *folders, const StkRace *race, Report *report) {
    char *folder = stk_locate(folders, "tracks", race->track);
    char *path = folder ? stk_locate_in(folder, "track.xml") : NULL;
    XmlElement *root = path ? xml_load(path, &folders->places, report) : NULL;
    bool is_night = xml_is(root, "is-during-day", "N");
    xml_destroy(root);
    free(path);
    free(folder);
    return is_night;
}
