#include "emulator/request/context.h"

#include <absl/cleanup/cleanup.h>

#include <cassert>
#include <utility>

#include "emulator/core/database_state.h"
#include "emulator/core/random.h"
#include "storage/printed.h"
#include "storage/text.h"

namespace dynaloop::emulator {
namespace {

constinit const FaultsDocument kNoFaults;

constexpr std::string_view kResetMeanwhile = "The database was reset while this request ran";

}  // namespace

std::string_view Context::region() const {
  if (!options().region.empty()) return options().region;
  return call_.region.empty() ? "us-east-1" : call_.region;
}

std::string Context::Arn(std::string_view resource) const {
  return Cat("arn:aws:dynamodb:", region(), ":", account(), ":", resource);
}

ReadContext::ReadContext(const Context& request, const Mode& mode, const DatabaseState& state,
                         Time now, Outcome& outcome, SharedHold* shared)
    : Context(request),
      state_(state),
      root_(&state.store.root()),
      shared_(shared),
      faults_(mode.meets_faults ? state.faults : kNoFaults),
      tracer_(mode.tracer),
      outcome_(outcome) {
  Evidence& evidence = outcome.evidence;
  evidence.time = now;
  evidence.version = state.store.history().version();
  evidence.page_cap = faults_.max_page_items;
  evidence.lagged = faults_.lags();
}

const Lags* ReadContext::lags() const { return faults_.lags() ? &state_.lags : nullptr; }

const Lineage& ReadContext::lineage() const { return state_.lineage; }

bool ReadContext::seeding() const { return state_.store.logging() == Store::Logging::kNone; }

void ReadContext::Conclude(Status status) {
  evidence().notable = outcome_.fault.rule < 0 && (!status.ok() || evidence().MissedOrWasted());
  if (evidence().notable) state_.store.history().Hold();
  outcome_.status = std::move(status);
}

bool ReadContext::UnlockForWriter() ABSL_NO_THREAD_SAFETY_ANALYSIS {
  if (shared_ == nullptr || !shared_->mutex.writer_waits()) return false;
  // A gate's terms rest on the gate's own state, which a reset or the clock would change.
  if (admission_.look_back || admission_.pay) return false;
  if (!shared_->pinned) {
    root_ = &shared_->pinned.emplace(state_.store.Pin());
    state_.store.history().Hold();  // It may yet deserve an explanation.
  }
  shared_->mutex.unlock_shared();
  return true;
}

void ReadContext::Relock() ABSL_NO_THREAD_SAFETY_ANALYSIS { shared_->mutex.lock_shared(); }

Status ReadContext::PayOnce() {
  Status status = std::exchange(admission_.pay, nullptr)(meter().charges());
  if (!status.ok()) meter().Refund();
  return status;
}

Status WriteContext::Commit(storage::Commit&& commit) {
  assert(outcome().changes.steps.empty());
  RETURN_IF_ERROR(Pay());
  // A batch may both miss and commit, and what it saw is the data before its commit.
  if (evidence().missed > 0) writable_.store.history().Hold();
  RETURN_IF_ERROR(writable_.store.Commit(commit, now()));
  outcome().changes = std::move(commit);
  return {};
}

// The analysis cannot see that the lock which the database took is `held_`.
void WriteContext::WithoutLock(absl::FunctionRef<void()> work) ABSL_NO_THREAD_SAFETY_ANALYSIS {
  const uint64_t epoch = lineage().epoch();
  {
    held_.unlock();
    const absl::Cleanup relock = [this]() ABSL_NO_THREAD_SAFETY_ANALYSIS { held_.lock(); };
    work();
  }
  writable_.store.MakeWhole();
  // It was admitted to data and a clock that are gone, so its commit is refused.
  if (lineage().epoch() != epoch)
    admission().pay = [](auto /*charges*/) { return Invalid(kResetMeanwhile); };
}

uint64_t WriteContext::Random() {
  // The time keeps a reopened database from repeating the identifiers that it has stored.
  return Draw(Draw(faults().seed, now().time_since_epoch().count()), writable_.draws++);
}

std::string WriteContext::RandomUuid() {
  const uint64_t high = Random();
  const uint64_t low = Random();
  return Printed("%08x-%04x-4%03x-%04x-%012x", high >> 32, (high >> 16) & 0xFFFF, high & 0xFFF,
                 0x8000 | (low >> 50), low & 0xFFFF'FFFF'FFFF);
}

}  // namespace dynaloop::emulator
