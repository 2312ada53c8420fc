// Which device is the default, and how its memory divides a picture into bands. The names and
// figures are of the forms that real drivers give.
#include "support.h"

#include "film/bands.h"

#define MEBIBYTES(count) ((uint64_t)(count) << 20)

static const GlDevice INTEL = {
    .name = "Mesa Intel(R) UHD Graphics (CML GT2)",
    .kind = DEVICE_INTEGRATED,
    .pci_tag = "pci-0000_00_02_0",
    .pci_ids = "8086:9BC4",
    .is_boot_device = true,
};
static const GlDevice GEFORCE = {
    .number = 1,
    .name = "NVIDIA GeForce GTX 1650/PCIe/SSE2",
    .kind = DEVICE_DISCRETE,
    .video_memory_bytes = MEBIBYTES(4096),
    .pci_tag = "pci-0000_01_00_0",
    .pci_ids = "10DE:1F91",
};
static const GlDevice RADEON = {
    .number = 2,
    .name = "GFX1100 (gfx1100, LLVM 15.0.7, DRM 3.49, 6.2.6-76060206-generic)",
    .kind = DEVICE_DISCRETE,
    .video_memory_bytes = MEBIBYTES(24576),
    .pci_tag = "pci-0000_0a_00_0",
    .pci_ids = "1002:744C",
};
static const GlDevice LLVMPIPE = {
    .number = 3,
    .name = "llvmpipe (LLVM 15.0.6, 256 bits)",
    .kind = DEVICE_SOFTWARE,
};

static void check_kind(const char *const *names, size_t count, const char *kind) {
    for (size_t i = 0; i < count; i++) {
        const char *found = gl_device_kind_name(gl_device_classify(names[i], DEVICE_UNKNOWN));
        if (strcmp(found, kind) != 0)
            fail_msg("%s is taken to be %s", names[i], found);
    }
}

TEST(a_devices_name_gives_its_kind) {
    static const char *const discrete[] = {
        "NVIDIA GeForce RTX 2080 SUPER/PCIe/SSE2",
        "GeForce GTX 960/PCIe/SSE2",
        "Quadro P2000/PCIe/SSE2",
        "Tesla T4/PCIe/SSE2",
        "NV137",
        "NVE7",
        "AMD Radeon RX 580 Series (polaris10, LLVM 15.0.6, DRM 3.49, 6.1.0-13-amd64)",
        "AMD Radeon RX 6800M (radeonsi, navi22, LLVM 17.0.6, DRM 3.57, 6.8.0)",
        "Radeon RX Vega (vega10, LLVM 15.0.7, DRM 3.49, 6.2.0)",
        "AMD Radeon Graphics (radeonsi, gfx1201, LLVM 19.1.7, DRM 3.61, 6.13.5)",
        "GFX1100 (gfx1100, LLVM 15.0.7, DRM 3.49, 6.2.6-76060206-generic)",
        "Mesa Intel(R) Arc(tm) A750 Graphics (DG2)",
        "Mesa Intel(R) Arc(tm) B580 Graphics (BMG G21)",
        "D3D12 (Intel(R) Arc(TM) A380 Graphics)",
        "zink Vulkan 1.3(NVIDIA GeForce RTX 3060 (MESA_NVK))",
    };
    static const char *const integrated[] = {
        "Mesa Intel(R) UHD Graphics (CML GT2)",
        "Mesa Intel(R) Xe Graphics (TGL GT2)",
        "Mesa Intel(R) Arc(tm) Graphics (MTL)",
        "D3D12 (Intel(R) Arc(TM) Graphics)",
        "AMD RENOIR (DRM 3.37.0, 5.7.7-arch1-1, LLVM 10.0.0)",
        "AMD Radeon Graphics (renoir, LLVM 15.0.7, DRM 3.49, 6.2.0-20-generic)",
        "AMD Radeon 780M (radeonsi, gfx1103_r1, LLVM 19.1.1, DRM 3.61, 6.11.0-26-generic)",
        "AMD Ryzen 9 7950X 16-Core Processor (radeonsi, raphael_mendocino, ACO, DRM 3.64)",
        "AMD Custom GPU 0405 (vangogh, LLVM 15.0.7, DRM 3.54, 6.1.52-valve9-1-neptune-61)",
        "D3D12 (AMD Radeon(TM) Graphics)",
        "NVIDIA Tegra Orin (nvgpu)/integrated",
        "Apple M1 Pro (G13S C0)",
        "zink Vulkan 1.3(Turnip Adreno (TM) 650 (MESA_TURNIP))",
    };
    static const char *const software[] = {
        "llvmpipe (LLVM 15.0.6, 256 bits)",        "softpipe",
        "zink (llvmpipe (LLVM 15.0.6, 256 bits))", "virgl (LLVMPIPE (LLVM 15.0.7, 256 bits))",
        "D3D12 (Microsoft Basic Render Driver)",
    };
    check_kind(discrete, COUNT_OF(discrete), "discrete");
    check_kind(integrated, COUNT_OF(integrated), "integrated");
    check_kind(software, COUNT_OF(software), "software");
    CHECK(gl_device_classify("NVIDIA GB10/PCIe", DEVICE_INTEGRATED) == DEVICE_INTEGRATED);
}

