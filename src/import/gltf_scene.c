// A glTF's animation, cameras and sun as a replay. The file becomes the level, which plays its own
// clips; what moves in it gets a name, and the cameras are baked.
#include <string.h>

#include "base/color.h"
#include "import/importer.h"
#include "io/read.h"
#include "model/gltf.h"

static const double STILL_SECONDS = 5; // that a scene lasts in which nothing moves
static const double LONGEST_SECONDS = 24 * 3600;
static const double CAMERA_RATE = 240, MOST_CAMERA_SAMPLES = 1e6;

typedef struct {
    TakeBuilder *draft;
    Model model;
    double seconds;
    bool *animated, *moved; // by node. The second leaves out clips that are still
    Transform *posed;
} Staging;

bool gltf_recognise(const char *start, size_t size) {
    (void)size;
    static const char *const keys[] = {"\"asset\"", "\"accessors\"", "\"bufferViews\"",
                                       "\"nodes\""};
    const char *text = rt_skip_bom(start);
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        found |= strstr(text, keys[i]) != NULL;
    return strncmp(start, "glTF", 4) == 0 ||
           (found && text[strspn(text, " \t\r\n")] == '{' && !strstr(text, "\"retake_log\""));
}

static Affine world_of(const Staging *staging, int node) {
    Affine world = AFFINE_IDENTITY;
    for (const Node *nodes = staging->model.nodes.items; node >= 0; node = nodes[node].parent) {
        const Transform *now = &staging->posed[node];
        Affine local = nodes[node].is_sheared
                           ? nodes[node].local_transform
                           : rt_affine_compose(now->position, now->rotation, now->scale);
        world = affine_mul(&local, &world);
    }
    return world;
}

static void pose(Staging *staging, double time) {
    for (size_t n = 0; n < staging->model.nodes.count; n++)
        staging->posed[n] = staging->model.nodes.items[n].rest_pose;
    EACH (clip, staging->model.animations) {
        if (!clip->is_overridden)
            animation_sample_transforms(clip, time, staging->posed);
    }
}

static bool moves(const Staging *staging, int node) {
    while (node >= 0 && !staging->animated[node])
        node = staging->model.nodes.items[node].parent;
    return node >= 0;
}

static void survey_clips(Staging *staging, Report *report) {
    const char *first_left_out = NULL, *first_still = NULL;
    size_t left_out = 0;
    EACH (clip, staging->model.animations) {
        if (clip->is_overridden && clip->is_constant) {
            first_still = first_still ? first_still : clip->name;
            continue;
        }
        if (clip->is_overridden) {
            first_left_out = left_out++ ? first_left_out : clip->name;
            continue;
        }
        staging->seconds = fmax(staging->seconds, clip->duration_seconds);
        EACH (channel, clip->channels) {
            staging->animated[channel->node] = true;
            staging->moved[channel->node] |= !clip->is_constant;
        }
    }
    if (first_still)
        rt_warn(report, "the clip \"%s\" moves nothing, and is left out in favour of another",
                first_still);
    if (left_out)
        rt_warn(report, "the clip \"%s\" is left out, as an earlier one moves the same nodes%s",
                first_left_out, left_out > 1 ? "; so are later ones of which that is true" : "");
    if (staging->seconds <= 0)
        staging->seconds = STILL_SECONDS;
}

// A scale on a camera's node means nothing.
static Quat camera_rotation(const Affine *world) {
    Vec3 back = vec_normalize(world->z), right = vec_normalize(vec_cross(world->y, back));
    Transform parts = {.rotation = QUAT_IDENTITY};
    rt_affine_decompose(&(Affine){right, vec_cross(back, right), back}, &parts.position,
                        &parts.rotation, &parts.scale);
    return parts.rotation;
}

// Whether a stepped channel above the node has a key after `from`, up to `to`.
static bool jumps(const Staging *staging, int node, double from, double to) {
    bool jumped = false;
    EACH (clip, staging->model.animations) {
        EACH (channel, clip->channels) {
            int above = node;
            while (above >= 0 && above != channel->node)
                above = staging->model.nodes.items[above].parent;
            jumped |= above >= 0 && !clip->is_overridden &&
                      animation_channel_steps_between(channel, from, to);
        }
    }
    return jumped;
}

