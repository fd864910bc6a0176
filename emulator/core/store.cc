#include "emulator/core/store.h"

#include <algorithm>
#include <new>
#include <string>
#include <utility>
#include <variant>

#include "emulator/wording/databases.h"

namespace dynaloop::emulator {
namespace {

Status JournalStatus(const std::optional<std::string>& cause) {
  return cause ? Fail(kInternalServerError, wording::kJournalFailed, *cause) : Status();
}

bool DefinesTable(const storage::Step& step) {
  return std::holds_alternative<storage::DefineTable>(step) ||
         std::holds_alternative<storage::CopyTable>(step);
}

}  // namespace

Store::Store(storage::Root root, std::unique_ptr<storage::Journal> journal)
    : root_(std::move(root)), journal_(std::move(journal)) {}

void Store::MakeWhole() {
  if (whole()) return;
  root_.Apply(*unfinished_, progress_);
  unfinished_.reset();
}

storage::Root Store::Fork() {
  assert(whole());
  return root_.Fork();
}

storage::Root Store::Pin() const {
  pinned_.store(true, std::memory_order_relaxed);
  return root().ForkFrozen();
}

Status Store::Commit(storage::Commit& commit, Time now) {
  assert(whole());
  if (commit.steps.empty()) return {};
  if (pinned_.load(std::memory_order_relaxed)) {
    pinned_.store(false, std::memory_order_relaxed);
    root_.Disown();
  }
  commit.time = std::max(now, root_.last_change_time());
  NumberChanges(commit);

  // A backfill or an import may need more memory than there is, so it is done to a fork first.
  std::optional<storage::Root> redefined;
  if (std::ranges::any_of(commit.steps, DefinesTable))
    redefined.emplace(root_.Fork()).Apply(commit);

  if (journal_) RETURN_IF_ERROR(JournalStatus(journal_->Append(commit)));
  // The roots that the history keeps would hold on to a change log that is trimmed or dropped.
  if (gauge_.Note(commit, root_) > History::kMaxUndoBytes) history_.Forget();
  try {
    history_.Record(commit, root_);
  } catch (const std::bad_alloc&) {
    history_.Forget();  // Only explanations are the worse for it.
  }
  if (redefined) {
    root_ = std::move(*redefined);
  } else {
    ApplyInPlace(commit);
  }
  return {};
}

Status Store::Replace(storage::Root& root, const Clock& clock, uint64_t epoch) {
  if (journal_) RETURN_IF_ERROR(JournalStatus(journal_->Replace(root, clock.setting(), epoch)));
  unfinished_.reset();
  std::swap(root, root_);
  ForgetPast();
  return {};
}

Status Store::KeepClock(const Clock& clock) {
  return journal_ ? JournalStatus(journal_->SetClock(clock.setting())) : Status();
}

void Store::Close() {
  unfinished_.reset();
  root_ = {};
  ForgetPast();
}

void Store::ForgetPast() { history_.Forget(); }

Past Store::Recall(uint64_t oldest_version) {
  assert(whole());
  return history_.Recall(root_, oldest_version);
}

void Store::NumberChanges(storage::Commit& commit) const {
  if (logging_ == Logging::kNone) return;
  uint64_t sequence = root_.last_sequence();
  bool defined = false;
  for (storage::Step& step : commit.steps) {
    defined |= DefinesTable(step);
    // Items that arrive together with their table, by import or restore, are not changes to it.
    auto* write = std::get_if<storage::WriteItem>(&step);
    if (write == nullptr || (defined && !write->by_service)) continue;
    if (logging_ == Logging::kAll || root_.FindTable(write->table)->layout->keeps_changes)
      write->sequence = ++sequence;
  }
}

void Store::ApplyInPlace(storage::Commit& commit) {
  progress_ = {};
  try {
    root_.Apply(commit, progress_);
  } catch (const std::bad_alloc&) {
    history_.Forget();
    unfinished_ = std::move(commit);
    throw;
  }
}

}  // namespace dynaloop::emulator
