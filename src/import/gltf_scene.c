// Imports a glTF's animation, cameras and sun as a replay. The file becomes the level, which plays
// its own animation clips. Each node that moves gets an entity, and the camera is baked. A clip
// does not play if it is overridden, which means that another animates the same property.
#include <string.h>

#include "base/color.h"
#include "import/importer.h"
#include "io/read.h"
#include "model/gltf.h"

static const double STATIC_SCENE_SECONDS = 5; // the duration of a scene in which nothing moves
static const double MAX_SECONDS = 24 * 3600;
static const double CAMERA_SAMPLE_RATE = 240, MAX_CAMERA_SAMPLES = 1e6;
static const double MIN_FOV_DEGREES = 0.01, MAX_FOV_DEGREES = 179;

// Each array has one element for each of the model's nodes.
typedef struct {
    TakeBuilder *builder;
    Model model;
    double duration_seconds;
    bool *is_animated; // by a clip that plays
    bool *is_moved;    // by a clip that plays, and is not constant
    Transform *pose;   // local transforms, at the time of the latest set_pose
} GltfScene;

bool gltf_recognise(const char *start, size_t size) {
    (void)size;
    if (strncmp(start, "glTF", strlen("glTF")) == 0)
        return true;
    static const char *const keys[] = {"\"asset\"", "\"accessors\"", "\"bufferViews\"",
                                       "\"nodes\""};
    const char *text = rt_skip_bom(start);
    bool has_gltf_key = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        has_gltf_key |= strstr(text, keys[i]) != NULL;
    const bool is_json_object = text[strspn(text, " \t\r\n")] == '{';
    return has_gltf_key && is_json_object && !strstr(text, "\"retake_log\"");
}

// ---- Animation

static Affine world_transform(const GltfScene *scene, int node) {
    const Node *nodes = scene->model.nodes.items;
    Affine world = AFFINE_IDENTITY;
    for (; node >= 0; node = nodes[node].parent) {
        const Transform *pose = &scene->pose[node];
        const Affine local = nodes[node].is_sheared
                                 ? nodes[node].local_transform
                                 : rt_affine_compose(pose->position, pose->rotation, pose->scale);
        world = affine_mul(&local, &world);
    }
    return world;
}

static void set_pose(GltfScene *scene, double time) {
    for (size_t node = 0; node < scene->model.nodes.count; node++)
        scene->pose[node] = scene->model.nodes.items[node].rest_pose;
    EACH (clip, scene->model.animations) {
        if (!clip->is_overridden)
            animation_sample_transforms(clip, time, scene->pose);
    }
}

static bool is_animated_in_world(const GltfScene *scene, int node) {
    while (node >= 0 && !scene->is_animated[node])
        node = scene->model.nodes.items[node].parent;
    return node >= 0;
}

// Finds the scene's duration, and which nodes its clips animate.
static void scan_clips(GltfScene *scene) {
    EACH (clip, scene->model.animations) {
        if (clip->is_overridden)
            continue;
        scene->duration_seconds = fmax(scene->duration_seconds, clip->duration_seconds);
        EACH (channel, clip->channels) {
            scene->is_animated[channel->node] = true;
            scene->is_moved[channel->node] |= !clip->is_constant;
        }
    }
    if (scene->duration_seconds <= 0)
        scene->duration_seconds = STATIC_SCENE_SECONDS;
}

static void warn_of_overridden_clips(const Model *model, Report *report) {
    const char *first_constant = NULL;
    const char *first_moving = NULL;
    size_t moving_count = 0;
    EACH (clip, model->animations) {
        if (!clip->is_overridden)
            continue;
        if (!clip->is_constant) {
            if (moving_count == 0)
                first_moving = clip->name;
            moving_count++;
        } else if (!first_constant) {
            first_constant = clip->name;
        }
    }
    if (first_constant)
        rt_warn(report, "the clip \"%s\" moves nothing, and is left out in favour of another",
                first_constant);
    if (moving_count)
        rt_warn(report, "the clip \"%s\" is left out, as an earlier one moves the same nodes%s",
                first_moving, moving_count > 1 ? "; so are later ones of which that is true" : "");
}

// ---- The camera

