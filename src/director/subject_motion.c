#include "director/subject_motion.h"

#include "scene/default_stage.h"
#include "shot/forward_axis.h"

enum { MOST_SAMPLES = 100000, MOST_RIVALS = 16, GLANCES = 48 };
static const double RATE = 20;

static Vec3 centre_at(const ObservedBody *watched, SampleTime moment, bool *exists) {
    Placement placement = scene_place_body(watched->reel->scene, watched->body, moment);
    *exists = placement.exists;
    return affine_transform_point(&placement.world, box_centre(watched->bounds));
}

Vec3 course_place(const SubjectMotion *course, double time) {
    return centre_at(&course->subject.watched, sample_time_at(time), &(bool){0});
}

size_t course_sample(const SubjectMotion *course, double time) {
    return (size_t)clamp(round((time - course->span.from) / course->step), 0,
                         (double)course->count - 1);
}

typedef struct {
    ObservedBody watched;
    double distance; // that it is seen to go
    Vec3 last;
} Applicant;

static int busiest_first(const void *first, const void *second) {
    const Applicant *a = first, *b = second;
    return a->distance != b->distance ? (a->distance < b->distance ? 1 : -1)
                                      : a->watched.body - b->watched.body;
}

// Rivals are about the subject's size, move, and are there for a good part of the time.
static void choose_rivals(SubjectMotion *course) {
    const Scene *scene = course->reel->scene;
    const ObservedBody *subject = &course->subject.watched;
    ARRAY(Applicant) all = {0};
    for (int body = 1; body < (int)scene->bodies.count; body++) {
        double size = body_is_root_entity(&scene->bodies.items[body])
                          ? scene_body_size(scene, body) / subject->size
                          : 0;
        if (body != subject->body && size > 0.5 && size < 20)
            PUSH(all, (Applicant){observed_body(course->reel, body), .last = {NAN}});
    }
    for (int glance = 0; glance <= GLANCES; glance++) {
        SampleTime moment = sample_time_at(
            course->span.from + (course->span.to - course->span.from) * glance / GLANCES);
        EACH (own, all) {
            bool exists;
            Vec3 place = centre_at(&own->watched, moment, &exists);
            own->distance += exists && !isnan(own->last.x) ? vec_distance(place, own->last) : 0;
            own->last = exists ? place : (Vec3){NAN};
        }
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, busiest_first);
    EACH (own, all) {
        if (own->distance > own->watched.size / 2 && course->rivals.count < MOST_RIVALS)
            PUSH(course->rivals, (Trajectory){own->watched, rt_alloc(course->count, sizeof(Vec3))});
    }
    free(all.items);
}

static void place_runner(Trajectory *runner, size_t sample, double time) {
    bool exists;
    Vec3 place = centre_at(&runner->watched, sample_time_at(time), &exists);
    runner->places[sample] = exists ? place : (Vec3){NAN};
}

static bool has_jumped(const SubjectMotion *course, double from, double to) {
    return vec_distance(centre_at(&course->subject.watched, (SampleTime){to, from}, &(bool){0}),
                        course_place(course, to)) > 1e-3 * course->subject.watched.size;
}

static void note_motion(SubjectMotion *course, size_t sample) {
    const ObservedBody *subject = &course->subject.watched;
    double time = course_time(course, sample),
           earlier = fmax(time - course->step, course->span.from),
           later = fmin(time + course->step, course->span.to);
    Vec3 way = vec_sub(centre_at(subject, (SampleTime){later, time}, &(bool){0}),
                       centre_at(subject, (SampleTime){earlier, time}, &(bool){0}));
    if (later > earlier && runner_exists(&course->subject, sample))
        course->velocities[sample] = vec_scale(way, 1 / (later - earlier));
    if (!has_jumped(course, earlier, time))
        return;
    for (int halving = 0; halving < 24; halving++) {
        double middle = (earlier + time) / 2;
        *(has_jumped(course, earlier, middle) ? &time : &earlier) = middle;
    }
    PUSH(course->teleports, time);
}

