#include "formats/items/declared_seeds.h"

#include <absl/container/btree_map.h>
#include <absl/container/btree_set.h>

#include <filesystem>
#include <string>
#include <system_error>
#include <utility>

#include "formats/file_error.h"
#include "formats/foreign_file.h"
#include "formats/items/item_writer.h"
#include "formats/items/seed_file.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

constexpr std::string_view kWithoutSeeds = "; to load no seeds, pass --parameter seed=false";

// `is_found` says that the file would be loaded in any case, so that a bad item in it is an error.
void ReadDeclaredSeed(const DeclaredSeed& seed, bool is_required, bool is_found,
                      Findings& findings) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(seed.path, ignored)) {
    seed.at.Fail("seed",
                 Cat("there is no file ", seed.path.string(), is_required ? kWithoutSeeds : ""));
  }
  if (!AdviceOnForeignFile(seed.path).empty()) {
    seed.at.Fail("seed", Cat(seed.path.string(), " is a program, which is not run",
                             is_required ? kWithoutSeeds : ""));
  }
  const size_t first = findings.items.size();
  ReadItemsFor(seed.table, seed.path, findings);
  for (size_t i = first; i < findings.items.size(); ++i) {
    ItemSource& source = findings.items[i];
    source.yields = !is_found;
    source.write = [seed, is_required, is_found,
                    write = std::move(source.write)](ItemWriter& writer) {
      if (writer.Tables().FindByName(seed.table) == nullptr) {
        const std::string cause =
            Cat("no table is called ", seed.table, "; ", writer.Tables().Describe());
        if (is_required) seed.at.Fail("seed", Cat(cause, kWithoutSeeds));
        return writer.Warn(seed.at.Describe("seed", Cat("skipped: ", cause)));
      }
      try {
        write(writer);
      } catch (const FileError& error) {
        if (is_required || is_found) throw;
        writer.Warn(Cat(error.what(), "; the rest of this seed is skipped"));
      }
    };
  }
}

}  // namespace

void ReadDeclaredSeeds(const Input& declarer, const std::vector<Input>& inputs,
                       Findings& findings) {
  if (findings.seeds.empty()) return;
  absl::btree_map<port::Path, const Input*> by_path;
  for (const Input& input : inputs) by_path[std::filesystem::canonical(input.path)] = &input;
  absl::btree_set<std::pair<port::Path, std::string>> read;
  for (const DeclaredSeed& seed : findings.seeds) {
    std::error_code missing;
    const port::Path path = std::filesystem::canonical(seed.path, missing);
    const auto entry = by_path.find(path);
    const Input* found = entry == by_path.end() ? nullptr : entry->second;
    if (found != nullptr && !found->table.empty()) continue;  // TABLE=PATH has the last word.
    if (found != nullptr) findings.parts.push_back(path);
    const bool is_named = found != nullptr && !found->WasOnlyFound();
    const bool is_wanted = seed.use == DeclaredSeed::Use::kAlways || is_named ||
                           (seed.use == DeclaredSeed::Use::kIfFound && found != nullptr);
    if (!is_wanted || !read.emplace(missing ? seed.path : path, seed.table).second) continue;
    const bool is_required = is_named || declarer.WasNamed();
    try {
      ReadDeclaredSeed(seed, is_required, found != nullptr, findings);
    } catch (const FileError& error) {
      if (is_required || found != nullptr) throw;
      findings.warnings.push_back(Cat(error.what(), "; this seed is skipped"));
    }
  }
}

}  // namespace dynaloop::formats
