// Tells the kinds of device apart by their names, and ranks them.
#include "os/gl_device.h"

#include <assert.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

// The first pattern that a renderer's name holds gives its kind, in any letter case. A layer such
// as Zink, D3D12 or virgl includes the name of the device under it. A GPU that matches none is
// taken to be integrated. AMD's future integrated GPUs may be taken for discrete ones, and then
// lose to a real one by their video memory.
static const struct {
    const char *pattern;
    DeviceKind kind;
} KINDS_BY_NAME[] = {
    {"llvmpipe|softpipe|swiftshader|\\bSWR\\b|software (rasterizer|renderer)|basic render driver",
     DEVICE_SOFTWARE},
    // NVIDIA. Nouveau gives only the chip, as in "NV137".
    {"tegra", DEVICE_INTEGRATED},
    {"nvidia|geforce|quadro|tesla|^NV[0-9A-F]{2,3}$", DEVICE_DISCRETE},
    // Intel.
    {"\\b(DG1|DG2|BMG)\\b|Arc\\(tm\\) (Pro )?A[0-9]", DEVICE_DISCRETE},
    // AMD, by the chip and then by the product.
    {"navi|gfx110[0-2]|gfx120", DEVICE_DISCRETE},
    {"\\b(palm|sumo|aruba|kaveri|kabini|mullins|carrizo|stoney|raven|renoir|vangogh|rembrandt|"
     "yellow_carp|raphael|phoenix|strix|gfx103[3567]|gfx1103|gfx115)",
     DEVICE_INTEGRATED},
    {"radeon(\\(tm\\))? (graphics|[6-8][0-9]0M\\b|Vega [0-9]+ graphics)", DEVICE_INTEGRATED},
    {"radeon|\\bAMD\\b", DEVICE_DISCRETE},
};

DeviceKind gl_device_classify(const char *renderer_name, DeviceKind declared_kind) {
    if (declared_kind != DEVICE_UNKNOWN)
        return declared_kind;
    for (size_t i = 0; i < COUNT_OF(KINDS_BY_NAME); i++) {
        if (g_regex_match_simple(KINDS_BY_NAME[i].pattern, renderer_name,
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return KINDS_BY_NAME[i].kind;
    }
    return DEVICE_INTEGRATED;
}

const char *gl_device_kind_name(DeviceKind kind) {
    static const char *const names[] = {
        [DEVICE_SOFTWARE] = "software",
        [DEVICE_INTEGRATED] = "integrated",
        [DEVICE_DISCRETE] = "discrete",
    };
    assert(kind != DEVICE_UNKNOWN);
    return names[kind];
}

void gl_device_read_uevent(GlDevice *device, const char *uevent) {
    char **lines = g_strsplit(uevent, "\n", 0);
    for (char **line = lines; *line; line++) {
        char *value = strchr(*line, '=');
        if (g_str_has_prefix(*line, "PCI_ID="))
            g_strlcpy(device->pci_ids, value + 1, sizeof device->pci_ids);
        else if (g_str_has_prefix(*line, "PCI_SLOT_NAME="))
            snprintf(device->pci_tag, sizeof device->pci_tag, "pci-%s",
                     g_strdelimit(value + 1, ":.", '_'));
    }
    g_strfreev(lines);
}

static bool is_number(const char *text) {
    return *text && text[strspn(text, "0123456789")] == '\0';
}

bool gl_device_matches(const GlDevice *device, const char *query) {
    if (is_number(query))
        return strtol(query, NULL, 10) == device->number;
    if (g_ascii_strcasecmp(query, gl_device_kind_name(device->kind)) == 0)
        return true;
    for (const char *rest = device->name; *rest; rest++) {
        if (g_ascii_strncasecmp(rest, query, strlen(query)) == 0)
            return true;
    }
    return false;
}

// ---- The default

bool gl_device_is_software_forced(const char *value) {
    static const char *const false_values[] = {"", "0", "n", "no", "f", "false"};
    for (size_t i = 0; value && i < COUNT_OF(false_values); i++) {
        if (g_ascii_strcasecmp(value, false_values[i]) == 0)
            return false;
    }
    return value != NULL;
}

// The GPU that programs draw on without DRI_PRIME, or NULL if there is no GPU. Where the system
// does not say, an integrated one is the likeliest.
static const GlDevice *find_display_gpu(const GlDevice *devices, size_t count) {
    const GlDevice *likeliest = NULL;
    for (const GlDevice *device = devices; device < devices + count; device++) {
        if (device->kind == DEVICE_SOFTWARE)
            continue;
        if (device->is_boot_device)
            return device;
        if (!likeliest || device->kind < likeliest->kind)
            likeliest = device;
    }
    return likeliest;
}

// As in Mesa, 0 is the display's GPU, N is the Nth of the others, and a larger number than there
// are GPUs gives the last.
static const GlDevice *find_by_prime_number(const GlDevice *devices, size_t count, long number) {
    const GlDevice *display_gpu = find_display_gpu(devices, count);
    const GlDevice *found = display_gpu;
    for (const GlDevice *device = devices; number > 0 && device < devices + count; device++) {
        if (device != display_gpu && device->kind != DEVICE_SOFTWARE) {
            found = device;
            number--;
        }
    }
    return found;
}

static const GlDevice *find_by_pci_name(const GlDevice *devices, size_t count, const char *name) {
    for (const GlDevice *device = devices; *name && device < devices + count; device++) {
        if (g_ascii_strcasecmp(name, device->pci_tag) == 0 ||
            g_ascii_strcasecmp(name, device->pci_ids) == 0)
            return device;
    }
    return NULL;
}

// Mesa ignores DRI_PRIME in a program that names an EGL device, and NVIDIA's driver always does.
static const GlDevice *find_by_prime(const GlDevice *devices, size_t count, const char *dri_prime) {
    // A last "!" means something only to Vulkan.
    char *name = g_strndup(dri_prime, strcspn(dri_prime, "!"));
    const GlDevice *found = is_number(name)
                                ? find_by_prime_number(devices, count, strtol(name, NULL, 10))
                                : find_by_pci_name(devices, count, name);
    g_free(name);
    return found;
}

static bool is_preferred(const GlDevice *device, const GlDevice *other) {
    if (device->kind != other->kind)
        return device->kind > other->kind;
    return device->video_memory_bytes > other->video_memory_bytes;
}

const GlDevice *gl_device_choose(const GlDevice *devices, size_t count, const char *dri_prime,
                                 Report *warnings) {
    if (dri_prime && *dri_prime) {
        const GlDevice *named = find_by_prime(devices, count, dri_prime);
        if (named)
            return named;
        rt_warn(warnings, "DRI_PRIME=%s names no GPU that can draw, and is ignored", dri_prime);
    }
    const GlDevice *best = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!best || is_preferred(&devices[i], best))
            best = &devices[i];
    }
    return best;
}
