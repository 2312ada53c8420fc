// Works out which bodies are ghosts, which have trails or name tags, and in what colours.
//
// When several recordings play together, the entities of all but the first are ghosts, unless the
// shot names others. An entity's twin is its namesake in another recording.
#include "shot/decorations.h"

#include "base/color.h"
#include "import/ghost_name.h"
#include "scene/effects.h"
#include "shot/overlay_check.h"
#include "take/decode.h"

// A trail's default width, as a fraction of its body's diagonal.
static const double TRAIL_WIDTH_FRACTION = 1.0 / 16;

typedef ARRAY(int) BodyIndices;

// What decorations need from a body's declaration.
typedef struct {
    size_t recording;  // which of the merged recordings it came from, the first being 0
    const char *label; // or NULL
} BodyIdentity;

// One for each body. The replay owns them.
static const BodyIdentity *body_identities(const Replay *replay) {
    const Scene *scene = replay->scene;
    const CachedResultType type = {.size = scene->bodies.count * sizeof(BodyIdentity)};
    bool is_new;
    BodyIdentity *identities =
        result_cache_lookup(replay->result_cache, "body identities", type, &is_new);
    if (!is_new)
        return identities;
    for (size_t body = 0; body < scene->bodies.count; body++) {
        const Definition *definition =
            rt_take_definition(replay->take, KIND_ENTITY, scene->bodies.items[body].track);
        if (!definition)
            continue;
        const EntityProperties entity = rt_entity_properties(&definition->properties);
        identities[body] = (BodyIdentity){.recording = (size_t)entity.ghost, .label = entity.label};
    }
    return identities;
}

// Cycles through the given colours, or through the palette if there are none.
static Vec3 nth_color(const json_t *colors, size_t index) {
    Vec3 color = rt_color_from_palette(index);
    if (name_list_count(colors))
        rt_color_parse(name_list_at(colors, index % name_list_count(colors)), &color);
    return color;
}

// Appends the bodies with these names, which are from the top-level key `section`. An unknown name
// is skipped if it may be meant for another clip's replay.
static bool find_named_bodies(const Clip *clip, const char *section, const json_t *names,
                              BodyIndices *bodies, Report *report) {
    for (size_t i = 0; i < name_list_count(names); i++) {
        const int body = scene_find_body(clip->replay->scene, name_list_at(names, i), report);
        if (body >= 0)
            PUSH(*bodies, body);
        else if (!clip_inherits_across_replays(clip, section))
            return rt_fail_in(report, "%s", section);
    }
    return true;
}

// Appends one body for each recording: the subject, or its twin, or else the first root entity.
static void add_subject_of_each_recording(const Replay *replay, int subject_body,
                                          BodyIndices *bodies) {
    const Scene *scene = replay->scene;
    const BodyIdentity *identities = body_identities(replay);
    const char *subject_name =
        subject_body > LEVEL_BODY ? scene->bodies.items[subject_body].name : "";
    size_t recording_count = 1;
    for (size_t body = 0; body < scene->bodies.count; body++) {
        if (identities[body].recording >= recording_count)
            recording_count = identities[body].recording + 1;
    }
    int *subjects = rt_alloc(recording_count, sizeof *subjects); // LEVEL_BODY for none
    for (int index = LEVEL_BODY + 1; index < (int)scene->bodies.count; index++) {
        const Body *body = &scene->bodies.items[index];
        int *subject = &subjects[identities[index].recording];
        const bool is_entity = body->track >= 0;
        if (is_entity && body->parent == LEVEL_BODY &&
            (*subject == LEVEL_BODY || ghost_name_is_twin(subject_name, body->name)))
            *subject = index;
    }
    if (subject_body > LEVEL_BODY)
        subjects[identities[subject_body].recording] = subject_body;
    for (size_t i = 0; i < recording_count; i++) {
        if (subjects[i] != LEVEL_BODY)
            PUSH(*bodies, subjects[i]);
    }
    free(subjects);
}

// The body's last position among the first `count` of `bodies`, counted from 1; or 0.
static size_t ordinal_among(const BodyIndices *bodies, size_t count, int body) {
    size_t position = count;
    while (position > 0 && bodies->items[position - 1] != body)
        position--;
    return position;
}

// Ghosts are numbered from 1.
static MaterialOverride ghost_material(const GhostSettings *settings, size_t ghost_number,
                                       int body) {
    // A list of colours starts at the first ghost. The palette's first colour is the subject's.
    const size_t color_index = json_is_array(settings->color) ? ghost_number - 1 : ghost_number;
    return (MaterialOverride){
        .transparency = 1 - settings->opacity,
        .is_tinted = name_list_count(settings->color) > 0,
        .tint = nth_color(settings->color, color_index),
        .root_body = body,
    };
}

static bool add_ghost_materials(Decorations *decorations, const Clip *clip, Report *report) {
    const Scene *scene = clip->replay->scene;
    const GhostSettings *settings = &clip->settings.ghosts;
    const BodyIdentity *identities = body_identities(clip->replay);
    MaterialOverride *overrides = rt_alloc(scene->bodies.count, sizeof *overrides);
    decorations->material_overrides = overrides;
    BodyIndices named = {0};
    const bool are_found = find_named_bodies(clip, "ghosts", settings->entities, &named, report);
    for (int body = LEVEL_BODY + 1; body < (int)scene->bodies.count; body++) {
        const size_t ghost_number = settings->entities ? ordinal_among(&named, named.count, body)
                                                       : identities[body].recording;
        // A body inherits its parent's override, whose root is LEVEL_BODY if the parent is no
        // ghost.
        overrides[body] = overrides[scene->bodies.items[body].parent];
        if (ghost_number > 0 && overrides[body].root_body == LEVEL_BODY)
            overrides[body] = ghost_material(settings, ghost_number, body);
    }
    free(named.items);
    return are_found;
}

