#include "browser.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/choices.h"

// Chromium reads commands from the first descriptor, and writes messages to the second.
enum { COMMAND_FD = 3, MESSAGE_FD = 4 };

typedef struct {
    pid_t process;
    int socket;
    FILE *messages; // reads the socket
    int last_command_id;
    json_t *session_id;
    json_t *last_message;
    char *first_violation; // the first event that fails the test, as JSON; or NULL
} Browser;

static Browser browser;

static _Noreturn void exec_chromium(int socket) {
    const char *program = getenv("RETAKE_CHROMIUM");
    if (!program)
        program = "chromium";
    char profile_option[] = "--user-data-dir=profile-XXXXXX";
    // Chromium will not run as root with its sandbox.
    const char *sandbox_option = geteuid() == 0 ? "--no-sandbox" : NULL;
    socket = fcntl(socket, F_DUPFD, MESSAGE_FD + 1);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (mkdtemp(strchr(profile_option, '=') + 1) && freopen("browser.log", "w", stderr) &&
        dup2(socket, COMMAND_FD) == COMMAND_FD && dup2(socket, MESSAGE_FD) == MESSAGE_FD)
        execlp(program, program, "--headless", "--remote-debugging-pipe", profile_option,
               "--window-size=1280,2000", "--disable-gpu", "--disable-quic", "--no-first-run",
               "--disable-background-networking", "--disable-component-update", "--disable-sync",
               sandbox_option, NULL);
    perror(program);
    _exit(127);
}

// Whether the message is an event that the page must not cause.
static bool is_violation(json_t *message) {
    static const char *const forbidden_events[] = {"Runtime.exceptionThrown",
                                                   "Runtime.consoleAPICalled", "Log.entryAdded",
                                                   "Page.javascriptDialogOpening", NULL};
    const char *method = json_string_value(json_object_get(message, "method"));
    if (rt_choices_find(forbidden_events, method) != NO_CHOICE)
        return true;
    json_t *requested_url = rt_json_get_path(message, "params.request.url");
    return json_is_string(requested_url) &&
           strncmp(json_string_value(requested_url), "data:", strlen("data:")) != 0 &&
           !json_equal(requested_url, rt_json_get_path(message, "params.documentURL"));
}

static void receive_message(void) {
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', browser.messages) <= 0)
        fail_msg("Chromium does not answer: %s", read_text("browser.log"));
    json_decref(browser.last_message);
    browser.last_message = json_loads(text, 0, NULL);
    if (!browser.first_violation && is_violation(browser.last_message))
        browser.first_violation = rt_copy_text(text);
    free(text);
}

// Sends a command, and returns its result, which is valid until the next command. It releases
// `parameters`, which may be NULL.
static json_t *run_command(const char *method, json_t *parameters) {
    browser.last_command_id++;
    json_t *command = json_pack("{s:i, s:s, s:o*, s:O*}", "id", browser.last_command_id, "method",
                                method, "params", parameters, "sessionId", browser.session_id);
    char *text = json_dumps(command, 0);
    send(browser.socket, text, strlen(text) + 1, MSG_NOSIGNAL);
    free(text);
    json_decref(command);
    do
        receive_message();
    while (json_integer_value(json_object_get(browser.last_message, "id")) !=
           browser.last_command_id);
    if (json_object_get(browser.last_message, "error") ||
        rt_json_get_path(browser.last_message, "result.exceptionDetails"))
        fail_msg("%s", json_dumps(browser.last_message, 0));
    return json_object_get(browser.last_message, "result");
}

static void start_chromium(void) {
    int sockets[2];
    CHECK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0);
    write_text("browser.log", "%s", "");
    fflush(NULL);
    const pid_t process = fork();
    if (process == 0)
        exec_chromium(sockets[1]);
    close(sockets[1]);
    browser =
        (Browser){.process = process, .socket = sockets[0], .messages = fdopen(sockets[0], "r")};
}

static void attach_to_new_tab(void) {
    static const char *const enable_commands[] = {"Runtime.enable", "Log.enable", "Network.enable",
                                                  "Page.enable"};
    json_t *created = run_command("Target.createTarget", json_pack("{s:s}", "url", "about:blank"));
    json_t *target_id = json_object_get(created, "targetId");
    json_t *attached = run_command("Target.attachToTarget",
                                   json_pack("{s:O, s:b}", "targetId", target_id, "flatten", true));
    browser.session_id = json_incref(json_object_get(attached, "sessionId"));
    for (size_t i = 0; i < COUNT_OF(enable_commands); i++)
        run_command(enable_commands[i], NULL);
}

void browser_open(const char *file) {
    start_chromium();
    attach_to_new_tab();
    char *path = realpath(file, NULL);
    CHECK(path);
    run_command("Page.navigate", json_pack("{s:s+}", "url", "file://", path));
    free(path);
    while (strcmp(browser_evaluate("location.protocol + document.readyState"), "file:complete") !=
           0)
        usleep(20000);
}

const char *browser_evaluate(const char *expression) {
    json_t *result = run_command("Runtime.evaluate",
                                 json_pack("{s:s++}", "expression", "String(", expression, ")"));
    return json_string_value(rt_json_get_path(result, "result.value"));
}

void browser_press_key(const char *key) {
    run_command("Input.dispatchKeyEvent", json_pack("{s:s, s:s}", "type", "keyDown", "key", key));
    run_command("Input.dispatchKeyEvent", json_pack("{s:s, s:s}", "type", "keyUp", "key", key));
}

static void send_mouse_event(const char *type, double x, double y, const char *button,
                             int click_count) {
    run_command("Input.dispatchMouseEvent",
                json_pack("{s:s, s:f, s:f, s:s, s:i}", "type", type, "x", x, "y", y, "button",
                          button, "clickCount", click_count));
}

void browser_drag(double from_x, double to_x, double y) {
    send_mouse_event("mouseMoved", from_x, y, "none", 0);
    send_mouse_event("mousePressed", from_x, y, "left", 1);
    send_mouse_event("mouseMoved", to_x, y, "left", 0);
    send_mouse_event("mouseReleased", to_x, y, "left", 1);
}

void browser_close(void) {
    browser_evaluate("0"); // which receives any events that are still on their way
    json_decref(browser.session_id);
    browser.session_id = NULL;
    run_command("Browser.close", NULL);
    program_wait(browser.process);
    fclose(browser.messages);
    json_decref(browser.last_message);
    if (browser.first_violation)
        fail_msg("%s", browser.first_violation);
}
