#include "emulator/engine/race.h"

#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

#include "emulator/core/utf8.h"
#include "emulator/engine/database_names.h"
#include "emulator/features/races/footprint.h"
#include "emulator/features/races/transcript.h"
#include "emulator/gates/fault_rule.h"
#include "emulator/request/arn.h"
#include "emulator/request/codec.h"
#include "emulator/wording/races.h"

namespace dynaloop::emulator {
namespace {

using races::Twist;

RaceGate& RaceGateOf(Database& database) { return std::get<RaceGate>(database.gates()); }

FaultRule ConflictRule() {
  FaultRule rule;
  rule.error = "TransactionConflictException";
  return rule;
}

// A function without a name gets its letter in the token, and so do those that share one.
void MakeNamesDistinct(std::vector<std::string>& names) {
  constexpr size_t kLongestName = 40;
  const std::vector<std::string> given = names;
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string letter(1, static_cast<char>('a' + i));
    names[i] = given[i].empty() ? letter : Printable(given[i].substr(0, kLongestName));
    if (!given[i].empty() && std::ranges::count(given, given[i]) > 1)
      names[i] += Cat(" (", letter, ")");
  }
}

// Of all that the function can learn from the reply.
uint64_t ReplyHashOf(const FinishedRequest& request) {
  const Outcome& outcome = request.outcome;
  std::string text = Cat(outcome.fault.delay.count(), outcome.fault.drops_connection ? "!" : " ");
  if (outcome.status.ok()) {
    request.call.codec->Write(*request.plan->operation().output, request.plan->output(), text);
    return races::Mix(0, text);
  }
  const Error& error = outcome.status.error();
  text += Cat(error.type, error.message, error.item.map().payload);
  for (const api::CancellationReason& reason : error.cancellation_reasons)
    text += reason.item.map().payload;
  return races::Mix(0, text);
}

// Which request a rule fires on depends on the order of all those that it matches.
void AddRuleCounters(const FaultsDocument& faults, const Plan& plan, races::Footprint& footprint) {
  for (size_t i = 0; i < faults.rules.size(); ++i) {
    const FaultRule& rule = faults.rules[i];
    if ((rule.skip || rule.times || rule.probability) && CanActOn(rule, plan.operation()) &&
        (!rule.table || std::ranges::count(plan.Tables(), TableNameOf(*rule.table)) > 0))
      footprint.AddCounter(Cat("rule ", i));
  }
}

bool HasSameLayouts(const Plan& plan, const storage::Root& a, const storage::Root& b) {
  return std::ranges::all_of(plan.actions(), [&](const Action& action) {
    const storage::Table* in_a = a.FindTable(action.table);
    const storage::Table* in_b = b.FindTable(action.table);
    return in_a != nullptr && in_b != nullptr && in_a->layout == in_b->layout;
  });
}

// The check is to see the data as it is.
Status LiftFaults(Database& fork, const FaultsDocument& faults) {
  FaultsDocument mild;
  mild.seed = faults.seed;
  mild.hold_expired = faults.hold_expired;
  mild.stream_shards = faults.stream_shards;
  return fork.SetFaults(std::move(mild));
}

}  // namespace

// Refuses the requests that reach the source, and keeps the first that was out of turn.
class Race::Guard final : public Referee {
 public:
  Status Admit(const Plan& plan, ReadContext& /*context*/) override {
    return Invalid(wording::kStrayRequest, plan.operation().name);
  }
  void Take(const FinishedRequest& request) override {
    const ExclusiveLock lock(mutex_);
    if (!stray_) stray_ = Printable(request.operation);
  }
  Status Check() {
    const ExclusiveLock lock(mutex_);
    return stray_ ? Invalid(wording::kStrayRequest, *stray_) : Status();
  }

 private:
  Mutex mutex_;
  std::optional<std::string> stray_ ABSL_GUARDED_BY(mutex_);
};

