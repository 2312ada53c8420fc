// Music and events' sounds, as a player would get them from the file.
#include "ffmpeg_tools.h"
#include "views.h"

#define EXPORT "export a.jsonl --size 16x16 --preset plain --blur fast "

// `wave` is an expression of the time t, as FFmpeg's aevalsrc takes it.
static void write_sound(const char *path, const char *wave, double seconds, int rate) {
    CHECK(run_shell("ffmpeg -v error -y -f lavfi -i \"aevalsrc='%s':d=%g:s=%d\" 'file:%s'", wave,
                    seconds, rate, path) == 0);
}

static void write_log(double seconds) {
    start_log(",'background':'#000000'",
              "{'t':0,'camera':'game'}\n{'t':1,'event':'hit'}\n{'t':3,'event':'hit'}\n");
    append_text("a.jsonl", "{'t':%g,'camera':'game'}\n", seconds);
}

typedef struct {
    const float *samples; // of the left channel, at 48 kHz
    size_t count;
} Heard;

static Heard listen_to(const char *path) {
    const Bytes *bytes = ffmpeg_decode(
        path, "-af 'pan=mono|c0=c0,aresample=async=1:min_hard_comp=0.002:first_pts=0' -f f32le");
    return (Heard){(const float *)bytes->items, bytes->count / 4};
}

static double level_at(Heard sound, double time) {
    CHECK(time * 48000 < (double)sound.count);
    return sound.samples[lround(time * 48000)];
}

// The first and last loud instants between two times, and the pitch between those.
static Vec3 note_in(Heard sound, double from, double to) {
    Vec3 note = {NAN};
    for (size_t i = (size_t)(from * 48000) + 1; i < (size_t)(to * 48000) && i < sound.count; i++) {
        if (sound.samples[i] > 0.1 && sound.samples[i - 1] <= 0.1)
            note =
                (Vec3){isnan(note.x) ? (double)i / 48000 : note.x, (double)i / 48000, note.z + 1};
    }
    return (Vec3){note.x, note.y, (note.z - 1) / (note.y - note.x)};
}

TEST(music_has_its_offset_gain_and_fades) {
    write_log(4);
    write_sound("take:1.wav", "t/10", 8, 44100);
    CHECK(run_retake(EXPORT
                     "--music take:1.wav --set sound.offset=2 --set sound.gain=-6.0206 --set "
                     "sound.fade_in=1 --set sound.fade_out=0.5 -o a.mkv") == 0);
    Heard sound = listen_to("a.mkv");
    CHECK(sound.count == (size_t)4 * 48000);
    CHECK_NEAR(level_at(sound, 2), 0.2, 1e-3);
    CHECK_NEAR(level_at(sound, 0.5), 0.0625, 1e-3);
    CHECK_NEAR(level_at(sound, 3.75), 0.14375, 1e-3);
    CHECK(run_retake(EXPORT "--music take:1.wav --set sound.offset=-1 --frames 15-119 -o a.mkv") ==
          0);
    sound = listen_to("a.mkv");
    CHECK(level_at(sound, 0.4) == 0);
    CHECK_NEAR(level_at(sound, 2.5), 0.2, 1e-3);
}

TEST(an_events_sound_slows_and_falls_with_the_world) {
    write_log(4);
    write_sound("ping.flac", "0.5*sin(2*PI*2000*t)", 0.1, 22050);
    write_text("s.json", "{'replay':'a.jsonl','sound':{'events':[{'every':'hit','file':'ping.flac'}"
                         "]},'clips':[{'to':2},{'from':2,'speed':0.25}]}");
    static const char *const names[] = {"a.mp4", "a.webm", "a.mov", "a.mkv"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        CHECK(run_retake(EXPORT "--shot s.json --fps 5 -o %s", names[i]) == 0);
        Heard sound = listen_to(names[i]);
        Vec3 quick = note_in(sound, 0, 2), slow = note_in(sound, 2, 10);
        CHECK_VEC(vec_mul_components(quick, (Vec3){1, 1, 1e-4}), 1, 1.1, 0.2, 0.012);
        CHECK_VEC(vec_mul_components(slow, (Vec3){1, 1, 1e-4}), 6, 6.4, 0.05, 0.012);
    }
}

