#include "emulator/features/vectors/scorer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

namespace dynaloop::emulator {
namespace {

using storage::Distance;

// For EUCLIDEAN, `first` is the squared distance. Otherwise it is the dot product, and for COSINE
// `second` is the vector's squared length.
template <class Number>
struct ScoreSums {
  template <Distance Kind>
  void Add(Number q, Number v) {
    first += Kind == Distance::kEuclidean ? (q - v) * (q - v) : q * v;
    if constexpr (Kind == Distance::kCosine) second += v * v;
  }

  Number first = 0;
  Number second = 0;
};

// The sums are taken in eight lanes, and always in one order, so that a score repeats.
template <Distance Kind>
ScoreSums<double> SumForScore(std::span<const float> query, const float* vector) {
  constexpr size_t kLanes = 8;
  const size_t in_lanes = query.size() / (2 * kLanes) * (2 * kLanes);
  std::array<ScoreSums<float>, kLanes> lanes;
  for (size_t i = 0; i < in_lanes; i += kLanes) {
    for (size_t lane = 0; lane < kLanes; ++lane)
      lanes[lane].Add<Kind>(query[i + lane], vector[i + lane]);
  }
  ScoreSums<float> sums;
  for (const auto [first, second] : lanes) sums = {sums.first + first, sums.second + second};
  for (size_t i = in_lanes; i < query.size(); ++i) sums.Add<Kind>(query[i], vector[i]);

  // Products of very large or very small floats are no longer floats.
  if (std::isnormal(sums.first) && (Kind != Distance::kCosine || std::isnormal(sums.second)))
    return {sums.first, sums.second};
  ScoreSums<double> exact;
  for (size_t i = 0; i < query.size(); ++i) exact.Add<Kind>(query[i], vector[i]);
  return exact;
}

// Compilers turn the inner loop into vector instructions. A run's sum fits 32 bits.
int64_t RoundedProduct(std::span<const int16_t> query, const int8_t* vector) {
  constexpr size_t kRun = 512;
  int64_t product = 0;
  for (size_t start = 0; start < query.size(); start += kRun) {
    const size_t count = storage::PaddedDimensions(std::min(kRun, query.size() - start));
    int32_t sum = 0;
#if defined(__clang__) && defined(NDEBUG)
#pragma clang loop vectorize_width(16)  // Left to itself, it takes four at a time.
#endif
    for (size_t i = 0; i < count; ++i) sum += query[start + i] * vector[start + i];
    product += sum;
  }
  return product;
}

float ClampToFloat(double score) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(score, -kLargest, kLargest));
}

}  // namespace

Scorer::Scorer(Distance distance, std::span<const float> query)
    : distance_(distance),
      query_(query),
      query_squared_length_(SumForScore<Distance::kCosine>(query, query.data()).second),
      rounded_query_(storage::PaddedDimensions(query.size())),
      query_rounding_(storage::RoundVector(query, rounded_query_.data())) {}

float Scorer::Score(const float* vector) const {
  if (distance_ == Distance::kDotProduct)
    return ClampToFloat(SumForScore<Distance::kDotProduct>(query_, vector).first);
  if (distance_ == Distance::kEuclidean)
    return ClampToFloat(std::sqrt(SumForScore<Distance::kEuclidean>(query_, vector).first));
  const auto [product, squared_length] = SumForScore<Distance::kCosine>(query_, vector);
  // A vector of zeros has no direction, and counts as at right angles to every other.
  const double lengths = std::sqrt(query_squared_length_ * squared_length);
  return lengths == 0 ? 1 : static_cast<float>(std::clamp(1 - product / lengths, 0.0, 2.0));
}

double Scorer::Bound(const storage::VectorEntry& entry) const {
  const storage::Rounding& q = query_rounding_;
  const storage::Rounding& v = entry.rounding();
  // What Score may lose by summing in floats, as a share of the sum.
  const double slack =
      static_cast<double>(query_.size() + 16) * 2 * std::numeric_limits<float>::epsilon();
  const double lengths = q.length * v.length;
  // The most that the dot product can be, by the Cauchy-Schwarz inequality.
  const double product =
      static_cast<double>(RoundedProduct(rounded_query_, entry.rounded())) * q.step * v.step +
      (q.length + q.error) * v.error + q.error * v.length + slack * lengths;
  if (distance_ == Distance::kDotProduct) return product;
  if (distance_ == Distance::kCosine) return lengths == 0 ? 1 : 1 - product / lengths - slack;
  const double squared = q.length * q.length + v.length * v.length - 2 * product;
  return std::sqrt(std::max(squared, 0.0)) * (1 - slack);
}

}  // namespace dynaloop::emulator
