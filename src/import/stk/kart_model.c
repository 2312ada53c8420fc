// Reads a kart.xml and the meshes that it names, or builds a stand-in for a kart that is missing.
#include "import/stk/kart_model.h"

#include "model/shape.h"
#include "os/path.h"

const char *const kart_wheel_names[WHEEL_COUNT] = {[WHEEL_FRONT_RIGHT] = "front-right",
                                                   [WHEEL_FRONT_LEFT] = "front-left",
                                                   [WHEEL_REAR_RIGHT] = "rear-right",
                                                   [WHEEL_REAR_LEFT] = "rear-left"};

enum { ROOT_NODE = 0, NO_PARENT = -1, NO_MESH = -1 };

static int add_node_at(Model *model, int parent, int mesh, Vec3 position) {
    Affine transform = rt_affine_compose(position, QUAT_IDENTITY, UNIT_SCALE);
    return model_adopt_node(model,
                            (Node){.parent = parent, .mesh = mesh, .local_transform = transform});
}

// `element` is NULL for a wheel that the kart lacks.
static void read_wheel(StkModelBuilder *builder, const XmlElement *element, WheelModel *wheel) {
    const double min_radius = 0.01;
    if (!element)
        return;
    int mesh = stk_builder_get_mesh(builder, builder->own_folder, xml_text(element, "model", ""));
    if (mesh < 0)
        return;
    add_node_at(&builder->model, NO_PARENT, mesh, (Vec3){0});
    wheel->position = stk_convert_vector(xml_vector(element, "position", (Vec3){0}));
    wheel->radius = fmax(box_size(model_mesh_bounds(&builder->model, mesh)).y / 2, min_radius);
    wheel->model = stk_builder_release_model(builder);
}

static void add_steer_animation(Model *model, int node) {
    // The weights of the two morph targets at full left, straight ahead and full right.
    static const double weights[3][STEERING_POSE_COUNT] = {{1, 0}, {0, 0}, {0, 1}};
    Animation *animation = model_add_animation(model, STEER_ANIMATION_NAME);
    AnimationChannel *channel = animation_add_channel(animation, node, ANIMATION_PATH_WEIGHTS,
                                                      COUNT_OF(weights), STEERING_POSE_COUNT);
    for (size_t key = 0; key < COUNT_OF(weights); key++) {
        channel->times[key] = STEER_ANIMATION_MIDPOINT_SECONDS * (double)key;
        for (size_t pose = 0; pose < STEERING_POSE_COUNT; pose++)
            channel->values[key * STEERING_POSE_COUNT + pose] = weights[key][pose];
    }
}

// Exhausts are at the back of the body, unless `kart_xml`, which may be NULL, places them.
static void read_exhausts(const XmlElement *kart_xml, KartModel *kart) {
    static const char *const names[KART_SIDE_COUNT] = {"nitro-emitter-a", "nitro-emitter-b"};
    const XmlElement *emitters = xml_child(kart_xml, "nitro-emitter");
    for (int side = 0; side < KART_SIDE_COUNT; side++) {
        // The fallback is in the game's axes, as the attribute is.
        Vec3 fallback = {side == KART_SIDE_RIGHT ? 0.15 : -0.15, 0.3, kart->body_bounds.min.z};
        Vec3 position = xml_vector(xml_child(emitters, names[side]), "position", fallback);
        kart->exhausts[side] = stk_convert_vector(position);
    }
}

// Adds an <object> of kart.xml, and returns its node.
static int add_object(StkModelBuilder *builder, const XmlElement *object, int parent) {
    StkTransform transform = {.position = xml_vector(object, "position", (Vec3){0}),
                              .euler_degrees = xml_vector(object, "rotation", (Vec3){0}),
                              .scale = xml_vector(object, "scale", UNIT_SCALE)};
    int mesh = stk_builder_get_mesh(builder, builder->own_folder, xml_text(object, "model", ""));
    return model_adopt_node(&builder->model,
                            (Node){.parent = parent,
                                   .mesh = mesh,
                                   .local_transform = stk_convert_transform(transform)});
}

