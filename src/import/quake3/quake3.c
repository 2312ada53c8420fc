// Imports a Quake III or OpenArena demo, with the map, the models and the sounds from the user's
// installation.
#include "import/quake3/quake3.h"

#include <glib.h>

#include "import/importer.h"
#include "import/quake3/figure.h"
#include "import/quake3/tracks.h"
#include "import/unpack.h"
#include "io/read.h"

enum { MAX_DEMO_MIB = 256, MAX_DEMO_HOURS = 12 };

bool quake3_recognise(const char *start, size_t size) {
    return demo_recognise((ByteCursor){.data = (const uint8_t *)start, .remaining = size});
}

bool quake3_has_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && (g_ascii_strncasecmp(dot, ".dm_", strlen(".dm_")) == 0 ||
                   g_ascii_strcasecmp(dot, ".dm3") == 0);
}

static bool check_extension(const char *path, Report *report) {
    static const struct {
        const char *extension, *game;
    } others[] = {{".dm_73", "a Quake Live"},
                  {".dm_90", "a Quake Live"},
                  {".dm_91", "a Quake Live"},
                  {".dm3", "an early Quake III"},
                  {".dm_48", "an early Quake III"}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (unpacked_name_has_extension(path, others[i].extension))
            return rt_fail(report,
                           "%s: it is %s demo. Retake reads Quake III's and OpenArena's, of "
                           "protocols 66 to 71",
                           path, others[i].game);
    }
    return true;
}

static InfoValue server_value(const DemoSegment *segment, const char *key) {
    return config_info_value(demo_config_at(segment, CONFIG_SERVER_INFO, 0), key);
}

// For free().
static char *map_path_of(const DemoSegment *segment) {
    char *name = quake_normalise_name(server_value(segment, "mapname").text);
    char *path = rt_format("maps/%s.bsp", name);
    free(name);
    return path;
}

// OpenArena's older demos say that they are Quake III's, but only it has the protocol 70.
static bool is_openarena_demo(const DemoSegment *segment) {
    return g_ascii_strcasecmp(server_value(segment, "gamename").text, "baseoa") == 0 ||
           strcmp(server_value(segment, "protocol").text, "70") == 0 ||
           strstr(server_value(segment, "version").text, "+oa") ||
           g_ascii_strcasecmp(server_value(segment, "com_gamename").text, "OpenArena") == 0;
}

static bool open_art(QuakeImport *import, const ImportSource *source, const DemoSegment *first) {
    const InfoValue mod =
        config_info_value(demo_config_at(first, CONFIG_SYSTEM_INFO, 0), "fs_game");
    char *map_path = map_path_of(first);
    const QuakeFileSearch search = {.user_folders =
                                        source->options->game_folders.by_game[GAME_QUAKE3],
                                    .demo_path = source->path,
                                    .mod = mod.text,
                                    .prefers_openarena = is_openarena_demo(first),
                                    .map_path = map_path};
    import->art =
        (QuakeArt){.files = quake_files_open(&search, import->report), .report = import->report};
    free(map_path);
    if (!import->art.files)
        return false;
    shader_library_init(&import->art.shaders, import->art.files, import->report);
    return true;
}

