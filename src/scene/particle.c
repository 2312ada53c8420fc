// Makes a quad of a particle.
#include "scene/particle.h"

static Box sprite_bounds(const ParticleView *view, const ParticleVertex *centre) {
    // A turned quad's corners are the square root of 2 radii out, and the smallest is a few pixels.
    const double corner_radii = 1.5, min_radius_pixels = 2;
    const Vec3 position = vec_from_floats(centre->position);
    const double min_radius =
        min_radius_pixels * particle_view_pixel_size(view, vec_length(position));
    const double times[] = {fmax(view->shutter_start_time - view->world_time, centre->birth_time),
                            fmin(view->shutter_end_time - view->world_time, centre->death_time)};
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const double seconds = times[i] - centre->time;
        Vec3 point = vec_add(position, vec_scale(vec_from_floats(centre->velocity), seconds));
        const double radius =
            fmax(centre->radius + centre->radius_per_second * seconds, min_radius);
        const double curve = fabsf(centre->upward_acceleration) * seconds * seconds / 2;
        const Vec3 extent = vec_scale((Vec3){radius + fabsf(centre->stretch[0]),
                                             radius + fabsf(centre->stretch[1]) + curve,
                                             radius + fabsf(centre->stretch[2])},
                                      corner_radii);
        bounds = rt_box_union(bounds, (Box){vec_sub(point, extent), vec_add(point, extent)});
    }
    return bounds;
}

void particle_add_sprite(ParticleQuads *quads, const ParticleView *view, ParticleQuad quad,
                         const ParticleVertex *centre, UvRect cell) {
    for (int i = 0; i < 4; i++) {
        ParticleVertex *corner = &quad.corners[i];
        *corner = *centre;
        corner->corner[0] = i & 1 ? 1 : -1;
        corner->corner[1] = i & 2 ? 1 : -1;
        corner->uv[0] = (float)(i & 1 ? cell.right : cell.left);
        corner->uv[1] = (float)(i & 2 ? cell.top : cell.bottom);
    }
    quad.bounds = sprite_bounds(view, centre);
    PUSH(*quads, quad);
}
