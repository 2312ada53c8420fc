// Writes a low-poly model as a .glb, which is glTF in one binary file. It has no normals, so it is
// shaded flat. A real game would pass the bytes of its own .glb files to retake_declare_asset.
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "low_poly.h"

enum { GLTF_UNSIGNED_BYTE = 5121, GLTF_UNSIGNED_SHORT = 5123, GLTF_FLOAT = 5126 };
enum { KEYFRAME_COUNT = 25 };

// ---- Growing buffers, for binary data and for JSON

// All zeroes is empty.
typedef struct {
    char *bytes;
    size_t size;
} Buffer;

static void put_bytes(Buffer *buffer, const void *data, size_t size) {
    if (size == 0)
        return;
    buffer->bytes = realloc(buffer->bytes, buffer->size + size);
    if (!buffer->bytes)
        abort();
    memcpy(buffer->bytes + buffer->size, data, size);
    buffer->size += size;
}

static void put_uint32(Buffer *buffer, size_t value) {
    const uint32_t stored = (uint32_t)value;
    put_bytes(buffer, &stored, sizeof stored);
}

static void put_float(Buffer *buffer, double value) {
    const float stored = (float)value;
    put_bytes(buffer, &stored, sizeof stored);
}

static void put_vector(Buffer *buffer, GameVector v) {
    const float stored[] = {(float)v.x, (float)v.y, (float)v.z};
    put_bytes(buffer, stored, sizeof stored);
}

// Writes each ' as ", which keeps JSON readable in C strings.
__attribute__((format(printf, 2, 3))) static void put_json(Buffer *buffer, const char *format,
                                                           ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *character = text; *character; character++) {
        if (*character == '\'')
            *character = '"';
    }
    put_bytes(buffer, text, strlen(text));
}

// Adds ,"key":[items] unless there are no items, and frees them. Each item ends in a comma.
static void adopt_json_array(Buffer *json, const char *key, Buffer items) {
    if (items.size > 0) {
        put_json(json, ",'%s':[", key);
        put_bytes(json, items.bytes, items.size - 1);
        put_json(json, "]");
    }
    free(items.bytes);
}

// ---- glTF

typedef struct {
    Buffer json, binary; // the two chunks of the file
    // The items of glTF's arrays, for adopt_json_array. Each accessor has its own buffer view.
    Buffer nodes, root_nodes, meshes, animations, accessors, buffer_views;
    int accessor_count;
} GltfWriter;

// Frees `data`, and returns the accessor's index. `other_keys` is JSON that starts with a comma, or
// is empty.
static int adopt_accessor(GltfWriter *gltf, Buffer data, int component_type, const char *type,
                          int count, const char *other_keys) {
    const int index = gltf->accessor_count++;
    put_json(&gltf->buffer_views, "{'buffer':0,'byteOffset':%lu,'byteLength':%lu},",
             (unsigned long)gltf->binary.size, (unsigned long)data.size);
    put_json(&gltf->accessors, "{'bufferView':%d,'componentType':%d,'type':'%s','count':%d%s},",
             index, component_type, type, count, other_keys);
    put_bytes(&gltf->binary, data.bytes, data.size);
    free(data.bytes);
    return index;
}

static int add_positions(GltfWriter *gltf, const LowPolyTriangle *triangles, int vertex_count) {
    Buffer positions = {0};
    GameVector min = triangles[0].corners[0];
    GameVector max = min;
    for (int i = 0; i < vertex_count; i++) {
        const GameVector point = triangles[i / 3].corners[i % 3];
        min = vec3(fmin(min.x, point.x), fmin(min.y, point.y), fmin(min.z, point.z));
        max = vec3(fmax(max.x, point.x), fmax(max.y, point.y), fmax(max.z, point.z));
        put_vector(&positions, point);
    }
    char bounds[256];
    // Adding zero turns -0 into 0.
    snprintf(bounds, sizeof bounds, ",'min':[%.8f,%.8f,%.8f],'max':[%.8f,%.8f,%.8f]", min.x + 0,
             min.y + 0, min.z + 0, max.x + 0, max.y + 0, max.z + 0);
    return adopt_accessor(gltf, positions, GLTF_FLOAT, "VEC3", vertex_count, bounds);
}