Status Race::Start(Database& source, Database& fork, RaceOptions options) {
  if (options.functions.empty() || options.functions.size() > races::kMaxFunctions)
    return Invalid(wording::kRaceFunctionCount, races::kMaxFunctions, options.functions.size());
  if (options.max_runs < 1 || options.max_runs > kMaxRuns)
    return Invalid(wording::kRaceRunCount, kMaxRuns, options.max_runs);
  if (options.replay && !races::MovesOf(*options.replay))
    return Invalid(wording::kBadRaceToken, Printable(options.replay->substr(0, 100)));
  // Only a name that Fork made up is sure to be nobody else's data.
  if (&source == &fork || !IsMadeUpName(fork.name())) return Invalid(wording::kRaceOnItself);
  MakeNamesDistinct(options.functions);

  FaultsDocument faults = source.GetFaults();
  for (FaultRule& rule : faults.rules) rule.fired.reset();
  const auto race = std::make_shared<Race>(std::move(options), faults);
  const auto guard = std::make_shared<Guard>();
  {
    const ExclusiveLock lock(race->mutex_);
    race->guard_ = guard;
    race->StartRun();
  }
  if (!RaceGateOf(source).Appoint(guard, /*keep=*/false))
    return Fail(kResourceInUse, wording::kRaceUnderWay, source.name());
  if (!RaceGateOf(fork).Appoint(race, /*keep=*/true))
    return Fail(kResourceInUse, wording::kRaceUnderWay, fork.name());
  RETURN_IF_ERROR(fork.SetFaults(std::move(faults)));
  RETURN_IF_ERROR(fork.MoveClock({}, /*frozen=*/true));
  fork.Checkpoint();
  return {};
}

Result<std::shared_ptr<Race>> Race::Of(Database& fork) {
  if (auto race = std::dynamic_pointer_cast<Race>(RaceGateOf(fork).referee())) return race;
  return Fail(kResourceNotFound, wording::kNoRace, fork.name());
}

Race::Race(RaceOptions options, FaultsDocument faults)
    : options_(std::move(options)),
      faults_(std::move(faults)),
      script_(options_.replay ? races::MovesOf(*options_.replay) : std::nullopt),
      search_({options_.stale_reads, options_.transaction_conflicts}) {}

Result<std::optional<size_t>> Race::Turn(Database& fork, const Arrivals& arrivals) {
  for (const int64_t function : arrivals.sent)
    RETURN_IF_ERROR(CheckNumber(function, options_.functions.size()));
  std::shared_ptr<const Snapshot> present = fork.TakeSnapshot();
  {
    const ExclusiveLock lock(mutex_);
    if (phase_ == Phase::kOver || phase_ == Phase::kChecking)
      return Fail(kResourceNotFound, wording::kNoRace, fork.name());
    Result<std::optional<size_t>> next = Advance(arrivals, std::move(present));
    if (!next.ok()) return Abandon(std::move(next.status()));
    if (*next) return next;
  }
  RETURN_IF_ERROR(LiftFaults(fork, faults_));
  return std::optional<size_t>();
}

Result<RaceProgress> Race::EndRun(Database& fork, const RunEnd& end) {
  for (const std::optional<int64_t>& number : {end.failed, end.hung})
    RETURN_IF_ERROR(CheckNumber(number.value_or(0), options_.functions.size() + 1));
  RaceProgress progress;
  {
    const ExclusiveLock lock(mutex_);
    if (phase_ == Phase::kOver) return Fail(kResourceNotFound, wording::kNoRace, fork.name());
    Result<RaceProgress> concluded = Conclude(end);
    if (!concluded.ok()) return Abandon(std::move(concluded.status()));
    progress = std::move(*concluded);
    if (progress.again) {
      StartRun();
    } else {
      End();
    }
  }
  if (progress.again) RETURN_IF_ERROR(fork.Reset());
  return progress;
}

Status Race::Admit(const Plan& plan, ReadContext& context) {
  const ExclusiveLock lock(mutex_);
  if (phase_ == Phase::kChecking || phase_ == Phase::kOver) return {};
  if (phase_ != Phase::kServing) return guard_->Admit(plan, context);
  metered_ = context.admission().pay != nullptr;
  const Twist twist = run_.back().twist;
  if (twist.kind == Twist::Kind::kConflict && twist.place < plan.actions().size() &&
      CanActOn(ConflictRule(), plan.operation()))
    return ErrorOfRule(ConflictRule(), context, plan, twist.place);
  std::shared_ptr<const Snapshot> past;
  if (twist.kind == Twist::Kind::kStale &&
      HasSameLayouts(plan, before_[twist.place]->root, context.root()))
    past = before_[twist.place];
  // The fork's gate keeps this race for as long as the fork serves requests.
  context.admission().look_back = [this, past]() -> const storage::Root* {
    const ExclusiveLock inner(mutex_);
    if (phase_ == Phase::kServing) run_.back().eventual = true;
    return past ? &past->root : nullptr;
  };
  return {};
}

