// Lists of numbers as the 32-bit floats that a vector index keeps.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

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

// A row of a vector index: its key, the whole item, and the item's vector as floats.
class VectorEntry {
 public:
  VectorEntry(std::string_view key, Item item, Value vector);

  std::string_view key() const {
    return {block_.bytes() + block_.header().float_bytes, block_.header().key_bytes};
  }
  const Item& item() const { return block_.header().item; }
  const float* floats() const { return reinterpret_cast<const float*>(block_.bytes()); }
  void PrefetchStart() const { block_.Prefetch(1); }
  void Prefetch() const { PrefetchStart(); }

 private:
  struct Header {
    Item item;
    uint32_t key_bytes;
    uint32_t float_bytes;
  };

  Block<Header> block_;
};

// What DynamoDB bills for a canonical item of `size` bytes: an indexed vector counts four bytes a
// dimension, whatever its digits.
size_t BilledSize(const TableLayout& layout, Value map, size_t size);

}  // namespace dynaloop::storage