// Speed-weighted objects are such things as propellers, which the game animates faster with speed.
// Here they stay at rest.
static void add_speed_weighted_objects(StkModelBuilder *builder, const XmlElement *kart_xml) {
    const XmlElement *objects = xml_child(kart_xml, "speed-weighted-objects");
    for (size_t i = 0; objects && i < objects->children.count; i++)
        add_object(builder, objects->children.items[i], ROOT_NODE);
}

// The lamps share one energy and one range among them.
static Model read_headlights(StkModelBuilder *builder, const XmlElement *kart_xml) {
    const double total_energy = 0.5, total_range_metres = 5;
    const XmlElement *objects = xml_child(kart_xml, "headlights");
    for (size_t i = 0; objects && i < objects->children.count; i++) {
        const double count = (double)objects->children.count;
        const Vec3 color =
            stk_read_light_color(objects->children.items[i], "color", (Vec3){255, 255, 255});
        const int node = add_object(builder, objects->children.items[i], NO_PARENT);
        builder->model.nodes.items[node].light =
            stk_lamp(color, total_energy / count, total_range_metres / count);
    }
    return stk_builder_release_model(builder);
}

static bool read_body(StkModelBuilder *builder, const XmlElement *kart_xml, KartModel *kart) {
    Model *model = &builder->model;
    const XmlElement *frames = xml_child(kart_xml, "animations");
    double straight_frame = xml_number(frames, "straight", 0);
    const double steering_frames[STEERING_POSE_COUNT] = {
        xml_number(frames, "left", straight_frame), xml_number(frames, "right", straight_frame)};
    int rigid_mesh =
        stk_builder_add_kart_meshes(builder, xml_text(kart_xml, "model-file", ""), steering_frames);
    if (rigid_mesh < 0 || !model->primitives.count)
        return rt_fail(builder->report, "its body cannot be read");
    int driver_mesh = rigid_mesh + 1; // the parts that move as the driver steers
    kart->body_bounds =
        rt_box_union(model_mesh_bounds(model, rigid_mesh), model_mesh_bounds(model, driver_mesh));
    add_node_at(model, NO_PARENT, rigid_mesh, (Vec3){0});
    if (model->meshes.items[driver_mesh].primitive_count)
        add_steer_animation(model, add_node_at(model, ROOT_NODE, driver_mesh, (Vec3){0}));
    add_speed_weighted_objects(builder, kart_xml);
    kart->body = stk_builder_release_model(builder);
    return true;
}

static bool read_body_and_wheels(StkModelBuilder *builder, const XmlElement *kart_xml,
                                 KartModel *kart) {
    if (!read_body(builder, kart_xml, kart))
        return false;
    read_exhausts(kart_xml, kart);
    kart->engine = stk_read_engine(kart_xml);
    const XmlElement *wheels = xml_child(kart_xml, "wheels");
    for (KartWheel wheel = 0; wheel < WHEEL_COUNT; wheel++)
        read_wheel(builder, xml_child(wheels, kart_wheel_names[wheel]), &kart->wheels[wheel]);
    if (builder->is_night)
        kart->headlights = read_headlights(builder, kart_xml);
    return true;
}

bool kart_model_read(KartModel *kart, const char *name, double hue, const KartOptions *options) {
    const StkFolders *folders = options->folders;
    Report *report = options->report;
    *kart = (KartModel){0};
    char *folder = stk_find_in_roots(folders, "karts", name);
    if (!folder)
        return rt_fail(report, "it is not installed");
    char *path = os_path_join(folder, "kart.xml");
    XmlElement *kart_xml = xml_load(path, &folders->allowed_paths, report);
    StkModelBuilder builder;
    stk_builder_init(&builder, folders, folder, report);
    builder.is_night = options->is_night;
    builder.is_kart = true;
    builder.kart_hue = hue;
    bool ok = kart_xml && read_body_and_wheels(&builder, kart_xml, kart);
    stk_builder_free(&builder);
    xml_destroy(kart_xml);
    free(path);
    free(folder);
    return ok;
}

