// Writes the poses, animations and appearance of a figure's parts, frame by frame.
#include "import/quake3/figure.h"

#include "import/quake3/effects.h"
#include "import/quake3/item_table.h"
#include "import/quake3/tracks.h"

static const double HASTE_SPEED = 1.5, INVISIBLE_OPACITY = 0.12;

// ---- Declarations

static int add_part(QuakeImport *import, int root, const char *suffix, int model, int parent,
                    const char *socket) {
    char *name = rt_format("%s-%s", take_builder_item_name(import->take, root), suffix);
    const int entity = quake_add_entity(import, name, model, parent);
    free(name);
    if (socket)
        rt_properties_put_text(take_builder_props(import->take, entity), "socket", socket);
    return entity;
}

static Figure *create_figure(QuakeImport *import, int root, Character *character, int head) {
    Figure *figure = rt_alloc(1, sizeof *figure);
    *figure = (Figure){.character = character, .root = root, .head_assets = {head, -1, -1}};
    const int legs = add_part(
        import, root, "legs",
        character_use_part(import, character, PART_LEGS, SHELL_NONE, LEGS_IDLE), root, NULL);
    const int torso =
        add_part(import, root, "torso",
                 character_use_part(import, character, PART_TORSO, SHELL_NONE, TORSO_STAND), legs,
                 "tag_torso");
    figure->parts[PART_LEGS] = legs;
    figure->parts[PART_TORSO] = torso;
    figure->head = add_part(import, root, "head", head, torso, "tag_head");
    return figure;
}

Figure *figure_find(QuakeImport *import, int root, int client, int snapshot) {
    Character *character = character_of_client(import, client, snapshot);
    if (!character)
        return NULL;
    const int head = quake_head_asset(import, client, snapshot, SHELL_NONE);
    char *key = rt_format("%d %d %s/%s", root, head, character->model_name, character->skin_name);
    int index = rt_name_map_find(&import->figure_indices, key);
    if (index < 0) {
        index = (int)import->figures.count;
        Figure *figure = create_figure(import, root, character, head);
        PUSH(import->figures, figure);
        rt_name_map_set(&import->figure_indices, key, index);
    }
    free(key);
    return import->figures.items[index];
}

void figure_end(QuakeImport *import, Figure *figure, double time) {
    const int entities[] = {figure->parts[PART_LEGS],
                            figure->parts[PART_TORSO],
                            figure->head,
                            figure->weapon,
                            figure->shadow,
                            figure->flag,
                            figure->quad_light};
    for (size_t i = 0; i < COUNT_OF(entities); i++)
        quake_end_entity(import, entities[i], time);
}

// ---- Animation

static const PlayerAnimation *animation_of(const Figure *figure, PartPlayback playback) {
    return &figure->character->animation_set.animations[animation_number(playback.value)];
}

// An animation's first frame is blended in over the time of one frame, and only then does it play.
static double clip_seconds(const Figure *figure, PartPlayback playback) {
    return fmax(playback.seconds - animation_of(figure, playback)->frame_seconds, 0);
}

static void set_playback(QuakeImport *import, const Figure *figure, double *row, size_t slot,
                         PartPlayback playback) {
    row_set_number(
        row, slot + PLAYBACK_CLIP,
        take_builder_find_or_add(import->take, KIND_INTERNED_NAME,
                                 player_animation_name(animation_number(playback.value))));
    row_set_number(row, slot + PLAYBACK_TIME,
                   round_to_decimals(clip_seconds(figure, playback), 1e4));
    row_set_number(row, slot + PLAYBACK_ONCE, !animation_of(figure, playback)->loops);
}

// `previous` is the animation that fades out from this row, or NULL.
static void add_animation_row(QuakeImport *import, const Figure *figure, int entity, double time,
                              PartPlayback current, const PartPlayback *previous) {
    double *row = quake_open_row(import, KIND_ANIMATION, entity, time);
    if (!row)
        return;
    set_playback(import, figure, row, ANIMATION_CURRENT, current);
    if (previous)
        set_playback(import, figure, row, ANIMATION_PREVIOUS, *previous);
    row_set_number(row, ANIMATION_FADE, previous ? 1 : 0);
}

