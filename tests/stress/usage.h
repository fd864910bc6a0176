// What this process holds. Linux only.

#pragma once

#include <cstdint>

namespace dynaloop::stress {

struct Usage {
  int64_t heap_bytes = 0;  // Allocated and not yet freed.
  // In memory, whatever it is for. Zero under a sanitizer, which keeps freed memory on purpose.
  int64_t resident_bytes = 0;
  int64_t descriptors = 0;
  int64_t threads = 0;
};

Usage MeasureUsage();

}  // namespace dynaloop::stress
