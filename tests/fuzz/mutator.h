// Changes that keep the JSON or YAML in an input whole. Most changes to single bytes only make a
// syntax error, and never reach what lies behind the reader.

#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace dynaloop::fuzz {

class Mutator {
 public:
  // Remembers the members of the JSON in a file. A value of "*" may stand in for any other.
  void Learn(const std::string& path);

  // One time in four, and for input without members, this is one of libFuzzer's own mutations.
  std::string Mutate(std::string input, size_t max_size, unsigned seed);

 private:
  using Pool = std::map<std::string, std::vector<std::string>, std::less<>>;

  size_t Below(size_t bound) { return chance_() % bound; }
  std::string Borrow(const Pool& pool, std::string_view name, std::string_view otherwise);
  std::string Vary(std::string_view value);

  // By a member's name: the values it has had, and the members that have stood beside it.
  Pool values_;
  Pool neighbours_;
  std::mt19937 chance_;
};

}  // namespace dynaloop::fuzz
