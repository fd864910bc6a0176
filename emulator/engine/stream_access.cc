#include "emulator/engine/stream_access.h"

#include <string>
#include <utility>

#include "emulator/features/permissions/evaluation.h"
#include "emulator/features/permissions/question.h"
#include "emulator/features/permissions/refusal.h"
#include "emulator/features/streams/catalog.h"
#include "emulator/schema/lookup.h"
#include "emulator/wording/permissions.h"

namespace dynaloop::emulator {
namespace {

Status CheckStreamReads(const iam::Role& role, std::string_view name, const ReadContext& context) {
  const storage::Table* table = FindVisibleTable(context, name);
  const StreamSettings* stream = table != nullptr ? SettingsOf(*table).OpenStream() : nullptr;
  if (stream == nullptr) return {};
  const std::string streams =
      iam::ArnAt(iam::HomeOf(role, context), Cat("table/", name, "/stream/"));
  const std::string arn = streams + StreamLabel(*stream);
  Status undecided;
  // ListStreams takes no resource, but templates that deploy often grant it on the stream alone.
  for (const char* action : {"GetRecords", "GetShardIterator", "DescribeStream", "ListStreams"}) {
    const iam::Need need = {Cat("dynamodb:", action), arn, streams + "*"};
    const iam::Question question = iam::Ask(role, need, nullptr, context);
    const iam::Decision decision = iam::Decide(question);
    if (decision.verdict == iam::Verdict::kAllowed) continue;
    if (decision.verdict == iam::Verdict::kUndecided) {
      undecided = {kValidation, iam::ExplainRefusal(question, decision)};
      continue;
    }
    return {"InvalidParameterValueException", Cat(Format(wording::kCannotAccessStream, arn), "\n",
                                                  iam::ExplainRefusal(question, decision))};
  }
  return undecided;
}

}  // namespace

Status CheckStreamAccess(Database& database, std::string_view role, std::string_view table,
                         const Codec& codec, std::string_view region) {
  ASSIGN_OR_RETURN(
      const auto found,
      std::get<PermissionGate>(database.gates()).Find(role, database.options(), codec));
  return database.Inspect({.codec = &codec, .region = region}, [&](const ReadContext& context) {
    return CheckStreamReads(*found, table, context);
  });
}

}  // namespace dynaloop::emulator
