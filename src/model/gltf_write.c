// A Model as a packed glTF.
#include <string.h>

#include "base/json.h"
#include "model/glb.h"
#include "model/gltf.h"
#include "model/image.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "vertices are stored as they are held");

static int add_accessor(json_t *json, int view, size_t offset, int component, const char *type,
                        size_t count) {
    return glb_append(json, "accessors",
                      json_pack("{si sI si ss sI}", "bufferView", view, "byteOffset",
                                (json_int_t)offset, "componentType", component, "type", type,
                                "count", (json_int_t)count));
}

static json_t *item_of(json_t *json, const char *list, int number) {
    return json_array_get(json_object_get(json, list), (size_t)number);
}

static void use_extension(json_t *json, const char *name) {
    size_t i;
    const json_t *used;
    json_array_foreach (json_object_get(json, "extensionsUsed"), i, used) {
        if (strcmp(json_string_value(used), name) == 0)
            return;
    }
    glb_append(json, "extensionsUsed", json_string(name));
}

static void set_range(json_t *accessor, Box box) {
    json_object_update_new(accessor,
                           json_pack("{s[fff] s[fff]}", "min", box.low.x, box.low.y, box.low.z,
                                     "max", box.high.x, box.high.y, box.high.z));
}

static int add_strided_view(json_t *json, Bytes *binary, const void *items, size_t count,
                            size_t stride) {
    int view = glb_add_view(json, binary, (Cursor){items, count * stride});
    json_object_set_new(item_of(json, "bufferViews", view), "byteStride",
                        json_integer((json_int_t)stride));
    return view;
}

static json_t *write_morph(json_t *json, Bytes *binary, const Shift *shifts, size_t count) {
    int view = add_strided_view(json, binary, shifts, count, sizeof(Shift));
    int position = add_accessor(json, view, offsetof(Shift, position), GLTF_FLOAT, "VEC3", count);
    Box range = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        Vec3 shift = vec_from_floats(shifts[i].position);
        range = rt_box_union(range, (Box){shift, shift});
    }
    set_range(item_of(json, "accessors", position), range);
    return json_pack("{si si}", "POSITION", position, "NORMAL",
                     add_accessor(json, view, offsetof(Shift, normal), GLTF_FLOAT, "VEC3", count));
}

static json_t *write_primitive(json_t *json, Bytes *binary, const Primitive *primitive) {
    size_t count = primitive->vertices.count;
    int view = add_strided_view(json, binary, primitive->vertices.items, count, sizeof(Vertex));
    int position = add_accessor(json, view, offsetof(Vertex, position), GLTF_FLOAT, "VEC3", count);
    int normal = add_accessor(json, view, offsetof(Vertex, normal), GLTF_FLOAT, "VEC3", count);
    int uv = add_accessor(json, view, offsetof(Vertex, uv), GLTF_FLOAT, "VEC2", count);
    int color = add_accessor(json, view, offsetof(Vertex, color), GLTF_FLOAT, "VEC4", count);
    set_range(item_of(json, "accessors", position), primitive->bounds);
    view = glb_add_view(json, binary,
                        (Cursor){(const uint8_t *)primitive->indices.items,
                                 primitive->indices.count * sizeof(uint32_t)});
    json_t *out = json_pack(
        "{s{si si si si} si si}", "attributes", "POSITION", position, "NORMAL", normal,
        "TEXCOORD_0", uv, "COLOR_0", color, "material", primitive->material, "indices",
        add_accessor(json, view, 0, GLTF_UNSIGNED_INT, "SCALAR", primitive->indices.count));
    for (size_t morph = 0; morph < primitive->morphs; morph++)
        glb_append(out, "targets",
                   write_morph(json, binary, primitive->shifts + morph * count, count));
    return out;
}

static void write_map(json_t *json, json_t *material, const char *path, const Map *map) {
    static const int wraps[] = {
        [WRAP_REPEAT] = GLTF_REPEAT, [WRAP_CLAMP] = GLTF_CLAMP, [WRAP_MIRROR] = GLTF_MIRROR};
    if (!map->given)
        return;
    json_t *sampler =
        json_pack("{si si}", "wrapS", wraps[map->wrap[0]], "wrapT", wraps[map->wrap[1]]);
    if (map->pixelated)
        json_object_set_new(sampler, "magFilter", json_integer(GLTF_NEAREST));
    json_t *texture = json_pack("{si si}", "source", map->image, "sampler",
                                glb_append(json, "samplers", sampler));
    rt_json_set_path(material, path,
                     json_pack("{si}", "index", glb_append(json, "textures", texture)));
}