static void animate_part(QuakeImport *import, Figure *figure, AnimatedPart part, int value,
                         const FigureFrame *input) {
    const double time = quake_time(import, input->snapshot);
    const QuakeEntityState *state = input->frame->state;
    PartPlayback *playback = &figure->playbacks[part];
    const int entity = figure->parts[part];
    if (!input->previous) { // whoever is first seen dead has fallen already
        const double long_ago = 10;
        *playback = (PartPlayback){.value = value,
                                   .seconds = state->flags & QUAKE_FLAG_DEAD ? long_ago : 0};
        add_animation_row(import, figure, entity, time, *playback, NULL);
        return;
    }
    playback->seconds += (time - quake_time(import, input->snapshot - 1)) *
                         (state->powerups >> POWERUP_HASTE & 1 ? HASTE_SPEED : 1);
    const PartPlayback before = *playback;
    if (value == before.value) {
        add_animation_row(import, figure, entity, time, *playback, NULL);
        return;
    }
    *playback = (PartPlayback){.value = value};
    add_animation_row(import, figure, entity, time, *playback, &before);
    if (input->snapshot == demo_last_snapshot(import->segment.demo))
        return;
    // The cross-fade ends before the next snapshot, at which another may begin.
    const double fade_seconds = fmin(animation_of(figure, *playback)->frame_seconds,
                                     0.9 * (quake_time(import, input->snapshot + 1) - time));
    add_animation_row(import, figure, entity, time + fade_seconds, *playback, NULL);
}

static Affine tag_transform(const Figure *figure, AnimatedPart part, const char *tag_name) {
    const PlayerAnimation *animation = animation_of(figure, figure->playbacks[part]);
    const int step =
        (int)lround(clip_seconds(figure, figure->playbacks[part]) / animation->frame_seconds);
    const Transform tag = md3_tag(figure->character->parts[part].md3, tag_name,
                                  player_animation_frame(animation, step));
    return rt_affine_compose(tag.position, tag.rotation, UNIT_SCALE);
}

static Vec3 find_muzzle(QuakeImport *import, const Figure *figure, const PlayerFrame *frame,
                        PartTurns turns) {
    Vec3 point =
        md3_tag(quake_weapon_model(import, frame->state->weapon, ""), "tag_flash", 0).position;
    const Affine hand = tag_transform(figure, PART_TORSO, "tag_weapon"),
                 waist = tag_transform(figure, PART_LEGS, "tag_torso");
    point = quat_rotate(quake_convert_rotation(turns.torso), affine_transform_point(&hand, point));
    point = affine_transform_point(&waist, point);
    const Quat legs = quat_mul(quake_rotation((Vec3){0, frame->angles.y, 0}), turns.legs);
    return vec_add(frame->origin, quat_rotate(legs, quake_position_from_metres(point)));
}

// ---- Appearance

// Adds a row only where one is needed. During a fade, one is needed for every frame.
static void show_model(QuakeImport *import, int entity, const FigureFrame *input, int model) {
    const bool is_invisible = input->frame->state->powerups >> POWERUP_INVISIBILITY & 1;
    const double opacity =
        round_to_decimals(input->frame->opacity * (is_invisible ? INVISIBLE_OPACITY : 1), 1e3);
    const int track = take_builder_find_or_add(import->take, KIND_APPEARANCE,
                                               take_builder_item_name(import->take, entity));
    const double *last = take_builder_last_row(import->take, track);
    if (!input->is_near_fade && last && !(row_flags(last) & ROW_FLAG_GONE) &&
        last[APPEARANCE_OPACITY] == opacity &&
        (model == NO_ITEM || last[APPEARANCE_MODEL] == model))
        return;
    const double time = quake_time(import, input->snapshot);
    quake_set_appearance(import, entity, time, APPEARANCE_OPACITY, opacity);
    if (model != NO_ITEM)
        quake_set_appearance(import, entity, time, APPEARANCE_MODEL, model);
}

// Shows or hides an entity that does not move on its parent.
static void show_attachment(QuakeImport *import, int entity, double time, bool is_shown,
                            Transform pose) {
    if (!is_shown)
        quake_end_entity(import, entity, time);
    else if (!quake_entity_exists(import, entity))
        quake_add_pose(import, entity, time, 0, pose);
}

static int carried_flag(int powerups) {
    if (powerups >> POWERUP_RED_FLAG & 1)
        return QUAKE_ITEM_RED_FLAG;
    if (powerups >> POWERUP_BLUE_FLAG & 1)
        return QUAKE_ITEM_BLUE_FLAG;
    return powerups >> POWERUP_NEUTRAL_FLAG & 1 ? QUAKE_ITEM_NEUTRAL_FLAG : 0;
}

