// Reads a demo's blocks: game states, which start a map, server commands and snapshots.
#include <glib.h>
#include <string.h>

#include "import/quake3/delta.h"
#include "import/quake3/demo.h"

enum { MAX_BLOCK_BYTES = 32768, ENTITY_NUMBER_BITS = 10, MAX_AREA_MASK_BYTES = 32 };
enum { SNAPSHOT_BACKUP_COUNT = 32 }; // a snapshot is a change to one of this many before it
enum { MAX_SEGMENTS = 64, MAX_SNAPSHOTS = 1 << 19, MAX_SAMPLES = 1 << 21 };
// The server's clock was set if it goes back or on by more than these.
enum { MAX_REWIND_MILLISECONDS = 1000, MAX_GAP_MILLISECONDS = 600000 };

enum {
    OPERATION_NONE = 1,
    OPERATION_GAME_STATE,
    OPERATION_CONFIG_STRING,
    OPERATION_BASELINE,
    OPERATION_COMMAND,
    OPERATION_DOWNLOAD,
    OPERATION_SNAPSHOT,
    OPERATION_END,
    OPERATION_SPEEX_VOICE,
    OPERATION_OPUS_VOICE
};

enum { SNAPSHOT_FLAG_NOT_IN_GAME = 2, SNAPSHOT_FLAG_RESTART = 4 };

// A snapshot with all of its states, from which a later one may differ.
typedef struct {
    bool is_valid;
    uint32_t block_number;
    QuakePlayerState player;
    ARRAY(int) numbers; // of its entities, rising
    ARRAY(QuakeEntityState) states;
} FullSnapshot;

typedef struct {
    Demo *demo;
    DemoSegment *segment; // joins the demo with its first snapshot. NULL before any game state
    HuffmanTable huffman;
    BitReader bits;
    uint32_t block_number;
    int32_t last_command_number;
    GString *long_config; // a config string that is coming in parts
    FullSnapshot backups[SNAPSHOT_BACKUP_COUNT];
    FullSnapshot incoming;
    uint32_t previous_snapshot_flags;
    size_t snapshot_count, sample_count;
    bool is_refused; // the report has the cause. Any other failure is damage
    char text[DEMO_TEXT_SIZE];
    Report *report;
} DemoReader;

static uint32_t read_bits(DemoReader *reader, int count) {
    return bit_reader_read(&reader->bits, count);
}

static bool refuse_as_too_long(DemoReader *reader, int limit, const char *what) {
    reader->is_refused = true;
    return rt_fail(reader->report, "it has over %d %s, which is the limit; cut it into parts",
                   limit, what);
}

// ---- Segments

static void start_segment(DemoReader *reader) {
    if (reader->segment && !reader->segment->snapshots.count)
        demo_segment_destroy(reader->segment);
    reader->segment = rt_alloc(1, sizeof *reader->segment);
}

// Goes on with the same map, after a jump of the server's clock.
static void restart_segment(DemoReader *reader) {
    const DemoSegment *previous = reader->segment;
    start_segment(reader);
    memcpy(reader->segment->baselines, previous->baselines, sizeof previous->baselines);
    for (int index = 0; index < CONFIG_STRING_COUNT; index++) {
        const char *text = demo_config_at(previous, index, INT_MAX);
        if (*text)
            demo_set_config(reader->segment, index, text);
    }
}

static bool add_segment_to_demo(DemoReader *reader) {
    Demo *demo = reader->demo;
    if (demo->segments.count == MAX_SEGMENTS)
        return refuse_as_too_long(reader, MAX_SEGMENTS, "maps and restarts of the server");
    if (demo->segments.count) {
        const DemoSegment *previous = demo->segments.items[demo->segments.count - 1];
        reader->segment->start_time = demo_snapshot_time(previous, demo_last_snapshot(previous)) +
                                      DEMO_SECONDS_BETWEEN_SEGMENTS;
    }
    PUSH(demo->segments, reader->segment);
    return true;
}

// ---- Game states and commands

