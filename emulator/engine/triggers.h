// A database's stream triggers. The engine calls no function: whoever runs one asks for its next
// invocation, and brings back the reply.

#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <string_view>
#include <vector>

#include "emulator/core/status.h"
#include "emulator/engine/database.h"
#include "emulator/features/triggers/drain.h"
#include "emulator/features/triggers/poller.h"
#include "emulator/features/triggers/report.h"
#include "emulator/request/call.h"

namespace dynaloop::emulator {

// It holds no state of its own, and is safe across threads. Fault rules and the request log do not
// see it.
class Triggers {
 public:
  Triggers(Database& database, const Codec& codec, std::string_view region)
      : database_(database), call_{.codec = &codec, .region = region} {}

  // `settings` is an EventSourceMapping as the codec writes it.
  Status Define(std::string_view function, std::string_view settings);

  // Nothing if nothing waits. An invocation that has had no reply is given again.
  Result<std::optional<triggers::Invocation>> Next(std::string_view function);
  // Gives the reason if the invocation failed, and otherwise the empty text.
  Result<std::string> Reply(std::string_view function, const triggers::FunctionReply& reply);
  // The invocation never reached the function, so it does not count.
  Status Withdraw(std::string_view function);
  Result<std::optional<DrainStep>> Drain(const DrainRequest& request);

  // Gives up the role that a drain's last invocation took, if it took one.
  void EndDrain();

  // An error if the trigger cannot run.
  Result<TriggerReport> Report(std::string_view function);
  std::vector<TriggerReport> ReportAll();
  // Only on those whose batches have been asked for.
  std::vector<TriggerReport> ReportPolled();

 private:
  // An error if the function's role may not read its streams. If that cannot be decided it gives a
  // sentence that says so, and otherwise the empty text.
  Result<std::string> CheckAccess(const triggers::StreamUse& use);
  Result<std::string> CheckAccess(std::string_view function);
  void NoteAccess(TriggerSummary& summary);
  // Makes the commit whatever `body` returns.
  Status Write(absl::FunctionRef<Status(const ReadContext&, storage::Commit&)> body);
  Status Poll(std::string_view function, absl::FunctionRef<Status(triggers::Poller&)> body);

  Database& database_;
  Call call_;
};

}  // namespace dynaloop::emulator