#define CHOOSE(dri_prime, ...)                                                                     \
    gl_device_choose((const GlDevice[]){__VA_ARGS__}, COUNT_OF(((const GlDevice[]){__VA_ARGS__})), \
                     dri_prime, &test_report)                                                      \
        ->number

TEST(discrete_comes_before_integrated_and_then_software_in_any_order) {
    CHECK(CHOOSE(NULL, INTEL, GEFORCE, LLVMPIPE) == GEFORCE.number);
    CHECK(CHOOSE(NULL, LLVMPIPE, GEFORCE, INTEL) == GEFORCE.number);
    CHECK(CHOOSE(NULL, LLVMPIPE, INTEL) == INTEL.number);
    CHECK(CHOOSE("", LLVMPIPE) == LLVMPIPE.number);
    CHECK(CHOOSE(NULL, GEFORCE, RADEON) == RADEON.number);
    CHECK(CHOOSE(NULL, RADEON, GEFORCE) == RADEON.number);
    CHECK(gl_device_choose(&INTEL, 0, NULL, &test_report) == NULL);
    assert_string_equal(test_warnings, "");
}

TEST(dri_prime_chooses_as_it_does_in_mesa) {
    CHECK(CHOOSE("0", GEFORCE, INTEL, RADEON) == INTEL.number);
    CHECK(CHOOSE("1", LLVMPIPE, INTEL, GEFORCE, RADEON) == GEFORCE.number);
    CHECK(CHOOSE("1!", GEFORCE, INTEL, RADEON) == GEFORCE.number);
    CHECK(CHOOSE("2", GEFORCE, INTEL, RADEON) == RADEON.number);
    CHECK(CHOOSE("7", GEFORCE, INTEL, LLVMPIPE) == GEFORCE.number);
    CHECK(CHOOSE("1", INTEL, LLVMPIPE) == INTEL.number);
    CHECK(CHOOSE("pci-0000_00_02_0", GEFORCE, INTEL) == INTEL.number);
    CHECK(CHOOSE("10de:1f91", RADEON, GEFORCE) == GEFORCE.number);

    GlDevice unplugged_intel = INTEL;
    unplugged_intel.is_boot_device = false;
    CHECK(CHOOSE("0", GEFORCE, unplugged_intel) == INTEL.number);
    GlDevice desktop_geforce = GEFORCE;
    desktop_geforce.is_boot_device = true;
    CHECK(CHOOSE("1", unplugged_intel, desktop_geforce) == INTEL.number);
    assert_string_equal(test_warnings, "");

    CHECK(CHOOSE("1002:744c", INTEL, GEFORCE) == GEFORCE.number);
    CHECK_CONTAINS(test_warnings, "DRI_PRIME=1002:744c names no GPU that can draw");
}

TEST(sysfs_gives_the_names_that_dri_prime_uses) {
    GlDevice device = {0};
    gl_device_read_uevent(&device, "DRIVER=simple-framebuffer\nMODALIAS=platform:simple\n");
    assert_string_equal(device.pci_tag, "");
    gl_device_read_uevent(&device, "DRIVER=amdgpu\nPCI_CLASS=30000\nPCI_ID=1002:744C\n"
                                   "PCI_SUBSYS_ID=1EAE:7901\nPCI_SLOT_NAME=0000:0a:00.0\n");
    assert_string_equal(device.pci_tag, "pci-0000_0a_00_0");
    assert_string_equal(device.pci_ids, "1002:744C");
}

