// Exported videos and pictures, and how an export starts, stops and scales with a replay's length.
#include "drawing.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

typedef struct {
    AVFormatContext *demuxer;
    AVFrame *last_frame;
    int frame_count;
} DecodedVideo;

static DecodedVideo decode_video(const char *url) {
    DecodedVideo video = {.last_frame = av_frame_alloc()};
    CHECK(avformat_open_input(&video.demuxer, url, NULL, NULL) == 0);
    CHECK(avformat_find_stream_info(video.demuxer, NULL) >= 0);
    const AVCodecParameters *parameters = video.demuxer->streams[0]->codecpar;
    AVCodecContext *codec = avcodec_alloc_context3(avcodec_find_decoder(parameters->codec_id));
    CHECK(avcodec_parameters_to_context(codec, parameters) >= 0);
    CHECK(avcodec_open2(codec, NULL, NULL) == 0);
    AVPacket *packet = av_packet_alloc();
    AVFrame *frame = av_frame_alloc();
    bool has_packet;
    do {
        has_packet = av_read_frame(video.demuxer, packet) == 0;
        CHECK(avcodec_send_packet(codec, has_packet ? packet : NULL) == 0);
        av_packet_unref(packet);
        while (avcodec_receive_frame(codec, frame) == 0) {
            av_frame_unref(video.last_frame);
            av_frame_move_ref(video.last_frame, frame);
            video.frame_count++;
        }
    } while (has_packet);
    av_frame_free(&frame);
    av_packet_free(&packet);
    avcodec_free_context(&codec);
    return video;
}

static void decoded_video_free(DecodedVideo *video) {
    av_frame_free(&video->last_frame);
    avformat_close_input(&video->demuxer);
}

// `x` and `y` are in pixels of the frame, whose two chroma planes have half its size.
static int yuv420_value_at(const AVFrame *frame, int plane, int x, int y) {
    const int step = plane == 0 ? 1 : 2;
    return frame->data[plane][y / step * frame->linesize[plane] + x / step];
}

TEST(colours_survive_as_tagged_bt709) {
    static const struct {
        const char *declaration;
        int yuv[3];
    } patches[] = {{"'color':'#ff0000'", {63, 102, 240}}, {"'color':'#00ff00'", {173, 42, 26}},
                   {"'color':'#0000ff'", {32, 240, 118}}, {"'color':'#ffffff'", {235, 128, 128}},
                   {"'color':'#000000'", {16, 128, 128}}, {"'color':'#808080'", {126, 128, 128}}};
    start_card_scene();
    for (int i = 0; i < 6; i++)
        add_card(patches[i].declaration, 4.8, 20, (Vec3){4.8 * i - 13.6}, (Vec3){0});
    CHECK(run_retake("export a.jsonl --preset plain --size 320x180 --frames 0-2 -o a.mp4") == 0);
    DecodedVideo video = decode_video("file:a.mp4");
    const AVFrame *frame = video.last_frame;
    CHECK(video.demuxer->streams[0]->codecpar->codec_id == AV_CODEC_ID_H264 &&
          frame->format == AV_PIX_FMT_YUV420P);
    CHECK(frame->colorspace == AVCOL_SPC_BT709 && frame->color_primaries == AVCOL_PRI_BT709 &&
          frame->color_trc == AVCOL_TRC_BT709 && frame->color_range == AVCOL_RANGE_MPEG);
    for (int i = 0; i < 6; i++) {
        for (int plane = 0; plane < 3; plane++)
            CHECK_NEAR(yuv420_value_at(frame, plane, 48 * i + 24, 90), patches[i].yuv[plane], 1);
    }
    decoded_video_free(&video);
}

// FFmpeg could take this name for a protocol and a pattern.
#define AWKWARD_NAME "take" COLON_IN_NAME "1%d.mp4"

TEST(rational_rates_keep_every_frame_and_the_exact_length) {
    start_card_scene();
    CHECK(run_retake("export a.jsonl --size 64x36 --fps 23.976 -o %s", AWKWARD_NAME) == 0);
    DecodedVideo video = decode_video("file:" AWKWARD_NAME);
    CHECK(video.frame_count == 24 && video.demuxer->duration == 1001000);
    CHECK(av_cmp_q(video.demuxer->streams[0]->avg_frame_rate, (AVRational){24000, 1001}) == 0);
    decoded_video_free(&video);
}

TEST(odd_sizes_work_in_444_and_the_same_export_gives_the_same_file) {
    start_card_scene();
    add_card("'color':'#ff8020'", 3, 3, (Vec3){0}, (Vec3){20});
    Bytes files[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        CHECK(run_retake(
                  "export a.jsonl --size 65x37 --set output.pixel_format=yuv444p -o a.mkv") == 0);
        CHECK(io_read_file("a.mkv", &files[i], &test_report));
    }
    CHECK(files[0].count == files[1].count &&
          memcmp(files[0].items, files[1].items, files[0].count) == 0);
    DecodedVideo video = decode_video("file:a.mkv");
    CHECK(video.frame_count == 30 && video.last_frame->width == 65);
    decoded_video_free(&video);
    rt_bytes_free(&files[0]);
    rt_bytes_free(&files[1]);
}

