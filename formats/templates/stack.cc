#include "formats/templates/stack.h"

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/table_properties.h"
#include "formats/templates/table_resource.h"
#include "formats/text/spelling.h"
#include "port/path.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

namespace fs = std::filesystem;

constexpr size_t kStepsForEachResource = 20;

class StackReader {
 public:
  StackReader(const Node& document, const StackOptions& options, EvaluationBudget& budget,
              Findings& findings)
      : document_(document),
        options_(options),
        budget_(budget),
        findings_(findings),
        tree_(findings.tree),
        intrinsics_(document, options.deployment, budget, findings),
        kept_(*findings.stacks.emplace_back(std::make_shared<TemplateStack>())) {
    kept_ = {document, {options.deployment, options.qualifier, {}, options.function_keys}};
    kept_.starts_input = findings.stacks.size() == 1;
  }

  void ReadResources(const Node& resources) {
    if (resources.IsUnknown()) resources.at.Fail("Resources", resources.text);
    if (resources.IsPresent() && !resources.IsMap()) {
      resources.at.Fail("", "Resources must be a map");
    }
    for (const Node& resource : resources.children) {
      const EvaluationBudget::Step step(budget_, resource.at);
      const std::string_view id = intrinsics_.ExpandKey(resource.key, resource.at);
      const std::string_view type = resource["Type"].text;
      budget_.Spend(kStepsForEachResource + resource.children.size(), resource.at);
      budget_.SpendOnText(id.size() + type.size() + resource.text.size(), resource.at);
      if (id.starts_with(kForEachPrefix)) {
        ReadLoop(resource);
        continue;
      }
      budget_.Spend(intrinsics_.LoopVariables().size(), resource.at);
      // A function or role keeps copies of these.
      budget_.SpendOnText(options_.qualifier.size() + options_.deployment.region.size() +
                              options_.deployment.account.size(),
                          resource.at);
      kept_.resources.push_back({id, resource, intrinsics_.LoopVariables()});
      if (resource.IsUnknown()) {
        findings_.warnings.push_back(resource.at.Describe(id, Cat("skipped: ", resource.text)));
      } else if (id == "Fn::Transform") {
        findings_.warnings.push_back(resource.at.Describe(id, "skipped: macros are not run"));
      } else if (IsTableType(type)) {
        if (IsCreated(resource, id)) ReadTable(resource, id);
      } else if (type == "AWS::CloudFormation::Stack" || type == "AWS::Serverless::Application") {
        ReadNestedStack(resource, id);
      } else {
        RefuseMistypedTable(resource, id);
      }
    }
  }

 private:
  bool IsCreated(const Node& resource, std::string_view id) {
    if (!resource["Condition"].IsPresent()) return true;
    const Node condition = intrinsics_.Condition(intrinsics_.Evaluate(resource["Condition"]));
    if (condition.IsUnknown()) condition.at.Fail(id, Cat("Condition: ", condition.text));
    return condition.text == "true";
  }

  void ReadLoop(const Node& loop) {
    const Node values = intrinsics_.Evaluate(loop.Element(1));
    if (values.IsUnknown()) {
      findings_.warnings.push_back(values.at.Describe(loop.key, Cat("skipped: ", values.text)));
    }
    for (const Node& value : values.children) {
      const EvaluationBudget::Step step(budget_, loop.at);
      intrinsics_.LoopVariables().push_back(value.Named(loop.Element(0).text));
      ReadResources(loop.Element(2));
      intrinsics_.LoopVariables().pop_back();
    }
  }

  void ReadTable(const Node& resource, std::string_view id) {
    constexpr size_t kStepsForEachTable = 200;
    budget_.Spend(kStepsForEachTable, resource.at);
    budget_.SpendOnText(options_.qualifier.size(), resource.at);
    RefuseStrayProperties(resource, id);
    const std::string_view type = resource["Type"].text;
    Node properties = intrinsics_.Evaluate(resource["Properties"]);
    if (properties.IsUnknown()) properties.at.Fail(id, properties.text);
    if (properties.IsPresent() && !properties.IsMap()) {
      properties.at.Fail(id, "Properties must be a map");
    }
    if (const Node& source = properties["GlobalTableSourceArn"];
        source.IsPresent() && !properties["KeySchema"].IsPresent()) {
      findings_.warnings.push_back(resource.at.Describe(
          id, Cat("skipped: it is a replica of ", source.IsString() ? source.text : "another table",
                  "; load the template that defines that table")));
      return;
    }
    properties.at = resource.at;
    std::vector<Node> defaults;
    if (type == "AWS::Serverless::SimpleTable" && !properties["SSESpecification"].IsPresent()) {
      const Node& encryption = document_["Globals"]["SimpleTable"]["SSESpecification"];
      defaults.push_back(intrinsics_.Evaluate(encryption).Named("SSESpecification"));
    }
    const bool is_named = properties["TableName"].IsPresent();
    if (!is_named) defaults.push_back(tree_.String(id, resource.at).Named("TableName"));
    const std::string_view region = intrinsics_.Ref("AWS::Region", resource.at).text;
    const Node table = AsPlainTable(type, tree_.With(properties, defaults), region, id, tree_);
    findings_.tables.push_back({ConformTable(table, id, findings_), std::string(id),
                                is_named ? "" : Cat(options_.qualifier, "-", id)});
    findings_.tables.back().stack = options_.qualifier;
  }

