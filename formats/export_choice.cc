#include "formats/export_choice.h"

#include <absl/container/btree_map.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/time/civil_time.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "emulator/core/time_text.h"
#include "formats/export_folder.h"
#include "formats/file_error.h"
#include "formats/text/document.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

namespace fs = std::filesystem;

// Some SDKs send whole seconds, so periods that are meant to meet may miss by less than this.
constexpr std::chrono::seconds kRounding{1};

// Of an export of the first release, which did not mark its filters.
constexpr std::string_view kUnknownFilter = "unknown";

struct Export {
  // Under a frozen clock, only the files' own times tell which of two is the later.
  auto Age() const { return std::tuple(to, !incremental, started, written); }
  bool Has(std::string_view file) const { return fs::exists(input->path / file); }
  std::string Say(std::string_view text) const { return Cat(input->path.string(), ": ", text); }

  Input* input;
  std::string_view table_id;
  bool incremental;
  Time from;  // A full export's is its `to`.
  Time to;
  Time started;
  fs::file_time_type written;
  std::string filter;  // Its digest. Empty if there is none.
};

// Of a text such as 2026-01-31T12:00:00.125Z.
std::optional<Time> TimeIn(const Node& node) {
  const std::vector<std::string> parts = absl::StrSplit(ToAbsl(node.text), absl::ByAnyChar("-T:Z"));
  std::array<int, 5> fields{};
  double seconds = 0;
  if (parts.size() != fields.size() + 2 || !parts.back().empty() ||
      !absl::SimpleAtod(parts[fields.size()], &seconds))
    return std::nullopt;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (!absl::SimpleAtoi(parts[i], &fields[i])) return std::nullopt;
  }
  const absl::CivilSecond minute(fields[0], fields[1], fields[2], fields[3], fields[4]);
  return FromSeconds(static_cast<double>(minute - absl::CivilSecond()) + seconds);
}

std::string TextOf(Time time) { return emulator::TimeText(emulator::kIsoMilliseconds, time); }

std::string FilterOf(const port::Path& folder, const Node& summary, Tree& tree) {
  if (std::string digest; std::ifstream((folder / kFilteredMark).c_str()) >> digest) return digest;
  // A full export is billed its table's size, unless it has a filter: then it is at least this.
  constexpr std::string_view kLeastBilled = "10000000";
  const bool filtered =
      !IsIncremental(summary) && summary["billedSizeBytes"].text == kLeastBilled &&
      fs::exists(folder / kExportedTable) &&
      ReadDocument(folder / kExportedTable, tree)["TableSizeBytes"].text != kLeastBilled;
  return std::string(filtered ? kUnknownFilter : "");
}

// Nothing if it does not say when it is of. It is then always loaded.
std::optional<Export> ExportIn(Input& input, const Node& summary, Tree& tree) {
  const bool incremental = IsIncremental(summary);
  const auto from = TimeIn(summary[incremental ? "exportFromTime" : "exportTime"]);
  const auto to = TimeIn(summary[incremental ? "exportToTime" : "exportTime"]);
  if (!from || !to) return std::nullopt;
  return Export{&input,
                summary["tableId"].text,
                incremental,
                *from,
                *to,
                TimeIn(summary["startTime"]).value_or(*to),
                fs::last_write_time(input.path / kSummaryManifest),
                FilterOf(input.path, summary, tree)};
}

void CheckJoin(Time covered, const Export& next, Findings& findings) {
  const std::string times =
      Cat(TextOf(std::min(covered, next.from)), " to ", TextOf(std::max(covered, next.from)));
  if (next.from >= covered + kRounding) {
    throw FileError(next.Say(Cat("no export holds the table's changes from ", times, "; add one ",
                                 "that does or a later full export, or leave this one out")));
  }
  if (next.from > covered) {
    findings.warnings.push_back(next.Say(Cat("no export holds the changes from ", times)));
  } else if (next.from <= covered - kRounding && !next.Has(kTransientKeys)) {
    findings.warnings.push_back(next.Say(
        Cat("it overlaps the export before it from ", times, "; an item that was added in that ",
            "time and deleted before this export's end is still loaded")));
  }
}