static void extend(json_t *json, json_t *object, const char *name, json_t *value) {
    char *path = rt_format("extensions.%s", name);
    rt_json_set_path(object, path, value);
    use_extension(json, name);
    free(path);
}

// glTF wants a colour within 0 to 1, and its strength apart.
static json_t *hue_of(Vec3 color, double *strength) {
    *strength = fmax(fmax(color.x, 1e-9), fmax(color.y, color.z));
    return json_pack("[fff]", color.x / *strength, color.y / *strength, color.z / *strength);
}

static void write_material(json_t *json, const Material *material) {
    static const char *const modes[] = {[ALPHA_OPAQUE] = "OPAQUE",
                                        [ALPHA_CUTOUT] = "MASK",
                                        [ALPHA_BLEND] = "BLEND",
                                        [ALPHA_ADD] = "BLEND"};
    Vec3 color = material->color;
    json_t *out = json_pack("{s{s[ffff] sf sf} ss sb}", "pbrMetallicRoughness", "baseColorFactor",
                            color.x, color.y, color.z, material->opacity, "metallicFactor",
                            material->metallic, "roughnessFactor", material->roughness, "alphaMode",
                            modes[material->alpha], "doubleSided", material->two_sided);
    write_map(json, out, "pbrMetallicRoughness.baseColorTexture", &material->maps[MAP_COLOR]);
    write_map(json, out, "emissiveTexture", &material->maps[MAP_GLOW]);
    if (vec_length(material->glow) > 0) {
        double strength;
        json_object_set_new(out, "emissiveFactor", hue_of(material->glow, &strength));
        extend(json, out, "KHR_materials_emissive_strength",
               json_pack("{sf}", "emissiveStrength", strength));
    }
    if (material->alpha == ALPHA_CUTOUT)
        json_object_set_new(out, "alphaCutoff", json_real(material->cutoff));
    if (material->alpha == ALPHA_ADD)
        rt_json_set_path(out, "extras.retake_blend", json_string("add"));
    if (material->scroll[0] != 0 || material->scroll[1] != 0)
        rt_json_set_path(out, "extras.retake_scroll", rt_json_numbers(material->scroll, 2));
    if (material->scroll_step > 0)
        rt_json_set_path(out, "extras.retake_scroll_step", json_real(material->scroll_step));
    if (material->unlit)
        extend(json, out, "KHR_materials_unlit", json_object());
    else if (material->specular < 1)
        extend(json, out, "KHR_materials_specular",
               json_pack("{sf}", "specularFactor", material->specular));
    glb_append(json, "materials", out);
}

static void write_light(json_t *json, json_t *node, const Light *light) {
    static const char name[] = "KHR_lights_punctual";
    static const char *const types[] = {
        [LIGHT_SUN] = "directional", [LIGHT_POINT] = "point", [LIGHT_SPOT] = "spot"};
    double strength;
    json_t *hue = hue_of(light->color, &strength);
    json_t *out = json_pack("{ss so sf}", "type", types[light->kind], "color", hue, "intensity",
                            strength * PI);
    if (light->kind != LIGHT_SUN)
        json_object_set_new(out, "range", json_real(light->range));
    if (light->kind == LIGHT_SPOT)
        json_object_set_new(
            out, "spot",
            json_pack("{sf sf}", "innerConeAngle", light->inner, "outerConeAngle", light->outer));
    if (!glb_extension(json, name))
        extend(json, json, name, json_object());
    json_t *lights = json_object_get(json_object_get(json, "extensions"), name);
    extend(json, node, name, json_pack("{si}", "light", glb_append(lights, "lights", out)));
}

