#include "formats/terraform/evaluator.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "formats/terraform/functions.h"
#include "formats/terraform/value.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

using Kind = Expression::Kind;

Node EvaluateName(const Expression& name, const Scope& scope) {
  for (const Binding* binding = scope.bindings; binding != nullptr; binding = binding->outer) {
    if (binding->name == name.text) return binding->value;
  }
  if (scope.names == nullptr) Mistake(name.at, Cat("there is no ", name.text, " here"));
  return scope.names->Attribute(name.text, name.at);
}

void RequireCollection(const Node& value, Position at) {
  if (!value.IsList() && !value.IsMap()) {
    Mistake(at, Cat("expected a list, a set or a map, not ", KindOf(value)));
  }
}

Node EvaluateStep(const Expression& step, const Scope& scope) {
  const Node from = Evaluate(step.parts[0], scope);
  const Node key = step.kind == Kind::kIndex
                       ? Evaluate(step.parts[1], scope)
                       : Node{.kind = Node::Kind::kString, .at = step.at, .text = step.text};
  const Node found = FindElement(from, key, step.at, scope.context);
  if (found.kind == Node::Kind::kMissing) {
    Mistake(step.at, Cat(KindOf(from), " has no element \"", key.text, "\""));
  }
  return found;
}

Node EvaluateSplat(const Expression& splat, const Scope& scope) {
  const Node from = Evaluate(splat.parts[0], scope);
  if (from.IsUnknown() && scope.context.CluesTo(from).instance == nullptr) {
    return UnknownResult(from, scope.context);
  }
  std::vector<Node> results;
  for (const Node& each : from.AsList()) {
    const Binding binding{kSplatElement, each, scope.bindings};
    results.push_back(Evaluate(splat.parts[1], scope.With(binding)));
  }
  return Tuple(std::move(results), splat.at, scope.context);
}

Node EvaluatePart(const Expression& part, const Scope& scope) {
  return scope.is_tried ? Evaluate(part, scope) : EvaluateOrUnknown(part, scope);
}

Node EvaluateObject(const Expression& object, const Scope& scope) {
  std::vector<Node> members;
  for (size_t i = 0; i < object.parts.size(); i += 2) {
    const Node key = Evaluate(object.parts[i], scope);
    if (key.IsUnknown()) return UnknownResult(key, scope.context);
    members.push_back(EvaluatePart(object.parts[i + 1], scope).Named(AsText(key, object.at)));
  }
  return Object(std::move(members), object.at, scope.context);
}

Node GroupedByKey(const std::vector<Node>& results, const Expression& loop, Context& context) {
  std::map<std::string_view, std::vector<Node>> groups;
  for (const Node& result : results) groups[result.key].push_back(result);
  std::vector<Node> members;
  for (auto& [key, group] : groups) {
    if (!loop.has_ellipsis && group.size() > 1) {
      Mistake(loop.at, Cat("the loop gives the key \"", key, "\" twice"));
    }
    members.push_back((loop.has_ellipsis ? Tuple(group, loop.at, context) : group[0]).Named(key));
  }
  return Object(std::move(members), loop.at, context);
}

Node EvaluateLoop(const Expression& loop, const Scope& scope) {
  Context& context = scope.context;
  const Node collection = Evaluate(loop.parts[Expression::kCollection], scope);
  if (collection.IsUnknown()) return UnknownResult(collection, scope.context);
  RequireCollection(collection, loop.at);
  std::vector<Node> results;
  for (size_t i = 0; i < collection.children.size(); ++i) {
    const Binding key{loop.parts[Expression::kKeyName].text,
                      LoopKey(collection, i, loop.at, context), scope.bindings};
    const Binding value{loop.parts[Expression::kValueName].text, collection.children[i], &key};
    const Scope inner = scope.With(value);
    const Node condition = Evaluate(loop.parts[Expression::kCondition], inner);
    if (condition.IsUnknown()) return UnknownResult(condition, scope.context);
    if (!AsBool(condition, loop.at)) continue;
    results.push_back(EvaluatePart(loop.parts[Expression::kValue], inner));
    if (loop.kind != Kind::kObjectLoop) continue;
    const Node name = Evaluate(loop.parts[Expression::kKey], inner);
    if (name.IsUnknown()) return UnknownResult(name, scope.context);
    results.back().key = AsText(name, loop.at);
    context.SpendOnText(name.text.size(), loop.at);
  }
  if (loop.kind == Kind::kObjectLoop) return GroupedByKey(results, loop, context);
  if (loop.kind == Kind::kTupleLoop) return Tuple(std::move(results), loop.at, context);
  TextBuilder text(context, loop.at);
  for (const Node& result : results) text.Add(result);
  return text.Finish();
}

