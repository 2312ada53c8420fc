// What is known of a device that OpenGL can draw on, and which of several is the default. These
// functions ask the system nothing: os/gl_context.c gathers the facts.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/report.h"

// From the least preferred to the most.
typedef enum { DEVICE_UNKNOWN, DEVICE_SOFTWARE, DEVICE_INTEGRATED, DEVICE_DISCRETE } DeviceKind;

typedef struct {
    int number;     // its place in the system's list, for --device
    char name[256]; // OpenGL's name for its renderer
    DeviceKind kind;
    uint64_t video_memory_bytes; // in total; 0 unless it is discrete and its driver says
    // The next two are in the forms that DRI_PRIME takes, or empty if they are not known.
    char pci_tag[32];    // as "pci-0000_01_00_0"
    char pci_ids[16];    // of the vendor and the model, as "10de:1f91"
    bool is_boot_device; // the machine started its display on it
} GlDevice;

// `declared_kind` is what EGL says, which for most drivers is DEVICE_UNKNOWN. The result is never
// that.
DeviceKind gl_device_classify(const char *renderer_name, DeviceKind declared_kind);
// "discrete", "integrated" or "software".
const char *gl_device_kind_name(DeviceKind kind);
// Fills in the PCI tag and ids from the text of the device's file `uevent` in Linux's sysfs.
void gl_device_read_uevent(GlDevice *device, const char *uevent);
// Whether `query` is the device's number, its kind, or a part of its name, in any letter case.
bool gl_device_matches(const GlDevice *device, const char *query);

// Whether this value of LIBGL_ALWAYS_SOFTWARE, which may be NULL, asks for software.
bool gl_device_is_software_forced(const char *value);
// Returns the device to draw on, or NULL if there are none. `dri_prime` is the value of DRI_PRIME,
// or NULL. One that names no device gets a warning, and is ignored.
const GlDevice *gl_device_choose(const GlDevice *devices, size_t count, const char *dri_prime,
                                 Report *warnings);
