// The editor's playback of sound, into a device that the tests run by hand.
#include "headless_editor.h"
#include "sounds.h"

typedef struct {
    bool is_absent;
    int open_count;
    ARRAY(AudioSample) samples; // those that have been played, and then the queue
    size_t played_count;
} TestDevice;

static bool open_device(void *user, Report *report) {
    TestDevice *device = user;
    device->open_count++;
    return !device->is_absent || rt_fail(report, "none");
}

static void enqueue(void *user, const AudioSample *samples, size_t count) {
    TestDevice *device = user;
    for (size_t i = 0; i < count; i++)
        PUSH(device->samples, samples[i]);
}

static size_t queued_count(void *user) {
    const TestDevice *device = user;
    return device->samples.count - device->played_count;
}

static void clear(void *user) {
    TestDevice *device = user;
    device->samples.count = device->played_count;
}

// Each sample of the music tells its own time: it rises by a tenth each second.
static void open_with_device(Editor *editor, TestDevice *device) {
    enum { SAMPLE_COUNT = 6 * AUDIO_SAMPLE_RATE };
    float *ramp = rt_alloc(SAMPLE_COUNT, sizeof *ramp);
    for (int i = 0; i < SAMPLE_COUNT; i++)
        ramp[i] = 0.1F * (float)i / AUDIO_SAMPLE_RATE;
    write_wav("ramp.wav", ramp, SAMPLE_COUNT);
    free(ramp);
    write_duel_log();
    write_text("s.json", "{'replay':'a.jsonl','to':5,'sound':{'music':'ramp.wav','beats':[0,1]}}");
    open_editor(editor, "s.json");
    editor->audio_player.output = (AudioOutput){device, open_device, enqueue, queued_count, clear};
    editor_play(editor, 0);
}

// The device plays this long, whatever the computer's own clock says.
static void play_for(Editor *editor, TestDevice *device, double seconds, double clock_factor) {
    enum { STEP_SAMPLES = 480 };
    editor_play(editor, 0);
    for (long step = lround(seconds * AUDIO_SAMPLE_RATE / STEP_SAMPLES); step > 0; step--) {
        device->played_count = MIN(device->played_count + STEP_SAMPLES, device->samples.count);
        editor_play(editor, clock_factor * STEP_SAMPLES / AUDIO_SAMPLE_RATE);
    }
}

static double heard_time(const TestDevice *device) {
    return 10 * device->samples.items[device->played_count - 1].left;
}

TEST(the_picture_follows_the_audio_clock_through_seeks_edits_and_reverse) {
    const double clock_factors[] = {0.5, 1, 2};
    for (size_t i = 0; i < COUNT_OF(clock_factors); i++) {
        Editor editor;
        TestDevice device = {0};
        open_with_device(&editor, &device);
        CHECK(device.open_count == 0);
        press_keys(&editor, "Space");
        play_for(&editor, &device, 1, clock_factors[i]);
        press_keys(&editor, "M");
        play_for(&editor, &device, 1, clock_factors[i]);
        CHECK_NEAR(heard_time(&device), 2, 1e-3);
        CHECK(editor.playhead.frame >= 58 && editor.playhead.frame <= 60);
        editor_go_to_frame(&editor, 120);
        play_for(&editor, &device, 0.5, clock_factors[i]);
        CHECK_NEAR(heard_time(&device), 4.5, 1e-3);
        press_keys(&editor, "J");
        const double turning_time = editor_film_time(&editor);
        play_for(&editor, &device, 1, clock_factors[i]);
        CHECK_NEAR(heard_time(&device), turning_time - 1, 1e-3);
        press_keys(&editor, "K");
        editor_play(&editor, 0);
        CHECK(queued_count(&device) == 0 && device.open_count == 1);
        editor_free(&editor);
        free(device.samples.items);
    }
}

TEST(scrubbing_plays_a_moment_from_the_playhead_unless_it_is_muted) {
    Editor editor;
    TestDevice device = {0};
    open_with_device(&editor, &device);
    editor_seek(&editor, 3);
    play_for(&editor, &device, 0.04, 1);
    CHECK_NEAR(heard_time(&device), 3.04, 1e-3);
    play_for(&editor, &device, 1, 1);
    CHECK(device.samples.count < AUDIO_SAMPLE_RATE / 10 && heard_time(&device) == 0);
    press_keys(&editor, "Shift+M Right Space");
    play_for(&editor, &device, 1, 0.5);
    CHECK(device.samples.count < AUDIO_SAMPLE_RATE / 10 &&
          abs((int)editor.playhead.frame - 106) <= 1);
    editor_free(&editor);
    free(device.samples.items);
}

TEST(with_no_device_it_plays_in_silence_and_says_so_once) {
    Editor editor;
    TestDevice device = {.is_absent = true};
    open_with_device(&editor, &device);
    press_keys(&editor, "Space");
    CHECK(editor_play(&editor, 1));
    CHECK_CONTAINS(editor.notice.text, "no audio device");
    press_keys(&editor, "Escape M");
    CHECK(!editor_play(&editor, 1) && !editor.notice.text[0]);
    CHECK(editor.playhead.frame == 60 && device.open_count == 1);
    editor_free(&editor);
}

RUN_TESTS(CASE(the_picture_follows_the_audio_clock_through_seeks_edits_and_reverse),
          CASE(scrubbing_plays_a_moment_from_the_playhead_unless_it_is_muted),
          CASE(with_no_device_it_plays_in_silence_and_says_so_once))
