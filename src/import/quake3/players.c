// Adds the players and their corpses: an entity that moves, and a figure on it.
#include "base/sort.h"
#include "import/quake3/figure.h"
#include "import/quake3/tracks.h"

static const double PAIN_ROLL_DEGREES = 20, PAIN_SECONDS = 0.2;

// One of the game's entities, as its frames are written.
typedef struct {
    int number;
    int root;                // NO_ITEM while nothing is shown
    Figure *figure;          // or NULL
    const char *client_info; // from which the figure was chosen
    double pain_time, pain_side;
} PlayerWriter;

static void end_player(QuakeImport *import, PlayerWriter *writer, double time) {
    if (writer->figure)
        figure_end(import, writer->figure, time);
    quake_end_entity(import, writer->root, time);
    writer->root = NO_ITEM;
    writer->figure = NULL;
    writer->client_info = NULL;
}

static int choose_root(QuakeImport *import, const PlayerWriter *writer, const PlayerFrame *frame,
                       int snapshot) {
    if (writer->number < QUAKE_MAX_CLIENTS)
        return quake_player_entity(import, writer->number, snapshot);
    if (writer->root != NO_ITEM && !frame->is_teleport)
        return writer->root;
    const int player = quake_player_entity(import, frame->state->client, snapshot);
    if (player == NO_ITEM)
        return NO_ITEM;
    char *name = rt_format("%s-corpse", take_builder_item_name(import->take, player));
    bool is_new;
    const int root = quake_pooled_entity(import, name, quake_time(import, snapshot), &is_new);
    free(name);
    return root;
}

// Returns whether the figure is another than before.
static bool choose_figure(QuakeImport *import, PlayerWriter *writer, int client, int snapshot) {
    const char *info = demo_config_at(import->segment.demo, CONFIG_CLIENTS + client, snapshot);
    if (info == writer->client_info || (writer->figure && !*info))
        return false;
    writer->client_info = info;
    Figure *figure = figure_find(import, writer->root, client, snapshot);
    if (figure == writer->figure)
        return false;
    if (writer->figure)
        figure_end(import, writer->figure, quake_time(import, snapshot));
    writer->figure = figure;
    return true;
}

// Pain rolls the torso, to each side in turn.
static double pain_roll(const QuakeImport *import, PlayerWriter *writer, int snapshot) {
    const DemoEventRange events = demo_events_at(import->segment.demo, snapshot);
    EACH (event, events) {
        if (event->kind == QUAKE_EVENT_PAIN && event->entity == writer->number) {
            writer->pain_time = quake_time(import, snapshot);
            writer->pain_side = writer->pain_side > 0 ? -1 : 1;
        }
    }
    return writer->pain_side * PAIN_ROLL_DEGREES *
           fmax(1 - (quake_time(import, snapshot) - writer->pain_time) / PAIN_SECONDS, 0);
}

static bool is_near_fade(const PlayerFrame *frames, int snapshot, int last_snapshot) {
    for (int i = snapshot > 0 ? snapshot - 1 : 0; i <= snapshot + 1 && i <= last_snapshot; i++) {
        if (frames[i].state && frames[i].opacity < 1)
            return true;
    }
    return false;
}

static void add_frame(QuakeImport *import, PlayerWriter *writer, const PlayerFrame *frames,
                      int snapshot) {
    const DemoSegment *demo = import->segment.demo;
    const PlayerFrame *frame = &frames[snapshot];
    const double time = quake_time(import, snapshot);
    const int root = frame->state ? choose_root(import, writer, frame, snapshot) : NO_ITEM;
    bool is_continued = root == writer->root && !frame->is_teleport;
    if (root != writer->root)
        end_player(import, writer, time);
    writer->root = root;
    if (root == NO_ITEM)
        return;
    quake_add_pose(import, root, time, frame->is_teleport ? ROW_FLAG_TELEPORT : 0,
                   quake_pose(frame->origin, quake_rotation((Vec3){0, frame->angles.y, 0})));
    is_continued &= !choose_figure(import, writer, frame->state->client, snapshot);
    if (!writer->figure)
        return;
    const FigureFrame input = {.snapshot = snapshot,
                               .frame = frame,
                               .previous = is_continued ? frame - 1 : NULL,
                               .is_near_fade =
                                   is_near_fade(frames, snapshot, demo_last_snapshot(demo)),
                               .pain_roll_degrees = pain_roll(import, writer, snapshot)};
    const Vec3 muzzle = figure_add_frame(import, writer->figure, &input);
    if (writer->number >= QUAKE_MAX_CLIENTS)
        return;
    Vec3 **muzzles = &import->segment.muzzles[writer->number];
    if (!*muzzles)
        *muzzles = rt_alloc(demo->snapshots.count, sizeof **muzzles);
    (*muzzles)[snapshot] = muzzle;
    muzzle_flashes_add(import, &writer->figure->flashes, writer->number, snapshot);
}

// The snapshots in which one of the game's entities is one player, or may be a corpse.
typedef struct {
    int number, first, last;
} PlayerSpan;

typedef ARRAY(PlayerSpan) PlayerSpans;

static int compare_spans(const void *first, const void *second) {
    return ((const PlayerSpan *)first)->first - ((const PlayerSpan *)second)->first;
}

// They are in order of time, since a player who comes back may be another client.
static PlayerSpans list_spans(const QuakeImport *import) {
    const int last = demo_last_snapshot(import->segment.demo);
    PlayerSpans spans = {0};
    for (int client = 0; client < QUAKE_MAX_CLIENTS; client++) {
        const RosterEntry *entries = import->segment.roster[client].items;
        const size_t count = import->segment.roster[client].count;
        for (size_t i = 0; i < count; i++) {
            if (entries[i].entity != NO_ITEM)
                PUSH(spans, (PlayerSpan){client, (int)entries[i].snapshot,
                                         i + 1 < count ? (int)entries[i + 1].snapshot - 1 : last});
        }
    }
    stable_sort(spans.items, spans.count, sizeof *spans.items, compare_spans);
    for (int number = QUAKE_MAX_CLIENTS; number < QUAKE_MAX_ENTITIES; number++)
        PUSH(spans, (PlayerSpan){number, 0, last});
    return spans;
}

void quake_add_players(QuakeImport *import) {
    const DemoSegment *demo = import->segment.demo;
    PlayerFrame *frames = rt_alloc(demo->snapshots.count, sizeof *frames);
    PlayerSpans spans = list_spans(import);
    EACH (span, spans) {
        if (quake_exceeds_limits(import) || !player_path_build(import, span->number, frames))
            continue;
        PlayerWriter writer = {.number = span->number};
        for (int snapshot = span->first; snapshot <= span->last; snapshot++)
            add_frame(import, &writer, frames, snapshot);
        end_player(import, &writer,
                   span->last < demo_last_snapshot(demo) ? quake_time(import, span->last + 1)
                                                         : INFINITY);
    }
    free(spans.items);
    free(frames);
}

Vec3 quake_muzzle(const QuakeImport *import, int client, int snapshot, Vec3 fallback) {
    const Vec3 *muzzles =
        client >= 0 && client < QUAKE_MAX_CLIENTS ? import->segment.muzzles[client] : NULL;
    return muzzles && vec_length(muzzles[snapshot]) > 0 ? muzzles[snapshot] : fallback;
}
