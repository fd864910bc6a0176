#include "emulator/features/permissions/needs.h"

#include <optional>
#include <span>
#include <utility>

#include "emulator/request/arn.h"
#include "storage/text.h"

namespace dynaloop::emulator::iam {
namespace {

// A transaction and a statement have no IAM action of their own. Empty for a statement that cannot
// be understood, which fails whatever the role.
std::string_view ActionName(const Operation& operation, ActionKind kind) {
  if (!operation.partiql && operation.grouping != Grouping::kTransaction) return operation.name;
  switch (kind) {
    case ActionKind::kGet:
      return "GetItem";
    case ActionKind::kSelect:
      return "PartiQLSelect";
    case ActionKind::kPut:
      return operation.partiql ? "PartiQLInsert" : "PutItem";
    case ActionKind::kUpdate:
      return operation.partiql ? "PartiQLUpdate" : "UpdateItem";
    case ActionKind::kDelete:
      return operation.partiql ? "PartiQLDelete" : "DeleteItem";
    case ActionKind::kConditionCheck:
      return operation.partiql ? "PartiQLSelect" : "ConditionCheckItem";
    default:
      return {};
  }
}

Need NeedOn(std::string_view action, const std::string& arn, std::vector<size_t> places = {}) {
  return {Cat("dynamodb:", action), arn, arn, std::move(places)};
}

Need OwnNeed(const Plan& plan, size_t place, std::string_view name, Home home) {
  const Action& action = plan.actions()[place];
  const std::string table = ArnAt(home, Cat("table/", action.table));
  const auto* parameter = FindParameter<std::string>(plan, "IndexName");
  const std::string& index = parameter != nullptr ? *parameter : action.index;
  if (!index.empty()) return NeedOn(name, Cat(table, "/index/", index), {place});

  // A shard iterator starts with its stream's ARN.
  const std::optional<ResourceArn> arn = ParseArn(action.arn.substr(0, action.arn.find('|')));
  if (!arn || arn->part_kind.empty()) return NeedOn(name, table, {place});
  Need need = NeedOn(name, Cat(table, "/", arn->part_kind, "/", arn->part), {place});
  need.grant = Cat(table, "/", arn->part_kind, "/*");
  return need;
}

// Of the tables or of the one table that the request lists from.
Need AccountWideNeed(const Plan& plan, Home home) {
  constexpr std::string_view kAllTables = "table/*";
  std::string resource(plan.operation().authorization.account_wide);
  if (!plan.actions().empty() && resource.size() > kAllTables.size())
    resource.replace(kAllTables.size() - 1, 1, plan.actions()[0].table);
  return {Cat("dynamodb:", plan.operation().name), resource.empty() ? "*" : ArnAt(home, resource),
          "*"};
}

}  // namespace

std::string ArnAt(Home home, std::string_view resource) {
  return Cat("arn:aws:dynamodb:", home.region, ":", home.account, ":", resource);
}

std::vector<Need> NeedsOf(const Plan& plan, Home home) {
  const Operation& operation = plan.operation();
  const std::span<const Action> actions = plan.actions();
  if (!operation.authorization.account_wide.empty() ||
      (actions.empty() && operation.grouping == Grouping::kSingle))
    return {AccountWideNeed(plan, home)};

  const bool by_table = operation.grouping == Grouping::kBatch && !operation.partiql;
  std::vector<Need> needs;
  for (size_t place = 0; place < actions.size(); ++place) {
    const Action& action = actions[place];
    const std::string_view name = ActionName(operation, action.kind);
    // Without a table, it has an ARN that is malformed.
    if (name.empty() || action.table.empty()) continue;
    if (by_table && !needs.empty() && actions[place - 1].table == action.table) {
      needs.back().places.push_back(place);
      continue;
    }
    if (operation.authorization.global_table)
      needs.push_back(NeedOn(name, ArnAt({"", home.account}, Cat("global-table/", action.table))));
    if (operation.authorization.table && !action.only_dependencies)
      needs.push_back(OwnNeed(plan, place, name, home));
    for (const auto& [dependency, region] : action.dependencies) {
      const Home there = {region.empty() ? home.region : region, home.account};
      needs.push_back(NeedOn(dependency, ArnAt(there, Cat("table/", action.table)), {place}));
    }
  }
  return needs;
}

}  // namespace dynaloop::emulator::iam
