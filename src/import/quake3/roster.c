// Gives each player an entity. A client keeps its entity through a change of name, and a name keeps
// it through a change of map or client.
#include <glib.h>

#include "base/search.h"
#include "import/quake3/tracks.h"

// The box that the game gives a player, in its units.
static const Box PLAYER_BOX = {.min = {-15, -15, -24}, .max = {15, 15, 32}};

// OSP also has ^xRRGGBB.
static size_t color_code_length(const char *text, bool has_long_codes) {
    enum { LONG_CODE_LENGTH = 8 };
    if (text[0] != '^' || !text[1] || text[1] == '^')
        return 0;
    const bool is_long = has_long_codes && g_ascii_tolower(text[1]) == 'x' &&
                         strspn(text + 2, "0123456789abcdefABCDEF") >= LONG_CODE_LENGTH - 2;
    return is_long ? LONG_CODE_LENGTH : 2;
}

// The game's font has one letter for each byte, which is taken to be Latin-1. The result is for
// g_free().
static char *clean_name(const char *name, int client, bool has_long_codes) {
    GString *text = g_string_new("");
    while (*name) {
        const size_t code_length = color_code_length(name, has_long_codes);
        if (!code_length && g_unichar_isprint((unsigned char)*name))
            g_string_append_unichar(text, (unsigned char)*name);
        name += MAX(code_length, 1);
    }
    if (!*g_strstrip(text->str))
        g_string_printf(text, "player %d", client);
    return g_string_free(text, FALSE);
}

static bool is_in_use(const QuakeImport *import, int entity) {
    for (int client = 0; client < QUAKE_MAX_CLIENTS; client++) {
        const size_t count = import->segment.roster[client].count;
        if (count && import->segment.roster[client].items[count - 1].entity == entity)
            return true;
    }
    return false;
}

const char *quake_player_camera(QuakeImport *import, int entity) {
    char *name = rt_format("view of %s", take_builder_item_name(import->take, entity));
    const int focus = take_builder_find_or_add(import->take, KIND_FOCUS, name);
    free(name);
    return take_builder_item_name(import->take, focus);
}

static bool is_player_entity(QuakeImport *import, int entity) {
    return entity > NO_ITEM &&
           rt_properties_has(take_builder_props(import->take, entity), "camera");
}

static int find_or_add_player(QuakeImport *import, int client, int snapshot) {
    const DemoSegment *demo = import->segment.demo;
    const bool is_osp =
        g_ascii_strcasecmp(
            config_info_value(demo_config_at(demo, CONFIG_SERVER_INFO, 0), "gamename").text,
            "osp") == 0;
    char *name = clean_name(
        config_info_value(demo_config_at(demo, CONFIG_CLIENTS + client, snapshot), "n").text,
        client, is_osp);
    int entity = rt_name_map_find(&import->take->items_by_name[KIND_ENTITY], name);
    if (!is_player_entity(import, entity) || is_in_use(import, entity)) {
        entity = quake_add_entity(import, name, NO_ITEM, NO_ITEM);
        const char *camera = quake_player_camera(import, entity);
        Bytes *properties = take_builder_props(import->take, entity);
        rt_properties_put_text(properties, "label", name);
        rt_properties_put_text(properties, "type", "player");
        rt_properties_put_text(properties, "camera", camera);
        rt_properties_put_vector(properties, "bounds.centre",
                                 quake_convert_position(box_centre(PLAYER_BOX)));
        rt_properties_put_vector(properties, "bounds.size",
                                 quake_convert_position(box_size(PLAYER_BOX)));
    }
    g_free(name);
    return entity;
}

static int current_entity(const QuakeImport *import, int client) {
    const size_t count = import->segment.roster[client].count;
    return count ? import->segment.roster[client].items[count - 1].entity : NO_ITEM;
}

// The client was in the game before it was first seen, from `join_snapshots[client]`.
static void enrol(QuakeImport *import, const int *join_snapshots, int client, int snapshot) {
    if (client < 0 || client >= QUAKE_MAX_CLIENTS || current_entity(import, client) != NO_ITEM)
        return;
    const int entity = find_or_add_player(import, client, snapshot);
    PUSH(import->segment.roster[client],
         (RosterEntry){.snapshot = join_snapshots[client], .entity = entity});
}

// A client that only watches gets no entity.
void quake_build_roster(QuakeImport *import) {
    const DemoSegment *demo = import->segment.demo;
    size_t next_event = 0;
    int join_snapshots[QUAKE_MAX_CLIENTS] = {0};
    for (int snapshot = 0; snapshot <= demo_last_snapshot(demo); snapshot++) {
        for (;
             next_event < demo->events.count && demo->events.items[next_event].snapshot == snapshot;
             next_event++) {
            const DemoEvent *event = &demo->events.items[next_event];
            if (event->kind == QUAKE_EVENT_OBITUARY) {
                enrol(import, join_snapshots, event->state.other_entity, MAX(snapshot - 1, 0));
                enrol(import, join_snapshots, event->state.second_other_entity,
                      MAX(snapshot - 1, 0));
            }
        }
        for (int client = 0; client < QUAKE_MAX_CLIENTS; client++) {
            const QuakeEntityState *state = demo_entity_at(demo, client, snapshot);
            if (state && state->type == QUAKE_TYPE_PLAYER) {
                enrol(import, join_snapshots, client, snapshot);
            } else if (!*demo_config_at(demo, CONFIG_CLIENTS + client, snapshot)) {
                join_snapshots[client] = snapshot + 1;
                if (current_entity(import, client) != NO_ITEM)
                    PUSH(import->segment.roster[client],
                         (RosterEntry){.snapshot = snapshot + 1, .entity = NO_ITEM});
            }
        }
    }
}

int quake_player_entity(const QuakeImport *import, int client, int snapshot) {
    if (client < 0 || client >= QUAKE_MAX_CLIENTS)
        return NO_ITEM;
    const RosterEntry *entries = import->segment.roster[client].items;
    const size_t count = keys_upper_bound(
        SORTED_KEYS(entries, import->segment.roster[client].count, snapshot), snapshot);
    return count ? entries[count - 1].entity : NO_ITEM;
}
