// Casts rays against a map's solid surfaces.
#include "import/quake3/quake3.h"

void quake_build_solid_faces(Bvh *bvh, const Bsp *bsp) {
    const BspModel world = bsp_model(bsp, 0);
    Primitive mesh = {0};
    for (size_t i = 0; i < world.surface_count; i++) {
        const BspSurface surface = bsp_surface(bsp, world.first_surface + i);
        if (!surface.is_drawn || !surface.is_solid || !surface.takes_marks)
            continue;
        bsp_triangulate(bsp, &surface, &mesh);
        for (size_t first = 0; first + 3 <= mesh.indices.count; first += 3) {
            BvhTriangle triangle = {0};
            for (size_t corner = 0; corner < 3; corner++)
                memcpy(triangle.corners[2 - corner],
                       mesh.vertices.items[mesh.indices.items[first + corner]].position,
                       sizeof(vec3));
            PUSH(bvh->triangles, triangle);
        }
    }
    primitive_free(&mesh);
    bvh_build(bvh);
}

QuakeTrace quake_trace(const QuakeImport *import, Vec3 from, Vec3 to) {
    const SphereCast ray = {.from = quake_convert_position(from), .to = quake_convert_position(to)};
    CastHit hit = {.fraction = 1};
    bvh_sphere_cast(&import->segment.solid_faces, &AFFINE_IDENTITY, &ray, &hit);
    return (QuakeTrace){.is_hit = hit.face != HIT_FACE_NONE,
                        .end = vec_lerp(from, to, hit.fraction),
                        .normal = vec_normalize(quake_position_from_metres(hit.normal))};
}

bool quake_has_line_of_sight(const QuakeImport *import, int snapshot, Vec3 point) {
    return !quake_trace(import,
                        quake_eye(import, quake_watched(import, snapshot)->client, snapshot), point)
                .is_hit;
}
