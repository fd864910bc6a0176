// For the releases with musl, whose memcmp takes a byte at a time. This one takes eight.

#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "The words are swapped to order them");

#pragma GCC visibility push(hidden)
int memcmp(const void* left_bytes, const void* right_bytes, size_t size) {
  const unsigned char* left = left_bytes;
  const unsigned char* right = right_bytes;
  for (; size >= 8; left += 8, right += 8, size -= 8) {
    uint64_t left_word;
    uint64_t right_word;
    __builtin_memcpy(&left_word, left, 8);
    __builtin_memcpy(&right_word, right, 8);
    if (left_word != right_word) {
      return __builtin_bswap64(left_word) < __builtin_bswap64(right_word) ? -1 : 1;
    }
  }
  for (; size > 0; ++left, ++right, --size) {
    if (*left != *right) return *left - *right;
  }
  return 0;
}

int bcmp(const void* left, const void* right, size_t size) { return memcmp(left, right, size); }
#pragma GCC visibility pop
