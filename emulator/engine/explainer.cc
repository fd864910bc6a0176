#include "emulator/engine/explainer.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "emulator/engine/pipeline.h"
#include "emulator/features/explanations/explaining_tracer.h"
#include "emulator/operations/catalog.h"

namespace dynaloop::emulator {
namespace {

// The same ARNs, but no way out to files or logs.
std::shared_ptr<const Environment> SealedEnvironment(const EngineOptions& options) {
  return std::make_shared<const Environment>(
      EngineOptions{.region = options.region, .account = options.account, .stack = options.stack});
}

std::shared_ptr<const Snapshot> MomentOf(const Evidence& evidence, Past& past) {
  Clock clock;
  clock.SetFrozen(true);
  clock.Advance(evidence.time - clock.Now());
  return std::make_shared<const Snapshot>(Snapshot{past.Fork(), clock});
}

std::string ExplainByReplay(const LoggedRequest& request, Database& fork, bool exact,
                            const ExpiredItems& expired, int64_t& budget, const Codec& codec) {
  const Evidence& logged = request.evidence;
  if (logged.page_cap > 0 && !fork.SetFaults({.max_page_items = logged.page_cap}).ok()) return {};
  const Operation& operation = *FindOperation(request.operation);
  ExplainingTracer tracer(logged, !request.error.empty(), operation.partiql, expired, budget);
  const Outcome outcome =
      Serve({fork}, operation, {.codec = &codec, .region = request.region, .body = request.body},
            {.reaches_readers = false, .tracer = &tracer}, /*reply=*/nullptr);

  const Status& status = outcome.status;
  const Evidence& again = outcome.evidence;
  const bool same_error = status.ok() ? request.error.empty() : status.Is(request.error);
  const bool same_counts = again.missed == logged.missed && again.read == logged.read &&
                           again.returned == logged.returned;
  if (same_error && same_counts) {
    std::vector<std::string> lines = std::move(tracer).Conclude(status);
    if (!exact && !lines.empty())
      lines.emplace_back("(This is from later data: too much has changed to look back.)");
    return Join(lines, "\n");
  }
  if (!exact) return "Too much has changed since this request to look back at what it saw.";
  if (same_error && logged.lagged &&
      (again.missed < logged.missed || again.returned > logged.returned))
    return "Injected lag (indexLagMs or staleReadMs) hid a write that this read would have found.";
  return {};
}

// A replay has no role, so it would not be refused again.
bool WasRefusedItsRole(const LoggedRequest& request) {
  return !request.role.empty() && (request.error == "AccessDeniedException" ||
                                   request.error == "UnrecognizedClientException");
}

std::vector<std::string> ExplainOutcomes(Database& database,
                                         std::span<const LoggedRequest> requests,
                                         const Codec& codec, int64_t items) {
  std::vector<std::string> explanations(requests.size());
  std::vector<size_t> replayed;
  for (size_t i = requests.size(); i-- > 0;) {
    const Evidence& evidence = requests[i].evidence;
    if (const InjectedFault& fault = requests[i].fault; fault.rule >= 0) {
      explanations[i] = Cat("Rule ", fault.rule + 1, " of this database's faults ",
                            fault.drops_connection      ? "dropped the connection."
                            : requests[i].error.empty() ? "left part of the batch unprocessed."
                                                        : "injected this error.");
    } else if (WasRefusedItsRole(requests[i])) {
      continue;
    } else if (evidence.notable && requests[i].IsWhole()) {
      replayed.push_back(i);
    } else if (evidence.notable) {
      explanations[i] = "The request was too large for the log to keep, so it cannot be explained.";
    }
  }
  if (replayed.empty()) return explanations;

  const auto version_at = [&](size_t i) { return requests[i].evidence.version; };
  std::ranges::stable_sort(replayed, std::greater(), version_at);
  Past past = database.Recall(version_at(replayed.back()));
  const auto environment = SealedEnvironment(database.options());
  const ExpiredItems expired = database.RecallExpired();
  int64_t left = 3 * items;
  for (const size_t i : replayed) {
    const bool exact = past.Rewind(version_at(i));
    Database fork(environment, database.name(), MomentOf(requests[i].evidence, past));
    int64_t budget = std::min(left, items);
    left -= budget;
    explanations[i] = ExplainByReplay(requests[i], fork, exact, expired, budget, codec);
    left += budget;
  }
  return explanations;
}

}  // namespace

std::vector<std::string> Explain(Database& database, std::span<const LoggedRequest> requests,
                                 const Codec& codec, int64_t items) {
  std::vector<std::string> explanations = ExplainOutcomes(database, requests, codec, items);
  for (size_t i = 0; i < requests.size(); ++i) {
    if (const std::string& denial = requests[i].denial; !denial.empty())
      explanations[i] += Cat(explanations[i].empty() ? "" : "\n", denial);
  }
  return explanations;
}

}  // namespace dynaloop::emulator