static bool add_trails(Decorations *decorations, const Clip *clip, int subject_body,
                       Report *report) {
    const Scene *scene = clip->replay->scene;
    const TrailSettings *settings = &clip->settings.trails;
    BodyIndices bodies = {0};
    const bool are_found = find_named_bodies(clip, "trails", settings->entities, &bodies, report);
    if (json_is_true(settings->entities))
        add_subject_of_each_recording(clip->replay, subject_body, &bodies);
    EACH (body, bodies) {
        Emitter trail = emitter_default(*body, EFFECT_TRAIL);
        const double body_size = scene_body_size(scene, *body);
        trail.color = nth_color(settings->color, decorations->trails.count);
        trail.size = number_or(settings->width,
                               body_size > 0 ? body_size * TRAIL_WIDTH_FRACTION : trail.size);
        trail.lifetime_seconds = settings->seconds;
        trail.local_transform.origin = box_centre(scene_body_bounds(scene, *body));
        PUSH(decorations->trails, trail);
    }
    free(bodies.items);
    return are_found;
}

// A tag has the colour of its body's tint or trail, if there is one.
static Vec3 name_tag_color(const Decorations *decorations, const Scene *scene, int body) {
    if (decorations->material_overrides[body].is_tinted)
        return decorations->material_overrides[body].tint;
    EACH (trail, decorations->trails) {
        if (trail->body == body)
            return trail->color;
    }
    EACH (emitter, scene->emitters) {
        if (emitter->body == body && emitter->is_stand_in)
            return emitter->color;
    }
    return rt_color_from_palette(decorations->name_tags.count);
}

static bool add_name_tags(Decorations *decorations, const Clip *clip, int subject_body,
                          Report *report) {
    const Scene *scene = clip->replay->scene;
    const BodyIdentity *identities = body_identities(clip->replay);
    const json_t *names = clip->settings.overlays.name_tags;
    BodyIndices bodies = {0};
    const bool are_found = find_named_bodies(clip, "overlays", names, &bodies, report);
    if (json_is_true(names)) {
        add_subject_of_each_recording(clip->replay, subject_body, &bodies);
        const size_t subject_count = bodies.count;
        for (int body = LEVEL_BODY + 1; body < (int)scene->bodies.count; body++) {
            if (identities[body].label && !ordinal_among(&bodies, subject_count, body))
                PUSH(bodies, body);
        }
    }
    EACH (body, bodies) {
        const char *label = identities[*body].label;
        const NameTag tag = {
            .body = *body,
            .text = label ? label : scene->bodies.items[*body].name,
            .color = name_tag_color(decorations, scene, *body),
        };
        PUSH(decorations->name_tags, tag);
    }
    free(bodies.items);
    return are_found;
}

static void release_decorations(void *result) {
    Decorations *decorations = result;
    free(decorations->material_overrides);
    free(decorations->trails.items);
    free(decorations->name_tags.items);
}

// All but the LUT. NULL on failure.
static const Decorations *cached_decorations(const Clip *clip, int subject_body, Report *report) {
    const CachedResultType type = {.size = sizeof(Decorations), .release = release_decorations};
    bool is_new;
    Decorations *decorations = clip_cached_result(
        clip, type, &is_new, SETTING_FLAG_DECORATIONS_INPUT, "decorations %d %d%d%d", subject_body,
        clip_inherits_across_replays(clip, "ghosts"), clip_inherits_across_replays(clip, "trails"),
        clip_inherits_across_replays(clip, "overlays"));
    if (!is_new)
        return decorations;
    const bool is_valid = add_ghost_materials(decorations, clip, report) &&
                          add_trails(decorations, clip, subject_body, report) &&
                          add_name_tags(decorations, clip, subject_body, report);
    return is_valid ? decorations : NULL;
}

static void release_lut(void *lut) {
    lut_free(lut);
}

// NULL on failure.
static const Lut *cached_lut(const Clip *clip, Report *report) {
    const char *path = clip->settings.look.lut_path;
    const CachedResultType type = {.size = sizeof(Lut), .release = release_lut};
    char *key = rt_format("lut %s", path);
    bool is_new;
    Lut *lut = result_cache_lookup(clip->result_cache, key, type, &is_new);
    free(key);
    return !is_new || lut_init_from_file(path, lut, report) ? lut : NULL;
}

bool decorations_for_clip(Decorations *decorations, const Clip *clip, int subject_body,
                          Report *report) {
    const Decorations *shared = cached_decorations(clip, subject_body, report);
    if (!shared || !overlay_settings_check(clip, report))
        return false;
    *decorations = *shared;
    if (!clip->settings.look.lut_path)
        return true;
    decorations->lut = cached_lut(clip, report);
    return decorations->lut || rt_fail_in(report, "look.lut");
}
