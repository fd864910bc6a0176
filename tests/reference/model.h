// What DynamoDB stores, in the plainest form: a table is a std::map, an index is a filter over it,
// and a fork is a copy. It shares no code with the product.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace dynaloop::reference {

// Absent, a number or a string. Two of one type compare as DynamoDB's do.
using Value = std::variant<std::monostate, int64_t, std::string>;
inline bool IsPresent(const Value& value) { return value.index() != 0; }

enum Attribute { kPk, kSk, kTeam, kScore, kLabel, kHits, kNote, kExpires };
inline constexpr std::array kAttributes = {kPk, kSk, kTeam, kScore, kLabel, kHits, kNote, kExpires};
inline constexpr std::array kAttributeNames = {"pk",    "sk",   "team", "score",
                                               "label", "hits", "note", "expires"};

// An item that does not exist has no attributes.
using Item = std::array<Value, kAttributes.size()>;
using Key = std::pair<Value, Value>;
inline Key KeyOf(const Item& item) { return {item[kPk], item[kSk]}; }
inline Item ItemWithKey(const Key& key) { return {key.first, key.second}; }

// A write's condition, a filter, or a condition on a sort key.
struct Condition {
  enum Test {
    kEqual,
    kLess,
    kAtMost,
    kGreater,
    kAtLeast,
    kBetween,
    kBeginsWith,
    kUnequal,
    kExists,
    kIsAbsent
  };

  bool HoldsFor(const Item& item) const;

  Attribute attribute;
  Test test;
  Value operand;
  Value upper;  // For kBetween.
};

// One action of an update expression.
struct Edit {
  enum Verb { kSet, kRemove, kAdd };

  Verb verb;
  Attribute attribute;
  Value operand;
};

struct Write {
  enum Kind { kPut, kUpdate, kDelete, kConditionCheck };

  bool IsAllowedOn(const Item& item) const { return !condition || condition->HoldsFor(item); }
  Item AppliedTo(Item before) const;

  Kind kind;
  std::string table;
  Key key;
  Item item;                // For kPut.
  std::vector<Edit> edits;  // For kUpdate.
  std::optional<Condition> condition;
};

// A way to read a table: a secondary index or, with no name, the table itself.
struct Index {
  enum Projection { kAll, kKeysOnly, kKeysAndHits };

  bool Has(const Item& item) const;
  bool Projects(Attribute attribute) const;

  std::string name;
  Attribute hash = kPk;
  std::optional<Attribute> range;
  Projection projection = kAll;
  bool global = false;
};

struct Table {
  Index Primary() const;
  bool HoldsNumbers(Attribute attribute) const;
  const Item& Get(const Key& key) const;
  void Apply(const Write& write);
  // The items of the index, or of one of its partitions, in no useful order.
  std::vector<const Item*> Filter(const Index& index, const Value& partition = {}) const;

  bool numeric_keys = false;
  bool has_sort_key = false;
  bool expires = false;
  std::vector<Index> indexes;
  std::map<Key, Item> rows;
};

// All that a fork copies and a reset puts back.
struct State {
  // In seconds: the year 2100, so that the real time expires nothing before the clock is set.
  static constexpr int64_t kFirstTime = 4'102'444'800;

  size_t RowCount() const;
  // Returns how many items expired.
  size_t AdvanceClock(int64_t seconds);

  std::map<std::string, Table> tables;
  int64_t now = kFirstTime;
  std::string last_transaction;  // The request, with its token.
  int64_t last_transaction_time = 0;
};

struct Database {
  std::string name;
  State state;
  State origin;
};

}  // namespace dynaloop::reference
