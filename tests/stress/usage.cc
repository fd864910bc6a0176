#include "tests/stress/usage.h"

#include <malloc.h>
#include <unistd.h>

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iterator>

// Null unless a sanitizer has replaced the allocator.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" __attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes();

namespace dynaloop::stress {
namespace {

int64_t CountEntries(const char* folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

}  // namespace

Usage MeasureUsage() {
  Usage usage{.descriptors = CountEntries("/proc/self/fd"),
              .threads = CountEntries("/proc/self/task")};
  if (__sanitizer_get_current_allocated_bytes != nullptr) {
    usage.heap_bytes = static_cast<int64_t>(__sanitizer_get_current_allocated_bytes());
    return usage;
  }
  const struct mallinfo2 heap = mallinfo2();
  usage.heap_bytes = static_cast<int64_t>(heap.uordblks + heap.hblkhd);
  int64_t all_pages = 0;
  int64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  usage.resident_bytes = resident_pages * sysconf(_SC_PAGESIZE);
  return usage;
}

}  // namespace dynaloop::stress
