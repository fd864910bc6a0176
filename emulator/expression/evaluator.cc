#include "emulator/expression/evaluator.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <optional>

#include "storage/text.h"

namespace dynaloop::emulator {
namespace {

using storage::Type;
using storage::Value;

// An operand's value, with room for the digits of a size.
class Evaluated {
 public:
  [[gnu::always_inline]] Evaluated(const Expression& expression, const Node& node, Value item) {
    if (node.op == Op::kPath) {
      value_ = ValueAt(expression, node, item);
    } else if (node.op == Op::kSize) {
      Measure(expression, node.operands[0], item);
    } else {
      value_ = expression.Constant(node);
    }
  }
  Evaluated(const Evaluated&) = delete;
  Evaluated& operator=(const Evaluated&) = delete;

  Value operator*() const { return value_; }

 private:
  [[gnu::noinline]] void Measure(const Expression& expression, const Node& node, Value item) {
    const Evaluated operand(expression, node, item);
    const Value value = *operand;
    size_t size = value.payload.size();
    if (value.type == Type::kString) {
      size = CountUtf16Units(value.payload);
    } else if (IsContainer(value.type)) {
      size = value.Count();
    } else if (value.type != Type::kBinary) {
      return;
    }
    value_ = {Type::kNumber,
              {digits_.data(), std::to_chars(digits_.begin(), digits_.end(), size).ptr}};
  }

  Value value_;
  std::array<char, 20> digits_;
};

bool IsText(Value value) { return value.type == Type::kString || value.type == Type::kBinary; }

bool ContainsValue(Value whole, Value part) {
  if (IsText(whole)) {
    return whole.type == part.type &&
           FindText(whole.payload, part.payload) != std::string_view::npos;
  }
  if (!IsSet(whole.type) && whole.type != Type::kList) return false;
  for (const Value element : whole.elements()) {
    if (element == part) return true;
  }
  return false;
}

bool Relates(Op op, Value a, Value b) {
  // Only <> holds for a missing attribute.
  if (!a || !b) return op == Op::kNotEqual;
  switch (op) {
    case Op::kEqual:
      return a == b;
    case Op::kNotEqual:
      return a != b;
    case Op::kAttributeType:
      return b.type == Type::kString && TypeName(a.type) == b.payload;
    case Op::kBeginsWith:
      return IsText(a) && a.type == b.type && a.payload.starts_with(b.payload);
    case Op::kContains:
      return ContainsValue(a, b);
    default:
      break;
  }
  const std::optional<int> order = CompareScalars(a, b);
  if (!order) return false;
  if (*order == 0) return op == Op::kLessOrEqual || op == Op::kGreaterOrEqual;
  return (*order < 0) == (op == Op::kLess || op == Op::kLessOrEqual);
}

}  // namespace

Value ValueAt(const Expression& expression, const Node& path, Value item) {
  for (const PathStep& written : path.path) {
    const Step step = expression.Resolve(written);
    item = step.is_index() ? item.At(step.index) : item.Find(step.name);
  }
  return item;
}

bool Holds(const Expression& expression, const Node& condition, Value item) {
  const std::vector<Node>& operands = condition.operands;
  const auto holds = [&](const Node& part) { return Holds(expression, part, item); };
  if (condition.op == Op::kAnd) return std::ranges::all_of(operands, holds);
  if (condition.op == Op::kOr) return std::ranges::any_of(operands, holds);
  if (condition.op == Op::kNot) return !holds(operands[0]);

  const Evaluated first(expression, operands[0], item);
  const auto relates = [&](Op op, const Node& other) {
    return Relates(op, *first, *Evaluated(expression, other, item));
  };
  switch (condition.op) {
    case Op::kAttributeExists:
      return static_cast<bool>(*first);
    case Op::kAttributeNotExists:
      return !*first;
    case Op::kBetween:
      return relates(Op::kGreaterOrEqual, operands[1]) && relates(Op::kLessOrEqual, operands[2]);
    case Op::kIn:
      return std::any_of(operands.begin() + 1, operands.end(),
                         [&](const Node& other) { return relates(Op::kEqual, other); });
    default:
      return relates(condition.op, operands[1]);
  }
}

}  // namespace dynaloop::emulator
