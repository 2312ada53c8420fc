#include "browser.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/word_list.h"

static struct {
    pid_t process;
    int socket, calls;
    FILE *answers;
    json_t *session, *answer;
    char *complaint; // the first
} browser;

static _Noreturn void become_browser(int socket) {
    const char *given = getenv("RETAKE_CHROMIUM"), *program = given ? given : "chromium";
    char profile[] = "--user-data-dir=profile-XXXXXX";
    socket = fcntl(socket, F_DUPFD, 5);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (mkdtemp(strchr(profile, '=') + 1) && freopen("browser.log", "w", stderr) &&
        dup2(socket, 3) == 3 && dup2(socket, 4) == 4)
        execlp(program, program, "--headless", "--remote-debugging-pipe", profile,
               "--window-size=1280,2000", "--disable-gpu", "--disable-quic", "--no-first-run",
               "--disable-background-networking", "--disable-component-update", "--disable-sync",
               geteuid() == 0 ? "--no-sandbox" : NULL, NULL); // it will not run as root with one
    perror(program);
    _exit(127);
}

static void hear_event(const char *method, const char *text) {
    const char *url = json_string_value(rt_json_get_path(browser.answer, "params.request.url"));
    bool is_complaint = rt_word_list_find("Runtime.exceptionThrown|Runtime.consoleAPICalled|Log."
                                          "entryAdded|Page.javascriptDialogOpening",
                                          method) >= 0;
    bool is_request = url && strncmp(url, "data:", 5) != 0 &&
                      !json_equal(rt_json_get_path(browser.answer, "params.request.url"),
                                  rt_json_get_path(browser.answer, "params.documentURL"));
    if ((is_complaint || is_request) && !browser.complaint)
        browser.complaint = rt_copy_text(text);
}

static void listen_once(void) {
    char *text = NULL;
    if (getdelim(&text, &(size_t){0}, '\0', browser.answers) <= 0)
        fail_msg("Chromium does not answer: %s", read_text("browser.log"));
    json_decref(browser.answer);
    browser.answer = json_loads(text, 0, NULL);
    hear_event(json_string_value(json_object_get(browser.answer, "method")), text);
    free(text);
}

// Takes over `parameters`. The result is valid until the next call.
static json_t *call(const char *method, json_t *parameters) {
    json_t *message = json_pack("{sissso*sO*}", "id", ++browser.calls, "method", method, "params",
                                parameters, "sessionId", browser.session);
    char *text = json_dumps(message, 0);
    send(browser.socket, text, strlen(text) + 1, MSG_NOSIGNAL);
    free(text);
    json_decref(message);
    do
        listen_once();
    while (json_integer_value(json_object_get(browser.answer, "id")) != browser.calls);
    if (json_object_get(browser.answer, "error") ||
        rt_json_get_path(browser.answer, "result.exceptionDetails"))
        fail_msg("%s", json_dumps(browser.answer, 0));
    return json_object_get(browser.answer, "result");
}

void browser_open(const char *file) {
    int ends[2];
    CHECK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
    write_text("browser.log", "%s", "");
    fflush(NULL);
    browser = (__typeof__(browser)){fork(), ends[0]};
    if (browser.process == 0)
        become_browser(ends[1]);
    close(ends[1]);
    browser.answers = fdopen(ends[0], "r");
    json_t *target = json_object_get(
        call("Target.createTarget", json_pack("{ss}", "url", "about:blank")), "targetId");
    browser.session = json_incref(json_object_get(
        call("Target.attachToTarget", json_pack("{sOsb}", "targetId", target, "flatten", true)),
        "sessionId"));
    static const char *const domains[] = {"Runtime.enable", "Log.enable", "Network.enable",
                                          "Page.enable"};
    for (size_t i = 0; i < COUNT_OF(domains); i++)
        call(domains[i], NULL);
    char *path = realpath(file, NULL);
    CHECK(path);
    call("Page.navigate", json_pack("{ss+}", "url", "file://", path));
    free(path);
    while (strcmp(browser_evaluate("location.protocol + document.readyState"), "file:complete") !=
           0)
        usleep(20000);
}

const char *browser_evaluate(const char *expression) {
    json_t *result =
        call("Runtime.evaluate", json_pack("{ss++}", "expression", "String(", expression, ")"));
    return json_string_value(rt_json_get_path(result, "result.value"));
}

void browser_press_key(const char *key) {
    call("Input.dispatchKeyEvent", json_pack("{ssss}", "type", "keyDown", "key", key));
    call("Input.dispatchKeyEvent", json_pack("{ssss}", "type", "keyUp", "key", key));
}

void browser_drag(double from_x, double to_x, double y) {
    static const char *const steps[] = {"mouseMoved", "mousePressed", "mouseMoved",
                                        "mouseReleased"};
    for (int i = 0; i < 4; i++)
        call("Input.dispatchMouseEvent",
             json_pack("{sssfsfsssi}", "type", steps[i], "x", i < 2 ? from_x : to_x, "y", y,
                       "button", i ? "left" : "none", "clickCount", i % 2));
}

void browser_close(void) {
    browser_evaluate("0");
    json_decref(browser.session);
    browser.session = NULL;
    call("Browser.close", NULL);
    program_wait(browser.process);
    fclose(browser.answers);
    json_decref(browser.answer);
    if (browser.complaint)
        fail_msg("%s", browser.complaint);
}
