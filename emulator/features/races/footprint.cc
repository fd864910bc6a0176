#include "emulator/features/races/footprint.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "emulator/features/races/step.h"
#include "emulator/items/key_condition.h"
#include "storage/index.h"

namespace dynaloop::emulator::races {
namespace {

using storage::KeyRange;

bool SpansOverlap(const Span& a, const Span& b) {
  return (a.keys.high.empty() || b.keys.low < a.keys.high) &&
         (b.keys.high.empty() || a.keys.low < b.keys.high) && a.table == b.table &&
         a.index == b.index;
}

KeyRange OnlyKey(const std::string& key) { return {key, key + '\0'}; }

// Ranges that hold every key which the action can reach. Nothing if that is any key.
std::vector<KeyRange> RangesOf(const Action& action, const storage::KeyLayout& layout) {
  if (std::string key; action.item && action.index.empty() && EncodeKey(layout, action.item, key))
    return {OnlyKey(key)};
  if (action.key_condition == nullptr || !*action.key_condition) return {};
  if (action.kind == ActionKind::kQuery) {
    Result<KeyClauses> clauses = SplitKeyCondition(*action.key_condition);
    if (!clauses.ok()) return {};
    Result<KeyRange> range = BoundsOf(*clauses, layout);
    return range.ok() ? std::vector{std::move(*range)} : std::vector<KeyRange>();
  }
  // A statement.
  if (layout.partition_count != 1) return {};
  std::vector<storage::Value> sorts;
  if (!layout.sort().empty()) sorts = action.KeyValues(layout.sort()[0]);
  std::vector<KeyRange> ranges;
  for (const storage::Value partition : action.KeyValues(layout.attributes[0])) {
    if (partition.type != layout.attributes[0].type) continue;
    std::string prefix = storage::PartitionPrefix({&partition, 1});
    if (sorts.size() == 1 && sorts[0].type == layout.sort()[0].type)
      AppendKeyPart(sorts[0], prefix);
    ranges.push_back(KeyRange::Prefixed(std::move(prefix)));
  }
  return ranges;
}

void AddAction(const Action& action, size_t place, bool writes, const storage::Table* table,
               Footprint& footprint) {
  const storage::Index* index = table != nullptr ? table->FindIndex(action.index) : nullptr;
  std::vector<KeyRange> ranges;
  if (table != nullptr && action.kind != ActionKind::kSearch &&
      (index != nullptr || action.index.empty()))
    ranges = RangesOf(action, table->KeyLayoutOf(index));
  // Every write to an index is also one to its table.
  if (ranges.empty()) footprint.spans.push_back({action.table, "", {}, writes, std::nullopt});
  for (KeyRange& range : ranges) {
    footprint.keys_hash = Mix(Mix(footprint.keys_hash, range.low), range.high);
    footprint.spans.push_back({action.table, action.index, std::move(range), writes, place});
  }
}

void AddIndexEntries(const storage::WriteItem& write, const storage::Table& table,
                     Footprint& footprint) {
  for (const storage::IndexLayout& index : table.layout->indexes) {
    if (!index.is_secondary()) continue;
    for (const storage::Item* item : {&write.before, &write.after}) {
      if (std::string key; *item && EncodeIndexKey(index, *item, key))
        footprint.spans.push_back({table.name, index.name, OnlyKey(key), true, std::nullopt});
    }
  }
}

}  // namespace

bool Footprint::ConflictsWith(const Footprint& other) const {
  return everything || other.everything || std::ranges::any_of(spans, [&](const Span& mine) {
           return std::ranges::any_of(other.spans, [&](const Span& theirs) {
             return (mine.writes || theirs.writes) && SpansOverlap(mine, theirs);
           });
         });
}

bool Footprint::ConflictsOn(const std::string& table, const Footprint& other) const {
  const auto touches = [&](const Footprint& footprint, bool must_write) {
    return std::ranges::any_of(footprint.spans, [&](const Span& span) {
      return span.table == table && (span.writes || !must_write);
    });
  };
  return (touches(*this, true) && touches(other, false)) ||
         (touches(*this, false) && touches(other, true));
}

std::optional<size_t> Footprint::ActionWrittenBy(const Footprint& other) const {
  for (const Span& mine : spans) {
    for (const Span& theirs : other.spans) {
      if (mine.action && theirs.action && theirs.writes && SpansOverlap(mine, theirs))
        return mine.action;
    }
  }
  return std::nullopt;
}

// No table's name has a space.
void Footprint::AddCounter(const std::string& name) {
  spans.push_back({" " + name, "", {}, true, std::nullopt});
}

Footprint FootprintOf(const Plan& plan, const Outcome& outcome, const storage::Root& root,
                      bool attempts_write) {
  Footprint footprint;
  if (!plan.valid()) return footprint;
  const bool writes = outcome.status.ok() || attempts_write;
  for (size_t place = 0; const Action& action : plan.actions()) {
    footprint.everything |= action.kind == ActionKind::kManage;
    const bool may_write = action.access() == Access::kWrite &&
                           (action.kind != ActionKind::kConditionCheck || attempts_write);
    AddAction(action, place++, writes && may_write, root.FindTable(action.table), footprint);
  }
  // The first holds the token, whatever items the two are on.
  footprint.everything |= outcome.status.Is("IdempotentParameterMismatchException");
  for (const storage::Step& step : outcome.changes.steps) {
    const auto* write = std::get_if<storage::WriteItem>(&step);
    if (const storage::Table* table = write != nullptr ? root.FindTable(write->table) : nullptr)
      AddIndexEntries(*write, *table, footprint);
  }
  return footprint;
}

}  // namespace dynaloop::emulator::races
