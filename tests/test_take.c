// The take format: lossless, and robust against cuts and damage.
#include "support.h"

#include <retake/feel.h>

#include "import/import.h"
#include "take/block.h"
#include "take/column.h"
#include "take/framing.h"

TEST(the_checksum_is_crc32) {
    CHECK(rt_crc32("123456789", 9) == 0xcbf43926U); // the standard's check value
    uint8_t *bytes = rt_alloc(1 << 20, 1);
    CHECK(rt_crc32(bytes, 1 << 20) == 0xa738ea1cU); // as zlib gives
    for (int i = 0; i < 5003; i++)
        bytes[i] = (uint8_t)(i * 7);
    CHECK(rt_crc32(bytes, 5003) == 0xd2fa00f8U);
    free(bytes);
}

typedef enum {
    COLUMN_CONSTANT,
    COLUMN_TICK_TIMES,
    COLUMN_SMOOTH_DOUBLES,
    COLUMN_SMOOTH_FLOATS,
    COLUMN_SMOOTH_DECIMALS,
    COLUMN_FAR_FROM_ZERO,
    COLUMN_RANDOM,
    COLUMN_EXTREMES,
    COLUMN_SIGNED_ZEROES,
    COLUMN_KIND_COUNT
} ColumnKind;

static double column_value(ColumnKind kind, int row) {
    static const double extremes[] = {0.0, -0.0, 5e-324, -1e15, 1e-300, 0.1, -3, 1e15};
    const double smooth = 100 * sin(row / 50.0);
    const double values[COLUMN_KIND_COUNT] = {
        [COLUMN_CONSTANT] = -0.0,
        [COLUMN_TICK_TIMES] = row / 60.0,
        [COLUMN_SMOOTH_DOUBLES] = smooth,
        [COLUMN_SMOOTH_FLOATS] = (float)smooth,
        [COLUMN_SMOOTH_DECIMALS] = round(smooth * 1e4) / 1e4,
        [COLUMN_FAR_FROM_ZERO] = 500000 + smooth / 1000,
        [COLUMN_RANDOM] = retake_random(1, row),
        [COLUMN_EXTREMES] = extremes[(size_t)row % COUNT_OF(extremes)],
        [COLUMN_SIGNED_ZEROES] = row % 3 ? -0.0 : 0.0,
    };
    return values[kind];
}

enum { MAX_ROWS = 120 };

// Returns the column's size in bytes, once encoded.
static size_t check_round_trip(ColumnKind kind, size_t count) {
    double values[MAX_ROWS], decoded[MAX_ROWS];
    for (size_t i = 0; i < count; i++)
        values[i] = column_value(kind, (int)i);
    Bytes coded = {0};
    rt_column_encode(&coded, values, count, 1);
    ByteCursor cursor = rt_bytes_cursor(&coded);
    CHECK(rt_column_decode(&cursor, decoded, count, 1) && cursor.remaining == 0);
    assert_memory_equal(values, decoded, count * sizeof(double));
    const size_t size = coded.count;
    rt_bytes_free(&coded);
    return size;
}

TEST(columns_come_back_bit_for_bit) {
    for (ColumnKind kind = 0; kind < COLUMN_KIND_COUNT; kind++) {
        for (size_t count = 1; count <= MAX_ROWS; count += count < 20 ? 1 : 25)
            check_round_trip(kind, count);
    }
    CHECK(check_round_trip(COLUMN_SMOOTH_FLOATS, MAX_ROWS) < 300); // raw, they take 480 bytes
    CHECK(check_round_trip(COLUMN_SMOOTH_DECIMALS, MAX_ROWS) < 120);
}

TEST(a_column_written_from_the_specification_decodes) {
    // Tenths, first differences: 15, then +2, -1 and +3, which zigzag to 4, 1 and 6.
    static const uint8_t coded[] = {3 + 1, 1, 30, 3, 0x2, 0x4, 0x5};
    double values[4];
    CHECK(rt_column_decode(&(ByteCursor){.data = coded, .remaining = sizeof coded}, values, 4, 1));
    CHECK(values[0] == 1.5 && values[1] == 1.7 && values[2] == 1.6 && values[3] == 1.9);
}

