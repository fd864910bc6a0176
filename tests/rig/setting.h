#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace dynaloop::rig {

// A harness's seed or length: the environment variable if it is set, else the quick run's value.
inline int64_t Setting(const char* variable, int64_t otherwise) {
  const char* text = std::getenv(variable);
  return text == nullptr ? otherwise : std::stoll(text);
}

}  // namespace dynaloop::rig
