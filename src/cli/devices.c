// `retake devices`: lists the devices that OpenGL can draw on, or tests one.
#include "cli/cli.h"
#include "os/gl_context.h"
#include "os/interrupt.h"
#include "self_test/self_test.h"

// The context must be current.
static ExitStatus test_device(Report *report) {
    self_test_print_driver(stdout);
    int failure_count = 0;
    if (!self_test_check_frames(stdout, &failure_count, report))
        return STATUS_FAILED;
    const bool is_measured = self_test_measure_speed(stdout, report);
    if (!failure_count)
        return is_measured ? STATUS_OK : STATUS_FAILED;
    if (!is_measured)
        printf("Speed       not measured: %s\n", report->message);
    fflush(stdout);
    rt_fail(report, "%d of the checks failed with %s; `retake devices` lists others for --device",
            failure_count, gl_context_current_device()->name);
    return STATUS_CHECK_FAILED;
}

static ExitStatus run_devices(const Arguments *arguments, Report *report) {
    if (!arguments->tests_device && arguments->device) {
        rt_fail(report, "--device chooses the device to test; add --test");
        return STATUS_USAGE;
    }
    if (!arguments->tests_device)
        return gl_context_print_devices(stdout, report) ? STATUS_OK : STATUS_FAILED;
    GlContext *context = gl_context_create(arguments->device, report);
    if (!context)
        return STATUS_FAILED;
    os_interrupt_defer(); // so that the test's temporary files are removed
    const ExitStatus status = test_device(report);
    gl_context_destroy(context);
    return status;
}

const Command devices_command = {
    .name = "devices",
    .usage = "[--test]",
    .summary = "Lists what can draw, for --device, or tests it",
    .option_groups = OPTIONS_DEVICE | OPTIONS_DEVICE_TEST,
    .run = run_devices,
};