TEST(positions_are_exact_far_from_the_origin) {
    Take *take = open_log("{'entity':'jet'}\n"
                          "{'t':0,'entity':'jet','pos':[500000.0001,3000,-500000.0002]}\n"
                          "{'t':1,'entity':'jet','pos':[500000.0011,3000,-499700.0002]}\n");
    CHECK_VEC(pose_at(take, "jet", 0).position, 500000.0001, 3000, -500000.0002, 0);
    CHECK_VEC(pose_at(take, "jet", 0.5).position, 500000.0006, 3000, -499850.0002, 1e-9);
    rt_take_destroy(take);
}

// Eight seconds, so four chunks. "runner" is at x = t^2. "door" jumps at 3 s, "mine" goes at 3.5 s,
// "post" never moves, and "snail" has samples only at the ends.
static Bytes create_example_take(void) {
    write_text("a.jsonl", "{'retake_log':1,'seed':5,'shake':{'decay':0.1}}\n"
                          "{'entity':'runner'}\n{'entity':'door'}\n{'entity':'mine'}\n"
                          "{'entity':'post'}\n{'entity':'snail'}\n"
                          "{'t':0,'entity':'post','pos':[9,9,9]}\n{'t':0,'entity':'mine'}\n"
                          "{'t':3.5,'entity':'mine','gone':true}\n{'t':0,'entity':'door'}\n"
                          "{'t':3,'entity':'door','pos':[0,5,0],'teleport':true}\n"
                          "{'t':0,'entity':'snail'}\n{'t':7.75,'entity':'snail','pos':[7.75,0,0]}\n"
                          "{'t':2.5,'trauma':0.9}\n");
    for (int i = 0; i < 32; i++)
        append_text("a.jsonl", "{'t':%g,'entity':'runner','pos':[%.4f,0,0]}\n", i / 4.0,
                    i * i / 16.0);
    FILE *file = fopen("a.take", "wb");
    CHECK(file && import_write_take((const char *[]){"a.jsonl"}, 1, &(ImportOptions){0}, file,
                                    &test_report));
    fclose(file);
    Bytes bytes = {0};
    CHECK(io_read_file("a.take", &bytes, &test_report));
    return bytes;
}

static Take *open_bytes(const Bytes *bytes, size_t size) {
    test_warnings[0] = 0;
    FILE *stream = os_stream_open_temporary();
    CHECK(stream && os_stream_write_at(stream, 0, bytes->items, size));
    return rt_take_adopt_stream(stream, "a.take", &test_report);
}

// Where the nth record starts, from 0: definitions, four chunks, the index.
static size_t record_offset(const Bytes *bytes, int number) {
    size_t offset = PREAMBLE_SIZE;
    for (int i = 0; i < number; i++) {
        RecordHeader record;
        CHECK(rt_record_parse_header(bytes->items + offset, &record));
        offset += RECORD_HEADER_SIZE + record.stored_size;
    }
    return offset;
}

TEST(any_order_of_asking_gives_the_same_answer) {
    Bytes bytes = create_example_take();
    Take *shuffled = open_bytes(&bytes, bytes.count);
    for (int i = 0; i < 200; i++) {
        double time = (i * 83 % 200) * 7.75 / 200;
        Take *fresh = open_bytes(&bytes, bytes.count);
        CHECK(pose_at(shuffled, "runner", time).position.x ==
              pose_at(fresh, "runner", time).position.x);
        CHECK_NEAR(pose_at(shuffled, "runner", time).position.x, time * time, 1e-12);
        CHECK_NEAR(pose_at(shuffled, "snail", time).position.x, time, 1e-12);
        CHECK(pose_at(shuffled, "mine", time).exists == (time < 3.5));
        rt_take_destroy(fresh);
    }
    CHECK(!rt_take_is_damaged(shuffled) && !test_warnings[0]);
    rt_take_destroy(shuffled);
    rt_bytes_free(&bytes);
}

