#include "emulator/features/permissions/question.h"

#include <absl/container/btree_set.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>
#include <vector>

#include "emulator/core/time_text.h"
#include "emulator/features/partiql/branches.h"
#include "emulator/features/tables/resource.h"
#include "emulator/request/arn.h"
#include "emulator/schema/lookup.h"
#include "storage/text.h"

namespace dynaloop::emulator::iam {
namespace {

// A global index's partition key may have up to four attributes.
constexpr std::array<std::string_view, 4> kPartitionKeys = {
    "dynamodb:FirstPartitionKeyValues", "dynamodb:SecondPartitionKeyValues",
    "dynamodb:ThirdPartitionKeyValues", "dynamodb:FourthPartitionKeyValues"};

void SetGlobalKeys(Home home, Time now, Question& question) {
  const auto set = [&](std::string_view key, std::string_view value) {
    question.keys.Set(key, {std::string(value)});
  };
  set("aws:PrincipalArn", Cat("arn:aws:iam::", home.account, ":role/", question.role.name));
  set("aws:PrincipalAccount", home.account);
  set("aws:PrincipalType", "AssumedRole");
  set("aws:PrincipalIsAWSService", "false");
  set("aws:ViaAWSService", "false");
  set("aws:SecureTransport", "true");
  set("aws:ResourceAccount", home.account);
  set("aws:RequestedRegion", home.region);
  set("aws:CurrentTime", TimeText(kIsoSeconds, now));
  set("aws:EpochTime",
      Cat(std::chrono::floor<std::chrono::seconds>(now).time_since_epoch().count()));
}

void SetTags(std::string_view prefix, const std::vector<api::Tag>& tags, Keys& keys) {
  for (const api::Tag& tag : tags)
    keys.Set(Cat(prefix, tag.key.value_or("")), {tag.value.value_or("")});
}

void SetRequestTags(const Plan& plan, Keys& keys) {
  if (const auto* tags = FindParameter<std::vector<api::Tag>>(plan, "Tags")) {
    SetTags("aws:RequestTag/", *tags, keys);
    Keys::Values names;
    for (const api::Tag& tag : *tags) names.push_back(tag.key.value_or(""));
    keys.Set("aws:TagKeys", std::move(names));
  } else if (const auto* names = FindParameter<std::vector<std::string>>(plan, "TagKeys")) {
    keys.Set("aws:TagKeys", *names);
  }
}

// One that cannot be read might deny anything.
Policy ResourcePolicyIn(const std::string& text, std::string_view name, const Codec& codec) {
  const storage::OwnedValue document = codec.Parse(text).value_or(storage::OwnedValue());
  Result<Policy> policy = ParsePolicy(document.view(), name, PolicyKind::kResource);
  if (policy.ok()) return std::move(*policy);
  const Clause all = {{{"*"}}};
  return {{{.label = std::string(name),
            .principal = all,
            .action = all,
            .resource = all,
            .doubt = policy.status().error().message}}};
}

// An index has its table's tags and policy, and a stream has its own.
void DescribeResource(const ReadContext& context, Home home, Question& question) {
  std::optional<ResourceArn> arn = ParseArn(question.need.resource);
  if (!arn || arn->region != home.region) return;
  question.local_resource = context.Arn(arn->resource);
  if (arn->part_kind == "index") arn->part_kind = {};
  if (!arn->part_kind.empty() && arn->part_kind != "stream") return;
  const std::optional<FoundResource> found = FindResource(context, *arn);
  if (!found) return;
  const TableSettings& table = *found->table;
  const StreamSettings* stream = found->stream ? &table.streams[*found->stream] : nullptr;
  SetTags("aws:ResourceTag/", stream != nullptr ? stream->tags : table.tags, question.keys);
  const std::optional<PolicySettings>& policy = stream != nullptr ? stream->policy : table.policy;
  if (!policy || policy->document.empty()) return;
  question.resource_policy =
      ResourcePolicyIn(policy->document,
                       Cat("the resource policy of ", stream != nullptr ? "the stream of " : "",
                           "table ", table.name),
                       *context.call().codec);
}

// The key of the table or index that the action is on. Null if there is no such thing.
const storage::KeyLayout* KeyOf(const ReadContext& context, const Action& action) {
  const storage::Table* table = FindVisibleTable(context, action.table);
  if (table == nullptr) return nullptr;
  const storage::Index* index = table->FindIndex(action.index);
  return index == nullptr && !action.index.empty() ? nullptr : &table->KeyLayoutOf(index);
}

bool ScansWholeTable(const Action& select, const storage::KeyLayout& key) {
  const Expression& where = *select.key_condition;
  if (!where || key.partition_count != 1) return true;
  auto branches = partiql::SplitIntoBranches(where.root(), key);
  return branches.ok() && branches->empty();
}

void SetLeadingKeys(const Plan& plan, const Need& need, const storage::KeyLayout& key, Keys& keys) {
  for (size_t i = 0; i < std::min(key.partition_count, kPartitionKeys.size()); ++i) {
    absl::btree_set<std::string> values;
    for (const size_t place : need.places) {
      for (const auto [type, payload] : plan.actions()[place].KeyValues(key.attributes[i]))
        values.insert(type == storage::Type::kBinary ? Base64Encode(payload)
                                                     : std::string(payload));
    }
    keys.Set(kPartitionKeys[i], {values.begin(), values.end()});
    if (i == 0) keys.Set("dynamodb:LeadingKeys", {values.begin(), values.end()});
  }
}

std::string ParameterOr(const Plan& plan, std::string_view name, std::string_view otherwise) {
  const auto* given = FindParameter<std::string>(plan, name);
  return given != nullptr ? *given : std::string(otherwise);
}

// Each has a value even where the request leaves its parameter out.
void SetParameters(const Plan& plan, const Action& action, Keys& keys) {
  const Operation& operation = plan.operation();
  if (operation.grouping == Grouping::kTransaction)
    keys.Set("dynamodb:EnclosingOperation", {std::string(operation.name)});
  if (!operation.partiql)
    keys.Set("dynamodb:ReturnConsumedCapacity",
             {ParameterOr(plan, "ReturnConsumedCapacity", "NONE")});

  if (action.access() == Access::kRead) {
    const bool projects = action.projection != nullptr && *action.projection;
    const std::string_view implied = projects               ? "SPECIFIC_ATTRIBUTES"
                                     : action.index.empty() ? "ALL_ATTRIBUTES"
                                                            : "ALL_PROJECTED_ATTRIBUTES";
    keys.Set("dynamodb:Select", {ParameterOr(plan, "Select", implied)});
  } else if (operation.partiql
                 ? action.kind == ActionKind::kUpdate || action.kind == ActionKind::kDelete
                 : operation.grouping != Grouping::kBatch) {
    // The item that a failed condition returns counts too.
    const bool all_old = ParameterOr(plan, "ReturnValuesOnConditionCheckFailure", "") == "ALL_OLD";
    const std::string_view own = action.return_values.empty() ? "NONE" : action.return_values;
    keys.Set("dynamodb:ReturnValues",
             {all_old ? "ALL_OLD" : ParameterOr(plan, "ReturnValues", own)});
  }
}

void SetItemKeys(const Plan& plan, const ReadContext& context, Question& question) {
  const Need& need = question.need;
  if (need.places.empty()) return;
  const Action& first = plan.actions()[need.places[0]];
  // The reference gives SearchVectors none of these keys.
  if (first.kind == ActionKind::kDescribe || first.kind == ActionKind::kManage ||
      first.kind == ActionKind::kSearch)
    return;
  const storage::KeyLayout* key = KeyOf(context, first);
  const bool understood = !plan.operation().partiql || first.key_condition != nullptr;
  question.doomed |= key == nullptr || !understood;
  if (question.doomed) return question.keys.LeaveRequestUnknown();

  SetParameters(plan, first, question.keys);
  absl::btree_set<std::string_view> attributes;
  for (const size_t place : need.places) {
    for (const std::string_view name : plan.actions()[place].Attributes()) attributes.insert(name);
  }
  question.keys.Set("dynamodb:Attributes", Keys::Values(attributes.begin(), attributes.end()));
  const bool selects = need.action == "dynamodb:PartiQLSelect";
  const bool scans = selects && ScansWholeTable(first, *key);
  if (selects) question.keys.Set("dynamodb:FullTableScan", {scans ? "true" : "false"});
  if (!scans) SetLeadingKeys(plan, need, *key, question.keys);
}

}  // namespace

Home HomeOf(const Role& role, const Context& context) {
  return {role.region.empty() ? context.region() : role.region,
          role.account.empty() ? context.account() : role.account};
}

Question Ask(const Role& role, const Need& need, const Plan* plan, const ReadContext& context) {
  const Home home = HomeOf(role, context);
  Question question{.role = role,
                    .need = need,
                    .account = std::string(home.account),
                    .session_arn = Cat("arn:aws:sts::", home.account, ":assumed-role/", role.name,
                                       "/", role.session),
                    .doomed = plan != nullptr && !plan->valid()};
  SetGlobalKeys(home, context.now(), question);
  DescribeResource(context, home, question);
  if (plan != nullptr) {
    SetRequestTags(*plan, question.keys);
    SetItemKeys(*plan, context, question);
  }
  question.keys.SetAll(role.context);
  return question;
}

}  // namespace dynaloop::emulator::iam
