// What the test programs share.
#include "support.h"

#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "import/import.h"
#include "io/allowed_paths.h"

Report test_report;
char test_warnings[4096];
static char scratch_folder[] = "/tmp/retake-test-XXXXXX";
static char settings_folder[sizeof scratch_folder + sizeof ".settings"];

// ---- Checks

_Noreturn void check_failed(const char *expression, int line) {
    fail_msg("line %d: %s; the last error was: %s", line, expression, test_report.message);
    abort();
}

void check_near(double value, double expected, double margin, const char *expression, int line) {
    if (!(fabs(value - expected) <= margin))
        fail_msg("line %d: %s is %.17g, not %.17g within %g", line, expression, value, expected,
                 margin);
}

void check_contains(const char *text, const char *part, int line) {
    if (!text || !strstr(text, part))
        fail_msg("line %d: \"%s\" lacks \"%s\"", line, text ? text : "", part);
}

// ---- Test programs

int enter_scratch_folder(void **state) {
    (void)state;
    if (!g_mkdtemp(scratch_folder) || chdir(scratch_folder) != 0)
        return 1;
    // A test must neither see nor change the paths that the user has allowed.
    snprintf(settings_folder, sizeof settings_folder, "%s.settings", scratch_folder);
    return mkdir(settings_folder, S_IRWXU) != 0 ||
           setenv("XDG_CONFIG_HOME", settings_folder, 1) != 0;
}

int remove_scratch_folder(void **state) {
    (void)state;
    return chdir("/") != 0 || !remove_tree(scratch_folder) || !remove_tree(settings_folder);
}

static void collect_warning(void *user, NoteKind kind, const char *text) {
    (void)user;
    const size_t length = strlen(test_warnings);
    if (kind == NOTE_WARNING)
        snprintf(test_warnings + length, sizeof test_warnings - length, "%s\n", text);
}

int reset_report(void **state) {
    (void)state;
    test_report = (Report){.listener = collect_warning};
    test_warnings[0] = 0;
    return 0;
}

// ---- Files

__attribute__((format(PRINTF_STYLE, 3, 0))) static void
put_text(const char *path, const char *mode, const char *format, va_list arguments) {
    char text[8192];
    CHECK(vsnprintf(text, sizeof text, format, arguments) < (int)sizeof text);
    g_strdelimit(text, "'", '"');
    FILE *file = fopen(path, mode);
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void write_text(const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_text(path, "w", format, arguments);
    va_end(arguments);
}

void append_text(const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_text(path, "a", format, arguments);
    va_end(arguments);
}

const char *read_text(const char *path) {
    static Bytes text;
    text.count = 0;
    CHECK(os_is_file(path));
    return io_read_file(path, &text, &(Report){0}) ? (const char *)text.items : "";
}

size_t count_files(const char *folder) {
    CHECK(os_is_folder(folder));
    StringList names = os_folder_list(folder);
    const size_t count = names.count;
    string_list_free(&names);
    return count;
}

static const char *file_or_skip(const char *folder, const char *name) {
    static char path[1024];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (access(path, R_OK) != 0) {
        print_message("%s is absent\n", path);
        skip();
    }
    return path;
}

const char *shared_file(const char *name) {
    const char *folder = getenv("RETAKE_SHARED");
    if (!folder)
        folder = SOURCE_ROOT "/../shared";
    allowed_paths_add(folder, &(Report){0}); // for the logs that name its models
    return file_or_skip(folder, name);
}

const char *stk_file(const char *name) {
    const char *folder = getenv("RETAKE_STK");
    return file_or_skip(folder ? folder : "/usr/share/games/supertuxkart/data", name);
}

const char *openarena_file(const char *name) {
    return file_or_skip("/usr/share/games/openarena", name);
}

// ---- Replays and shots

Take *open_replay(const char *path) {
    Take *take = import_open_take(&path, 1, &(ImportOptions){0}, &test_report);
    CHECK(take);
    return take;
}

Take *open_log(const char *lines) {
    write_text("log.jsonl", "{'retake_log':1}\n%s", lines);
    return open_replay("log.jsonl");
}

EntityPose pose_at(Take *take, const char *entity, double time) {
    int track = rt_take_find(take, KIND_ENTITY, entity);
    CHECK(track >= 0);
    return rt_sample_entity(take, track, sample_time_at(time));
}

double degrees_between(Quat a, Quat b) {
    return vec_length(rt_quat_to_rotation_vector(quat_mul(a, quat_inverse(b)))) /
           RADIANS_PER_DEGREE;
}

Quat rotation_from_degrees(double x, double y, double z) {
    return rt_quat_from_rotation_vector(vec_scale((Vec3){x, y, z}, RADIANS_PER_DEGREE));
}

bool fixture_try_open(ShotFixture *fixture, const char *replay_path, const char *shot_json) {
    *fixture = (ShotFixture){.shot = shot_create(), .replays = {.report = &test_report}};
    PUSH(fixture->replays.default_paths, rt_copy_text(replay_path));
    const Replay *replay = replay_cache_open(&fixture->replays, NULL);
    if (!replay)
        check_failed(test_report.message, __LINE__);
    fixture->take = replay->take;
    fixture->scene = replay->scene;
    write_text("shot.json", "%s", shot_json);
    if (shot_add_file(fixture->shot, "shot.json", &test_report) &&
        prepared_shot_init(&fixture->prepared, &fixture->replays, fixture->shot, &test_report))
        return true;
    fixture_free(fixture);
    return false;
}

void fixture_open(ShotFixture *fixture, const char *replay_path, const char *shot_json) {
    CHECK(fixture_try_open(fixture, replay_path, shot_json));
}

void fixture_free(ShotFixture *fixture) {
    prepared_shot_free(&fixture->prepared);
    shot_destroy(fixture->shot);
    replay_cache_free(&fixture->replays);
}

// ---- Running programs

void check_refused(const char *arguments, int status, const char *cause) {
    const int actual_status = run_retake("%s", arguments);
    const char *message = read_text("stderr");
    const char *line_end = strchr(message, '\n');
    const bool is_one_line = line_end && !line_end[1];
    if (actual_status != status || !strstr(message, cause) || !is_one_line)
        fail_msg("%s: status %d, wanted %d and \"%s\" in: %s", arguments, actual_status, status,
                 cause, message);
}

// ---- Pictures

Image load_image_file(const char *path) {
    Bytes file = {0};
    Image image;
    CHECK(io_read_file(path, &file, &test_report) &&
          image_decode(rt_bytes_cursor(&file), &image, &test_report));
    rt_bytes_free(&file);
    return image;
}

double psnr(const Image *a, const Image *b) {
    CHECK(a->width == b->width && a->height == b->height);
    enum { CHANNEL_COUNT = 4, ALPHA_CHANNEL = 3 };
    double squared_error = 0;
    for (int i = 0; i < CHANNEL_COUNT * a->width * a->height; i++) {
        if (i % CHANNEL_COUNT != ALPHA_CHANNEL)
            squared_error += pow(a->pixels[i] - b->pixels[i], 2);
    }
    return 10 * log10(255.0 * 255 * 3 * a->width * a->height / fmax(squared_error, 1e-9));
}
