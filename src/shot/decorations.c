#include "shot/decorations.h"

#include <string.h>

#include "base/color.h"
#include "scene/default_stage.h"
#include "scene/effects.h"
#include "shot/overlay_check.h"
#include "take/properties.h"

typedef ARRAY(int) Bodies;

static const Bytes *props_of(const Scene *scene, int body) {
    static const Bytes none;
    int track = scene->bodies.items[body].track;
    return track < 0 ? &none : &rt_take_catalog(scene->take)->definitions.items[track].properties;
}

// Which recording it came from, the first being 0.
static size_t ghost_number(const Scene *scene, int body) {
    return (size_t)clamp(rt_properties_get_number(props_of(scene, body), "ghost", 0), 0, 1e6);
}

static Vec3 color_in_turn(const json_t *colors, size_t number) {
    Vec3 color = rt_color_from_palette(number);
    if (name_list_count(colors))
        rt_color_parse(name_list_at(colors, number % name_list_count(colors)), &color);
    return color;
}

// Names that a clip with a replay of its own only inherits may be meant for another replay.
static bool find_named(const Clip *clip, const char *section, const json_t *names, Bodies *bodies,
                       Report *report) {
    for (size_t i = 0; i < name_list_count(names); i++) {
        int body = scene_find_body(clip->replay->scene, name_list_at(names, i), report);
        if (body >= 0)
            PUSH(*bodies, body);
        else if (!clip_inherits_across_replays(clip, section))
            return rt_fail_in(report, "%s", section);
    }
    return true;
}

// A ghost's twin of an entity has its name, or that and a number; failing that, it is its first.
static void add_leads(const Scene *scene, int subject, Bodies *bodies) {
    const char *name = subject > 0 ? scene->bodies.items[subject].name : "";
    size_t length = strcspn(name, "("), most = 0;
    length -= name[length] && length;
    for (int body = 1; body < (int)scene->bodies.count; body++)
        most = ghost_number(scene, body) > most ? ghost_number(scene, body) : most;
    int *leads = rt_alloc(most + 1, sizeof *leads);
    for (int body = 1; body < (int)scene->bodies.count; body++) {
        const Body *own = &scene->bodies.items[body];
        int *lead = &leads[ghost_number(scene, body)];
        bool is_twin = length && strncmp(own->name, name, length) == 0 &&
                       (!own->name[length] || strncmp(own->name + length, " (", 2) == 0);
        if (own->track >= 0 && own->parent == LEVEL_BODY && (!*lead || is_twin))
            *lead = body;
    }
    if (subject > 0)
        leads[ghost_number(scene, subject)] = subject;
    for (size_t i = 0; i <= most; i++) {
        if (leads[i])
            PUSH(*bodies, leads[i]);
    }
    free(leads);
}

static bool dress_ghosts(Decorations *dressing, const Clip *clip, Report *report) {
    const Scene *scene = clip->replay->scene;
    const GhostSettings *ghosts = &clip->settings.ghosts;
    Bodies named = {0};
    bool found = find_named(clip, "ghosts", ghosts->entities, &named, report);
    for (int body = 1; body < (int)scene->bodies.count; body++) {
        size_t number = ghosts->entities ? 0 : ghost_number(scene, body);
        for (size_t i = 0; i < named.count; i++)
            number = named.items[i] == body ? i + 1 : number;
        MaterialOverride *costume = &dressing->material_overrides[body];
        *costume = dressing->material_overrides[scene->bodies.items[body].parent];
        // In the set of eight, the first colour is the subject's.
        bool is_own = json_is_array(ghosts->color);
        if (number && !costume->root_body)
            *costume = (MaterialOverride){1 - ghosts->opacity, name_list_count(ghosts->color) > 0,
                                          color_in_turn(ghosts->color, number - is_own), body};
    }
    free(named.items);
    return found;
}

