// Shapes noise by the recorded paths. Lengths are in metres, and heights are above the sea.
#include "scene/terrain.h"

#include "scene/noise.h"
#include "scene/path_samples.h"

static const double SAMPLE_SPACING = 80;
static const double CONTINENT_SIZE = 38000, RANGE_SIZE = 21000, HILL_SIZE = 5200;
// Under a path the land is level for this far, and then may rise at this gradient.
static const double CEILING_FLAT_RADIUS = 90, CEILING_GRADIENT = 0.3;
// A flight clears the land by this much, or near a contact by this fraction of the distance to it.
static const double FLIGHT_CLEARANCE = 70, APPROACH_CLEARANCE_GRADIENT = 0.03;
static const double SEA_RADIUS = 2500, SEA_DEPTH = 25;
// The land is at a contact's height for this far, and is free of it from this far, plus the
// distance that it needs in order to get from that height down to the sea at this gradient.
static const double CONTACT_FLAT_RADIUS = 150, CONTACT_RADIUS = 2500, CONTACT_GRADIENT = 0.1;
static const double CONTACT_GAP = 0.05;
static const double RUNWAY_HALF_WIDTH = 30;

// A place that the land must be below, or that it must meet.
typedef struct {
    double x, z, height;
    double flat_radius, reach;
    bool is_paved;
} Constraint;

typedef ARRAY(Constraint) Constraints;

struct Terrain {
    uint64_t seed;
    Vec3 centre;       // of the action
    double coast_bias; // is added to the continents round there, so that a coast is in sight
    Constraints ceilings, contacts;
    double max_height;
};

// ---- The land as it would be with no paths

static double continent_noise(const Terrain *terrain, double x, double z) {
    return fractal_noise_2d(terrain->seed, x / CONTINENT_SIZE + 0.37, z / CONTINENT_SIZE + 0.61, 6);
}

// From 0 in a valley to 1 on a crest. The finer ridges are strongest on the coarser ones.
static double ridge_noise(uint64_t seed, double x, double z) {
    double sum = 0, weight = 1, amplitude = 0.52;
    for (int octave = 0; octave < 6; octave++) {
        const double noise = noise_2d(seed + (uint64_t)octave, x, z);
        const double ridge = fmax(1 - sqrt(noise * noise + 0.003), 0);
        sum += amplitude * weight * ridge * ridge;
        weight = clamp(1.5 * ridge * ridge * weight, 0.25, 1);
        amplitude *= 0.47;
        const double next_x = 1.6 * x + 1.2 * z + 0.31;
        z = 1.6 * z - 1.2 * x + 0.73;
        x = next_x;
    }
    return sum;
}

static double natural_height(const Terrain *terrain, double x, double z) {
    const double from_centre = hypot(x - terrain->centre.x, z - terrain->centre.z);
    const double inland = continent_noise(terrain, x, z) + 0.12 +
                          terrain->coast_bias * smooth_ramp(from_centre, CONTINENT_SIZE, 0);
    if (inland < -0.15)
        return 260 * inland;
    const double range = smooth_ramp(
        noise_2d(terrain->seed + 20, x / RANGE_SIZE + 0.5, z / RANGE_SIZE + 0.5), -0.45, 0.55);
    const double relief =
        (0.1 + 0.74 * range * range) * TERRAIN_MAX_HILL_METRES * smooth_ramp(inland, -0.15, 0.42);
    const double ridges = ridge_noise(terrain->seed + 10, x / HILL_SIZE, z / HILL_SIZE);
    return 260 * fmin(inland, 1) + relief * (ridges - 0.2);
}

// ---- Finding the constraints

static double ground_distance(Vec3 a, Vec3 b) {
    return hypot(a.x - b.x, a.z - b.z);
}

static bool is_on_ship(const PathSamples *samples, const PathSample *sample, double sea_level) {
    const double max_deck_height = 40, max_distance = 600;
    for (size_t i = 0; sample->position.y < sea_level + max_deck_height && i < samples->count;
         i++) {
        const PathSample *other = &samples->items[i];
        if (other->support == SUPPORT_WATER &&
            ground_distance(other->position, sample->position) < max_distance)
            return true;
    }
    return false;
}

