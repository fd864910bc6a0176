#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "storage/block.h"
#include "storage/value.h"

namespace dynaloop::storage {

// An immutable item: its table key and its canonical attributes in one allocation, shared by the
// table, its indexes, its change log and every fork. The default one is null: there is no item.
class Item {
 public:
  Item() = default;
  // `size` is what DynamoDB counts for it.
  Item(std::string_view key, Value map, size_t size)
      : block_({static_cast<uint32_t>(key.size()), static_cast<uint32_t>(map.payload.size()),
                static_cast<uint32_t>(size)},
               {key, map.payload}) {}
  // Attributes that belong to no table, such as a projection.
  explicit Item(Value map) : Item({}, map, ItemSize(map)) {}

  explicit operator bool() const { return static_cast<bool>(block_); }
  // Whether the two are one allocation, and not only equal.
  bool Is(const Item& other) const { return block_ == other.block_; }
  std::string_view key() const { return {block_.bytes(), block_.header().key_bytes}; }
  // A null item has an absent map and size 0.
  Value map() const {
    if (!block_) return {};
    return {Type::kMap, {block_.bytes() + block_.header().key_bytes, block_.header().map_bytes}};
  }
  size_t size() const { return block_ ? block_.header().size : 0; }
  void PrefetchStart() const { block_.Prefetch(1); }
  void Prefetch() const { block_.Prefetch(7); }

 private:
  struct Header {
    uint32_t key_bytes;
    uint32_t map_bytes;
    uint32_t size;
  };

  Block<Header> block_;
};

}  // namespace dynaloop::storage
