#include "emulator/features/recordings/least_policy.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "emulator/api/patterns.h"

namespace dynaloop::emulator {

DYNALOOP_SHAPE(AllowStatement, Field<&S::effect>("Effect"), Field<&S::actions>("Action"),
               Field<&S::resources>("Resource"));
DYNALOOP_SHAPE(AllowPolicy, Field<&S::version>("Version"), Field<&S::statements>("Statement"));

void LeastPolicy::Allow(const Plan& plan, iam::Home home) {
  assert(plan.valid());
  // Some names are checked only as the request runs, and a wrong one could be a wildcard.
  const auto is_wrong = [](std::string_view name) { return !name.empty() && !api::IsName(name); };
  const auto misnames = [&](const Action& a) { return is_wrong(a.table) || is_wrong(a.index); };
  if (std::ranges::any_of(plan.actions(), misnames)) return;
  for (iam::Need& need : iam::NeedsOf(plan, home))
    size_ += actions_by_resource_[need.grant].insert(std::move(need.action)).second ? 1 : 0;
}

AllowPolicy LeastPolicy::Document() const {
  absl::btree_map<std::vector<std::string>, std::vector<std::string>> resources_by_actions;
  for (const auto& [resource, actions] : actions_by_resource_)
    resources_by_actions[std::vector(actions.begin(), actions.end())].push_back(resource);
  AllowPolicy policy;
  for (const auto& [actions, resources] : resources_by_actions)
    policy.statements.push_back({.actions = actions, .resources = resources});
  return policy;
}

}  // namespace dynaloop::emulator
