#include "formats/terraform/policy_document.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/terraform/resource.h"
#include "formats/terraform/value.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

// A policy variable is written &{aws:username} here, since ${ is Terraform's.
Node PolicyValues(const Node& values, Context& context) {
  context.SpendOnText(values.text.size(), values.at);
  if (values.IsScalar()) {
    return context.tree.String(absl::StrReplaceAll(ToAbsl(values.text), {{"&{", "${"}}), values.at);
  }
  if (!values.IsList()) return IfSet(values);
  std::vector<Node> texts;
  for (const Node& value : values.children) texts.push_back(PolicyValues(value, context));
  return texts.size() == 1 ? texts[0] : IfSet(Tuple(std::move(texts), values.at, context));
}

using ValuesByName = std::map<std::string_view, std::vector<Node>>;

void AddValues(const Node& values, std::vector<Node>& all) {
  for (const Node& value : values.IsList() ? values.children : std::span(&values, 1)) {
    all.push_back(value);
  }
}

Node ObjectOfValues(const ValuesByName& groups, Position at, Context& context) {
  std::vector<Node> members;
  for (const auto& [name, values] : groups) {
    const Node list = Tuple(values, at, context);
    // An empty list matches nothing, so it must stay.
    members.push_back((values.empty() ? list : PolicyValues(list, context)).Named(name));
  }
  return IfSet(Object(std::move(members), at, context));
}

Node PrincipalsOf(const Node& statement, std::string_view type, Context& context) {
  ValuesByName groups;
  for (const Node& block : BlocksOf(statement, type)) {
    if (!block["type"].IsString()) return block.IsUnknown() ? block : block["type"];
    if (block["type"].text == "*") return block["type"];
    AddValues(block["identifiers"], groups[block["type"].text]);
  }
  return ObjectOfValues(groups, statement.at, context);
}

Node StatementOf(const Node& statement, Context& context) {
  if (statement.IsUnknown()) return UnknownResult(statement, context);
  const Position at = statement.at;
  std::map<std::string_view, ValuesByName> tests;
  for (const Node& block : BlocksOf(statement, "condition")) {
    for (const Node* part : {&block, &block["test"], &block["variable"]}) {
      if (part->IsUnknown()) return UnknownResult(*part, context);
    }
    AddValues(block["values"], tests[block["test"].text][block["variable"].text]);
  }
  std::vector<Node> conditions;
  for (const auto& [test, keys] : tests) {
    conditions.push_back(ObjectOfValues(keys, at, context).Named(test));
  }
  const Node effect = IfSet(statement["effect"]);
  return context.tree.Map(
      {IfSet(statement["sid"]).Named("Sid"),
       (effect.IsPresent() ? effect : context.tree.String("Allow", at)).Named("Effect"),
       PolicyValues(statement["actions"], context).Named("Action"),
       PolicyValues(statement["not_actions"], context).Named("NotAction"),
       PolicyValues(statement["resources"], context).Named("Resource"),
       PolicyValues(statement["not_resources"], context).Named("NotResource"),
       PrincipalsOf(statement, "principals", context).Named("Principal"),
       PrincipalsOf(statement, "not_principals", context).Named("NotPrincipal"),
       IfSet(Object(std::move(conditions), at, context)).Named("Condition")},
      at);
}

// A statement takes the place of an earlier one with its Sid.
void AddStatement(const Node& statement, Context& context, std::vector<Node>& statements) {
  context.Spend(1 + statements.size() / 8, statement.at);
  const Node sid = IfSet(statement["Sid"]);
  const auto same = std::ranges::find_if(statements, [&](const Node& other) {
    return sid.IsString() && other["Sid"].text == sid.text;
  });
  if (same == statements.end()) {
    statements.push_back(statement);
  } else {
    *same = statement;
  }
}

}  // namespace

Node PolicyDocumentJson(const Node& values, Context& context) {
  std::vector<Node> statements;
  const auto add_documents = [&](std::string_view argument) {
    for (const Node& text : BlocksOf(values, argument)) {
      if (!IfSet(text).IsPresent()) continue;
      const Node document = DecodeJson(text, values.at, context);
      for (const Node& statement : BlocksOf(document, "Statement")) {
        AddStatement(statement, context, statements);
      }
    }
  };
  add_documents("source_json");
  add_documents("source_policy_documents");
  for (const Node& block : BlocksOf(values, "statement")) {
    AddStatement(StatementOf(block, context), context, statements);
  }
  add_documents("override_policy_documents");
  add_documents("override_json");
  Tree& tree = context.tree;
  const Node version = IfSet(values["version"]);
  const Node document = tree.Map(
      {(version.IsPresent() ? version : tree.String("2012-10-17", values.at)).Named("Version"),
       IfSet(values["policy_id"]).Named("Id"),
       Tuple(std::move(statements), values.at, context).Named("Statement")},
      values.at);
  return EncodeJson(document, values.at, context);
}

}  // namespace dynaloop::formats::terraform
