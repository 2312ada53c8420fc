// Finds a client's model and skins, and builds the assets of its parts.
#include "import/quake3/character.h"

#include <glib.h>

#include "import/quake3/tracks.h"
#include "model/gltf.h"

static const char *const part_names[ANIMATED_PART_COUNT] = {
    [PART_LEGS] = "lower", [PART_TORSO] = "upper"};
static const char *const part_tags[ANIMATED_PART_COUNT][3] = {
    [PART_LEGS] = {"tag_torso"}, [PART_TORSO] = {"tag_head", "tag_weapon"}};
static const char *const body_shells[SHELL_COUNT] = {
    [SHELL_QUAD] = "powerups/quad", [SHELL_BATTLE_SUIT] = "powerups/battleSuit"};
const char *const shell_suffixes[SHELL_COUNT] = {
    "", [SHELL_QUAD] = "+quad", [SHELL_BATTLE_SUIT] = "+suit"};

PowerupShell quake_shell_of(int powerups) {
    if (powerups >> POWERUP_QUAD & 1)
        return SHELL_QUAD;
    return powerups >> POWERUP_BATTLE_SUIT & 1 ? SHELL_BATTLE_SUIT : SHELL_NONE;
}

// ---- Choosing a model

typedef struct {
    char model[INFO_VALUE_SIZE], skin[INFO_VALUE_SIZE];
} ModelChoice;

// The client's key holds NAME or NAME/SKIN. A team's colour takes the place of the skin.
static ModelChoice read_model_choice(const QuakeImport *import, int client, int snapshot,
                                     const char *key) {
    static const char *const team_skins[] = {"default", "red", "blue"};
    InfoValue value = config_info_value(
        demo_config_at(import->segment.demo, CONFIG_CLIENTS + client, snapshot), key);
    for (char *at = value.text; *at; at++)
        *at = (char)(g_ascii_isgraph(*at) && *at != '.' ? g_ascii_tolower(*at) : '_');
    char *slash = strchr(value.text, '/');
    const int team = quake_team(import, client, snapshot);
    ModelChoice choice;
    g_strlcpy(choice.skin, slash && slash[1] && !team ? slash + 1 : team_skins[team],
              sizeof choice.skin);
    value.text[strcspn(value.text, "/")] = '\0';
    g_strlcpy(choice.model, value.text, sizeof choice.model);
    return choice;
}

static Bytes read_skin(QuakeImport *import, const char *folder, const char *part,
                       const char *skin_name) {
    Bytes skin = {0};
    const char *const names[] = {skin_name, "default"};
    for (size_t i = 0; i < COUNT_OF(names) && !skin.items; i++) {
        char *path = rt_format("models/players/%s/%s_%s.skin", folder, part, names[i]);
        if (!quake_files_read(import->art.files, path, &skin) && i == 0)
            quake_art_note_missing(&import->art, path);
        free(path);
    }
    return skin;
}

static const Md3 *read_part_model(QuakeImport *import, const char *folder, const char *part) {
    char *path = rt_format("models/players/%s/%s.md3", folder, part);
    const Md3 *md3 = quake_art_optional_model(&import->art, path);
    free(path);
    return md3;
}

void character_destroy(Character *character) {
    if (!character)
        return;
    for (AnimatedPart part = 0; part < ANIMATED_PART_COUNT; part++)
        rt_bytes_free(&character->parts[part].skin);
    free(character->model_name);
    free(character->skin_name);
    free(character);
}

static Character *load_character(QuakeImport *import, const ModelChoice *choice) {
    Character *character = rt_alloc(1, sizeof *character);
    char *path = rt_format("models/players/%s/animation.cfg", choice->model);
    Bytes text = {0};
    bool is_loaded = quake_files_read(import->art.files, path, &text);
    if (is_loaded &&
        !animation_set_parse((const char *)text.items, &character->animation_set, import->report)) {
        rt_warn(import->report, "%s: %s", path, import->report->message);
        is_loaded = false;
    }
    for (AnimatedPart part = 0; is_loaded && part < ANIMATED_PART_COUNT; part++) {
        character->parts[part].md3 = read_part_model(import, choice->model, part_names[part]);
        character->parts[part].skin =
            read_skin(import, choice->model, part_names[part], choice->skin);
        is_loaded = character->parts[part].md3 != NULL;
    }
    rt_bytes_free(&text);
    free(path);
    character->model_name = rt_copy_text(choice->model);
    character->skin_name = rt_copy_text(choice->skin);
    if (is_loaded)
        return character;
    char *description = rt_format("the player model \"%s\"", choice->model);
    quake_art_note_missing(&import->art, description);
    free(description);
    character_destroy(character);
    return NULL;
}