TEST(a_take_cut_at_any_byte_plays_every_whole_chunk) {
    Bytes bytes = create_example_take();
    for (size_t size = 1; size < bytes.count; size++) {
        int whole_chunks = 0;
        while (whole_chunks < 4 && record_offset(&bytes, whole_chunks + 2) <= size)
            whole_chunks++;
        Take *take = open_bytes(&bytes, size);
        CHECK((take != NULL) == (whole_chunks > 0));
        CHECK_CONTAINS(take ? test_warnings : test_report.message, "cut short");
        if (take) {
            double end = 2 * whole_chunks - 0.25;
            CHECK(rt_take_start(take) == 0 && rt_take_end(take) == end);
            CHECK(pose_at(take, "runner", end).position.x == end * end);
        }
        rt_take_destroy(take);
    }
    rt_bytes_free(&bytes);
}

TEST(every_flipped_bit_is_noticed_and_the_take_still_opens) {
    Bytes bytes = create_example_take();
    for (size_t bit = 0; bit < 8 * bytes.count; bit++) {
        bytes.items[bit / 8] ^= 1 << bit % 8;
        CHECK(rt_looks_like_take(bytes.items, bytes.count));
        Take *take = open_bytes(&bytes, bytes.count);
        CHECK(take && rt_take_is_damaged(take) && test_warnings[0]);
        CHECK(pose_at(take, "runner", 1).position.x == 1 ||
              pose_at(take, "runner", 7).position.x == 49);
        rt_take_destroy(take);
        bytes.items[bit / 8] ^= 1 << bit % 8;
    }
    rt_bytes_free(&bytes);
}

static void check_only_the_second_chunk_is_lost(Take *take) {
    CHECK(take);
    CHECK_CONTAINS(test_warnings, "are lost");
    CHECK(pose_at(take, "runner", 1).position.x == 1);
    CHECK(pose_at(take, "runner", 3).position.x == 1.75 * 1.75); // it holds its last pose
    CHECK_NEAR(pose_at(take, "runner", 4.1).position.x, 4.1 * 4.1, 1e-12);
    CHECK(pose_at(take, "door", 4).position.y == 5 && pose_at(take, "post", 3).position.y == 9);
    CHECK(pose_at(take, "mine", 1).exists && !pose_at(take, "mine", 4).exists);
    int trauma_track = rt_take_find(take, KIND_TRAUMA, "game");
    CHECK_NEAR(rt_sample_trauma(take, trauma_track, 0.1, 4.5), 0.7, 1e-15);
    rt_take_destroy(take);
}

TEST(damage_in_the_middle_loses_only_that_chunk) {
    Bytes bytes = create_example_take();
    size_t start = record_offset(&bytes, 2);
    size_t end = record_offset(&bytes, 3);
    size_t index = record_offset(&bytes, 5);
    memset(bytes.items + start + 20, 0, end - start - 30);
    check_only_the_second_chunk_is_lost(open_bytes(&bytes, bytes.count));
    check_only_the_second_chunk_is_lost(open_bytes(&bytes, index));
    // With bytes taken out of the middle, the index's later offsets are wrong.
    memmove(bytes.items + start + 9, bytes.items + end, bytes.count - end);
    check_only_the_second_chunk_is_lost(open_bytes(&bytes, bytes.count - (end - start - 9)));
    rt_bytes_free(&bytes);
}

