#include "skinned_model.h"

void write_skinned_model(const char *more) {
    const float h = 0.8660254F;
    const struct {
        const char *type;
        size_t count, width;
        float values[32];
    } lists[] = {
        {"VEC3", 4, 3, {-2, -1, 0, 2, -1, 0, -2, 1, 0, 2, 1, 0}},
        {"VEC4", 4, 4, {[4] = 1, [12] = 1}},
        {"VEC4", 4, 4, {1, [4] = 1, [8] = 1, [12] = 1}},
        {"VEC3", 4, 3, {[7] = 1, [10] = 1}},
        {"MAT4",
         2,
         16,
         {1, [5] = 1, [10] = 1, [15] = 1, 1, [21] = 1, [26] = 1, [28] = -2, [31] = 1}},
        {"SCALAR", 2, 1, {0, 2}},
        {"VEC3", 2, 3, {2, 0, 0, 10, 0, 0}},
        {"VEC3", 6, 3, {99, 0, 0, 2, 0, 0, 8, 0, 0, 0, 0, 0, 10, 0, 0, 99, 0, 0}},
        {"VEC4", 2, 4, {0, 0, 0, 1, 0, 0, -h, -0.5F}},
        {"SCALAR", 2, 1, {0, 8}},
    };
    Bytes data = {0};
    write_text("puppet.gltf", "{'asset':{'version':'2.0'},'accessors':[");
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        append_text(
            "puppet.gltf",
            "%s{'bufferView':0,'byteOffset':%zu,'componentType':5126,'type':'%s','count':%zu}",
            i ? "," : "", data.count, lists[i].type, lists[i].count);
        rt_bytes_put(&data, lists[i].values, lists[i].count * lists[i].width * sizeof(float));
    }
    CHECK(output_write_file("puppet.bin", data.items, data.count, &test_report));
#define CLIP(name, interpolation, output, node, path)                                              \
    "{'name':'" name "','samplers':[{'input':5,'output':" #output                                  \
    ",'interpolation':'" interpolation "'}],'channels':[{'sampler':0,'target':{'node':" #node      \
    ",'path':'" path "'}}]}"
    append_text("puppet.gltf",
                "],'buffers':[{'uri':'puppet.bin'}],'bufferViews':[{'buffer':0,'byteLength':%zu}],"
                "'materials':[{'extensions':{'KHR_materials_unlit':{}}}],"
                "'meshes':[{'primitives':[{'mode':5,'material':0,'targets':[{'POSITION':3}],"
                "'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}],"
                "'skins':[{'joints':[1,0],'inverseBindMatrices':4},{'joints':[1]}],"
                "'nodes':[{'name':'tip','translation':[2,0,0]},{'name':'base','children':[0]},"
                "{'mesh':0,'translation':[0,50,0],%s}],'animations':[%s,%s,%s,%s,%s]}",
                data.count, more, CLIP("linear", "LINEAR", 6, 0, "translation"),
                CLIP("step", "STEP", 6, 0, "translation"),
                CLIP("cubic", "CUBICSPLINE", 7, 0, "translation"),
                CLIP("turn", "LINEAR", 8, 1, "rotation"), CLIP("swell", "LINEAR", 9, 2, "weights"));
    rt_bytes_free(&data);
}
