#include "emulator/engine/database.h"

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

#include "emulator/core/time_text.h"
#include "emulator/gates/fault_rule.h"
#include "emulator/schema/lookup.h"
#include "emulator/wording/databases.h"

namespace dynaloop::emulator {
namespace {

// The year 9000: every time stays one that SDKs can parse.
constexpr Time kLatestClockTime = std::chrono::sys_days(std::chrono::year(9000) / 1 / 1);

// For what the database does of its own accord.
constexpr Call kNoCall;

}  // namespace

Database::Database(std::shared_ptr<const Environment> environment, std::string name,
                   std::shared_ptr<const Snapshot> origin, Durable durable, Purpose purpose)
    : environment_(std::move(environment)),
      name_(std::move(name)),
      purpose_(purpose),
      origin_(std::move(origin)),
      origin_faults_(seeding() ? FaultsDocument() : environment_->faults),
      state_{Store(durable.stored ? std::move(durable.stored->root) : origin_->root.ForkFrozen(),
                   std::move(durable.journal))} {
  StartAfresh(durable.stored ? durable.stored->epoch : Lineage::NewEpoch(this));
  if (!durable.stored) return;
  state_.clock = Clock(durable.stored->clock);
  upkeep_ = Upkeep(state_.clock.Now(), origin_->expired);
  written_ = durable.stored->written;
}

Database::~Database() {
  state_.store.Close();
  origin_.reset();
  environment_->freed.Add(state_.store.gauge().TakeAll());
}

void Database::Read(const Context& request, const Mode& mode, Outcome& outcome,
                    absl::FunctionRef<Status(ReadContext&)> body) {
  const auto read = [&](const DatabaseState& state, Time now, SharedHold* shared) {
    ReadContext context(request, mode, state, now, outcome, shared);
    context.Conclude(body(context));
  };
  {
    SharedHold hold{mutex_};
    const SharedLock lock(mutex_);
    const Time now = state_.clock.Now();
    if (state_.store.whole() && (!upkeep_.IsDue(now) || seeding())) return read(state_, now, &hold);
  }
  const ExclusiveLock lock(mutex_);
  read(state_, CatchUp(), nullptr);
}

void Database::Write(const Context& request, const Mode& mode, Outcome& outcome,
                     absl::FunctionRef<Status(WriteContext&)> body) {
  const ExclusiveLock lock(mutex_);
  WriteContext context(request, mode, state_, mutex_, CatchUp(), outcome);
  context.Conclude(body(context));
  if (!outcome.changes.steps.empty()) NoteCommit(context.now());
}

Status Database::Inspect(const Call& call, absl::FunctionRef<Status(const ReadContext&)> body) {
  Status status;
  Outcome outcome;
  Read({*environment_, call}, {}, outcome, [&](ReadContext& context) {
    status = body(context);
    return Status();
  });
  return status;
}

bool Database::HasTable(std::string_view name) {
  bool found = false;
  std::ignore = Inspect(kNoCall, [&](const ReadContext& context) {
    found = FindVisibleTable(context, name) != nullptr;
    return Status();
  });
  return found;
}

std::shared_ptr<const Snapshot> Database::TakeSnapshot() {
  const ExclusiveLock lock(mutex_);
  MakeWhole();
  return Present();
}

std::shared_ptr<const Snapshot> Database::TakeCurrentSnapshot() {
  const ExclusiveLock lock(mutex_);
  CatchUp();
  return Present();
}

std::shared_ptr<const Snapshot> Database::Origin() {
  const SharedLock lock(mutex_);
  return origin_;
}

Status Database::Reset() {
  size_t freed = 0;
  {
    storage::Root root;  // Ends up with the old data, freed after the lock.
    const ExclusiveLock lock(mutex_);
    root = origin_->root.ForkFrozen();
    const uint64_t epoch = Lineage::NewEpoch(this, state_.lineage.epoch());
    RETURN_IF_ERROR(state_.store.Replace(root, origin_->clock, epoch));
    freed = state_.store.gauge().TakeAll();
    StartAfresh(epoch);
    ResetGatesAndReaders();
  }
  environment_->freed.Add(freed);
  return {};
}

void Database::Checkpoint() {
  const ExclusiveLock lock(mutex_);
  MakeWhole();
  FaultsDocument faults = state_.faults;
  origin_ = Present();
  origin_faults_ = std::move(faults);
  state_.store.ForgetPast();
  StartAfresh(state_.lineage.epoch());
  ResetGatesAndReaders();
}

Time Database::Now() {
  const SharedLock lock(mutex_);
  return state_.clock.Now();
}

Result<Clock> Database::MoveClock(Duration advance, std::optional<bool> frozen) {
  const ExclusiveLock lock(mutex_);
  MakeWhole();
  Clock moved = state_.clock;
  if (advance == Duration::zero() && !frozen) return moved;
  if (advance < Duration::zero()) return Invalid(wording::kClockGoesBack);
  if (advance > kLatestClockTime - moved.Now()) return Invalid(wording::kClockGoesTooFar);
  if (frozen) moved.SetFrozen(*frozen);
  moved.Advance(advance);
  return UseClock(moved);
}

Result<Clock> Database::SetClock(Time time, std::optional<bool> frozen) {
  if (time < Time() || time > kLatestClockTime) return Invalid(wording::kTimeIsOutOfRange);
  const ExclusiveLock lock(mutex_);
  MakeWhole();
  Clock moved = state_.clock;
  moved.SetFrozen(true);
  const Time now = moved.Now();
  if (written_) {
    // Callers see the time only to the millisecond.
    if (time < std::chrono::floor<std::chrono::milliseconds>(now)) {
      return Invalid(wording::kClockSetBackTooLate, TimeText(kIsoMilliseconds, now),
                     TimeText(kIsoMilliseconds, time));
    }
    time = std::max(time, now);
  }
  moved.Advance(time - now);
  moved.SetFrozen(frozen.value_or(state_.clock.frozen()));
  return UseClock(moved);
}

Status Database::SetFaults(FaultsDocument document) {
  RETURN_IF_ERROR(CheckFaults(document));
  const ExclusiveLock lock(mutex_);
  MakeWhole();
  const bool releases_expired = state_.faults.hold_expired && !document.hold_expired;
  UseFaults(std::move(document));
  std::get<FaultGate>(gates_).Reset();
  std::get<CapacityGate>(gates_).Reset();
  std::get<PartitionGate>(gates_).Reset();
  const Time now = state_.clock.Now();
  upkeep_.Reconsider(now);
  return releases_expired ? KeepUp(now) : Status();
}

FaultsDocument Database::GetFaults() {
  const SharedLock lock(mutex_);
  FaultsDocument document = state_.faults;
  std::get<FaultGate>(gates_).Report(document);
  return document;
}

Past Database::Recall(uint64_t oldest) {
  const ExclusiveLock lock(mutex_);
  MakeWhole();
  return state_.store.Recall(oldest);
}

ExpiredItems Database::RecallExpired() {
  const SharedLock lock(mutex_);
  return upkeep_.expired();
}

void Database::MakeWhole() {
  if (state_.store.whole()) return;
  state_.store.MakeWhole();
  NoteCommit(state_.clock.Now());
}

Time Database::CatchUp() {
  MakeWhole();
  const Time now = state_.clock.Now();
  // A journal that cannot take the upkeep must not stop reads, so it is tried again later.
  if (upkeep_.IsDue(now) && !seeding() && !KeepUp(now).ok()) upkeep_.Postpone(now);
  return now;
}

Status Database::KeepUp(Time now) {
  const ExpiredItems expired = upkeep_.expired();
  {
    Outcome outcome;  // It holds the items that expire.
    WriteContext context({*environment_, kNoCall}, {}, state_, mutex_, now, outcome);
    RETURN_IF_ERROR(upkeep_.Run(context));
  }
  environment_->freed.Add(state_.store.gauge().TakeShrinkage());
  // Setting the clock back would not bring back the items that have just expired.
  written_ |= upkeep_.expired() != expired;
  return {};
}

void Database::NoteCommit(Time now) {
  written_ = true;
  upkeep_.NoteCommit(now);
  environment_->freed.Add(state_.store.gauge().TakeShrinkage());
}

std::shared_ptr<const Snapshot> Database::Present() {
  return std::make_shared<const Snapshot>(
      Snapshot{state_.store.Fork(), state_.clock, upkeep_.expired(),
               state_.lineage.EndedAt(state_.store.root().last_sequence()),
               std::get<PermissionGate>(gates_).roles()});
}

void Database::StartAfresh(uint64_t epoch) {
  state_.lineage = origin_->lineage.WithEpoch(epoch);
  state_.lags = {};
  state_.clock = origin_->clock;
  state_.draws = 0;
  UseFaults(origin_faults_);
  std::get<PermissionGate>(gates_).UseRoles(origin_->roles);
  upkeep_ = Upkeep(state_.clock.Now(), origin_->expired);
  written_ = false;
}

void Database::ResetGatesAndReaders() {
  const auto reset_all = [](auto&... each) { (each.Reset(), ...); };
  std::apply(reset_all, gates_);
  std::apply(reset_all, readers_);
}

Result<Clock> Database::UseClock(const Clock& clock) {
  // The journal's clock is moved first, so that it is never behind a time that is stored.
  RETURN_IF_ERROR(state_.store.KeepClock(clock));
  const Clock before = std::exchange(state_.clock, clock);
  if (Status failure = KeepUp(clock.Now()); !failure.ok()) {
    // If the journal cannot take the move back either, the move stands.
    if (state_.store.KeepClock(before).ok()) state_.clock = before;
    return failure;
  }
  return clock;
}

void Database::UseFaults(FaultsDocument document) {
  using enum Store::Logging;
  state_.faults = std::move(document);
  const auto set_length = [now = state_.clock.Now(), last = state_.store.root().last_sequence()](
                              Lag& lag, int64_t milliseconds) {
    lag.SetLength(std::chrono::milliseconds(milliseconds), now, last);
  };
  set_length(state_.lags.stale_read, state_.faults.stale_read_ms);
  set_length(state_.lags.index, state_.faults.index_lag_ms);
  state_.store.SetLogging(seeding() ? kNone : state_.faults.lags() ? kAll : kWhereKept);
}

}  // namespace dynaloop::emulator
