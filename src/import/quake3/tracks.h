// Writing a demo's entities and assets into the take. Rows at times outside the segment are left
// out.
#pragma once

#include "import/quake3/quake3.h"
#include "model/image.h"

enum { QUAKE_MAX_ROWS = 1 << 22, QUAKE_MAX_POOL_SIZE = 4096 };
// What the demo does not hold fades in or out in this time.
#define QUAKE_FADE_SECONDS 0.2

static inline bool quake_exceeds_limits(const QuakeImport *import) {
    return import->row_count > QUAKE_MAX_ROWS || import->has_overfull_pool;
}

// ---- Assets. Each is NO_ITEM if the game lacks it.

// Whether an asset of that name has been asked for before. If so, `asset` is set.
bool quake_find_asset(const QuakeImport *import, const char *name, int *asset);
QuakeModelBuilder quake_start_model(QuakeImport *import);
// Frees the builder.
int quake_finish_model(QuakeImport *import, const char *name, QuakeModelBuilder *builder);
int quake_add_file_asset(QuakeImport *import, const char *name, ByteCursor content);
// Stores it as a PNG. An image with no pixels is one that the game lacks.
int quake_add_image_asset(QuakeImport *import, const char *name, const Image *image);
// An MD3's first frame. `shader` is as in Md3Style, and may be NULL.
int quake_md3_asset(QuakeImport *import, const char *path, const char *shader);
// `radius` is in the game's units.
int quake_sprite_asset(QuakeImport *import, const char *shader, double radius);

// ---- Entities

// `model` and `parent` may be NO_ITEM. The name gets a number if it is taken.
int quake_add_entity(QuakeImport *import, const char *name, int model, int parent);
// An entity named PARENT-SUFFIX.
int quake_add_child(QuakeImport *import, int parent, const char *suffix, int model);
// An entity of that name which is gone by `time`. If there is none, one is added, with no
// properties, and `is_new` is set.
int quake_pooled_entity(QuakeImport *import, const char *name, double time, bool *is_new);
void quake_put_name(QuakeImport *import, int entity, const char *key, int named_item);
// `radius` is in the game's units.
void quake_put_light(QuakeImport *import, int entity, const char *color, double radius);
double quake_light_intensity(double radius);
// Particles with the picture of a shader's first stage. Returns false, and adds nothing, if there
// is none.
bool quake_put_particles(QuakeImport *import, int entity, const char *shader);

static inline Transform quake_pose(Vec3 origin, Quat rotation) {
    return (Transform){.position = quake_convert_position(origin),
                       .rotation = quake_convert_rotation(rotation),
                       .scale = UNIT_SCALE};
}

// `pose` is in Retake's axes and units, and `flags` are ROW_FLAG_ bits.
void quake_add_pose(QuakeImport *import, int entity, double time, unsigned flags, Transform pose);
// Does nothing if the entity does not exist, or is NO_ITEM.
void quake_end_entity(QuakeImport *import, int entity, double time);
bool quake_entity_exists(const QuakeImport *import, int entity); // after its latest row
// The row of the entity's animation or appearance. NULL if the time is outside the segment.
double *quake_open_row(QuakeImport *import, DefinitionKind kind, int entity, double time);
void quake_set_appearance(QuakeImport *import, int entity, double time, size_t column,
                          double value);
// Takes an appearance's column linearly between two values.
void quake_ramp_appearance(QuakeImport *import, int entity, size_t column, const double times[2],
                           const double values[2]);

// Samples an entity's trajectories between two world times, densely enough that its track follows
// them exactly. With `faces_motion`, it points along its first velocity, in place of its angles.
void quake_add_trajectory(QuakeImport *import, int entity, const QuakeEntityState *state,
                          double from_time, double to_time, bool faces_motion);
