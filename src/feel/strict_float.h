// Keeps the compiler from changing how the arithmetic of the feel kit (the camera maths that games
// link, retake/feel.h) rounds. Every source of feel/ includes this first.
//
// A fused multiply-add rounds differently from a multiply and an add, so these pragmas forbid it
// whatever flags a game builds with. GCC 12's vectoriser fuses even when told not to contract.
#pragma once

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize", "no-tree-slp-vectorize")
#endif

#ifdef __FAST_MATH__
#error "the feel kit cannot give the same bits everywhere with fast maths"
#endif