static void add_powerups(QuakeImport *import, Figure *figure, const FigureFrame *input) {
    const double quad_light_radius = 200;
    const double time = quake_time(import, input->snapshot);
    const int powerups = input->frame->state->powerups;
    const bool has_quad = quake_shell_of(powerups) == SHELL_QUAD;
    if (has_quad && figure->quad_light == NO_ITEM) {
        figure->quad_light = quake_add_child(import, figure->root, "quad-light", NO_ITEM);
        quake_put_light(import, figure->quad_light, "#5060ff", quad_light_radius);
    }
    show_attachment(import, figure->quad_light, time, has_quad, TRANSFORM_IDENTITY);
    const QuakeItem *flag = quake_item(carried_flag(powerups));
    const int flag_model = flag ? quake_md3_asset(import, flag->model, NULL) : NO_ITEM;
    if (flag_model != NO_ITEM && figure->flag == NO_ITEM)
        figure->flag = quake_add_child(import, figure->root, "flag", NO_ITEM);
    show_attachment(import, figure->flag, time, flag_model != NO_ITEM,
                    quake_pose((Vec3){-16, 0, 16}, quake_rotation((Vec3){0, 90, 0})));
    if (flag_model != NO_ITEM)
        show_model(import, figure->flag, input, flag_model);
}

// It is a decal that reaches from the feet to a little below them.
static void add_shadow(QuakeImport *import, Figure *figure, const FigureFrame *input) {
    const double width = 48, depth = 48, top = -23;
    const bool has_shadow = !(input->frame->state->flags & QUAKE_FLAG_DEAD);
    const int image =
        has_shadow && figure->shadow == NO_ITEM ? quake_mark_asset(import, "markShadow") : NO_ITEM;
    if (image != NO_ITEM) {
        figure->shadow = quake_add_child(import, figure->root, "shadow", NO_ITEM);
        quake_put_decal(import, figure->shadow, image, (Vec3){width, width, depth});
    }
    show_attachment(import, figure->shadow, quake_time(import, input->snapshot), has_shadow,
                    quake_pose((Vec3){0, 0, top - depth / 2}, QUAT_IDENTITY));
    if (quake_entity_exists(import, figure->shadow))
        show_model(import, figure->shadow, input, NO_ITEM);
}

Vec3 figure_add_frame(QuakeImport *import, Figure *figure, const FigureFrame *input) {
    const PlayerFrame *frame = input->frame;
    const QuakeEntityState *state = frame->state;
    const double time = quake_time(import, input->snapshot);
    const unsigned flags = input->previous ? 0 : ROW_FLAG_TELEPORT;
    if (input->previous)
        posture_advance(&figure->posture, input->previous, frame,
                        time - quake_time(import, input->snapshot - 1));
    else
        figure->posture = posture_start(frame);
    const PartTurns turns = posture_turns(
        &figure->posture, frame, &figure->character->animation_set, input->pain_roll_degrees);
    const bool turns_on_the_spot =
        figure->posture.legs_yaw.is_turning && animation_number(state->legs_animation) == LEGS_IDLE;
    const int animations[ANIMATED_PART_COUNT] = {
        [PART_LEGS] = turns_on_the_spot ? LEGS_TURN : state->legs_animation,
        [PART_TORSO] = state->torso_animation};
    const PowerupShell shell = quake_shell_of(state->powerups);
    for (AnimatedPart part = 0; part < ANIMATED_PART_COUNT; part++) {
        quake_add_pose(import, figure->parts[part], time, flags,
                       quake_pose((Vec3){0}, part == PART_LEGS ? turns.legs : turns.torso));
        if (input->previous) // it may be fading out
            character_use_part(import, figure->character, part, shell,
                               animation_number(figure->playbacks[part].value));
        animate_part(import, figure, part, animations[part], input);
        show_model(import, figure->parts[part], input,
                   character_use_part(import, figure->character, part, shell,
                                      animation_number(animations[part])));
    }
    if (figure->head_assets[shell] < 0)
        figure->head_assets[shell] =
            quake_head_asset(import, state->client, input->snapshot, shell);
    quake_add_pose(import, figure->head, time, flags, quake_pose((Vec3){0}, turns.head));
    show_model(import, figure->head, input, figure->head_assets[shell]);
    add_powerups(import, figure, input);
    add_shadow(import, figure, input);
    const int weapon =
        state->flags & QUAKE_FLAG_DEAD ? NO_ITEM : quake_weapon_asset(import, state->weapon, shell);
    if (weapon != NO_ITEM && figure->weapon == NO_ITEM) {
        figure->weapon = add_part(import, figure->root, "weapon", NO_ITEM,
                                  figure->parts[PART_TORSO], "tag_weapon");
        figure->flashes = (MuzzleFlashes){.parent = figure->weapon, .gives_light = true};
    }
    show_attachment(import, figure->weapon, time, weapon != NO_ITEM, TRANSFORM_IDENTITY);
    if (weapon == NO_ITEM)
        return (Vec3){0};
    show_model(import, figure->weapon, input, weapon);
    return find_muzzle(import, figure, frame, turns);
}