// Quake Live's demos start as these do, but its entities have other fields.
static bool check_protocol(DemoReader *reader, const char *server_info) {
    enum { LAST_PROTOCOL = 71 };
    const long protocol = strtol(config_info_value(server_info, "protocol").text, NULL, 10);
    reader->is_refused = protocol == 73 || protocol == 90 || protocol == 91;
    if (reader->is_refused)
        return rt_fail(reader->report,
                       "it is a Quake Live demo (protocol %ld). Retake reads Quake III's and "
                       "OpenArena's, of protocols 66 to %d",
                       protocol, LAST_PROTOCOL);
    return true;
}

static bool read_config_string(DemoReader *reader) {
    const uint32_t index = read_bits(reader, 16);
    bit_reader_read_text(&reader->bits, reader->text);
    if (index >= CONFIG_STRING_COUNT)
        return false;
    demo_set_config(reader->segment, (int)index, reader->text);
    return index != CONFIG_SERVER_INFO || check_protocol(reader, reader->text);
}

static bool read_game_state(DemoReader *reader) {
    start_segment(reader);
    for (int i = 0; i < SNAPSHOT_BACKUP_COUNT; i++)
        reader->backups[i].is_valid = false;
    reader->last_command_number = bit_reader_read_signed(&reader->bits, 32);
    for (uint32_t operation = read_bits(reader, 8); operation != OPERATION_END;
         operation = read_bits(reader, 8)) {
        if (operation == OPERATION_BASELINE) {
            QuakeEntityState *baseline =
                &reader->segment->baselines[read_bits(reader, ENTITY_NUMBER_BITS)];
            delta_read_entity(&reader->bits, baseline);
        } else if (operation != OPERATION_CONFIG_STRING || !read_config_string(reader)) {
            return false;
        }
    }
    read_bits(reader, 32); // the recorder's client
    read_bits(reader, 32); // a seed for checksums
    return true;
}

// Only `cs INDEX "TEXT"` matters, which sets a config string. A long one comes in parts, as bcs0,
// any number of bcs1, and bcs2.
static void run_command(DemoReader *reader, char *command) {
    const bool is_whole = g_str_has_prefix(command, "cs ");
    if (!is_whole && !(g_str_has_prefix(command, "bcs") && command[3] && command[4] == ' '))
        return;
    char *text;
    const long index = strtol(strchr(command, ' '), &text, 10);
    text += strspn(text, " ");
    text += *text == '"';
    text[strcspn(text, "\"\n")] = '\0';
    if (is_whole || command[3] == '0')
        g_string_truncate(reader->long_config, 0);
    if (reader->long_config->len < DEMO_TEXT_SIZE)
        g_string_append(reader->long_config, text);
    if ((is_whole || command[3] == '2') && index >= 0 && index < CONFIG_STRING_COUNT) {
        demo_set_config(reader->segment, (int)index, reader->long_config->str);
        g_string_truncate(reader->long_config, 0);
        reader->sample_count++;
    }
}

// A command is sent again and again until the client acknowledges it.
static void read_command(DemoReader *reader) {
    const int32_t number = bit_reader_read_signed(&reader->bits, 32);
    bit_reader_read_text(&reader->bits, reader->text);
    if (!reader->segment || reader->bits.has_failed || number <= reader->last_command_number)
        return;
    reader->last_command_number = number;
    run_command(reader, reader->text);
}

// ---- Snapshots

static void add_entity(FullSnapshot *snapshot, int number, const QuakeEntityState *state) {
    PUSH(snapshot->numbers, number);
    PUSH(snapshot->states, *state);
}

// An entity that is not mentioned carries over from the reference, and a new one differs from its
// baseline.
static bool read_entities(DemoReader *reader, const FullSnapshot *reference) {
    FullSnapshot *snapshot = &reader->incoming;
    snapshot->numbers.count = 0;
    snapshot->states.count = 0;
    size_t next = 0;
    for (int previous_number = -1;;) {
        const int number = (int)read_bits(reader, ENTITY_NUMBER_BITS);
        if (number <= previous_number)
            return false;
        previous_number = number;
        for (; next < reference->numbers.count && reference->numbers.items[next] < number; next++)
            add_entity(snapshot, reference->numbers.items[next], &reference->states.items[next]);
        if (number == QUAKE_NO_ENTITY)
            return true;
        QuakeEntityState state = reader->segment->baselines[number];
        if (next < reference->numbers.count && reference->numbers.items[next] == number)
            state = reference->states.items[next++];
        if (delta_read_entity(&reader->bits, &state))
            add_entity(snapshot, number, &state);
    }
}

