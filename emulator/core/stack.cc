#include "emulator/core/stack.h"

#include <absl/container/btree_set.h>
#include <absl/strings/ascii.h>

#include <algorithm>
#include <cstddef>

#include "emulator/wording/databases.h"

namespace dynaloop::emulator {
namespace {

// CDK makes a logical id of the letters and digits of a construct's path, and a hash.
bool IsIdOfConstruct(std::string_view logical_id, std::string_view letters) {
  constexpr size_t kHashDigits = 8;
  return !letters.empty() && logical_id.size() == letters.size() + kHashDigits &&
         logical_id.starts_with(letters) &&
         logical_id.find_first_not_of("0123456789ABCDEF", letters.size()) == std::string_view::npos;
}

template <class Resource, class Predicate>
std::vector<const Resource*> DeclaredWhere(const std::vector<Resource>& all, Predicate matches) {
  std::vector<const Resource*> found;
  for (const Resource& each : all) {
    if (matches(each)) found.push_back(&each);
  }
  return found;
}

template <class Resource>
std::vector<const Resource*> DeclaredWithId(const std::vector<Resource>& all, std::string_view id) {
  auto found = DeclaredWhere(
      all, [&](const Resource& each) { return each.logical_id == id || each.qualified_id == id; });
  if (!found.empty()) return found;
  std::string letters(id);
  std::erase_if(letters, [](unsigned char c) { return !absl::ascii_isalnum(c); });
  return DeclaredWhere(
      all, [&](const Resource& each) { return IsIdOfConstruct(each.logical_id, letters); });
}

template <class Resource>
std::vector<const Resource*> DeclaredWithIdOrName(const std::vector<Resource>& all,
                                                  std::string_view id) {
  auto found = DeclaredWithId(all, id);
  if (!found.empty()) return found;
  return DeclaredWhere(all, [&](const Resource& each) { return each.name == id; });
}

std::vector<const Stack::Table*> OneForEachName(std::vector<const Stack::Table*> tables) {
  absl::btree_set<std::string_view> names;
  std::erase_if(tables, [&](const auto* table) { return !names.insert(table->name).second; });
  return tables;
}

// "Main54E5BC70 (orders), Users (users)".
std::string ListDeclaredTables(const std::vector<const Stack::Table*>& tables,
                               std::string Stack::Table::*id) {
  std::vector<std::string> parts;
  parts.reserve(tables.size());
  for (const Stack::Table* table : tables) parts.push_back(Cat(table->*id, " (", table->name, ")"));
  return ListBriefly(std::move(parts));
}

}  // namespace

std::vector<const Stack::Table*> Stack::FindTables(std::string_view id) const {
  return OneForEachName(DeclaredWithId(tables, id));
}

std::vector<const Stack::Function*> Stack::FindFunctions(std::string_view id) const {
  return DeclaredWithIdOrName(functions, id);
}

std::vector<const Stack::Role*> Stack::FindRoles(std::string_view id) const {
  return DeclaredWithIdOrName(roles, id);
}

std::string Stack::HintAtName(std::string_view id) const {
  std::vector<std::string_view> names;
  for (const Table* table : FindTables(id)) names.push_back(table->name);
  if (names.empty() || std::ranges::count(names, id) > 0) return {};
  return Format(wording::kIdIsNoTableName, id, Join(names, " or "));
}

Result<std::string> Stack::NameOf(std::string_view id) const {
  const auto found = FindTables(id);
  if (found.size() == 1) return found[0]->name;
  if (found.size() > 1) {
    return Invalid(wording::kAmbiguousTableId, id,
                   ListDeclaredTables(found, &Stack::Table::qualified_id));
  }
  const auto all = OneForEachName(DeclaredWhere(tables, [](const Table&) { return true; }));
  return Fail(kResourceNotFound, wording::kNoSuchTableId, id,
              ListDeclaredTables(all, &Stack::Table::logical_id));
}

}  // namespace dynaloop::emulator
