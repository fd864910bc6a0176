// Lists of numbers as the 32-bit floats that a vector index keeps.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "storage/block.h"
#include "storage/item.h"
#include "storage/layout.h"
#include "storage/value.h"

namespace dynaloop::storage {

// Whether a canonical value is a number no larger than a float can be.
bool FitsFloat(Value value);

// Whether `value` is a list of `dimensions` such numbers.
bool IsVector(Value value, size_t dimensions);

// The nearest float to a number that fits one.
float NearestFloat(Value number);
// The same for each of a list.
std::vector<float> NearestFloats(Value list);

// How a vector stands to the whole numbers that it was rounded to.
struct Rounding {
  double step = 0;    // What one of them counts for.
  double length = 0;  // Of the vector.
  double error = 0;   // The length of what was lost.
};

// Rounds each element to a whole number of steps, of which the largest takes all that its type
// holds. `rounded` must start as zeros.
Rounding RoundVector(std::span<const float> vector, int8_t* rounded);
Rounding RoundVector(std::span<const float> vector, int16_t* rounded);

// A rounded vector is filled up with zeros to this many elements, for loops that take 16 at once.
inline size_t PaddedDimensions(size_t dimensions) { return (dimensions + 15) / 16 * 16; }

// A row of a vector index: its key, the whole item, and the item's vector, both rounded to bytes
// and as floats.
class VectorEntry {
 public:
  VectorEntry(std::string_view key, Item item, std::span<const float> vector);

  std::string_view key() const { return {block_.bytes(), block_.header().key_bytes}; }
  const Item& item() const { return block_.header().item; }
  const Rounding& rounding() const { return block_.header().rounding; }
  const int8_t* rounded() const {
    return reinterpret_cast<const int8_t*>(block_.bytes() + block_.header().rounded_start);
  }
  const float* floats() const {
    return reinterpret_cast<const float*>(block_.bytes() + block_.header().floats_start);
  }
  void PrefetchStart() const { block_.Prefetch(1); }
  void Prefetch() const { PrefetchStart(); }

 private:
  struct Header {
    Item item;
    Rounding rounding;
    uint32_t key_bytes;
    uint32_t rounded_start;
    uint32_t floats_start;
  };

  Block<Header> block_;
};

// What DynamoDB bills for a canonical item of `size` bytes: an indexed vector counts four bytes a
// dimension, whatever its digits.
size_t BilledSize(const TableLayout& layout, Value map, size_t size);

}  // namespace dynaloop::storage
