// For the releases with glibc. Zig's runtime defines these functions too, and would be linked in
// place of glibc's, which use the processor's vector instructions. Its memcmp takes a byte at a
// time. Only a name with a version reaches past those definitions.

#include <stddef.h>

#ifdef __x86_64__
#define FIRST_VERSION "GLIBC_2.2.5"
#define MEMCPY_VERSION "GLIBC_2.14"
#else
#define FIRST_VERSION "GLIBC_2.17"
#define MEMCPY_VERSION FIRST_VERSION
#endif

__asm__(".symver glibc_memcmp,memcmp@" FIRST_VERSION);
__asm__(".symver glibc_memcpy,memcpy@" MEMCPY_VERSION);
__asm__(".symver glibc_memmove,memmove@" FIRST_VERSION);
__asm__(".symver glibc_memset,memset@" FIRST_VERSION);

int glibc_memcmp(const void* left, const void* right, size_t size);
void* glibc_memcpy(void* to, const void* from, size_t size);
void* glibc_memmove(void* to, const void* from, size_t size);
void* glibc_memset(void* to, int byte, size_t size);

// Exported, each would be its own callee.
#pragma GCC visibility push(hidden)
int bcmp(const void* left, const void* right, size_t size) {
  return glibc_memcmp(left, right, size);
}
int memcmp(const void* left, const void* right, size_t size) {
  return glibc_memcmp(left, right, size);
}
void* memcpy(void* to, const void* from, size_t size) { return glibc_memcpy(to, from, size); }
void* memmove(void* to, const void* from, size_t size) { return glibc_memmove(to, from, size); }
void* memset(void* to, int byte, size_t size) { return glibc_memset(to, byte, size); }
#pragma GCC visibility pop
