#include "emulator/features/permissions/refusal.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "emulator/core/utf8.h"
#include "emulator/features/permissions/comparisons.h"
#include "emulator/features/permissions/matching.h"
#include "emulator/request/arn.h"
#include "emulator/wording/permissions.h"
#include "storage/text.h"

namespace dynaloop::emulator::iam {
namespace {

std::string_view NameOf(Source source) {
  if (source == Source::kIdentity) return "identity-based policy";
  return source == Source::kResource ? "resource-based policy" : "permissions boundary";
}

// The first few, each cut short.
std::string ShowTexts(std::span<const std::string> texts, std::string_view quote = "") {
  constexpr size_t kMaxShown = 12;
  constexpr size_t kMaxBytes = 400;
  std::vector<std::string> shown;
  for (const std::string& text : texts.first(std::min(texts.size(), kMaxShown)))
    shown.push_back(
        Cat(quote, text.substr(0, kMaxBytes), text.size() > kMaxBytes ? "..." : "", quote));
  if (texts.size() > kMaxShown) shown.emplace_back("...");
  return Join(shown, ", ");
}

std::vector<std::string> TextsOf(const Statement& statement, const std::vector<Term>& terms,
                                 const Keys& keys) {
  std::vector<std::string> texts;
  for (const Term& term : terms) texts.push_back(Filled(statement, term, keys));
  return texts;
}

std::string NoteOnVariables(const Statement& statement, std::span<const std::string> filled) {
  const auto has_variable = [](const std::string& text) { return text.find("${") != text.npos; };
  if (std::ranges::none_of(filled, has_variable)) return {};
  return statement.has_variables
             ? " A variable with no value matches nothing: give it one in the role's context."
             : R"( Variables need "Version": "2012-10-17" in the policy.)";
}

// "StringEquals dynamodb:Select "COUNT", and the request has "ALL_ATTRIBUTES"."
std::string ShowCondition(const Statement& statement, const Condition& condition,
                          const Keys& keys) {
  const std::vector<std::string> wanted = TextsOf(statement, condition.values, keys);
  const Keys::Values& given = *keys.Find(condition.key);
  return Cat(condition.name, " ", condition.key, " ", ShowTexts(wanted, "\""),
             ", and the request has ", given.empty() ? "no such key" : ShowTexts(given, "\""), ".",
             NoteOnVariables(statement, wanted));
}

std::string NoteOnResource(std::span<const std::string> patterns, const Question& question) {
  const ResourceArn arn = ParseArn(question.need.resource).value_or(ResourceArn());
  if (question.need.grant == "*") return R"( This action needs the resource "*".)";
  for (const std::string& text : patterns) {
    const std::optional<ResourceArn> named = ParseArn(text);
    if (!named || named->service != "dynamodb") continue;
    if (Pattern(named->resource).Matches(arn.resource)) {
      return " Only the partition, region or account differs. The role's context can set "
             "aws:RequestedRegion and aws:PrincipalAccount.";
    }
    if (!arn.part_kind.empty() && named->resource == Cat("table/", arn.table))
      return Cat(" A table's ", arn.part_kind, " has an ARN of its own.");
  }
  return {};
}

std::string WhyItMissed(const Statement& statement, const Question& question) {
  const auto& [action, resource, grant, places] = question.need;
  const Keys& keys = question.keys;
  if (CoversAction(statement, action).no()) {
    const std::string actions = ShowTexts(TextsOf(statement, statement.action.terms, keys));
    const bool enclosed = !question.doomed && !keys.Find("dynamodb:EnclosingOperation")->empty();
    return Cat(statement.action.negated ? "leaves out " : "allows only ", actions, ".",
               enclosed ? " A transaction needs the action of each of its parts." : "");
  }
  if (CoversResource(statement, resource, keys).no()) {
    const std::vector<std::string> arns = TextsOf(statement, statement.resource.terms, keys);
    if (statement.resource.negated) return Cat("leaves out ", ShowTexts(arns), ".");
    return Cat("allows the action only on ", ShowTexts(arns), ".", NoteOnVariables(statement, arns),
               NoteOnResource(arns, question));
  }
  for (const Condition& condition : statement.conditions) {
    if (Holds(statement, condition, keys).no())
      return Cat("has the condition ", ShowCondition(statement, condition, keys));
  }
  return "does not name the role as a principal.";
}

// A greater one is nearer. All zeros for a statement that has nothing to do with the request.
std::tuple<int, size_t> Nearness(const Statement& statement, const Question& question) {
  const std::string& resource = question.need.resource;
  const auto is_of_dynamodb = [](const Term& term) {
    return EqualsIgnoringCase(std::string_view(term.text).substr(0, 9), "dynamodb:");
  };
  const bool has_action = !CoversAction(statement, question.need.action).no();
  if (!statement.allows ||
      (!has_action && std::ranges::none_of(statement.action.terms, is_of_dynamodb)))
    return {0, 0};
  const bool has_resource = !CoversResource(statement, resource, question.keys).no();
  const std::string_view table = ParseArn(resource).value_or(ResourceArn()).table;
  bool has_table = has_resource;
  for (const Term& term : statement.resource.terms)
    has_table |= ParseArn(term.text).value_or(ResourceArn()).table == table;
  const auto holds = [&](const Condition& each) {
    return Holds(statement, each, question.keys).yes();
  };
  return {3 * has_table + 2 * has_action + has_resource,
          std::ranges::count_if(statement.conditions, holds)};
}

// Null if no statement is near.
const Statement* NearestIn(const Question& question, Source source) {
  std::vector<const Policy*> policies;
  if (source == Source::kBoundary) {
    policies.push_back(&*question.role.boundary);
  } else {
    for (const Policy& policy : question.role.policies) policies.push_back(&policy);
    if (question.resource_policy) policies.push_back(&*question.resource_policy);
  }
  const Statement* nearest = nullptr;
  std::tuple<int, size_t> best = {1, 0};
  for (const Policy* policy : policies) {
    for (const Statement& statement : policy->statements) {
      if (const auto nearness = Nearness(statement, question); nearness > best) {
        best = nearness;
        nearest = &statement;
      }
    }
  }
  return nearest;
}

void ExplainMissingAllow(const Question& question, Source source, std::vector<std::string>& lines) {
  const Statement* nearest = NearestIn(question, source);
  const bool in_boundary = source == Source::kBoundary;
  if (in_boundary) lines.emplace_back("Its permissions boundary does not allow that.");
  lines.push_back(nearest == nullptr ? "No statement comes near."
                                     : Cat("The nearest is ", nearest->label, ", which ",
                                           WhyItMissed(*nearest, question)));
  lines.push_back(Cat("If the request is right, add this to ",
                      in_boundary ? "the boundary" : "the role",
                      R"(: {"Effect": "Allow", "Action": ")", question.need.action,
                      R"(", "Resource": ")", question.need.grant, R"("})"));
}

}  // namespace

