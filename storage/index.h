#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "storage/btree.h"
#include "storage/item.h"
#include "storage/layout.h"
#include "storage/vector.h"

namespace dynaloop::storage {

// Stores in `key` the index key of `map`, whose table key is `table_key`. False if the index leaves
// the item out. It ends in a digest of the table key, which is shorter than most keys and gives
// ties a fixed but unhelpful order, as they have on AWS.
bool EncodeIndexKey(const IndexLayout& layout, Value map, std::string_view table_key,
                    std::string& key);
bool EncodeIndexKey(const IndexLayout& layout, const Item& item, std::string& key);

// What a write does to an item's entry in an index.
struct EntryChange {
  bool was_in = true;
  bool is_in = true;
  bool moves = false;
};
// For any but a vector index. It builds no key. Either map may be absent.
EntryChange ChangeOfEntry(const KeyLayout& key, Value before, Value after);

// The part of an item that the index holds, and its size.
Item Project(const IndexLayout& layout, const Item& item);
size_t ProjectedSize(const IndexLayout& layout, const Item& item);

// A table's own items in another order. It stores neither their keys nor their projections: the
// first are worked out when they are compared, and the second on the way out.
struct Index {
  // Gives the key of an item that the index holds.
  struct KeyOf {
    std::string_view operator()(const Item& item) {
      if (known != nullptr && item.Is(*known)) return known_key;
      EncodeIndexKey(*layout, item, key);
      return key;
    }

    const IndexLayout* layout = nullptr;
    const Item* known = nullptr;  // An item whose key the caller has already.
    std::string_view known_key;
    std::string key;
  };

  size_t size() const { return items.size() + vectors.size(); }

  // Shows `visitor` the whole items in `range` until it returns false, and returns false if it did.
  bool Visit(const KeyRange& range, Direction direction,
             absl::FunctionRef<bool(const Item&)> visitor) const;

  // Follows a change to the table. Either item may be null.
  void Replace(const Item& before, const Item& after, Generation generation);

  // Fills an empty index.
  void Backfill(const BTree<Item>& table_items, Generation generation);

  const IndexLayout* layout = nullptr;  // Owned by the table's layout.
  BTree<Item, KeyOf> items;
  BTree<VectorEntry> vectors;  // In place of `items`, for a vector index.
  size_t bytes = 0;            // The sum of the items' projected sizes.

 private:
  EntryChange ReplaceItem(const Item& before, const Item& after, Generation generation);
  EntryChange ReplaceVector(const Item& before, const Item& after, Generation generation);
};

}  // namespace dynaloop::storage
