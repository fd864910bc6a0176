#include <cstdlib>

#include "port/memory.h"

#if defined(DYNALOOP_MIMALLOC)
#include <mimalloc.h>
#elif defined(__APPLE__)
#include <malloc/malloc.h>
#elif defined(__GLIBC__)
#include <malloc.h>
#endif

namespace dynaloop::port {

// musl has no such call: its own allocator returns pages unasked.
void ReleaseFreeMemory() {
#if defined(DYNALOOP_MIMALLOC)
  mi_collect(/*force=*/true);
#elif defined(__APPLE__)
  malloc_zone_pressure_relief(nullptr, 0);
#elif defined(__GLIBC__)
  malloc_trim(0);
#endif
}

}  // namespace dynaloop::port
