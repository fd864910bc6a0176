#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "emulator/core/status.h"
#include "emulator/request/capacity.h"
#include "emulator/request/context.h"
#include "storage/table.h"

namespace dynaloop::emulator {

// A table or one of its indexes as a read sees it: the present or, under injected lag, the past.
class Source {
 public:
  // Gets a whole item. Returns whether to go on.
  using Visitor = absl::FunctionRef<bool(const storage::Item& item)>;

  // `index` is null for the table itself.
  Source(const ReadContext& context, const storage::Table& table, const storage::Index* index,
         Consistency consistency);

  const storage::Table& table() const { return *table_; }
  const storage::Index* index() const { return index_; }
  const storage::IndexLayout* index_layout() const { return index_ ? index_->layout : nullptr; }
  const storage::KeyLayout& key() const { return table_->KeyLayoutOf(index_); }
  Consistency consistency() const { return consistency_; }

  // The table's item with this key; null if there is none. Get charges for it and Find does not.
  storage::Item Find(ReadContext& context, std::string_view key) const;
  storage::Item Get(ReadContext& context, std::string_view key) const;

  // Returns false if the visitor stopped it. It charges nothing.
  bool Visit(const storage::KeyRange& range, storage::Direction direction, Visitor visitor) const;

  // Where one of its items sorts in this source.
  std::string KeyOf(const storage::Item& item) const;

  // The part of an item that this source holds, and its size.
  storage::Item Held(const storage::Item& item) const;
  size_t HeldSize(const storage::Item& item) const {
    return index_ != nullptr ? ProjectedSize(*index_->layout, item) : item.size();
  }

 private:
  std::unique_ptr<const storage::Table> past_;
  const storage::Table* table_;
  const storage::Index* index_;
  Consistency consistency_;
};

}  // namespace dynaloop::emulator
