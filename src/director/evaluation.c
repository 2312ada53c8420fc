#include "director/evaluation.h"

#include "camera/prepared_shot.h"

enum { GLANCES = 11 };
static const double THOROUGH_RATE = 90; // looks a film second
static const double REJECTED = -100;

// Sums over the instants at which the subject exists.
typedef struct {
    double looks, lost, screened, crowded, walled, thirds, size, first_size, ill_sized, other, lit,
        steep;
    double flow, whip, jolt;
    bool is_buried;
    Vec3 last_turn; // of the way to the camera, a second
} Tally;

typedef struct {
    const EvaluationResources *studio;
    const SubjectMotion *course;
    const PlannedClip *slot;
    const ObservedBody *subject;
    const Clip *clip;
    const PreparedClip *setup;
    ImageSize picture;
    bool opens; // the film, and so is as wide as it starts
} Trial;

typedef struct {
    SampleTime moment;
    Lens lens;
    Vec3 eye, subject;
} Look;

static Look look_in(const Trial *trial, double seconds, double anchor, bool is_shaken) {
    SampleTime moment = {clip_world_time(trial->clip, seconds),
                         clip_world_time(trial->clip, anchor)};
    CameraState framing =
        prepared_clip_evaluate(trial->setup, (FilmInstant){seconds, seconds, moment});
    View view = is_shaken ? framing.view : framing.unshaken_view;
    Affine world = scene_place_body(trial->clip->replay->scene, trial->subject->body, moment).world;
    return (Look){moment, lens_from_view(view, framing.optics, trial->picture), view.position,
                  affine_transform_point(&world, box_centre(trial->subject->bounds))};
}

static double free_way(const Trial *trial, CollisionWorld *solids, const Look *look,
                       SphereCast glide) {
    return collision_free_fraction(
        solids,
        &(CollisionQuery){glide, look->moment.time, trial->subject->body, trial->subject->size});
}

// Rivals count as balls: up to 2 as one comes across the subject, and 4 if the lens is in one.
static double rivals_in_way(const Trial *trial, const Look *look) {
    const Vec3 way = vec_sub(look->subject, look->eye);
    double worst = 0;
    EACH (rival, trial->course->rivals) {
        Placement placement =
            scene_place_body(trial->clip->replay->scene, rival->watched.body, look->moment);
        Vec3 own = vec_sub(
            affine_transform_point(&placement.world, box_centre(rival->watched.bounds)), look->eye);
        double along = vec_dot(own, way) / vec_dot(way, way), radius = 0.3 * rival->watched.size;
        if (placement.exists && vec_length(own) < 1.7 * radius)
            worst = 4;
        if (placement.exists && along > 0 && along < 0.9)
            worst = fmax(worst, 2 - 2 * vec_distance(own, vec_scale(way, along)) / radius / 1.3);
    }
    return worst;
}

// Of the upper picture: the share that something much nearer than the subject takes up, and that in
// which the eye gets little further than it.
static void tally_depths(const Trial *trial, const Look *look, Tally *tally) {
    static const Vec3 spots[] = {{-0.7, 0}, {0.7, 0}, {-0.5, 0.6}, {0.5, 0.6}, {0, 0.2}};
    const double each = 0.2, distance = vec_distance(look->eye, look->subject),
                 near = 0.6 * distance, far = 1.5 * distance + 5 * trial->subject->size;
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        SphereCast glide = {look->eye,
                            lens_unproject(&look->lens, (Vec3){spots[i].x, spots[i].y, far})};
        double depth = far * free_way(trial, trial->clip->replay->solids, look, glide);
        glide.to = vec_lerp(glide.from, glide.to, near / far);
        tally->crowded +=
            each * (depth < near || free_way(trial, trial->studio->foliage, look, glide) < 1);
        tally->walled += each * (1 - depth / far);
    }
}

static bool shows_other(const Trial *trial, const Look *look) {
    const int other = slot_other(trial->course, trial->slot);
    NdcPoint spot = other > 0
                        ? project_to_ndc(&look->lens, scene_body_centre(trial->clip->replay->scene,
                                                                        other, look->moment))
                        : (NdcPoint){NAN};
    return fabs(spot.x) < 0.85 && fabs(spot.y) < 0.85;
}

// Motion is measured in pictures a second.
static void tally_motion(const Look *look, const Look *next, double instant, double step,
                         Tally *tally) {
    Vec3 way = vec_sub(look->eye, look->subject);
    Vec3 turn =
        vec_scale(vec_sub(vec_sub(next->eye, next->subject), way), 1 / (instant * vec_length(way)));
    double zoom = fmin(look->lens.scale_x, look->lens.scale_y) / 2,
           pan = vec_distance(look->lens.to_world.z, next->lens.to_world.z) / instant,
           travel = vec_length(vec_cross(vec_sub(next->eye, look->eye), look->lens.to_world.z)) /
                    (instant * vec_length(way));
    tally->flow += tanh(pan * zoom + 0.4 * travel + 0.3 * vec_length(turn));
    tally->whip += fmax(pan / (110 * RADIANS_PER_DEGREE) - 1, 0) + fmax(pan * zoom / 3.5 - 1, 0);
    tally->jolt += tally->looks > 1 ? fmin(vec_distance(turn, tally->last_turn) / step / 6, 3) : 0;
    tally->last_turn = turn;
}

