// A kart's body and wheels, as models and as moving entities.
#include "import/stk/stk.h"
#include "import/teleport.h"
#include "model/shape.h"

static const char *const wheel_names[WHEEL_COUNT] = {"front-right", "front-left", "rear-right",
                                                     "rear-left"};
static const double FULL_LOCK_DEGREES = 30;
// The clip "steer" takes this long from full left to straight, and again to full right.
static const double LEAN_SECONDS = 0.05;

typedef struct {
    Model model;   // empty if the kart has no such wheel
    Vec3 position; // with the ground at a height of zero
    double radius;
} Wheel;

// The body's first node is its root.
typedef struct {
    Model body;
    Wheel wheels[WHEEL_COUNT];
    Box bounds; // of the body
    Vec3 exhausts[2];
} Parts;

static Node node_at(int parent, int mesh, Vec3 position) {
    return (Node){parent, mesh, rt_affine_compose(position, QUAT_IDENTITY, UNIT_SCALE)};
}

// Hands over the model built so far, and leaves the art ready to build another.
static Model take_model(StkModelBuilder *art) {
    Model model = art->model;
    art->model = (Model){0};
    EACH (material, model.materials) { // the game's karts shine, and say nothing of how much
        material->specular = 0.8;
        material->roughness = 0.42;
    }
    rt_name_map_free(&art->meshes);
    rt_name_map_free(&art->materials);
    rt_name_map_free(&art->images);
    return model;
}

static void load_wheel(StkModelBuilder *art, const XmlElement *element, Wheel *wheel) {
    int mesh = element ? art_mesh(art, art->home, xml_text(element, "model", "")) : -1;
    if (mesh < 0)
        return;
    model_adopt_node(&art->model, node_at(-1, mesh, (Vec3){0}));
    wheel->position = stk_vector(xml_vector(element, "position", (Vec3){0}));
    wheel->radius = fmax(box_size(model_mesh_bounds(&art->model, mesh)).y / 2, 0.01);
    wheel->model = take_model(art);
}

static void add_lean(Model *model, int node) {
    AnimationChannel *channel = animation_add_channel(model_add_animation(model, "steer"), node,
                                                      ANIMATION_PATH_WEIGHTS, 3, 2);
    for (size_t key = 0; key < 3; key++)
        channel->times[key] = LEAN_SECONDS * (double)key;
    channel->values[0] = channel->values[5] = 1;
}

static void find_exhausts(const XmlElement *kart, Parts *parts) {
    static const char *const names[] = {"nitro-emitter-a", "nitro-emitter-b"};
    for (int side = 0; side < 2; side++) {
        Vec3 usual = {side ? -0.15 : 0.15, 0.3, parts->bounds.min.z};
        parts->exhausts[side] = stk_vector(xml_vector(
            xml_child(xml_child(kart, "nitro-emitter"), names[side]), "position", usual));
    }
}

static bool load_parts(StkModelBuilder *art, const XmlElement *kart, Parts *parts) {
    const XmlElement *poses = xml_child(kart, "animations");
    double straight = xml_number(poses, "straight", 0);
    const double frames[2] = {xml_number(poses, "left", straight),
                              xml_number(poses, "right", straight)};
    int mesh = art_driver_mesh(art, xml_text(kart, "model-file", ""), frames);
    if (mesh < 0 || !art->model.primitives.count)
        return rt_fail(art->report, "its body cannot be read");
    parts->bounds = rt_box_union(model_mesh_bounds(&art->model, mesh),
                                 model_mesh_bounds(&art->model, mesh + 1));
    find_exhausts(kart, parts);
    int root = model_adopt_node(&art->model, node_at(-1, mesh, (Vec3){0}));
    if (art->model.meshes.items[mesh + 1].primitive_count)
        add_lean(&art->model, model_adopt_node(&art->model, node_at(root, mesh + 1, (Vec3){0})));
    const XmlElement *extras = xml_child(kart, "speed-weighted-objects");
    for (size_t i = 0; extras && i < extras->children.count; i++) {
        const XmlElement *extra = extras->children.items[i];
        Affine local = stk_transform(xml_vector(extra, "position", (Vec3){0}),
                                     xml_vector(extra, "rotation", (Vec3){0}),
                                     xml_vector(extra, "scale", UNIT_SCALE));
        mesh = art_mesh(art, art->home, xml_text(extra, "model", ""));
        model_adopt_node(&art->model, (Node){root, mesh, local});
    }
    parts->body = take_model(art);
    for (size_t i = 0; i < WHEEL_COUNT; i++)
        load_wheel(art, xml_child(xml_child(kart, "wheels"), wheel_names[i]), &parts->wheels[i]);
    return true;
}

