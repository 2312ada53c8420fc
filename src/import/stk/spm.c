#include "import/stk/spm.h"

#include <stdio.h>

#include "base/color.h"
#include "import/stk/armature.h"
#include "import/stk/race.h"

enum { HAS_NORMALS = 1, HAS_COLORS = 2, HAS_TANGENTS = 4, KIND_SKINNED = 1, WHITE_TAG = 128 };

typedef struct {
    unsigned flags;
    bool skinned, keeps_pulls;
} Format;

static float get_half(Cursor *in) {
    unsigned bits = (unsigned)rt_get_uint(in, 2), exponent = bits >> 10 & 31,
             mantissa = bits & 1023;
    float size = exponent ? ldexpf((float)(mantissa + 1024), (int)exponent - 25)
                          : ldexpf((float)mantissa, -24);
    return bits & 0x8000 ? -size : size;
}

static Vec3 get_normal(Cursor *in) {
    uint64_t bits = rt_get_uint(in, 4);
    double parts[3];
    for (int i = 0; i < 3; i++, bits >>= 10)
        parts[i] = (double)(bits & 511) - (double)(bits & 512);
    Vec3 normal = vec_unit(vec_load(parts));
    return vec_length(normal) > 0 ? normal : (Vec3){0, 1, 0};
}

static void get_name(Cursor *in, char name[256]) {
    Cursor text = rt_get(in, rt_get_uint(in, 1));
    snprintf(name, 256, "%.*s", (int)text.left, text.left ? (const char *)text.at : "");
}

static void get_vertex(Cursor *in, Format format, SpmPart *part) {
    Vertex vertex = {.color = {1, 1, 1, 1}};
    for (int i = 0; i < 3; i++) {
        vertex.position[i] = rt_get_float(in);
        in->failed |= !isfinite(vertex.position[i]);
    }
    vertex.position[0] = -vertex.position[0];
    if (format.flags & HAS_NORMALS)
        vec_to_floats(stk_vector(get_normal(in)), vertex.normal);
    if (format.flags & HAS_COLORS && rt_get_uint(in, 1) != WHITE_TAG) {
        for (int i = 0; i < 3; i++)
            vertex.color[i] = (float)rt_linear_from_srgb((double)rt_get_uint(in, 1) / 255);
    }
    if (part->texture[0]) {
        for (int i = 0; i < 2; i++)
            vertex.uv[i] = get_half(in);
        for (int i = 0; part->overlay[0] && i < 2; i++)
            PUSH(part->overlay_uvs, get_half(in));
        rt_get(in, format.flags & HAS_TANGENTS ? 4 : 0);
    }
    Cursor skin = rt_get(in, format.skinned ? 16 : 0);
    if (format.keeps_pulls) {
        Pull *pulls = part->primitive.pulls + 4 * part->primitive.vertices.count;
        for (int i = 0; i < 4; i++)
            pulls[i].joint = (uint32_t)rt_get_uint(&skin, 2);
        for (int i = 0; i < 4; i++)
            pulls[i].weight = get_half(&skin);
    }
    PUSH(part->primitive.vertices, vertex);
}

static void get_part(Cursor *in, Format format, const Spm *materials, Spm *spm) {
    uint64_t vertices = rt_get_uint(in, 4), indices = rt_get_uint(in, 4);
    uint64_t material = rt_get_uint(in, 2);
    if (material >= materials->count || vertices > in->left) {
        in->failed = true;
        return;
    }
    SpmPart part = materials->items[material];
    if (format.keeps_pulls) {
        part.primitive.pulls_each = 4;
        part.primitive.pulls = rt_alloc(4 * vertices, sizeof(Pull));
    }
    for (uint64_t i = 0; i < vertices && !in->failed; i++)
        get_vertex(in, format, &part);
    for (uint64_t i = 0; i < indices / 3 && !in->failed; i++) {
        uint32_t corners[3];
        for (int c = 0; c < 3; c++) {
            corners[c] = (uint32_t)rt_get_uint(in, vertices > 255 ? 2 : 1);
            in->failed |= corners[c] >= vertices;
        }
        for (int c = 2; c >= 0; c--) // mirroring X turns the triangles inside out
            PUSH(part.primitive.indices, corners[c]);
    }
    if (!in->failed && !(format.flags & HAS_NORMALS)) {
        primitive_shade_flat(&part.primitive);
        part.overlay_uvs.count = 0;
    }
    PUSH(*spm, part);
}

static void add_morphs(Cursor *in, const double *frames, Spm *spm) {
    JointMoves moves = {0};
    armature_read(in, frames, &moves);
    for (size_t i = 0; !in->failed && i < spm->count; i++)
        armature_morph(&moves, &spm->items[i].primitive);
    free(moves.items);
}

bool spm_read(Cursor file, const double *frames, Spm *spm, Report *report) {
    *spm = (Spm){0};
    uint64_t magic = rt_get_uint(&file, 2), kind = rt_get_uint(&file, 1);
    if (magic != ('S' | 'P' << 8) || kind >> 3 != 1)
        return rt_fail(report, "not a mesh in SPM version 1");
    Format format = {(unsigned)rt_get_uint(&file, 1), (kind & 7) == KIND_SKINNED};
    format.keeps_pulls = format.skinned && frames;
    rt_get(&file, 6 * sizeof(float)); // bounds
    Spm materials = {0};
    for (uint64_t left = rt_get_uint(&file, 2); left > 0 && !file.failed; left--) {
        SpmPart material = {0};
        get_name(&file, material.texture);
        get_name(&file, material.overlay);
        PUSH(materials, material);
    }
    for (uint64_t sectors = rt_get_uint(&file, 2); sectors > 0; sectors--) {
        for (uint64_t parts = rt_get_uint(&file, 2); parts > 0 && !file.failed; parts--)
            get_part(&file, format, &materials, spm);
    }
    if (format.keeps_pulls)
        add_morphs(&file, frames, spm);
    free(materials.items);
    return !file.failed || rt_fail(report, "the mesh is cut short or damaged");
}

void spm_free(Spm *spm) {
    EACH (part, *spm) {
        primitive_free(&part->primitive);
        free(part->overlay_uvs.items);
    }
    free(spm->items);
}
