// Files as people have them: compressed, zipped, in another encoding, or of another format.
#include "malformed.h"

#define LOG_WITH_IMAGE                                                                             \
    LOG_HEADER "{'entity':'a','image':'art/a.png'}\n"                                              \
               "{'t':0,'entity':'a'}\n{'t':2,'entity':'a','pos':[3,0,4]}\n"
#define CREATE_ZIP "python3 -m zipfile -c "

static const struct {
    const char *program, *extension;
} compressors[] = {{"gzip", "gz"}, {"zstd", "zst"}};

static void write_recording(void) {
    CHECK(run_shell("rm -rf rec && mkdir -p rec/art") == 0);
    write_text("rec/replay.jsonl", LOG_WITH_IMAGE);
    write_png_with_false_size("rec/art/a.png", 1, 1);
}

static void check_same_replay(const char *plain, const char *packed) {
    if (run_shell("$RETAKE dump -q %s >plain.txt && $RETAKE dump -q %s >packed.txt && "
                  "grep -q '\"t\"' plain.txt && cmp plain.txt packed.txt",
                  plain, packed) != 0)
        fail_msg("%s does not read as %s does", packed, plain);
}

TEST(a_compressed_replay_reads_as_the_plain_one) {
    write_recording();
    write_text("rec/a.acmi", "FileType=text/acmi/tacview\nFileVersion=2.2\n#0\n"
                             "1,T=0|0|900,Type=Air+FixedWing\n#1\n1,T=0.001|0|900\n");
    write_text("rec/a.chan", "0 0 1 0 0 0 0 50\n1 1 1 0 0 0 0 50\n");
    write_text("rec/a.csv", "time (s),name,x (m),y (m),z (m)\n0,a,0,0,0\n1,a,2,0,0\n");
    CHECK(run_retake("import rec -o rec/a.take") == 0);
    static const char *const names[] = {"rec/replay.jsonl", "rec/a.acmi", "rec/a.chan", "rec/a.csv",
                                        "rec/a.take"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t k = 0; k < COUNT_OF(compressors); k++) {
            char *packed = rt_format("%s.%s", names[i], compressors[k].extension);
            CHECK(run_shell("%s -c %s >%s", compressors[k].program, names[i], packed) == 0);
            check_same_replay(names[i], packed);
            free(packed);
        }
    }
    CHECK(run_retake("camera rec --set camera.file=rec/a.chan -o plain.csv") == 0 &&
          run_retake("camera rec --set camera.file=rec/a.chan.gz -o packed.csv") == 0);
    CHECK(run_shell("cmp plain.csv packed.csv") == 0);
    CHECK(run_retake("verify rec/a.take.gz") == 0);
    CHECK_CONTAINS(read_text("stdout"), "every checksum holds");
    // A logger that compresses as it goes writes many members.
    CHECK(run_shell(
              "cd rec && for tool in gzip zstd; do "
              "(head -n 2 replay.jsonl | $tool; tail -n +3 replay.jsonl | $tool) >$tool; done") ==
          0);
    check_same_replay("rec/replay.jsonl", "rec/gzip");
    check_same_replay("rec/replay.jsonl", "rec/zstd");
    // Padding after the last member is ignored.
    CHECK(run_shell("head -c 9 /dev/zero >>rec/gzip") == 0);
    check_same_replay("rec/replay.jsonl", "rec/gzip");
}

TEST(a_truncated_stream_plays_with_a_warning_and_a_damaged_one_is_refused) {
    CHECK(run_shell(
              "awk 'BEGIN { print \"time (s),x (m),y (m),z (m)\"; for (i = 0; i < 40000; i++) "
              "printf \"%%.2f,%%.4f,0,%%.4f\\n\", i / 100, sin(i / 99), i / 97 }' >long.csv") == 0);
    for (size_t i = 0; i < COUNT_OF(compressors); i++) {
        CHECK(run_shell(
                  "%s -c long.csv >whole && head -c $(($(wc -c <whole) * 2 / 3)) whole >cut && "
                  "cp whole bad && printf 1234 | dd of=bad bs=1 seek=9000 conv=notrunc 2>/dev/null",
                  compressors[i].program) == 0);
        reset_report(NULL);
        Take *take = open_replay("cut");
        CHECK_CONTAINS(test_warnings, "cut is cut short");
        CHECK(rt_take_end(take) > 150 && rt_take_end(take) < 300);
        rt_take_destroy(take);
        check_fails_in_limited_memory("info bad", "bad: cannot unpack it");
        CHECK(run_shell("head -c 100000000 /dev/zero | %s -1 >bomb", compressors[i].program) == 0);
        check_fails_in_limited_memory("info bomb", "bomb: it unpacks to too much; the limit");
    }
}