Node EvaluateLogic(const Expression& operation, const Scope& scope) {
  const bool decisive = operation.text == "||";
  Node unknown;
  for (const Expression& part : operation.parts) {
    const Node value = Evaluate(part, scope);
    if (value.IsUnknown()) {
      unknown = value;
    } else if (AsBool(value, part.at) == decisive) {
      return scope.context.tree.Bool(decisive, operation.at);
    }
  }
  return unknown.IsUnknown() ? UnknownResult(unknown, scope.context)
                             : scope.context.tree.Bool(!decisive, operation.at);
}

// An object, or a text of which a part is known, is certainly not null.
bool IsNeverNull(const Node& value, const Context& context) {
  return value.IsUnknown() ? context.CluesTo(value).instance != nullptr || !value.Like().empty()
                           : value.IsPresent();
}

Node EvaluateEquality(const Node& a, const Node& b, const Expression& operation,
                      const Scope& scope) {
  Context& context = scope.context;
  const bool wanted = operation.text == "==";
  context.SpendOnText(a.weight + b.weight, operation.at);
  for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    const bool is_empty = one->IsString() && one->text.empty();
    if ((!one->IsPresent() && IsNeverNull(*other, context)) ||
        (is_empty && !other->Like().empty())) {
      return context.tree.Bool(!wanted, operation.at);
    }
  }
  for (const Node* unknown : {a.FindUnknown(), b.FindUnknown()}) {
    if (unknown != nullptr) return UnknownResult(*unknown, scope.context);
  }
  return context.tree.Bool(Equal(a, b) == wanted, operation.at);
}

Node EvaluateBinary(const Expression& operation, const Scope& scope) {
  const std::string_view symbol = operation.text;
  const Position at = operation.at;
  if (symbol == "&&" || symbol == "||") return EvaluateLogic(operation, scope);
  const Node left = Evaluate(operation.parts[0], scope);
  const Node right = Evaluate(operation.parts[1], scope);
  if (symbol == "==" || symbol == "!=") return EvaluateEquality(left, right, operation, scope);
  if (left.IsUnknown() || right.IsUnknown()) {
    return UnknownResult(left.IsUnknown() ? left : right, scope.context);
  }
  scope.context.SpendOnText(left.text.size() + right.text.size(), at);
  const double a = AsNumber(left, at);
  const double b = AsNumber(right, at);
  if (symbol[0] == '<' || symbol[0] == '>') {
    return scope.context.tree.Bool(a == b ? symbol.size() == 2 : (a < b) == (symbol[0] == '<'), at);
  }
  if (b == 0 && (symbol == "/" || symbol == "%")) Mistake(at, "division by zero");
  return Number(symbol == "+"   ? a + b
                : symbol == "-" ? a - b
                : symbol == "*" ? a * b
                : symbol == "/" ? a / b
                                : std::fmod(a, b),
                at, scope.context);
}

Node EvaluateUnary(const Expression& operation, const Scope& scope) {
  const Node value = Evaluate(operation.parts[0], scope);
  const Position at = operation.at;
  if (value.IsUnknown()) return UnknownResult(value, scope.context);
  if (operation.text == "!") return scope.context.tree.Bool(!AsBool(value, at), at);
  scope.context.SpendOnText(value.text.size(), at);
  if (AsNumber(value, at) < 0) return NumberFromText(value.text.substr(1), at, scope.context);
  return NumberFromText(Cat("-", value.text), at, scope.context);
}

Node EvaluateConditional(const Expression& choice, const Scope& scope) {
  const Node condition = Evaluate(choice.parts[0], scope);
  if (condition.IsUnknown()) return UnknownResult(condition, scope.context);
  const bool holds = AsBool(condition, choice.at);
  Node value = Evaluate(choice.parts[holds ? 1 : 2], scope);
  // Both results take one type.
  const Kind other = choice.parts[holds ? 2 : 1].kind;
  if (value.IsScalar() && (other == Kind::kString || other == Kind::kTemplate)) {
    value.kind = Node::Kind::kString;
  }
  return value;
}

std::optional<Node> Attempt(const Expression& expression, const Scope& scope) {
  try {
    return Evaluate(expression, {scope.context, scope.names, scope.bindings, /*is_tried=*/true});
  } catch (const ExpressionError&) {
    scope.context.NoteCaughtError();
    return std::nullopt;
  }
}

