#pragma once

#include <cstddef>
#include <cstdint>

namespace dynaloop::storage {

// Sends for `lines` cache lines from `start`, whether or not what is there is that long.
[[gnu::always_inline]] inline void PrefetchLines(const void* start, size_t lines) {
  constexpr size_t kLineBytes = 64;
  const auto address = reinterpret_cast<uintptr_t>(start);
#pragma GCC unroll 16
  for (size_t line = 0; line < lines; ++line) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its object.
    __builtin_prefetch(reinterpret_cast<const void*>(address + kLineBytes * line));
  }
  asm volatile("");  // Else GCC drops a call that does nothing but prefetch.
}

}  // namespace dynaloop::storage
