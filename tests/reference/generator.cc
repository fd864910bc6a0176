#include "tests/reference/generator.h"

#include <array>
#include <string_view>
#include <utility>

namespace dynaloop::reference {
namespace {

using namespace std::string_view_literals;

constexpr std::array kOtherAttributes = {kTeam, kScore, kLabel, kHits, kNote, kExpires};

// Value number `n`. Half of the numbers are negative. Many strings are prefixes of others, and they
// hold the bytes that a key encoding may get wrong: zero, and those above 127.
Value NthValue(bool numeric, int64_t n) {
  if (numeric) return n % 2 == 0 ? n / 2 : -(n + 1) / 2;
  constexpr std::array kLetters = {"a"sv, "\0"sv, "b"sv, "é"sv};
  std::string word;
  for (++n; n > 0; n = (n - 1) / kLetters.size()) word += kLetters[(n - 1) % kLetters.size()];
  return word;
}

}  // namespace

Key Generator::FreshKey(const Table& table) {
  const auto value = [&](int64_t kinds) {
    return NthValue(table.numeric_keys, dice_.Below(kinds));
  };
  if (!table.has_sort_key) return {value(2 * tide_.rows), {}};
  if (dice_.Percent(tide_.hot_percent)) return {value(2), value(tide_.rows)};
  return {value(tide_.rows / 4 + 1), value(8)};
}

Key Generator::AnyKey(const Table& table) {
  constexpr std::array kExistingPercent = {15, 60, 97};
  Key key = FreshKey(table);
  if (table.rows.empty() || !dice_.Percent(kExistingPercent[tide_.flow])) return key;
  const auto next = table.rows.lower_bound(key);
  return (next == table.rows.end() ? table.rows.begin() : next)->first;
}

Value Generator::FreshValue(const Table& table, Attribute attribute, int64_t now) {
  switch (attribute) {
    case kPk:
      return FreshKey(table).first;
    case kSk:
      return FreshKey(table).second;
    case kHits:
      return dice_.Below(8);
    case kNote:
      return std::string(dice_.Percent(2) ? dice_.Below(400) : dice_.Below(12), 'n');
    case kExpires:
      // Neither a string nor a time long past expires.
      if (dice_.Percent(5)) return std::to_string(now);
      if (dice_.Percent(5)) return dice_.Below(1000);
      return now + dice_.Between(-5, dice_.Percent(30) ? 100 : 100'000);
    default:
      return NthValue(table.HoldsNumbers(attribute), dice_.Below(tide_.index_keys));
  }
}

Value Generator::AnyValue(const Table& table, Attribute attribute, const Item& like) {
  if (IsPresent(like[attribute]) && dice_.Percent(80)) return like[attribute];
  return FreshValue(table, attribute, State::kFirstTime);
}

Condition Generator::AnyCondition(const Table& table, Attribute attribute, const Item& like,
                                  Condition::Test last) {
  Condition condition{attribute, static_cast<Condition::Test>(dice_.Below(last + 1)),
                      AnyValue(table, attribute, like), AnyValue(table, attribute, {})};
  if (condition.upper < condition.operand) std::swap(condition.operand, condition.upper);
  if (condition.test == Condition::kBeginsWith && table.HoldsNumbers(attribute)) {
    condition.test = Condition::kBetween;
  }
  return condition;
}

Write Generator::PlainWrite(const State& state, const std::string& table_name) {
  constexpr std::array kDeletePercent = {5, 30, 95};
  const Table& table = state.tables.at(table_name);
  Write write{dice_.Percent(kDeletePercent[tide_.flow]) ? Write::kDelete : Write::kPut, table_name,
              AnyKey(table)};
  if (write.kind == Write::kDelete) return write;
  write.item = ItemWithKey(write.key);
  for (const Attribute attribute : kOtherAttributes) {
    if (dice_.Percent(attribute == kExpires ? 20 : 75)) {
      write.item[attribute] = FreshValue(table, attribute, state.now);
    }
  }
  return write;
}

Write Generator::AnyWrite(const State& state, const std::string& table_name,
                          int conditional_percent) {
  const Table& table = state.tables.at(table_name);
  Write write = PlainWrite(state, table_name);
  if (dice_.Percent(35)) {
    write.kind = Write::kUpdate;
    const Attribute surely = dice_.ElementOf(kOtherAttributes);
    for (const Attribute attribute : kOtherAttributes) {
      if (attribute != surely && !dice_.Percent(20)) continue;
      Edit edit{dice_.Percent(25) ? Edit::kRemove : Edit::kSet, attribute,
                FreshValue(table, attribute, state.now)};
      if ((attribute == kHits || attribute == kScore) && dice_.Percent(50)) edit.verb = Edit::kAdd;
      write.edits.push_back(std::move(edit));
    }
  }
  if (dice_.Percent(conditional_percent)) {
    const Attribute attribute = dice_.OneOf({kPk, kTeam, kScore, kHits});
    write.condition = AnyCondition(table, attribute, table.Get(write.key));
  }
  return write;
}

Table Generator::AnyTable() {
  Table table{.numeric_keys = dice_.Percent(50), .has_sort_key = dice_.Percent(80)};
  if (table.has_sort_key && dice_.Percent(60)) {
    table.indexes.push_back({"by-score", kPk, kScore, AnyProjection()});
  }
  if (table.has_sort_key && dice_.Percent(40)) {
    table.indexes.push_back({"by-label", kPk, kLabel, AnyProjection()});
  }
  if (dice_.Percent(60)) table.indexes.push_back(AnyGlobalIndex(table, "global-0"));
  return table;
}

Index Generator::AnyGlobalIndex(const Table& table, std::string name) {
  Index index{std::move(name), dice_.OneOf({kTeam, kTeam, kScore, table.has_sort_key ? kSk : kPk}),
              dice_.OneOf({kScore, kLabel, kPk}), AnyProjection(), true};
  if (index.range == index.hash || dice_.Percent(20)) index.range.reset();
  return index;
}

Index::Projection Generator::AnyProjection() {
  return dice_.OneOf({Index::kAll, Index::kKeysOnly, Index::kKeysAndHits});
}

}  // namespace dynaloop::reference