void Race::Take(const FinishedRequest& request) {
  const ExclusiveLock lock(mutex_);
  if (phase_ == Phase::kChecking || phase_ == Phase::kOver) return;
  if (phase_ != Phase::kServing) return guard_->Take(request);
  phase_ = Phase::kBetweenSteps;

  races::Step& step = run_.back();
  const Outcome& outcome = request.outcome;
  const storage::Root& root = before_.back()->root;
  if (!outcome.status.ok()) step.error = outcome.status.error().type;
  step.reply_hash = ReplyHashOf(request);
  if (request.plan == nullptr) {
    step.sent = Printable(request.operation);
    step.got = step.error;
    return;
  }
  const Plan& plan = *request.plan;
  // A write that fails its condition is still going on while others meet it.
  races::Footprint footprint = races::FootprintOf(
      plan, outcome, root,
      options_.transaction_conflicts || step.twist.kind == Twist::Kind::kConflict);
  AddRuleCounters(faults_, plan, footprint);
  if (metered_ || outcome.status.Is(kThroughputExceeded) || outcome.status.Is(kThrottling)) {
    for (const std::string& table : plan.Tables()) footprint.AddCounter(Cat("capacity ", table));
  }
  step.footprint = std::make_shared<const races::Footprint>(std::move(footprint));
  step.operation = plan.operation().name;
  step.tables = Join(plan.Tables(), ", ");
  step.changed_data = !outcome.changes.steps.empty();
  step.transaction = plan.operation().grouping == Grouping::kTransaction;
  step.can_conflict = (step.transaction || plan.access() == Access::kWrite) &&
                      outcome.fault.rule < 0 && CanActOn(ConflictRule(), plan.operation());
  step.sent = races::ShowRequest(plan, root);
  step.got = races::ShowReply(plan, outcome, root);
}

Status Race::CheckNumber(int64_t function, size_t count) const {
  return function >= 0 && std::cmp_less(function, count)
             ? Status()
             : Invalid(wording::kNoSuchRaceFunction, function);
}

void Race::StartRun() {
  ++runs_;
  phase_ = Phase::kBetweenSteps;
  run_.clear();
  before_.clear();
  habits_.StartRun();
}

Result<std::optional<size_t>> Race::Advance(const Arrivals& arrivals,
                                            std::shared_ptr<const Snapshot> present) {
  RETURN_IF_ERROR(guard_->Check());
  if (!run_.empty()) RETURN_IF_ERROR(RecordLastStep(*present));
  RETURN_IF_ERROR(Enqueue(arrivals));
  if (!script_ && !search_.Follows(pending_)) {
    return Differs(run_.empty() ? options_.functions.size() : run_.back().request.function,
                   wording::kSentOtherRequests);
  }
  if (pending_.empty()) {
    if (script_ && races::TokenOf(run_) != options_.replay)
      return Invalid(wording::kTokenDoesNotFit, *options_.replay);
    phase_ = Phase::kChecking;
    return std::optional<size_t>();
  }

  ASSIGN_OR_RETURN(const races::Choice choice, Choose());
  const auto chosen = std::ranges::find(pending_, choice.request, &races::Pending::number);
  races::Step& step = run_.emplace_back();
  step.request = *chosen;
  step.rank =
      std::ranges::count(pending_.begin(), chosen, chosen->function, &races::Pending::function);
  step.twist = choice.twist;
  step.footprint = std::make_shared<const races::Footprint>();
  step.sent = "(a request that it withdrew)";
  pending_.erase(chosen);
  before_.push_back(std::move(present));
  ++steps_in_all_;
  metered_ = false;
  phase_ = Phase::kServing;
  return std::optional(choice.request);
}

