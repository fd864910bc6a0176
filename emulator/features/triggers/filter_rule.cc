#include "emulator/features/triggers/filter_rule.h"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <string>
#include <vector>

#include "emulator/features/permissions/policy.h"
#include "storage/text.h"

namespace dynaloop::emulator::triggers {
namespace {

using storage::Type;
using storage::Value;

constexpr std::string_view kIgnoreCase = "equals-ignore-case";

// An object's only member. Its name is empty if there are more or none.
storage::Attribute OperatorOf(Value rule) {
  if (rule.type != Type::kMap || rule.Count() != 1) return {};
  return *rule.attributes().begin();
}

bool AreAll(Value operand, Type type) {
  const std::vector<Value> operands = iam::Listed(operand);
  return !operands.empty() &&
         std::ranges::count(operands, type, &Value::type) == std::ssize(operands);
}

double DoubleOf(Value number) {
  double result = 0;
  return absl::SimpleAtod(ToAbsl(number.payload), &result) ? result : 0;
}

// One comparison, or a lower bound and then an upper one.
bool IsNumericRange(Value operand) {
  const std::vector<Value> parts = iam::Listed(operand);
  const auto compares = [&](size_t at, std::string_view sign) {
    const std::string_view text = parts[at].payload;
    return parts[at].type == Type::kString && parts[at + 1].type == Type::kNumber &&
           (text == sign || (sign != "=" && text == Cat(sign, "=")));
  };
  if (parts.size() == 2) return compares(0, "=") || compares(0, "<") || compares(0, ">");
  return parts.size() == 4 && compares(0, ">") && compares(2, "<") &&
         DoubleOf(parts[1]) < DoubleOf(parts[3]);
}

bool IsInNumericRange(Value operand, double number) {
  const std::vector<Value> parts = iam::Listed(operand);
  for (size_t at = 0; at < parts.size(); at += 2) {
    const double bound = DoubleOf(parts[at + 1]);
    const char relation = number < bound ? '<' : number > bound ? '>' : '=';
    if (parts[at].payload.find(relation) == std::string_view::npos) return false;
  }
  return true;
}

// Lower case for Latin-1, Greek and Cyrillic capitals as well as ASCII's. The length is unchanged.
std::string Folded(std::string_view text) {
  std::string folded(text);
  for (size_t i = 0; i < folded.size(); ++i) {
    const auto lead = static_cast<unsigned char>(folded[i]);
    if (lead >= 'A' && lead <= 'Z') folded[i] = static_cast<char>(lead + 32);
    if ((lead & 0xE0) != 0xC0 || i + 1 == folded.size()) continue;
    int code = ((lead & 0x1F) << 6) | (folded[i + 1] & 0x3F);
    const auto within = [code](int low, int high) { return code >= low && code <= high; };
    if ((within(0xC0, 0xDE) && code != 0xD7) || within(0x391, 0x3AB) || within(0x410, 0x42F)) {
      code += 32;
    } else if (within(0x400, 0x40F)) {
      code += 80;
    }
    folded[i] = static_cast<char>(0xC0 | (code >> 6));
    folded[++i] = static_cast<char>(0x80 | (code & 0x3F));
  }
  return folded;
}

// * stands for any text, and a backslash makes the next character plain.
bool WildcardMatches(std::string_view pattern, std::string_view text) {
  std::vector<std::string> pieces(1);
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '*') {
      pieces.emplace_back();
    } else {
      pieces.back() += pattern[i] == '\\' && i + 1 < pattern.size() ? pattern[++i] : pattern[i];
    }
  }
  if (pieces.size() == 1) return text == pieces[0];
  if (!text.starts_with(pieces[0])) return false;
  text.remove_prefix(pieces[0].size());
  for (size_t i = 1; i + 1 < pieces.size(); ++i) {
    const size_t found = FindText(text, pieces[i]);
    if (found == std::string_view::npos) return false;
    text.remove_prefix(found + pieces[i].size());
  }
  return text.ends_with(pieces.back());
}

bool IsTextOperator(std::string_view name) {
  return name == "prefix" || name == "suffix" || name == "wildcard" || name == kIgnoreCase;
}

bool TextMatches(std::string_view name, Value operand, Value leaf) {
  if (leaf.type != Type::kString) return false;
  if (operand.type == Type::kMap) {
    return TextMatches(name, {Type::kString, Folded(OperatorOf(operand).value.payload)},
                       {Type::kString, Folded(leaf.payload)});
  }
  if (name == "prefix") return leaf.payload.starts_with(operand.payload);
  if (name == "suffix") return leaf.payload.ends_with(operand.payload);
  if (name == "wildcard") return WildcardMatches(operand.payload, leaf.payload);
  return Folded(leaf.payload) == Folded(operand.payload);
}

bool IsExclusion(Value operand) {
  if (AreAll(operand, Type::kString) || AreAll(operand, Type::kNumber)) return true;
  const auto [name, inner] = OperatorOf(operand);
  return IsTextOperator(name) && AreAll(inner, Type::kString);
}

bool IsExcluded(Value operand, Value leaf) {
  const storage::Attribute inner = OperatorOf(operand);
  if (inner.name.empty())
    return std::ranges::any_of(iam::Listed(operand),
                               [&](Value one) { return RuleMatches(one, leaf); });
  return std::ranges::any_of(iam::Listed(inner.value),
                             [&](Value one) { return TextMatches(inner.name, one, leaf); });
}

}  // namespace

Value MemberOf(Value object, std::string_view name) {
  Value found;
  if (object.type != Type::kMap) return found;
  for (const storage::Attribute& member : object.attributes()) {
    if (member.name == name) found = member.value;
  }
  return found;
}

std::string_view FaultOfRule(Value rule) {
  if (!IsContainer(rule.type)) return {};
  const auto [name, operand] = OperatorOf(rule);
  if (name == "exists") return operand.type == Type::kBool ? "" : "exists takes true or false.";
  if (name == "numeric") {
    return IsNumericRange(operand)
               ? ""
               : R"(numeric takes a comparison such as ["=", 1], or a range such as [">", 1, "<=", 5].)";
  }
  if (name == "anything-but") {
    return IsExclusion(operand)
               ? ""
               : "anything-but takes strings, numbers, or one operator on strings.";
  }
  if (!IsTextOperator(name)) {
    return "The operators are anything-but, equals-ignore-case, exists, numeric, prefix, suffix "
           "and "
           "wildcard, one to an object.";
  }
  const storage::Attribute inner = OperatorOf(operand);
  const bool ignores_case = (name == "prefix" || name == "suffix") && inner.name == kIgnoreCase;
  return (ignores_case ? inner.value : operand).type == Type::kString
             ? ""
             : "That operator takes one string.";
}

bool RuleMatches(Value rule, Value leaf) {
  if (rule.type == Type::kNumber)
    return leaf.type == Type::kNumber && DoubleOf(leaf) == DoubleOf(rule);
  if (rule.type != Type::kMap) return rule == leaf;
  const auto [name, operand] = OperatorOf(rule);
  if (name == "exists") return static_cast<bool>(leaf) == operand.truth();
  if (name == "numeric")
    return leaf.type == Type::kNumber && IsInNumericRange(operand, DoubleOf(leaf));
  if (name == "anything-but") return leaf && !IsExcluded(operand, leaf);
  return TextMatches(name, operand, leaf);
}

}  // namespace dynaloop::emulator::triggers
