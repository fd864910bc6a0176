#include "emulator/features/explanations/phrases.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <vector>

#include "emulator/core/utf8.h"
#include "storage/text.h"

namespace dynaloop::emulator {
namespace {

constexpr size_t kShownTextBytes = 100;
constexpr size_t kShownParts = 6;

std::string Escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return Printable(escaped);
}

// A long text keeps its start, and what is around the byte at `place`.
std::string ShowText(std::string_view text, size_t place = std::string_view::npos) {
  if (text.size() <= kShownTextBytes) return Cat("\"", Escaped(text), "\"");
  constexpr size_t kHalf = kShownTextBytes / 2;
  const size_t wanted = std::min(std::max(place, kHalf / 2) - kHalf / 2, text.size() - kHalf);
  const size_t head_end = CharacterStart(text, kHalf);
  const size_t start = std::max(head_end, CharacterStart(text, wanted));
  const size_t end = CharacterStart(text, std::max(wanted, kHalf) + kHalf);
  return Cat("\"", Escaped(text.substr(0, head_end)), start > head_end ? "..." : "",
             Escaped(text.substr(start, end - start)), end < text.size() ? "..." : "", "\" (",
             text.size(), " bytes)");
}

std::string ShowTextBeside(std::string_view text, std::string_view other) {
  return ShowText(text, static_cast<size_t>(std::ranges::mismatch(text, other).in1 - text.begin()));
}

// Joins what `show` makes of the first few of `parts`.
template <class Range, class Show>
std::string ShowFirstParts(const Range& parts, std::string_view separator, const Show& show) {
  std::string shown;
  size_t count = 0;
  for (const auto& part : parts) {
    if (count++ > 0) shown += separator;
    if (count > kShownParts || shown.size() > 2 * kShownTextBytes) return shown + "...";
    shown += show(part);
  }
  return shown;
}

std::string ShowDocumentPath(const Path& path) {
  std::string shown;
  for (const Step& step : path) {
    shown += step.is_index() ? Cat("[", step.index, "]")
                             : Cat(shown.empty() ? "" : ".", ShowName(step.name));
  }
  return shown;
}

std::string ShowKeyPart(std::string_view role, std::span<const storage::KeyAttribute> attributes) {
  return Cat("the ", role, " key ", ShowFirstParts(attributes, ", ", [](const auto& attribute) {
               return Cat(ShowName(attribute.name), " (", ShowType(attribute.type), ")");
             }));
}

}  // namespace

std::string ShowName(std::string_view name) {
  const bool plain = std::ranges::all_of(
      name, [](char c) { return absl::ascii_isalnum(c) || c == '_' || c == '-'; });
  return plain && !name.empty() && name.size() <= 255 ? std::string(name) : ShowText(name);
}

std::string ShowNames(std::span<const std::string_view> names) {
  constexpr size_t kShownNames = 12;
  std::vector<std::string> shown;
  for (const std::string_view name : names.first(std::min(names.size(), kShownNames)))
    shown.push_back(ShowName(name));
  if (names.size() == shown.size()) return Join(shown, ", ");
  return Cat(Join(shown, ", "), " and ", names.size() - shown.size(), " more");
}

std::string ShowValue(storage::Value value) {
  using enum storage::Type;
  switch (value.type) {
    case kString:
      return ShowText(value.payload);
    case kNumber:
      return std::string(value.payload);
    case kBinary:
      return "b64" + ShowText(Base64Encode(value.payload));
    case kBool:
      return value.truth() ? "true" : "false";
    case kNull:
      return "null";
    case kList:
      return Cat("[", ShowFirstParts(value.elements(), ", ", ShowValue), "]");
    case kMap:
      return Cat("{",
                 ShowFirstParts(value.attributes(), ", ",
                                [](const storage::Attribute& member) {
                                  return Cat(ShowName(member.name), ": ", ShowValue(member.value));
                                }),
                 "}");
    default:
      return Cat("<<", ShowFirstParts(value.elements(), ", ", ShowValue), ">>");
  }
}

