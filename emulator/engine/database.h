#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "emulator/core/clock.h"
#include "emulator/core/database_state.h"
#include "emulator/core/faults_document.h"
#include "emulator/core/history.h"
#include "emulator/core/locks.h"
#include "emulator/core/options.h"
#include "emulator/core/status.h"
#include "emulator/engine/readers.h"
#include "emulator/engine/upkeep.h"
#include "emulator/features/expiry/expired_items.h"
#include "emulator/gates/gates.h"
#include "emulator/request/context.h"
#include "emulator/request/environment.h"
#include "emulator/request/outcome.h"
#include "storage/root.h"

namespace dynaloop::emulator {

// A database at one moment, from which others start.
struct Snapshot {
  storage::Root root;
  Clock clock;
  ExpiredItems expired;
  Lineage lineage;
  std::shared_ptr<const DefinedRoles> roles;
};

// The lock around one DatabaseState, with the gates before it and the readers after it. Safe across
// threads.
class Database {
 public:
  enum class Purpose : uint8_t {
    kServing,
    kSeeding,  // Files are loaded into it, so it has no faults, upkeep, change log or readers.
  };

  Database(std::shared_ptr<const Environment> environment, std::string name,
           std::shared_ptr<const Snapshot> origin, Durable durable = {},
           Purpose purpose = Purpose::kServing);
  ~Database();

  const std::string& name() const { return name_; }
  const Environment& environment() const { return *environment_; }
  const EngineOptions& options() const { return environment_->options; }
  bool seeding() const { return purpose_ == Purpose::kSeeding; }
  Gates& gates() { return gates_; }
  Readers& readers() { return readers_; }
  RequestLog& log() { return std::get<RequestLog>(readers_); }
  Recordings& recordings() { return std::get<Recordings>(readers_); }

  // Each does the upkeep that is due, and then runs `body` under the lock. What `body` returns is
  // the outcome's status.
  void Read(const Context& request, const Mode& mode, Outcome& outcome,
            absl::FunctionRef<Status(ReadContext&)> body);
  void Write(const Context& request, const Mode& mode, Outcome& outcome,
             absl::FunctionRef<Status(WriteContext&)> body);
  // A read by the emulator itself, which is no request and so is never explained.
  Status Inspect(const Call& call, absl::FunctionRef<Status(const ReadContext&)> body);

  bool HasTable(std::string_view name);

  std::shared_ptr<const Snapshot> TakeSnapshot();
  // The same, once the upkeep that is due is done.
  std::shared_ptr<const Snapshot> TakeCurrentSnapshot();
  // What Reset goes back to.
  std::shared_ptr<const Snapshot> Origin();
  // Goes back to how it started, or to its checkpoint, clock and faults included.
  Status Reset();
  // Makes the present what Reset goes back to, and leaves the database as a Reset would.
  void Checkpoint();

  Time Now();
  // Whatever falls due is done before it returns.
  Result<Clock> MoveClock(Duration advance, std::optional<bool> frozen);
  // The same, to a given time. It may be an earlier one until the database is first written.
  Result<Clock> SetClock(Time time, std::optional<bool> frozen);

  Status SetFaults(FaultsDocument document);
  // With how often each rule has fired.
  FaultsDocument GetFaults();

  // A copy that can be wound back as far as the Evidence::version `oldest`.
  Past Recall(uint64_t oldest);
  ExpiredItems RecallExpired();

 private:
  // Whoever takes the lock to use the data calls this first.
  void MakeWhole() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // MakeWhole, and the upkeep that is due. Returns the time.
  Time CatchUp() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  Status KeepUp(Time now) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void NoteCommit(Time now) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  std::shared_ptr<const Snapshot> Present() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Takes all but the data from the origin.
  void StartAfresh(uint64_t epoch) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void ResetGatesAndReaders() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  Result<Clock> UseClock(const Clock& clock) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void UseFaults(FaultsDocument document) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const std::shared_ptr<const Environment> environment_;
  const std::string name_;
  const Purpose purpose_;
  Gates gates_;
  Readers readers_;

  ReadMostlyMutex mutex_;
  std::shared_ptr<const Snapshot> origin_ ABSL_GUARDED_BY(mutex_);
  FaultsDocument origin_faults_ ABSL_GUARDED_BY(mutex_);
  DatabaseState state_ ABSL_GUARDED_BY(mutex_);
  Upkeep upkeep_ ABSL_GUARDED_BY(mutex_);
  bool written_ ABSL_GUARDED_BY(mutex_) = false;  // Since its start, reset or checkpoint.
};

}  // namespace dynaloop::emulator
