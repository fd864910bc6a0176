#include "formats/templates/serverless.h"

#include <span>
#include <vector>

#include "formats/templates/serverless_variables.h"
#include "formats/templates/stack.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

// `resources` may be a list of templates, whose maps are merged at every level.
Node MergeTemplates(const Node& base, const Node& extra, EvaluationBudget& budget, Tree& tree) {
  if (!base.IsMap() || !extra.IsMap()) return extra;
  budget.Spend(base.children.size() + extra.children.size(), extra.at);
  for (const Node& member : base.children) budget.SpendOnText(member.key.size(), extra.at);
  std::vector<Node> members;
  for (const Node& member : extra.children) {
    const Node& earlier = base[member.key];
    members.push_back(earlier.IsUnknown() ? earlier
                                          : MergeTemplates(earlier, member, budget, tree));
  }
  return tree.With(base, members);
}

}  // namespace

bool IsServerlessService(const Node& document) {
  return document["service"].IsPresent() &&
         (document["provider"].IsMap() || document["resources"]["Resources"].IsPresent() ||
          document["provider"].text.starts_with("${"));
}

void ReadServerlessService(const Node& service, Findings& findings) {
  EvaluationBudget budget;
  ServerlessVariables variables(service, budget, findings);
  const Node resources = variables.ResolveAll(service["resources"]);
  Node document = findings.tree.Map({}, service.at);
  for (const Node& part : resources.IsList() ? resources.children : std::span(&resources, 1)) {
    if (part.IsUnknown()) part.at.Fail("resources", part.text);
    if (part.IsMap()) document = MergeTemplates(document, part, budget, findings.tree);
  }

  StackOptions options;
  const Node name = variables.Self("service.name", service.at);
  const Node stage = variables.Setting("stage", service.at);
  const Node stack_name = variables.Self("provider.stackName", service.at);
  const Node region = variables.Setting("region", service.at);
  if (stack_name.IsScalar()) {
    options.deployment.stack_name = stack_name.text;
  } else if (name.IsScalar() && stage.IsScalar()) {
    options.deployment.stack_name = Cat(name.text, "-", stage.text);
  }
  if (region.IsScalar()) options.deployment.region = region.text;
  options.qualifier = options.deployment.stack_name;
  ReadStack(document, options, budget, findings);
}

}  // namespace dynaloop::formats
