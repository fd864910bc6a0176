// Mixed load for as long as SOAK_SECONDS says. STRESS_SEED varies it.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <string>

#include "tests/rig/embedded.h"
#include "tests/rig/scratch_folder.h"
#include "tests/rig/setting.h"
#include "tests/stress/mixed_load.h"
#include "tests/stress/usage.h"

namespace dynaloop::stress {
namespace {

// The most that was held after any round of a stretch.
struct Peak {
  Usage usage;
  int64_t file_bytes = 0;
};

class SoakRun {
 public:
  explicit SoakRun(int64_t clock_seconds_a_round) : clock_seconds_(clock_seconds_a_round) {}

  Peak Play(int rounds, std::chrono::seconds length = {}) {
    const auto end = std::chrono::steady_clock::now() + length;
    Peak peak;
    while (rounds-- > 0 || std::chrono::steady_clock::now() < end) {
      load_.PlayRound(clock_seconds_);
      const Usage usage = MeasureUsage();
      for (const auto part :
           {&Usage::heap_bytes, &Usage::resident_bytes, &Usage::descriptors, &Usage::threads}) {
        peak.usage.*part = std::max(peak.usage.*part, usage.*part);
      }
      peak.file_bytes = std::max<int64_t>(
          peak.file_bytes, std::filesystem::file_size(folder_.path() + "/default.dynaloop"));
    }
    std::cout << load_.requests() << " requests: heap " << peak.usage.heap_bytes / 1024
              << " KB, resident " << peak.usage.resident_bytes / 1024 << " KB, file "
              << peak.file_bytes / 1024 << " KB, " << peak.usage.descriptors << " descriptors, "
              << peak.usage.threads << " threads" << std::endl;
    return peak;
  }

 private:
  int64_t clock_seconds_;
  rig::ScratchFolder folder_;
  MixedLoad load_{rig::Embedded({dynaloop_option{"data-dir", folder_.path().c_str()}}),
                  static_cast<uint64_t>(rig::Setting("STRESS_SEED", 1))};
};

// Flat is no more than a tenth higher. Over 20 minutes that is far less than a byte a request.
bool IsFlat(int64_t early, int64_t late) { return late <= early + early / 10; }

// The warm-up fills what is bounded: a day of stream records, the expression cache, the request
// log.
constexpr int kWarmUpRounds = 40;

TEST(Soak, TheLastQuarterHoldsNoMoreThanTheFirst) {
  SoakRun run(/*clock_seconds_a_round=*/3 * 3600);
  run.Play(kWarmUpRounds);
  const std::chrono::seconds length(rig::Setting("SOAK_SECONDS", 0));
  std::array<Peak, 4> quarters;
  for (Peak& peak : quarters) peak = run.Play(3, length / 4);
  const Usage& first = quarters.front().usage;
  const Usage& last = quarters.back().usage;
  EXPECT_PRED2(IsFlat, first.heap_bytes, last.heap_bytes);
  EXPECT_PRED2(IsFlat, first.resident_bytes, last.resident_bytes);
  // The file shows its size only at a checkpoint, which a quick run may not reach.
  if (length.count() > 0) {
    EXPECT_PRED2(IsFlat, quarters.front().file_bytes, quarters.back().file_bytes);
  }
  EXPECT_EQ(last.threads, first.threads);
  // The listener may not yet have seen the round's connections close.
  EXPECT_LE(last.descriptors, first.descriptors + 2);
}

TEST(Soak, SeesTheGrowthWhenNothingAges) {
  SoakRun run(/*clock_seconds_a_round=*/0);
  const Peak early = run.Play(2);
  EXPECT_FALSE(IsFlat(early.usage.heap_bytes, run.Play(2).usage.heap_bytes));
}

}  // namespace
}  // namespace dynaloop::stress
