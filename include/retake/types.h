// What all of libretake shares: vectors, views and engines' axes.
//
// Retake's own axes are glTF's: right-handed, +Y up, entities face +Z and cameras look down -Z.
// Units are metres, seconds and degrees. For an FFI: enums and flags are 32-bit integers, text is
// UTF-8, and a struct's layout never changes. Leave `reserved` zero: new fields will take its room.
#ifndef RETAKE_TYPES_H
#define RETAKE_TYPES_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(RETAKE_BUILDING_SHARED)
#define RETAKE_EXPORT __declspec(dllexport)
#elif defined(RETAKE_BUILDING_SHARED)
#define RETAKE_EXPORT __attribute__((visibility("default")))
#else
#define RETAKE_EXPORT
#endif

#ifdef __cplusplus
#define RETAKE_API extern "C" RETAKE_EXPORT
#else
#define RETAKE_API RETAKE_EXPORT
#endif

// Goes up when a call or a field is added. The function gives that of the library in use.
#define RETAKE_LIBRARY_VERSION 2
RETAKE_API uint32_t retake_library_version(void);

typedef struct RetakeVec2 {
    double x, y;
} RetakeVec2;

typedef struct RetakeVec3 {
    double x, y, z;
} RetakeVec3;

typedef struct RetakeQuat {
    double x, y, z, w;
} RetakeQuat;

// A camera at one instant.
typedef struct RetakeView {
    RetakeVec3 position;
    RetakeQuat rotation;
    double fov_degrees; // vertical
} RetakeView;

typedef enum RetakeAxes {
    RETAKE_AXES_GLTF,
    RETAKE_AXES_UNITY,  // left-handed, +Y up, +Z forward, metres
    RETAKE_AXES_GODOT,  // right-handed, +Y up, -Z forward, metres
    RETAKE_AXES_UNREAL, // left-handed, +Z up, +X forward, centimetres
    RETAKE_AXES_SOURCE  // right-handed, +Z up, +X forward, inches
} RetakeAxes;

// The feel kit works in Retake's axes. These carry an engine's values there and back. An unknown
// `axes` counts as glTF.
RETAKE_API RetakeVec3 retake_position_from_axes(RetakeAxes axes, RetakeVec3 position);
RETAKE_API RetakeVec3 retake_position_to_axes(RetakeAxes axes, RetakeVec3 position);
RETAKE_API RetakeView retake_view_from_axes(RetakeAxes axes, RetakeView view);
RETAKE_API RetakeView retake_view_to_axes(RetakeAxes axes, RetakeView view);

#endif
