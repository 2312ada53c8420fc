// Draws the parts that are in a round's region, each with its material.
#include "render/passes.h"

static const double TINT_SHARE = 0.85;

static void bind_maps(Renderer *renderer, Program *program, const Material *material) {
    Reading reading = renderer->frame.jittered ? READ_JITTERED : READ_ONCE;
    const MaterialTexture *maps = material->textures;
    if (program->options & OPTION_TEXTURED)
        stock_bind_map(&renderer->stock, program, material, TEXTURE_BASE_COLOR, reading);
    if (!(program->options & OPTION_MAPPED))
        return;
    for (TextureSlot kind = TEXTURE_BASE_COLOR + 1; kind < TEXTURE_SLOT_COUNT; kind++)
        stock_bind_map(&renderer->stock, program, material, kind, reading);
    uniform_4(program, "second_uvs",
              (Vec3){maps[TEXTURE_METALLIC_ROUGHNESS].uses_second_uv,
                     maps[TEXTURE_NORMAL].uses_second_uv, maps[TEXTURE_OCCLUSION].uses_second_uv},
              maps[TEXTURE_EMISSIVE].uses_second_uv);
    uniform_2(program, "map_strengths",
              maps[TEXTURE_NORMAL].is_present ? material->normal_scale : 0,
              material->occlusion_strength);
}

static Program *prepare(Renderer *renderer, const Batching *batching, const Draw *draw,
                        const Draw *last) {
    const Material *material = &draw->part->material;
    const MaterialOverride *costume = draw->costume ? draw->costume : &(MaterialOverride){0};
    Program *program =
        program_use(&renderer->programs, "surface.vert", "surface.frag", draw->options);
    if (!last || last->options != draw->options || last->held != draw->held) {
        project_bind(renderer, program, batching->sub_frame, draw->held);
        if (!(draw->options & (OPTION_MOVING | OPTION_BENT)))
            project_limit_motion(renderer, program, batching->sub_frame);
        if (draw->options & OPTION_BLENDED)
            lighting_bind(renderer, program, batching->sub_frame);
    }
    uniform_4(program, "finish",
              (Vec3){material->roughness, material->metallic, material->specular},
              material->is_unlit);
    uniform_3(program, "glow", material->emissive);
    uniform_4(program, "wash", costume->tint, costume->is_tinted ? TINT_SHARE : 0);
    uniform_1(program, "cutoff", material->alpha_cutoff);
    uniform_3(program, "veiling",
              (Vec3){material->alpha_mode != ALPHA_ADDITIVE, material->alpha_mode < ALPHA_BLEND,
                     1 - costume->transparency});
    batches_set_crop(renderer, program, draw->part, batching->sub_frame->instant->moment);
    bind_maps(renderer, program, material);
    return program;
}

void surfaces_draw_solid(Renderer *renderer, const SubFrame *sub_frame) {
    batches_draw(renderer, renderer->round_solids.items, renderer->round_solids.count,
                 &(Batching){sub_frame, renderer->origin, prepare});
}

static const MaterialOverride *veil_of(const Draw *draw) {
    return draw->costume && draw->costume->transparency > 0 ? draw->costume : NULL;
}

// A ghost shows only its nearest surfaces, and not its own insides.
static void draw_depth(Renderer *renderer, const Draw *draws, size_t count,
                       const Batching *batching) {
    Draws solid = {0};
    for (size_t i = 0; i < count; i++) {
        if (draws[i].part && draws[i].part->material.alpha_mode < ALPHA_BLEND)
            PUSH(solid, draws[i]);
    }
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_TRUE);
    batches_draw(renderer, solid.items, solid.count, batching);
    glDepthMask(GL_FALSE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    free(solid.items);
}

void surfaces_draw_glass(Renderer *renderer, const SubFrame *sub_frame) {
    const Batching batching = {sub_frame, renderer->origin, prepare};
    const Draws *all = &renderer->round_glasses;
    glEnablei(GL_BLEND, 0); // motion is not blended: the nearest glass, drawn last, sets it
    glBlendFuncSeparate(renderer->frame.plate == PLATE_MATTE ? GL_ZERO : GL_ONE,
                        GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (size_t i = 0, run; i < all->count; i += run) {
        const Draw *draw = &all->items[i];
        for (run = 1; draw->part && i + run < all->count && draw[run].part &&
                      veil_of(&draw[run]) == veil_of(draw);)
            run++;
        if (veil_of(draw))
            draw_depth(renderer, draw, run, &batching);
        if (draw->part)
            batches_draw(renderer, draw, run, &batching);
        else
            wisps_draw(renderer, sub_frame, draw);
    }
    glDisable(GL_BLEND);
}