  // Empty if the template is not on this machine.
  port::Path LocalTemplate(const Node& resource) {
    const Node& properties = resource["Properties"];
    const Node url = intrinsics_.Evaluate(
        properties[properties["Location"].IsPresent() ? "Location" : "TemplateURL"]);
    const port::Path folder = port::Path(document_.at.file).parent_path();
    const auto asset = options_.assets.find(port::Path(url.text).filename().string());
    for (const port::Path& path : {asset == options_.assets.end() ? port::Path() : asset->second,
                                   folder / resource["Metadata"]["aws:asset:path"].text,
                                   url.IsString() ? folder / url.text : port::Path()}) {
      std::error_code ignored;
      if (fs::is_regular_file(path, ignored)) return path.lexically_normal();
    }
    return {};
  }

  void ReadNestedStack(const Node& resource, std::string_view id) {
    constexpr size_t kStepsForEachStack = 100;
    budget_.Spend(kStepsForEachStack + options_.assets.size() + options_.function_keys.size(),
                  resource.at);
    budget_.SpendOnText(resource["Metadata"].weight + options_.qualifier.size() +
                            options_.deployment.stack_name.size(),
                        resource.at);
    const port::Path path = LocalTemplate(resource);
    if (path.empty()) {
      findings_.warnings.push_back(
          resource.at.Describe(id, "skipped: the nested template is not a local file"));
      return;
    }
    findings_.parts.push_back(path);
    const Node& condition = resource["Condition"];
    const Node created =
        condition.IsPresent() ? intrinsics_.Condition(intrinsics_.Evaluate(condition)) : Node{};
    if (created.text == "false") return;

    StackOptions nested = options_;
    nested.function_keys.clear();
    nested.deployment.substitutes_hashes = false;
    nested.qualifier += Cat("-", id);
    nested.deployment.stack_name += Cat("-", id);
    nested.deployment.arguments = intrinsics_.Evaluate(resource["Properties"]["Parameters"]);
    const Node& document = budget_.Include(path, resource.at, tree_);
    const size_t tables_before = findings_.tables.size();
    const size_t stacks_before = findings_.stacks.size();
    ReadStack(document, nested, budget_, findings_);
    kept_.resources.back().nested = findings_.stacks[stacks_before].get();
    // A condition that cannot be decided matters only if tables depend on it.
    if (findings_.tables.size() > tables_before) IsCreated(resource, id);
  }

  const Node& document_;
  const StackOptions& options_;
  EvaluationBudget& budget_;
  Findings& findings_;
  Tree& tree_;
  Intrinsics intrinsics_;
  TemplateStack& kept_;
};

bool HoldsResources(const Node& map) {
  return map.IsMap() &&
         std::any_of(map.children.begin(), map.children.end(), [](const Node& resource) {
           return resource["Type"].text.find("::") != std::string_view::npos ||
                  resource["Properties"]["KeySchema"].IsList() ||
                  resource.key.starts_with(kForEachPrefix);
         });
}

}  // namespace

bool IsTemplate(const Node& document) {
  return document["AWSTemplateFormatVersion"].IsPresent() ||
         std::any_of(document.children.begin(), document.children.end(), [](const Node& section) {
           return IsMisspellingOf(section.key, "Resources") && HoldsResources(section);
         });
}

void ReadTemplate(const Node& document, Findings& findings) {
  if (!document.IsMap()) document.at.Fail("", "more follows the template");
  for (const Node& section : document.children) {
    if (section.key != "Resources" && IsMisspellingOf(section.key, "Resources")) {
      section.at.Fail("", Cat("a template has no ", section.key, "; did you mean Resources?"));
    }
    if (IsTableType(section["Type"].text)) {
      section.at.Fail(section.key, "the table is not under Resources");
    }
  }
  StackOptions options;
  // SAM calls every template "template", so there the folder is what has a name.
  const port::Path file = port::Absolute(document.at.file).lexically_normal();
  const port::Path name = file.stem() == "template" ? file.parent_path().filename() : file.stem();
  options.qualifier = QualifierOf(name.string());
  EvaluationBudget budget;
  ReadStack(document, options, budget, findings);
}

void ReadStack(const Node& document, const StackOptions& options, EvaluationBudget& budget,
               Findings& findings) {
  const EvaluationBudget::Step step(budget, document.at);
  StackReader(document, options, budget, findings).ReadResources(document["Resources"]);
}

}  // namespace dynaloop::formats
