// Adds a kart and its wheels to a take, as entities that move by the kart's recorded states.
//
// The game records the position of the physics body, which rides on the suspension. The *ride
// height* is how far that is above the road at rest: the mean length of the suspension in the first
// state.
#include "import/stk/kart_model.h"

static const double FULL_LOCK_DEGREES = 30; // of the front wheels, at full steering

int stk_declare_model_entity(TakeBuilder *take, const char *name, const Model *model) {
    char *asset_name = rt_format("%s.glb", name);
    take_builder_add_model(take, asset_name, model);
    int entity = take_builder_find_or_add(take, KIND_ENTITY, name);
    rt_properties_put_text(take_builder_props(take, entity), "model", asset_name);
    free(asset_name);
    return entity;
}

static void add_body_rows(TakeBuilder *take, const StkKart *kart, int entity) {
    for (size_t i = 0; i < kart->states.count; i++) {
        const KartState *state = &kart->states.items[i];
        bool was_rescued = i > 0 && kart_was_rescued(&kart->states.items[i - 1], state);
        double *row =
            take_builder_open_row(take, entity, state->time, was_rescued ? ROW_FLAG_TELEPORT : 0);
        row_set_vector(row, POSE_POSITION, stk_convert_vector(state->position));
        row_set_rotation(row, stk_convert_rotation(state->rotation));
    }
}

// Poses the driver by holding the steering animation at the time that matches the steering.
static void add_driver_animation(TakeBuilder *take, const StkKart *kart) {
    int animation_name_id =
        take_builder_find_or_add(take, KIND_INTERNED_NAME, STEER_ANIMATION_NAME);
    int track = take_builder_find_or_add(take, KIND_ANIMATION, kart->name);
    EACH (state, kart->states) {
        double *row = take_builder_open_row(take, track, state->time, 0);
        row_set_number(row, ANIMATION_CURRENT + PLAYBACK_CLIP, animation_name_id);
        row_set_number(row, ANIMATION_CURRENT + PLAYBACK_TIME,
                       STEER_ANIMATION_MIDPOINT_SECONDS * (1 + clamp(state->steering, -1, 1)));
        row_set_number(row, ANIMATION_CURRENT + PLAYBACK_ONCE, 1);
    }
}

// The wheel rolls, steers, and rides the suspension.
static void add_wheel(TakeBuilder *take, const StkKart *kart, KartWheel which,
                      const WheelModel *wheel, double ride_height) {
    char *name = rt_format("%s-%s", kart->name, kart_wheel_names[which]);
    int entity = stk_declare_model_entity(take, name, &wheel->model);
    rt_properties_put_text(take_builder_props(take, entity), "parent", kart->name);
    free(name);
    // With this offset, all the wheels are on the road at rest, even if their suspensions differ.
    double rest_offset = kart->states.items[0].suspension_length[which] - ride_height;
    double roll_radians = 0;
    for (size_t i = 0; i < kart->states.count; i++) {
        const KartState *state = &kart->states.items[i];
        if (i > 0) {
            const KartState *previous = &kart->states.items[i - 1];
            double distance = (state->speed + previous->speed) / 2 * (state->time - previous->time);
            roll_radians = remainder(roll_radians + distance / wheel->radius, 2 * PI);
        }
        double steer_radians = 0;
        if (kart_wheel_is_front(which))
            steer_radians = -state->steering * FULL_LOCK_DEGREES * RADIANS_PER_DEGREE;
        Quat steer = rt_quat_from_rotation_vector((Vec3){0, steer_radians, 0});
        Quat roll = rt_quat_from_rotation_vector((Vec3){roll_radians, 0, 0});
        Vec3 suspension_offset = {0, rest_offset - state->suspension_length[which], 0};
        double degrees_per_second = state->speed / wheel->radius / RADIANS_PER_DEGREE;
        double *row = take_builder_open_row(take, entity, state->time, 0);
        row_set_vector(row, POSE_POSITION, vec_add(wheel->position, suspension_offset));
        row_set_rotation(row, quat_mul(steer, roll));
        row_set_vector(row, ENTITY_SPIN, quat_rotate(steer, (Vec3){degrees_per_second, 0, 0}));
    }
}

