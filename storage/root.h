#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "storage/btree.h"
#include "storage/commit.h"
#include "storage/table.h"
#include "storage/time.h"

namespace dynaloop::storage {

// Anything a database holds besides its tables, such as a request token.
struct Record {
  std::string_view key() const { return name; }

  std::string name;
  std::shared_ptr<const Attachment> value;
};

// All of a database's data. It has no lock of its own; roots that share data need none between
// them.
class Root {
 public:
  Root() = default;
  Root(Root&&) = default;
  Root& operator=(Root&&) = default;

  // An independent root with the same contents, in constant time. It changes this one too: both go
  // on to a generation that owns nothing yet.
  Root Fork();
  // The same for a root that will not be written again before Disown. Threads may call it at once.
  Root ForkFrozen() const;
  // From now on a write copies every node that exists, and changes none in place.
  void Disown() { ++generation_; }

  // Null if there is none. Valid until the next Apply.
  const Table* FindTable(std::string_view name) const;
  const Attachment* FindRecord(std::string_view key) const;

  const BTree<Shared<Table>>& tables() const { return tables_; }
  const BTree<Shared<const Record>>& records() const { return records_; }

  // The highest sequence number and the latest time that any change log has had.
  uint64_t last_sequence() const { return last_sequence_; }
  Time last_change_time() const { return last_change_time_; }

  // How far a commit has been applied.
  struct Progress {
    size_t steps = 0;
    size_t indexes = 0;  // Of the next step's table.
  };
  // If memory runs out, nothing may read the root until a call with the same `progress` returns.
  void Apply(const Commit& commit, Progress& progress);
  void Apply(const Commit& commit);

  // For a journal that rebuilds a root: adds a whole table, none of whose nodes is of a later
  // generation than its own, and brings back the sequence number of changes since trimmed.
  void RestoreTable(Table table);
  void RestoreSequence(uint64_t sequence);

 private:
  Root(const Root&) = default;
  Root& operator=(const Root&) = default;

  Table& Own(std::string_view name);
  void NoteChange(const Change& change);
  // Each can be done again after it has thrown.
  void ApplyWrite(const WriteItem& step, Time time, size_t& indexes_done);
  void ApplyStep(const DefineTable& step);
  void ApplyStep(const DropTable& step);
  void ApplyStep(const CopyTable& step);
  void ApplyStep(const TrimChanges& step);
  void ApplyStep(const WriteRecord& step);

  BTree<Shared<Table>> tables_;
  BTree<Shared<const Record>> records_;
  uint64_t last_sequence_ = 0;
  Time last_change_time_;
  Generation generation_ = 0;
};

}  // namespace dynaloop::storage
