#include "scene/finish.h"

#include "base/choice.h"
#include "base/color.h"
#include "scene/effects.h"
#include "take/members.h"

static void finish_surface(Material *material, const Bytes *props) {
    double metallic = rt_props_number(props, "metallic", NAN);
    double roughness = rt_props_number(props, "roughness", NAN);
    if (isnan(metallic) && isnan(roughness))
        return;
    if (!isnan(metallic))
        material->metallic = clamp(metallic, 0, 1);
    if (!isnan(roughness) || material->specular == 0)
        material->roughness = isnan(roughness) ? 0.35 : clamp(roughness, 0, 1);
    material->specular = 1;
}

void finish_part(Part *part, const Bytes *props, Vec3 color) {
    Material *material = &part->material;
    rt_color_parse(rt_props_text(props, "color"), &color);
    double opacity = clamp(rt_props_number(props, "opacity", 1), 0, 1);
    double glow = clamp(rt_props_number(props, "glow", 0), 0, 1e4);
    material->color = vec_times(material->color, color);
    material->unlit |= rt_props_flag(props, "unlit", false);
    part->billboard |= rt_props_flag(props, "billboard", false);
    finish_surface(material, props);
    if (glow > 0) {
        material->glow = vec_scale(material->color, glow);
        material->maps[MAP_GLOW] = material->maps[MAP_COLOR];
    }
    if (opacity < 1) {
        if (material->alpha == ALPHA_OPAQUE)
            material->opacity = 1; // an opaque material's own alpha means nothing
        material->opacity *= opacity;
        material->alpha = material->alpha == ALPHA_ADD ? ALPHA_ADD : ALPHA_BLEND;
    }
}

void finish_picture(Kits *kits, Part *part, const Bytes *props) {
    const char *name = rt_props_text(props, "image");
    if (!name)
        return;
    const Scene *scene = kits->scene;
    Map *map = &part->material.maps[MAP_COLOR];
    *map = kits_picture(kits, name, &part->material.alpha);
    map->pixelated = rt_props_flag(props, "pixelated", false);
    part->sheet =
        (Sheet){(int)clamp(rt_props_number(props, "sheet.columns", 1), 1, 4096),
                (int)clamp(rt_props_number(props, "sheet.rows", 1), 1, 4096),
                clamp(rt_props_number(props, "sheet.fps", 10), 0, 1000),
                rt_take_find(scene->take, KIND_ANIMATION, scene->bodies.items[part->body].name)};
    if (rt_props_flag(props, "reversed", false)) {
        part->local.x = vec_scale(part->local.x, -1);
        part->local.z = vec_scale(part->local.z, -1);
    }
}

static void add_lamp(Scene *scene, int body, const Bytes *props) {
    Vec3 color = UNIT_SCALE;
    bool has_color = rt_color_parse(rt_props_text(props, "light.color"), &color);
    double range = rt_props_number(props, "light.range", 0);
    double cone = clamp(rt_props_number(props, "light.cone", 0), 0, 180) * RADIANS_PER_DEGREE;
    double intensity =
        rt_props_number(props, "light.intensity", has_color || range > 0 || cone > 0 ? 5 : 0);
    if (!(intensity > 0))
        return;
    color = vec_scale(color, intensity);
    const Affine ahead = {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}};
    PUSH(scene->lamps, (Lamp){body,
                              -1,
                              ahead,
                              {cone > 0 ? LIGHT_SPOT : LIGHT_POINT, color,
                               range > 0 ? range : light_reach(color), 0.35 * cone, 0.5 * cone}});
}

void finish_fittings(Scene *scene, int body, const Bytes *props) {
    add_lamp(scene, body, props);
    int kind = rt_choice_place(EFFECT_NAMES, rt_props_text(props, "effect.kind"));
    if (kind < 0)
        return;
    Emitter emitter = emitter_usual(body, (EffectKind)kind);
    rt_color_parse(rt_props_text(props, "effect.color"), &emitter.color);
    emitter.size = fmax(rt_props_number(props, "effect.size", emitter.size), 0);
    emitter.seconds =
        clamp(rt_props_number(props, "effect.seconds", emitter.seconds), 0.01, MAX_EFFECT_SECONDS);
    PUSH(scene->emitters, emitter);
}