static Character *find_character(QuakeImport *import, const ModelChoice *choice) {
    char *key = rt_format("%s/%s", choice->model, choice->skin);
    int index = rt_name_map_find(&import->character_indices, key);
    if (index < 0) {
        index = (int)import->characters.count;
        Character *character = load_character(import, choice);
        PUSH(import->characters, character);
        rt_name_map_set(&import->character_indices, key, index);
    }
    free(key);
    return import->characters.items[index];
}

Character *character_of_client(QuakeImport *import, int client, int snapshot) {
    ModelChoice choice = read_model_choice(import, client, snapshot, "model");
    Character *character = *choice.model ? find_character(import, &choice) : NULL;
    if (character)
        return character;
    g_strlcpy(choice.model, DEFAULT_PLAYER_MODEL, sizeof choice.model);
    if (!quake_team(import, client, snapshot))
        g_strlcpy(choice.skin, "default", sizeof choice.skin);
    return find_character(import, &choice);
}

// ---- Legs and torsos

int character_use_part(QuakeImport *import, Character *character, AnimatedPart part,
                       PowerupShell shell, int animation) {
    CharacterPart *own = &character->parts[part];
    own->used_animations[shell] |= UINT64_C(1) << animation;
    if (own->assets[shell] == NO_ITEM) {
        char *name = rt_format("models/players/%s/%s_%s%s.glb", character->model_name,
                               part_names[part], character->skin_name, shell_suffixes[shell]);
        own->assets[shell] = take_builder_add_unique(import->take, KIND_ASSET, name);
        free(name);
    }
    return own->assets[shell];
}

typedef ARRAY(int) FrameList;

static size_t find_or_add_frame(FrameList *frames, int frame) {
    for (size_t i = 0; i < frames->count; i++) {
        if (frames->items[i] == frame)
            return i;
    }
    PUSH(*frames, frame);
    return frames->count - 1;
}

static int existing_frame(const Md3 *md3, const PlayerAnimation *animation, size_t step) {
    return CLAMP(player_animation_frame(animation, (int)step), 0, md3->frame_count - 1);
}

// A loop's last key is its first again.
static size_t key_count_of(const PlayerAnimation *animation) {
    return (size_t)animation->frame_count + animation->loops;
}

// Node 0 has the mesh, and the part's tags follow it.
static void add_clip(Animation *clip, const Md3 *md3, const char *const *tags,
                     const PlayerAnimation *animation, FrameList *frames) {
    const size_t key_count = key_count_of(animation);
    if (frames) {
        double *weights =
            animation_add_channel(clip, 0, ANIMATION_PATH_WEIGHTS, key_count, frames->count)
                ->values;
        for (size_t key = 0; key < key_count; key++)
            weights[key * frames->count +
                    find_or_add_frame(frames, existing_frame(md3, animation, key))] = 1;
    }
    for (int tag = 0; tags[tag]; tag++) {
        double *positions =
            animation_add_channel(clip, tag + 1, ANIMATION_PATH_TRANSLATION, key_count, 3)->values;
        double *rotations =
            animation_add_channel(clip, tag + 1, ANIMATION_PATH_ROTATION, key_count, 4)->values;
        for (size_t key = 0; key < key_count; key++) {
            const Transform pose = md3_tag(md3, tags[tag], existing_frame(md3, animation, key));
            vec_store(pose.position, positions + 3 * key);
            quat_store(pose.rotation, rotations + 4 * key);
        }
    }
    EACH (channel, clip->channels) {
        for (size_t key = 0; key < key_count; key++)
            channel->times[key] = (double)key * animation->frame_seconds;
    }
}

