// Builds a stand-in's model from its design.
#include "model/stand_in_design.h"

enum { ROOT_NODE = 0 };

static Material build_material(StandInMaterial kind, const StandInChoice *choice) {
    const struct {
        Vec3 color;
        double roughness, metallic;
    } finishes[] = {
        [PAINT] = {choice->paint, 0.5},
        [PALE] = {{0.46, 0.48, 0.52}, 0.5},
        [GREY] = {{0.2, 0.225, 0.26}, 0.48, 0.15},
        [METAL] = {{0.25, 0.22, 0.2}, 0.45, 1},
        [DARK] = {{0.03, 0.032, 0.037}, 0.5},
        [GLASS] = {{0.07, 0.06, 0.04}, 0.12, 0.8},
        [FIRE] = {{0.1, 0.02, 0}, 0.5},
    };
    Material material = MATERIAL_DEFAULT;
    material.base_color = choice->is_burnt
                              ? vec_lerp(finishes[kind].color, finishes[DARK].color, 0.85)
                              : finishes[kind].color;
    material.emissive = kind == FIRE && !choice->is_burnt ? (Vec3){3, 0.7, 0.12} : (Vec3){0};
    material.roughness = choice->is_burnt ? 0.8 : finishes[kind].roughness;
    material.metallic = finishes[kind].metallic;
    material.specular = 1;
    return material;
}

static Vec3 mirror(Vec3 v, bool is_mirrored) {
    return (Vec3){is_mirrored ? -v.x : v.x, v.y, v.z};
}

static Node node_at(Vec3 position) {
    return (Node){.parent = ROOT_NODE,
                  .mesh = -1,
                  .local_transform = rt_affine_compose(position, QUAT_IDENTITY, UNIT_SCALE)};
}

// One mesh, with a primitive for each material that the fixed parts have.
static int add_fixed_parts(Model *model, const StandInDesign *design) {
    const int mesh = model_add_mesh(model);
    for (StandInMaterial material = 0; material < STAND_IN_MATERIAL_COUNT; material++) {
        Primitive primitive = {.material = (int)material};
        for (const StandInPart *part = design->parts; part < design->parts + design->part_count;
             part++) {
            for (int side = 0; part->material == material && part->drive.cue == CUE_NONE &&
                               side <= part->is_mirrored;
                 side++)
                loft_add_triangles(&primitive, &part->loft, side == 1);
        }
        model_adopt_primitive(model, primitive);
    }
    return mesh;
}

// To roll or to yaw, the two of a pair move unlike each other. Otherwise each is the other's
// reflection.
static void add_moving_part(Model *model, const StandInPart *part, bool is_mirrored) {
    const Vec3 pivot = mirror(part->pivot, is_mirrored);
    Primitive primitive = {.material = (int)part->material};
    loft_add_triangles(&primitive, &part->loft, is_mirrored);
    EACH (vertex, primitive.vertices)
        vec_to_floats(vec_sub(vec_from_floats(vertex->position), pivot), vertex->position);
    Node node = node_at(pivot);
    node.mesh = model_add_mesh(model);
    model_adopt_primitive(model, primitive);
    node.drive = part->drive;
    const bool is_opposed = part->drive.cue == CUE_ROLL || part->drive.cue == CUE_YAW;
    if (is_mirrored)
        node.drive.turn_degrees =
            vec_scale(mirror(part->drive.turn_degrees, true), is_opposed ? 1 : -1);
    model_adopt_node(model, node);
}

static void add_effect(Model *model, const StandInEffect *effect, double scale, bool is_mirrored) {
    Node node = node_at(mirror(effect->position, is_mirrored));
    node.drive.cue = effect->cue;
    node.effect = json_pack("{ss sf sf}", "kind", rt_effect_names[effect->kind], "size",
                            scale * effect->size, "seconds", effect->seconds);
    model_adopt_node(model, node);
}

// An axis whose size is not known is scaled as the others are, on average.
static Vec3 fit_scale(Vec3 wanted_size, Box bounds) {
    double wanted[3], natural[3], sum = 0, count = 0;
    vec_store(wanted_size, wanted);
    vec_store(box_size(bounds), natural);
    for (int axis = 0; axis < 3; axis++) {
        sum += wanted[axis] / natural[axis];
        count += wanted[axis] > 0;
    }
    for (int axis = 0; axis < 3; axis++)
        wanted[axis] = wanted[axis] > 0 ? wanted[axis] / natural[axis]
                       : count > 0      ? sum / count
                                        : 1;
    return vec_load(wanted);
}

void stand_in_build(Model *model, StandInChoice choice) {
    StandInDesign design = aircraft_design(choice.kind, choice.jet_form);
    if (!design.parts)
        design = surface_design(choice.kind);
    for (StandInMaterial material = 0; material < STAND_IN_MATERIAL_COUNT; material++)
        model_add_material(model, build_material(material, &choice));
    const int mesh = add_fixed_parts(model, &design);
    const Vec3 scale = fit_scale(choice.size, model_mesh_bounds(model, mesh));
    model_adopt_node(model,
                     (Node){.parent = -1,
                            .mesh = mesh,
                            .local_transform = rt_affine_compose((Vec3){0}, QUAT_IDENTITY, scale)});
    const bool is_bare = choice.is_bare || choice.is_burnt;
    for (const StandInPart *part = design.parts; part < design.parts + design.part_count; part++) {
        const bool is_shown =
            part->drive.cue != CUE_NONE && !(is_bare && part->drive.cue == CUE_LANDING);
        for (int side = 0; is_shown && side <= part->is_mirrored; side++)
            add_moving_part(model, part, side == 1);
    }
    for (int i = 0; !is_bare && i < MAX_STAND_IN_EFFECTS && design.effects[i].size > 0; i++) {
        for (int side = 0; side <= (design.effects[i].position.x != 0); side++)
            add_effect(model, &design.effects[i], scale.z, side == 1);
    }
}