static bool load_kart(const StkFolders *folders, const char *name, Parts *parts, Report *report) {
    char *folder = stk_locate(folders, "karts", name);
    if (!folder)
        return rt_fail(report, "it is not installed");
    char *path = rt_format("%s/kart.xml", folder);
    XmlElement *kart = xml_load(path, &folders->places, report);
    StkModelBuilder art = art_create(folders, folder, report);
    bool loaded = kart && load_parts(&art, kart, parts);
    art_free(&art);
    xml_destroy(kart);
    free(path);
    free(folder);
    return loaded;
}

static Node *add_shape(Model *model, Shape shape, Vec3 size, Vec3 position, Vec3 color) {
    Material material = MATERIAL_DEFAULT;
    material.base_color = color;
    material.specular = 1;
    material.roughness = 0.4;
    int mesh = shape_add_mesh(model, shape, size, model_add_material(model, material));
    int node = model_adopt_node(model, node_at(model->nodes.count ? 0 : -1, mesh, position));
    return &model->nodes.items[node];
}

static void build_stand_in(Parts *parts) {
    const Vec3 paint = {0.7, 0.06, 0.03}, dark = {0.02, 0.02, 0.025}, pale = {0.8, 0.8, 0.75};
    Model *body = &parts->body;
    model_adopt_node(body, node_at(-1, -1, (Vec3){0}));
    add_shape(body, SHAPE_BOX, (Vec3){0.56, 0.12, 1.2}, (Vec3){0, 0.16, 0}, paint);
    add_shape(body, SHAPE_SPHERE, (Vec3){0.5, 0.24, 0.7}, (Vec3){0, 0.22, 0.36}, paint);
    add_shape(body, SHAPE_BOX, (Vec3){0.8, 0.03, 0.2}, (Vec3){0, 0.44, -0.58}, paint);
    add_shape(body, SHAPE_BOX, (Vec3){0.3, 0.22, 0.18}, (Vec3){0, 0.32, -0.5}, dark);
    add_shape(body, SHAPE_CAPSULE, (Vec3){0.32, 0.44, 0.28}, (Vec3){0, 0.38, -0.16}, dark);
    add_shape(body, SHAPE_SPHERE, (Vec3){0.28, 0.28, 0.3}, (Vec3){0, 0.68, -0.14}, pale);
    parts->bounds = (Box){{-0.4, 0.05, -0.68}, {0.4, 0.82, 0.71}};
    find_exhausts(NULL, parts);
    for (size_t i = 0; i < WHEEL_COUNT; i++) {
        Wheel *wheel = &parts->wheels[i];
        wheel->radius = 0.14;
        wheel->position = (Vec3){i % 2 ? 0.38 : -0.38, wheel->radius, i < 2 ? 0.4 : -0.38};
        model_adopt_node(&wheel->model, node_at(-1, -1, (Vec3){0}));
        add_shape(&wheel->model, SHAPE_BOX, (Vec3){0.17, 0.2, 0.05}, (Vec3){0}, pale);
        add_shape(&wheel->model, SHAPE_CYLINDER, (Vec3){0.28, 0.16, 0.28}, (Vec3){0}, dark)
            ->local_transform = rt_affine_compose(
            (Vec3){0}, rt_quat_from_rotation_vector((Vec3){0, 0, PI / 2}), UNIT_SCALE);
    }
}

bool stk_was_rescued(const KartState *before, const KartState *after) {
    // Faster than any kart drives or falls.
    static const TeleportRule rule = {.limit = {.distance = 2, .speed = 75}};
    const PathStep steps[TELEPORT_WINDOW_STEPS] = {
        [TELEPORT_WINDOW_CENTRE] = {.distance = vec_distance(before->position, after->position),
                                    .seconds = after->time - before->time}};
    return step_is_teleport(&rule, steps);
}

static int add_entity(TakeBuilder *draft, const char *name, Model *model) {
    char *file = rt_format("%s.glb", name);
    take_builder_add_model(draft, file, model);
    int entity = take_builder_find_or_add(draft, KIND_ENTITY, name);
    rt_properties_put_text(take_builder_props(draft, entity), "model", file);
    free(file);
    return entity;
}