SubjectMotion course_create(Replay *reel, int subject, Span span) {
    const Scene *scene = reel->scene;
    const Body *body = &scene->bodies.items[subject];
    const double seconds = span.to - span.from,
                 steps = clamp(ceil(seconds * RATE), 1, MOST_SAMPLES);
    SubjectMotion course = {reel,
                            span,
                            fmax(seconds / steps, 1e-9),
                            (size_t)steps + 1,
                            {observed_body(reel, subject)},
                            body->name,
                            .ground = scene->environment.uses_default_stage
                                          ? default_stage_fit(scene).ground_height
                                          : -INFINITY};
    const Box bounds = course.subject.watched.bounds;
    course.centre = vec_mul_components(box_centre(bounds), body->typical_scale);
    course.front = forward_axis_detect(scene, subject, (TimeRange){span.from, span.to}).rotation;
    Vec3 extent = quat_rotate(quat_inverse(course.front),
                              vec_mul_components(box_size(bounds), body->typical_scale));
    course.extent = (Vec3){fabs(extent.x), fabs(extent.y), fabs(extent.z)};
    course.is_vehicle =
        course.extent.z > 1.1 * course.extent.y &&
        !rt_sample_entity(scene->take, body->track, sample_time_at(span.from)).is_spinning;
    course.subject.places = rt_alloc(course.count, sizeof(Vec3));
    course.velocities = rt_alloc(course.count, sizeof(Vec3));
    choose_rivals(&course);
    for (size_t i = 0; i < course.count; i++) {
        place_runner(&course.subject, i, course_time(&course, i));
        EACH (rival, course.rivals)
            place_runner(rival, i, course_time(&course, i));
        note_motion(&course, i);
    }
    return course;
}

void course_free(SubjectMotion *course) {
    EACH (rival, course->rivals)
        free(rival->places);
    free(course->rivals.items);
    free(course->subject.places);
    free(course->velocities);
    free(course->teleports.items);
}

// The level way that it goes, teleports apart; and the length of its path.
static Vec3 way_over(const SubjectMotion *course, Span span, double *path) {
    Vec3 way = {0};
    *path = 0;
    for (size_t i = course_sample(course, span.from); i <= course_sample(course, span.to); i++) {
        Vec3 stride =
            vec_mul_components(course->velocities[i], (Vec3){course->step, 0, course->step});
        way = vec_add(way, stride);
        *path += vec_length(stride);
    }
    return way;
}

bool course_travels(const SubjectMotion *course, Span span) {
    double path, distance = vec_length(way_over(course, span, &path));
    return distance > 0.6 * path &&
           distance > 1.2 * course->subject.watched.size * (span.to - span.from);
}

const Trajectory *course_rival(const SubjectMotion *course, double time, double sizes) {
    const size_t sample = course_sample(course, time);
    const Trajectory *nearest = NULL;
    EACH (rival, course->rivals) {
        double apart = 2 * vec_distance(rival->places[sample], course->subject.places[sample]) /
                       (rival->watched.size + course->subject.watched.size);
        if (apart < sizes) {
            nearest = rival;
            sizes = apart;
        }
    }
    return nearest;
}

static Vec3 facing_at(const SubjectMotion *course, double time) {
    Affine world =
        scene_place_body(course->reel->scene, course->subject.watched.body, sample_time_at(time))
            .world;
    return affine_transform_vector(&world, quat_rotate(course->front, (Vec3){0, 0, 1}));
}

Vec3 course_line(const SubjectMotion *course, double time) {
    const Span around = {time - 0.7, time + 0.7};
    const Trajectory *rival = course_travels(course, around) ? NULL : course_rival(course, time, 6);
    Vec3 line =
        rival ? vec_sub(rival->places[course_sample(course, time)], course_place(course, time))
              : way_over(course, around, &(double){0});
    if (!rival && vec_length(line) < 0.3 * course->subject.watched.size)
        line = facing_at(course, time);
    return hypot(line.x, line.z) > 1e-9 ? vec_normalize((Vec3){line.x, 0, line.z})
                                        : (Vec3){0, 0, 1};
}