Status RefusalOf(const Question& question, const Decision& decision) {
  const std::string& action = question.need.action;
  const std::string_view source = NameOf(decision.source);
  std::string reason = Format(wording::kBecauseNoPolicyAllows, source, action);
  if (decision.verdict == Verdict::kUndecided)
    reason = Format(wording::kBecauseUndecided, decision.doubt);
  if (decision.verdict == Verdict::kDenied)
    reason = Format(wording::kWithExplicitDeny, decision.source == Source::kIdentity ? "an" : "a",
                    source);
  return Fail("AccessDeniedException", wording::kNotAuthorized, question.session_arn, action,
              question.need.resource, reason);
}

std::string ExplainRefusal(const Question& question, const Decision& decision) {
  const std::string what = Cat(question.need.action, " on ", question.need.resource);
  std::vector<std::string> lines = {
      Cat("The role ", question.role.name, " may not do ", what, ".")};
  if (decision.verdict == Verdict::kUndecided) {
    lines = {Cat("Whether the role ", question.role.name, " may do ", what,
                 " cannot be told here: ", decision.doubt, "."),
             "Define a role that is based on this one, and give it the context, the policy or the "
             "boundary that is missing."};
  } else if (const Statement* denying = decision.denying) {
    lines.push_back(Cat("It is denied by ", denying->label, ", and no allow outweighs a deny."));
    for (const Condition& condition : denying->conditions)
      lines.push_back(
          Cat("That has the condition ", ShowCondition(*denying, condition, question.keys)));
  } else {
    ExplainMissingAllow(question, decision.source, lines);
  }
  constexpr size_t kMaxLines = 8;
  constexpr size_t kMaxLineBytes = 4096;
  lines.resize(std::min(lines.size(), kMaxLines));
  for (std::string& line : lines) line = Printable(std::string_view(line).substr(0, kMaxLineBytes));
  return Join(lines, "\n");
}

}  // namespace dynaloop::emulator::iam