TEST(pictures_are_numbered_by_film_frame) {
    start_card_scene();
    CHECK(mkdir("100%d", 0777) == 0 &&
          run_retake("export a.jsonl --size 33x17 --frames 9-10 -o 100%%d/%%04d.png") == 0);
    CHECK(count_files("100%d") == 2 && os_is_file("100%d/0009.png") &&
          os_is_file("100%d/0010.png"));
}

TEST(a_missing_driver_is_reported_with_its_packages) {
    start_card_scene();
    check_refused("__EGL_VENDOR_LIBRARY_FILENAMES=none export a.jsonl -o none.mp4", 1,
                  "libegl-mesa0");
    CHECK(!os_is_file("none.mp4"));
}

TEST(ctrl_c_stops_within_a_frame_and_keeps_the_older_file) {
    start_card_scene();
    CHECK(mkdir("out", 0777) == 0);
    write_text("out/a.mp4", "older");
    // Left alone, the first frame would outlast the test's time limit.
    pid_t process = program_start(
        "export a.jsonl --size 3840x2160 --blur reference --samples 16384 -o out/a.mp4");
    while (!strstr(read_text("stderr"), "drawing") && waitpid(process, NULL, WNOHANG) == 0)
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    CHECK(count_files("out") == 2 && kill(process, SIGINT) == 0 &&
          program_wait(process) == -SIGINT);
    CHECK(count_files("out") == 1);
    assert_string_equal(read_text("out/a.mp4"), "older");
}

// Shadow maps are most of the time of these 1,900 frames. Other tests draw them under the
// sanitizers.
#ifdef __SANITIZE_ADDRESS__
#define LONG_EXPORT_LOOK "--set look.shadows=false"
#else
#define LONG_EXPORT_LOOK ""
#endif

static long peak_kilobytes(const char *options) {
    struct rusage usage;
    int status;
    // AddressSanitizer holds on to freed memory, which would count as growth.
    CHECK(setenv("ASAN_OPTIONS", "intercept_tls_get_addr=0:quarantine_size_mb=0", 1) == 0);
    pid_t process = program_start("export long.take --size 64x36 --blur fast %s %s -o long/a.mp4",
                                  LONG_EXPORT_LOOK, options);
    CHECK(wait4(process, &status, 0, &usage) == process && status == 0 && count_files("long") == 1);
    return usage.ru_maxrss;
}

static long process_bytes_read(void) {
    FILE *counters = fopen("/proc/self/io", "r");
    if (!counters)
        skip();
    char line[64] = "";
    CHECK(counters && fgets(line, sizeof line, counters) && fclose(counters) == 0);
    return strtol(line + strlen("rchar:"), NULL, 10);
}

// The cost of a frame is counted in bytes read, since timings are too noisy for a test.
static long bytes_read_for_frame(const ShotFixture *fixture, int64_t frame) {
    const long bytes_before = process_bytes_read();
    CHECK(isfinite(prepared_shot_evaluate(&fixture->prepared, frame, 0).view.position.x));
    return process_bytes_read() - bytes_before;
}

TEST(an_hour_needs_no_more_memory_and_minute_59_no_more_reading) {
    FILE *log = fopen("long.jsonl", "w");
    CHECK(log && mkdir("long", 0777) == 0);
    fputs("{\"retake_log\":1}\n{\"entity\":\"a\",\"shape\":\"box\"}\n", log);
    for (int tick = 0; tick <= 3600 * 30; tick++)
        fprintf(log, "{\"t\":%.17g,\"entity\":\"a\",\"pos\":[%.17g,0,%d]}\n", tick / 30.0,
                sin(tick), tick);
    CHECK(fclose(log) == 0 && run_retake("import long.jsonl -o long.take") == 0);
    const long short_film_kilobytes = peak_kilobytes("--to 100 --speed 30");
    CHECK(peak_kilobytes("--speed 60") < short_film_kilobytes + 8000);
    ShotFixture fixture;
    fixture_open(&fixture, "long.take", "{'camera':{'subject':'a'}}");
    const long early_bytes = bytes_read_for_frame(&fixture, 30L * 30);
    CHECK(bytes_read_for_frame(&fixture, 59L * 60 * 30) < 3 * early_bytes);
    fixture_free(&fixture);
}

RUN_TESTS(CASE(colours_survive_as_tagged_bt709),
          CASE(rational_rates_keep_every_frame_and_the_exact_length),
          CASE(odd_sizes_work_in_444_and_the_same_export_gives_the_same_file),
          CASE(pictures_are_numbered_by_film_frame),
          CASE(a_missing_driver_is_reported_with_its_packages),
          CASE(ctrl_c_stops_within_a_frame_and_keeps_the_older_file),
          CASE(an_hour_needs_no_more_memory_and_minute_59_no_more_reading))
