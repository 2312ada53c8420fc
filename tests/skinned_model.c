// Writes the glTF that skinned_model.h describes.
#include "skinned_model.h"

#include "model/glb.h"

#define SINE_OF_60_DEGREES 0.8660254F

// The model's accessors, in the order of the file.
enum {
    POSITIONS,
    JOINTS,
    JOINT_WEIGHTS,
    MORPH_DELTAS,
    INVERSE_BIND_MATRICES,
    KEY_TIMES,
    TIP_POSITIONS,
    TIP_SPLINE,
    BASE_ROTATIONS,
    MORPH_WEIGHTS,
    ACCESSOR_COUNT
};

static const struct {
    const char *type;
    size_t element_count, component_count;
    float values[32];
} accessors[ACCESSOR_COUNT] = {
    [POSITIONS] = {"VEC3", 4, 3, {-2, -1, 0, 2, -1, 0, -2, 1, 0, 2, 1, 0}},
    // Each vertex has one joint, at full weight: the skin's second for the right edge.
    [JOINTS] = {"VEC4", 4, 4, {[4] = 1, [12] = 1}},
    [JOINT_WEIGHTS] = {"VEC4", 4, 4, {[0] = 1, [4] = 1, [8] = 1, [12] = 1}},
    [MORPH_DELTAS] = {"VEC3", 4, 3, {[7] = 1, [10] = 1}},
    // The identity, and then a translation by (-2, 0, 0).
    [INVERSE_BIND_MATRICES] = {"MAT4", 2, 16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                                               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1}},
    [KEY_TIMES] = {"SCALAR", 2, 1, {0, 2}},
    [TIP_POSITIONS] = {"VEC3", 2, 3, {2, 0, 0, 10, 0, 0}},
    // Each key has an in-tangent, a value and an out-tangent. The two of 99 must have no effect.
    [TIP_SPLINE] = {"VEC3", 6, 3, {99, 0, 0, 2, 0, 0, 8, 0, 0, 0, 0, 0, 10, 0, 0, 99, 0, 0}},
    // The second quaternion is negated, so that a plain interpolation would go the long way.
    [BASE_ROTATIONS] = {"VEC4", 2, 4, {0, 0, 0, 1, 0, 0, -SINE_OF_60_DEGREES, -0.5F}},
    [MORPH_WEIGHTS] = {"SCALAR", 2, 1, {0, 8}},
};

enum { TIP_NODE, BASE_NODE, MESH_NODE };

// Each has one channel.
static const struct {
    const char *name, *interpolation, *path;
    int values_accessor, node;
} animations[] = {
    {"linear", "LINEAR", "translation", TIP_POSITIONS, TIP_NODE},
    {"step", "STEP", "translation", TIP_POSITIONS, TIP_NODE},
    {"cubic", "CUBICSPLINE", "translation", TIP_SPLINE, TIP_NODE},
    {"turn", "LINEAR", "rotation", BASE_ROTATIONS, BASE_NODE},
    {"swell", "LINEAR", "weights", MORPH_WEIGHTS, MESH_NODE},
};

static const char GLTF_PATH[] = "puppet.gltf";

// Writes the buffer's file, and appends the accessors, the buffer and its view to the glTF.
static void append_accessors(void) {
    Bytes buffer = {0};
    append_text(GLTF_PATH, "'accessors':[");
    for (size_t i = 0; i < ACCESSOR_COUNT; i++) {
        append_text(
            GLTF_PATH,
            "%s{'bufferView':0,'byteOffset':%zu,'componentType':%d,'type':'%s','count':%zu}",
            i ? "," : "", buffer.count, GLTF_FLOAT, accessors[i].type, accessors[i].element_count);
        size_t value_count = accessors[i].element_count * accessors[i].component_count;
        rt_bytes_put(&buffer, accessors[i].values, value_count * sizeof(float));
    }
    append_text(GLTF_PATH,
                "],'buffers':[{'uri':'puppet.bin'}],'bufferViews':[{'buffer':0,'byteLength':%zu}],",
                buffer.count);
    CHECK(output_write_file("puppet.bin", buffer.items, buffer.count, &test_report));
    rt_bytes_free(&buffer);
}

static void append_mesh_and_nodes(const char *mesh_node_keys) {
    append_text(GLTF_PATH,
                "'materials':[{'extensions':{'KHR_materials_unlit':{}}}],"
                "'meshes':[{'primitives':[{'mode':5,'material':0,'targets':[{'POSITION':%d}],"
                "'attributes':{'POSITION':%d,'JOINTS_0':%d,'WEIGHTS_0':%d}}]}],",
                MORPH_DELTAS, POSITIONS, JOINTS, JOINT_WEIGHTS);
    append_text(GLTF_PATH, "'skins':[{'joints':[%d,%d],'inverseBindMatrices':%d},{'joints':[%d]}],",
                BASE_NODE, TIP_NODE, INVERSE_BIND_MATRICES, BASE_NODE);
    append_text(GLTF_PATH,
                "'nodes':[{'name':'tip','translation':[2,0,0]},{'name':'base','children':[%d]},"
                "{'mesh':0,'translation':[0,50,0],%s}],",
                TIP_NODE, mesh_node_keys);
}

static void append_animations(void) {
    append_text(GLTF_PATH, "'animations':[");
    for (size_t i = 0; i < COUNT_OF(animations); i++) {
        append_text(GLTF_PATH,
                    "%s{'name':'%s','samplers':[{'input':%d,'output':%d,'interpolation':'%s'}],"
                    "'channels':[{'sampler':0,'target':{'node':%d,'path':'%s'}}]}",
                    i ? "," : "", animations[i].name, KEY_TIMES, animations[i].values_accessor,
                    animations[i].interpolation, animations[i].node, animations[i].path);
    }
    append_text(GLTF_PATH, "]");
}

void write_skinned_model(const char *mesh_node_keys) {
    write_text(GLTF_PATH, "{'asset':{'version':'2.0'},");
    append_accessors();
    append_mesh_and_nodes(mesh_node_keys);
    append_animations();
    append_text(GLTF_PATH, "}");
}
