// Comes first in every source of feel/. A fused multiply-add rounds differently, so these keep one
// out whatever flags a game builds with. GCC 12's vectoriser fuses even when told not to contract.
#pragma once

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize", "no-tree-slp-vectorize")
#endif

#ifdef __FAST_MATH__
#error "the feel kit cannot give the same bits everywhere with fast maths"
#endif
