#include "storage/index.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace dynaloop::storage {
namespace {

// Items and their index keys, to be put in order.
class SortBucket {
 public:
  static constexpr size_t kUsualItems = 1024;

  void Add(std::string_view key, const Item& item) {
    entries_.push_back({Probe(key).head, keys_.size(), key.size(), item});
    keys_ += key;
  }

  void MoveTo(BTree<Item, Index::KeyOf>::Builder& builder) && {
    std::sort(entries_.begin(), entries_.end(), [&](const Entry& a, const Entry& b) {
      return a.head != b.head ? a.head < b.head : KeyOf(a) < KeyOf(b);
    });
    for (Entry& entry : entries_) builder.Append(KeyOf(entry), std::move(entry.item));
  }

 private:
  struct Entry {
    uint64_t head;
    size_t key_start;
    size_t key_bytes;
    Item item;
  };

  std::string_view KeyOf(const Entry& entry) const {
    return {keys_.data() + entry.key_start, entry.key_bytes};
  }

  std::vector<Entry> entries_;
  std::string keys_;
};

}  // namespace

bool IndexLayout::Projects(std::string_view attribute) const {
  return projects_all ||
         std::find(projected.begin(), projected.end(), attribute) != projected.end();
}

bool Index::Visit(const KeyRange& range, Direction direction,
                  absl::FunctionRef<bool(const Item&)> visitor) const {
  if (layout->kind != IndexKind::kVector) return items.Visit(range, direction, visitor, {layout});
  return vectors.Visit(range, direction,
                       [&](const VectorEntry& entry) { return visitor(entry.item()); });
}

void Index::Replace(const Item& before, const Item& after, Generation generation) {
  const EntryChange change = layout->kind == IndexKind::kVector
                                 ? ReplaceVector(before, after, generation)
                                 : ReplaceItem(before, after, generation);
  if (change.was_in) bytes -= ProjectedSize(*layout, before);
  if (change.is_in) bytes += ProjectedSize(*layout, after);
}

EntryChange Index::ReplaceItem(const Item& before, const Item& after, Generation generation) {
  const EntryChange change = ChangeOfEntry(layout->key, before.map(), after.map());
  std::string key;
  if (change.was_in && change.moves) {
    EncodeIndexKey(*layout, before, key);
    items.Erase(key, generation, {layout, &before, key});
  }
  if (change.is_in) {
    EncodeIndexKey(*layout, after, key);
    items.Put(key, after, generation, {layout, change.moves ? nullptr : &before, key});
  }
  return change;
}

EntryChange Index::ReplaceVector(const Item& before, const Item& after, Generation generation) {
  std::string old_key;
  std::string new_key;
  const bool was_in = EncodeIndexKey(*layout, before, old_key);
  const bool is_in = EncodeIndexKey(*layout, after, new_key);
  const bool moves = was_in != is_in || old_key != new_key;
  if (was_in && moves) vectors.Erase(old_key, generation);
  if (is_in) {
    vectors.Put({new_key, after, NearestFloats(after.map().Find(layout->vector_attribute))},
                generation);
  }
  return {was_in, is_in, moves};
}

void Index::Backfill(const BTree<Item>& table_items, Generation generation) {
  if (layout->kind == IndexKind::kVector) {
    return table_items.ForEach([&](const Item& item) { Replace({}, item, generation); });
  }
  // A key starts with a hash, so ranges of it divide a table of any size into small sorts.
  std::vector<SortBucket> buckets(table_items.size() / SortBucket::kUsualItems + 1);
  std::string key;
  table_items.ForEach([&](const Item& item) {
    if (!EncodeIndexKey(*layout, item, key)) return;
    bytes += ProjectedSize(*layout, item);
    buckets[(Probe(key).head >> 32) * buckets.size() >> 32].Add(key, item);
  });
  BTree<Item, KeyOf>::Builder builder(generation);
  for (SortBucket& bucket : buckets) std::exchange(bucket, {}).MoveTo(builder);
  items = std::move(builder).Finish();
}

bool EncodeIndexKey(const IndexLayout& layout, Value map, std::string_view table_key,
                    std::string& key) {
  if (!EncodeKey(layout.key, map, key)) return false;
  if (layout.kind == IndexKind::kVector &&
      !IsVector(map.Find(layout.vector_attribute), layout.dimensions))
    return false;
  AppendKeyDigest(table_key, static_cast<uint64_t>(layout.kind), key);
  return true;
}

bool EncodeIndexKey(const IndexLayout& layout, const Item& item, std::string& key) {
  return item && EncodeIndexKey(layout, item.map(), item.key(), key);
}

EntryChange ChangeOfEntry(const KeyLayout& key, Value before, Value after) {
  EntryChange change;
  for (size_t i = 0; i < key.attributes.size() && (change.was_in || change.is_in); ++i) {
    const KeyAttribute& attribute = key.attributes[i];
    const size_t max_bytes = i < key.partition_count ? kMaxPartitionKeyBytes : kMaxSortKeyBytes;
    const Value was = before.Find(attribute.name);
    const Value is = after.Find(attribute.name);
    change.was_in &= attribute.Takes(was, max_bytes);
    change.is_in &= attribute.Takes(is, max_bytes);
    change.moves |= was != is;
  }
  return change;
}

Item Project(const IndexLayout& layout, const Item& item) {
  if (layout.projects_all) return item;
  std::string payload;
  Packer out(payload);
  for (const Attribute& member : item.map().attributes()) {
    if (layout.Projects(member.name)) out.Copy(member);
  }
  return Item({Type::kMap, payload});
}

size_t ProjectedSize(const IndexLayout& layout, const Item& item) {
  if (layout.projects_all) return item.size();
  size_t size = 0;
  for (const auto& [name, value] : item.map().attributes()) {
    if (!layout.Projects(name)) continue;
    size += name.size() + (name == layout.vector_attribute ? layout.dimensions * sizeof(float)
                                                           : ValueSize(value));
  }
  return size;
}

}  // namespace dynaloop::storage
