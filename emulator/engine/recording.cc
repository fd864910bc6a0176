#include "emulator/engine/recording.h"

#include <utility>

#include "emulator/operations/catalog.h"
#include "emulator/schema/lookup.h"
#include "emulator/wording/recordings.h"

namespace dynaloop::emulator {
namespace {

constexpr size_t kMaxRecordedNames = 10'000;

// Null unless the request read one item by its key.
const Action* SingleReadOf(const FinishedRequest& request) {
  const Plan* plan = request.plan;
  if (plan == nullptr || plan->operation().grouping != Grouping::kSingle) return nullptr;
  const std::span<const Action> actions = plan->actions();
  return actions.size() == 1 && actions[0].kind == ActionKind::kGet ? actions.data() : nullptr;
}

}  // namespace

Recording::Recording(Database& database, std::string test) {
  usage_.test = std::move(test);
  const std::shared_ptr<const Snapshot> present = database.TakeSnapshot();
  api::Map<std::vector<std::string>> declared;
  VisitUsersTables(present->root, "", [&](const storage::Table& table) {
    for (const storage::IndexLayout& index : table.layout->indexes) {
      if (index.kind != storage::IndexKind::kExpiry)
        api::EntryFor(declared, table.name).push_back(index.name);
    }
    return true;
  });
  usage_.declared_indexes = std::move(declared);
}

void Recording::Take(const FinishedRequest& request) {
  const ExclusiveLock lock(mutex_);
  if (IsFull()) return;
  const bool known = request.plan != nullptr || FindOperation(request.operation) != nullptr;
  usage_.Take(known ? request.operation : "Unknown", request.plan, request.outcome.meter);
  if (is_of_test()) return FollowSingleReads(request);
  if (request.plan == nullptr || !request.plan->valid() || request.outcome.refused) return;
  const Context context(request.destination.database.environment(), request.call);
  policy_.Allow(*request.plan, {context.region(), context.account()});
}

Result<Recording::Findings> Recording::Read() {
  const ExclusiveLock lock(mutex_);
  if (IsFull()) return Invalid(wording::kTooManyRecordedNames, kMaxRecordedNames);
  return Findings{usage_, policy_.Document()};
}

bool Recording::IsFull() const { return usage_.names + policy_.size() > kMaxRecordedNames; }

// A retry or a poll reads the same item again, which no batch would save.
void Recording::FollowSingleReads(const FinishedRequest& request) {
  const Action* read = SingleReadOf(request);
  if (read == nullptr) {
    run_ = 0;
    run_tables_.clear();
    last_read_.clear();
    return;
  }
  if (!request.outcome.status.ok()) return;
  std::string item = Cat(read->table, "/", read->item.payload);
  if (item == last_read_) return;
  last_read_ = std::move(item);
  run_tables_.insert(read->table);
  if (++run_ <= usage_.single_reads) return;
  usage_.single_reads = run_;
  usage_.single_read_tables.assign(run_tables_.begin(), run_tables_.end());
}

}  // namespace dynaloop::emulator
