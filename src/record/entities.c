// Declaring entities, and reusing those that the game has released.
#include <string.h>

#include "record/recorder.h"

// MAX_ENTITY_DEPTH counts the entity itself, so a take may have one ancestor more than this.
enum { MAX_ANCESTORS = MAX_ENTITY_DEPTH - 2 };

static EntityRecordingState *entity_state(const RetakeRecorder *recorder, RetakeId id) {
    return &definition_state(recorder, id)->entity;
}

DefinitionState *rt_recorder_find_entity(RetakeRecorder *recorder, RetakeId id) {
    if (id < recorder->definitions.count) {
        DefinitionState *definition = definition_state(recorder, id);
        if (definition->kind == KIND_ENTITY && !definition->entity.is_released)
            return definition;
    }
    rt_fail(&recorder->last_error, "%u is not the id of an entity, or was released", (unsigned)id);
    return NULL;
}

// The public enums start with a "none", which the lists of names lack.
static bool encode_choices(const RetakeEntity *entity, Bytes *properties, Report *report) {
    const int shape = (int)entity->shape;
    if (shape && !rt_properties_put_choice(properties, "shape", rt_shape_names, shape - 1))
        return rt_fail(report, "shape is %d, which is no RetakeShape", shape);
    const int effect = (int)entity->effect.kind;
    if (effect && !rt_properties_put_choice(properties, "effect.kind", rt_effect_names, effect - 1))
        return rt_fail(report, "effect.kind is %d, which is no RetakeEffectKind", effect);
    return true;
}

static bool check_conflicting_fields(const RetakeEntity *entity, const Bytes *properties,
                                     Report *report) {
    const bool has_model = rt_properties_get_text(properties, "model") != NULL;
    if (has_model && (entity->shape || vec_length(entity->size) > 0))
        return rt_fail(report, "a model has no shape or size; resize it with retake_record_scale");
    if (has_model && rt_properties_get_text(properties, "image"))
        return rt_fail(report, "an image is for a shape; a model has its own");
    if (rt_properties_get_text(properties, "joint") && rt_properties_get_text(properties, "socket"))
        return rt_fail(report, "give either a joint or a socket, not both");
    const RetakeEffectKind effect = entity->effect.kind;
    if (entity->particles && effect != RETAKE_EFFECT_PARTICLES && effect != RETAKE_EFFECT_BEAM)
        return rt_fail(report, "particles are for RETAKE_EFFECT_PARTICLES and RETAKE_EFFECT_BEAM");
    if (effect == RETAKE_EFFECT_BEAM && !rt_properties_get_text(properties, "effect.to"))
        return rt_fail(report, "a beam needs particles->to, the entity at its other end");
    return true;
}

static bool encode_parent(RetakeRecorder *recorder, RetakeId parent_id, Bytes *properties) {
    const DefinitionState *parent = rt_recorder_find_entity(recorder, parent_id);
    if (!parent)
        return rt_fail_in(&recorder->last_error, "parent");
    if (parent->entity.depth + 1 > MAX_ANCESTORS)
        return rt_fail(&recorder->last_error, "its parents go over %d deep", MAX_ANCESTORS);
    rt_properties_put_text(properties, "parent", parent->name);
    return true;
}

static bool encode_transparency(double transparency, const char *opacity_key, Bytes *properties,
                                Report *report) {
    if (!(transparency >= 0 && transparency <= 1))
        return rt_fail(report, "transparency is %g, not from 0 to 1", transparency);
    if (transparency > 0)
        rt_properties_put_number(properties, opacity_key, 1 - transparency);
    return true;
}

static bool encode_entity(RetakeRecorder *recorder, const RetakeEntity *entity, Bytes *properties) {
    Report *report = &recorder->last_error;
    if (!encode_choices(entity, properties, report))
        return false;
    PublicEntity whole = {.entity = *entity};
    if (entity->particles)
        whole.particles = *entity->particles;
    if (!rt_properties_encode(properties, rt_entity_settings, &whole, true, report) ||
        !encode_transparency(entity->transparency, "opacity", properties, report) ||
        !encode_transparency(whole.particles.transparency, "effect.opacity", properties, report) ||
        !check_conflicting_fields(entity, properties, report))
        return false;
    if (entity->parent && !encode_parent(recorder, entity->parent, properties))
        return false;
    rt_axes_convert_properties(recorder->axes, properties);
    return true;
}

// A key that two declarations share only if they are identical: two letters for each byte of the
// properties, and then the name.
static Bytes make_declaration_key(const char *name, const Bytes *properties) {
    Bytes key = {.has_failed = properties->has_failed};
    for (size_t i = 0; i < properties->count; i++) {
        const uint8_t byte = properties->items[i];
        const char letters[] = {(char)('a' + byte / 16), (char)('a' + byte % 16)};
        rt_bytes_put(&key, letters, sizeof letters);
    }
    rt_bytes_put(&key, " ", 1);
    rt_bytes_put_text(&key, name);
    return key;
}

