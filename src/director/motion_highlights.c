// Jumps, speed, hard turns, near misses and overtakes, read off the paths.
#include "base/statistics.h"
#include "director/highlights.h"

typedef struct {
    const SubjectMotion *course;
    const Trajectory *rival;
    double usual_speed, top_speed; // while it moves
} Scout;

// What is worth something at a sample, or 0.
typedef double Gauge(const Scout *scout, size_t sample);

static size_t moved(const SubjectMotion *course, size_t sample, double seconds) {
    return course_sample(course, course_time(course, sample) + seconds);
}

// Adds each reading that is the greatest within so many seconds.
static void add_peaks(Highlights *highlights, const Scout *scout, Gauge *gauge, const char *kind,
                      double seconds) {
    const SubjectMotion *course = scout->course;
    double *readings = rt_alloc(course->count, sizeof *readings);
    for (size_t i = 0; i < course->count; i++)
        readings[i] = runner_exists(&course->subject, i) ? gauge(scout, i) : 0;
    for (size_t i = 0; i < course->count; i++) {
        bool is_peak = readings[i] > 0;
        for (size_t j = moved(course, i, -seconds), last = moved(course, i, seconds);
             is_peak && j <= last; j++)
            is_peak = j < i ? readings[j] < readings[i] : readings[j] <= readings[i];
        if (is_peak)
            PUSH(*highlights, (Highlight){course_time(course, i), readings[i], kind,
                                          scout->rival ? scout->rival->watched.body : -1});
    }
    free(readings);
}

static double gauge_speed(const Scout *scout, size_t sample) {
    double speed = vec_length(scout->course->velocities[sample]);
    return speed > 1.15 * scout->usual_speed && speed > 0.9 * scout->top_speed
               ? 0.3 * speed / scout->top_speed
               : 0;
}

// An aircraft turns hard by few degrees a second, so its load counts too.
static double gauge_turn(const Scout *scout, size_t sample) {
    const double seconds = 1.5, gravity = 9.8;
    const SubjectMotion *course = scout->course;
    Vec3 before = course->velocities[moved(course, sample, -seconds / 2)],
         after = course->velocities[moved(course, sample, seconds / 2)];
    double speed = fmin(vec_length(before), vec_length(after));
    if (speed < 0.5 * scout->usual_speed || speed < course->subject.watched.size)
        return 0;
    double angle = acos(clamp(vec_dot(vec_normalize(before), vec_normalize(after)), -1, 1));
    double hardness =
        fmax(angle / (50 * RADIANS_PER_DEGREE), speed * angle / seconds / (4.5 * gravity));
    return hardness > 1 ? 0.22 + 0.2 * tanh(hardness - 1) : 0;
}

static Vec3 gap_at(const Scout *scout, size_t sample) {
    return vec_sub(scout->rival->places[sample], scout->course->subject.places[sample]);
}

static double size_of_both(const Scout *scout) {
    return (scout->rival->watched.size + scout->course->subject.watched.size) / 2;
}

// Near, for the speed at which they pass.
static double gauge_near_miss(const Scout *scout, size_t sample) {
    const SubjectMotion *course = scout->course;
    Vec3 before = gap_at(scout, moved(course, sample, -0.5)),
         after = gap_at(scout, moved(course, sample, 0.5));
    double size = size_of_both(scout), speed = vec_distance(before, after),
           distance = vec_length(gap_at(scout, sample));
    double reach = fmax(1.2 * size, 0.3 * speed);
    return speed > 2 * size && distance < reach &&
                   distance < fmin(vec_length(before), vec_length(after))
               ? 0.65 - 0.3 * distance / reach
               : 0;
}

static double lead_at(const Scout *scout, size_t sample) {
    return -vec_dot(gap_at(scout, sample), vec_normalize(scout->course->velocities[sample])) /
           size_of_both(scout);
}

static double gauge_overtake(const Scout *scout, size_t sample) {
    const SubjectMotion *course = scout->course;
    size_t before = moved(course, sample, -2), after = moved(course, sample, 2),
           next = moved(course, sample, 0.5);
    Vec3 its_way = vec_sub(scout->rival->places[next], scout->rival->places[sample]);
    bool passes = sample > 0 && lead_at(scout, sample - 1) < 0 && lead_at(scout, sample) >= 0 &&
                  lead_at(scout, before) < -0.3 && lead_at(scout, after) > 0.3;
    return passes && vec_length(gap_at(scout, sample)) < 5 * size_of_both(scout) &&
                   vec_dot(its_way, course->velocities[sample]) >
                       0.2 * pow(vec_length(course->velocities[sample]), 2)
               ? 0.65
               : 0;
}

static double lift_at(const SubjectMotion *course, size_t sample) {
    size_t before = sample - (sample > 0), after = sample + (sample + 1 < course->count);
    return (course->velocities[after].y - course->velocities[before].y) / (2 * course->step);
}

// A free fall that something stops, which tells it from a dive. It is marked at its middle.
static void add_jumps(Highlights *highlights, const SubjectMotion *course) {
    const double falling = -5, landing = 8, shortest = 0.3, longest = 6; // m/s^2, and seconds
    const double fastest = 100; // m/s, beyond which it is flying
    for (size_t first = 0, end; first < course->count; first = end + 1) {
        for (end = first; end < course->count && lift_at(course, end) < falling;)
            end++;
        double seconds = (double)(end - first) * course->step, stop = 0;
        for (size_t i = end; seconds >= shortest && i <= moved(course, end, 0.2); i++)
            stop = fmax(stop, lift_at(course, i));
        if (seconds <= longest && stop > landing && vec_length(course->velocities[first]) < fastest)
            PUSH(*highlights, (Highlight){course_time(course, (first + end) / 2),
                                          0.25 + 0.5 * tanh(seconds - shortest), "jump", -1});
    }
}

void feats_find(Highlights *highlights, const SubjectMotion *course) {
    WeightedValues speeds = {0};
    for (size_t i = 0; i < course->count; i++) {
        if (vec_length(course->velocities[i]) > 0.2 * course->subject.watched.size)
            PUSH(speeds, (WeightedValue){vec_length(course->velocities[i]), 1});
    }
    Scout scout = {course, NULL, number_or(weighted_quantile(&speeds, 0.5), INFINITY),
                   number_or(weighted_quantile(&speeds, 0.99), INFINITY)};
    free(speeds.items);
    add_jumps(highlights, course);
    add_peaks(highlights, &scout, gauge_speed, "speed", 5);
    add_peaks(highlights, &scout, gauge_turn, "turn", 2.5);
    EACH (rival, course->rivals) {
        scout.rival = rival;
        add_peaks(highlights, &scout, gauge_near_miss, "near_miss", 2);
        add_peaks(highlights, &scout, gauge_overtake, "overtake", 3);
    }
}
