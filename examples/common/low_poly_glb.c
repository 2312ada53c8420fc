// Writes a sculpt as a .glb. It has no normals, so it is shaded flat.
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "low_poly.h"

enum { KEYS = 25, BYTE = 5121, SHORT = 5123, FLOAT = 5126 };

typedef struct {
    char *bytes;
    size_t size;
} Buffer;

typedef struct {
    Buffer binary, accessors, views; // the last two are JSON, as are all other buffers
    int count;                       // of accessors, each of which has its own view
} File;

static void put(Buffer *buffer, const void *data, size_t size) {
    if (!size)
        return;
    buffer->bytes = realloc(buffer->bytes, buffer->size + size);
    if (!buffer->bytes)
        abort();
    memcpy(buffer->bytes + buffer->size, data, size);
    buffer->size += size;
}

// Turns each ' into ".
__attribute__((format(printf, 2, 3))) static void print(Buffer *buffer, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    put(buffer, text, strlen(text));
}

// Adds "key": [items], where each item ends in a comma, and frees them.
static void put_list(Buffer *json, const char *key, Buffer items) {
    if (items.size) {
        print(json, ",'%s':[", key);
        put(json, items.bytes, items.size - 1);
        print(json, "]");
    }
    free(items.bytes);
}

static void put_vector(Buffer *buffer, GameVector v) {
    put(buffer, (float[]){(float)v.x, (float)v.y, (float)v.z}, 3 * sizeof(float));
}

// Takes over `data`. `more` is other keys of the accessor.
static int add_accessor(File *file, Buffer data, int component, const char *type, int count,
                        const char *more) {
    print(&file->views, "{'buffer':0,'byteOffset':%lu,'byteLength':%lu},",
          (unsigned long)file->binary.size, (unsigned long)data.size);
    print(&file->accessors, "{'bufferView':%d,'componentType':%d,'type':'%s','count':%d%s},",
          file->count, component, type, count, more);
    put(&file->binary, data.bytes, data.size);
    free(data.bytes);
    return file->count++;
}

// Facets of one finish and one patch of ground make a mesh, so that a level can be culled.
static double patch_of(const LowPolyTriangle *facet) {
    GameVector at = vector_scale(facet->corners[0], 1 / 48.0);
    return facet->material * 1e4 + floor(clamp_between(at.x, -2, 2) + 0.5) * 100 +
           floor(clamp_between(at.z, -3, 12) + 0.5);
}

static int by_patch(const void *first, const void *second) {
    const LowPolyTriangle *a = first, *b = second;
    return patch_of(a) != patch_of(b) ? (patch_of(a) < patch_of(b) ? -1 : 1) : a->index - b->index;
}

static void add_mesh(File *file, Buffer *meshes, const LowPolyTriangle *facets, int count,
                     bool skinned) {
    Buffer positions = {0}, colors = {0}, joints = {0}, weights = {0};
    GameVector low = facets->corners[0], high = low;
    for (int i = 0; i < 3 * count; i++) {
        GameVector at = facets[i / 3].corners[i % 3],
                   light = vector_scale(facets[i / 3].linear_color, 65535);
        low = (GameVector){fmin(low.x, at.x), fmin(low.y, at.y), fmin(low.z, at.z)};
        high = (GameVector){fmax(high.x, at.x), fmax(high.y, at.y), fmax(high.z, at.z)};
        put_vector(&positions, at);
        put(&colors, (uint16_t[]){(uint16_t)light.x, (uint16_t)light.y, (uint16_t)light.z, 65535},
            8);
        put(&joints, (uint8_t[4]){(uint8_t)facets[i / 3].bone}, skinned ? 4 : 0);
        put(&weights, (uint8_t[4]){255}, skinned ? 4 : 0);
    }
    char range[256]; // adding zero turns -0 into 0
    snprintf(range, sizeof range, ",'min':[%.8f,%.8f,%.8f],'max':[%.8f,%.8f,%.8f]", low.x + 0,
             low.y + 0, low.z + 0, high.x + 0, high.y + 0, high.z + 0);
    const char *normalised = ",'normalized':true";
    print(meshes, "{'primitives':[{'material':%d,'attributes':{'POSITION':%d", facets->material,
          add_accessor(file, positions, FLOAT, "VEC3", 3 * count, range));
    print(meshes, ",'COLOR_0':%d",
          add_accessor(file, colors, SHORT, "VEC4", 3 * count, normalised));
    if (skinned) {
        print(meshes, ",'JOINTS_0':%d", add_accessor(file, joints, BYTE, "VEC4", 3 * count, ""));
        print(meshes, ",'WEIGHTS_0':%d",
              add_accessor(file, weights, BYTE, "VEC4", 3 * count, normalised));
    }
    print(meshes, "}}]},");
}