// The rotation alone, since a scale or a shear on a camera's node has no effect on its view.
static Quat camera_rotation(const Affine *world) {
    const Vec3 back = vec_normalize(world->z);
    const Vec3 right = vec_normalize(vec_cross(world->y, back));
    const Affine orthonormal = {.x = right, .y = vec_cross(back, right), .z = back};
    Transform parts = {.rotation = QUAT_IDENTITY};
    rt_affine_decompose(&orthonormal, &parts.position, &parts.rotation, &parts.scale);
    return parts.rotation;
}

static bool is_self_or_ancestor(const Model *model, int ancestor, int node) {
    while (node >= 0 && node != ancestor)
        node = model->nodes.items[node].parent;
    return node >= 0;
}

// Whether a stepped channel of the node or an ancestor has a key after `from`, up to `to`.
static bool steps_between(const Model *model, int node, double from, double to) {
    EACH (clip, model->animations) {
        EACH (channel, clip->channels) {
            if (!clip->is_overridden && is_self_or_ancestor(model, channel->node, node) &&
                animation_channel_steps_between(channel, from, to))
                return true;
        }
    }
    return false;
}

static double fov_degrees_at(const Model *model, int camera_node, double time) {
    double radians = NAN;
    EACH (clip, model->animations) {
        if (!clip->is_overridden)
            animation_sample_fov(clip, time, camera_node, &radians);
    }
    if (isnan(radians))
        return model->nodes.items[camera_node].fov_degrees;
    return clamp(radians / RADIANS_PER_DEGREE, MIN_FOV_DEGREES, MAX_FOV_DEGREES);
}

static void bake_camera(GltfScene *scene, int camera_node) {
    // A duration that is a rounding error above a whole number of steps does not get one more.
    static const double STEP_TOLERANCE = 1e-3;
    const Model *model = &scene->model;
    const double ortho_height = model->nodes.items[camera_node].ortho_height;
    const int track = take_builder_find_or_add(scene->builder, KIND_CAMERA, MAIN_CAMERA_NAME);
    const double rate = fmin(CAMERA_SAMPLE_RATE, MAX_CAMERA_SAMPLES / scene->duration_seconds);
    const long step_count = is_animated_in_world(scene, camera_node)
                                ? lround(ceil(scene->duration_seconds * rate - STEP_TOLERANCE))
                                : 1;
    for (long step = 0; step <= step_count; step++) {
        const double time = step < step_count ? (double)step / rate : scene->duration_seconds;
        set_pose(scene, time);
        const Affine world = world_transform(scene, camera_node);
        const bool is_cut =
            step > 0 && steps_between(model, camera_node, (double)(step - 1) / rate, time);
        double *row =
            take_builder_open_row(scene->builder, track, time, is_cut ? ROW_FLAG_TELEPORT : 0);
        row_set_vector(row, POSE_POSITION, world.origin);
        row_set_rotation(row, camera_rotation(&world));
        if (ortho_height > 0)
            row_set_number(row, CAMERA_ORTHO_HEIGHT, ortho_height);
        else
            row_set_number(row, CAMERA_FOV, fov_degrees_at(model, camera_node, time));
    }
}

typedef enum { NO_CAMERA, STATIC_CAMERA, ANIMATED_CAMERA, NAMED_MAIN_CAMERA } GltfCameraRank;

static GltfCameraRank camera_rank(const GltfScene *scene, int index) {
    const Node *node = &scene->model.nodes.items[index];
    const bool has_camera = node->fov_degrees + node->ortho_height > 0;
    if (!has_camera)
        return NO_CAMERA;
    if (node->name && strcmp(node->name, MAIN_CAMERA_NAME) == 0)
        return NAMED_MAIN_CAMERA;
    return is_animated_in_world(scene, index) ? ANIMATED_CAMERA : STATIC_CAMERA;
}

// The first node of the highest rank, or -1 if there is no camera.
static int choose_camera(const GltfScene *scene) {
    int best = -1;
    GltfCameraRank best_rank = NO_CAMERA;
    for (int node = 0; node < (int)scene->model.nodes.count; node++) {
        const GltfCameraRank rank = camera_rank(scene, node);
        if (rank > best_rank) {
            best = node;
            best_rank = rank;
        }
    }
    return best;
}

// ---- The sun and the entities