// `exports` are of one table and oldest first, as is the result.
std::vector<Export> NewestState(const std::vector<Export>& exports, Findings& findings) {
  std::vector<Export> chain;
  Time covered = std::ranges::min_element(exports, {}, &Export::from)->from;
  for (const Export& each : exports) {
    if (each.incremental) continue;
    chain = {each};
    covered = each.to;
  }
  while (covered < exports.back().to) {
    // Of those that join on, the one that reaches furthest. Failing that, the nearest.
    const Export* next = nullptr;
    for (const Export& each : exports) {
      if (each.to > covered && (next == nullptr || each.from <= std::max(covered, next->from)))
        next = &each;
    }
    CheckJoin(covered, *next, findings);
    chain.push_back(*next);
    covered = next->to;
  }
  return chain;
}

// A filtered export is no state of its table, but several may be the parts of one. Where the only
// full exports have unknown filters, the incremental ones may have them too.
bool AreParts(const std::vector<Export>& exports) {
  const auto is_whole = [](const Export& each) { return each.filter.empty(); };
  if (std::ranges::count(exports, kUnknownFilter, &Export::filter) == 0)
    return std::ranges::none_of(exports, is_whole);
  return std::ranges::none_of(
      exports, [&](const Export& each) { return is_whole(each) && !each.incremental; });
}

// `exports` are of one table's name and oldest first, as is the result.
std::vector<Export> ExportsToLoad(std::vector<Export> exports, Findings& findings) {
  const bool parts = AreParts(exports);
  if (!parts) std::erase_if(exports, [](const Export& each) { return !each.filter.empty(); });
  absl::btree_map<std::string_view, std::vector<Export>> by_filter;
  std::vector<Export> chosen;
  for (const Export& each : exports) {
    // The name may have been another table's before.
    if (each.table_id != exports.back().table_id) continue;
    const bool unknown = each.filter == kUnknownFilter || (parts && each.filter.empty());
    (unknown ? chosen : by_filter[each.filter]).push_back(each);
  }
  for (const auto& [filter, alike] : by_filter) {
    for (const Export& each : NewestState(alike, findings)) chosen.push_back(each);
  }
  std::ranges::stable_sort(chosen, {}, &Export::Age);
  return chosen;
}

void ChooseForTable(std::string_view table, std::vector<Export> all, Findings& findings) {
  std::ranges::stable_sort(all, {}, &Export::Age);
  for (const Export& each : all) each.input->export_use = ExportUse::kNone;
  const std::vector<Export> exports = ExportsToLoad(all, findings);
  Input* defining = nullptr;
  for (const Export& each : exports) {
    each.input->export_use = ExportUse::kItems;
    if (each.Has(kExportedTable)) defining = each.input;
  }
  if (defining != nullptr) defining->export_use = ExportUse::kTableAndItems;
  std::vector<std::string> left_out;
  for (const Export& each : all) {
    if (each.input->export_use == ExportUse::kNone) left_out.push_back(each.input->path.string());
  }
  if (left_out.empty()) return;
  findings.warnings.push_back(Cat("the table ", table, " is loaded in its newest state, from ",
                                  exports.size(), " of its ", all.size(),
                                  " exports; left out: ", Join(left_out, ", ")));
}

}  // namespace

void ChooseExports(std::vector<Input>& inputs, Findings& findings) {
  // By the table that was exported, and the one that is to be filled.
  absl::btree_map<std::pair<std::string_view, std::string_view>, std::vector<Export>> by_tables;
  for (Input& input : inputs) {
    if (input.kind != Input::Kind::kExport || !IsExportFolder(input.path)) continue;
    const Node summary = ReadDocument(input.path / kSummaryManifest, findings.tree);
    const std::string_view source = TableOf(summary);
    if (const auto found = ExportIn(input, summary, findings.tree))
      by_tables[{source, input.table.empty() ? source : input.table}].push_back(*found);
  }
  for (const auto& [tables, exports] : by_tables) ChooseForTable(tables.first, exports, findings);
}

}  // namespace dynaloop::formats
