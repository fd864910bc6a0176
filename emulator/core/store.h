#pragma once

#include <atomic>
#include <cassert>
#include <cstdint>
#include <memory>
#include <optional>

#include "emulator/core/clock.h"
#include "emulator/core/freed_memory.h"
#include "emulator/core/history.h"
#include "emulator/core/status.h"
#include "storage/commit.h"
#include "storage/journal.h"
#include "storage/root.h"
#include "storage/time.h"

namespace dynaloop::emulator {

// A database's data, and the one way to change it. The database's lock guards it: the const members
// need that lock shared, and the others exclusive.
class Store {
 public:
  // Which writes enter their table's change log.
  enum class Logging : uint8_t {
    kNone,       // They make a baseline, which has no past.
    kWhereKept,  // Those to a table with a stream or point-in-time recovery.
    kAll,        // Injected lag reads the past of every table.
  };

  // `journal` may be null. Otherwise it already holds `root`.
  Store(storage::Root root, std::unique_ptr<storage::Journal> journal);

  // False while memory has run out in the middle of a commit. Then only MakeWhole and Replace may
  // be called.
  bool whole() const { return !unfinished_; }
  // Applies the rest of that commit, if there is one.
  void MakeWhole();

  const storage::Root& root() const {
    assert(whole());
    return root_;
  }
  storage::Root Fork();
  // A copy that is only for reading. Unlike Fork it needs no exclusive lock: it is the next commit
  // that stops changing the shared nodes in place.
  storage::Root Pin() const;

  // Gives `commit` its time and sequence numbers, writes it to the journal, and applies it. After
  // an error nothing has changed.
  Status Commit(storage::Commit& commit, Time now);
  // Swaps all the data for `root`, so that the caller can free the old once it has let the lock go.
  // The journal keeps the other two with it.
  Status Replace(storage::Root& root, const Clock& clock, uint64_t epoch);
  Status KeepClock(const Clock& clock);
  // Frees the data, but leaves the journal as it is.
  void Close();

  // No explanation will look back beyond the present.
  void ForgetPast();

  Logging logging() const { return logging_; }
  void SetLogging(Logging logging) { logging_ = logging; }
  MemoryGauge& gauge() { return gauge_; }

  // The latest changes, for explanations.
  const History& history() const { return history_; }
  Past Recall(uint64_t oldest_version);

 private:
  void NumberChanges(storage::Commit& commit) const;
  void ApplyInPlace(storage::Commit& commit);

  storage::Root root_;
  mutable std::atomic<bool> pinned_ = false;  // Since the last commit.
  const std::unique_ptr<storage::Journal> journal_;
  // A commit that the journal has but the root has only in part, and how far it got.
  std::optional<storage::Commit> unfinished_;
  storage::Root::Progress progress_;
  Logging logging_ = Logging::kWhereKept;
  MemoryGauge gauge_{/*from_file=*/journal_ != nullptr};
  History history_;
};

}  // namespace dynaloop::emulator
