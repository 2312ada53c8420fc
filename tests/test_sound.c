// Music and events' sounds, as a media player would decode them from an exported video.
#include "ffmpeg_tools.h"
#include "views.h"

#define EXPORT "export a.jsonl --size 16x16 --preset plain --blur fast "

enum { SAMPLE_RATE = 48000 };

// `wave` is an expression of the time t, as FFmpeg's aevalsrc takes it.
static void write_sound(const char *path, const char *wave, double seconds, int rate) {
    CHECK(run_shell("ffmpeg -v error -y -f lavfi -i \"aevalsrc='%s':d=%g:s=%d\" 'file:%s'", wave,
                    seconds, rate, path) == 0);
}

static void write_replay_with_two_hits(double seconds) {
    start_log(",'background':'#000000'",
              "{'t':0,'camera':'game'}\n{'t':1,'event':'hit'}\n{'t':3,'event':'hit'}\n");
    append_text("a.jsonl", "{'t':%g,'camera':'game'}\n", seconds);
}

typedef struct {
    const float *samples; // valid until the next call of ffmpeg_decode
    size_t count;
} MonoSound;

static MonoSound decode_left_channel(const char *path) {
    const Bytes *bytes = ffmpeg_decode(
        path, "-af 'pan=mono|c0=c0,aresample=async=1:min_hard_comp=0.002:first_pts=0' -f f32le");
    return (MonoSound){.samples = (const float *)bytes->items,
                       .count = bytes->count / sizeof(float)};
}

static double sample_at(MonoSound sound, double time) {
    CHECK(time * SAMPLE_RATE < (double)sound.count);
    return sound.samples[lround(time * SAMPLE_RATE)];
}

typedef struct {
    double start_seconds, end_seconds;
    double hertz;
} Tone;

// Finds the one tone between two times, from where the sound rises through a threshold.
static Tone find_tone(MonoSound sound, double from_seconds, double to_seconds) {
    const double threshold = 0.1;
    const size_t end_sample = MIN((size_t)(to_seconds * SAMPLE_RATE), sound.count);
    Tone tone = {.start_seconds = NAN};
    int crossing_count = 0;
    for (size_t i = (size_t)(from_seconds * SAMPLE_RATE) + 1; i < end_sample; i++) {
        if (sound.samples[i] > threshold && sound.samples[i - 1] <= threshold) {
            tone.end_seconds = (double)i / SAMPLE_RATE;
            if (crossing_count == 0)
                tone.start_seconds = tone.end_seconds;
            crossing_count++;
        }
    }
    tone.hertz = (crossing_count - 1) / (tone.end_seconds - tone.start_seconds);
    return tone;
}

// The tolerance is shared: it allows an error of 12 ms or of 120 Hz, but not both.
static void check_tone(Tone tone, double start_seconds, double end_seconds, double hertz) {
    const double weight_per_hertz = 1e-4;
    const Vec3 measured = {tone.start_seconds, tone.end_seconds, tone.hertz * weight_per_hertz};
    CHECK_VEC(measured, start_seconds, end_seconds, hertz * weight_per_hertz, 0.012);
}

TEST(music_has_its_offset_gain_and_fades) {
    write_replay_with_two_hits(4);
    write_sound("take" COLON_IN_NAME "1.wav", "t/10", 8, 44100);
    CHECK(run_retake(EXPORT "--music take" COLON_IN_NAME
                            "1.wav --set sound.offset=2 --set sound.gain=-6.0206 --set "
                            "sound.fade_in=1 --set sound.fade_out=0.5 -o a.mkv") == 0);
    MonoSound sound = decode_left_channel("a.mkv");
    CHECK(sound.count == (size_t)4 * SAMPLE_RATE);
    CHECK_NEAR(sample_at(sound, 2), 0.2, 1e-3);
    CHECK_NEAR(sample_at(sound, 0.5), 0.0625, 1e-3);
    CHECK_NEAR(sample_at(sound, 3.75), 0.14375, 1e-3);
    CHECK(run_retake(EXPORT "--music take" COLON_IN_NAME
                            "1.wav --set sound.offset=-1 --frames 15-119 -o a.mkv") == 0);
    sound = decode_left_channel("a.mkv");
    CHECK(sample_at(sound, 0.4) == 0);
    CHECK_NEAR(sample_at(sound, 2.5), 0.2, 1e-3);
}

TEST(an_event_sound_is_longer_and_lower_in_slow_motion) {
    write_replay_with_two_hits(4);
    write_sound("ping.flac", "0.5*sin(2*PI*2000*t)", 0.1, 22050);
    write_text("s.json", "{'replay':'a.jsonl','sound':{'events':[{'every':'hit','file':'ping.flac'}"
                         "]},'clips':[{'to':2},{'from':2,'speed':0.25}]}");
    static const char *const names[] = {"a.mp4", "a.webm", "a.mov", "a.mkv"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        CHECK(run_retake(EXPORT "--shot s.json --fps 5 -o %s", names[i]) == 0);
        MonoSound sound = decode_left_channel(names[i]);
        check_tone(find_tone(sound, 0, 2), 1, 1.1, 2000);
        check_tone(find_tone(sound, 2, 10), 6, 6.4, 500);
    }
}

