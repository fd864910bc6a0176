#include "formats/terraform/value.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "formats/text/json_reader.h"
#include "formats/text/json_writer.h"
#include "storage/number.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

constexpr double kLargestExactNumber = 9007199254740991;

Node Decoded(const Node& node, bool has_holes, Context& context) {
  context.SpendOnText(node.key.size() + node.text.size(), node.at);
  if (node.kind == Node::Kind::kNumber) return NumberFromText(node.text, node.at, context);
  if (node.kind == Node::Kind::kBool) return context.tree.Bool(ToJson(node) == "true", node.at);
  if (node.IsString()) return has_holes ? context.FromHoles(node.text, node.at) : node;
  if (!node.IsPresent()) return Null(node.at);
  std::vector<Node> children;
  for (const Node& child : node.children) {
    if (has_holes) {
      if (Node key = context.FromHoles(child.key, child.at); key.IsUnknown()) return key;
    }
    children.push_back(Decoded(child, has_holes, context).Named(child.key));
  }
  return (node.IsMap() ? Object : Tuple)(std::move(children), node.at, context);
}

Node UnknownsAsHoles(const Node& value, Context& context) {
  if (value.IsUnknown()) return context.tree.String(context.WithHoles(value), value.at);
  if (value.children.empty()) return value;
  std::vector<Node> children;
  for (const Node& child : value.children) {
    children.push_back(UnknownsAsHoles(child, context).Named(child.key));
  }
  return context.tree.Branch(value.kind, children, value.at);
}

}  // namespace

Node Null(Position at) {
  return {.kind = Node::Kind::kNull, .weight = Tree::kNodeWeight, .at = at};
}

Node Number(double value, Position at, Context& context) {
  if (!(std::abs(value) <= kLargestExactNumber) || (value != 0 && std::abs(value) < 1e-4)) {
    return context.tree.Unknown("numbers this large or small are not worked out", at);
  }
  const std::string text = value == std::trunc(value) ? Cat(static_cast<int64_t>(value))
                                                      : absl::StrFormat("%.15g", value);
  return context.tree.Leaf(Node::Kind::kNumber, text, at);
}

