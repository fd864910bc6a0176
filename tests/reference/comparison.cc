#include "tests/reference/comparison.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

#include "tests/reference/steps.h"
#include "tests/reference/trial.h"

namespace dynaloop::reference {
namespace {

struct WeightedStep {
  int weight;
  void (*play)(Trial&, Database&);
};

constexpr std::array<WeightedStep, 17> kSteps = {{
    {4500, WriteOne},
    {250, WriteBatch},
    {700, WriteTransaction},
    {50, RepeatTransaction},
    {1800, GetOne},
    {300, GetMany},
    {2000, Query},
    {100, Scan},
    {100, AdvanceClock},
    {20, CreateOrDeleteIndex},
    {10, SwitchExpiry},
    {10, ReplaceTable},
    {5, CopyTableByBackup},
    {25, Fork},
    {15, DropFork},
    {8, Reset},
    {7, Restart},
}};

constexpr int kTotalWeight =
    std::transform_reduce(kSteps.begin(), kSteps.end(), 0, std::plus(),
                          [](const WeightedStep& step) { return step.weight; });

// The rows of each tide in turn. The largest gives the partition tree a third level.
constexpr std::array kTideRows = {10,  2000, 300, 4,    40,  25'000, 4,    100, 10, 600,
                                  200, 40,   4,   8000, 300, 10,     1000, 100, 40, 10};

void PlayStep(Trial& trial) {
  Database& database =
      trial.dice.Percent(70) ? *trial.focus : trial.dice.ElementOf(trial.databases);
  // A large tide would take too long to come and go without more batches.
  if (trial.tide.rows > 1000 && trial.tide.flow != Tide::kSlack && trial.dice.Percent(30)) {
    return WriteBatch(trial, *trial.focus);
  }
  int64_t roll = trial.dice.Below(kTotalWeight);
  for (const WeightedStep& step : kSteps) {
    if ((roll -= step.weight) < 0) return step.play(trial, database);
  }
}

void PlayTide(Trial& trial, int64_t rows, int64_t operations) {
  trial.tide = {.rows = rows,
                .hot_percent = trial.dice.OneOf({0, 20, 90}),
                .index_keys = trial.dice.OneOf<int64_t>({3, 30, rows})};
  const auto height = [&]() -> int64_t {
    return std::ssize(trial.focus->state.tables.begin()->second.rows);
  };
  const auto flow = [&](Tide::Flow direction, int64_t most_steps, auto is_done) {
    trial.tide.flow = direction;
    for (; most_steps > 0 && !is_done() && trial.tally.operations < operations; --most_steps) {
      PlayStep(trial);
      trial.tally.most_rows = std::max(trial.tally.most_rows, height());
    }
  };
  flow(Tide::kRising, 4 * rows, [&] { return height() >= rows; });
  flow(Tide::kSlack, 7000 + rows / 2, [] { return false; });
  flow(Tide::kEbbing, 4 * rows, [&] { return height() == 0; });
  ClearAway(trial);
}

}  // namespace

Tally Compare(uint64_t seed, int64_t operations, Launcher launcher) {
  Trial trial(seed, std::move(launcher));
  Start(trial);
  for (size_t tide = 0; trial.tally.operations < operations; ++tide) {
    PlayTide(trial, kTideRows[tide % kTideRows.size()], operations);
  }
  return trial.tally;
}

}  // namespace dynaloop::reference
