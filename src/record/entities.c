// Declaring entities, and using again those that the game has released.
#include <string.h>

#include "record/recorder.h"

DefinitionState *rt_recorder_entity(RetakeRecorder *recorder, RetakeId entity) {
    if (entity < recorder->definitions.count &&
        recorder->definitions.items[entity].kind == KIND_ENTITY &&
        !recorder->definitions.items[entity].entity.released)
        return &recorder->definitions.items[entity];
    rt_fail(&recorder->last_error, "%u is not the id of an entity, or was released",
            (unsigned)entity);
    return NULL;
}

static bool describe_entity(RetakeRecorder *recorder, const RetakeEntity *entity, Bytes *props) {
    Report *report = &recorder->last_error;
    if (entity->shape &&
        !rt_properties_put_choice(props, "shape", rt_shape_names, (int)entity->shape - 1))
        return rt_fail(report, "shape is %d, which is no RetakeShape", (int)entity->shape);
    int effect = (int)entity->effect.kind;
    if (effect && !rt_properties_put_choice(props, "effect.kind", rt_effect_names, effect - 1))
        return rt_fail(report, "effect.kind is %d, which is no RetakeEffectKind", effect);
    if (!(entity->transparency >= 0 && entity->transparency <= 1))
        return rt_fail(report, "transparency is %g, not from 0 to 1", entity->transparency);
    if (!rt_properties_encode(props, rt_entity_settings, entity, true, report))
        return false;
    if (rt_properties_get_text(props, "model") && (entity->shape || vec_length(entity->size) > 0))
        return rt_fail(report, "a model has no shape or size; resize it with retake_record_scale");
    if (rt_properties_get_text(props, "model") && rt_properties_get_text(props, "image"))
        return rt_fail(report, "an image is for a shape; a model has its own");
    int nodes = (rt_properties_get_text(props, "joint") != NULL) +
                (rt_properties_get_text(props, "socket") != NULL);
    if (nodes > 1)
        return rt_fail(report, "give either a joint or a socket, not both");
    if (entity->transparency > 0)
        rt_properties_put_number(props, "opacity", 1 - entity->transparency);
    const DefinitionState *parent =
        entity->parent ? rt_recorder_entity(recorder, entity->parent) : NULL;
    if (parent && parent->entity.depth + 1 >= MAX_ENTITY_DEPTH - 1)
        return rt_fail(report, "its parents go over %d deep", MAX_ENTITY_DEPTH - 2);
    if (parent)
        rt_properties_put_text(props, "parent", parent->name);
    rt_axes_convert_properties(recorder->axes, props);
    return parent || !entity->parent || rt_fail_in(report, "parent");
}

// `wanted`, or else that with a number. The text is held in `name`.
static const char *free_name(RetakeRecorder *recorder, const char *wanted, Bytes *name) {
    const NameMap *names = &recorder->names[KIND_ENTITY];
    int first = rt_name_map_find(names, wanted);
    rt_bytes_put_text(name, wanted);
    while (!name->has_failed && rt_name_map_find(names, (const char *)name->items) >= 0) {
        char number[16];
        snprintf(number, sizeof number, " (%u)",
                 ++recorder->definitions.items[first].entity.namesakes + 1);
        name->count = strlen(wanted);
        rt_bytes_put_text(name, number);
    }
    return name->has_failed ? NULL : (const char *)name->items;
}

// The whole declaration as text: its properties in letters, and then its name.
static const char *spell_out(const char *wanted, const Bytes *props, Bytes *text) {
    for (size_t i = 0; i < props->count; i++)
        rt_bytes_put(
            text,
            (const char[]){(char)('a' + props->items[i] / 16), (char)('a' + props->items[i] % 16)},
            2);
    rt_bytes_put(text, " ", 1);
    rt_bytes_put_text(text, wanted);
    return text->has_failed || props->has_failed ? NULL : (const char *)text->items;
}

// It keeps its track, so the scale and spin of its last life are undone with its first pose.
static RetakeId take_spare(DefinitionState *known, RetakeId eldest) {
    RetakeId id = known[eldest].entity.spare;
    known[eldest].entity.spare = known[id].entity.next_spare;
    known[id].entity.released = false;
    known[id].entity.absent = known[id].entity.depth == 0;
    known[id].entity.held = known[id].entity.given;
    known[id].entity.scale = (Vec3){1, 1, 1};
    known[id].entity.spin = (Vec3){0};
    return id;
}

static RetakeId add_entity(RetakeRecorder *recorder, const char *wanted, RetakeId parent,
                           const char *declaration, Bytes *props) {
    int eldest = rt_name_map_find(&recorder->declarations, declaration);
    if (eldest > 0 && recorder->definitions.items[eldest].entity.spare)
        return take_spare(recorder->definitions.items, (RetakeId)eldest);
    CoordinateFrame frame = rt_axes_entity_frame(recorder->axes, props);
    Bytes name = {0};
    RetakeId id = free_name(recorder, wanted, &name)
                      ? rt_recorder_define(recorder, KIND_ENTITY, (const char *)name.items, props)
                      : rt_recorder_out_of_memory(recorder);
    rt_bytes_free(&name);
    if (!id)
        return 0;
    DefinitionState *known = recorder->definitions.items;
    known[id].entity.frame = frame;
    known[id].entity.depth = parent ? known[parent].entity.depth + 1 : 0;
    known[id].entity.absent = !parent;
    known[id].entity.eldest = eldest > 0 ? (RetakeId)eldest : id;
    return eldest > 0 || rt_name_map_try_set(&recorder->declarations, declaration, (int)id)
               ? id
               : rt_recorder_out_of_memory(recorder);
}

RetakeId retake_declare_entity(RetakeRecorder *recorder, const RetakeEntity *entity) {
    if (!is_recording(recorder))
        return 0;
    static const RetakeEntity bare;
    if (!entity)
        entity = &bare;
    const char *wanted = entity->name && *entity->name ? entity->name : "entity";
    Bytes props = {0}, text = {0};
    RetakeId id = 0;
    if (rt_check_text(wanted, "an entity's name", &recorder->last_error) &&
        (describe_entity(recorder, entity, &props) ||
         rt_fail_in(&recorder->last_error, "%s", wanted)) &&
        (spell_out(wanted, &props, &text) || rt_recorder_out_of_memory(recorder)))
        id = add_entity(recorder, wanted, entity->parent, (const char *)text.items, &props);
    rt_bytes_free(&props);
    rt_bytes_free(&text);
    rt_recorder_outcome(recorder, id != 0);
    return id;
}

RetakeStatus retake_release_entity(RetakeRecorder *recorder, RetakeId entity) {
    RetakeStatus status = retake_record_gone(recorder, entity);
    if (status != RETAKE_OK)
        return status;
    DefinitionState *known = recorder->definitions.items,
                    *eldest = &known[known[entity].entity.eldest];
    known[entity].entity.released = true;
    known[entity].entity.next_spare = eldest->entity.spare;
    eldest->entity.spare = entity;
    return RETAKE_OK;
}
