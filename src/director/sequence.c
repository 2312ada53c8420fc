#include "director/sequence.h"

// Each angle keeps this many of the best ways to it, since variety looks further back than one cut.
enum { WAYS = 4, RECALLED = 7 };
static const double FORBIDDEN = 40;
static const double LEAST_TURN = 33; // degrees; the rule's 30, with room for the shake and a frame
static const double ON_THE_LINE = 0.2; // the sine within which a camera is on neither side

typedef struct Way {
    double cost;
    CameraCandidate *angle;
    const struct Way *before;
} Way;

static double degrees_between(Vec3 a, Vec3 b) {
    return acos(clamp(vec_dot(a, b), -1, 1)) / RADIANS_PER_DEGREE;
}

// Right, up and along its line.
static Vec3 about_line(const CutPose *stance) {
    Vec3 from = stance->from, line = stance->line;
    return (Vec3){from.z * line.x - from.x * line.z, from.y, vec_dot(from, line)};
}

// After a skip in time the subject may face another way, so both the world's axes and its own
// count.
double cut_degrees(const CameraCandidate *before, const CameraCandidate *after) {
    const CutPose *a = &before->verdict.ends[1], *b = &after->verdict.ends[0];
    return fmin(fmin(degrees_between(a->from, b->from), degrees_between(a->ahead, b->ahead)),
                degrees_between(about_line(a), about_line(b)));
}

unsigned cut_breaks(const CameraCandidate *before, const CameraCandidate *after) {
    double a = about_line(&before->verdict.ends[1]).x, b = about_line(&after->verdict.ends[0]).x;
    return (cut_degrees(before, after) < LEAST_TURN ? BREAKS_THIRTY_DEGREES : 0) |
           (a * b < 0 && fmin(fabs(a), fabs(b)) > ON_THE_LINE ? BREAKS_LINE : 0);
}

static double cost_of_sameness(const Way *way, const CameraCandidate *angle) {
    double cost = way->angle->verdict.size == angle->verdict.size ? 0.7 : 0;
    for (int back = 0; way && back < RECALLED; back++, way = way->before)
        cost += pow(0.72, back) *
                (0.6 * (way->angle->kind == angle->kind) + 0.7 * (way->angle->name == angle->name) +
                 0.15 * (way->angle->verdict.size == angle->verdict.size));
    return cost;
}

static void keep(Way *ways, Way way) {
    for (int i = 0; i < WAYS; i++) {
        if (!ways[i].angle || way.cost < ways[i].cost) {
            Way ousted = ways[i];
            ways[i] = way;
            way = ousted;
        }
        if (!way.angle)
            return;
    }
}

static void extend(const Way *earlier, size_t count, CameraCandidate *angle, Way *ways) {
    for (size_t i = 0; i < count; i++) {
        unsigned breaks = cut_breaks(earlier[WAYS * i].angle, angle);
        double cost = FORBIDDEN * (!!(breaks & BREAKS_THIRTY_DEGREES) + !!(breaks & BREAKS_LINE)) -
                      angle->verdict.score;
        for (const Way *way = earlier + WAYS * i; way < earlier + WAYS * (i + 1) && way->angle;
             way++)
            keep(ways, (Way){way->cost + cost + cost_of_sameness(way, angle), angle, way});
    }
}

void sequence_choose(const CameraCandidates *angles, size_t count, CameraCandidate **chosen) {
    Way **ways = rt_alloc(count, sizeof(Way *));
    const Way *best = NULL;
    for (size_t slot = 0; slot < count; slot++) {
        Way *own = ways[slot] = rt_alloc(WAYS * angles[slot].count, sizeof(Way));
        best = own;
        EACH (angle, angles[slot]) {
            if (slot)
                extend(ways[slot - 1], angles[slot - 1].count, angle, own);
            else
                *own = (Way){(angle->verdict.size == SIZE_WIDE || count == 1 ? 0 : FORBIDDEN) -
                                 angle->verdict.score,
                             angle};
            best = own->cost < best->cost ? own : best;
            own += WAYS;
        }
    }
    for (size_t slot = count; best; best = best->before)
        chosen[--slot] = best->angle;
    for (size_t slot = 0; slot < count; slot++)
        free(ways[slot]);
    free(ways);
}
