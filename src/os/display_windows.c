// The display on Windows, which has only OpenGL 1.1 until the graphics card's own driver is there.
#include "os/common_windows.h"

#include "base/memory.h"
#include "os/display.h"

bool os_has_display(void) {
    return true;
}

// A card keeps its maker's PCI id even while Windows runs it as "Microsoft Basic Display Adapter".
static const char *driver_of_card(const wchar_t *device_id) {
    static const struct {
        const wchar_t *vendor;
        const char *driver;
    } drivers[] = {{L"VEN_10DE", "NVIDIA's graphics driver, from nvidia.com"},
                   {L"VEN_1002", "AMD's graphics driver, from amd.com"},
                   {L"VEN_8086", "Intel's graphics driver, from intel.com"}};
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        if (wcsstr(device_id, drivers[i].vendor))
            return drivers[i].driver;
    }
    return "the graphics driver from the card's maker, or turn on a virtual machine's 3D "
           "acceleration";
}

char *os_graphics_driver_advice(void) {
    DISPLAY_DEVICEW card = {.cb = sizeof card};
    for (DWORD i = 0; EnumDisplayDevicesW(NULL, i, &card, 0); i++) {
        if (card.StateFlags & DISPLAY_DEVICE_PRIMARY_DEVICE)
            break;
    }
    char *name = windows_utf8_text(card.DeviceString);
    char *advice = rt_format(
        "for the display adapter \"%s\", install %s%s", name, driver_of_card(card.DeviceID),
        GetSystemMetrics(SM_REMOTESESSION) ? ". Some drivers offer no OpenGL over Remote Desktop"
                                           : "");
    free(name);
    return advice;
}
