// Clip-space matrices. Everything up to eye space is in doubles, so the world can be large.
#include "render/passes.h"

const Lens *lens_for_body(const Renderer *renderer, const Instant *instant, int body) {
    return &(renderer->frame.roles[body].held ? renderer->frame.centre : instant)->lens;
}

void project_body(const Renderer *renderer, const Instant *instant, int body, const Affine *local,
                  const double *jitter, mat4 to_clip) {
    const Lens *lens = lens_for_body(renderer, instant, body);
    Affine body_to_eye = affine_mul(&lens->to_eye, &instant->placements[body].world);
    Affine to_eye = affine_mul(&body_to_eye, local);
    float shift_x = jitter ? (float)(2 * jitter[0] / renderer->size.width) : 0;
    float shift_y = jitter ? (float)(2 * jitter[1] / renderer->size.height) : 0;
    mat4 eye, projection = {{(float)lens->zoom_x, 0, 0, 0},
                            {0, (float)lens->zoom_y, 0, 0},
                            {shift_x, shift_y, 0, -1},
                            {0, 0, (float)NEAR_PLANE, 0}};
    matrix_from_affine(&to_eye, eye);
    glm_mat4_mul(projection, eye, to_clip);
}

void project_change(const Renderer *renderer, const Smear *smear, int body, const Affine *local,
                    mat4 change) {
    glm_mat4_zero(change);
    if (!smear)
        return;
    mat4 before, after;
    project_body(renderer, smear->before, body, local, NULL, before);
    project_body(renderer, smear->after, body, local, NULL, after);
    for (int column = 0; column < 4; column++)
        glm_vec4_sub(after[column], before[column], change[column]);
    glm_mat4_scale(change, (float)(1 / smear->slices_apart));
}
