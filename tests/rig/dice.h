#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

namespace dynaloop::rig {

// Seeded chance that repeats on every platform, which the standard distributions do not.
class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  int64_t Below(uint64_t bound) { return static_cast<int64_t>(engine_() % bound); }
  int64_t Between(int64_t low, int64_t high) { return low + Below(high - low + 1); }
  bool Percent(int chance) { return Below(100) < chance; }

  template <class T>
  T OneOf(std::initializer_list<T> choices) {
    return choices.begin()[Below(choices.size())];
  }

  template <class Container>
  auto& ElementOf(Container& container) {
    return *std::next(std::begin(container), Below(std::size(container)));
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace dynaloop::rig