// Some mods, and pauses, repeat a snapshot's time. The first such snapshot counts.
static bool add_snapshot(DemoReader *reader, const FullSnapshot *full, int32_t server_time,
                         uint32_t flags) {
    if (reader->segment->snapshots.count) {
        const int64_t step =
            (int64_t)server_time -
            reader->segment->snapshots.items[demo_last_snapshot(reader->segment)].server_time;
        if (step < -MAX_REWIND_MILLISECONDS || step > MAX_GAP_MILLISECONDS)
            restart_segment(reader);
        else if (step <= 0)
            return true;
    }
    if (!reader->segment->snapshots.count && !add_segment_to_demo(reader))
        return false;
    const DemoSnapshot snapshot = {.server_time = server_time,
                                   .player = full->player,
                                   .follows_restart = (flags ^ reader->previous_snapshot_flags) &
                                                      SNAPSHOT_FLAG_RESTART};
    reader->previous_snapshot_flags = flags;
    reader->sample_count += demo_add_snapshot(reader->segment, snapshot, full->numbers.items,
                                              full->states.items, full->numbers.count);
    if (++reader->snapshot_count > MAX_SNAPSHOTS)
        return refuse_as_too_long(reader, MAX_SNAPSHOTS, "snapshots");
    return true;
}

// NULL if that snapshot was lost, as one from before the recording began is.
static const FullSnapshot *find_reference(const DemoReader *reader, uint32_t blocks_back) {
    const uint32_t number = reader->block_number - blocks_back;
    const FullSnapshot *backup = &reader->backups[number % SNAPSHOT_BACKUP_COUNT];
    return backup->is_valid && backup->block_number == number ? backup : NULL;
}

static bool read_snapshot(DemoReader *reader) {
    static const FullSnapshot empty;
    const int32_t server_time = bit_reader_read_signed(&reader->bits, 32);
    const uint32_t blocks_back = read_bits(reader, 8);
    const uint32_t flags = read_bits(reader, 8);
    const uint32_t area_mask_size = read_bits(reader, 8);
    if (!reader->segment || area_mask_size > MAX_AREA_MASK_BYTES)
        return false;
    for (uint32_t i = 0; i < area_mask_size; i++)
        read_bits(reader, 8);
    const FullSnapshot *reference = blocks_back ? find_reference(reader, blocks_back) : &empty;
    FullSnapshot *snapshot = &reader->incoming;
    snapshot->player = (reference ? reference : &empty)->player;
    delta_read_player(&reader->bits, &snapshot->player);
    if (!read_entities(reader, reference ? reference : &empty) || reader->bits.has_failed ||
        snapshot->player.client >= QUAKE_MAX_CLIENTS)
        return false;
    if (!reference)
        return true;
    snapshot->is_valid = true;
    snapshot->block_number = reader->block_number;
    FullSnapshot *backup = &reader->backups[reader->block_number % SNAPSHOT_BACKUP_COUNT];
    const FullSnapshot replaced = *backup;
    *backup = *snapshot;
    reader->incoming = replaced;
    return flags & SNAPSHOT_FLAG_NOT_IN_GAME || add_snapshot(reader, backup, server_time, flags);
}

// ---- Blocks