// A node that a clip moves may not have a matrix.
static json_t *placed_node(const Affine *local) {
    Transform parts;
    if (rt_affine_split(local, &parts.position, &parts.rotation, &parts.scale)) {
        double numbers[10];
        vec_store(parts.position, numbers);
        quat_store(parts.rotation, numbers + 3);
        vec_store(parts.scale, numbers + 7);
        return json_pack("{so so so}", "translation", rt_json_numbers(numbers, 3), "rotation",
                         rt_json_numbers(numbers + 3, 4), "scale", rt_json_numbers(numbers + 7, 3));
    }
    double matrix[16] = {[15] = 1};
    vec_store(local->x, matrix);
    vec_store(local->y, matrix + 4);
    vec_store(local->z, matrix + 8);
    vec_store(local->origin, matrix + 12);
    return json_pack("{so}", "matrix", rt_json_numbers(matrix, 16));
}

static void write_node(json_t *json, const Model *model, const Node *node) {
    json_t *out = placed_node(&node->local);
    if (node->mesh >= 0 && model->meshes.items[node->mesh].count)
        json_object_set_new(out, "mesh", json_integer(node->mesh));
    if (node->shadowless)
        rt_json_set_path(out, "extras.retake_shadow", json_false());
    if (node->billboard)
        rt_json_set_path(out, "extras.retake_billboard", json_true());
    if (node->light.kind)
        write_light(json, out, &node->light);
    json_t *number = json_integer(glb_append(json, "nodes", out));
    if (node->parent < 0)
        glb_append(item_of(json, "scenes", 0), "nodes", number);
    else
        glb_append(item_of(json, "nodes", node->parent), "children", number);
}

static int write_floats(json_t *json, Bytes *binary, const double *values, size_t count,
                        size_t width) {
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    float *floats = rt_alloc(count, sizeof *floats);
    for (size_t i = 0; i < count; i++)
        floats[i] = (float)values[i];
    int view =
        glb_add_view(json, binary, (Cursor){(const uint8_t *)floats, count * sizeof *floats});
    free(floats);
    return add_accessor(json, view, 0, GLTF_FLOAT, types[width], count / width);
}

static void write_animation(json_t *json, Bytes *binary, const Animation *animation) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    json_t *out = json_pack("{ss}", "name", animation->name);
    EACH (channel, animation->channels) {
        size_t numbers = channel->width * (channel->interpolation == KEYS_CUBIC ? 3 : 1);
        int times = write_floats(json, binary, channel->times, channel->keys, 1);
        int values = write_floats(json, binary, channel->values, channel->keys * numbers,
                                  channel->path == PATH_WEIGHTS ? 1 : channel->width);
        json_object_update_new(item_of(json, "accessors", times),
                               json_pack("{s[f] s[f]}", "min", (float)channel->times[0], "max",
                                         (float)channel->times[channel->keys - 1]));
        int sampler =
            glb_append(out, "samplers",
                       json_pack("{si si ss}", "input", times, "output", values, "interpolation",
                                 interpolations[channel->interpolation]));
        glb_append(out, "channels",
                   json_pack("{si s{si ss}}", "sampler", sampler, "target", "node", channel->node,
                             "path", paths[channel->path]));
    }
    glb_append(json, "animations", out);
}

void gltf_write(const Model *model, Bytes *packed) {
    json_t *json = json_pack("{s{ss ss} si s[{}]}", "asset", "version", "2.0", "generator",
                             "Retake", "scene", 0, "scenes");
    Bytes binary = {0};
    EACH (image, model->images) {
        glb_append(json, "images",
                   json_pack("{si ss*}", "bufferView",
                             glb_add_view(json, &binary, rt_cursor(image)), "mimeType",
                             image_mime_type(rt_cursor(image))));
    }
    EACH (material, model->materials)
        write_material(json, material);
    EACH (mesh, model->meshes) {
        json_t *out = json_object();
        for (size_t i = 0; i < mesh->count; i++)
            glb_append(out, "primitives",
                       write_primitive(json, &binary, &model->primitives.items[mesh->first + i]));
        glb_append(json, "meshes", out);
    }
    EACH (node, model->nodes)
        write_node(json, model, node);
    EACH (animation, model->animations)
        write_animation(json, &binary, animation);
    glb_assemble(json, &binary, packed);
    json_decref(json);
    rt_bytes_free(&binary);
}