static int add_colors(GltfWriter *gltf, const LowPolyTriangle *triangles, int vertex_count) {
    Buffer colors = {0};
    for (int i = 0; i < vertex_count; i++) {
        const GameVector rgb = vector_scale(triangles[i / 3].linear_color, UINT16_MAX);
        const uint16_t rgba[] = {(uint16_t)rgb.x, (uint16_t)rgb.y, (uint16_t)rgb.z, UINT16_MAX};
        put_bytes(&colors, rgba, sizeof rgba);
    }
    return adopt_accessor(gltf, colors, GLTF_UNSIGNED_SHORT, "VEC4", vertex_count,
                          ",'normalized':true");
}

// Each vertex follows just one bone.
static void add_skin_attributes(GltfWriter *gltf, const LowPolyTriangle *triangles,
                                int vertex_count) {
    Buffer joints = {0};
    Buffer weights = {0};
    for (int i = 0; i < vertex_count; i++) {
        const uint8_t vertex_joints[4] = {(uint8_t)triangles[i / 3].bone};
        const uint8_t vertex_weights[4] = {UINT8_MAX};
        put_bytes(&joints, vertex_joints, sizeof vertex_joints);
        put_bytes(&weights, vertex_weights, sizeof vertex_weights);
    }
    const int joint_accessor =
        adopt_accessor(gltf, joints, GLTF_UNSIGNED_BYTE, "VEC4", vertex_count, "");
    const int weight_accessor = adopt_accessor(gltf, weights, GLTF_UNSIGNED_BYTE, "VEC4",
                                               vertex_count, ",'normalized':true");
    put_json(&gltf->meshes, ",'JOINTS_0':%d,'WEIGHTS_0':%d", joint_accessor, weight_accessor);
}

// The triangles share one material.
static void add_mesh(GltfWriter *gltf, const LowPolyTriangle *triangles, int triangle_count,
                     bool is_skinned) {
    const int vertex_count = 3 * triangle_count;
    const int positions = add_positions(gltf, triangles, vertex_count);
    const int colors = add_colors(gltf, triangles, vertex_count);
    put_json(&gltf->meshes,
             "{'primitives':[{'material':%d,'attributes':{'POSITION':%d,'COLOR_0':%d",
             triangles[0].material, positions, colors);
    if (is_skinned)
        add_skin_attributes(gltf, triangles, vertex_count);
    put_json(&gltf->meshes, "}}]},");
}

// Triangles with the same key make one mesh. They have one material, and lie in one cell of a grid
// on the ground, so that a renderer can cull parts of a level.
static double mesh_key(const LowPolyTriangle *triangle) {
    const double cell_size = 48;
    const GameVector cells = vector_scale(triangle->corners[0], 1 / cell_size);
    // The limits span the rally's course. Anything beyond goes in the outermost cells.
    const double column = floor(clamp_between(cells.x, -2, 2) + 0.5);
    const double row = floor(clamp_between(cells.z, -3, 12) + 0.5);
    // The factors keep the three small whole numbers apart.
    return triangle->material * 1e4 + column * 100 + row;
}

static int compare_by_mesh(const void *first, const void *second) {
    const LowPolyTriangle *a = first, *b = second;
    if (mesh_key(a) != mesh_key(b))
        return mesh_key(a) < mesh_key(b) ? -1 : 1;
    return a->index - b->index;
}

