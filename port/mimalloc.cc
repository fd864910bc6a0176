// The allocator of the builds for musl, whose own takes one lock for every thread. The library does
// not export these, so its host keeps its own. The other forms of both operators call them.

#include <mimalloc.h>

#include <cstddef>
#include <new>

namespace {

// Otherwise freed pages go back only when a later call finds them old, and an idle server makes
// none.
[[gnu::constructor]] void ReturnPagesAtOnce() { mi_option_set(mi_option_decommit_delay, 0); }

}  // namespace

void* operator new(size_t size) {
  void* memory = mi_malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept { mi_free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { mi_free(memory); }
