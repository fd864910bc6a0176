#include "formats/templates/serverless.h"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/file_error.h"
#include "formats/table_json.h"
#include "formats/templates/serverless_functions.h"
#include "formats/templates/serverless_seeds.h"
#include "formats/templates/serverless_variables.h"
#include "formats/templates/stack.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

// As the framework merges: maps by name and lists by place, at every level.
Node MergeTemplates(const Node& base, const Node& extra, EvaluationBudget& budget, Tree& tree) {
  if (base.IsList() && extra.IsList()) {
    budget.Spend(base.children.size() + extra.children.size(), extra.at);
    std::vector<Node> elements(base.children.begin(), base.children.end());
    elements.resize(std::max(elements.size(), extra.children.size()));
    for (size_t i = 0; i < extra.children.size(); ++i) {
      elements[i] = MergeTemplates(elements[i], extra.children[i], budget, tree);
    }
    return tree.List(std::move(elements), extra.at).Named(extra.key);
  }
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

// An extension replaces whole properties, and attributes such as Condition.
Node WithExtensions(const Node& document, Findings& findings) {
  const Node& extensions = document["extensions"];
  const Node& resources = document["Resources"];
  if (extensions.IsUnknown()) {
    findings.warnings.push_back(
        extensions.at.Describe("extensions", Cat("skipped: ", extensions.text)));
  }
  if (!extensions.IsMap() || !resources.IsMap()) return document;
  Tree& tree = findings.tree;
  std::vector<Node> extended;
  for (const Node& extension : extensions.children) {
    const Node& resource = resources[extension.key];
    // The framework also generates resources that have no bearing here.
    if (!resource.IsMap() || &extension != &extensions[extension.key]) continue;
    const Node added = extension.Part("Properties");
    if (added.IsUnknown()) {
      findings.warnings.push_back(
          added.at.Describe(extension.key, Cat("its extension is skipped: ", added.text)));
      continue;
    }
    std::vector<Node> changes;
    if (extension["Condition"].IsPresent()) changes.push_back(extension["Condition"]);
    if (added.IsMap() && !resource["Properties"].IsUnknown()) {
      changes.push_back(
          tree.With(resource["Properties"], {added.children.begin(), added.children.end()})
              .Named("Properties"));
    }
    extended.push_back(tree.With(resource, changes));
  }
  return tree.With(document, {tree.With(resources, extended)});
}

// No table depends on the functions or seeds, so they have a budget of their own, and a file that
// they look into is still loaded if it defines tables.
Node ReadFunctionsAndSeeds(const Node& service, StackOptions& options, EvaluationBudget& budget,
                           Findings& findings) {
  Findings aside{findings.tree, findings.parameters};
  ServerlessVariables variables(service, budget, aside);
  Node resources;
  const auto attempt = [&](std::string_view what, const auto& work) {
    try {
      work();
    } catch (const FileError& error) {
      aside.warnings.push_back(service.at.Describe(what, Cat("skipped: ", error.what())));
    }
  };
  attempt("seed", [&] { FindServerlessSeeds(service, variables, aside); });
  attempt("functions",
          [&] { resources = GenerateResources(service, variables, budget, options, aside); });
  attempt("functions", [&] {
    for (const port::Path& path : variables.whole_files()) {
      const Node& content = budget.Include(path, service.at, findings.tree);
      if (!IsTemplate(content) && !IsServerlessService(content) && !IsTableDefinition(content)) {
        findings.parts.push_back(path);
      }
    }
  });
  variables.WarnOfGuesses();
  for (std::string& warning : aside.warnings) findings.warnings.push_back(std::move(warning));
  findings.seeds = std::move(aside.seeds);
  return resources;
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
  for (const Node& part : resources.AsList()) {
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
  variables.WarnOfGuesses();

  const Node generated = ReadFunctionsAndSeeds(service, options, budget.Spare(), findings);
  if (const Node& own = document["Resources"]; generated.IsMap()) {
    const Node all =
        own.IsPresent() ? MergeTemplates(generated, own, budget, findings.tree) : generated;
    document = findings.tree.With(document, {all.Named("Resources")});
  }
  ReadStack(WithExtensions(document, findings), options, budget, findings);
}

}  // namespace dynaloop::formats