// Adds a glossy shape under the model's root, and returns its node.
static int add_shape(Model *model, Shape shape, Vec3 size, Vec3 position, Vec3 color) {
    Material material = MATERIAL_DEFAULT;
    material.base_color = color;
    material.specular = 1;
    material.roughness = 0.4;
    int mesh = shape_add_mesh(model, shape, size, model_add_material(model, material));
    return add_node_at(model, ROOT_NODE, mesh, position);
}

static const Vec3 STAND_IN_RED = {0.7, 0.06, 0.03};
static const Vec3 STAND_IN_BLACK = {0.02, 0.02, 0.025};
static const Vec3 STAND_IN_WHITE = {0.8, 0.8, 0.75};

static Model build_stand_in_body(void) {
    const struct {
        Shape shape;
        Vec3 size, position, color;
    } shapes[] = {
        {SHAPE_BOX, {0.56, 0.12, 1.2}, {0, 0.16, 0}, STAND_IN_RED},            // chassis
        {SHAPE_SPHERE, {0.5, 0.24, 0.7}, {0, 0.22, 0.36}, STAND_IN_RED},       // nose
        {SHAPE_BOX, {0.8, 0.03, 0.2}, {0, 0.44, -0.58}, STAND_IN_RED},         // rear wing
        {SHAPE_BOX, {0.3, 0.22, 0.18}, {0, 0.32, -0.5}, STAND_IN_BLACK},       // engine
        {SHAPE_CAPSULE, {0.32, 0.44, 0.28}, {0, 0.38, -0.16}, STAND_IN_BLACK}, // driver
        {SHAPE_SPHERE, {0.28, 0.28, 0.3}, {0, 0.68, -0.14}, STAND_IN_WHITE},   // helmet
    };
    Model model = {0};
    add_node_at(&model, NO_PARENT, NO_MESH, (Vec3){0});
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        add_shape(&model, shapes[i].shape, shapes[i].size, shapes[i].position, shapes[i].color);
    return model;
}

// A tyre with a white spoke, which shows that it spins.
static WheelModel build_stand_in_wheel(KartWheel which) {
    const double radius = 0.14;
    bool is_left = which == WHEEL_FRONT_LEFT || which == WHEEL_REAR_LEFT;
    WheelModel wheel = {
        .position = {is_left ? 0.38 : -0.38, radius, kart_wheel_is_front(which) ? 0.4 : -0.38},
        .radius = radius};
    Model *model = &wheel.model;
    add_node_at(model, NO_PARENT, NO_MESH, (Vec3){0});
    add_shape(model, SHAPE_BOX, (Vec3){0.17, 0.2, 0.05}, (Vec3){0}, STAND_IN_WHITE);
    int tyre = add_shape(model, SHAPE_CYLINDER, (Vec3){2 * radius, 0.16, 2 * radius}, (Vec3){0},
                         STAND_IN_BLACK);
    Quat on_its_side = rt_quat_from_rotation_vector((Vec3){0, 0, PI / 2});
    model->nodes.items[tyre].local_transform =
        rt_affine_compose((Vec3){0}, on_its_side, UNIT_SCALE);
    return wheel;
}

KartModel kart_model_build_stand_in(void) {
    KartModel kart = {.body = build_stand_in_body(),
                      .body_bounds = {.min = {-0.4, 0.05, -0.68}, .max = {0.4, 0.82, 0.71}}};
    read_exhausts(NULL, &kart);
    for (KartWheel wheel = 0; wheel < WHEEL_COUNT; wheel++)
        kart.wheels[wheel] = build_stand_in_wheel(wheel);
    return kart;
}

void kart_model_free(KartModel *kart) {
    model_free(&kart->body);
    model_free(&kart->headlights);
    for (KartWheel wheel = 0; wheel < WHEEL_COUNT; wheel++)
        model_free(&kart->wheels[wheel].model);
}