// Sorts the model's triangles. Each mesh gets a node, after those of the bones.
static void add_meshes(GltfWriter *gltf, LowPolyModel *model) {
    LowPolyTriangle *triangles = model->triangles;
    qsort(triangles, (size_t)model->triangle_count, sizeof *triangles, compare_by_mesh);
    const bool is_skinned = model->bone_count > 0;
    int start = 0;
    for (int mesh = 0; start < model->triangle_count; mesh++) {
        int end = start + 1;
        while (end < model->triangle_count &&
               mesh_key(&triangles[end]) == mesh_key(&triangles[start]))
            end++;
        add_mesh(gltf, triangles + start, end - start, is_skinned);
        put_json(&gltf->nodes, "{'mesh':%d", mesh);
        if (is_skinned)
            put_json(&gltf->nodes, ",'skin':0");
        if (triangles[start].material == MATERIAL_UNLIT)
            put_json(&gltf->nodes, ",'extras':{'retake_shadow':false}");
        put_json(&gltf->nodes, "},");
        put_json(&gltf->root_nodes, "%d,", model->bone_count + mesh);
        start = end;
    }
}

static void add_bone_node(GltfWriter *gltf, const LowPolyModel *model, int index) {
    const LowPolyBone *bone = &model->bones[index];
    GameVector translation = bone->position;
    if (bone->parent != NO_PARENT_BONE)
        translation = vector_between(model->bones[bone->parent].position, bone->position);
    put_json(&gltf->nodes, "{'name':'%s','translation':[%.4f,%.4f,%.4f]", bone->name, translation.x,
             translation.y, translation.z);
    Buffer children = {0};
    for (int child = index + 1; child < model->bone_count; child++) {
        if (model->bones[child].parent == index)
            put_json(&children, "%d,", child);
    }
    adopt_json_array(&gltf->nodes, "children", children);
    put_json(&gltf->nodes, "},");
}