// A helicopter that hovers looks like one that has landed, so that counts only at its path's ends.
static bool is_surely_on_ground(const PathSample *sample) {
    const double speed = vec_length(sample->velocity);
    if (sample->support == SUPPORT_WINGS)
        return speed < 18 && fabs(sample->velocity.y) < 0.05 * speed + 0.02;
    return sample->support == SUPPORT_GROUND ||
           (sample->support == SUPPORT_UNKNOWN && sample->is_end && speed < 0.3);
}

// An aircraft goes on rolling for as long as it keeps as level as a runway.
static bool keeps_rolling(const PathSample *from, const PathSample *to) {
    const double max_gradient = 0.02, max_speed = 115;
    const double distance = ground_distance(from->position, to->position);
    return from->body == to->body && to->support == SUPPORT_WINGS &&
           vec_length(to->velocity) < max_speed &&
           fabs(to->position.y - from->position.y) < max_gradient * distance + 0.1;
}

// The caller frees the array.
static bool *find_contacts(const PathSamples *samples, double sea_level) {
    const PathSample *items = samples->items;
    bool *is_contact = rt_alloc(samples->count, sizeof *is_contact);
    for (size_t i = 0; i < samples->count; i++)
        is_contact[i] =
            (is_surely_on_ground(&items[i]) && !is_on_ship(samples, &items[i], sea_level)) ||
            (i > 0 && is_contact[i - 1] && keeps_rolling(&items[i - 1], &items[i]));
    for (size_t i = samples->count; i > 1; i--)
        is_contact[i - 2] |= is_contact[i - 1] && keeps_rolling(&items[i - 1], &items[i - 2]);
    return is_contact;
}

static double flight_clearance(const Terrain *terrain, const PathSample *sample) {
    if (sample->support == SUPPORT_NONE) // it may well end on the ground
        return 0;
    const double max_distance = FLIGHT_CLEARANCE / APPROACH_CLEARANCE_GRADIENT;
    double distance = max_distance;
    EACH (contact, terrain->contacts) {
        if (fabs(contact->x - sample->position.x) < distance &&
            fabs(contact->z - sample->position.z) < distance)
            distance = fmin(
                distance, hypot(contact->x - sample->position.x, contact->z - sample->position.z));
    }
    return CONTACT_GAP + APPROACH_CLEARANCE_GRADIENT * distance;
}

static void add_ceiling(Terrain *terrain, const PathSample *sample, double height,
                        bool is_contact) {
    Constraint ceiling = {.x = sample->position.x,
                          .z = sample->position.z,
                          .height = height - CONTACT_GAP,
                          .flat_radius = is_contact ? 0 : CEILING_FLAT_RADIUS};
    if (sample->support == SUPPORT_WATER) {
        ceiling.height = -SEA_DEPTH;
        ceiling.flat_radius = SEA_RADIUS;
    } else if (!is_contact && height < terrain->max_height + FLIGHT_CLEARANCE) {
        ceiling.height = fmax(height - flight_clearance(terrain, sample), -SEA_DEPTH);
    }
    ceiling.reach = ceiling.flat_radius + (terrain->max_height - ceiling.height) / CEILING_GRADIENT;
    if (ceiling.height < terrain->max_height)
        PUSH(terrain->ceilings, ceiling);
}

static void add_contact(Terrain *terrain, const PathSample *sample, double height) {
    PUSH(terrain->contacts, (Constraint){.x = sample->position.x,
                                         .z = sample->position.z,
                                         .height = height - CONTACT_GAP,
                                         .flat_radius = CONTACT_FLAT_RADIUS,
                                         .reach = CONTACT_RADIUS + fabs(height) / CONTACT_GRADIENT,
                                         .is_paved = sample->support == SUPPORT_WINGS});
    terrain->max_height = fmax(terrain->max_height, height);
}

