#include "storage/root.h"

#include <algorithm>
#include <cassert>
#include <type_traits>
#include <utility>
#include <variant>

namespace dynaloop::storage {

Root Root::Fork() {
  // Both may have the same generation: neither can reach a node that the other makes from now on.
  Disown();
  return {*this};
}

Root Root::ForkFrozen() const {
  Root fork(*this);
  ++fork.generation_;
  return fork;
}

const Table* Root::FindTable(std::string_view name) const {
  const Shared<Table>* table = tables_.Find(name);
  return table != nullptr ? table->pointer.get() : nullptr;
}

const Attachment* Root::FindRecord(std::string_view key) const {
  const Shared<const Record>* record = records_.Find(key);
  return record != nullptr ? (*record)->value.get() : nullptr;
}

void Root::Apply(const Commit& commit, Progress& progress) {
  const auto apply = [&]<class Kind>(const Kind& step) {
    if constexpr (std::is_same_v<Kind, WriteItem>) {
      ApplyWrite(step, commit.time, progress.indexes);
    } else {
      ApplyStep(step);
    }
  };
  for (; progress.steps < commit.steps.size(); progress = {progress.steps + 1}) {
    std::visit(apply, commit.steps[progress.steps]);
  }
}

void Root::Apply(const Commit& commit) {
  Progress progress;
  Apply(commit, progress);
}

void Root::RestoreTable(Table table) {
  generation_ = std::max(generation_, table.generation + 1);
  table.changes.Visit({}, Direction::kBackward, [&](const Shared<const Change>& last) {
    NoteChange(*last);
    return false;
  });
  tables_.Put({std::make_shared<Table>(std::move(table))}, generation_);
}

void Root::RestoreSequence(uint64_t sequence) {
  last_sequence_ = std::max(last_sequence_, sequence);
}

Table& Root::Own(std::string_view name) {
  const Shared<Table>* found = tables_.Find(name);
  assert(found == nullptr || (*found)->generation <= generation_);
  if (found != nullptr && (*found)->generation == generation_) return *found->pointer;
  auto table = found != nullptr ? std::make_shared<Table>(**found) : std::make_shared<Table>();
  table->name = name;
  table->generation = generation_;
  tables_.Put({table}, generation_);
  return *table;
}

void Root::NoteChange(const Change& change) {
  RestoreSequence(change.sequence);
  last_change_time_ = std::max(last_change_time_, change.time);
}

void Root::ApplyWrite(const WriteItem& step, Time time, size_t& indexes_done) {
  assert(FindTable(step.table) != nullptr && (step.before || step.after));
  assert(!step.before || !step.after || step.before.key() == step.after.key());
  Table& table = Own(step.table);
  if (step.sequence != 0) {
    auto change = std::make_shared<const Change>(step.sequence, time, step.before, step.after,
                                                 step.by_service);
    NoteChange(*change);
    table.changes.Put({std::move(change)}, generation_);
  }
  table.Replace(step.before, step.after, indexes_done);
}

void Root::ApplyStep(const DefineTable& step) {
  Table& table = Own(step.table);
  assert(!table.layout || table.layout->key == step.layout->key);
  table.SetLayout(step.layout);
  table.settings = step.settings;
}

void Root::ApplyStep(const DropTable& step) { tables_.Erase(step.table, generation_); }

void Root::ApplyStep(const CopyTable& step) {
  assert(FindTable(step.from) != nullptr);
  auto copy = std::make_shared<Table>(*FindTable(step.from));
  copy->name = step.to;
  if (!step.with_items) {
    copy->items = {};
    copy->bytes = 0;
    for (Index& index : copy->indexes) index = {index.layout};
  }
  if (!step.with_changes) copy->changes = {};
  // The two tables now share nodes, so neither may change them in place.
  Disown();
  tables_.Put({std::move(copy)}, generation_);
}

void Root::ApplyStep(const TrimChanges& step) {
  auto& changes = Own(step.table).changes;
  while (const Shared<const Change>* first = changes.First()) {
    if ((*first)->sequence >= step.first_kept) break;
    changes.Erase(Change::KeyOf((*first)->sequence), generation_);
  }
}

void Root::ApplyStep(const WriteRecord& step) {
  if (step.value) {
    records_.Put({std::make_shared<const Record>(Record{step.key, step.value})}, generation_);
  } else {
    records_.Erase(step.key, generation_);
  }
}

}  // namespace dynaloop::storage