// All light is baked, and the game has no tone curve.
static void write_header(QuakeImport *import, const Demo *demo) {
    Bytes *header = take_builder_props(import->take, HEADER_ITEM);
    rt_properties_put_number(header, "start", 0);
    rt_properties_put_text(header, "background", "#000000");
    rt_properties_put_number(header, "sun.intensity", 0);
    rt_properties_put_text(header, "ambient", "#c0c0c0");
    rt_properties_put_boolean(header, "indoors", true);
    rt_properties_put_boolean(header, "lamp_shadows", false);
    rt_properties_put_text(header, "look.tone_curve", "none");
    rt_properties_put_number(header, "look.vignette", 0);
    rt_properties_put_number(header, "look.occlusion", 0);
    rt_properties_put_number(header, "shake.decay", 1.6);
    rt_properties_put_vector(header, "shake.max_angle", (Vec3){2, 2, 3});
    const DemoSegment *first = demo->segments.items[0];
    if (first->snapshots.count > 1)
        rt_properties_put_number(
            header, "tick_rate",
            clamp(round(demo_last_snapshot(first) /
                        demo_snapshot_time(first, demo_last_snapshot(first)) / 5) *
                      5,
                  5, 1000));
    if (quake_files_are_openarena(import->art.files))
        rt_properties_put_text(header, "credit", "OpenArena and its artists (GPL-2.0)");
    Bytes *camera = take_builder_props(
        import->take, take_builder_find_or_add(import->take, KIND_FOCUS, MAIN_CAMERA_NAME));
    rt_properties_put_boolean(camera, "first_person", true);
    rt_properties_put_vector(camera, "shake.max_angle", (Vec3){0});
    // So that its strongest trauma is a frag, and not a run of damage.
    rt_properties_put_number(camera, "shake.decay", 20);
}

static int count_living_snapshots(const QuakeImport *import, int client, int *first_snapshot) {
    int count = 0;
    EACH (sample, import->segment.demo->entities[client]) {
        if (!quake_living_player(import, client, sample->first))
            continue;
        if (!count)
            *first_snapshot = sample->first;
        count += sample->last - sample->first + 1;
    }
    return count;
}

// The first player that the demo watches. If it only flies freely, the one that it sees most.
static int choose_subject(const QuakeImport *import) {
    for (int snapshot = 0; snapshot <= demo_last_snapshot(import->segment.demo); snapshot++) {
        const int client = quake_watched(import, snapshot)->client;
        if (quake_living_player(import, client, snapshot))
            return quake_player_entity(import, client, snapshot);
    }
    int subject = NO_ITEM, greatest_count = 0;
    for (int client = 0; client < QUAKE_MAX_CLIENTS; client++) {
        int snapshot = 0;
        const int count = count_living_snapshots(import, client, &snapshot);
        if (count > greatest_count) {
            greatest_count = count;
            subject = quake_player_entity(import, client, snapshot);
        }
    }
    return subject;
}

static void start_segment(QuakeImport *import, const DemoSegment *demo, bool is_last) {
    import->segment =
        (SegmentImport){.demo = demo,
                        .is_last = is_last,
                        .end_time = demo_snapshot_time(demo, demo_last_snapshot(demo)),
                        .event_details = rt_alloc(demo->events.count, sizeof(EventDetails))};
    EACH (event, demo->events) {
        import->frag_count += event->kind == QUAKE_EVENT_OBITUARY;
        *quake_event_details(import, event) =
            (EventDetails){.time = quake_time(import, event->snapshot),
                           .shooter = NO_CLIENT,
                           .frag_number = import->frag_count};
    }
    quake_build_roster(import);
    if (!rt_properties_has(take_builder_props(import->take, HEADER_ITEM), "subject"))
        quake_put_name(import, HEADER_ITEM, "subject", choose_subject(import));
}

static void free_segment(SegmentImport *segment) {
    bsp_free(&segment->bsp);
    bvh_free(&segment->solid_faces);
    for (int client = 0; client < QUAKE_MAX_CLIENTS; client++) {
        free(segment->roster[client].items);
        free(segment->muzzles[client]);
    }
    free(segment->view_muzzles);
    free(segment->event_details);
    free(segment->engagements.items);
}

static bool add_level(QuakeImport *import, const ImportSource *source, const char *map_path,
                      bool is_only_map) {
    if (quake_files_contain(import->art.files, map_path))
        return quake_add_level(import, map_path, is_only_map);
    if (source->options->mapping.level)
        return true;
    char *places = quake_files_describe_search(import->art.files);
    rt_fail(import->report,
            "its map, %s, is in no .pk3 file of baseq3, baseoa or its mod in: %s. Give the game's "
            "folder, or the map's, with %s",
            map_path, places, game_folder_option(GAME_QUAKE3));
    free(places);
    if (source->options->may_lack_level)
        rt_warn(import->report, "%s: %s", source->path, import->report->message);
    return source->options->may_lack_level;
}

