// port/musl_memcmp.c orders by the first byte that differs, as unsigned, at every length and
// alignment. Compile both with -fno-builtin.

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { kLongest = 26 };

// The two are equal before `first`. There `low` is lower, and after it higher, up to a byte past
// `size`.
static int Orders(size_t offset, size_t size, size_t first) {
  unsigned char buffer[8 + kLongest + 1];
  unsigned char high[kLongest + 1];
  unsigned char* low = buffer + offset;
  for (size_t at = 0; at <= size; ++at) {
    low[at] = at < first ? (unsigned char)at : at == first ? 0x7f : 0xff;
    high[at] = at < first ? (unsigned char)at : at == first ? 0x80 : 0x00;
  }
  if (first == size) return memcmp(low, high, size) == 0 && bcmp(low, high, size) == 0;
  return memcmp(low, high, size) < 0 && memcmp(high, low, size) > 0 && bcmp(low, high, size) != 0;
}

int main(void) {
  for (size_t offset = 0; offset < 8; ++offset) {
    for (size_t size = 0; size <= kLongest; ++size) {
      for (size_t first = 0; first <= size; ++first) {
        if (Orders(offset, size, first)) continue;
        printf("Wrong at offset %zu, size %zu, first difference %zu\n", offset, size, first);
        return 1;
      }
    }
  }
  return 0;
}