static void bake_camera(Staging *staging, int number, const char *name) {
    const Node *node = &staging->model.nodes.items[number];
    int track = take_builder_find_or_add(staging->draft, KIND_CAMERA, name);
    double rate = fmin(CAMERA_RATE, MOST_CAMERA_SAMPLES / staging->seconds);
    long steps = moves(staging, number) ? lround(ceil(staging->seconds * rate - 1e-3)) : 1;
    for (long step = 0; step <= steps; step++) {
        double time = step < steps ? (double)step / rate : staging->seconds;
        pose(staging, time);
        Affine world = world_of(staging, number);
        bool cuts = step > 0 && jumps(staging, number, (double)(step - 1) / rate, time);
        double *row =
            take_builder_open_row(staging->draft, track, time, cuts ? ROW_FLAG_TELEPORT : 0);
        row_set_vector(row, POSE_POSITION, world.origin);
        row_set_rotation(row, camera_rotation(&world));
        double fov = NAN;
        EACH (clip, staging->model.animations) {
            if (!clip->is_overridden)
                animation_sample_fov(clip, time, number, &fov);
        }
        if (node->ortho_height > 0)
            row_set_number(row, CAMERA_ORTHO_HEIGHT, node->ortho_height);
        else
            row_set_number(row, CAMERA_FOV,
                           isnan(fov) ? node->fov_degrees
                                      : clamp(fov / RADIANS_PER_DEGREE, 0.01, 179));
    }
}

// The one named "game", or else the first that moves, or else the first.
static int main_camera(const Staging *staging) {
    int best = -1, best_rank = 0;
    for (int n = 0; n < (int)staging->model.nodes.count; n++) {
        const Node *node = &staging->model.nodes.items[n];
        int rank =
            node->name && strcmp(node->name, MAIN_CAMERA_NAME) == 0 ? 3 : 1 + moves(staging, n);
        if (node->fov_degrees + node->ortho_height > 0 && rank > best_rank) {
            best = n;
            best_rank = rank;
        }
    }
    return best;
}

static void describe_sun(const Staging *staging, int node) {
    Bytes *header = take_builder_props(staging->draft, HEADER_ITEM);
    Vec3 color = staging->model.nodes.items[node].light.color;
    double intensity = fmax(color.x, fmax(color.y, color.z));
    char text[8];
    rt_color_format(vec_scale(color, 1 / fmax(intensity, 1e-9)), text);
    rt_properties_put_vector(header, "sun.direction", vec_normalize(world_of(staging, node).z));
    rt_properties_put_text(header, "sun.color", text);
    rt_properties_put_number(header, "sun.intensity", intensity);
}

// By node: whether it or a node below it has a mesh or is a joint of one.
static bool *find_visible(const Model *model) {
    bool *visible = rt_alloc(model->nodes.count, sizeof *visible);
    EACH (node, model->nodes) {
        EACH (joint, node->skin)
            visible[joint->node] = true;
    }
    for (size_t n = model->nodes.count; n-- > 0;) {
        const Node *node = &model->nodes.items[n];
        visible[n] |= node->mesh >= 0;
        if (node->parent >= 0)
            visible[node->parent] |= visible[n];
    }
    return visible;
}

// Parents come first, so the subject is never a part of something else that moves.
static void name_movers(Staging *staging) {
    TakeBuilder *draft = staging->draft;
    bool *visible = find_visible(&staging->model), subject_moves = false;
    const char *subject = NULL;
    for (int n = 0; n < (int)staging->model.nodes.count; n++) {
        const Node *node = &staging->model.nodes.items[n];
        if (!visible[n] || !(staging->animated[n] || node->skin.count) || !node->name ||
            !rt_check_text(node->name, "", &(Report){0}) ||
            model_find_node(&staging->model, node->name) != n)
            continue;
        int entity = take_builder_find_or_add(draft, KIND_ENTITY, node->name);
        rt_properties_put_text(take_builder_props(draft, entity), "joint", node->name);
        take_builder_open_row(draft, entity, 0, 0);
        bool is_moved = staging->moved[n] || node->skin.count;
        if (!subject || (is_moved && !subject_moves)) {
            subject = node->name;
            subject_moves = is_moved;
        }
    }
    if (subject)
        rt_properties_put_text(take_builder_props(draft, HEADER_ITEM), "subject", subject);
    free(visible);
}

// Of the meshes, as posed. A skinned one counts as it was bound.
static Box bounds_of(const Staging *staging) {
    const Model *model = &staging->model;
    Box bounds = BOX_EMPTY;
    for (int n = 0; n < (int)model->nodes.count; n++) {
        const Node *node = &model->nodes.items[n];
        const Joint *root = node->skin.count ? node->skin.items : NULL;
        Affine world = world_of(staging, root ? root->node : n);
        if (root)
            world = affine_mul(&world, &root->inverse_bind);
        Mesh mesh = node->mesh >= 0 ? model->meshes.items[node->mesh] : (Mesh){0};
        for (size_t i = mesh.first_primitive; i < mesh.first_primitive + mesh.primitive_count; i++)
            bounds =
                rt_box_union(bounds, rt_box_transform(model->primitives.items[i].bounds, &world));
    }
    return bounds;
}

