#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <new>

namespace dynaloop::protocol {

// An allocator for RapidJSON that throws std::bad_alloc. With its own, it would write through null.
struct JsonMemory {
  static constexpr bool kNeedFree = true;

  static void* Malloc(size_t size) { return size == 0 ? nullptr : ::operator new(size); }
  static void* Realloc(void* old, size_t old_size, size_t size) {
    void* moved = Malloc(size);
    if (old != nullptr && moved != nullptr) std::memcpy(moved, old, std::min(old_size, size));
    Free(old);
    return moved;
  }
  static void Free(void* memory) { ::operator delete(memory); }
};

}  // namespace dynaloop::protocol