// A white flash and a note, both at 599 s, at a rate that is no whole number of samples a frame.
TEST(sound_and_picture_agree_after_ten_minutes) {
    write_log(600);
    append_text("a.jsonl", "{'entity':'flash','shape':'quad','size':9,'color':'#ffffff','unlit':"
                           "true}\n{'t':599,'entity':'flash','pos':[0,0,-1]}\n");
    write_sound("late.flac", "0.5*sin(2*PI*1000*t)*gte(t,599)", 600, 11025);
    CHECK(run_retake(EXPORT "--music late.flac --fps 3000/1001 -o a.mp4") == 0);
    CHECK_NEAR(note_in(listen_to("a.mp4"), 0, 600).x, 599, 0.002);
    const Bytes *greys = ffmpeg_decode("a.mp4", "-vf scale=1:1 -pix_fmt gray -f rawvideo");
    CHECK(greys->count == 1799 && greys->items[1795] < 50 && greys->items[1796] > 200);
    CHECK_CONTAINS(ffprobe_entries("a.mp4", "packet=pts_time -select_streams v"), "599.265333");
}

TEST(a_sound_that_is_no_sound_file_is_refused_and_opens_nothing_else) {
    write_log(4);
    write_sound("real.wav", "0", 1, 8000);
    write_text("list.wav", "ffconcat version 1.0\nfile real.wav\n");
    check_refused(EXPORT "--music list.wav -o x.mp4", 1, "list.wav: it is not a sound file");
    check_refused(EXPORT "--music concat:real.wav -o x.mp4", 1, "No such file");
    write_text("s.json", "{'sound':{'events':{'every':'hat','file':'real.wav'}}}");
    check_refused(EXPORT "--shot s.json -o x.mp4", 1, "hat");
    CHECK(!os_is_file("x.mp4"));
}

static double peak_of(const char *path) {
    const Bytes *bytes = ffmpeg_decode(path, "-vn -f f32le");
    double peak = 0;
    for (size_t i = 0; i < bytes->count / 4; i++)
        peak = fmax(peak, fabsf(((const float *)bytes->items)[i]));
    return peak;
}

// Music at 0.6, and at 1 s and 3 s a fifth of a second of `hit`.
static void write_loud_shot(const char *hit) {
    write_log(4);
    write_sound("music.wav", "0.6*sin(2*PI*400*t)", 4, 48000);
    write_sound("hit.wav", hit, 0.2, 48000);
    write_text("s.json",
               "{'sound':{'music':'music.wav','events':{'every':'hit','file':'hit.wav'}}}");
}

TEST(a_loud_mix_is_turned_down_and_not_clipped) {
    write_loud_shot("0.9*sin(2*PI*400*t)");
    CHECK(run_retake(EXPORT "--shot s.json --fps 2 -o a.mkv") == 0);
    Heard sound = listen_to("a.mkv");
    for (int i = 0; i < 4 * 48000; i++) {
        double time = i / 48000.0, since = fmod(time + 1, 2), wave = sin(2 * PI * 400 * time);
        CHECK(fabsf(sound.samples[i]) < 0.8);
        if (since > 0.01 && since < 0.19) // still a sine
            CHECK_NEAR(sound.samples[i], 0.794 * wave, 0.002);
        else if (since > 0.44 && since < 1.99) // untouched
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
          CASE(an_events_sound_slows_and_falls_with_the_world),
          CASE(sound_and_picture_agree_after_ten_minutes),
          CASE(a_sound_that_is_no_sound_file_is_refused_and_opens_nothing_else))