Terrain *terrain_create(const Scene *scene, double sea_level) {
    const double coastal_inland = 0.02;
    Terrain *terrain = rt_alloc(1, sizeof *terrain);
    terrain->seed = seed_mix(scene->environment.seed, 3);
    terrain->max_height = TERRAIN_MAX_HILL_METRES;
    const PathSamples samples = path_samples_collect(scene, SAMPLE_SPACING);
    bool *is_contact = find_contacts(&samples, sea_level);
    for (size_t i = 0; i < samples.count; i++) {
        const PathSample *sample = &samples.items[i];
        terrain->centre = vec_lerp(terrain->centre, sample->position, 1.0 / (double)(i + 1));
        if (is_contact[i])
            add_contact(terrain, sample, sample->position.y - sea_level);
    }
    for (size_t i = 0; i < samples.count; i++)
        add_ceiling(terrain, &samples.items[i], samples.items[i].position.y - sea_level,
                    is_contact[i]);
    terrain->coast_bias =
        coastal_inland - continent_noise(terrain, terrain->centre.x, terrain->centre.z);
    free(is_contact);
    free(samples.items);
    return terrain;
}

void terrain_destroy(Terrain *terrain) {
    if (!terrain)
        return;
    free(terrain->ceilings.items);
    free(terrain->contacts.items);
    free(terrain);
}

double terrain_max_height(const Terrain *terrain) {
    return terrain->max_height;
}

// ---- Applying them

// Returns the constraints that are near enough to affect some point of the grid.
static Constraints select_constraints(const Constraints *all, TerrainGrid grid) {
    const double half_side = grid.spacing * (grid.side - 1) / 2;
    Constraints selected = {0};
    EACH (constraint, *all) {
        if (fabs(constraint->x - grid.first_x - half_side) < half_side + constraint->reach &&
            fabs(constraint->z - grid.first_z - half_side) < half_side + constraint->reach)
            PUSH(selected, *constraint);
    }
    return selected;
}

static double distance_to(const Constraint *constraint, double x, double z) {
    return sqrt((constraint->x - x) * (constraint->x - x) +
                (constraint->z - z) * (constraint->z - z));
}

// It bends the top of a hill down, and leaves the foot as it is.
static double lower_below(double height, double ceiling) {
    const double knee = ceiling - fmax(0.5 * fabs(ceiling), 1);
    return height <= knee ? height
                          : knee + (ceiling - knee) * tanh((height - knee) / (ceiling - knee));
}

static double ceiling_at(const Constraints *ceilings, double x, double z) {
    double lowest = INFINITY;
    EACH (ceiling, *ceilings) {
        if (ceiling->height >= lowest)
            continue;
        const double distance = distance_to(ceiling, x, z);
        if (distance < ceiling->reach)
            lowest = fmin(lowest, ceiling->height +
                                      CEILING_GRADIENT * fmax(distance - ceiling->flat_radius, 0));
    }
    return lowest;
}

// Between contacts, their heights are weighted by an inverse power of the distance.
static TerrainPoint meet_contacts(const Constraints *contacts, double x, double z, double height) {
    double sum = 0, total_weight = 0, contact_weight = 0, runway_mask = 0;
    EACH (contact, *contacts) {
        const double distance = distance_to(contact, x, z);
        if (distance >= contact->reach)
            continue;
        const double nearness = smooth_ramp(distance, contact->reach, contact->flat_radius);
        const double weight = nearness / (distance * distance * distance + 1);
        sum += weight * contact->height;
        total_weight += weight;
        contact_weight = fmax(contact_weight, nearness);
        if (contact->is_paved)
            runway_mask = fmax(runway_mask,
                               1 - distance / (2 * hypot(RUNWAY_HALF_WIDTH, SAMPLE_SPACING / 2)));
    }
    return (TerrainPoint){total_weight > 0 ? height + (sum / total_weight - height) * contact_weight
                                           : height,
                          runway_mask};
}

void terrain_sample(const Terrain *terrain, TerrainGrid grid, TerrainPoint *points) {
    const Constraints ceilings = select_constraints(&terrain->ceilings, grid);
    const Constraints contacts = select_constraints(&terrain->contacts, grid);
    for (int row = 0; row < grid.side; row++) {
        for (int column = 0; column < grid.side; column++) {
            const double x = grid.first_x + column * grid.spacing,
                         z = grid.first_z + row * grid.spacing;
            // Above the highest hill a ceiling's effect must end smoothly, where its reach does.
            const double ceiling = fmin(ceiling_at(&ceilings, x, z), terrain->max_height);
            TerrainPoint *point = &points[row * grid.side + column];
            *point =
                meet_contacts(&contacts, x, z, lower_below(natural_height(terrain, x, z), ceiling));
            point->height = fmin(point->height, ceiling);
        }
    }
    free(ceilings.items);
    free(contacts.items);
}
