#include "emulator/features/permissions/matching.h"

#include <absl/strings/ascii.h>

#include <optional>
#include <vector>

#include "emulator/features/permissions/comparisons.h"
#include "emulator/wording/permissions.h"
#include "storage/text.h"

namespace dynaloop::emulator::iam {
namespace {

// Variables could otherwise multiply a policy's length by a request's.
constexpr size_t kMaxFilledBytes = 65'536;

struct Expansion {
  Pattern pattern;
  // No if a variable has no value, and so the term matches nothing.
  Truth whole{true};
};

// What stands between ${ and }: a key, with perhaps a comma and a 'default'.
Truth ReadVariable(std::string_view variable, const Keys& keys, std::string_view& value) {
  value = variable;
  if (variable == "*" || variable == "?" || variable == "$") return Truth(true);
  const size_t comma = variable.find(',');
  const std::string_view key = Trimmed(variable.substr(0, comma));
  const Keys::Values* values = keys.Find(key);
  if (values == nullptr) return Truth::Unknown(Format(wording::kKeyIsUnknown, key));
  // A key with several values cannot be a variable.
  if (values->size() == 1) value = values->front();
  if (!values->empty() || comma == variable.npos) return Truth(values->size() == 1);
  const std::string_view quoted = Trimmed(variable.substr(comma + 1));
  if (quoted.size() < 2 || !quoted.starts_with('\'') || !quoted.ends_with('\''))
    return Truth(false);
  value = quoted.substr(1, quoted.size() - 2);
  return Truth(true);
}

Expansion Expand(const Statement& statement, std::string_view text, const Keys& keys) {
  Expansion expansion;
  for (size_t filled = 0; statement.has_variables;) {
    const size_t start = text.find("${");
    const size_t end = text.find('}', start);
    if (end == text.npos) break;
    expansion.pattern.AddWritten(text.substr(0, start));
    std::string_view value;
    Truth found = ReadVariable(text.substr(start + 2, end - start - 2), keys, value);
    if (filled += value.size(); filled > kMaxFilledBytes)
      found = Truth::Unknown(Format(wording::kVariablesAreTooLong, kMaxFilledBytes));
    expansion.pattern.AddLiteral(found.yes() ? value : text.substr(start, end + 1 - start));
    expansion.whole &= std::move(found);
    text.remove_prefix(end + 1);
  }
  expansion.pattern.AddWritten(text);
  return expansion;
}

// A term of which a part is missing can still be ruled out by the rest.
Truth MightMatch(const Term& term, const Pattern& like, std::string_view text) {
  return like.Matches(text) ? Truth::Unknown(term.doubt) : Truth(false);
}

Truth TestValue(const Condition& condition, const std::vector<Expansion>& wanted,
                std::string_view given) {
  Truth matches(false);
  for (const auto& [pattern, whole] : wanted)
    matches |= whole.yes() ? Truth(Compare(condition, given, pattern)) : whole;
  return condition.negated ? !matches : matches;
}

}  // namespace

Truth CoversAction(const Statement& statement, std::string_view action) {
  const std::string lower = absl::AsciiStrToLower(ToAbsl(action));
  Truth covers(false);
  for (const Term& term : statement.action.terms) {
    const Pattern pattern(absl::AsciiStrToLower(term.text));
    covers |= term.doubt.empty() ? Truth(pattern.Matches(lower)) : MightMatch(term, pattern, lower);
    if (covers.yes()) break;
  }
  return statement.action.negated ? !covers : covers;
}

Truth CoversResource(const Statement& statement, std::string_view arn, const Keys& keys) {
  Truth covers(false);
  for (const Term& term : statement.resource.terms) {
    if (!term.doubt.empty()) {
      covers |= MightMatch(term, Pattern(term.text), arn);
      continue;
    }
    const auto [pattern, whole] = Expand(statement, term.text, keys);
    if (whole.unknown()) {
      const std::string_view known = std::string_view(term.text).substr(0, term.text.find("${"));
      if (Pattern(Cat(known, "*")).Matches(arn)) covers |= whole;
    } else {
      covers |= Truth(whole.yes() && pattern.MatchesArn(arn));
    }
  }
  return statement.resource.negated ? !covers : covers;
}

Truth Holds(const Statement& statement, const Condition& condition, const Keys& keys) {
  const Keys::Values* values = keys.Find(condition.key);
  if (values == nullptr) return Truth::Unknown(Format(wording::kKeyIsUnknown, condition.key));
  std::vector<Expansion> wanted;
  for (const Term& term : condition.values) {
    wanted.push_back(term.doubt.empty() ? Expand(statement, term.text, keys)
                                        : Expansion{.whole = Truth::Unknown(term.doubt)});
  }
  if (condition.comparison == Comparison::kNull)
    return TestValue(condition, wanted, values->empty() ? "true" : "false");
  if (values->empty()) {
    // ForAnyValue fails for an absent key even with IfExists.
    if (condition.quantifier != Quantifier::kNone)
      return Truth(condition.quantifier == Quantifier::kAll);
    return Truth(condition.if_exists || condition.negated);
  }

  Truth all(true);
  Truth any(false);
  for (const std::string& value : *values) {
    const Truth passes = TestValue(condition, wanted, value);
    all &= passes;
    any |= passes;
  }
  if (condition.quantifier == Quantifier::kAny) return any;
  if (condition.quantifier == Quantifier::kAll || all.yes() || all.unknown() || any.no())
    return all;
  // AWS does not say what an operator for one value makes of several.
  return Truth::Unknown(Format(wording::kKeyHasSeveralValues, condition.key, condition.name));
}

std::string Filled(const Statement& statement, const Term& term, const Keys& keys) {
  return Expand(statement, term.text, keys).pattern.Text();
}

}  // namespace dynaloop::emulator::iam
