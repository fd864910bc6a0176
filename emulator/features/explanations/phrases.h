// Values, keys and expressions as an explanation shows them: short, and always on one line.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "emulator/core/utf8.h"
#include "emulator/expression/tree.h"
#include "emulator/items/key_condition.h"
#include "storage/key.h"
#include "storage/table.h"

namespace dynaloop::emulator {

// An attribute, table or index. It is quoted only if it needs to be.
std::string ShowName(std::string_view name);
// At most the first dozen.
std::string ShowNames(std::span<const std::string_view> names);
// "a", 1, true, [1, 2], {a: 1}, <<1, 2>>, b64"AQ==".
std::string ShowValue(storage::Value value);
// The same, but a long string or binary is cut so as to show where it first differs from `other`.
std::string ShowValueBeside(storage::Value value, storage::Value other);
// "a string", "a number set".
std::string_view ShowType(storage::Type type);
// The attributes of `map` that `layout` names: {pk: "a", sk: 1}.
std::string ShowKey(const storage::KeyLayout& layout, storage::Value map);
// "the partition key pk (a string) and the sort key sk (a number)".
std::string ShowKeySchema(const storage::KeyLayout& layout);
// "table orders" or "index by-date of table orders".
std::string ShowSource(const storage::Table& table, const storage::Index* index = nullptr);
// An operand or a condition, with its #names resolved.
std::string ShowNode(const Expression& expression, const Node& node);
// pk = "a" AND begins_with(sk, "b").
std::string ShowClauses(std::span<const KeyClause> clauses);
// "1 item", "2 items".
std::string ShowItems(int64_t count);

// "only in case" or "only in white space", if that is how two texts differ. Otherwise empty.
std::string_view SlightDifference(std::string_view a, std::string_view b);
// The member of `map` whose name differs slightly from `name`. Empty if there is none.
std::string_view Namesake(storage::Value map, std::string_view name);

}  // namespace dynaloop::emulator
