// The cache of thumbnails.
#include "editor/thumbnails.h"

#include "editor/film_time.h"

// The sections of a clip's settings whose change is worth a new thumbnail.
static const char *const VISIBLE_SECTIONS[] = {"camera", "look", "output"};

static unsigned hash_settings(const Clip *clip) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < COUNT_OF(VISIBLE_SECTIONS); i++) {
        json_t *section = json_object_get(clip->merged_json, VISIBLE_SECTIONS[i]);
        if (section)
            rt_json_append(text, section);
    }
    const unsigned hash = g_string_hash(text);
    g_string_free(text, true);
    return hash;
}

static Thumbnail *find_exact(Thumbnails *thumbnails, ThumbnailKey key) {
    for (Thumbnail *slot = thumbnails->slots; slot < thumbnails->slots + MAX_THUMBNAILS; slot++) {
        if (slot->key.replay == key.replay && slot->key.world_time == key.world_time &&
            slot->key.settings_hash == key.settings_hash)
            return slot;
    }
    return NULL;
}

// A tie goes to the newest thumbnail.
static Thumbnail *find_nearest(Thumbnails *thumbnails, const Clip *clip, double world_time) {
    Thumbnail *nearest = NULL;
    double nearest_seconds = INFINITY;
    for (Thumbnail *slot = thumbnails->slots; slot < thumbnails->slots + MAX_THUMBNAILS; slot++) {
        if (slot->key.replay != clip->replay || !clip_plays_world_time(clip, slot->key.world_time))
            continue;
        const double seconds = fabs(slot->key.world_time - world_time);
        if (!nearest || seconds < nearest_seconds ||
            (seconds == nearest_seconds && slot->serial > nearest->serial)) {
            nearest = slot;
            nearest_seconds = seconds;
        }
    }
    return nearest;
}

static const Thumbnail *use(Thumbnails *thumbnails, Thumbnail *thumbnail) {
    if (!thumbnail)
        return NULL;
    thumbnail->last_use = thumbnails->clock;
    return thumbnail->image.pixels ? thumbnail : NULL;
}

const Thumbnail *thumbnails_find(Thumbnails *thumbnails, const ShotSnapshot *snapshot,
                                 const Clip *clip) {
    const ThumbnailKey key = {.replay = clip->replay,
                              .world_time = clip_world_time(clip, clip->length_seconds / 2),
                              .settings_hash = hash_settings(clip)};
    Thumbnail *exact = find_exact(thumbnails, key);
    if (exact)
        return use(thumbnails, exact);
    if (thumbnails->request.revision != snapshot->revision)
        thumbnails->request =
            (ThumbnailRequest){.key = key,
                               .revision = snapshot->revision,
                               .frame = nearest_frame(&snapshot->prepared_shot.timeline,
                                                      clip->film_start + clip->length_seconds / 2)};
    return use(thumbnails, find_nearest(thumbnails, clip, key.world_time));
}

const Thumbnail *thumbnails_find_of_replay(Thumbnails *thumbnails, const Replay *replay) {
    Thumbnail *earliest = NULL;
    for (Thumbnail *slot = thumbnails->slots; slot < thumbnails->slots + MAX_THUMBNAILS; slot++) {
        if (slot->key.replay == replay && (!earliest || slot->serial < earliest->serial))
            earliest = slot;
    }
    return use(thumbnails, earliest);
}

bool thumbnails_take_request(Thumbnails *thumbnails, const ShotSnapshot *snapshot,
                             ThumbnailRequest *request) {
    *request = thumbnails->request;
    thumbnails->request = (ThumbnailRequest){0};
    return request->revision == snapshot->revision && !find_exact(thumbnails, request->key);
}

void thumbnails_adopt(Thumbnails *thumbnails, ThumbnailKey key, Image image) {
    Thumbnail *oldest = thumbnails->slots;
    for (Thumbnail *slot = thumbnails->slots; slot < thumbnails->slots + MAX_THUMBNAILS; slot++) {
        if (slot->last_use < oldest->last_use)
            oldest = slot;
    }
    image_free(&oldest->image);
    thumbnails->clock++;
    *oldest = (Thumbnail){
        .key = key, .image = image, .serial = thumbnails->clock, .last_use = thumbnails->clock};
}

void thumbnails_clear(Thumbnails *thumbnails) {
    for (size_t i = 0; i < MAX_THUMBNAILS; i++)
        image_free(&thumbnails->slots[i].image);
    *thumbnails = (Thumbnails){.clock = thumbnails->clock};
}