static void tally_look(const Trial *trial, const Look *look, bool is_thorough, Tally *tally) {
    const ObservedBody *subject = trial->subject;
    const double size = subject->size, distance = vec_distance(look->eye, look->subject);
    CollisionWorld *solids = trial->clip->replay->solids;
    NdcPoint spot = project_to_ndc(&look->lens, look->subject);
    SphereCast sight = {look->subject, look->eye, .back_face_tolerance = size / 4},
               broad = {look->subject, look->eye, size / 8, size / 4};
    bool is_seen =
        fabs(spot.x) < 0.92 && fabs(spot.y) < 0.92 && free_way(trial, solids, look, sight) >= 1;
    double share =
        size / 2 /
        (distance * holding((FovTangents){1 / look->lens.scale_x, 1 / look->lens.scale_y}));
    tally->looks++;
    const double rivals = rivals_in_way(trial, look);
    tally->lost += !is_seen || rivals > 1.4;
    tally->screened += 0.4 * (free_way(trial, solids, look, broad) < 1) +
                       (free_way(trial, trial->studio->foliage, look, sight) < 1) + rivals;
    tally_depths(trial, look, tally);
    tally->thirds += is_seen ? fmin(distance_from_thirds(spot), 0.25) : 0.25;
    tally->size += share;
    tally->first_size = tally->looks > 1 ? tally->first_size : share;
    tally->ill_sized += fmax(share - 1.4, 0) + fmax(1 - share / 0.1, 0) + (look->lens.scale_y > 45);
    tally->steep += fmax(look->lens.to_world.z.y - 0.2, 0);
    tally->other += shows_other(trial, look);
    tally->lit += vec_dot(look->lens.to_world.z, trial->clip->replay->scene->environment.to_sun);
    tally->is_buried |= look->eye.y < trial->course->ground + 0.02 * size ||
                        ((is_thorough || !is_seen) &&
                         is_in_geometry(subject, look->subject, look->eye, look->moment.time));
}

static CutPose stance_at(const Trial *trial, double seconds) {
    Look look = look_in(trial, seconds, seconds, false);
    return (CutPose){vec_normalize(vec_sub(look.eye, look.subject)),
                     vec_scale(look.lens.to_world.z, -1),
                     course_line(trial->course, look.moment.time)};
}

static void judge(const Trial *trial, Tally tally, CameraCandidate *angle) {
    const Highlight *highlight = trial->slot->highlight;
    const double each = 1 / fmax(tally.looks, 1),
                 size = trial->opens ? tally.first_size : tally.size * each;
    const double company = !highlight || highlight->other < 0 ? 0.4
                           : highlight->is_others             ? 2 * highlight->worth
                                                              : 1.2;
    CandidateEvaluation *verdict = &angle->verdict;
    verdict->is_absent = tally.looks == 0;
    verdict->seen = 1 - tally.lost * each;
    verdict->thirds = tally.thirds * each;
    verdict->size = size < 0.3 ? SIZE_WIDE : size < 0.64 ? SIZE_MEDIUM : SIZE_CLOSE;
    verdict->shows_other = tally.other * each > 0.6;
    verdict->score =
        angle->taste + (tally.is_buried ? 2 * REJECTED : 0) +
        (verdict->seen < 0.96 ? REJECTED : 0) +
        each * (0.6 * tally.flow + company * tally.other + 0.25 * tally.lit - 30 * tally.lost -
                4 * tally.screened - 4 * tally.crowded - 2 * tally.thirds - 3 * tally.ill_sized -
                3 * tally.whip - 0.8 * tally.jolt - 2.5 * tally.steep - 2 * tally.walled) -
        (verdict->size == SIZE_WIDE && highlight ? 0.5 * highlight->worth : 0);
}

static void try_out(const Trial *trial, CameraCandidate *angle, bool is_thorough) {
    const double length = trial->clip->length_seconds, instant = 0.01,
                 inset = fmin(0.002, length / 4);
    const int count = is_thorough ? (int)clamp(length * THOROUGH_RATE, GLANCES, 3000) : GLANCES;
    Tally tally = {0};
    for (int i = 0; i < count && (is_thorough || tally.lost < 2); i++) {
        double seconds = inset + (length - 2 * inset) * i / (count - 1);
        Look look = look_in(trial, seconds, seconds, false),
             next = look_in(trial, seconds + instant, seconds, false);
        if (!scene_place_body(trial->clip->replay->scene, trial->subject->body, look.moment).exists)
            continue;
        tally_look(trial, &look, is_thorough, &tally);
        tally_motion(&look, &next, instant, length / (count - 1), &tally);
    }
    judge(trial, tally, angle);
    angle->verdict.ends[0] = stance_at(trial, inset);
    angle->verdict.ends[1] = stance_at(trial, length - inset);
}

void audition(const EvaluationResources *studio, const DirectedClipContext *brief,
              CameraCandidate *angle, bool is_thorough) {
    Report quiet = {0};
    Shot *shot = shot_create();
    json_t *json = json_pack("{sOs[O]}", "output", studio->output, "clips", angle->clip);
    PreparedShot shoot = {0};
    angle->verdict = (CandidateEvaluation){10 * REJECTED, .is_thorough = is_thorough};
    if (shot_load_json(shot, json, &quiet) &&
        prepared_shot_init(&shoot, studio->reels, shot, &quiet))
        try_out(&(Trial){studio, brief->course, brief->slot, &brief->course->subject.watched,
                         shoot.timeline.clips.items, shoot.clips,
                         shoot.timeline.output.picture_size, brief->is_first},
                angle, is_thorough);
    prepared_shot_free(&shoot);
    shot_destroy(shot);
    json_decref(json);
}
