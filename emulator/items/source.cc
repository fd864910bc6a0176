#include "emulator/items/source.h"
#include "emulator/core/lag.h"

#include <cassert>
#include <vector>

namespace dynaloop::emulator {

Source::Source(const ReadContext& context, const storage::Table& table, const storage::Index* index,
               Consistency consistency)
    : table_(&table), index_(index), consistency_(consistency) {
  if (const auto& look_back = context.admission().look_back;
      look_back && consistency == Consistency::kEventual) {
    if (const storage::Root* past = look_back()) {
      table_ = past->FindTable(table.name);
      assert(table_ != nullptr);
      if (index != nullptr) index_ = table_->FindIndex(index->layout->name);
      return;
    }
  }
  const Lags* lags = consistency == Consistency::kEventual ? context.lags() : nullptr;
  if (lags == nullptr) return;
  const bool global = index != nullptr && index->layout->kind != storage::IndexKind::kLocal;
  if (!lags->stale_read.on() && !global) return;
  // Undoing a change costs as much as making it, in each index.
  storage::Table wanted = table;
  std::erase_if(wanted.indexes, [&](const storage::Index& other) {
    return index == nullptr || other.layout != index->layout;
  });
  past_ = std::make_unique<const storage::Table>(wanted.Undone([&](const storage::Change& change) {
    return lags->stale_read.Hides(change, context.now()) ||
           (global && lags->index.Hides(change, context.now()));
  }));
  table_ = past_.get();
  if (index != nullptr) index_ = past_->FindIndex(index->layout->name);
}

storage::Item Source::Find(ReadContext& context, std::string_view key) const {
  storage::Item item = table_->Get(key);
  if (!item) ++context.evidence().missed;
  return item;
}

storage::Item Source::Get(ReadContext& context, std::string_view key) const {
  storage::Item item = Find(context, key);
  context.meter().Get(*table_, key, item, consistency_);
  return item;
}

bool Source::Visit(const storage::KeyRange& range, storage::Direction direction,
                   Visitor visitor) const {
  return index_ != nullptr ? index_->Visit(range, direction, visitor)
                           : table_->items.Visit(range, direction, visitor);
}

std::string Source::KeyOf(const storage::Item& item) const {
  std::string key(item.key());
  if (index_ != nullptr) EncodeIndexKey(*index_->layout, item, key);
  return key;
}

storage::Item Source::Held(const storage::Item& item) const {
  return index_ != nullptr ? Project(*index_->layout, item) : item;
}

}  // namespace dynaloop::emulator