static bool read_block(DemoReader *reader, ByteCursor block) {
    reader->bits =
        (BitReader){.table = &reader->huffman, .data = block.data, .size = block.remaining};
    read_bits(reader, 32); // an acknowledgement
    while (reader->sample_count <= MAX_SAMPLES) {
        switch (read_bits(reader, 8)) {
        case OPERATION_NONE:
            break;
        case OPERATION_GAME_STATE:
            if (!read_game_state(reader))
                return false;
            break;
        case OPERATION_COMMAND:
            read_command(reader);
            break;
        case OPERATION_SNAPSHOT:
            if (!read_snapshot(reader))
                return false;
            break;
        case OPERATION_END:
        case OPERATION_DOWNLOAD:
        case OPERATION_SPEEX_VOICE:
        case OPERATION_OPUS_VOICE:
            return true; // nothing that is needed follows these
        default:
            return false;
        }
    }
    return refuse_as_too_long(reader, MAX_SAMPLES, "changes of its entities");
}

// Returns what is wrong with the file, or NULL. `file` is left at the block where that is.
static const char *read_blocks(DemoReader *reader, ByteCursor *file) {
    const uint64_t end_marker = UINT32_MAX;
    while (file->remaining) {
        ByteCursor rest = *file;
        reader->block_number = (uint32_t)rt_cursor_read_uint(&rest, 4);
        const uint64_t size = rt_cursor_read_uint(&rest, 4);
        if (size == end_marker)
            break;
        if (size > MAX_BLOCK_BYTES)
            return "damaged";
        const ByteCursor block = rt_cursor_read(&rest, size);
        if (rest.has_failed)
            return "cut short";
        if (!read_block(reader, block))
            return "damaged";
        *file = rest;
    }
    return NULL;
}

static void free_snapshot(FullSnapshot *snapshot) {
    free(snapshot->numbers.items);
    free(snapshot->states.items);
}

static void destroy_reader(DemoReader *reader) {
    if (reader->segment && !reader->segment->snapshots.count)
        demo_segment_destroy(reader->segment);
    for (int i = 0; i < SNAPSHOT_BACKUP_COUNT; i++)
        free_snapshot(&reader->backups[i]);
    free_snapshot(&reader->incoming);
    g_string_free(reader->long_config, TRUE);
    free(reader);
}

bool demo_read(ByteCursor file, const char *path, Demo *demo, Report *report) {
    *demo = (Demo){0};
    DemoReader *reader = rt_alloc(1, sizeof *reader);
    reader->demo = demo;
    reader->report = report;
    reader->long_config = g_string_new("");
    huffman_table_init(&reader->huffman);
    const size_t file_size = file.remaining;
    const char *fault = read_blocks(reader, &file);
    const size_t offset = file_size - file.remaining;
    bool is_read = !reader->is_refused;
    destroy_reader(reader);
    if (is_read && !demo->segments.count)
        is_read = fault ? rt_fail(report, "the demo is %s before any play", fault)
                        : rt_fail(report, "the demo ends before any play");
    if (!is_read) {
        demo_free(demo);
        return rt_fail_in(report, "%s", path);
    }
    const DemoSegment *last = demo->segments.items[demo->segments.count - 1];
    if (fault)
        rt_warn(report, "%s is %s at byte %zu of %zu, so it plays only until %.2f s", path, fault,
                offset, file_size, demo_snapshot_time(last, demo_last_snapshot(last)));
    return true;
}

// A demo starts with a game state, perhaps after some commands, and that with the server's
// settings.
bool demo_recognise(ByteCursor start) {
    rt_cursor_read_uint(&start, 4);
    if (rt_cursor_read_uint(&start, 4) > MAX_BLOCK_BYTES)
        return false;
    HuffmanTable huffman;
    huffman_table_init(&huffman);
    BitReader bits = {.table = &huffman, .data = start.data, .size = start.remaining};
    bit_reader_read(&bits, 32);
    uint32_t operation = bit_reader_read(&bits, 8);
    for (; operation == OPERATION_COMMAND; operation = bit_reader_read(&bits, 8)) {
        char text[DEMO_TEXT_SIZE];
        bit_reader_read(&bits, 32);
        bit_reader_read_text(&bits, text);
    }
    bit_reader_read(&bits, 32);
    return operation == OPERATION_GAME_STATE &&
           bit_reader_read(&bits, 8) == OPERATION_CONFIG_STRING &&
           bit_reader_read(&bits, 16) == CONFIG_SERVER_INFO && bit_reader_read(&bits, 8) == '\\';
}
