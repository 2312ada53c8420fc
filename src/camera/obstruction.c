#include "camera/obstruction.h"

static const double STEEPEST = 85 * RADIANS_PER_DEGREE;
static const double RISES[] = {5, 10, 17, 25, 35, 50, 65, 80, 100}; // degrees to try
static const double SIDESTEPS[] = {0, 6, -6, 14, -14, 25, -25, 40, -40};
static const double CRAMPED = 0.7; // an arm shorter than this many of the subject's diagonals
enum { GENTLE_RISES = 6, BRIEF_POINTS = 48 };

// A probe is what was found where the camera wants to be.
enum { FREE, WORLD_TIME, FOCUS, ARM = 5, WIDTH = 8 };

// A run of probes that all found something.
typedef struct {
    int64_t first, last;
    unsigned serial; // of the spell
    bool is_known;
    double sidestep; // with which it is let go by; NAN if it is not
} Passage;

struct ObstructionSolver {
    CameraContext *crew;
    WallAvoidanceParams plan;
    double radius, size;
    BakedCurve *probes;
    Passage latest; // kept only to save time
};

Vec3 swung(Vec3 arm, ArmRotation swing) {
    if (swing.sidestep != 0)
        arm = quat_rotate(yaw_rotation(swing.sidestep), arm);
    if (swing.rise == 0)
        return arm;
    double level = hypot(arm.x, arm.z), elevation = atan2(arm.y, level), length = vec_length(arm);
    if (elevation >= STEEPEST || level == 0)
        return arm;
    double room = STEEPEST - elevation;
    elevation += soft_limit(swing.rise, 0.8 * room, room);
    double across = length * cos(elevation) / level;
    return (Vec3){arm.x * across, length * sin(elevation), arm.z * across};
}

static double cast(const ObstructionSolver *remedies, const double *probe, SphereCast glide) {
    const CameraContext *crew = remedies->crew;
    return collision_free_fraction(
        crew->clip->replay->solids,
        &(CollisionQuery){glide, probe[WORLD_TIME], crew->focus->body, remedies->size});
}

static bool is_cramped(const ObstructionSolver *remedies, const double *probe, double share) {
    return share < 1 && share * vec_length(vec_load(probe + ARM)) < CRAMPED * remedies->size;
}

static Vec3 lens_of(const double *probe, ArmRotation swing) {
    return vec_add(vec_load(probe + FOCUS), swung(vec_load(probe + ARM), swing));
}

// Where the subject brushes past something, the camera may too.
static double free_share(const ObstructionSolver *remedies, const double *probe,
                         ArmRotation swing) {
    SphereCast glide = {vec_load(probe + FOCUS), lens_of(probe, swing), remedies->radius,
                        remedies->size / 4};
    double share = cast(remedies, probe, glide);
    if (!is_cramped(remedies, probe, share))
        return share;
    glide.radius /= 3;
    return cast(remedies, probe, glide);
}

static void sample_probe(void *user, double time, double *probe) {
    const ObstructionSolver *remedies = user;
    FocusedView sight = remedies->plan.sight(remedies->plan.user, time);
    probe[WORLD_TIME] = sight.world_time;
    vec_store(sight.focus, probe + FOCUS);
    vec_store(vec_sub(sight.view.position, sight.focus), probe + ARM);
    probe[FREE] = free_share(remedies, probe, (ArmRotation){0});
}

ObstructionSolver *remedies_create(CameraContext *crew, WallAvoidanceParams plan) {
    ObstructionSolver *remedies = POOL_NEW(&crew->pool, 1, ObstructionSolver);
    double size = mark_size(crew->focus);
    *remedies = (ObstructionSolver){
        crew, plan, number_or(crew->settings.wall_clearance, size / 8), size,
        grid_create(&crew->pool, (BakedCurveParams){REMEDY_RATE, WIDTH, .spell = plan.spell,
                                                    .user = remedies, .sample = sample_probe})};
    grid_keep(remedies->probes, (int)(10 * REMEDY_RATE));
    return remedies;
}

// Whether the lens touches nothing on its way; or, with no swing given, the subject's centre.
static bool slips_by(ObstructionSolver *remedies, const Passage *passage,
                     const ArmRotation *swing) {
    for (int64_t index = passage->first; index <= passage->last + 1; index++) {
        double before[WIDTH], probe[WIDTH];
        grid_read(remedies->probes, index - 4, 1, before);
        grid_read(remedies->probes, index, 1, probe);
        SphereCast glide = swing ? (SphereCast){lens_of(before, *swing), lens_of(probe, *swing),
                                                remedies->radius / 2}
                                 : (SphereCast){vec_load(before + FOCUS), vec_load(probe + FOCUS)};
        if (cast(remedies, probe, glide) < 1)
            return false;
    }
    return true;
}

