// What an operation is given. Each kind of context adds to the one before.

#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/core/faults_document.h"
#include "emulator/core/locks.h"
#include "emulator/core/options.h"
#include "emulator/core/status.h"
#include "emulator/core/values.h"
#include "emulator/request/call.h"
#include "emulator/request/capacity.h"
#include "emulator/request/environment.h"
#include "emulator/request/outcome.h"
#include "storage/commit.h"
#include "storage/root.h"

namespace dynaloop::emulator {

struct DatabaseState;
struct Lags;
class Lineage;
class Tracer;

// How a request is served. The default is an application's.
struct Mode {
  bool meets_faults = true;
  bool reaches_readers = true;  // Such as the request log.
  Tracer* tracer = nullptr;
};

// The terms on which the gates let a request in.
struct Admission {
  // Takes the charges, or else refuses the request and takes nothing.
  using Payment = std::function<Status(std::span<const CapacityMeter::Charge>)>;

  // If set, gives the data that an eventually consistent read sees, or null for the present. That
  // data has the same tables and indexes.
  std::function<const storage::Root*()> look_back;

  std::vector<bool> withheld;    // By place in a batch: the actions to leave unprocessed.
  std::vector<Status> refusals;  // By place in a batch of statements, each of which fails alone.
  Payment pay;                   // Null if nothing is owed.
};

// What a request can know without its database, and so without a lock.
class Context {
 public:
  Context(const Environment& environment, const Call& call,
          Validator validator = Validator::kCurrent)
      : environment_(environment), call_(call), validator_(validator) {}

  const Call& call() const { return call_; }
  Validator validator() const { return validator_; }
  const EngineOptions& options() const { return environment_.options; }
  ExpressionCache& expressions() const { return environment_.expressions; }
  void HintOnce(const std::string& hint) const { environment_.HintOnce(hint); }

  // ARNs are never stored: each reply makes them, in the region that asked.
  std::string_view region() const;
  std::string_view account() const { return options().account; }
  // Such as Arn("table/orders").
  std::string Arn(std::string_view resource) const;

 private:
  const Environment& environment_;
  const Call& call_;
  Validator validator_;
};

// A shared lock that its request may let go for a while. It outlives the lock, so that pinned data
// is freed with no writer waiting.
struct SharedHold {
  ReadMostlyMutex& mutex;
  std::optional<storage::Root> pinned;
};

// The database as well, at one time. Its lock is held, shared at least, while this lives, except
// during a LongRead.
class ReadContext : public Context {
 public:
  // It starts the outcome's evidence. `shared` is null under the exclusive lock.
  ReadContext(const Context& request, const Mode& mode, const DatabaseState& state, Time now,
              Outcome& outcome, SharedHold* shared = nullptr);
  ReadContext(const ReadContext&) = delete;
  ReadContext& operator=(const ReadContext&) = delete;

  const storage::Root& root() const { return *root_; }
  Time now() const { return outcome_.evidence.time; }
  const FaultsDocument& faults() const { return faults_; }
  // Null unless the request meets injected lag.
  const Lags* lags() const;
  const Lineage& lineage() const;
  // Whether files are being loaded.
  bool seeding() const;
  // Null unless the request is running again, to be explained.
  Tracer* tracer() const { return tracer_; }

  CapacityMeter& meter() { return outcome_.meter; }
  Evidence& evidence() { return outcome_.evidence; }
  InjectedFault& injected_fault() { return outcome_.fault; }
  std::string& denial() { return outcome_.denial; }
  void NoteRefusal() { outcome_.refused = true; }
  Admission& admission() { return admission_; }
  const Admission& admission() const { return admission_; }

  // Pays for what the meter shows, if anything is owed. A request pays once.
  Status Pay() { return admission_.pay ? PayOnce() : Status(); }
  // Ends the request with `status`. If it deserves an explanation, the data that it saw is kept.
  void Conclude(Status status);

  // For LongRead. If a writer waits, the first pins the data, lets the lock go and returns true.
  bool UnlockForWriter();
  void Relock();

 protected:
  Outcome& outcome() { return outcome_; }

 private:
  Status PayOnce();

  const DatabaseState& state_;
  const storage::Root* root_;
  SharedHold* const shared_;
  const FaultsDocument& faults_;
  Tracer* const tracer_;
  Outcome& outcome_;
  Admission admission_;
};

// The right to change the database, whose lock is held against all others.
class WriteContext : public ReadContext {
 public:
  WriteContext(const Context& request, const Mode& mode, DatabaseState& state,
               ReadMostlyMutex& held, Time now, Outcome& outcome)
      : ReadContext(request, mode, state, now, outcome), writable_(state), held_(held) {}

  // Pays, and then makes the request's one commit. Pointers into the root do not outlive it.
  Status Commit(storage::Commit&& commit);

  // Lets other requests go on during slow `work`, which must not use this context. Pointers into
  // the root do not outlive it, and what was checked before must be checked again.
  void WithoutLock(absl::FunctionRef<void()> work);

  // For identifiers. The sequence follows from the database's seed and clock.
  uint64_t Random();
  std::string RandomUuid();

 private:
  DatabaseState& writable_;
  ReadMostlyMutex& held_;
};

}  // namespace dynaloop::emulator