TEST(a_recorder_s_folder_and_zip_read_as_its_log) {
    write_recording();
    CHECK(run_shell("mkdir rec/earlier-1 && echo junk >rec/earlier-1/replay.jsonl && " CREATE_ZIP
                    "nested.zip rec && cd rec && " CREATE_ZIP "../flat.zip art replay.jsonl") == 0);
    static const char *const forms[] = {"rec", "rec/", "flat.zip", "nested.zip"};
    CHECK(run_retake("import rec/replay.jsonl -o plain.take") == 0);
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        CHECK(run_retake("import %s -o packed.take", forms[i]) == 0 &&
              run_shell("cmp plain.take packed.take") == 0);
    CHECK(run_retake("info flat.zip nested.zip rec") == 0);
    CHECK_CONTAINS(read_text("stdout"), "a (3)");
    check_fails_in_limited_memory("info rec/art", "rec/art: is a folder, and holds no recording");
    CHECK(run_shell("cd rec && " CREATE_ZIP
                    "../bare.zip replay.jsonl && cp replay.jsonl a.jsonl && "
                    "cp a.jsonl b.jsonl && " CREATE_ZIP "../two.zip a.jsonl b.jsonl") == 0);
    check_fails_in_limited_memory(
        "info bare.zip", "bare.zip/replay.jsonl:2: bare.zip/art/a.png: it is not in the zip");
    CHECK(run_shell("cp plain.take a.take && echo t,x >b.csv && " CREATE_ZIP
                    "mixed.zip a.take b.csv") == 0);
    rt_take_destroy(open_replay("mixed.zip"));
    CHECK_CONTAINS(test_warnings, "a.take is read from the zip, and b.csv is left out");
    check_fails_in_limited_memory("info two.zip", "holds both a.jsonl and b.jsonl");
}

TEST(a_zip_or_a_folder_does_not_lead_to_the_user_s_files) {
    CHECK(run_shell("mkdir -p sent/rec own") == 0);
    write_png_with_false_size("own/a.png", 1, 1);
    write_text("own/a.jsonl", ONE_ENTITY_LOG);
    CHECK(run_shell("ln -s ../../own/a.jsonl sent/rec/replay.jsonl") == 0);
    check_fails_in_limited_memory("info sent/rec", "is outside the folders");
    char *absolute_path = realpath("own/a.png", NULL);
    const struct {
        const char *image, *error;
    } cases[] = {
        {absolute_path, "is outside the folders"},
        {"../../own/a.png", "it is not in the zip"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("replay.jsonl", ONE_ENTITY_LOG "{'entity':'b','image':'%s'}\n", cases[i].image);
        CHECK(run_shell(CREATE_ZIP "sent/a.zip replay.jsonl") == 0);
        check_fails_in_limited_memory("info sent/a.zip", cases[i].error);
    }
    free(absolute_path);
}

// Each file is converted to one that is named x, with the same extension.
TEST(every_text_format_names_an_encoding_that_is_not_utf_8) {
    static const struct {
        const char *name, *text, *command;
    } files[] = {
        {.name = "a.jsonl", .text = ONE_ENTITY_LOG, .command = "info x.jsonl"},
        {.name = "a.csv", .text = "t,x,y,z\n0,0,0,0\n1,1,0,0\n", .command = "info x.csv"},
        {.name = "a.acmi", .text = "FileType=text/acmi/tacview\n", .command = "info x.acmi"},
        {.name = "a.chan", .text = "0 0 1 0 0 0 0 50\n", .command = "info x.chan"},
        {.name = "a.cam", .text = "advancedfx Cam\n", .command = "info x.cam"},
        {.name = "a.replay", .text = STK_REPLAY, .command = "info x.replay"},
        {.name = "a.gltf", .text = GLTF_START "'nodes':[]}", .command = "info x.gltf"},
        {.name = "a.json",
         .text = "{'retake_shot':1}",
         .command = "camera a.jsonl --shot x.json -o c.csv"},
        {.name = "a.json", .text = "{'replay':'a.jsonl'}", .command = "info x.json"},
        {.name = "a.cube",
         .text = "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n",
         .command = "camera a.jsonl --set look.lut=x.cube -o c.csv"},
        {.name = "a.txt", .text = "findings=9\n", .command = "review a.jsonl --limit x.txt"},
    };
    static const char *const encodings[] = {"UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_text(files[i].name, "%s", files[i].text);
        for (size_t e = 0; e < COUNT_OF(encodings); e++) {
            CHECK(run_shell("iconv -f UTF-8 -t %s %s >x%s", encodings[e], files[i].name,
                            strchr(files[i].name, '.')) == 0);
            CHECK(run_retake("%s", files[i].command) > 0);
            const bool is_utf_16 = strstr(encodings[e], "16") != NULL;
            CHECK_CONTAINS(read_text("stderr"),
                           is_utf_16 ? "the text is not UTF-8 but UTF-16; save it as UTF-8"
                                     : "not UTF-8 but UTF-32");
        }
    }
    write_text("x.json", "{'description':'caf\xe9'}");
    check_refused("camera a.jsonl --shot x.json -o c.csv", 1, "such as Windows-1252");
}

TEST(an_error_in_json_names_the_comment_or_the_comma) {
    static const struct {
        const char *json, *error;
    } cases[] = {
        {"{\n // slow\n 'speed':0.5\n}", "line 2, column 2: JSON has no comments"},
        {"/* mine */ {'speed':0.5}", "JSON has no comments"},
        {"{'speed':0.5 # slow\n}", "JSON has no comments"},
        {"{'speed':0.5,\n}", "line 2, column 1: JSON allows no comma before a closing bracket"},
        {"{'presets':['plain', ]}", "remove the trailing comma"},
        {"{\u201cspeed\u201d:0.5}", "straight double quotes"},
        {"{'description':'a,}' 'speed':1}", "'}' expected"},
    };
    write_text("a.jsonl", ONE_ENTITY_LOG);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("s.json", "%s", cases[i].json);
        check_refused("camera a.jsonl --shot s.json -o c.csv", 1, cases[i].error);
    }
}