std::string ShowValueBeside(storage::Value value, storage::Value other) {
  if (value.type != other.type) return ShowValue(value);
  if (value.type == storage::Type::kString) return ShowTextBeside(value.payload, other.payload);
  if (value.type != storage::Type::kBinary) return ShowValue(value);
  return "b64" + ShowTextBeside(Base64Encode(value.payload), Base64Encode(other.payload));
}

std::string_view ShowType(storage::Type type) {
  static constexpr std::array<std::string_view, 12> kTypes = {
      "absent",       "a string",     "a number",     "binary", "a Boolean", "null",
      "a string set", "a number set", "a binary set", "a list", "a map",     "of no type"};
  return kTypes[static_cast<size_t>(type)];
}

std::string ShowKey(const storage::KeyLayout& layout, storage::Value map) {
  std::vector<std::string> parts;
  for (const storage::KeyAttribute& attribute : layout.attributes) {
    if (const storage::Value value = map.Find(attribute.name))
      parts.push_back(Cat(ShowName(attribute.name), ": ", ShowValue(value)));
  }
  return Cat("{", Join(parts, ", "), "}");
}

std::string ShowKeySchema(const storage::KeyLayout& layout) {
  return Cat(ShowKeyPart("partition", layout.partition()), " and ",
             layout.sort().empty() ? "no sort key" : ShowKeyPart("sort", layout.sort()));
}

std::string ShowSource(const storage::Table& table, const storage::Index* index) {
  return Cat(index != nullptr ? Cat("index ", index->layout->name, " of ") : "", "table ",
             table.name);
}

std::string ShowNode(const Expression& expression, const Node& node) {
  const auto show = [&](const Node& operand) {
    const bool compound = operand.op == Op::kAnd || operand.op == Op::kOr;
    return Cat(compound ? "(" : "", ShowNode(expression, operand), compound ? ")" : "");
  };
  const std::span<const Node> operands = node.operands;
  switch (node.op) {
    case Op::kPath:
      return ShowDocumentPath(expression.PathOf(node));
    case Op::kPlaceholder:
      return Printable(expression.tree->values[node.slot]);
    case Op::kLiteral:
      return ShowValue(node.literal.view());
    case Op::kNot:
      return Cat("NOT ", show(operands[0]));
    case Op::kBetween:
      return Cat(show(operands[0]), " BETWEEN ", show(operands[1]), " AND ", show(operands[2]));
    case Op::kIn:
      return Cat(show(operands[0]), " IN (", ShowFirstParts(operands.subspan(1), ", ", show), ")");
    default:
      break;
  }
  const std::string_view spelling = Spelling(node.op);
  if (!spelling.empty() && absl::ascii_islower(spelling[0]))
    return Cat(spelling, "(", ShowFirstParts(operands, ", ", show), ")");
  return ShowFirstParts(operands, Cat(" ", spelling, " "), show);
}

std::string ShowClauses(std::span<const KeyClause> clauses) {
  std::vector<std::string> shown;
  for (const KeyClause& clause : clauses) {
    Node node = Node::Of(clause.op, Node::TopLevel(clause.attribute));
    for (const storage::Value value : {clause.value, clause.upper}) {
      if (value) node.operands.push_back(Node::Literal(storage::OwnedValue(value)));
    }
    shown.push_back(ShowNode({}, node));
  }
  return Join(shown, " AND ");
}

std::string ShowItems(int64_t count) { return Cat(count, count == 1 ? " item" : " items"); }

std::string_view SlightDifference(std::string_view a, std::string_view b) {
  if (a == b) return {};
  if (EqualsIgnoringCase(a, b)) return "only in case";
  return Trimmed(a) == Trimmed(b) ? "only in white space" : "";
}

std::string_view Namesake(storage::Value map, std::string_view name) {
  if (map.type != storage::Type::kMap) return {};
  for (const storage::Attribute& member : map.attributes()) {
    if (!SlightDifference(member.name, name).empty()) return member.name;
  }
  return {};
}

}  // namespace dynaloop::emulator
