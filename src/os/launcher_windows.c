// retake-editor.exe, which runs `retake play` with no console, and shows a failure in a dialog.
#include "os/common_windows.h"

#include "base/memory.h"
#include "os/path.h"
#include "os/process.h"
#include "os/program.h"

enum { MAX_SHOWN_BYTES = 1500, LAST_OUTPUT_MILLISECONDS = 200 };

static int show_failure(const char *text) {
    wchar_t *wide = windows_wide_text(text);
    MessageBoxW(NULL, wide, L"Retake", MB_OK | MB_ICONERROR);
    free(wide);
    return EXIT_FAILURE;
}

// The cause of a failure is the last thing that the program prints. This waits for the process, and
// not for the end of its output, which a program that it started may keep open.
static int wait_for_editor(OsProcess *editor) {
    if (os_process_wait(editor))
        return EXIT_SUCCESS;
    Sleep(LAST_OUTPUT_MILLISECONDS);
    Bytes output = {0};
    os_process_poll(editor, &output);
    const size_t skipped = output.count > MAX_SHOWN_BYTES ? output.count - MAX_SHOWN_BYTES : 0;
    char *text = rt_format("The editor has stopped.\n\n%.*s", (int)(output.count - skipped),
                           output.count ? (const char *)output.items + skipped : "");
    const int status = show_failure(text);
    free(text);
    rt_bytes_free(&output);
    return status;
}

int main(int argument_count, const char **arguments) {
    arguments = os_program_start(&argument_count, arguments);
    char *launcher_path = os_executable_path();
    char *program_path = os_path_beside(launcher_path ? launcher_path : "", "retake.exe");
    const char **command_line = rt_alloc((size_t)argument_count + 2, sizeof *command_line);
    command_line[0] = program_path;
    command_line[1] = "play";
    for (int i = 1; i < argument_count; i++)
        command_line[i + 1] = arguments[i];
    Report report = {0};
    OsProcess *editor = os_process_create(command_line, &report);
    free(command_line);
    free(program_path);
    free(launcher_path);
    if (!editor) {
        char *text = rt_format("%s\n\nExtract the whole zip, and run the copy.", report.message);
        show_failure(text);
        free(text);
        return EXIT_FAILURE;
    }
    const int status = wait_for_editor(editor);
    os_process_destroy(editor);
    return status;
}