// The sun is the first directional light.
static void declare_sun(const GltfScene *scene) {
    for (int node = 0; node < (int)scene->model.nodes.count; node++) {
        const Light *light = &scene->model.nodes.items[node].light;
        if (light->kind != LIGHT_DIRECTIONAL)
            continue;
        const double intensity = fmax(light->color.x, fmax(light->color.y, light->color.z));
        char color_text[COLOR_TEXT_SIZE];
        rt_color_format(vec_scale(light->color, 1 / fmax(intensity, 1e-9)), color_text);
        Bytes *header = take_builder_props(scene->builder, HEADER_ITEM);
        rt_properties_put_vector(header, "sun.direction",
                                 vec_normalize(world_transform(scene, node).z));
        rt_properties_put_text(header, "sun.color", color_text);
        rt_properties_put_number(header, "sun.intensity", intensity);
        return;
    }
}

// For each node, whether it or a descendant has a mesh or is a joint of one. The caller frees it.
static bool *find_visible_nodes(const Model *model) {
    bool *is_visible = rt_alloc(model->nodes.count, sizeof *is_visible);
    EACH (node, model->nodes) {
        EACH (joint, node->skin)
            is_visible[joint->node] = true;
    }
    for (size_t index = model->nodes.count; index-- > 0;) {
        const Node *node = &model->nodes.items[index];
        is_visible[index] |= node->mesh >= 0;
        if (node->parent >= 0)
            is_visible[node->parent] |= is_visible[index];
    }
    return is_visible;
}

// Whether a take can hold the node's name, and a search for that name finds this node.
static bool has_usable_name(const Model *model, int node) {
    const char *name = model->nodes.items[node].name;
    return name && is_valid_name(name) && model_find_node(model, name) == node;
}

// Parents come before their children, so the subject is never a part of something else that moves.
static void add_animated_entities(GltfScene *scene) {
    TakeBuilder *builder = scene->builder;
    bool *is_visible = find_visible_nodes(&scene->model);
    const char *subject = NULL;
    bool subject_moves = false;
    for (int index = 0; index < (int)scene->model.nodes.count; index++) {
        const Node *node = &scene->model.nodes.items[index];
        const bool is_skinned = node->skin.count > 0;
        if (!is_visible[index] || !(scene->is_animated[index] || is_skinned) ||
            !has_usable_name(&scene->model, index))
            continue;
        const int entity = take_builder_find_or_add(builder, KIND_ENTITY, node->name);
        rt_properties_put_text(take_builder_props(builder, entity), "joint", node->name);
        take_builder_open_row(builder, entity, 0, 0);
        const bool moves = scene->is_moved[index] || is_skinned;
        if (!subject || (moves && !subject_moves)) {
            subject = node->name;
            subject_moves = moves;
        }
    }
    if (subject)
        rt_properties_put_text(take_builder_props(builder, HEADER_ITEM), "subject", subject);
    free(is_visible);
}

// ---- A file with no camera

// Of the meshes, as posed. A skinned mesh counts in its bind pose.
static Box scene_bounds(const GltfScene *scene) {
    const Model *model = &scene->model;
    Box bounds = BOX_EMPTY;
    for (int index = 0; index < (int)model->nodes.count; index++) {
        const Node *node = &model->nodes.items[index];
        if (node->mesh < 0)
            continue;
        const Joint *root_joint = node->skin.count ? node->skin.items : NULL;
        Affine world = world_transform(scene, root_joint ? root_joint->node : index);
        if (root_joint)
            world = affine_mul(&world, &root_joint->inverse_bind);
        const Mesh mesh = model->meshes.items[node->mesh];
        for (size_t i = mesh.first_primitive; i < mesh.first_primitive + mesh.primitive_count; i++)
            bounds =
                rt_box_union(bounds, rt_box_transform(model->primitives.items[i].bounds, &world));
    }
    return bounds;
}

// Whether the subject ever gets further from its start than a third of the bounds' diagonal.
static bool subject_travels(GltfScene *scene, Box bounds) {
    enum { STEP_COUNT = 32 };
    const char *name =
        rt_properties_get_text(take_builder_props(scene->builder, HEADER_ITEM), "subject");
    if (!name)
        return false;
    const int node = model_find_node(&scene->model, name);
    const Vec3 start = world_transform(scene, node).origin;
    double max_distance = 0;
    for (int step = 1; step <= STEP_COUNT; step++) {
        set_pose(scene, scene->duration_seconds * step / STEP_COUNT);
        max_distance = fmax(max_distance, vec_distance(start, world_transform(scene, node).origin));
    }
    return max_distance > vec_length(box_size(bounds)) / 3;
}

