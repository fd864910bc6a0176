#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "emulator/expression/evaluator.h"
#include "emulator/expression/tree.h"
#include "emulator/items/source.h"
#include "emulator/request/context.h"
#include "emulator/request/long_read.h"
#include "emulator/request/tracer.h"
#include "storage/item.h"
#include "storage/key.h"

namespace dynaloop::emulator {

// Fills one page of a Query, a Scan or a SELECT, from one range of keys or several. A page is full
// at its limit of rows or at 1 MB, both counted before the filter.
class PageReader {
 public:
  // With `fetches`, a local index reads the table for what it does not hold, at the price of one
  // read for each row.
  PageReader(ReadContext& context, const Source& source, std::optional<int64_t> limit, bool fetches)
      : context_(context),
        source_(source),
        fetches_(fetches),
        limit_(limit.value_or(std::numeric_limits<int64_t>::max())) {
    if (const int64_t cap = context.faults().max_page_items; cap > 0)
      limit_ = std::min(limit_, cap);
  }

  int64_t rows_read() const { return rows_read_; }
  // The whole item that filled the page; null while there is room.
  const storage::Item& last() const { return last_; }
  bool full() const { return static_cast<bool>(last_); }

  // Reads `range` until it ends or the page is full, and charges that as one read. `keep` gets each
  // row for which all of `terms`, which are parts of `filter`, hold.
  template <class Keep>
  void Read(const storage::KeyRange& range, storage::Direction direction, const Expression& filter,
            std::span<const Node* const> terms, const Keep& keep) {
    assert(!full());
    const bool whole =
        fetches_ || source_.index() == nullptr || source_.index_layout()->projects_all;
    CapacityMeter& meter = context_.meter();
    const storage::Table& table = source_.table();
    const Consistency consistency = source_.consistency();
    const bool scans = !range.IsInOnePartition();
    const bool charges_rows = scans && meter.by_partition();
    const size_t bytes_before = bytes_;
    const int64_t rows_before = rows_read_;
    int64_t kept = 0;
    LongRead long_read(context_);
    source_.Visit(range, direction, [&](const storage::Item& item) {
      const size_t bytes = source_.HeldSize(item);
      bytes_ += bytes;
      long_read.NoteProgress(bytes_);
      if (charges_rows)
        meter.ScanRow(table, source_.index(), source_.KeyOf(item), bytes, consistency);
      if (fetches_) meter.Read(table, nullptr, item.key(), item.size(), consistency);
      const storage::Item held = whole ? storage::Item() : source_.Held(item);
      const storage::Item& row = whole ? item : held;
      if (Passes(filter, terms, row)) {
        keep(row);
        ++kept;
      }
      if (++rows_read_ < limit_ && bytes_ < kMaxBytes) return true;
      last_ = item;
      return false;
    });
    meter.Read(table, source_.index(), scans ? std::string_view() : range.low,
               bytes_ - bytes_before, consistency);
    meter.Count(table, source_.index(), {rows_read_ - rows_before, kept, scans});
  }

 private:
  static constexpr size_t kMaxBytes = size_t{1024} * 1024;

  bool Passes(const Expression& filter, std::span<const Node* const> terms,
              const storage::Item& row) const {
    for (const Node* term : terms) {
      if (Holds(filter, *term, row.map())) continue;
      if (Tracer* tracer = context_.tracer())
        tracer->OnRejection(source_.table(), source_.index(), filter, *term, row);
      return false;
    }
    return true;
  }

  ReadContext& context_;
  const Source& source_;
  const bool fetches_;
  int64_t limit_;
  int64_t rows_read_ = 0;
  size_t bytes_ = 0;
  storage::Item last_;
};

}  // namespace dynaloop::emulator