// The bones are the first nodes.
static void add_skin(GltfWriter *gltf, const LowPolyModel *model) {
    static const float identity_axes[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    Buffer inverse_bind_matrices = {0};
    Buffer joints = {0};
    for (int i = 0; i < model->bone_count; i++) {
        add_bone_node(gltf, model, i);
        put_json(&joints, "%d,", i);
        put_bytes(&inverse_bind_matrices, identity_axes, sizeof identity_axes);
        put_vector(&inverse_bind_matrices, vector_scale(model->bones[i].position, -1));
        put_float(&inverse_bind_matrices, 1);
    }
    const int accessor =
        adopt_accessor(gltf, inverse_bind_matrices, GLTF_FLOAT, "MAT4", model->bone_count, "");
    put_json(&gltf->json, ",'skins':[{'inverseBindMatrices':%d", accessor);
    adopt_json_array(&gltf->json, "joints", joints);
    put_json(&gltf->json, "}]");
    put_json(&gltf->root_nodes, "0,");
}

// Each bone has a channel of rotations. One more channel moves the first bone.
static void add_animation(GltfWriter *gltf, const LowPolyModel *model,
                          const LowPolyAnimation *animation) {
    Buffer times = {0};
    Buffer rotations[MAX_BONES] = {0};
    Buffer root_positions = {0};
    for (int keyframe = 0; keyframe < KEYFRAME_COUNT; keyframe++) {
        const double phase = keyframe / (KEYFRAME_COUNT - 1.0);
        const LowPolyPose pose = animation->pose_at(phase);
        put_float(&times, animation->seconds * phase);
        for (int bone = 0; bone < model->bone_count; bone++) {
            const BoneAngles angles = pose.bones[bone];
            const RetakeQuat rotation = retake_rotation(angles.yaw, angles.pitch, angles.roll);
            put_vector(&rotations[bone], vec3(rotation.x, rotation.y, rotation.z));
            put_float(&rotations[bone], rotation.w);
        }
        put_vector(&root_positions, vector_add(model->bones[0].position, pose.root_offset));
    }

    char bounds[64];
    snprintf(bounds, sizeof bounds, ",'min':[0],'max':[%.9f]", (float)animation->seconds);
    const int input = adopt_accessor(gltf, times, GLTF_FLOAT, "SCALAR", KEYFRAME_COUNT, bounds);
    Buffer samplers = {0};
    Buffer channels = {0};
    for (int bone = 0; bone < model->bone_count; bone++) {
        const int output =
            adopt_accessor(gltf, rotations[bone], GLTF_FLOAT, "VEC4", KEYFRAME_COUNT, "");
        put_json(&samplers, "{'input':%d,'output':%d},", input, output);
        put_json(&channels, "{'sampler':%d,'target':{'node':%d,'path':'rotation'}},", bone, bone);
    }
    const int root_output =
        adopt_accessor(gltf, root_positions, GLTF_FLOAT, "VEC3", KEYFRAME_COUNT, "");
    put_json(&samplers, "{'input':%d,'output':%d},", input, root_output);
    put_json(&channels, "{'sampler':%d,'target':{'node':0,'path':'translation'}},",
             model->bone_count);

    put_json(&gltf->animations, "{'name':'%s'", animation->name);
    adopt_json_array(&gltf->animations, "samplers", samplers);
    adopt_json_array(&gltf->animations, "channels", channels);
    put_json(&gltf->animations, "},");
}

// Leaves only the writer's two chunks to free.
static void write_gltf(GltfWriter *gltf, LowPolyModel *model) {
    Buffer *json = &gltf->json;
    // The materials are in the order of LowPolyMaterial.
    put_json(json,
             "{'asset':{'version':'2.0'},'extensionsUsed':['KHR_materials_unlit'],'materials':["
             "{'pbrMetallicRoughness':{'metallicFactor':0}},"
             "{'extensions':{'KHR_materials_unlit':{}}},"
             "{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.35],"
             "'metallicFactor':0,'roughnessFactor':0.1}},"
             "{'pbrMetallicRoughness':{'metallicFactor':0.1,'roughnessFactor':0.18}}]");
    if (model->bone_count > 0)
        add_skin(gltf, model);
    add_meshes(gltf, model);
    for (int i = 0; i < model->animation_count; i++)
        add_animation(gltf, model, &model->animations[i]);
    adopt_json_array(json, "nodes", gltf->nodes);
    adopt_json_array(json, "meshes", gltf->meshes);
    adopt_json_array(json, "animations", gltf->animations);
    adopt_json_array(json, "accessors", gltf->accessors);
    adopt_json_array(json, "bufferViews", gltf->buffer_views);
    put_json(json, ",'buffers':[{'byteLength':%lu}],'scene':0,'scenes':[{'name':'model'",
             (unsigned long)gltf->binary.size);
    adopt_json_array(json, "nodes", gltf->root_nodes);
    put_json(json, "}]}");
}

// ---- The .glb container

enum { GLB_VERSION = 2, GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, GLB_WORD_SIZE = 4 };

static void put_chunk(Buffer *glb, const char type[GLB_WORD_SIZE], Buffer content) {
    put_uint32(glb, content.size);
    put_bytes(glb, type, GLB_WORD_SIZE);
    put_bytes(glb, content.bytes, content.size);
}

void declare_model(LowPolyModel *model, RetakeRecorder *recorder, const char *name) {
    GltfWriter gltf = {0};
    write_gltf(&gltf, model);
    while (gltf.json.size % GLB_WORD_SIZE != 0)
        put_json(&gltf.json, " ");

    Buffer glb = {0};
    put_bytes(&glb, "glTF", GLB_WORD_SIZE);
    put_uint32(&glb, GLB_VERSION);
    put_uint32(&glb, GLB_HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + gltf.json.size + gltf.binary.size);
    put_chunk(&glb, "JSON", gltf.json);
    put_chunk(&glb, "BIN", gltf.binary); // the terminator is the type's fourth byte
    retake_declare_asset(recorder, name, glb.bytes, glb.size);

    free(glb.bytes);
    free(gltf.json.bytes);
    free(gltf.binary.bytes);
    free(model->triangles);
    *model = (LowPolyModel){0};
}