// An invisible entity as large as the whole model, for cameras to frame.
static void add_bounds_subject(GltfScene *scene, Box bounds) {
    TakeBuilder *builder = scene->builder;
    const char *name = model_find_node(&scene->model, "scene") < 0 ? "scene" : "(scene)";
    const int entity = take_builder_find_or_add(builder, KIND_ENTITY, name);
    rt_properties_put_vector(take_builder_props(builder, entity), "size", box_size(bounds));
    rt_properties_put_number(take_builder_props(builder, entity), "opacity", 0);
    rt_properties_put_text(take_builder_props(builder, HEADER_ITEM), "subject", name);
    row_set_vector(take_builder_open_row(builder, entity, 0, 0), POSE_POSITION, box_centre(bounds));
}

// The camera sees all of the bounds, from the front and one side.
static void add_overview_camera(TakeBuilder *builder, Box bounds) {
    static const double FOV_DEGREES = 30;
    const Vec3 back = vec_normalize((Vec3){0.7, 0.35, 1});
    const double radius = vec_length(box_size(bounds)) / 2;
    const double distance = radius / sin(FOV_DEGREES / 2 * RADIANS_PER_DEGREE);
    const int track = take_builder_find_or_add(builder, KIND_CAMERA, MAIN_CAMERA_NAME);
    double *row = take_builder_open_row(builder, track, 0, 0);
    row_set_vector(row, POSE_POSITION, vec_add(box_centre(bounds), vec_scale(back, distance)));
    row_set_rotation(row, rt_quat_look_along(vec_scale(back, -1)));
    row_set_number(row, CAMERA_FOV, FOV_DEGREES);
}

// A file with no camera is more often a model than a scene, so it gets the default stage as
// its surroundings.
static void present_as_model(GltfScene *scene) {
    const Box bounds = scene_bounds(scene);
    rt_properties_put_boolean(take_builder_props(scene->builder, HEADER_ITEM), "stage", true);
    if (box_is_empty(bounds) || subject_travels(scene, bounds))
        return;
    add_bounds_subject(scene, bounds);
    add_overview_camera(scene->builder, bounds);
}

// ---- The whole file

static bool build_recording(GltfScene *scene, const char *level, Report *report) {
    Bytes *header = take_builder_props(scene->builder, HEADER_ITEM);
    rt_properties_put_text(header, "level", level);
    rt_properties_put_boolean(header, "level_once", true);
    scan_clips(scene);
    warn_of_overridden_clips(&scene->model, report);
    if (scene->duration_seconds > MAX_SECONDS)
        return rt_fail(report, "its animation lasts %g s; the limit is a day",
                       scene->duration_seconds);
    set_pose(scene, 0);
    declare_sun(scene);
    add_animated_entities(scene);
    const int camera_node = choose_camera(scene);
    if (camera_node >= 0)
        bake_camera(scene, camera_node);
    else
        present_as_model(scene);
    // These two events, which belong to no entity, make the recording as long as the animation.
    take_builder_add_event(scene->builder, 0, "start", -1);
    take_builder_add_event(scene->builder, scene->duration_seconds, "end", -1);
    return true;
}

bool gltf_import(const ImportSource *source, TakeBuilder *builder, Report *report) {
    const char *level = os_path_base_name(source->path);
    if (!is_valid_name(level))
        level = "scene.glb";
    const int asset = take_builder_find_or_add(builder, KIND_ASSET, level);
    GltfScene scene = {.builder = builder};
    const bool is_read = gltf_pack_and_read_metadata(
        source->path, NULL, &builder->items.items[asset].content, &scene.model, report);
    const size_t node_count = scene.model.nodes.count;
    scene.is_animated = rt_alloc(node_count, sizeof *scene.is_animated);
    scene.is_moved = rt_alloc(node_count, sizeof *scene.is_moved);
    scene.pose = rt_alloc(node_count, sizeof *scene.pose);
    const bool is_imported = is_read && (build_recording(&scene, level, report) ||
                                         rt_fail_in(report, "%s", source->path));
    model_free(&scene.model);
    free(scene.is_animated);
    free(scene.is_moved);
    free(scene.pose);
    return is_imported;
}