static bool has_one_map(const Demo *demo) {
    EACH (segment, demo->segments) {
        if (g_ascii_strcasecmp(server_value(*segment, "mapname").text,
                               server_value(demo->segments.items[0], "mapname").text) != 0)
            return false;
    }
    return true;
}

static bool add_segment(QuakeImport *import, const ImportSource *source, const Demo *demo,
                        size_t index) {
    start_segment(import, demo->segments.items[index], index + 1 == demo->segments.count);
    char *map_path = map_path_of(import->segment.demo);
    bool is_added =
        import->segment.end_time <= MAX_DEMO_HOURS * 3600.0 ||
        rt_fail(import->report, "it is over %d hours long, which is the limit", MAX_DEMO_HOURS);
    is_added = is_added && add_level(import, source, map_path, has_one_map(demo));
    if (is_added) {
        quake_add_missiles(import);
        quake_add_players(import);
        quake_add_items(import);
        quake_add_movers(import, map_path);
        quake_add_view(import);
        quake_add_beams(import);
        quake_add_effects(import);
        quake_add_sounds(import);
        quake_add_events(import);
        quake_add_opponents(import);
    }
    free(map_path);
    free_segment(&import->segment);
    return is_added && (!quake_exceeds_limits(import) ||
                        rt_fail(import->report,
                                "it makes over %d samples, or over %d of one effect at once, which "
                                "are the limits; cut it into parts",
                                QUAKE_MAX_ROWS, QUAKE_MAX_POOL_SIZE));
}

static void free_import(QuakeImport *import) {
    quake_art_free(&import->art);
    rt_name_map_free(&import->assets);
    rt_name_map_free(&import->pool_indices);
    rt_name_map_free(&import->character_indices);
    rt_name_map_free(&import->figure_indices);
    EACH (pool, import->pools)
        free(pool->items);
    EACH (character, import->characters)
        character_destroy(*character);
    EACH (figure, import->figures)
        free(*figure);
    free(import->pools.items);
    free(import->characters.items);
    free(import->figures.items);
}

static bool add_demo(const ImportSource *source, const Demo *demo, TakeBuilder *take,
                     Report *report) {
    const DemoSegment *first = demo->segments.items[0];
    // OpenArena's older demos call themselves baseq3, and have Quake III's rules.
    QuakeImport import = {.take = take,
                          .report = report,
                          .uses_openarena_rules =
                              g_ascii_strcasecmp(server_value(first, "gamename").text, "baseoa") ==
                              0,
                          .time_offset = demo_server_time(first, 0) / 1000};
    bool is_added = open_art(&import, source, first);
    if (is_added)
        write_header(&import, demo);
    for (size_t i = 0; is_added && i < demo->segments.count; i++)
        is_added = add_segment(&import, source, demo, i) || rt_fail_in(report, "%s", source->path);
    if (is_added) {
        quake_finish_characters(&import);
        // With no game at all, the missing map has been named already.
        if (!quake_files_are_empty(import.art.files))
            quake_art_warn_of_missing(&import.art, source->path);
    }
    free_import(&import);
    return is_added;
}

bool quake3_import(const ImportSource *source, TakeBuilder *take, Report *report) {
    Bytes file = {0};
    if (!check_extension(source->path, report) ||
        !io_read_file_with_limit(source->path, MAX_DEMO_MIB, &file, report))
        return false;
    Demo demo;
    const bool is_read = demo_read(rt_bytes_cursor(&file), source->path, &demo, report);
    rt_bytes_free(&file);
    const bool is_added = is_read && add_demo(source, &demo, take, report);
    demo_free(&demo);
    return is_added;
}
