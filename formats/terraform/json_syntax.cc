#include "formats/terraform/json_syntax.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/terraform/parser.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

// What a string holds.
enum class Strings { kTemplates, kExpressions, kPlainText };

Expression ExpressionOfString(std::string_view text, Position at, Strings strings,
                              Context& context) {
  if (strings == Strings::kPlainText)
    return {.kind = Expression::Kind::kString, .at = at, .text = text};
  Parser parser(text, at, Parser::Lines::kNotCounted, context);
  return strings == Strings::kTemplates ? parser.ReadTemplate() : parser.ReadExpression();
}

Expression ExpressionOfJson(const Node& node, Strings strings, Context& context) {
  using Kind = Expression::Kind;
  context.CountSyntax(node.at);
  if (node.IsString()) return ExpressionOfString(node.text, node.at, strings, context);
  Expression value{.kind = node.IsMap()                       ? Kind::kObject
                           : node.IsList()                    ? Kind::kTuple
                           : node.kind == Node::Kind::kNumber ? Kind::kNumber
                           : node.kind == Node::Kind::kBool   ? Kind::kBool
                                                              : Kind::kNull,
                   .at = node.at,
                   .text = node.text};
  for (const Node& child : node.children) {
    if (node.IsMap())
      value.parts.push_back(ExpressionOfString(child.key, child.at, strings, context));
    value.parts.push_back(ExpressionOfJson(child, strings, context));
  }
  return value;
}

Strings StringsOf(std::string_view type, std::string_view name) {
  if (type == "variable") return name == "type" ? Strings::kExpressions : Strings::kPlainText;
  const bool is_reference = (name == "provider" && type == "resource") ||
                            (name == "providers" && type == "module") ||
                            (name == "iterator" && type == "dynamic");
  return is_reference ? Strings::kExpressions : Strings::kTemplates;
}

bool HoldsDynamicBlock(const Node& node) {
  return std::ranges::any_of(node.children, [](const Node& child) {
    return (child.key == "dynamic" && !child.children.empty()) || HoldsDynamicBlock(child);
  });
}

// `block` has the labels that were found on the way to `node`.
void AddJsonBlocks(const Node& node, Block block, size_t labels, Context& context,
                   std::vector<Block>& blocks) {
  const Context::Level level(context, node.at);
  if (!node.IsMap() && !node.IsList()) node.at.Fail(block.type, "expected an object");
  if (node.IsList() || block.labels.size() < labels) {
    for (const Node& child : node.children) {
      if (child.key == "//") continue;
      Block inner = block;
      if (node.IsMap()) inner.labels.push_back(child.key);
      AddJsonBlocks(child, std::move(inner), labels, context, blocks);
    }
    return;
  }
  block.at = node.at;
  const bool may_nest = block.type != "locals" && block.type != "variable" &&
                        block.type != "output" && block.type != "module";
  for (const Node& member : node.children) {
    if (member.key == "//") continue;
    const bool is_block = block.type == "dynamic"
                              ? member.key == "content"
                              : member.key == "dynamic" || HoldsDynamicBlock(member);
    const bool is_lifecycle = member.key == "lifecycle" && (may_nest || block.type == "module") &&
                              (member.IsList() ? member.Element(0) : member)["enabled"].IsPresent();
    if (is_lifecycle || (may_nest && is_block)) {
      AddJsonBlocks(member, {member.key}, member.key == "dynamic" ? 1 : 0, context, block.blocks);
    } else {
      block.arguments.push_back(
          {member.key, ExpressionOfJson(member, StringsOf(block.type, member.key), context)});
    }
  }
  blocks.push_back(std::move(block));
}

}  // namespace

Block FileOfJson(const Node& document, Context& context) {
  constexpr std::pair<std::string_view, size_t> kLabels[] = {
      {"resource", 2}, {"data", 2},     {"variable", 1}, {"module", 1},
      {"output", 1},   {"provider", 1}, {"locals", 0}};
  if (!document.IsMap()) document.at.Fail("", "the configuration must be a JSON object");
  Block file{.at = document.at};
  for (const Node& member : document.children) {
    for (const auto& [type, labels] : kLabels) {
      if (member.key == type) AddJsonBlocks(member, {type}, labels, context, file.blocks);
    }
  }
  return file;
}

}  // namespace dynaloop::formats::terraform
