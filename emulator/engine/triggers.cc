#include "emulator/engine/triggers.h"

#include <algorithm>
#include <utility>

#include "emulator/engine/stream_access.h"
#include "emulator/features/triggers/function.h"
#include "emulator/wording/triggers.h"

namespace dynaloop::emulator {

Status Triggers::Define(std::string_view function, std::string_view settings) {
  triggers::StreamUse use;
  RETURN_IF_ERROR(database_.Inspect(call_, [&](const ReadContext& context) -> Status {
    storage::Commit trial;
    ASSIGN_OR_RETURN(use, triggers::PlanDefinition(context, function, settings, trial));
    return {};
  }));
  RETURN_IF_ERROR(CheckAccess(use));
  return Write([&](const ReadContext& context, storage::Commit& commit) {
    return Status(triggers::PlanDefinition(context, function, settings, commit));
  });
}

Result<std::optional<triggers::Invocation>> Triggers::Next(std::string_view function) {
  RETURN_IF_ERROR(CheckAccess(function));
  std::optional<triggers::Invocation> invocation;
  RETURN_IF_ERROR(Poll(function, [&](triggers::Poller& poller) {
    const std::vector<triggers::Turn> turns = poller.Poll();
    if (!turns.empty())
      invocation = poller.Begin(*std::ranges::min_element(turns, &triggers::Turn::Precedes));
    return Status();
  }));
  return invocation;
}

Result<std::string> Triggers::Reply(std::string_view function,
                                    const triggers::FunctionReply& reply) {
  std::string reason;
  RETURN_IF_ERROR(Poll(function, [&](triggers::Poller& poller) -> Status {
    ASSIGN_OR_RETURN(reason, poller.Finish(reply, false));
    return {};
  }));
  return reason;
}

Status Triggers::Withdraw(std::string_view function) {
  return Poll(function, [](triggers::Poller& poller) {
    poller.Withdraw();
    return Status();
  });
}

Result<std::optional<DrainStep>> Triggers::Drain(const DrainRequest& request) {
  auto& permissions = std::get<PermissionGate>(database_.gates());
  EndDrain();
  if (!request.count) {
    for (const std::string& function : request.functions) {
      Status access(CheckAccess(function));
      if (access.Is(kResourceNotFound)) continue;  // A reset took its trigger away.
      RETURN_IF_ERROR(std::move(access));
      if (request.as_role)
        RETURN_IF_ERROR(permissions.Find(function, database_.options(), *call_.codec));
    }
  }
  std::optional<DrainStep> step;
  RETURN_IF_ERROR(Write([&](const ReadContext& context, storage::Commit& commit) -> Status {
    ASSIGN_OR_RETURN(step, triggers::PlanDrainStep(context, request, commit));
    return {};
  }));
  if (step && request.as_role) permissions.Assume(step->count.function);
  return step;
}

void Triggers::EndDrain() { std::get<PermissionGate>(database_.gates()).Assume({}); }

Result<TriggerReport> Triggers::Report(std::string_view function) {
  TriggerReport report;
  RETURN_IF_ERROR(database_.Inspect(call_, [&](const ReadContext& context) -> Status {
    ASSIGN_OR_RETURN(const triggers::Function found, triggers::FindFunction(context, function));
    report = triggers::ReportOn(context, found);
    return {};
  }));
  NoteAccess(report.summary);
  if (report.summary.problem) return Status(kValidation, *report.summary.problem);
  return report;
}

std::vector<TriggerReport> Triggers::ReportAll() {
  std::vector<TriggerReport> reports;
  std::ignore = database_.Inspect(call_, [&](const ReadContext& context) {
    for (const triggers::Function& function : triggers::ListFunctions(context))
      reports.push_back(triggers::ReportOn(context, function));
    return Status();
  });
  for (TriggerReport& report : reports) NoteAccess(report.summary);
  return reports;
}

std::vector<TriggerReport> Triggers::ReportPolled() {
  std::vector<TriggerReport> reports;
  std::ignore = database_.Inspect(call_, [&](const ReadContext& context) {
    for (const triggers::Function& function : triggers::ListFunctions(context)) {
      const TriggerProgress* progress = triggers::StoredProgress(context, function);
      if (progress != nullptr && progress->polled)
        reports.push_back(triggers::ReportOn(context, function));
    }
    return Status();
  });
  return reports;
}

Result<std::string> Triggers::CheckAccess(const triggers::StreamUse& use) {
  std::string doubt;
  for (const std::string& table : use.tables) {
    const Status status =
        CheckStreamAccess(database_, use.function.label, table, *call_.codec, call_.region);
    if (status.Is("InvalidParameterValueException"))
      return Invalid(wording::kTriggerIsUnusable, status.error().message, use.function.label);
    // A function that is defined by hand need not have a role.
    if (!status.ok() && !status.Is(kResourceNotFound))
      doubt = Format(wording::kStreamAccessIsUnchecked, status.error().message);
  }
  return doubt;
}

Result<std::string> Triggers::CheckAccess(std::string_view function) {
  triggers::StreamUse use;
  RETURN_IF_ERROR(database_.Inspect(call_, [&](const ReadContext& context) -> Status {
    ASSIGN_OR_RETURN(const triggers::Function found, triggers::FindFunction(context, function));
    use = triggers::UseOf(found, triggers::ProgressOf(context, found));
    return {};
  }));
  return CheckAccess(use);
}

void Triggers::NoteAccess(TriggerSummary& summary) {
  if (summary.problem) return;
  auto doubt = CheckAccess(summary.function);
  if (!doubt.ok()) {
    summary.problem = doubt.status().error().message;
  } else if (!doubt->empty()) {
    summary.explanation += Cat(summary.explanation.empty() ? "" : "\n", *doubt);
  }
}

Status Triggers::Write(absl::FunctionRef<Status(const ReadContext&, storage::Commit&)> body) {
  Status status;
  Outcome outcome;
  database_.Write({database_.environment(), call_}, {}, outcome, [&](WriteContext& context) {
    storage::Commit commit;
    status = body(context, commit);
    Status committed = context.Commit(std::move(commit));
    // It is no write to the data: it puts off no expiry, and the clock may still be set back.
    outcome.changes = {};
    return committed;
  });
  return outcome.status.ok() ? std::move(status) : std::move(outcome.status);
}

Status Triggers::Poll(std::string_view function,
                      absl::FunctionRef<Status(triggers::Poller&)> body) {
  return Write([&](const ReadContext& context, storage::Commit& commit) -> Status {
    ASSIGN_OR_RETURN(triggers::Function found, triggers::FindFunction(context, function));
    ASSIGN_OR_RETURN(triggers::Poller poller, triggers::Poller::Open(context, std::move(found)));
    RETURN_IF_ERROR(body(poller));
    poller.Save(commit);
    return {};
  });
}

}  // namespace dynaloop::emulator
