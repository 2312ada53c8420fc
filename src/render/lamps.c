// Point and spot lights: those in view, and for each tile a list of those that reach it.
#include "render/passes.h"

// Beyond these, the faintest are left out.
enum { MOST_IN_VIEW = 1024, MOST_IN_A_TILE = 47 };
enum { LISTS_UNIT = 9, ROWS_UNIT };

static Affine lamp_placing(const SceneLight *lamp, const Instant *instant) {
    return affine_mul(&instant->placements[lamp->body].world, &lamp->local_transform);
}

static int strongest_first(const void *first, const void *second) {
    const LampInView *a = first, *b = second;
    if (a->strength != b->strength)
        return a->strength > b->strength ? -1 : 1;
    return (a->lamp > b->lamp) - (a->lamp < b->lamp);
}

static void consider(Renderer *renderer, const SceneLight *lamp) {
    const Sweep *sweep = renderer->frame.sweep;
    Role role = sweep->roles[lamp->body];
    Vec3 reach = vec_scale(UNIT_SCALE, lamp->light.range), place = {0};
    Box box = BOX_EMPTY;
    for (int step = 0; step <= (role.moves ? sweep->steps : 0); step++) {
        place = lamp_placing(lamp, &sweep->instants[step]).origin;
        box = rt_box_union(box, (Box){vec_sub(place, reach), vec_add(place, reach)});
    }
    double distance = fmax(vec_distance(place, renderer->origin), lamp->light.range / 2);
    LampInView seen = {lamp, sweep_reach(sweep, renderer->tiling, false, &box, false),
                       vec_length(lamp->light.color) / (distance * distance)};
    if (!isinf(seen.reach.nearest) && seen.strength > 0) {
        PUSH(renderer->lamps.seen, seen);
        renderer->lamps.move |= role.moves;
    }
}

void lamps_begin(Renderer *renderer) {
    Lamps *lamps = &renderer->lamps;
    lamps->seen.count = 0;
    lamps->move = false;
    EACH (number, renderer->frame.sweep->active.lights) {
        const SceneLight *lamp = &renderer->scene->lights.items[*number];
        if (renderer->frame.look->light_scale > 0 &&
            renderer->frame.sweep->centre->placements[lamp->body].exists)
            consider(renderer, lamp);
    }
    if (lamps->seen.count)
        qsort(lamps->seen.items, lamps->seen.count, sizeof(LampInView), strongest_first);
    if (lamps->seen.count > MOST_IN_VIEW)
        lamps->seen.count = MOST_IN_VIEW;
}

static void bind_for_filling(GLuint *texture) {
    if (!*texture)
        *texture = texture_create(GL_TEXTURE_2D, GL_NEAREST);
    texture_edit(GL_TEXTURE_2D, *texture);
}

void lamps_list(Renderer *renderer, const TileOrder *orders) {
    enum { RUN = MOST_IN_A_TILE + 1 };
    Lamps *lamps = &renderer->lamps;
    Tiling tiling = renderer->tiling;
    if (!lamps->seen.count)
        return;
    size_t *counts = rt_alloc(tile_count(tiling), sizeof *counts);
    int32_t *lists = rt_alloc(tile_count(tiling) * RUN, sizeof *lists);
    EACH (seen, lamps->seen) {
        EACH_TILE (tile, tiling, seen->reach.tiles) {
            if (counts[tile] < MOST_IN_A_TILE &&
                (!orders || seen->reach.nearest <= orders[tile].farthest))
                lists[(size_t)tile * RUN + counts[tile]++] = (int32_t)(seen - lamps->seen.items);
        }
    }
    for (size_t tile = 0; tile < tile_count(tiling); tile++)
        lists[tile * RUN + counts[tile]] = -1;
    bind_for_filling(&lamps->lists);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32I, tiling.columns * RUN, tiling.rows, 0, GL_RED_INTEGER,
                 GL_INT, lists);
    free(counts);
    free(lists);
}

// As lighting.glsl has them.
void lamps_update(Renderer *renderer, const Instant *instant) {
    Lamps *lamps = &renderer->lamps;
    if (!lamps->seen.count || (renderer->added && !lamps->move))
        return;
    float(*rows)[12] = rt_alloc(lamps->seen.count, sizeof *rows);
    for (size_t i = 0; i < lamps->seen.count; i++) {
        const Light *light = &lamps->seen.items[i].lamp->light;
        Affine placing = lamp_placing(lamps->seen.items[i].lamp, instant);
        double edge = cos(light->outer_cone_radians),
               sharpness = 1 / fmax(cos(light->inner_cone_radians) - edge, 1e-3);
        vec_to_floats(vec_sub(placing.origin, renderer->origin), rows[i]);
        vec_to_floats(vec_scale(light->color, renderer->frame.look->light_scale), rows[i] + 4);
        vec_to_floats(vec_scale(vec_normalize(placing.z), -1), rows[i] + 8);
        rows[i][3] = (float)(1 / (light->range * light->range));
        rows[i][7] = light->kind == LIGHT_SPOT ? (float)sharpness : 0;
        rows[i][11] = light->kind == LIGHT_SPOT ? (float)(-edge * sharpness) : 1;
    }
    bind_for_filling(&lamps->rows);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3, (GLsizei)lamps->seen.count, 0, GL_RGBA, GL_FLOAT,
                 rows);
    free(rows);
}

void lamps_bind(const Renderer *renderer, Program *program) {
    uniform_texture(program, "lamp_lists", LISTS_UNIT, GL_TEXTURE_2D, renderer->lamps.lists, 0);
    uniform_texture(program, "lamps", ROWS_UNIT, GL_TEXTURE_2D, renderer->lamps.rows, 0);
    uniform_2(program, "lamp_tiles", 1.0 / renderer->tiling.side, MOST_IN_A_TILE + 1);
}

void lamps_free(Lamps *lamps) {
    glDeleteTextures(2, (GLuint[]){lamps->lists, lamps->rows});
    free(lamps->seen.items);
}
