#include "emulator/features/vectors/scorer.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <random>
#include <vector>

namespace dynaloop::emulator {
namespace {

using storage::Distance;

std::vector<float> RandomFloats(size_t count, std::mt19937& random) {
  std::uniform_real_distribution<float> element(-1, 1);
  std::vector<float> floats(count);
  for (float& value : floats) value = element(random);
  return floats;
}

float ScoreOf(Distance distance, const std::vector<float>& query,
              const std::vector<float>& vector) {
  return Scorer(distance, query).Score(vector.data());
}

// On both sides of the width at which the kernel works.
class ScorerTest : public testing::TestWithParam<size_t> {};
INSTANTIATE_TEST_SUITE_P(Dimensions, ScorerTest,
                         testing::Values(1, 7, 15, 16, 17, 33, 768, 4095, 4096));

TEST_P(ScorerTest, ScoresAgreeWithTheDefinitionsInDoublePrecision) {
  std::mt19937 random(GetParam());
  const std::vector<float> a = RandomFloats(GetParam(), random);
  const std::vector<float> b = RandomFloats(GetParam(), random);
  double ab = 0;
  double aa = 0;
  double bb = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    ab += double{a[i]} * b[i];
    aa += double{a[i]} * a[i];
    bb += double{b[i]} * b[i];
  }
  EXPECT_NEAR(ScoreOf(Distance::kDotProduct, a, b), ab, 1e-4);
  EXPECT_NEAR(ScoreOf(Distance::kEuclidean, a, b), std::sqrt(aa + bb - 2 * ab), 1e-4);
  EXPECT_NEAR(ScoreOf(Distance::kCosine, a, b), 1 - ab / std::sqrt(aa * bb), 1e-6);
}

TEST_P(ScorerTest, AVectorIsAtExactlyZeroFromItself) {
  std::mt19937 random(GetParam());
  const std::vector<float> a = RandomFloats(GetParam(), random);
  EXPECT_EQ(ScoreOf(Distance::kCosine, a, a), 0);
  EXPECT_EQ(ScoreOf(Distance::kEuclidean, a, a), 0);
}

TEST_P(ScorerTest, NoScoreIsNearerThanItsBound) {
  std::mt19937 random(GetParam());
  std::vector<std::vector<float>> vectors;
  for (const float scale : {1.0F, -1.0F, 0.0F, 1e-3F, 1e-42F, 3e38F}) {
    std::vector<float> vector = RandomFloats(GetParam(), random);
    for (float& element : vector) element *= scale;
    vectors.push_back(vector);
    vector[0] = std::nextafter(vector[0], 0.0F);  // Nearly the same.
    vectors.push_back(vector);
    vector[0] = 1000;  // The rest round to nothing.
    vectors.push_back(vector);
    vectors.emplace_back(GetParam(), scale);  // The largest sum of whole numbers.
  }
  for (const Distance distance : {Distance::kCosine, Distance::kDotProduct, Distance::kEuclidean}) {
    for (size_t q = 0; q < vectors.size(); ++q) {
      const Scorer scorer(distance, vectors[q]);
      for (size_t v = 0; v < vectors.size(); ++v) {
        const storage::VectorEntry entry("key", {}, vectors[v]);
        const auto bound = static_cast<float>(
            std::clamp<double>(scorer.Bound(entry), -std::numeric_limits<float>::max(),
                               std::numeric_limits<float>::max()));
        EXPECT_FALSE(scorer.IsNearer(scorer.Score(entry.floats()), bound))
            << static_cast<int>(distance) << " from " << q << " to " << v;
      }
    }
  }
}

TEST_P(ScorerTest, ABoundIsCloseEnoughToRuleMostEntriesOut) {
  std::mt19937 random(GetParam());
  const std::vector<float> query = RandomFloats(GetParam(), random);
  const storage::VectorEntry entry("key", {}, RandomFloats(GetParam(), random));
  const Scorer scorer(Distance::kCosine, query);
  EXPECT_NEAR(scorer.Bound(entry), scorer.Score(entry.floats()), 0.01);
}

}  // namespace
}  // namespace dynaloop::emulator