TEST(other_json_is_not_taken_for_a_shot) {
    static const char *const others[] = {"{'puck':[[0,0,1],[2,0,1]]}", "[{'x':1},{'x':2}]",
                                         "{\n 'camera':1,\n 'map':2,\n 'ticks':[]\n}"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        write_text("data.json", "%s", others[i]);
        check_refused("info data.json", 1, "data.json: it is JSON, but not a replay");
    }
    write_text("data.json", "{'replay':'a.jsonl','sped':2}");
    check_refused("info data.json", 1, "the nearest known one is \"speed\"");
}

// Each goes 0.06 minutes of latitude north in 4 s. A minute is 1,852 m, to within 0.5%.
TEST(a_gps_track_is_refused_with_a_command_that_makes_it_readable) {
    static const struct {
        const char *description, *text;
    } tracks[] = {
        {"a GPX track", "<?xml version='1.0'?>\n<!-- a walk -->\n<gpx version='1.1'><trk><trkseg>"
                        "<trkpt lat='45' lon='7'><time>2021-03-04T05:06:00Z</time></trkpt>"
                        "<trkpt lat='45.001' "
                        "lon='7'><time>2021-03-04T05:06:04Z</time></trkpt></trkseg></trk></gpx>"},
        {"a KML file", "<kml xmlns:gx='http://www.google.com/kml/ext/2.2'><Placemark><gx:Track>"
                       "<when>2021-03-04T05:06:00Z</when><when>2021-03-04T05:06:04Z</"
                       "when><gx:coord>7 45 1</gx:coord>"
                       "<gx:coord>7 45.001 1</gx:coord></gx:Track></Placemark></kml>"},
        {"an IGC flight log", "AXYZ123\r\nHFDTE040321\r\nB0506004500000N00700000EA0050000500\r\n"
                              "B0506044500060N00700000EA0050000500\r\n"},
        {"an NMEA log", "$GPGGA,050600,4500.00,N,00700.00,E,1,05,2,9,M,0,M,,*67\r\n"
                        "$GPGGA,050604,4500.06,N,00700.00,E,1,05,2,9,M,0,M,,*65\r\n"},
    };
    for (size_t i = 0; i < COUNT_OF(tracks); i++) {
        write_text("my track.txt", "%s", tracks[i].text);
        CHECK(run_shell("! $RETAKE info 'my track.txt' 2>stderr") == 0);
        CHECK_CONTAINS(read_text("stderr"), tracks[i].description);
        CHECK_CONTAINS(read_text("stderr"), ": gpsbabel ");
        CHECK(run_shell("rm -f *.txt.csv && %s", strstr(read_text("stderr"), "gpsbabel ")) == 0);
        Take *take = open_replay("my track.txt.csv");
        const char *name = rt_properties_get_text(
            &rt_take_catalog(take)->definitions.items->properties, "subject");
        CHECK_NEAR(rt_take_end(take), 4, 1e-6);
        CHECK_NEAR(pose_at(take, name, 4).position.z - pose_at(take, name, 0).position.z, -111.1,
                   0.6);
        rt_take_destroy(take);
    }
}

RUN_TESTS(CASE(a_compressed_replay_reads_as_the_plain_one),
          CASE(a_truncated_stream_plays_with_a_warning_and_a_damaged_one_is_refused),
          CASE(a_recorder_s_folder_and_zip_read_as_its_log),
          CASE(a_zip_or_a_folder_does_not_lead_to_the_user_s_files),
          CASE(every_text_format_names_an_encoding_that_is_not_utf_8),
          CASE(an_error_in_json_names_the_comment_or_the_comma),
          CASE(other_json_is_not_taken_for_a_shot),
          CASE(a_gps_track_is_refused_with_a_command_that_makes_it_readable))