TEST(a_device_is_named_by_number_kind_or_part_of_its_name) {
    CHECK(gl_device_matches(&GEFORCE, "1") && !gl_device_matches(&GEFORCE, "1650"));
    CHECK(gl_device_matches(&GEFORCE, "gtx 1650") && !gl_device_matches(&INTEL, "gtx"));
    CHECK(gl_device_matches(&GEFORCE, "Discrete") && !gl_device_matches(&INTEL, "discrete"));
}

TEST(only_a_true_value_forces_software) {
    CHECK(gl_device_is_software_forced("1") && gl_device_is_software_forced("true"));
    CHECK(!gl_device_is_software_forced(NULL) && !gl_device_is_software_forced("0") &&
          !gl_device_is_software_forced("False"));
}

// Also checks that the bands keep each row once, and that none is over the limit.
static size_t count_bands(OutputSettings output, const GlDevice *device, int machine_mebibytes) {
    const ScreenPartition one_view = {.aspect = 1, .cell_count = 1};
    const double max_pixels = bands_max_pixels(&output, device, MEBIBYTES(machine_mebibytes));
    const BandList bands = bands_plan(&one_view, output.picture_size, max_pixels);
    int next_row = 0;
    EACH (band, bands) {
        const ImageSize drawn = int_rect_size(band->drawn);
        CHECK(band->kept.bottom == next_row);
        CHECK((double)drawn.width * drawn.height <= 1.5 * max_pixels);
        next_row = band->kept.top;
    }
    CHECK(next_row == output.picture_size.height);
    free(bands.items);
    return bands.count;
}

TEST(a_picture_is_cut_into_bands_only_where_memory_is_short) {
    const OutputSettings full_hd = {.picture_size = {1920, 1080}};
    const OutputSettings quad_hd = {.picture_size = {2560, 1440}};
    OutputSettings ultra_hd = {.picture_size = {3840, 2160}};
    // Linux reports about 7,800 MB of 8 GB, and 3,800 of 4.
    CHECK(count_bands(ultra_hd, &LLVMPIPE, 7800) == 1 && count_bands(ultra_hd, &INTEL, 7800) == 1);
    CHECK(count_bands(ultra_hd, &INTEL, 3800) == 3 && count_bands(quad_hd, &INTEL, 3800) == 1);
    CHECK(count_bands(quad_hd, &LLVMPIPE, 1900) == 3 && count_bands(full_hd, &LLVMPIPE, 500) == 1);

    GlDevice card = GEFORCE;
    CHECK(count_bands(ultra_hd, &card, 1900) == 1);
    card.video_memory_bytes = MEBIBYTES(2048);
    CHECK(count_bands(ultra_hd, &card, 64000) == 3 && count_bands(quad_hd, &card, 64000) == 1);
    card.video_memory_bytes = 0;
    CHECK(count_bands(ultra_hd, &card, 64000) == 3 && count_bands(quad_hd, &card, 64000) == 1);

    const OutputSettings eight_k = {.picture_size = {7680, 4320}};
    CHECK(count_bands(eight_k, &RADEON, 7800) == 1 && count_bands(eight_k, &GEFORCE, 7800) == 6);
    ultra_hd.band_megapixels = 2.6;
    CHECK(count_bands(ultra_hd, &RADEON, 64000) == 5 && count_bands(ultra_hd, &INTEL, 500) == 5);
}

RUN_TESTS(CASE(a_devices_name_gives_its_kind),
          CASE(discrete_comes_before_integrated_and_then_software_in_any_order),
          CASE(dri_prime_chooses_as_it_does_in_mesa),
          CASE(sysfs_gives_the_names_that_dri_prime_uses),
          CASE(a_device_is_named_by_number_kind_or_part_of_its_name),
          CASE(only_a_true_value_forces_software),
          CASE(a_picture_is_cut_into_bands_only_where_memory_is_short))