// The text of `name`, followed by a number such as " (2)" if another entity has that name.
static Bytes make_unique_name(RetakeRecorder *recorder, const char *name) {
    const RetakeId namesake = rt_recorder_find(recorder, KIND_ENTITY, name);
    Bytes unique_name = {0};
    rt_bytes_put_text(&unique_name, name);
    while (!unique_name.has_failed &&
           rt_recorder_find(recorder, KIND_ENTITY, (const char *)unique_name.items)) {
        EntityRecordingState *first_with_name = entity_state(recorder, namesake);
        first_with_name->namesake_count++;
        char suffix[sizeof " (4294967295)"];
        snprintf(suffix, sizeof suffix, " (%u)", first_with_name->namesake_count + 1);
        unique_name.count = strlen(name);
        rt_bytes_put_text(&unique_name, suffix);
    }
    return unique_name;
}

// Takes an entity off the free list that `head` starts.
static RetakeId reuse_released_entity(RetakeRecorder *recorder, EntityRecordingState *head) {
    const RetakeId id = head->first_free;
    EntityRecordingState *entity = entity_state(recorder, id);
    head->first_free = entity->next_free;
    entity->is_released = false;
    entity->is_absent = entity->depth == 0; // as in define_entity
    // It keeps its track, so its first pose must undo the scale and the spin of its last life.
    entity->pending_flags = entity->ever_set_flags;
    entity->pending_scale = (Vec3){1, 1, 1};
    entity->pending_spin = (Vec3){0};
    return id;
}

static RetakeId define_entity(RetakeRecorder *recorder, const char *name, RetakeId parent,
                              const Bytes *properties) {
    Bytes unique_name = make_unique_name(recorder, name);
    RetakeId id = 0;
    if (unique_name.has_failed)
        rt_recorder_fail_out_of_memory(recorder);
    else
        id = rt_recorder_define(recorder, KIND_ENTITY, (const char *)unique_name.items, properties);
    rt_bytes_free(&unique_name);
    if (!id)
        return 0;
    EntityRecordingState *entity = entity_state(recorder, id);
    entity->frame = rt_axes_entity_frame(recorder->axes, properties);
    entity->depth = parent ? entity_state(recorder, parent)->depth + 1 : 0;
    // A root is absent until its first pose. A child counts as present without one.
    entity->is_absent = !parent;
    return id;
}

static RetakeId reuse_or_define_entity(RetakeRecorder *recorder, const char *name, RetakeId parent,
                                       const Bytes *properties, const char *declaration_key) {
    const int found_id = rt_name_map_find(&recorder->entities_by_declaration, declaration_key);
    const RetakeId first_identical = found_id < 0 ? 0 : (RetakeId)found_id;
    if (first_identical && entity_state(recorder, first_identical)->first_free)
        return reuse_released_entity(recorder, entity_state(recorder, first_identical));
    const RetakeId id = define_entity(recorder, name, parent, properties);
    if (!id)
        return 0;
    entity_state(recorder, id)->first_identical = first_identical ? first_identical : id;
    if (!first_identical &&
        !rt_name_map_try_set(&recorder->entities_by_declaration, declaration_key, (int)id)) {
        rt_recorder_fail_out_of_memory(recorder);
        return 0;
    }
    return id;
}

static RetakeId declare_entity(RetakeRecorder *recorder, const RetakeEntity *entity) {
    const char *name = entity->name && *entity->name ? entity->name : "entity";
    if (!rt_check_text(name, "an entity's name", &recorder->last_error))
        return 0;
    Bytes properties = {0};
    if (!encode_entity(recorder, entity, &properties)) {
        rt_fail_in(&recorder->last_error, "%s", name);
        rt_bytes_free(&properties);
        return 0;
    }
    Bytes key = make_declaration_key(name, &properties);
    RetakeId id = 0;
    if (key.has_failed)
        rt_recorder_fail_out_of_memory(recorder);
    else
        id = reuse_or_define_entity(recorder, name, entity->parent, &properties,
                                    (const char *)key.items);
    rt_bytes_free(&key);
    rt_bytes_free(&properties);
    return id;
}

RetakeId retake_declare_entity(RetakeRecorder *recorder, const RetakeEntity *entity) {
    static const RetakeEntity default_entity;
    if (!is_recording(recorder))
        return 0;
    const RetakeId id = declare_entity(recorder, entity ? entity : &default_entity);
    if (!id)
        rt_recorder_fail(recorder, RETAKE_DROPPED);
    return id;
}

RetakeStatus retake_release_entity(RetakeRecorder *recorder, RetakeId entity) {
    const RetakeStatus status = retake_record_gone(recorder, entity);
    if (status != RETAKE_OK)
        return status;
    EntityRecordingState *state = entity_state(recorder, entity);
    EntityRecordingState *head = entity_state(recorder, state->first_identical);
    state->is_released = true;
    state->next_free = head->first_free;
    head->first_free = entity;
    return RETAKE_OK;
}