Status Race::RecordLastStep(const Snapshot& present) {
  races::Step& step = run_.back();
  const size_t function = step.request.function;
  // Its function went on to move the clock, which every request can see.
  if (present.clock.setting().offset != before_.back()->clock.setting().offset) {
    races::Footprint footprint = *step.footprint;
    footprint.everything = true;
    step.footprint = std::make_shared<const races::Footprint>(std::move(footprint));
  }
  const races::Habits::Verdict verdict =
      habits_.NoteStep(step, present.clock.setting().offset.count());
  if (verdict.difference) return Differs(function, *verdict.difference);
  if (verdict.other_keys) {
    for (const races::Span& span : step.footprint->spans) search_.NoteRandomKeys(span.table);
  }
  if (script_ || search_.Record(run_)) return {};
  return Differs(function, Format(wording::kStepDiffers, run_.size()));
}

Status Race::Enqueue(const Arrivals& arrivals) {
  const std::vector<int64_t>& sent = arrivals.sent;
  if (run_.size() + pending_.size() + sent.size() > races::kMaxSteps)
    return Invalid(wording::kTooManyRaceRequests, races::kMaxSteps);
  for (size_t function = 0; function < options_.functions.size(); ++function) {
    const auto waiting = std::ranges::count(pending_, function, &races::Pending::function);
    const auto added = std::ranges::count(sent, static_cast<int64_t>(function));
    if (waiting + added > 1 &&
        std::ranges::count(arrivals.concurrent, static_cast<int64_t>(function)) == 0)
      return Invalid(wording::kOverlappingRequests, options_.functions[function]);
    if (waiting > 0 || (!run_.empty() && run_.back().request.function != function)) continue;
    if (const auto difference = habits_.NoteWentOn(function, added > 0))
      return Differs(function, *difference);
  }
  for (const int64_t number : sent) {
    races::Pending request{run_.size() + pending_.size(), static_cast<size_t>(number), {}};
    for (size_t i = run_.size(); i-- > 0 && !request.cause;) {
      if (run_[i].request.function == request.function) request.cause = i;
    }
    habits_.NoteSent(request.function);
    pending_.push_back(request);
  }
  return {};
}

Result<races::Choice> Race::Choose() {
  if (!script_) return search_.Choose(pending_);
  if (run_.size() < script_->size()) {
    const races::Move& move = (*script_)[run_.size()];
    for (size_t rank = 0; const races::Pending& request : pending_) {
      if (request.function == move.function && rank++ == move.rank)
        return races::Choice{request.number, move.twist};
    }
  }
  return Invalid(wording::kTokenDoesNotFit, *options_.replay);
}

Result<RaceProgress> Race::Conclude(const RunEnd& end) {
  RETURN_IF_ERROR(guard_->Check());
  const auto name = [&](int64_t number) {
    return std::cmp_less(number, options_.functions.size()) ? options_.functions[number]
                                                            : "The check";
  };
  if (end.hung) return Invalid(wording::kFunctionHangs, name(*end.hung), end.seconds);
  if (phase_ != Phase::kChecking) return Invalid(wording::kRaceRunIsNotOver);

  RaceProgress progress;
  progress.runs = runs_;
  if (end.failed) {
    progress.token = races::TokenOf(run_);
    progress.report = run_.empty() ? Format(wording::kRaceFailedAtOnce, name(*end.failed), runs_)
                                   : Cat(Format(wording::kRaceFailed, name(*end.failed), runs_),
                                         "\n\n", races::ShowRun(run_, options_.functions), "\n\n",
                                         Format(wording::kRaceReplay, progress.token));
    return progress;
  }
  progress.finished = script_ || !search_.EndRun();
  progress.again =
      !progress.finished && runs_ < options_.max_runs && steps_in_all_ < kMaxStepsInAll;
  if (!progress.finished && !progress.again)
    progress.report = Format(wording::kRaceUnfinished, runs_);
  return progress;
}

Status Race::Differs(size_t function, std::string_view how) const {
  return Invalid(wording::kBehavesDifferently,
                 function < options_.functions.size() ? options_.functions[function] : "A function",
                 how);
}

Status Race::Abandon(Status failure) {
  if (!run_.empty()) {
    failure.error().message += Cat("\n\n", Format(wording::kRaceSoFar, runs_), "\n\n",
                                   races::ShowRun(run_, options_.functions));
  }
  End();
  return failure;
}

void Race::End() {
  phase_ = Phase::kOver;
  guard_.reset();
}

}  // namespace dynaloop::emulator