// Eight seconds, of which those from 2 to 4 are lost. In them "mine" goes, "phoenix" goes and stays
// away until 4.5 s, the clip of "actor" skips a second, and four of five hits fall.
static void write_damaged_take(void) {
    write_text("a.jsonl",
               "{'retake_log':1,'shake':{'decay':0.05}}\n{'entity':'runner'}\n"
               "{'entity':'mine'}\n{'entity':'phoenix'}\n{'entity':'actor'}\n"
               "{'t':0,'entity':'mine'}\n{'t':3,'entity':'mine','gone':true}\n"
               "{'t':0,'entity':'phoenix'}\n{'t':2.5,'entity':'phoenix','scale':[2,2,2]}\n"
               "{'t':3,'entity':'phoenix','gone':true}\n"
               "{'t':4.5,'entity':'phoenix','pos':[9,0,0]}\n{'t':0,'entity':'actor'}\n");
    for (int i = 0; i < 32; i++) {
        const double time = i / 4.0;
        const double clip_time = i > 10 ? time + 1 : time;
        append_text("a.jsonl", "{'t':%g,'entity':'runner','pos':[%d,0,0]}\n", time, i * i);
        append_text("a.jsonl", "{'t':%g,'camera':'game','pos':[0,%d,0]}\n", time, i);
        append_text("a.jsonl", "{'t':%g,'entity':'actor','anim':'walk','anim_time':%g}\n", time,
                    clip_time);
        append_text("a.jsonl", "{'t':%g,'input':'x','value':%d}\n", time, i);
        if (i == 4 || (i > 8 && i < 13))
            append_text("a.jsonl", "{'t':%g,'trauma':0.15}\n", time);
    }
    Bytes bytes = {0};
    CHECK(run_retake("import a.jsonl -o a.take") == 0 &&
          io_read_file("a.take", &bytes, &test_report));
    bytes.items[record_offset(&bytes, 3) - 1] ^= 1;
    FILE *file = fopen("a.take", "wb");
    CHECK(file && fwrite(bytes.items, bytes.count, 1, file) == 1 && fclose(file) == 0);
    rt_bytes_free(&bytes);
}

static void check_plays_with_gap(const char *path) {
    Take *take = open_replay(path);
    CHECK(pose_at(take, "runner", 3.4).position.x == 49);
    CHECK(pose_at(take, "runner", 3.5).position.x == 196);
    int camera_track = rt_take_find(take, KIND_CAMERA, "game");
    int trauma_track = rt_take_find(take, KIND_TRAUMA, "game");
    CHECK(rt_sample_camera(take, camera_track, sample_time_at(3.4)).position.y == 7);
    CHECK(pose_at(take, "mine", 3.9).exists && !pose_at(take, "mine", 4).exists);
    CHECK(pose_at(take, "phoenix", 3.9).position.x == 0 && !pose_at(take, "phoenix", 4.4).exists);
    CHECK_VEC(pose_at(take, "phoenix", 4.5).scale, 2, 2, 2, 0);
    CHECK_NEAR(rt_sample_trauma(take, trauma_track, 0.05, 5), 5 * 0.15 - 4 * 0.05, 1e-12);
    AnimatedModel actor = {.name = "actor", .report = &test_report};
    model_add_animation(&actor.model, "walk")->duration_seconds = 100;
    int animation_track = rt_take_find(take, KIND_ANIMATION, "actor");
    CHECK_NEAR(
        animation_playback_at(take, animation_track, &actor, sample_time_at(3.4)).current.time, 3.4,
        1e-9);
    CHECK_NEAR(
        animation_playback_at(take, animation_track, &actor, sample_time_at(3.6)).current.time, 4.6,
        1e-9);
    model_free(&actor.model);
    rt_take_destroy(take);
}

TEST(every_copy_of_a_damaged_take_keeps_the_gap) {
    write_damaged_take();
    check_plays_with_gap("a.take");
    CHECK(run_retake("import a.take -o copy.take") == 0);
    check_plays_with_gap("copy.take");
    CHECK(run_retake("dump a.take -o copy.jsonl") == 0);
    check_plays_with_gap("copy.jsonl");
    CHECK(run_retake("import a.take --model runner=car -o with_model.take") == 0);
    check_plays_with_gap("with_model.take");
    CHECK(run_retake("import a.jsonl a.take -o both.take") == 0);
    Take *take = open_replay("both.take");
    CHECK(pose_at(take, "runner", 3).position.x == 144 &&
          pose_at(take, "runner (2)", 3).position.x == 49);
    rt_take_destroy(take);
}

