// Terraform's values, as nodes. A map's members are in order of key, as Terraform goes through
// them. A value of the wrong kind is thrown as ExpressionError.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/terraform/context.h"
#include "formats/text/node.h"

namespace dynaloop::formats::terraform {

// The `text` of a list or map that is no mere tuple or object. It equals neither of those.
inline constexpr std::string_view kListType = "list";
inline constexpr std::string_view kSetType = "set";
inline constexpr std::string_view kMapType = "map";

inline bool IsSet(const Node& value) { return value.IsList() && value.text == kSetType; }
inline Node Typed(Node value, std::string_view type) {
  value.text = type;
  return value;
}

Node Null(Position at);
// A fraction is rounded to 15 digits. Unknown if it is too large or too small for that.
Node Number(double value, Position at, Context& context);
// Keeps every digit.
Node NumberFromText(std::string_view text, Position at, Context& context);
Node Tuple(std::vector<Node> elements, Position at, Context& context);
// Of members with one key, the last stays.
Node Object(std::vector<Node> members, Position at, Context& context);
// Unknown if an element is.
Node Set(std::vector<Node> elements, Position at, Context& context);
// What is worked out from an unknown value: unknown for the same reason, but without its clues.
Node UnknownResult(const Node& unknown, Context& context);

// The key of the element at `place`, as a loop sees it.
Node LoopKey(const Node& collection, size_t place, Position at, Context& context);

// These convert as Terraform does: "1" is a number too, and true is text too.
std::string_view AsText(const Node& value, Position at);
double AsNumber(const Node& value, Position at);
int64_t AsInteger(const Node& value, Position at);
bool AsBool(const Node& value, Position at);
// Such as "a list", for messages.
std::string_view KindOf(const Node& value);

// REQUIRES: nothing in either is unknown.
bool Equal(const Node& a, const Node& b);

// The value of what a JSON or YAML reader gave.
Node FromDocument(const Node& document, Context& context);
// These two keep what is known of a value that is partly unknown.
Node EncodeJson(const Node& value, Position at, Context& context);
Node DecodeJson(const Node& text, Position at, Context& context);

// Joins texts, of which some may be unknown.
class TextBuilder {
 public:
  TextBuilder(Context& context, Position at) : context_(context), at_(at) {}

  void Add(std::string_view text);
  void Add(const Node& value);
  Node Finish() const;

 private:
  Context& context_;
  Position at_;
  std::string text_;
  bool has_holes_ = false;
};

}  // namespace dynaloop::formats::terraform