// `hang` is how far the wheel's hub is from where the suspension's length alone would put it.
static void add_wheel(TakeBuilder *draft, const StkKart *kart, size_t number, Wheel *wheel,
                      double hang) {
    char *name = rt_format("%s-%s", kart->folder, wheel_names[number]);
    int entity = add_entity(draft, name, &wheel->model);
    rt_properties_put_text(take_builder_props(draft, entity), "parent", kart->folder);
    free(name);
    double angle = 0;
    EACH (state, kart->states) {
        if (state > kart->states.items) {
            double distance = (state->speed + state[-1].speed) / 2 * (state->time - state[-1].time);
            angle = remainder(angle + distance / wheel->radius, 2 * PI);
        }
        double yaw = number < 2 ? -state->steering * FULL_LOCK_DEGREES * RADIANS_PER_DEGREE : 0;
        Quat steer = rt_quat_from_rotation_vector((Vec3){0, yaw, 0});
        double *row = take_builder_open_row(draft, entity, state->time, 0);
        row_set_vector(row, POSE_POSITION,
                       vec_add(wheel->position, (Vec3){0, hang - state->suspension[number], 0}));
        row_set_rotation(row, quat_mul(steer, rt_quat_from_rotation_vector((Vec3){angle, 0, 0})));
        double spin = state->speed / wheel->radius / RADIANS_PER_DEGREE;
        row_set_vector(row, ENTITY_SPIN, quat_rotate(steer, (Vec3){spin, 0, 0}));
    }
}

static void add_headlight(Parts *parts) {
    Quat ahead = rt_quat_look_along((Vec3){0, -0.06, 1});
    Node lamp = {0, -1, rt_affine_compose((Vec3){0, 0.9, parts->bounds.max.z}, ahead, UNIT_SCALE),
                 .light = {LIGHT_SPOT, {90, 80, 60}, 30, 0.05, 0.45}};
    model_adopt_node(&parts->body, lamp);
}

static void add_steering(TakeBuilder *draft, const StkKart *kart) {
    int clip = take_builder_find_or_add(draft, KIND_WORD, "steer"),
        track = take_builder_find_or_add(draft, KIND_ANIMATION, kart->folder);
    EACH (state, kart->states) {
        double *row = take_builder_open_row(draft, track, state->time, 0);
        row_set_number(row, ANIMATION_CURRENT + PLAYBACK_CLIP, clip);
        row_set_number(row, ANIMATION_CURRENT + PLAYBACK_TIME,
                       LEAN_SECONDS * (1 + clamp(state->steering, -1, 1)));
        row_set_number(row, ANIMATION_CURRENT + PLAYBACK_ONCE, 1);
    }
}

// `lift` is how far the body's origin is above the kart's, and `ride` how far that is above the
// road.
static KartPlaces places_on(const Parts *parts, double lift, double ride) {
    KartPlaces places;
    for (int side = 0; side < 2; side++) {
        const Wheel *wheel = &parts->wheels[2 + side];
        Vec3 tyre = wheel->radius > 0 ? wheel->position
                                      : (Vec3){side ? 0.3 : -0.3, 0, 0.7 * parts->bounds.min.z};
        places.rear_tyres[side] = (Vec3){tyre.x, 0.035 - ride, tyre.z};
        places.exhausts[side] = vec_add(parts->exhausts[side], (Vec3){0, lift, 0});
    }
    return places;
}

int stk_add_kart(TakeBuilder *draft, const StkFolders *folders, const StkKart *kart,
                 bool has_headlight, Report *report) {
    Parts parts = {0};
    if (!load_kart(folders, kart->folder, &parts, report)) {
        rt_warn(report, "the kart \"%s\" gets a stand-in: %s", kart->folder, report->message);
        build_stand_in(&parts);
    }
    // The recorded position is the physics body's, which rides on the suspension.
    const double *resting = kart->states.items[0].suspension;
    double mean = (resting[0] + resting[1] + resting[2] + resting[3]) / WHEEL_COUNT;
    parts.body.nodes.items[0].local_transform.origin.y = parts.bounds.min.y - mean;
    if (has_headlight)
        add_headlight(&parts);
    int entity = add_entity(draft, kart->folder, &parts.body);
    if (parts.body.animations.count)
        add_steering(draft, kart);
    model_free(&parts.body);
    if (kart->player)
        rt_properties_put_text(take_builder_props(draft, entity), "label", kart->player);
    EACH (state, kart->states) {
        bool jumped = state > kart->states.items && stk_was_rescued(state - 1, state);
        double *row =
            take_builder_open_row(draft, entity, state->time, jumped ? ROW_FLAG_TELEPORT : 0);
        row_set_vector(row, POSE_POSITION, stk_vector(state->position));
        row_set_rotation(row, stk_rotation(state->rotation));
    }
    for (size_t i = 0; i < WHEEL_COUNT; i++) {
        if (parts.wheels[i].model.primitives.count)
            add_wheel(draft, kart, i, &parts.wheels[i], resting[i] - mean);
        model_free(&parts.wheels[i].model);
    }
    KartPlaces places = places_on(&parts, parts.bounds.min.y - mean, mean);
    stk_add_effects(draft, kart, &places);
    return entity;
}