// `body_offset` is the height of the body's model in the kart's space.
static KartEffectOrigins find_effect_origins(const KartModel *model, double body_offset,
                                             double ride_height) {
    static const KartWheel rear_wheels[KART_SIDE_COUNT] = {
        [KART_SIDE_RIGHT] = WHEEL_REAR_RIGHT, [KART_SIDE_LEFT] = WHEEL_REAR_LEFT};
    const double road_clearance = 0.035; // so that skid marks do not sink into the road
    KartEffectOrigins origins;
    for (int side = 0; side < KART_SIDE_COUNT; side++) {
        const WheelModel *wheel = &model->wheels[rear_wheels[side]];
        Vec3 tyre = wheel->position;
        if (wheel->radius == 0) // the kart has no such wheel
            tyre = (Vec3){side == KART_SIDE_LEFT ? 0.3 : -0.3, 0, 0.7 * model->body_bounds.min.z};
        origins.rear_tyres[side] = (Vec3){tyre.x, road_clearance - ride_height, tyre.z};
        origins.exhausts[side] = vec_add(model->exhausts[side], (Vec3){0, body_offset, 0});
    }
    return origins;
}

static bool is_installed(const KartOptions *options, const char *name) {
    char *folder = name ? stk_find_in_roots(options->folders, "karts", name) : NULL;
    const bool is_found = folder != NULL;
    free(folder);
    return is_found;
}

// Returns the name of the kart that is drawn in its place, or NULL.
static const char *load_model(KartModel *model, const StkKart *kart, const KartOptions *options) {
    static const char default_kart[] = "tux"; // as in the game
    Report *report = options->report;
    const char *chosen = json_string_value(json_object_get(options->models, kart->name));
    const char *name = is_installed(options, chosen) ? chosen : kart->name;
    if (kart_model_read(model, name, kart->hue, options))
        return name == chosen ? chosen : NULL;
    char *cause = rt_copy_text(report->message);
    const bool has_default = kart_model_read(model, default_kart, kart->hue, options);
    if (has_default) {
        rt_warn(report,
                "the kart \"%s\" is drawn as %s: %s; --model %s=KART chooses another installed one",
                name, default_kart, cause, kart->name);
    } else {
        rt_warn(report, "the kart \"%s\" gets a stand-in: %s", name, cause);
        *model = kart_model_build_stand_in();
        model->engine = stk_read_engine(NULL);
    }
    free(cause);
    return name == chosen ? chosen : NULL;
}

// They are an entity of their own, so that their beams do not count towards the kart's size.
static void add_headlights(TakeBuilder *take, const StkKart *kart, const Model *headlights,
                           double body_offset) {
    char *name = rt_format("%s-headlights", kart->name);
    const int entity = stk_declare_model_entity(take, name, headlights);
    free(name);
    rt_properties_put_text(take_builder_props(take, entity), "parent", kart->name);
    row_set_vector(take_builder_open_row(take, entity, kart->states.items[0].time, 0),
                   POSE_POSITION, (Vec3){0, body_offset, 0});
}

int stk_add_kart(TakeBuilder *take, const StkKart *kart, const KartOptions *options) {
    KartModel model;
    const char *replacement = load_model(&model, kart, options);
    const double *lengths = kart->states.items[0].suspension_length;
    double ride_height = (lengths[0] + lengths[1] + lengths[2] + lengths[3]) / WHEEL_COUNT;
    // SuperTuxKart adds the model's lowest Y where one would expect it subtracted, and this matches
    // it.
    double body_offset = model.body_bounds.min.y - ride_height;
    model.body.nodes.items[0].local_transform.origin.y = body_offset;

    int entity = stk_declare_model_entity(take, kart->name, &model.body);
    if (model.body.animations.count)
        add_driver_animation(take, kart);
    if (kart->player_name)
        rt_properties_put_text(take_builder_props(take, entity), "label", kart->player_name);
    if (replacement)
        rt_properties_put_text(take_builder_props(take, entity), "type", replacement);
    add_body_rows(take, kart, entity);
    if (model.headlights.nodes.count)
        add_headlights(take, kart, &model.headlights, body_offset);
    for (KartWheel wheel = 0; wheel < WHEEL_COUNT; wheel++) {
        if (model.wheels[wheel].model.primitives.count)
            add_wheel(take, kart, wheel, &model.wheels[wheel], ride_height);
    }
    KartEffectOrigins origins = find_effect_origins(&model, body_offset, ride_height);
    stk_add_effects(take, kart, &origins);
    const StkSounds sounds = {take, options->folders, options->report};
    stk_add_kart_loops(&sounds, kart, entity, model.engine, options->difficulty);
    kart_model_free(&model);
    return entity;
}
