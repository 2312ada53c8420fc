#include "support.h"

#include <dirent.h>
#include <ftw.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "import/import.h"
#include "io/allowed_paths.h"

Report test_report;
char test_warnings[4096];
static char scratch[] = "/tmp/retake-test-XXXXXX", settings[sizeof scratch + 16];

_Noreturn void check_failed(const char *what, int line) {
    fail_msg("line %d: %s; the last error was: %s", line, what, test_report.message);
    abort();
}

void check_near(double value, double expected, double margin, const char *what, int line) {
    if (!(fabs(value - expected) <= margin))
        fail_msg("line %d: %s is %.17g, not %.17g within %g", line, what, value, expected, margin);
}

void check_contains(const char *text, const char *part, int line) {
    if (!text || !strstr(text, part))
        fail_msg("line %d: \"%s\" lacks \"%s\"", line, text ? text : "", part);
}

int enter_scratch_folder(void **state) {
    (void)state;
    if (!mkdtemp(scratch) || chdir(scratch) != 0)
        return 1;
    // What the user has allowed must not reach a test, nor what a test allows the user.
    snprintf(settings, sizeof settings, "%s.settings", scratch);
    return mkdir(settings, 0700) != 0 || setenv("XDG_CONFIG_HOME", settings, 1) != 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int remove_scratch_folder(void **state) {
    (void)state;
    return nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS) ||
           nftw(settings, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void keep_warning(void *user, NoteKind kind, const char *text) {
    (void)user;
    if (kind == NOTE_WARNING)
        snprintf(test_warnings + strlen(test_warnings),
                 sizeof test_warnings - strlen(test_warnings), "%s\n", text);
}

int reset_report(void **state) {
    (void)state;
    test_report = (Report){.listener = keep_warning};
    test_warnings[0] = 0;
    return 0;
}

__attribute__((format(printf, 3, 0))) static void put_text(const char *path, const char *mode,
                                                           const char *format, va_list arguments) {
    char text[8192];
    CHECK(vsnprintf(text, sizeof text, format, arguments) < (int)sizeof text);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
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
    DIR *entries = opendir(folder);
    CHECK(entries);
    size_t count = 0;
    while (readdir(entries))
        count++;
    closedir(entries);
    return count - 2;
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
    folder = folder ? folder : SOURCE_ROOT "/../shared";
    allowed_paths_add(folder, &(Report){0}); // for the logs that name its models
    return file_or_skip(folder, name);
}

const char *stk_file(const char *name) {
    const char *folder = getenv("RETAKE_STK");
    return file_or_skip(folder ? folder : "/usr/share/games/supertuxkart/data", name);
}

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

bool fixture_try_open(ShotFixture *set, const char *replay, const char *shot) {
    *set = (ShotFixture){.shot = shot_create(), .reels = {.report = &test_report}};
    PUSH(set->reels.default_paths, rt_copy_text(replay));
    const Replay *reel = replay_cache_open(&set->reels, NULL);
    if (!reel)
        check_failed(test_report.message, __LINE__);
    set->take = reel->take;
    set->scene = reel->scene;
    write_text("shot.json", "%s", shot);
    if (shot_load(set->shot, "shot.json", &test_report) &&
        prepared_shot_init(&set->shoot, &set->reels, set->shot, &test_report))
        return true;
    fixture_free(set);
    return false;
}

void fixture_open(ShotFixture *set, const char *replay, const char *shot) {
    CHECK(fixture_try_open(set, replay, shot));
}

void fixture_free(ShotFixture *set) {
    prepared_shot_free(&set->shoot);
    shot_destroy(set->shot);
    replay_cache_free(&set->reels);
}

static _Noreturn void become_retake(char *line) {
    char *words[64] = {RETAKE_PROGRAM};
    size_t count = 1;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) {
        if (count == 1 && strchr(word, '='))
            putenv(word);
        else
            words[count++] = word;
    }
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    if (freopen("stdout", "w", stdout) && freopen("stderr", "w", stderr))
        execv(words[0], words);
    _exit(127);
}

pid_t program_start(const char *format, ...) {
    static char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    write_text("stderr", "%s", "");
    fflush(NULL);
    pid_t process = fork();
    CHECK(process >= 0);
    if (process == 0)
        become_retake(line);
    return process;
}

int program_wait(pid_t process) {
    int status;
    CHECK(waitpid(process, &status, 0) == process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

int run_shell(const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    unlink("retake"); // a link spares every line from quoting the program's path
    CHECK(symlink(RETAKE_PROGRAM, "retake") == 0 && setenv("RETAKE", "./retake", 1) == 0 &&
          setenv("SOURCE", SOURCE_ROOT, 1) == 0 && setenv("BUILD", BUILD_ROOT, 1) == 0);
    fflush(NULL);
    return system(line); // NOLINT(cert-env33-c): the tests' own commands
}

void check_refused(const char *arguments, int status, const char *cause) {
    int actual = run_retake("%s", arguments);
    const char *said = read_text("stderr"), *end = strchr(said, '\n');
    if (actual != status || !strstr(said, cause) || !end || end[1])
        fail_msg("%s: status %d, wanted %d and \"%s\" in: %s", arguments, actual, status, cause,
                 said);
}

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
    double sum = 0;
    for (int i = 0; i < 4 * a->width * a->height; i++)
        sum += i % 4 == 3 ? 0 : pow(a->pixels[i] - b->pixels[i], 2);
    return 10 * log10(255.0 * 255 * 3 * a->width * a->height / fmax(sum, 1e-9));
}