// A post that whips past is better than a lunge at the subject.
static double sidestep_for(ObstructionSolver *remedies, const Passage *passage) {
    bool cramps = false;
    for (int64_t index = passage->first; index <= passage->last; index++) {
        const double *probe = grid_point(remedies->probes, index);
        cramps |= is_cramped(remedies, probe, probe[FREE]);
    }
    for (size_t i = 0; cramps && i < COUNT_OF(SIDESTEPS); i++) {
        if (slips_by(remedies, passage, &(ArmRotation){0, SIDESTEPS[i] * RADIANS_PER_DEGREE}))
            return SIDESTEPS[i] * RADIANS_PER_DEGREE;
    }
    // What the subject goes straight through, the camera cannot keep from.
    return cramps && !slips_by(remedies, passage, NULL) ? 0 : NAN;
}

static bool is_blocked(ObstructionSolver *remedies, int64_t index) {
    return grid_point(remedies->probes, index)[FREE] < 1;
}

// NAN unless this is an instant of something that is let go by.
static double sidestep_at(ObstructionSolver *remedies, int64_t index) {
    if (!is_blocked(remedies, index))
        return NAN;
    Passage passage = {index, index, remedies->plan.spell->serial, true};
    while (passage.last - passage.first < BRIEF_POINTS && is_blocked(remedies, passage.first - 1))
        passage.first--;
    while (passage.last - passage.first < BRIEF_POINTS && is_blocked(remedies, passage.last + 1))
        passage.last++;
    if (passage.last - passage.first == BRIEF_POINTS)
        return NAN;
    const Passage *latest = &remedies->latest;
    if (!latest->is_known || latest->first != passage.first || latest->serial != passage.serial) {
        passage.sidestep = sidestep_for(remedies, &passage);
        remedies->latest = passage;
    }
    return latest->sidestep;
}

// Coming a little nearer is less of a change than any rise. Only a camera that would be cramped
// rises steeply.
static double rise_for(const ObstructionSolver *remedies, const double *probe) {
    for (size_t i = 0; remedies->plan.may_rise && probe[FREE] < 0.9 && i < GENTLE_RISES; i++) {
        if (free_share(remedies, probe, (ArmRotation){RISES[i] * RADIANS_PER_DEGREE}) == 1)
            return RISES[i] * RADIANS_PER_DEGREE;
    }
    double best = 0, most = probe[FREE];
    for (size_t i = 0;
         is_cramped(remedies, probe, probe[FREE]) && most < 0.9 && i < COUNT_OF(RISES); i++) {
        double share = free_share(remedies, probe, (ArmRotation){RISES[i] * RADIANS_PER_DEGREE});
        if (share > 1.1 * most) {
            most = share;
            best = RISES[i] * RADIANS_PER_DEGREE;
        }
    }
    return best;
}

ArmRotation remedy_swing(ObstructionSolver *remedies, double time) {
    int64_t index = llround(time * REMEDY_RATE);
    double sidestep = sidestep_at(remedies, index);
    return isnan(sidestep) ? (ArmRotation){rise_for(remedies, grid_point(remedies->probes, index))}
                           : (ArmRotation){0, sidestep};
}

// It never goes into the subject itself.
double remedy_pull(ObstructionSolver *remedies, double time, ArmRotation swing) {
    int64_t index = llround(time * REMEDY_RATE);
    if (!isnan(sidestep_at(remedies, index)))
        return 0;
    const double *probe = grid_point(remedies->probes, index);
    double share =
        swing.rise == 0 && swing.sidestep == 0 ? probe[FREE] : free_share(remedies, probe, swing);
    // Stepping aside can keep the passing thing in the way for longer.
    if (share == 1 ||
        (swing.sidestep != 0 && probe[FREE] == 1 && is_cramped(remedies, probe, share)))
        return 0;
    Vec3 arm = swung(vec_load(probe + ARM), swing), extent = remedies->crew->focus->extent;
    double width = fmax(extent.x, extent.z);
    double least = 0.6 * vec_length(vec_mul_components(arm, (Vec3){width, extent.y, width})) /
                   vec_dot(arm, arm);
    return fmax(0, 1 - fmax(share, least));
}
