#include "emulator/features/explanations/mismatch.h"

#include <algorithm>

#include "emulator/core/nearest.h"
#include "emulator/core/stack.h"
#include "emulator/features/explanations/phrases.h"
#include "emulator/schema/lookup.h"
#include "emulator/schema/settings.h"
#include "emulator/schema/transitions.h"

namespace dynaloop::emulator {
namespace {

std::string ShowChoices(std::string_view one, std::string_view many, std::string_view name,
                        std::span<const std::string_view> names) {
  if (names.size() == 1) return Cat("The only ", one, " is ", ShowName(names[0]), ".");
  return Cat("The nearest name is ", ShowName(Nearest(name, names)), ". The ", many, " are ",
             ShowNames(names), ".");
}

// `required` is how many of the key's attributes must be given.
std::vector<std::string> KeyFaults(std::string_view subject, const storage::KeyLayout& key,
                                   size_t required, storage::Value given, bool allows_others) {
  std::vector<std::string_view> others;
  for (const storage::Attribute& attribute : given.attributes()) {
    if (key.Find(attribute.name) == nullptr) others.push_back(attribute.name);
  }
  std::vector<std::string> faults;
  for (size_t i = 0; i < key.attributes.size(); ++i) {
    const auto& [name, type] = key.attributes[i];
    const storage::Value value = given.Find(name);
    const std::string_view namesake = value ? "" : Namesake(given, name);
    if (!namesake.empty()) {
      std::erase(others, namesake);
      faults.push_back(Cat(subject, " has ", ShowName(namesake), " for ", ShowName(name),
                           ": the names differ ", SlightDifference(namesake, name), "."));
    } else if (!value && i < required) {
      faults.push_back(Cat(subject, " lacks ", ShowName(name), "."));
    } else if (value && value.type != type) {
      faults.push_back(Cat(subject, " gives ", ShowName(name), " as ", ShowType(value.type), ", ",
                           ShowValue(value), "."));
    }
  }
  if (!others.empty() && !allows_others)
    faults.push_back(Cat(subject, " has ", ShowNames(others), ", which that key does not."));
  return faults;
}

}  // namespace

std::string WhyNoTable(const ReadContext& context, std::string_view name) {
  if (const storage::Table* table = FindVisibleTable(context, name)) {
    return Cat("The table ", name, " is ",
               Progress(SettingsOf(*table), context.now()).TableStatus(),
               ", and serves items only while it is ACTIVE.");
  }
  if (const auto& stack = context.options().stack) {
    if (const std::string hint = stack->HintAtName(name); !hint.empty())
      return Cat("There is no table ", ShowName(name), ". ", Printable(hint));
  }
  std::vector<std::string_view> names;
  VisitUsersTables(context.root(), "", [&](const storage::Table& table) {
    if (FindVisibleTable(context, table.name) != nullptr) names.push_back(table.name);
    return true;
  });
  return Cat(
      "There is no table ", ShowName(name), ". ",
      names.empty() ? "This database has no tables." : ShowChoices("table", "tables", name, names));
}

std::string WhyNoIndex(const ReadContext& context, const storage::Table& table,
                       std::string_view name) {
  std::vector<std::string_view> names;
  for (const storage::Index& index : table.indexes) {
    if (index.layout->is_secondary()) names.push_back(index.layout->name);
  }
  if (std::ranges::count(names, name) > 0) {
    return Cat("The index ", name, " is ",
               Progress(SettingsOf(table), context.now()).IndexStatus(name),
               ", and can be read only while it is ACTIVE.");
  }
  return Cat(
      "The table ", table.name, " has no index ", ShowName(name),
      names.empty() ? ", nor any other." : Cat(". ", ShowChoices("index", "indexes", name, names)));
}

std::string StateKeySchema(const storage::Table& table, const storage::Index* index) {
  return Cat("The ", ShowSource(table, index), " has ", ShowKeySchema(table.KeyLayoutOf(index)),
             ".");
}

std::vector<std::string> WhyKeyMismatches(const storage::Table& table, storage::Value map,
                                          bool whole_item) {
  const storage::KeyLayout& key = table.layout->key;
  std::vector<std::string> faults = KeyFaults(whole_item ? "The item" : "The given key", key,
                                              key.attributes.size(), map, whole_item);
  if (!faults.empty()) faults.insert(faults.begin(), StateKeySchema(table, nullptr));
  return faults;
}

std::vector<std::string> WhyClausesMismatch(const storage::Table& table,
                                            const storage::Index* index,
                                            std::span<const KeyClause> clauses) {
  std::string payload;
  std::vector<std::string_view> equated;
  for (const KeyClause& clause : clauses) {
    storage::Packer(payload).Add(clause.attribute, clause.value);
    if (clause.op == Op::kEqual) equated.push_back(clause.attribute);
  }
  const storage::KeyLayout& key = table.KeyLayoutOf(index);
  const storage::OwnedValue given = storage::Canonicalize({storage::Type::kMap, payload});
  std::vector<std::string> faults = KeyFaults("The key condition", key, key.partition_count,
                                              given.view(), /*allows_others=*/false);
  for (const storage::KeyAttribute& attribute : key.partition()) {
    if (given.view().Find(attribute.name) && std::ranges::count(equated, attribute.name) == 0)
      faults.push_back(Cat("A partition key, as ", ShowName(attribute.name), " is, takes only =."));
  }
  if (faults.empty()) return faults;
  faults.insert(faults.begin(), StateKeySchema(table, index));
  std::vector<std::string_view> named;
  for (const KeyClause& clause : clauses) named.push_back(clause.attribute);
  if (std::string other = SuggestSource(table, index, equated, named); !other.empty())
    faults.push_back(Cat("The condition suits the key of ", other, "."));
  return faults;
}

std::string SuggestSource(const storage::Table& table, const storage::Index* used,
                          std::span<const std::string_view> equated,
                          std::span<const std::string_view> keyed) {
  const auto suits = [&](const storage::KeyLayout& key) {
    const auto is_equated = [&](const storage::KeyAttribute& attribute) {
      return std::ranges::count(equated, attribute.name) > 0;
    };
    return std::ranges::all_of(key.partition(), is_equated) &&
           std::ranges::all_of(keyed,
                               [&](std::string_view name) { return key.Find(name) != nullptr; });
  };
  if ((used != nullptr || keyed.empty()) && suits(table.layout->key)) return ShowSource(table);
  for (const storage::Index& index : table.indexes) {
    if ((&index != used || keyed.empty()) && index.layout->is_secondary() &&
        suits(index.layout->key))
      return ShowSource(table, &index);
  }
  return {};
}

}  // namespace dynaloop::emulator