Node EvaluateCall(const Expression& call, const Scope& scope) {
  if (call.text == "try") {
    for (const Expression& part : call.parts) {
      if (const auto value = Attempt(part, scope)) return *value;
    }
    Mistake(call.at, "no argument of try has a value");
  }
  if (call.text == "can" && call.parts.size() == 1) {
    const auto value = Attempt(call.parts[0], scope);
    if (value && value->IsUnknown() && !IsNeverNull(*value, scope.context)) {
      return UnknownResult(*value, scope.context);
    }
    return scope.context.tree.Bool(value.has_value(), call.at);
  }
  std::vector<Node> arguments;
  for (const Expression& part : call.parts) arguments.push_back(Evaluate(part, scope));
  if (call.has_ellipsis) {
    const Node last = arguments.back();
    if (last.IsUnknown()) return UnknownResult(last, scope.context);
    if (!last.IsList()) Mistake(call.at, Cat("expected a list before ..., not ", KindOf(last)));
    arguments.pop_back();
    arguments.insert(arguments.end(), last.children.begin(), last.children.end());
  }
  return CallFunction({scope.context, call.text, std::move(arguments), call.at});
}

Node EvaluateSequence(const Expression& sequence, const Scope& scope) {
  std::vector<Node> values;
  for (const Expression& part : sequence.parts) values.push_back(EvaluatePart(part, scope));
  if (sequence.kind == Kind::kTuple) return Tuple(std::move(values), sequence.at, scope.context);
  TextBuilder text(scope.context, sequence.at);
  for (const Node& value : values) text.Add(value);
  return text.Finish();
}

Node EvaluateLiteral(const Expression& literal, const Scope& scope) {
  if (literal.kind == Kind::kNull) return Null(literal.at);
  if (literal.kind == Kind::kNumber) {
    scope.context.SpendOnText(literal.text.size(), literal.at);
    return NumberFromText(literal.text, literal.at, scope.context);
  }
  return {.kind = literal.kind == Kind::kBool ? Node::Kind::kBool : Node::Kind::kString,
          .weight = static_cast<uint32_t>(Tree::kNodeWeight + literal.text.size()),
          .at = literal.at,
          .text = literal.text};
}

using Evaluation = Node (*)(const Expression&, const Scope&);

Evaluation EvaluationOf(Kind kind) {
  switch (kind) {
    case Kind::kName:
      return EvaluateName;
    case Kind::kTemplate:
    case Kind::kTuple:
      return EvaluateSequence;
    case Kind::kObject:
      return EvaluateObject;
    case Kind::kAttribute:
    case Kind::kIndex:
      return EvaluateStep;
    case Kind::kSplat:
      return EvaluateSplat;
    case Kind::kCall:
      return EvaluateCall;
    case Kind::kUnary:
      return EvaluateUnary;
    case Kind::kBinary:
      return EvaluateBinary;
    case Kind::kConditional:
      return EvaluateConditional;
    case Kind::kTupleLoop:
    case Kind::kObjectLoop:
    case Kind::kTemplateLoop:
      return EvaluateLoop;
    default:
      return EvaluateLiteral;
  }
}

}  // namespace

Node Evaluate(const Expression& expression, const Scope& scope) {
  const Context::Level level(scope.context, expression.at);
  return EvaluationOf(expression.kind)(expression, scope);
}

Node EvaluateOrUnknown(const Expression& expression, const Scope& scope) {
  try {
    return Evaluate(expression, scope);
  } catch (const ExpressionError& error) {
    scope.context.NoteCaughtError();
    return scope.context.Unknown(error.cause, {}, {}, error.at);
  }
}

Node FindElement(const Node& collection, const Node& key, Position at, Context& context) {
  if (key.IsUnknown()) return UnknownResult(key, context);
  const std::string_view name = AsText(key, at);
  context.SpendOnText(name.size(), at);
  if (collection.IsUnknown()) {
    const Clues clues = context.CluesTo(collection);
    if (clues.instance != nullptr) return clues.instance->Attribute(name, at);
    if (clues.parameter.empty()) return UnknownResult(collection, context);
    return context.Deployed(
        key.IsString() ? Cat(clues.parameter, ".", name) : Cat(clues.parameter, "[", name, "]"),
        at);
  }
  if (!collection.IsList() || IsSet(collection)) return collection[name];
  const int64_t place = AsInteger(key, at);
  return place < 0 || std::cmp_greater_equal(place, collection.children.size())
             ? Node{}
             : collection.Element(static_cast<size_t>(place));
}

}  // namespace dynaloop::formats::terraform