// The bones are the first nodes.
static void add_skin(File *file, Buffer *json, Buffer *nodes, const LowPolyModel *sculpt) {
    Buffer binds = {0}, joints = {0};
    for (int i = 0; i < sculpt->bone_count; i++) {
        LowPolyBone bone = sculpt->bones[i];
        GameVector own = bone.parent < 0
                             ? bone.position
                             : vector_between(sculpt->bones[bone.parent].position, bone.position);
        print(nodes, "{'name':'%s','translation':[%.4f,%.4f,%.4f]", bone.name, own.x, own.y, own.z);
        Buffer children = {0};
        for (int child = i + 1; child < sculpt->bone_count; child++) {
            if (sculpt->bones[child].parent == i)
                print(&children, "%d,", child);
        }
        put_list(nodes, "children", children);
        print(nodes, "},");
        print(&joints, "%d,", i);
        put(&binds, (float[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}, 12 * sizeof(float));
        put_vector(&binds, vector_scale(bone.position, -1));
        put(&binds, &(float){1}, sizeof(float));
    }
    print(json, ",'skins':[{'inverseBindMatrices':%d",
          add_accessor(file, binds, FLOAT, "MAT4", sculpt->bone_count, ""));
    put_list(json, "joints", joints);
    print(json, "}]");
}

// One channel turns each bone, and the last moves the first bone.
static void add_clip(File *file, Buffer *clips, const LowPolyModel *sculpt, LowPolyAnimation clip) {
    Buffer times = {0}, values[MAX_BONES + 1] = {0}, samplers = {0}, channels = {0};
    int bones = sculpt->bone_count;
    for (int key = 0; key < KEYS; key++) {
        double phase = key / (KEYS - 1.0);
        LowPolyPose posture = clip.pose_at(phase);
        put(&times, &(float){(float)(clip.seconds * phase)}, sizeof(float));
        for (int i = 0; i < bones; i++) {
            RetakeQuat turn =
                retake_rotation(posture.angles[i].x, posture.angles[i].y, posture.angles[i].z);
            put_vector(&values[i], (GameVector){turn.x, turn.y, turn.z});
            put(&values[i], &(float){(float)turn.w}, sizeof(float));
        }
        put_vector(&values[bones], vector_add(sculpt->bones[0].position, posture.root_offset));
    }
    char range[64];
    snprintf(range, sizeof range, ",'min':[0],'max':[%.9f]", (float)clip.seconds);
    int input = add_accessor(file, times, FLOAT, "SCALAR", KEYS, range);
    for (int i = 0; i <= bones; i++) {
        print(&samplers, "{'input':%d,'output':%d},", input,
              add_accessor(file, values[i], FLOAT, i < bones ? "VEC4" : "VEC3", KEYS, ""));
        print(&channels, "{'sampler':%d,'target':{'node':%d,'path':'%s'}},", i, i < bones ? i : 0,
              i < bones ? "rotation" : "translation");
    }
    print(clips, "{'name':'%s'", clip.name);
    put_list(clips, "samplers", samplers);
    put_list(clips, "channels", channels);
    print(clips, "},");
}

static void describe(File *file, Buffer *json, LowPolyModel *sculpt) {
    Buffer nodes = {0}, meshes = {0}, roots = {0}, clips = {0};
    print(json, "{'asset':{'version':'2.0'},'extensionsUsed':['KHR_materials_unlit'],'materials':["
                "{'pbrMetallicRoughness':{'metallicFactor':0}},"
                "{'extensions':{'KHR_materials_unlit':{}}},"
                "{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.35],"
                "'metallicFactor':0,'roughnessFactor':0.1}},"
                "{'pbrMetallicRoughness':{'metallicFactor':0.1,'roughnessFactor':0.3}}]");
    bool skinned = sculpt->bone_count > 0;
    if (skinned) {
        add_skin(file, json, &nodes, sculpt);
        print(&roots, "0,");
    }
    const LowPolyTriangle *facets = sculpt->triangles;
    qsort(sculpt->triangles, (size_t)sculpt->triangle_count, sizeof(LowPolyTriangle), by_patch);
    for (int first = 0, end = 0, mesh = 0; first < sculpt->triangle_count; first = end, mesh++) {
        while (end < sculpt->triangle_count && patch_of(&facets[end]) == patch_of(&facets[first]))
            end++;
        add_mesh(file, &meshes, facets + first, end - first, skinned);
        print(&nodes, "{'mesh':%d%s%s},", mesh, skinned ? ",'skin':0" : "",
              facets[first].material == MATERIAL_UNLIT ? ",'extras':{'retake_shadow':false}" : "");
        print(&roots, "%d,", sculpt->bone_count + mesh);
    }
    for (int i = 0; i < sculpt->animation_count; i++)
        add_clip(file, &clips, sculpt, sculpt->animations[i]);
    put_list(json, "nodes", nodes);
    put_list(json, "meshes", meshes);
    put_list(json, "animations", clips);
    put_list(json, "accessors", file->accessors);
    put_list(json, "bufferViews", file->views);
    print(json, ",'buffers':[{'byteLength':%lu}],'scene':0,'scenes':[{'name':'model'",
          (unsigned long)file->binary.size);
    put_list(json, "nodes", roots);
    print(json, "}]}");
    put(json, "   ", (4 - json->size % 4) % 4);
}

void declare_model(LowPolyModel *sculpt, RetakeRecorder *recorder, const char *name) {
    File file = {0};
    Buffer json = {0}, glb = {0};
    describe(&file, &json, sculpt);
    put(&glb, "glTF", 4);
    put(&glb, (uint32_t[]){2, (uint32_t)(28 + json.size + file.binary.size), (uint32_t)json.size},
        12);
    put(&glb, "JSON", 4);
    put(&glb, json.bytes, json.size);
    put(&glb, &(uint32_t){(uint32_t)file.binary.size}, 4);
    put(&glb, "BIN", 4);
    put(&glb, file.binary.bytes, file.binary.size);
    retake_declare_asset(recorder, name, glb.bytes, glb.size);
    free(glb.bytes);
    free(json.bytes);
    free(file.binary.bytes);
    free(sculpt->triangles);
    *sculpt = (LowPolyModel){0};
}