// A white flash and a tone, both at 599 s. A frame does not last a whole number of samples.
TEST(sound_and_picture_agree_after_ten_minutes) {
    write_replay_with_two_hits(600);
    append_text("a.jsonl", "{'entity':'flash','shape':'quad','size':9,'color':'#ffffff','unlit':"
                           "true}\n{'t':599,'entity':'flash','pos':[0,0,-1]}\n");
    write_sound("late.flac", "0.5*sin(2*PI*1000*t)*gte(t,599)", 600, 11025);
    CHECK(run_retake(EXPORT "--music late.flac --fps 3000/1001 -o a.mp4") == 0);
    CHECK_NEAR(find_tone(decode_left_channel("a.mp4"), 0, 600).start_seconds, 599, 0.002);
    const Bytes *greys = ffmpeg_decode("a.mp4", "-vf scale=1:1 -pix_fmt gray -f rawvideo");
    CHECK(greys->count == 1799 && greys->items[1795] < 50 && greys->items[1796] > 200);
    CHECK_CONTAINS(ffprobe_entries("a.mp4", "packet=pts_time -select_streams v"), "599.265333");
}

TEST(a_file_that_is_not_sound_is_refused_and_opens_no_other_file) {
    write_replay_with_two_hits(4);
    write_sound("real.wav", "0", 1, 8000);
    write_text("list.wav", "ffconcat version 1.0\nfile real.wav\n");
    check_refused(EXPORT "--music list.wav -o x.mp4", 1, "list.wav: it is not a sound file");
    check_refused(EXPORT "--music concat:real.wav -o x.mp4", 1,
                  *COLON_IN_NAME ? "No such file" : "Windows allows none");
    write_text("s.json", "{'sound':{'events':{'every':'hat','file':'real.wav'}}}");
    check_refused(EXPORT "--shot s.json -o x.mp4", 1, "hat");
    CHECK(!os_is_file("x.mp4"));
}

static double peak_of(const char *path) {
    const Bytes *bytes = ffmpeg_decode(path, "-vn -f f32le");
    double peak = 0;
    for (size_t i = 0; i < bytes->count / sizeof(float); i++)
        peak = fmax(peak, fabsf(((const float *)bytes->items)[i]));
    return peak;
}

// The music has an amplitude of 0.6. At 1 s and at 3 s, `hit_wave` plays for a fifth of a second.
static void write_loud_shot(const char *hit_wave) {
    write_replay_with_two_hits(4);
    write_sound("music.wav", "0.6*sin(2*PI*400*t)", 4, SAMPLE_RATE);
    write_sound("hit.wav", hit_wave, 0.2, SAMPLE_RATE);
    write_text("s.json",
               "{'sound':{'music':'music.wav','events':{'every':'hit','file':'hit.wav'}}}");
}

TEST(a_loud_mix_is_turned_down_and_not_clipped) {
    write_loud_shot("0.9*sin(2*PI*400*t)");
    CHECK(run_retake(EXPORT "--shot s.json --fps 2 -o a.mkv") == 0);
    MonoSound sound = decode_left_channel("a.mkv");
    for (int i = 0; i < 4 * SAMPLE_RATE; i++) {
        const double time = (double)i / SAMPLE_RATE;
        const double since_hit = fmod(time + 1, 2);
        const double wave = sin(2 * PI * 400 * time);
        CHECK(fabsf(sound.samples[i]) < 0.8);
        if (since_hit > 0.01 && since_hit < 0.19) // still a sine
            CHECK_NEAR(sound.samples[i], 0.794 * wave, 0.002);
        else if (since_hit > 0.44 && since_hit < 1.99) // untouched
            CHECK_NEAR(sound.samples[i], 0.6 * wave, 1 / 32768.0);
    }
}

TEST(a_loud_mix_stays_below_full_scale_through_lossy_codecs) {
    write_loud_shot("0");
    write_sound("music.wav", "0.99*sgn(sin(2*PI*220*t))", 4, 44100);
    static const char *const names[] = {"a.mp4", "a.webm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        CHECK(run_retake(EXPORT "--shot s.json --fps 2 -o %s", names[i]) == 0);
        CHECK_NEAR(peak_of(names[i]), 0.85, 0.1);
    }
}

// At 30 frames a second, the parts start just before a hit, within it, and in the release after it.
TEST(the_limiter_gives_a_part_the_samples_of_the_whole) {
    write_loud_shot("0.9*sin(2*PI*700*t)");
    CHECK(run_retake(EXPORT "--shot s.json --frames 0-49 -o whole.mkv") == 0);
    Bytes whole = {0};
    const Bytes *bytes = ffmpeg_decode("whole.mkv", "-vn -f s16le");
    rt_bytes_put(&whole, bytes->items, bytes->count);
    for (int first = 30; first < 45; first += 4) {
        CHECK(run_retake(EXPORT "--shot s.json --frames %d-49 -o part.mkv", first) == 0);
        bytes = ffmpeg_decode("part.mkv", "-vn -f s16le");
        CHECK(bytes->count == (size_t)(50 - first) * 1600 * 4);
        assert_memory_equal(bytes->items, whole.items + whole.count - bytes->count, bytes->count);
    }
    rt_bytes_free(&whole);
}

RUN_TESTS(CASE(a_loud_mix_is_turned_down_and_not_clipped),
          CASE(a_loud_mix_stays_below_full_scale_through_lossy_codecs),
          CASE(the_limiter_gives_a_part_the_samples_of_the_whole),
          CASE(music_has_its_offset_gain_and_fades),
          CASE(an_event_sound_is_longer_and_lower_in_slow_motion),
          CASE(sound_and_picture_agree_after_ten_minutes),
          CASE(a_file_that_is_not_sound_is_refused_and_opens_no_other_file))