TEST(a_newer_version_is_refused_by_name) {
    Bytes bytes = create_example_take();
    enum { VERSION_OFFSET = 8, CHECKSUM_OFFSET = 12 };
    bytes.items[VERSION_OFFSET] = 2;
    const uint32_t checksum = rt_crc32(bytes.items, CHECKSUM_OFFSET);
    memcpy(bytes.items + CHECKSUM_OFFSET, &checksum, sizeof checksum);
    CHECK(!open_bytes(&bytes, bytes.count));
    CHECK_CONTAINS(test_report.message, "version 2 needs a newer Retake");
    rt_bytes_free(&bytes);
}

static void put_one_row(Bytes *payload, size_t track, const double *row, size_t column_count) {
    rt_block_encode(payload, (Block){.track = track, .row_count = 1, .column_count = column_count},
                    row);
}

TEST(what_a_later_writer_adds_is_skipped) {
    enum { UNKNOWN_TRACK = 1, HERO_TRACK = 2, ZSTD_LEVEL = 1 };
    static const char definitions[] =
        "\0\3"                 // three definitions, from number 0
        "\1\0\0"               // the header
        "\x63rig\0\0"          // one of an unknown kind
        "\4hero\0\5k\0\x09\1x" // an entity with an unknown type of property
        "more";                // bytes after the end
    const ByteCursor definitions_payload = {.data = (const uint8_t *)definitions,
                                            .remaining = sizeof definitions};
    const ByteCursor unknown_payload = {.data = (const uint8_t *)"?", .remaining = 1};
    Bytes bytes = {0};
    rt_preamble_put(&bytes);
    rt_record_put(&bytes, (RecordHeader){.type = RECORD_DEFINITIONS}, definitions_payload,
                  ZSTD_LEVEL);
    rt_record_put(&bytes, (RecordHeader){.type = FOURCC('S', 'N', 'D', ' ')}, unknown_payload,
                  ZSTD_LEVEL);

    // This row has an unknown flag, and two unknown columns.
    const double wide_row[17] = {0, 1 << 20, 1, 2, 3, 0, 0, 0, 1, 1, 1, 1, [16] = 99};
    Bytes payload = {0};
    put_one_row(&payload, UNKNOWN_TRACK, wide_row, COUNT_OF(wide_row));
    put_one_row(&payload, HERO_TRACK, wide_row, COUNT_OF(wide_row));
    rt_record_put(&bytes, (RecordHeader){.type = RECORD_CHUNK}, rt_bytes_cursor(&payload),
                  ZSTD_LEVEL);

    // This row ends after its position, as an earlier writer's might.
    const double narrow_row[] = {5, 0, 4, 5, 6};
    payload.count = 0;
    put_one_row(&payload, HERO_TRACK, narrow_row, COUNT_OF(narrow_row));
    rt_record_put(&bytes, (RecordHeader){.type = RECORD_CHUNK, .number = 1, .start = 5, .end = 5},
                  rt_bytes_cursor(&payload), ZSTD_LEVEL);

    Take *take = open_bytes(&bytes, bytes.count);
    CHECK(take);
    CHECK_VEC(pose_at(take, "hero", 0).position, 1, 2, 3, 0);
    CHECK_VEC(pose_at(take, "hero", 5).position, 4, 5, 6, 0);
    CHECK_VEC(pose_at(take, "hero", 5).scale, 1, 1, 1, 0);
    rt_take_destroy(take);
    rt_bytes_free(&bytes);
    rt_bytes_free(&payload);
}

RUN_TESTS(CASE(the_checksum_is_crc32), CASE(columns_come_back_bit_for_bit),
          CASE(a_column_written_from_the_specification_decodes),
          CASE(positions_are_exact_far_from_the_origin),
          CASE(any_order_of_asking_gives_the_same_answer),
          CASE(a_take_cut_at_any_byte_plays_every_whole_chunk),
          CASE(every_flipped_bit_is_noticed_and_the_take_still_opens),
          CASE(damage_in_the_middle_loses_only_that_chunk),
          CASE(every_copy_of_a_damaged_take_keeps_the_gap),
          CASE(a_newer_version_is_refused_by_name), CASE(what_a_later_writer_adds_is_skipped))