Node NumberFromText(std::string_view text, Position at, Context& context) {
  const double value = AsNumber({.kind = Node::Kind::kString, .text = text}, at);
  if (text.find_first_of("eE") != text.npos || value == 0) {
    std::string plain;
    if (storage::ParseNumber(text, plain) != storage::NumberFault::kNone)
      return context.tree.Unknown("numbers that DynamoDB cannot hold are not worked out", at);
    return context.tree.Leaf(Node::Kind::kNumber, plain, at);
  }
  text.remove_prefix(text.find_first_not_of("+-0"));
  if (text.find('.') != text.npos) {
    text = text.substr(0, text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.remove_suffix(1);
  }
  return context.tree.Leaf(Node::Kind::kNumber,
                           Cat(value < 0 ? "-" : "", text.starts_with('.') ? "0" : "", text), at);
}

Node Tuple(std::vector<Node> elements, Position at, Context& context) {
  context.Spend(elements.size(), at);
  for (Node& element : elements) element.key = {};
  return context.tree.List(std::move(elements), at);
}

Node Object(std::vector<Node> members, Position at, Context& context) {
  std::map<std::string_view, Node> by_key;
  for (const Node& member : members) {
    context.SpendOnText(member.key.size(), at);
    by_key[member.key] = member;
  }
  members.clear();
  for (const auto& [key, member] : by_key) members.push_back(member);
  return context.tree.Map(std::move(members), at);
}

Node Set(std::vector<Node> elements, Position at, Context& context) {
  const bool has_text = std::ranges::any_of(elements, &Node::IsString);
  std::map<std::pair<double, std::string>, Node> in_order;
  for (Node& element : elements) {
    context.SpendOnText(element.weight, at);
    if (const Node* unknown = element.FindUnknown()) return UnknownResult(*unknown, context);
    if (has_text && element.IsScalar()) element.kind = Node::Kind::kString;
    const double number = element.kind == Node::Kind::kNumber ? AsNumber(element, at) : 0;
    in_order[{number, element.IsScalar() ? std::string(element.text) : ToJson(element)}] = element;
  }
  elements.clear();
  for (const auto& [place, element] : in_order) elements.push_back(element);
  return Typed(Tuple(std::move(elements), at, context), kSetType);
}

Node LoopKey(const Node& collection, size_t place, Position at, Context& context) {
  if (IsSet(collection)) return collection.children[place];
  if (collection.IsList()) return Number(static_cast<double>(place), at, context);
  context.SpendOnText(collection.children[place].key.size(), at);
  return context.tree.String(collection.children[place].key, at);
}

Node UnknownResult(const Node& unknown, Context& context) {
  context.SpendOnText(unknown.text.size(), unknown.at);
  return context.tree.Unknown(unknown.text, unknown.at);
}

std::string_view KindOf(const Node& value) {
  if (value.IsMap()) return "a map";
  if (value.IsList()) return IsSet(value) ? "a set" : "a list";
  if (value.IsString()) return "text";
  if (value.IsScalar()) return value.kind == Node::Kind::kBool ? "a bool" : "a number";
  return value.IsUnknown() ? "a value that is not known" : "null";
}

std::string_view AsText(const Node& value, Position at) {
  if (!value.IsScalar()) Mistake(at, Cat("expected text, not ", KindOf(value)));
  return value.text;
}

double AsNumber(const Node& value, Position at) {
  double number = 0;
  if (!value.IsScalar() || value.text.find_first_not_of("0123456789+-.eE") != value.text.npos ||
      !absl::SimpleAtod(ToAbsl(value.text), &number) || !std::isfinite(number)) {
    Mistake(at, Cat("expected a number, not ", KindOf(value)));
  }
  return number;
}

int64_t AsInteger(const Node& value, Position at) {
  const double number = AsNumber(value, at);
  if (number != std::trunc(number) || std::abs(number) > kLargestExactNumber) {
    Mistake(at, "expected a whole number of at most 15 digits");
  }
  return static_cast<int64_t>(number);
}

bool AsBool(const Node& value, Position at) {
  if (value.IsString() || value.kind == Node::Kind::kBool) {
    if (value.text == "true" || value.text == "1") return true;
    if (value.text == "false" || value.text == "0") return false;
  }
  Mistake(at, Cat("expected true or false, not ", KindOf(value)));
}

bool Equal(const Node& a, const Node& b) {
  if (!a.IsPresent() || !b.IsPresent()) return a.IsPresent() == b.IsPresent();
  if (a.kind != b.kind || a.text != b.text || a.children.size() != b.children.size()) return false;
  for (size_t i = 0; i < a.children.size(); ++i) {
    if (a.children[i].key != b.children[i].key || !Equal(a.children[i], b.children[i]))
      return false;
  }
  return true;
}

Node FromDocument(const Node& document, Context& context) {
  return Decoded(document, /*has_holes=*/false, context);
}

Node EncodeJson(const Node& value, Position at, Context& context) {
  if (value.IsUnknown()) return UnknownResult(value, context);
  context.SpendOnText(value.weight, at);
  const bool has_holes = value.FindUnknown() != nullptr;
  const std::string json =
      absl::StrReplaceAll(ToJson(has_holes ? UnknownsAsHoles(value, context) : value),
                          {{"<", "\\u003c"}, {">", "\\u003e"}, {"&", "\\u0026"}});
  return has_holes ? context.FromHoles(json, at) : context.tree.String(json, at);
}

Node DecodeJson(const Node& text, Position at, Context& context) {
  const std::string_view json = text.IsUnknown() ? context.CluesTo(text).text : AsText(text, at);
  if (json.empty() && text.IsUnknown()) return text;
  context.SpendOnText(json.size(), at);
  Node document;
  try {
    document = ParseJson(json, {at.file}, context.tree);
  } catch (const FileError& error) {
    context.NoteCaughtError();
    if (text.IsUnknown()) return text;
    const std::string_view message = error.what();
    Mistake(at, message.substr(std::min(message.size(), std::string_view(at.file).size() + 2)));
  }
  Node value = Decoded(document, text.IsUnknown(), context);
  if (!value.IsUnknown()) value.at = at;
  return value;
}

void TextBuilder::Add(std::string_view text) {
  context_.SpendOnText(text.size(), at_);
  text_ += text;
}

void TextBuilder::Add(const Node& value) {
  has_holes_ = has_holes_ || value.IsUnknown();
  Add(value.IsUnknown() ? context_.WithHoles(value) : std::string(AsText(value, at_)));
}

Node TextBuilder::Finish() const {
  return has_holes_ ? context_.FromHoles(text_, at_) : context_.tree.String(text_, at_);
}

}  // namespace dynaloop::formats::terraform
