// A primitive cut into pieces that can be culled apart, each at several levels of detail.
#pragma once

#include "model/model.h"

enum { MOST_GRADES = 8 };

// A few dozen triangles of a grade that lie together, and face much the same way.
typedef struct {
    uint32_t first, count;
    Box bounds;
    Vec3 axis;
    double cutoff; // the sine of the widest angle between the axis and a triangle's normal
} Cluster;

// A run of indices into the primitive's drawn vertices.
typedef struct {
    uint32_t first, count;
    float error; // how far its look may be from the full one's, in the mesh's units
    uint32_t first_cluster, clusters; // that make it up; none, if it is small or keeps its order
} Grade;

typedef struct {
    Box bounds;
    Grade grades[MOST_GRADES]; // the full one first
    int grade_count;
} Piece;

typedef struct {
    ARRAY(uint32_t) indices;
    ARRAY(Piece) pieces;
    ARRAY(Cluster) clusters;
} Detail;

// One that is `whole` stays one piece, and keeps its triangles' order.
Detail detail_create(const Primitive *primitive, bool whole, bool cut_out);
void detail_free(Detail *detail);
// The coarsest that errs by no more than `error`.
const Grade *piece_grade(const Piece *piece, double error);
bool cluster_faces_away(const Cluster *cluster, Vec3 camera);
