// The members of Intrinsics that put text together and take it apart.

#include <absl/strings/ascii.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/templates/intrinsics.h"
#include "storage/text.h"

namespace dynaloop::formats {

Node Intrinsics::Sub(const Node& argument) {
  const Position at = argument.at;
  const Node& given = argument.IsList() ? argument.Element(0) : argument;
  const Node pattern = given.IsScalar() ? given : Evaluate(given);
  if (pattern.IsUnknown()) return pattern.Opaque();
  budget_.SpendOnText(pattern.text.size(), at);
  PartialText partial;
  std::string& text = partial.text;
  std::string_view rest = pattern.text;
  while (true) {
    const size_t open = rest.find("${");
    const size_t close = rest.find('}', open);
    if (close == rest.npos) break;
    const std::string_view name = rest.substr(open + 2, close - open - 2);
    Append(rest.substr(0, open), text, at);
    rest.remove_prefix(close + 1);
    if (name.starts_with('!')) {
      Append(Cat("${", name.substr(1), "}"), text, at);
      continue;
    }
    const Node& variable = argument.Element(1)[name];
    const size_t dot = name.find('.');
    const Node value = variable.IsPresent() ? Evaluate(variable)
                       : dot == name.npos   ? Ref(name, at)
                                            : GetAtt(name.substr(0, dot), name.substr(dot + 1), at);
    AppendValue(value, partial, at);
  }
  Append(rest, text, at);
  return Finish(partial, at);
}

Node Intrinsics::Join(std::string_view separator, const Node& parts) {
  PartialText partial;
  for (const Node& part : parts.children) {
    Append(&part == parts.children.data() ? "" : separator, partial.text, parts.at);
    AppendValue(part, partial, parts.at);
  }
  return Finish(partial, parts.at);
}

Node Intrinsics::Split(std::string_view text, std::string_view delimiter, bool trim, Position at) {
  std::vector<Node> parts;
  while (true) {
    budget_.Spend(1, at);
    const size_t end = FindText(text, delimiter);
    std::string_view part = text.substr(0, end);
    while (trim && part.starts_with(' ')) part.remove_prefix(1);
    while (trim && part.ends_with(' ')) part.remove_suffix(1);
    parts.push_back(tree_.String(part, at));
    if (end == text.npos) return tree_.List(std::move(parts), at);
    text.remove_prefix(end + delimiter.size());
  }
}

// Replaces each {{resolve:SERVICE:NAME}} with the parameter NAME.
Node Intrinsics::DynamicReferences(const Node& text) {
  constexpr std::string_view kStart = "{{resolve:";
  std::string resolved;
  std::string_view rest = text.text;
  while (true) {
    const size_t open = rest.find(kStart);
    const size_t close = rest.find("}}", open);
    if (close == rest.npos) break;
    std::string_view name = rest.substr(open + kStart.size(), close - open - kStart.size());
    name.remove_prefix(name.find(':') + 1);
    const Node value = GivenOrUnknown(name, Cat(name, " is stored in AWS"), text.at, findings_);
    if (value.IsUnknown()) return value;
    Append(Cat(rest.substr(0, open), value.text), resolved, text.at);
    rest.remove_prefix(close + 2);
  }
  return rest.size() == text.text.size() ? text : tree_.String(Cat(resolved, rest), text.at);
}

std::string_view Intrinsics::ExpandKey(std::string_view key, Position at) {
  for (const Node& variable : loop_variables_) {
    budget_.Spend(1, at);
    budget_.SpendOnText(key.size() + variable.key.size() + variable.text.size(), at);
    if (key.find('{') == key.npos) break;
    std::string alphanumeric(variable.text);
    std::erase_if(alphanumeric,
                  [](char c) { return absl::ascii_ispunct(c) || absl::ascii_isspace(c); });
    for (const bool as_is : {true, false}) {
      const std::string marker = Cat(as_is ? "${" : "&{", variable.key, "}");
      std::string expanded;
      for (size_t start = FindText(key, marker); start != key.npos; start = FindText(key, marker)) {
        Append(Cat(key.substr(0, start), as_is ? variable.text : alphanumeric), expanded, at);
        key.remove_prefix(start + marker.size());
      }
      if (!expanded.empty()) key = tree_.String(Cat(expanded, key), at).text;
    }
  }
  return key;
}

void Intrinsics::Append(std::string_view piece, std::string& text, Position at) {
  budget_.Spend(1, at);
  budget_.SpendOnText(piece.size(), at);
  text += piece;
}

void Intrinsics::AppendValue(const Node& value, PartialText& text, Position at) {
  if (value.IsList() || value.IsMap())
    return AppendValue(tree_.Unknown("Fn::Sub and Fn::Join take only text", at), text, at);
  if (!value.IsUnknown()) return Append(value.text, text.text, at);
  if (!text.first_unknown.IsPresent()) text.first_unknown = value;
  Append(value.Like().empty() ? "*" : value.Like(), text.text, at);
}

Node Intrinsics::Finish(const PartialText& text, Position at) {
  const Node& unknown = text.first_unknown;
  const Node whole = DynamicReferences(tree_.String(text.text, at));
  if (!unknown.IsPresent()) return whole;
  return tree_.UnknownLike(unknown.text, whole.IsUnknown() ? "" : whole.text, unknown.at);
}

}  // namespace dynaloop::formats
