// Fills whatever the solid surfaces left uncovered.
#include "render/passes.h"

static void set_colors(const Renderer *renderer, Program *program) {
    const Environment *environment = &renderer->scene->environment;
    bool flat =
        environment->has_background || !(environment->has_gradient || renderer->frame.look->stage);
    Vec3 background = environment->background;
    uniform_3(program, "zenith", flat ? background : environment->zenith);
    uniform_3(program, "horizon", flat ? background : environment->horizon);
    uniform_3(program, "nadir", flat ? background : vec_scale(environment->horizon, 0.24));
}

void sky_draw(Renderer *renderer, const SubFrame *sub_frame, Size size) {
    GLuint picture = renderer->stock.sky;
    Program *program =
        program_use(&renderer->programs, "screen.vert", "sky.frag", picture ? OPTION_TEXTURED : 0);
    const Lens *lens = lens_for_body(renderer, sub_frame->instant, LEVEL_BODY);
    Affine to_direction = {.x = vec_scale(lens->to_world.x, 1 / lens->zoom_x),
                           .y = vec_scale(lens->to_world.y, 1 / lens->zoom_y)};
    Vec3 shift = {2 * sub_frame->jitter[0] / size.width, 2 * sub_frame->jitter[1] / size.height};
    to_direction.origin = vec_sub(affine_vector(&to_direction, shift), lens->to_world.z);
    mat4 change;
    project_change(renderer, sub_frame->smear, LEVEL_BODY, &AFFINE_IDENTITY, change);
    uniform_2(program, "size", size.width, size.height);
    uniform_affine(program, "to_direction", &to_direction);
    uniform_matrix(program, "to_clip_change", change);
    if (picture)
        uniform_texture(program, "picture", 0, GL_TEXTURE_CUBE_MAP, picture, 0);
    else
        set_colors(renderer, program);
    programs_draw(&renderer->programs, 3);
}