static bool add_trails(Decorations *dressing, const Clip *clip, int subject, Report *report) {
    const Scene *scene = clip->replay->scene;
    const TrailSettings *trails = &clip->settings.trails;
    Bodies bodies = {0};
    bool found = find_named(clip, "trails", trails->entities, &bodies, report);
    if (json_is_true(trails->entities))
        add_leads(scene, subject, &bodies);
    EACH (body, bodies) {
        Emitter trail = emitter_default(*body, EFFECT_TRAIL);
        double size = scene_body_size(scene, *body);
        trail.color = color_in_turn(trails->color, dressing->trails.count);
        trail.size = number_or(trails->width, size > 0 ? size / 16 : trail.size);
        trail.lifetime_seconds = trails->seconds;
        trail.local_position = box_centre(scene_body_bounds(scene, *body));
        PUSH(dressing->trails, trail);
    }
    free(bodies.items);
    return found;
}

// A tag matches what else marks its entity out.
static Vec3 tag_color(const Decorations *dressing, const Scene *scene, int body) {
    if (dressing->material_overrides[body].is_tinted)
        return dressing->material_overrides[body].tint;
    EACH (trail, dressing->trails) {
        if (trail->body == body)
            return trail->color;
    }
    EACH (emitter, scene->emitters) {
        if (emitter->body == body && emitter->is_stand_in)
            return emitter->color;
    }
    return rt_color_from_palette(dressing->name_tags.count);
}

static bool add_tags(Decorations *dressing, const Clip *clip, int subject, Report *report) {
    const Scene *scene = clip->replay->scene;
    const json_t *wanted = clip->settings.overlays.name_tags;
    Bodies bodies = {0};
    bool found = find_named(clip, "overlays", wanted, &bodies, report);
    if (json_is_true(wanted)) {
        add_leads(scene, subject, &bodies);
        size_t leads = bodies.count;
        for (int body = 1; body < (int)scene->bodies.count; body++) {
            bool is_new = rt_properties_get_text(props_of(scene, body), "label") != NULL;
            for (size_t i = 0; is_new && i < leads; i++)
                is_new = bodies.items[i] != body;
            if (is_new)
                PUSH(bodies, body);
        }
    }
    EACH (body, bodies) {
        const char *label = rt_properties_get_text(props_of(scene, *body), "label");
        NameTag tag = {*body, label ? label : scene->bodies.items[*body].name,
                       tag_color(dressing, scene, *body)};
        PUSH(dressing->name_tags, tag);
    }
    free(bodies.items);
    return found;
}

static void release_dressing(void *value) {
    Decorations *dressing = value;
    free(dressing->material_overrides);
    free(dressing->trails.items);
    free(dressing->name_tags.items);
}

static void release_lut(void *lut) {
    lut_free(lut);
}

static const Lut *lut_of(const Clip *clip, Report *report) {
    const char *path = clip->settings.look.lut_path;
    bool is_new;
    Lut *lut = result_cache_get(clip->result_cache, rt_format("lut %s", path),
                                (CachedResultType){sizeof(Lut), release_lut}, &is_new);
    return !is_new || lut_load(path, lut, report) ? lut : NULL;
}

bool decorations_for_clip(Decorations *dressing, const Clip *clip, int subject, Report *report) {
    static const char *const paths[] = {"ghosts", "trails", "overlays.tags", NULL};
    char *key = clip_cache_key(clip, paths, "dressing %d %d%d%d", subject,
                               clip_inherits_across_replays(clip, "ghosts"),
                               clip_inherits_across_replays(clip, "trails"),
                               clip_inherits_across_replays(clip, "overlays"));
    bool is_new;
    Decorations *shared =
        result_cache_get(clip->result_cache, key,
                         (CachedResultType){sizeof(Decorations), release_dressing}, &is_new);
    if (is_new) {
        shared->material_overrides =
            rt_alloc(clip->replay->scene->bodies.count, sizeof(MaterialOverride));
        if (!dress_ghosts(shared, clip, report) || !add_trails(shared, clip, subject, report) ||
            !add_tags(shared, clip, subject, report))
            return false;
    }
    *dressing = *shared;
    if (!overlay_settings_check(clip, report))
        return false;
    if (!clip->settings.look.lut_path)
        return true;
    dressing->lut = lut_of(clip, report);
    return dressing->lut || rt_fail_in(report, "look.lut");
}
