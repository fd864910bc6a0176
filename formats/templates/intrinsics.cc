#include "formats/templates/intrinsics.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "formats/templates/table_resource.h"
#include "formats/text/json_writer.h"
#include "formats/text/spelling.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

const Node* FirstUnknownValue(const Node& values) {
  if (values.IsUnknown()) return &values;
  const auto found = std::find_if(values.children.begin(), values.children.end(),
                                  [](const Node& value) { return value.IsUnknown(); });
  return found == values.children.end() ? nullptr : &*found;
}

// CloudFormation compares text, and spells a YAML boolean in lower case.
std::string ComparedText(const Node& value) {
  if (value.kind == Node::Kind::kBool) return FoldName(value.text);
  return value.IsScalar() ? std::string(value.text) : ToJson(value);
}

// "true" or "false" for a word that YAML 1.1 reads as one, and otherwise empty.
std::string_view Yaml11Boolean(std::string_view word) {
  for (std::string_view yes : {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"}) {
    if (word == yes) return "true";
  }
  for (std::string_view no : {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"}) {
    if (word == no) return "false";
  }
  return "";
}

// A key such as `yes` is a boolean too.
const Node& TemplateMember(const Node& map, std::string_view name) {
  if (map[name].IsPresent() || (name != "true" && name != "false")) return map[name];
  for (std::string_view word : {"True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON", "False",
                                "FALSE", "no", "No", "NO", "off", "Off", "OFF"}) {
    if (Yaml11Boolean(word) == name && map[word].IsPresent()) return map[word];
  }
  return map[name];
}

// Templates test whether a parameter was given by comparing it with "".
bool IsTextAgainstNone(const Node& a, const Node& b) {
  return !a.Like().empty() && b.IsString() && b.text.empty();
}

}  // namespace

Node GivenOrUnknown(std::string_view name, std::string_view why, Position at, Findings& findings) {
  if (const auto given = findings.parameters.Find(name)) return findings.tree.String(*given, at);
  return findings.tree.Unknown(Cat(why, "; pass --parameter '", name, "=VALUE'"), at);
}

Intrinsics::Intrinsics(const Node& document, Deployment deployment, EvaluationBudget& budget,
                       Findings& findings, StackLinks* links)
    : document_(findings.tree.Map({document["Parameters"], document["Mappings"],
                                   document["Conditions"], document["Resources"]},
                                  document.at)),
      deployment_(std::move(deployment)),
      budget_(budget),
      findings_(findings),
      tree_(findings.tree),
      links_(links) {
  // A parameter that no table needs is still no mistake to pass.
  for (const Node& parameter : document["Parameters"].children) {
    budget.Spend(1, parameter.at);
    budget.SpendOnText(parameter.key.size(), parameter.at);
    findings.parameters.Find(parameter.key);
  }
}

Node Intrinsics::Evaluate(const Node& node) {
  const EvaluationBudget::Step step(budget_, node.at);
  budget_.SpendOnText(node.key.size() + node.text.size() + node.Like().size(), node.at);
  if (deployment_.substitutes_hashes && node.IsString() && node.text.find("#{") != node.text.npos) {
    return Sub(tree_.String(absl::StrReplaceAll(ToAbsl(node.text), {{"#{", "${"}}), node.at));
  }
  if (node.children.empty())
    return node.IsString() ? DynamicReferences(Scalar(node)) : Scalar(node);
  const Node& first = node.children.front();
  if (node.IsMap() && node.children.size() == 1 &&
      (first.key == "Ref" || first.key.starts_with("Fn::") ||
       (first.key == "Condition" && first.IsString()))) {
    Node value = Call(first.key, first);
    budget_.SpendOnText(value.text.size(), node.at);
    if (!value.IsUnknown()) value.at = node.at;
    return value;
  }
  std::vector<Node> children;
  for (const Node& child : node.children) {
    children.push_back(Evaluate(child).Named(ExpandKey(child.key, child.at)));
  }
  return node.IsMap() ? tree_.Map(std::move(children), node.at)
                      : tree_.List(std::move(children), node.at);
}

Node Intrinsics::EvaluateIn(std::vector<Node> loop_variables, const Node& node) {
  budget_.Spend(loop_variables.size(), node.at);
  loop_variables_.swap(loop_variables);
  const absl::Cleanup restore = [&] { loop_variables_.swap(loop_variables); };
  return Evaluate(node);
}

// CloudFormation reads YAML 1.1, in which yes, no, on and off are booleans.
Node Intrinsics::Scalar(const Node& node) {
  const bool may_be_boolean = node.kind == Node::Kind::kBool || node.is_plain;
  const std::string_view word = may_be_boolean ? Yaml11Boolean(node.text) : "";
  return word.empty() ? node : tree_.Bool(word == "true", node.at).Named(node.key);
}

Node Intrinsics::Condition(const Node& name) {
  if (name.IsUnknown()) return name.Opaque();
  budget_.SpendOnText(name.text.size(), name.at);
  if (const auto known = conditions_.find(name.text); known != conditions_.end()) {
    return known->second;
  }
  LoopedCondition condition{TemplateMember(document_["Conditions"], name.text)};
  if (!condition.definition.IsPresent()) {
    if (!looped_conditions_) {
      looped_conditions_.emplace();
      std::vector<Node> open = std::exchange(loop_variables_, {});
      const absl::Cleanup restore = [&] { loop_variables_.swap(open); };
      FindLoopedConditions(document_["Conditions"], false);
    }
    const auto looped = looped_conditions_->find(name.text);
    if (looped == looped_conditions_->end()) {
      const auto gap = looped_conditions_->find(kForEachPrefix);
      if (gap != looped_conditions_->end()) return gap->second.definition;
      return tree_.Unknown(Cat("the template has no condition ", name.text), name.at);
    }
    condition = looped->second;
  }
  const Node value = EvaluateIn(std::move(condition.loop_variables), condition.definition);
  return conditions_[name.text] = value.IsUnknown()
                                      ? value.Opaque()
                                      : tree_.Bool(FoldName(value.text) == "true", name.at);
}

// A loop over unknown values is kept under kForEachPrefix, since it may make any condition.
void Intrinsics::FindLoopedConditions(const Node& conditions, bool is_in_loop) {
  for (const Node& member : conditions.children) {
    const EvaluationBudget::Step step(budget_, member.at);
    if (!member.key.starts_with(kForEachPrefix)) {
      if (!is_in_loop) continue;
      budget_.Spend(loop_variables_.size(), member.at);
      (*looped_conditions_)[ExpandKey(member.key, member.at)] = {member, loop_variables_};
      continue;
    }
    const Node values = Evaluate(member.Element(1));
    if (values.IsUnknown()) (*looped_conditions_)[kForEachPrefix] = {values.Opaque()};
    for (const Node& value : values.children) {
      budget_.Spend(1, member.at);
      loop_variables_.push_back(value.Named(member.Element(0).text));
      FindLoopedConditions(member.Element(2), true);
      loop_variables_.pop_back();
    }
  }
}

// These functions leave some of their arguments unevaluated, or can do without some.
Node Intrinsics::Call(std::string_view function, const Node& argument) {
  if (function == "Condition") return Condition(argument);
  if (function == "Fn::Sub") return Sub(argument);
  if (function == "Fn::If" && argument.IsList() && argument.children.size() == 3) {
    const Node condition = Condition(Evaluate(argument.Element(0)));
    if (condition.IsUnknown()) return condition;
    return Evaluate(argument.Element(condition.text == "true" ? 1 : 2));
  }
  const Node values = Evaluate(argument);
  if ((function == "Fn::And" || function == "Fn::Or") && values.IsList()) {
    const bool decisive = function == "Fn::Or";
    for (const Node& value : values.children) {
      if (!value.IsUnknown() && (FoldName(value.text) == "true") == decisive) {
        return tree_.Bool(decisive, argument.at);
      }
    }
    const Node* unknown = FirstUnknownValue(values);
    return unknown != nullptr ? unknown->Opaque() : tree_.Bool(!decisive, argument.at);
  }
  if (function == "Fn::Equals" && (IsTextAgainstNone(values.Element(0), values.Element(1)) ||
                                   IsTextAgainstNone(values.Element(1), values.Element(0)))) {
    return tree_.Bool(false, argument.at);
  }
  const Node* unknown = FirstUnknownValue(values);
  return unknown != nullptr ? unknown->Opaque() : CallOnValues(function, values);
}

Node Intrinsics::CallOnValues(std::string_view function, const Node& values) {
  const Position at = values.at;
  const Node& first = values.Element(0);
  const Node& second = values.Element(1);
  if (function == "Ref" && values.IsScalar()) return Ref(values.text, at);
  if (function == "Fn::FindInMap") return FindInMap(values);
  if (function == "Fn::GetAtt" && second.IsScalar()) return GetAtt(first.text, second.text, at);
  if (const size_t dot = values.text.find('.');
      function == "Fn::GetAtt" && dot != std::string::npos) {
    return GetAtt(values.text.substr(0, dot), values.text.substr(dot + 1), at);
  }
  if (function == "Fn::ImportValue" && values.IsScalar()) {
    const Node given =
        GivenOrUnknown(values.text, Cat(values.text, " comes from another stack"), at, findings_);
    return given.IsUnknown() && links_ ? FirstPresent(links_->Export(values.text), given) : given;
  }
  if (function == "Fn::GetStackOutput" && values["StackName"].IsScalar() &&
      values["OutputName"].IsScalar()) {
    return StackOutput(values);
  }
  if (function == "Fn::Equals" && values.IsList()) {
    budget_.SpendOnText(values.weight, at);
    return tree_.Bool(ComparedText(first) == ComparedText(second), at);
  }
  if (function == "Fn::Not" && first.IsScalar()) {
    return tree_.Bool(FoldName(first.text) != "true", at);
  }
  if (function == "Fn::Join" && first.IsScalar() && second.IsList())
    return Join(first.text, second);
  if (function == "Fn::Split" && !first.text.empty() && second.IsScalar()) {
    return Split(second.text, first.text, false, at);
  }
  if (function == "Fn::Select" && second.IsList()) {
    size_t index = second.children.size();
    std::from_chars(first.text.data(), first.text.data() + first.text.size(), index);
    if (index < second.children.size()) return second.children[index];
    return tree_.Unknown(Cat("Fn::Select finds no element ", first.text), at);
  }
  if (function == "Fn::Length" && values.IsList()) {
    return tree_.Leaf(Node::Kind::kNumber, Cat(values.children.size()), at);
  }
  if (function == "Fn::Base64" && values.IsScalar()) {
    return tree_.String(Base64Encode(values.text), at);
  }
  if (function == "Fn::ToJsonString") {
    budget_.SpendOnText(values.weight, at);
    const Node* unknown = values.FindUnknown();
    return unknown != nullptr ? unknown->Opaque() : tree_.String(ToJson(values), at);
  }
  return tree_.Unknown(Cat(function, " is not supported, or not with these arguments"), at);
}

Node Intrinsics::Ref(std::string_view name, Position at) {
  for (size_t i = loop_variables_.size(); i-- > 0;) {
    if (loop_variables_[i].key == name) return loop_variables_[i];
  }
  if (name == "AWS::NoValue") return {};
  if (const std::optional<std::string> value = PseudoParameter(name)) {
    return tree_.String(*value, at);
  }
  if (const Node& parameter = document_["Parameters"][name]; parameter.IsPresent()) {
    return Parameter(parameter, at);
  }
  if (const Node table = links_ ? links_->TableName(name, at) : Node{}; table.IsPresent()) {
    return table;
  }
  const Node& resource = document_["Resources"][name];
  if (IsTableType(resource["Type"].text)) {
    const Node table_name = Evaluate(resource["Properties"]["TableName"]);
    return table_name.IsPresent() ? table_name : tree_.String(name, at);
  }
  const Node given =
      GivenOrUnknown(name,
                     resource.IsPresent() ? Cat(name, " has a value only once it is deployed")
                                          : Cat("the template has no parameter ", name),
                     at, findings_);
  return links_ ? FirstPresent(links_->Attribute(name, "", given), given) : given;
}

std::optional<std::string> Intrinsics::PseudoParameter(std::string_view name) {
  if (!name.starts_with("AWS::")) return std::nullopt;
  if (const auto given = findings_.parameters.Find(name)) return std::string(*given);
  if (name == "AWS::Region") return deployment_.region;
  if (name == "AWS::AccountId") return deployment_.account;
  if (name == "AWS::StackName") return deployment_.stack_name;
  if (name == "AWS::Partition") return "aws";
  if (name == "AWS::URLSuffix") return "amazonaws.com";
  if (name != "AWS::StackId") return std::nullopt;
  return Cat("arn:aws:cloudformation:", *PseudoParameter("AWS::Region"), ":",
             *PseudoParameter("AWS::AccountId"), ":stack/", *PseudoParameter("AWS::StackName"),
             "/00000000-0000-0000-0000-000000000000");
}

Node Intrinsics::Parameter(const Node& declaration, Position at) {
  const std::string_view name = declaration.key;
  const std::string_view type = declaration["Type"].text;
  Node value = links_ ? links_->Argument(name) : deployment_.arguments[name];
  if (!value.IsPresent()) {
    // The default of such a parameter is where to look in Parameter Store, not the value.
    const bool is_stored = type.starts_with("AWS::SSM::Parameter::Value");
    value = GivenOrUnknown(
        name, Cat("the parameter ", name, is_stored ? " is in Parameter Store" : " has no default"),
        at, findings_);
    if (value.IsUnknown() && !is_stored && declaration["Default"].IsPresent()) {
      value = Scalar(declaration["Default"]);
    }
  }
  budget_.SpendOnText(declaration["AllowedValues"].weight + type.size() + value.weight, at);
  if (type == "CommaDelimitedList" || type.find("List<") != type.npos) {
    return value.IsScalar() ? Split(value.text, ",", true, at) : value.Opaque();
  }
  const auto allowed = declaration["AllowedValues"].children;
  if (!value.IsScalar() || allowed.empty()) return value;
  const std::string text = ComparedText(value);
  for (const Node& other : allowed) {
    if (ComparedText(Scalar(other)) == text) return value;
  }
  // It is given as the template spells it: yes, for true.
  for (const Node& other : allowed) {
    if (other.text == text) return Scalar(other);
  }
  return tree_.Unknown(Cat("the parameter ", name, " is \"", value.text, "\" but must be one of ",
                           ToJson(declaration["AllowedValues"])),
                       at);
}

Node Intrinsics::GetAtt(std::string_view resource, std::string_view attribute, Position at) {
  if (attribute == "Arn" && (IsTableType(document_["Resources"][resource]["Type"].text) ||
                             (links_ && links_->TableName(resource, at).IsPresent()))) {
    const Node name = Ref(resource, at);
    if (name.IsUnknown()) return name.Opaque();
    return tree_.String(Cat("arn:aws:dynamodb:", *PseudoParameter("AWS::Region"), ":",
                            *PseudoParameter("AWS::AccountId"), ":table/", name.text),
                        at);
  }
  const std::string name = Cat(resource, ".", attribute);
  const Node given =
      GivenOrUnknown(name, Cat(name, " has a value only once it is deployed"), at, findings_);
  if (links_) return FirstPresent(links_->Attribute(resource, attribute, given), given);
  return given.IsUnknown() && attribute == "Arn" ? FirstPresent(RoleArn(resource, at), given)
                                                 : given;
}

// So that a table's own policy can name a role. Like a table, a role with no name takes its logical
// id. Missing if `resource` is no role.
Node Intrinsics::RoleArn(std::string_view resource, Position at) {
  const Node& resources = document_["Resources"];
  const Node& owner =
      resources[resource.ends_with("Role") ? resource.substr(0, resource.rfind("Role")) : ""];
  if (resources[resource]["Type"].text != "AWS::IAM::Role" &&
      owner["Type"].text != "AWS::Serverless::Function") {
    return {};
  }
  const Node name = Evaluate(resources[resource]["Properties"]["RoleName"]);
  if (name.IsUnknown()) return {};
  return tree_.String(Cat("arn:aws:iam::", *PseudoParameter("AWS::AccountId"), ":role/",
                          name.IsPresent() ? name.text : resource),
                      at);
}

Node Intrinsics::StackOutput(const Node& values) {
  const std::string_view stack = values["StackName"].text;
  const std::string_view output = values["OutputName"].text;
  const std::string name = Cat(stack, ".", output);
  const Node given =
      GivenOrUnknown(name, Cat(name, " comes from another stack"), values.at, findings_);
  return given.IsUnknown() && links_ ? FirstPresent(links_->Output(stack, output), given) : given;
}

Node Intrinsics::FindInMap(const Node& values) {
  const Node* found = &document_["Mappings"];
  for (size_t level = 0; level < 3; ++level) {
    found = &TemplateMember(*found, values.Element(level).text);
  }
  if (found->IsPresent()) return Evaluate(*found);
  // A default of AWS::NoValue has left an empty map.
  if (values.Element(3).IsMap()) return values.Element(3)["DefaultValue"];
  return tree_.Unknown(Cat("Mappings has no ", values.Element(0).text, ".", values.Element(1).text,
                           ".", values.Element(2).text),
                       values.at);
}

}  // namespace dynaloop::formats
