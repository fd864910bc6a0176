#include "emulator/features/triggers/verdict.h"

#include <algorithm>

#include "emulator/core/utf8.h"
#include "emulator/features/triggers/filter.h"
#include "emulator/features/triggers/filter_rule.h"
#include "emulator/wording/triggers.h"

namespace dynaloop::emulator::triggers {
namespace {

using storage::Type;
using storage::Value;

bool IsGiven(Value value) { return value && value.type != Type::kNull; }

Verdict JudgeItemFailures(const Codec& codec, Value response,
                          std::span<const std::string> sequence_numbers) {
  const auto malformed = [&](std::string_view why) {
    return Verdict{Verdict::Kind::kBadResponse,
                   Format(wording::kReplyIsMalformed, ShowDocument(codec, response), why)};
  };
  if (!IsGiven(response) || response.payload.empty()) return {};
  if (response.type != Type::kMap) return malformed("it is not an object");
  const Value failures = MemberOf(response, "batchItemFailures");
  if (!IsGiven(failures)) return {};
  if (failures.type != Type::kList) return malformed("batchItemFailures is not a list");
  if (failures.payload.empty()) return {};
  size_t first = sequence_numbers.size();
  for (const Value failure : failures.elements()) {
    const Value id = MemberOf(failure, "itemIdentifier");
    const auto found =
        std::lower_bound(sequence_numbers.begin(), sequence_numbers.end(), id.payload);
    if (id.type != Type::kString || found == sequence_numbers.end() || *found != id.payload)
      return malformed("each itemIdentifier must be the SequenceNumber of a record in the batch");
    first = std::min(first, static_cast<size_t>(found - sequence_numbers.begin()));
  }
  return {Verdict::Kind::kPartialFailure, std::string(wording::kReplyNamedFailure), first};
}

}  // namespace

Verdict Judge(const Codec& codec, const api::EventSourceMapping& mapping,
              const FunctionReply& reply, std::span<const std::string> sequence_numbers) {
  if (IsGiven(reply.error)) {
    constexpr size_t kShownErrorBytes = 500;
    return {Verdict::Kind::kFunctionError,
            reply.error.type == Type::kString && !reply.error.payload.empty()
                ? Printable(reply.error.payload.substr(0, kShownErrorBytes))
                : ShowDocument(codec, reply.error)};
  }
  if (sequence_numbers.empty()) return {};
  Verdict verdict = mapping.response_types.empty()
                        ? Verdict()
                        : JudgeItemFailures(codec, reply.response, sequence_numbers);
  if (mapping.tumbling_window == 0 || verdict.kind == Verdict::Kind::kBadResponse) return verdict;
  const Value state = MemberOf(reply.response, "state");
  if (!state) return {Verdict::Kind::kBadResponse, std::string(wording::kReplyLacksState)};
  verdict.state = IsGiven(state) ? codec.Print(state) : "{}";
  return verdict;
}

}  // namespace dynaloop::emulator::triggers
