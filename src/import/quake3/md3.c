// Checks an MD3 file, and decodes its vertices and tags on demand.
#include "import/quake3/md3.h"

#include <glib.h>
#include <string.h>

#include "import/quake3/axes.h"

enum { MD3_VERSION = 15, MAX_FRAMES = 1024, MAX_SURFACES = 256, MAX_TAGS = 256 };
enum {
    SURFACE_HEADER_BYTES = 108,
    TAG_BYTES = 112,
    SHADER_BYTES = 68,
    TRIANGLE_BYTES = 12,
    UV_BYTES = 8,
    VERTEX_BYTES = 8
};
static const double POSITION_STEPS_PER_UNIT = 64;

static bool read_surface(ByteCursor *rest, const Md3 *md3, Md3Surface *surface) {
    ByteCursor header = *rest;
    quake_read_word(&header); // its signature
    quake_read_name(&header, surface->name);
    quake_read_word(&header); // flags
    const uint32_t frame_count = quake_read_word(&header), shader_count = quake_read_word(&header);
    surface->vertex_count = quake_read_word(&header);
    surface->triangle_count = quake_read_word(&header);
    uint32_t offsets[4]; // of its triangles, shaders, texture coordinates and vertices
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        offsets[i] = quake_read_word(&header);
    const ByteCursor data = rt_cursor_read(rest, quake_read_word(&header));
    ByteCursor shaders = quake_records_at(data, offsets[1], MIN(shader_count, 1), SHADER_BYTES);
    quake_read_name(&shaders, surface->shader);
    surface->triangles =
        quake_records_at(data, offsets[0], surface->triangle_count, TRIANGLE_BYTES);
    surface->uvs = quake_records_at(data, offsets[2], surface->vertex_count, UV_BYTES);
    surface->vertices = quake_records_at(
        data, offsets[3], surface->vertex_count * (uint64_t)md3->frame_count, VERTEX_BYTES);
    if (data.remaining < SURFACE_HEADER_BYTES || frame_count < (uint32_t)md3->frame_count ||
        surface->triangles.has_failed || surface->uvs.has_failed || surface->vertices.has_failed)
        return false;
    for (size_t corner = 0; corner < 3 * surface->triangle_count; corner++) {
        if (md3_index(surface, corner) >= surface->vertex_count)
            return false;
    }
    // Exporters number a surface's copies as _1 and _2.
    const size_t length = strlen(surface->name);
    if (length > 2 && surface->name[length - 2] == '_')
        surface->name[length - 2] = '\0';
    return true;
}

static bool read_model(Md3 *md3, Report *report) {
    const ByteCursor file = rt_bytes_cursor(&md3->file);
    ByteCursor header = file;
    const ByteCursor signature = rt_cursor_read(&header, 4);
    if (quake_read_word(&header) != MD3_VERSION || memcmp(signature.data, "IDP3", 4) != 0)
        return rt_fail(report, "it is not an MD3 model of version %d", MD3_VERSION);
    rt_cursor_read(&header, STORED_NAME_BYTES + 4); // its name and flags
    const uint32_t frame_count = quake_read_word(&header);
    md3->tag_count = quake_read_word(&header);
    const uint32_t surface_count = quake_read_word(&header);
    if (frame_count < 1 || frame_count > MAX_FRAMES || surface_count > MAX_SURFACES ||
        md3->tag_count > MAX_TAGS)
        return rt_fail(
            report,
            "it has %u frames, %u surfaces and %zu tags; the limits are from 1 to %d, %d and %d",
            frame_count, surface_count, (size_t)md3->tag_count, MAX_FRAMES, MAX_SURFACES, MAX_TAGS);
    md3->frame_count = (int)frame_count;
    rt_cursor_read(&header, 8); // the count of skins, and the offset of the frames' bounds
    md3->tags = quake_records_at(file, quake_read_word(&header),
                                 md3->tag_count * (uint64_t)frame_count, TAG_BYTES);
    ByteCursor surfaces = file;
    rt_cursor_read(&surfaces, quake_read_word(&header));
    bool is_valid = !header.has_failed && !md3->tags.has_failed;
    for (uint32_t i = 0; is_valid && i < surface_count; i++) {
        Md3Surface surface = {0};
        is_valid = read_surface(&surfaces, md3, &surface);
        PUSH(md3->surfaces, surface);
    }
    return is_valid || rt_fail(report, "it is damaged or cut short");
}

Md3 *md3_adopt_file(Bytes file, Report *report) {
    Md3 *md3 = rt_alloc(1, sizeof *md3);
    md3->file = file;
    if (read_model(md3, report))
        return md3;
    md3_destroy(md3);
    return NULL;
}

void md3_destroy(Md3 *md3) {
    if (!md3)
        return;
    rt_bytes_free(&md3->file);
    free(md3->surfaces.items);
    free(md3);
}

static size_t valid_frame(const Md3 *md3, int frame) {
    return frame > 0 && frame < md3->frame_count ? (size_t)frame : 0;
}

Vertex md3_vertex(const Md3 *md3, const Md3Surface *surface, int frame, size_t vertex) {
    ByteCursor data = quake_record(
        surface->vertices, valid_frame(md3, frame) * surface->vertex_count + vertex, VERTEX_BYTES);
    double position[3];
    for (int axis = 0; axis < 3; axis++)
        position[axis] = (int16_t)rt_cursor_read_uint(&data, 2) / POSITION_STEPS_PER_UNIT;
    Vertex result = {.color = {1, 1, 1, 1}};
    vec_to_floats(quake_convert_position(vec_load(position)), result.position);
    vec_to_floats(quake_convert_direction(quake_direction_from_angles(data.data[0], data.data[1])),
                  result.normal);
    ByteCursor uv = quake_record(surface->uvs, vertex, UV_BYTES);
    for (int axis = 0; axis < 2; axis++)
        result.uv[axis] = quake_read_float(&uv);
    return result;
}

uint32_t md3_index(const Md3Surface *surface, size_t corner) {
    ByteCursor data = quake_record(surface->triangles, corner, 4);
    return quake_read_word(&data);
}

Transform md3_tag(const Md3 *md3, const char *name, int frame) {
    Transform tag = {.rotation = QUAT_IDENTITY, .scale = UNIT_SCALE};
    for (size_t i = 0; md3 && i < md3->tag_count; i++) {
        ByteCursor data =
            quake_record(md3->tags, valid_frame(md3, frame) * md3->tag_count + i, TAG_BYTES);
        char tag_name[STORED_NAME_BYTES + 1];
        quake_read_name(&data, tag_name);
        if (strcmp(tag_name, name) != 0)
            continue;
        const Vec3 origin = quake_convert_position(quake_read_vector(&data));
        // The game's X is Retake's Z. The axes are made square and of length 1.
        Affine axes = {.z = vec_normalize(quake_convert_direction(quake_read_vector(&data)))};
        axes.y =
            vec_normalize(vec_cross(axes.z, quake_convert_direction(quake_read_vector(&data))));
        axes.x = vec_cross(axes.y, axes.z);
        Vec3 unused;
        if (!rt_affine_decompose(&axes, &unused, &tag.rotation, &unused))
            tag.rotation = QUAT_IDENTITY;
        tag.position = origin;
        break;
    }
    return tag;
}
