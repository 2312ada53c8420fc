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

static float get_half(ByteCursor *in) {
    unsigned bits = (unsigned)rt_cursor_read_uint(in, 2), exponent = bits >> 10 & 31,
             mantissa = bits & 1023;
    float size = exponent ? ldexpf((float)(mantissa + 1024), (int)exponent - 25)
                          : ldexpf((float)mantissa, -24);
    return bits & 0x8000 ? -size : size;
}

static Vec3 get_normal(ByteCursor *in) {
    uint64_t bits = rt_cursor_read_uint(in, 4);
    double parts[3];
    for (int i = 0; i < 3; i++, bits >>= 10)
        parts[i] = (double)(bits & 511) - (double)(bits & 512);
    Vec3 normal = vec_normalize(vec_load(parts));
    return vec_length(normal) > 0 ? normal : (Vec3){0, 1, 0};
}

static void get_name(ByteCursor *in, char name[256]) {
    ByteCursor text = rt_cursor_read(in, rt_cursor_read_uint(in, 1));
    snprintf(name, 256, "%.*s", (int)text.remaining, text.remaining ? (const char *)text.data : "");
}

static void get_vertex(ByteCursor *in, Format format, SpmPart *part) {
    Vertex vertex = {.color = {1, 1, 1, 1}};
    for (int i = 0; i < 3; i++) {
        vertex.position[i] = rt_cursor_read_float(in);
        in->has_failed |= !isfinite(vertex.position[i]);
    }
    vertex.position[0] = -vertex.position[0];
    if (format.flags & HAS_NORMALS)
        vec_to_floats(stk_vector(get_normal(in)), vertex.normal);
    if (format.flags & HAS_COLORS && rt_cursor_read_uint(in, 1) != WHITE_TAG) {
        for (int i = 0; i < 3; i++)
            vertex.color[i] = (float)rt_linear_from_srgb((double)rt_cursor_read_uint(in, 1) / 255);
    }
    if (part->texture[0]) {
        for (int i = 0; i < 2; i++)
            vertex.uv[i] = get_half(in);
        for (int i = 0; part->overlay[0] && i < 2; i++)
            PUSH(part->overlay_uvs, get_half(in));
        rt_cursor_read(in, format.flags & HAS_TANGENTS ? 4 : 0);
    }
    ByteCursor skin = rt_cursor_read(in, format.skinned ? 16 : 0);
    if (format.keeps_pulls) {
        JointWeight *pulls = part->primitive.joint_weights + 4 * part->primitive.vertices.count;
        for (int i = 0; i < 4; i++)
            pulls[i].joint = (uint32_t)rt_cursor_read_uint(&skin, 2);
        for (int i = 0; i < 4; i++)
            pulls[i].weight = get_half(&skin);
    }
    PUSH(part->primitive.vertices, vertex);
}

static void get_part(ByteCursor *in, Format format, const SpmMesh *materials, SpmMesh *spm) {
    uint64_t vertices = rt_cursor_read_uint(in, 4), indices = rt_cursor_read_uint(in, 4);
    uint64_t material = rt_cursor_read_uint(in, 2);
    if (material >= materials->count || vertices > in->remaining) {
        in->has_failed = true;
        return;
    }
    SpmPart part = materials->items[material];
    if (format.keeps_pulls) {
        part.primitive.joints_per_vertex = 4;
        part.primitive.joint_weights = rt_alloc(4 * vertices, sizeof(JointWeight));
    }
    for (uint64_t i = 0; i < vertices && !in->has_failed; i++)
        get_vertex(in, format, &part);
    for (uint64_t i = 0; i < indices / 3 && !in->has_failed; i++) {
        uint32_t corners[3];
        for (int c = 0; c < 3; c++) {
            corners[c] = (uint32_t)rt_cursor_read_uint(in, vertices > 255 ? 2 : 1);
            in->has_failed |= corners[c] >= vertices;
        }
        for (int c = 2; c >= 0; c--) // mirroring X turns the triangles inside out
            PUSH(part.primitive.indices, corners[c]);
    }
    if (!in->has_failed && !(format.flags & HAS_NORMALS)) {
        primitive_shade_flat(&part.primitive);
        part.overlay_uvs.count = 0;
    }
    PUSH(*spm, part);
}

static void add_morphs(ByteCursor *in, const double *frames, SpmMesh *spm) {
    JointMoves moves = {0};
    armature_read(in, frames, &moves);
    for (size_t i = 0; !in->has_failed && i < spm->count; i++)
        armature_morph(&moves, &spm->items[i].primitive);
    free(moves.items);
}

bool spm_read(ByteCursor file, const double *frames, SpmMesh *spm, Report *report) {
    *spm = (SpmMesh){0};
    uint64_t magic = rt_cursor_read_uint(&file, 2), kind = rt_cursor_read_uint(&file, 1);
    if (magic != ('S' | 'P' << 8) || kind >> 3 != 1)
        return rt_fail(report, "not a mesh in SPM version 1");
    Format format = {(unsigned)rt_cursor_read_uint(&file, 1), (kind & 7) == KIND_SKINNED};
    format.keeps_pulls = format.skinned && frames;
    rt_cursor_read(&file, 6 * sizeof(float)); // bounds
    SpmMesh materials = {0};
    for (uint64_t left = rt_cursor_read_uint(&file, 2); left > 0 && !file.has_failed; left--) {
        SpmPart material = {0};
        get_name(&file, material.texture);
        get_name(&file, material.overlay);
        PUSH(materials, material);
    }
    for (uint64_t sectors = rt_cursor_read_uint(&file, 2); sectors > 0; sectors--) {
        for (uint64_t parts = rt_cursor_read_uint(&file, 2); parts > 0 && !file.has_failed; parts--)
            get_part(&file, format, &materials, spm);
    }
    if (format.keeps_pulls)
        add_morphs(&file, frames, spm);
    free(materials.items);
    return !file.has_failed || rt_fail(report, "the mesh is cut short or damaged");
}

void spm_free(SpmMesh *spm) {
    EACH (part, *spm) {
        primitive_free(&part->primitive);
        free(part->overlay_uvs.items);
    }
    free(spm->items);
}
