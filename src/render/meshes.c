#include "render/meshes.h"

enum { VERTICES, INDICES, CHANGES };
enum { CHANGE_ATTRIBUTE = 4 }; // zero for a mesh that has no such buffer

Meshes meshes_create(const Scene *scene) {
    return (Meshes){scene, rt_alloc(scene->art.primitives.count, sizeof(GpuMesh)),
                    rt_alloc(scene->parts.count, sizeof(GpuMesh))};
}

static void free_all(GpuMesh *meshes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        glDeleteVertexArrays(1, &meshes[i].array);
        glDeleteBuffers(COUNT_OF(meshes[i].buffers), meshes[i].buffers);
    }
    free(meshes);
}

void meshes_free(Meshes *meshes) {
    free_all(meshes->rigid, meshes->scene->art.primitives.count);
    free_all(meshes->bent, meshes->scene->parts.count);
    for (size_t i = 0; i < COUNT_OF(meshes->bends); i++)
        bend_free(&meshes->bends[i]);
    free(meshes->vertices.items);
    free(meshes->changes.items);
}

static void fill(GLenum kind, GLuint buffer, const void *data, size_t size, GLenum usage) {
    glBindBuffer(kind, buffer);
    glBufferData(kind, (GLsizeiptr)size, data, usage);
}

// Binds a part's mesh, which starts as its primitive at rest.
static GpuMesh *bind_mesh(Meshes *meshes, const Part *part) {
    // GL takes an offset into the buffer in the guise of a pointer.
    const struct {
        GLint floats;
        const void *offset;
    } attributes[] = {{3, (void *)offsetof(Vertex, position)},
                      {3, (void *)offsetof(Vertex, normal)},
                      {2, (void *)offsetof(Vertex, uv)},
                      {4, (void *)offsetof(Vertex, color)}};
    const Primitive *primitive = &meshes->scene->art.primitives.items[part->primitive];
    GpuMesh *mesh = part->bends ? &meshes->bent[part - meshes->scene->parts.items]
                                : &meshes->rigid[part->primitive];
    if (mesh->array) {
        glBindVertexArray(mesh->array);
        return mesh;
    }
    glGenVertexArrays(1, &mesh->array);
    glBindVertexArray(mesh->array);
    glGenBuffers(COUNT_OF(mesh->buffers), mesh->buffers);
    fill(GL_ARRAY_BUFFER, mesh->buffers[VERTICES], primitive->vertices.items,
         primitive->vertices.count * sizeof(Vertex), GL_STATIC_DRAW);
    fill(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[INDICES], primitive->indices.items,
         primitive->indices.count * sizeof(uint32_t), GL_STATIC_DRAW);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, attributes[i].floats, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                              attributes[i].offset);
    }
    return mesh;
}

static const Bend *bend_at(Meshes *meshes, int slot, const Part *part, const Instant *instant) {
    bend_set(&meshes->bends[slot], meshes->scene, part, instant->placements, instant->moment);
    return &meshes->bends[slot];
}

static void send_changes(Meshes *meshes, const GpuMesh *mesh, const Part *part,
                         const Smear *smear) {
    const Bend *before = bend_at(meshes, 1, part, smear->before);
    const Bend *after = bend_at(meshes, 2, part, smear->after);
    size_t count = before->primitive->vertices.count;
    RESERVE(meshes->changes, 3 * count);
    for (size_t i = 0; i < count; i++)
        vec_to_floats(vec_scale(vec_sub(bend_position(after, i), bend_position(before, i)),
                                1 / smear->slices_apart),
                      &meshes->changes.items[3 * i]);
    fill(GL_ARRAY_BUFFER, mesh->buffers[CHANGES], meshes->changes.items, 3 * count * sizeof(float),
         GL_STREAM_DRAW);
    glVertexAttribPointer(CHANGE_ATTRIBUTE, 3, GL_FLOAT, GL_FALSE, 0, NULL);
}

void meshes_bend(Meshes *meshes, const Instant *instant, const Smear *smear) {
    EACH (part, meshes->scene->parts) {
        if (!part->bends || !instant->placements[part->body].exists)
            continue;
        GpuMesh *mesh = bind_mesh(meshes, part);
        const Bend *bend = bend_at(meshes, 0, part, instant);
        size_t count = bend->primitive->vertices.count;
        RESERVE(meshes->vertices, count);
        mesh->bounds = bend_vertices(bend, meshes->vertices.items);
        fill(GL_ARRAY_BUFFER, mesh->buffers[VERTICES], meshes->vertices.items,
             count * sizeof(Vertex), GL_STREAM_DRAW);
        if (smear)
            send_changes(meshes, mesh, part, smear);
        (smear ? glEnableVertexAttribArray : glDisableVertexAttribArray)(CHANGE_ATTRIBUTE);
    }
}

Box meshes_bounds(const Meshes *meshes, const Part *part) {
    const Scene *scene = meshes->scene;
    return part->bends ? meshes->bent[part - scene->parts.items].bounds
                       : scene->art.primitives.items[part->primitive].bounds;
}

void meshes_draw(Meshes *meshes, const Part *part, const Affine *to_world) {
    const Primitive *source = &meshes->scene->art.primitives.items[part->primitive];
    bind_mesh(meshes, part);
    (part->material.two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    glFrontFace(affine_determinant(to_world) < 0 ? GL_CW : GL_CCW);
    // Drawing from the array leaves this undefined.
    glVertexAttrib3f(CHANGE_ATTRIBUTE, 0, 0, 0);
    glDrawElements(GL_TRIANGLES, (GLsizei)source->indices.count, GL_UNSIGNED_INT, NULL);
}
