#include "formats/terraform/neighbours.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <utility>

#include "formats/file_error.h"
#include "formats/items/item_writer.h"
#include "formats/items/table_clues.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

void ForgiveIfNeighbour(const Input& input, const std::vector<Input>& inputs, Findings& findings,
                        std::optional<std::string>& error) {
  const auto holds_it = [&](const Input& folder) {
    if (folder.kind != Input::Kind::kTerraform || folder.root != input.root) return false;
    const port::Path below = input.path.lexically_relative(folder.path);
    return !below.empty() && *below.begin() != "..";
  };
  if (input.kind != Input::Kind::kFile || std::ranges::none_of(inputs, holds_it)) return;
  if (error) {
    findings.items.push_back({[cause = *error](ItemWriter&) { throw FileError(cause); }});
    error.reset();
  }
  TableClues clues = TableClues::Of(input);
  clues.names.pop_back();  // A project's folder is often called as its table is.
  for (ItemSource& source : findings.items) {
    source.write = [write = source.write, clues](ItemWriter& writer) {
      const uint64_t items_before = writer.items_written();
      try {
        write(writer);
      } catch (const FileError& failure) {
        if (writer.items_written() > items_before || clues.ByName(writer.Tables()) != nullptr ||
            clues.ByStem(writer.Tables()) != nullptr) {
          throw;
        }
        writer.Warn(Cat(failure.what(), "; the file is skipped"));
      }
    };
  }
}

}  // namespace

void SettleNeighbours(const std::vector<Input>& inputs, const Findings& all,
                      std::vector<Findings>& findings,
                      std::vector<std::optional<std::string>>& errors,
                      absl::btree_set<port::Path>& parts) {
  // Where other files define tables, a file that Terraform reads may hold items of those too.
  if (std::ranges::any_of(findings, [](const Findings& found) { return !found.tables.empty(); }))
    return;
  absl::btree_set<port::Path> read;
  for (const port::Path& part : all.parts) read.insert(std::filesystem::canonical(part));
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!inputs[i].WasOnlyFound()) continue;
    if (const port::Path path = std::filesystem::canonical(inputs[i].path); read.contains(path)) {
      parts.insert(path);
    } else if (!all.tables.empty()) {
      ForgiveIfNeighbour(inputs[i], inputs, findings[i], errors[i]);
    }
  }
}

}  // namespace dynaloop::formats::terraform
