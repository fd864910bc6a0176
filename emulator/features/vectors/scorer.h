#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "storage/layout.h"
#include "storage/vector.h"

namespace dynaloop::emulator {

// Scores vectors against one query. Every vector must be as long as the query.
class Scorer {
 public:
  // `query` must outlive this.
  Scorer(storage::Distance distance, std::span<const float> query);

  float Score(const float* vector) const;
  // The entry's score is no nearer than this. It reads only the rounded vector, which is a quarter
  // of the memory, and a search mostly waits for memory.
  double Bound(const storage::VectorEntry& entry) const;

  bool IsNearer(double a, double b) const {
    return distance_ == storage::Distance::kDotProduct ? a > b : a < b;
  }

 private:
  storage::Distance distance_;
  std::span<const float> query_;
  double query_squared_length_;
  std::vector<int16_t> rounded_query_;
  storage::Rounding query_rounding_;
};

}  // namespace dynaloop::emulator
