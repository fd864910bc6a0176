// The functions that expressions and PartiQL share.

#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "emulator/expression/tree.h"

namespace dynaloop::emulator {

// Of one expression or WHERE clause. A function counts as an operator.
inline constexpr size_t kMaxOperators = 300;

struct Builtin {
  Op op;
  size_t arity;
  bool for_updates;  // Else for conditions; none is for both.
};

inline constexpr auto kBuiltins = std::to_array<Builtin>({
    {Op::kAttributeExists, 1, false},
    {Op::kAttributeNotExists, 1, false},
    {Op::kAttributeType, 2, false},
    {Op::kBeginsWith, 2, false},
    {Op::kContains, 2, false},
    {Op::kSize, 1, false},
    {Op::kIfNotExists, 2, true},
    {Op::kListAppend, 2, true},
});

// Each is null for what is no function.
inline const Builtin* FindBuiltin(Op op) {
  const auto* found = std::ranges::find(kBuiltins, op, &Builtin::op);
  return found == kBuiltins.end() ? nullptr : found;
}
inline const Builtin* FindBuiltin(std::string_view name) {
  const auto* found =
      std::ranges::find(kBuiltins, name, [](const Builtin& each) { return Spelling(each.op); });
  return found == kBuiltins.end() ? nullptr : found;
}

}  // namespace dynaloop::emulator