// Every variant of a part has every clip, since all play together. Only the clips in which it is
// shown move its mesh.
static void build_part(QuakeImport *import, const Character *character, AnimatedPart part,
                       PowerupShell shell) {
    const CharacterPart *own = &character->parts[part];
    const PlayerAnimation *animations = character->animation_set.animations;
    uint64_t all_animations = 0;
    for (PowerupShell other = 0; other < SHELL_COUNT; other++)
        all_animations |= own->used_animations[other];
    const uint64_t shown_animations = own->used_animations[shell];
    FrameList frames = {0};
    for (int i = 0; i < PLAYER_ANIMATION_COUNT; i++) {
        for (size_t key = 0; shown_animations >> i & 1 && key < key_count_of(&animations[i]); key++)
            find_or_add_frame(&frames, existing_frame(own->md3, &animations[i], key));
    }
    const int rest_frame =
        existing_frame(own->md3, &animations[part == PART_LEGS ? LEGS_IDLE : TORSO_STAND], 0);
    QuakeModelBuilder builder = quake_start_model(import);
    Model *model = &builder.model;
    quake_builder_add_mesh_node(&builder, -1, TRANSFORM_IDENTITY);
    quake_builder_add_md3(&builder, own->md3,
                          (Md3Style){.skin = (const char *)own->skin.items,
                                     .shell = body_shells[shell],
                                     .frame = rest_frame,
                                     .morph_frames = frames.items,
                                     .morph_count = frames.count});
    for (const char *const *tag = part_tags[part]; *tag; tag++) {
        const Transform pose = md3_tag(own->md3, *tag, rest_frame);
        model_adopt_node(model, (Node){.parent = -1,
                                       .mesh = -1,
                                       .name = rt_copy_text(*tag),
                                       .local_transform = rt_affine_compose(
                                           pose.position, pose.rotation, UNIT_SCALE)});
    }
    for (int i = 0; i < PLAYER_ANIMATION_COUNT; i++) {
        if (all_animations >> i & 1)
            add_clip(model_add_animation(model, player_animation_name(i)), own->md3,
                     part_tags[part], &animations[i],
                     shown_animations >> i & 1 && model->primitives.count ? &frames : NULL);
    }
    gltf_write(model, &import->take->items.items[own->assets[shell]].content);
    quake_builder_free(&builder);
    free(frames.items);
}

void quake_finish_characters(QuakeImport *import) {
    EACH (character, import->characters) {
        for (AnimatedPart part = 0; *character && part < ANIMATED_PART_COUNT; part++) {
            for (PowerupShell shell = 0; shell < SHELL_COUNT; shell++) {
                if ((*character)->parts[part].assets[shell] != NO_ITEM)
                    build_part(import, *character, part, shell);
            }
        }
    }
}

// ---- Heads and weapons

// A head named *NAME has a folder of its own. One that is missing is that of the body.
int quake_head_asset(QuakeImport *import, int client, int snapshot, PowerupShell shell) {
    ModelChoice choice = read_model_choice(import, client, snapshot, "hmodel");
    const bool is_separate = choice.model[0] == '*';
    char *folder =
        is_separate ? rt_format("heads/%s", choice.model + 1) : rt_copy_text(choice.model);
    const Md3 *md3 = read_part_model(import, folder, is_separate ? choice.model + 1 : "head");
    const Character *body = character_of_client(import, client, snapshot);
    if (!md3 && body) {
        free(folder);
        folder = rt_copy_text(body->model_name);
        g_strlcpy(choice.skin, body->skin_name, sizeof choice.skin);
        md3 = read_part_model(import, folder, "head");
    }
    char *name =
        rt_format("models/players/%s/head_%s%s.glb", folder, choice.skin, shell_suffixes[shell]);
    int asset;
    if (!quake_find_asset(import, name, &asset)) {
        Bytes skin = read_skin(import, folder, "head", choice.skin);
        QuakeModelBuilder builder = quake_start_model(import);
        quake_builder_add_mesh_node(&builder, -1, TRANSFORM_IDENTITY);
        quake_builder_add_md3(
            &builder, md3,
            (Md3Style){.skin = (const char *)skin.items, .shell = body_shells[shell]});
        asset = quake_finish_model(import, name, &builder);
        rt_bytes_free(&skin);
    }
    free(name);
    free(folder);
    return asset;
}