// Whether the subject ever gets further from where it starts than a third of the whole's size.
static bool subject_travels(Staging *staging, Box whole) {
    enum { STEPS = 32 };
    const char *name =
        rt_properties_get_text(take_builder_props(staging->draft, HEADER_ITEM), "subject");
    if (!name)
        return false;
    int node = model_find_node(&staging->model, name);
    Vec3 start = world_of(staging, node).origin;
    double furthest = 0;
    for (int step = 1; step <= STEPS; step++) {
        pose(staging, staging->seconds * step / STEPS);
        furthest = fmax(furthest, vec_distance(start, world_of(staging, node).origin));
    }
    return furthest > vec_length(box_size(whole)) / 3;
}

// A file with no camera is a model more often than a scene. It gets the stage and, if it stays in
// its place, a subject that is the whole of it, and a view of that from the front and one side.
static void exhibit(Staging *staging) {
    static const double FOV_DEGREES = 30;
    TakeBuilder *draft = staging->draft;
    Box whole = bounds_of(staging);
    rt_properties_put_boolean(take_builder_props(draft, HEADER_ITEM), "stage", true);
    if (box_is_empty(whole) || subject_travels(staging, whole))
        return;
    const char *name = model_find_node(&staging->model, "scene") < 0 ? "scene" : "(scene)";
    int entity = take_builder_find_or_add(draft, KIND_ENTITY, name);
    rt_properties_put_vector(take_builder_props(draft, entity), "size", box_size(whole));
    rt_properties_put_number(take_builder_props(draft, entity), "opacity", 0);
    rt_properties_put_text(take_builder_props(draft, HEADER_ITEM), "subject", name);
    row_set_vector(take_builder_open_row(draft, entity, 0, 0), POSE_POSITION, box_centre(whole));

    Vec3 back = vec_normalize((Vec3){0.7, 0.35, 1});
    double distance = vec_length(box_size(whole)) / 2 / sin(FOV_DEGREES / 2 * RADIANS_PER_DEGREE);
    double *row = take_builder_open_row(
        draft, take_builder_find_or_add(draft, KIND_CAMERA, MAIN_CAMERA_NAME), 0, 0);
    row_set_vector(row, POSE_POSITION, vec_add(box_centre(whole), vec_scale(back, distance)));
    row_set_rotation(row, rt_quat_look_along(vec_scale(back, -1)));
    row_set_number(row, CAMERA_FOV, FOV_DEGREES);
}

static void mark_time(TakeBuilder *draft, const char *name, double time) {
    int word = take_builder_find_or_add(draft, KIND_WORD, name);
    row_set_number(
        take_builder_open_row(draft, take_builder_find_or_add(draft, KIND_EVENT, ""), time, 0),
        EVENT_NAME, word);
}

static bool stage(Staging *staging, const char *level, Report *report) {
    Bytes *header = take_builder_props(staging->draft, HEADER_ITEM);
    rt_properties_put_text(header, "level", level);
    rt_properties_put_boolean(header, "level_once", true);
    survey_clips(staging, report);
    if (staging->seconds > LONGEST_SECONDS)
        return rt_fail(report, "its animation lasts %g s; the limit is a day", staging->seconds);
    pose(staging, 0);
    EACH (node, staging->model.nodes) {
        if (node->light.kind == LIGHT_DIRECTIONAL) {
            describe_sun(staging, (int)(node - staging->model.nodes.items));
            break;
        }
    }
    name_movers(staging);
    int camera = main_camera(staging);
    if (camera >= 0)
        bake_camera(staging, camera, MAIN_CAMERA_NAME);
    else
        exhibit(staging);
    mark_time(staging->draft, "start", 0);
    mark_time(staging->draft, "end", staging->seconds);
    return true;
}

bool gltf_import(const ImportSource *source, TakeBuilder *draft, Report *report) {
    Staging staging = {draft};
    const char *level = os_path_base_name(source->path);
    if (!rt_check_text(level, "", &(Report){0}))
        level = "scene.glb";
    int asset = take_builder_find_or_add(draft, KIND_ASSET, level);
    bool imported = gltf_pack_and_read_metadata(
        source->path, NULL, &draft->items.items[asset].content, &staging.model, report);
    staging.animated = rt_alloc(staging.model.nodes.count, sizeof *staging.animated);
    staging.moved = rt_alloc(staging.model.nodes.count, sizeof *staging.moved);
    staging.posed = rt_alloc(staging.model.nodes.count, sizeof *staging.posed);
    imported =
        imported && (stage(&staging, level, report) || rt_fail_in(report, "%s", source->path));
    model_free(&staging.model);
    free(staging.animated);
    free(staging.moved);
    free(staging.posed);
    return imported;
}
