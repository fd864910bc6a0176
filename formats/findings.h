// What the first pass over a file yields. Nothing reaches the database until every file has had it.

#pragma once

#include <absl/container/btree_map.h>
#include <absl/container/btree_set.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "emulator/core/stack.h"
#include "formats/text/node.h"
#include "port/path.h"
#include "port/process.h"

namespace dynaloop::formats {

class ItemWriter;
struct TemplateStack;

struct TableDefinition {
  Node properties;  // As ConformTable gives them.
  std::string logical_id;
  // For a table that takes its logical id as its name: the name to take if that one is in use.
  std::string qualified_name;
  bool only_if_undefined = false;
  std::optional<std::string> stack;  // The qualifier of its template, if it comes from one.
  // It comes from Terraform's files in a folder that is loaded for other files too. It is left out
  // if it does not fit, and takes no items that another table would.
  bool is_optional = false;

  std::string_view Name() const { return properties["TableName"].text; }
};

// Stands for a variable's name where it is not even known which variables there are.
inline constexpr std::string_view kAllVariables = "*";

struct ItemSource {
  std::function<void(ItemWriter&)> write;
  uint64_t bytes = 0;
  // Sources are written in this order, then in the order of their paths.
  std::string order;
  bool yields = false;  // It is written before the others, so that their items replace its own.
};

// A file of items that a template assigns to a table.
struct DeclaredSeed {
  // Whether it is loaded even if the user gave no path to it, or only if they gave its folder, or
  // only if they named it.
  enum class Use { kAlways, kIfFound, kIfNamed };

  std::string table;
  port::Path path;
  Position at;
  Use use = Use::kAlways;
};

// The values given with --parameter, and the caller's environment. Remembers which parameters were
// asked for.
class Parameters {
 public:
  explicit Parameters(const absl::btree_map<std::string, std::string>& values,
                      const absl::btree_map<std::string, std::string>* variables = nullptr)
      : values_(values), variables_(variables) {}

  std::optional<std::string_view> Find(std::string_view name) {
    const auto found = values_.find(std::string(name));
    if (found == values_.end()) return std::nullopt;
    used_.insert(found->first);
    return found->second;
  }
  bool WasUsed(const std::string& name) const { return used_.contains(name); }
  std::optional<std::string> Variable(const std::string& name) const {
    if (variables_ == nullptr) return port::Variable(name);
    const auto found = variables_->find(name);
    return found == variables_->end() ? std::nullopt : std::optional(found->second);
  }

 private:
  const absl::btree_map<std::string, std::string>& values_;
  const absl::btree_map<std::string, std::string>* variables_;  // Null for the process's own.
  absl::btree_set<std::string> used_;
};

struct Findings {
  Tree& tree;
  Parameters& parameters;
  std::vector<TableDefinition> tables;
  std::vector<emulator::Stack::Function> functions;
  std::vector<emulator::Stack::Role> roles;
  // Their functions and roles are read once every table has its name.
  std::vector<std::shared_ptr<TemplateStack>> stacks;
  std::vector<ItemSource> items;
  std::vector<DeclaredSeed> seeds;  // They become `items` once it is known what else is loaded.
  std::vector<std::string> warnings;
  // Files that are parts of this one, and so are not read on their own.
  std::vector<port::Path> parts;
};

}  // namespace dynaloop::formats
