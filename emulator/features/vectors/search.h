// Exact nearest-neighbour search.

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "emulator/expression/tree.h"
#include "emulator/features/vectors/condition.h"
#include "emulator/request/context.h"
#include "storage/index.h"

namespace dynaloop::emulator {

struct Neighbour {
  const storage::VectorEntry* entry;
  float score;
};

// The `count` entries nearest to `query` of those in `scope` that meet `condition`, nearest first.
// Ties are in the index's order.
std::vector<Neighbour> FindNearest(ReadContext& context, const storage::Index& index,
                                   const SearchScope& scope, const Expression& condition,
                                   std::span<const float> query, size_t count);

// What a result shows of an entry. Its vector is there only if `projection` names it, and then with
// the precision that the index keeps.
storage::Item ShowNeighbour(const storage::IndexLayout& index, const storage::VectorEntry& entry,
                            const Expression& projection);

}  // namespace dynaloop::emulator
