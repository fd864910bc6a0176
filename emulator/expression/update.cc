#include "emulator/expression/update.h"

#include <algorithm>
#include <forward_list>
#include <iterator>
#include <span>
#include <utility>

#include "emulator/core/values.h"
#include "emulator/expression/evaluator.h"
#include "emulator/wording/expressions.h"
#include "storage/number.h"

namespace dynaloop::emulator {
namespace {

using storage::OwnedValue;
using storage::Packer;
using storage::Type;
using storage::Value;

// What a path becomes; absent removes it.
struct Edit {
  Path path;
  Value value;
};

// Works out each action's new value from the item as it was.
class EditPlanner {
 public:
  EditPlanner(const Expression& update, Value item) : update_(update), item_(item) {}

  Result<Value> NewValue(const Node& action) {
    if (action.op == Op::kRemove) return Value();
    ASSIGN_OR_RETURN(const Value operand, Evaluate(action.operands[1]));
    if (action.op == Op::kSet) return operand;
    const Value current = ValueAt(update_, action.operands[0], item_);
    if (!current) return action.op == Op::kAdd ? operand : Value();
    const bool legacy = update_.tree->legacy;
    if (current.type != operand.type)
      return Invalid(legacy ? wording::kActionTypeMismatch : wording::kUpdateOperandType);
    if (IsSet(current.type)) return CombineSets(action.op, current, operand);
    if (action.op == Op::kDelete) return Invalid(wording::kUpdateOperandType);
    return Combine(legacy && current.type == Type::kList ? Op::kListAppend : Op::kPlus, current,
                   operand);
  }

 private:
  Result<Value> Evaluate(const Node& node) {
    if (node.op == Op::kPath) {
      if (const Value value = ValueAt(update_, node, item_)) return value;
      return Invalid(wording::kUpdateOperandMissing);
    }
    if (node.operands.empty()) return update_.Constant(node);
    if (node.op == Op::kIfNotExists) {
      if (const Value value = ValueAt(update_, node.operands[0], item_)) return value;
      return Evaluate(node.operands[1]);
    }
    ASSIGN_OR_RETURN(const Value a, Evaluate(node.operands[0]));
    ASSIGN_OR_RETURN(const Value b, Evaluate(node.operands[1]));
    return Combine(node.op, a, b);
  }

  Result<Value> Combine(Op op, Value a, Value b) {
    const Type type = op == Op::kListAppend ? Type::kList : Type::kNumber;
    if (a.type != type || b.type != type) return Invalid(wording::kUpdateOperandType);
    OwnedValue& result = made_.emplace_front(type, "");
    if (op == Op::kListAppend) {
      result.payload = Cat(a.payload, b.payload);
      // Nested appends would otherwise build gigabytes before the item's size is checked.
      if (ValueSize(result.view()) > kMaxItemBytes) return Invalid(wording::kUpdatedItemTooLarge);
    } else {
      const auto fault = (op == Op::kPlus ? storage::AddNumbers : storage::SubtractNumbers)(
          a.payload, b.payload, result.payload);
      RETURN_IF_ERROR(NumberError(fault, {}, Validator::kCurrent));
    }
    return result.view();
  }

  Value CombineSets(Op op, Value current, Value operand) {
    const auto members = [](Value set) {
      std::vector<Value> all;
      for (const Value member : set.elements()) all.push_back(member);
      return all;
    };
    const auto less = [](Value a, Value b) { return CompareScalars(a, b) < 0; };
    std::vector<Value> combined;
    if (op == Op::kAdd) {
      std::ranges::set_union(members(current), members(operand), std::back_inserter(combined),
                             less);
    } else {
      std::ranges::set_difference(members(current), members(operand), std::back_inserter(combined),
                                  less);
    }
    if (combined.empty()) return {};  // There is no empty set.
    OwnedValue& result = made_.emplace_front(current.type, "");
    Packer out(result.payload);
    for (const Value member : combined) out.Add(member);
    return result.view();
  }

  const Expression& update_;
  const Value item_;
  std::forward_list<OwnedValue> made_;
};

// Copies a container's members to `out`, merging in the sorted `edits` whose paths reach the
// container in `depth` steps. List indexes are those before the update, and one past the end
// appends.
Status Rewrite(Value container, std::span<const Edit> edits, size_t depth, Packer& out) {
  const bool list = container.type == Type::kList;
  if ((!list && container.type != Type::kMap) || std::ranges::any_of(edits, [&](const Edit& edit) {
        return edit.path[depth].is_index() != list;
      })) {
    return Invalid(wording::kUpdatePathInvalid);
  }
  // Applies the edits that start with the next step to `member`, which may be absent.
  const auto apply_next = [&](Value member) -> Status {
    const Step step = edits[0].path[depth];
    const auto group = edits.first(
        std::ranges::find_if(edits, [&](const Edit& edit) { return edit.path[depth] != step; }) -
        edits.begin());
    edits = edits.subspan(group.size());
    const bool last_step = group[0].path.size() == depth + 1;
    if (last_step && !group[0].value) return {};
    if (!list) out.Name(step.name);
    if (last_step) {
      out.Add(group[0].value);
      return {};
    }
    const size_t opened = out.Open(member.type);
    RETURN_IF_ERROR(Rewrite(member, group, depth + 1, out));
    out.Close(opened);
    return {};
  };
  // `keep` copies the member, if no edit reaches it.
  const auto visit = [&](Step step, Value member, const auto& keep) -> Status {
    while (!edits.empty() && edits[0].path[depth] < step) RETURN_IF_ERROR(apply_next({}));
    if (!edits.empty() && edits[0].path[depth] == step) return apply_next(member);
    keep();
    return {};
  };

  if (list) {
    int64_t index = 0;
    for (const Value element : container.elements())
      RETURN_IF_ERROR(visit({{}, index++}, element, [&] { out.Add(element); }));
  } else {
    for (const storage::Attribute& member : container.attributes())
      RETURN_IF_ERROR(visit({member.name}, member.value, [&] { out.Copy(member); }));
  }
  while (!edits.empty()) RETURN_IF_ERROR(apply_next({}));
  return {};
}

}  // namespace

Result<OwnedValue> ApplyUpdate(const Expression& update, Value item) {
  EditPlanner planner(update, item);
  absl::InlinedVector<Edit, 4> edits;
  size_t added = 0;
  for (const Node& action : update.root().operands) {
    ASSIGN_OR_RETURN(const Value value, planner.NewValue(action));
    const Edit& edit = edits.emplace_back(Edit{update.PathOf(action.operands[0]), value});
    if (edit.path.size() - 1 + Depth(value) > kMaxNesting)
      return Invalid(Cause::kTooDeep, wording::kTooDeep);
    added += ValueSize(value);
    if (added > kMaxItemBytes) return Invalid(wording::kUpdatedItemTooLarge);
  }
  std::sort(edits.begin(), edits.end(),
            [](const Edit& a, const Edit& b) { return a.path < b.path; });

  constexpr size_t kRoomForNames = 64;
  OwnedValue updated(Type::kMap, {});
  updated.payload.reserve(item.payload.size() + added + kRoomForNames);
  Packer out(updated.payload);
  RETURN_IF_ERROR(Rewrite(item, edits, 0, out));
  return updated;
}

std::vector<Path> UpdatedPaths(const Expression& update) {
  std::vector<Path> paths;
  if (!update) return paths;
  for (const Node& action : update.root().operands)
    paths.push_back(update.PathOf(action.operands[0]));
  return paths;
}

}  // namespace dynaloop::emulator
