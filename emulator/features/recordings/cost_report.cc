#include "emulator/features/recordings/cost_report.h"

#include <absl/container/btree_map.h>
#include <absl/container/btree_set.h>

#include <algorithm>
#include <functional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>

#include "emulator/core/utf8.h"
#include "storage/printed.h"
#include "storage/text.h"

namespace dynaloop::emulator {
namespace {

// Fewer are rarely a loop.
constexpr int64_t kShortestReportedRun = 5;

// In read units: on demand, AWS prices a write unit at five of them.
double PriceOf(const Usage& usage) { return usage.read_units + 5 * usage.write_units; }

// The order of first use depends on which worker ended first.
void SortByName(Usage& usage) { std::ranges::sort(usage.operations); }

void SortByName(DatabaseUsage& usage) {
  const auto name = [](const auto& entry) -> const std::string& { return entry.first; };
  std::ranges::sort(usage.operations);
  std::ranges::sort(usage.tables, {}, name);
  for (auto& [table_name, table] : usage.tables) {
    SortByName(table);
    std::ranges::sort(table.indexes, {}, name);
    for (auto& [index_name, index] : table.indexes) SortByName(index);
  }
}

void ListScans(const ReportedTest& test, std::vector<ReportedScan>& scans) {
  for (const auto& [name, table] : test.tables) {
    int64_t of_table = table.scans;
    for (const auto& [index, usage] : table.indexes) {
      if (usage.scans > 0) scans.push_back({test.test, name, index, usage.scans});
      of_table -= usage.scans;
    }
    if (of_table > 0) scans.push_back({test.test, name, std::nullopt, of_table});
  }
}

std::vector<ReportedIndex> UnreadIndexes(const std::vector<TestUsage>& usages,
                                         const DatabaseUsage& total) {
  absl::btree_set<std::pair<std::string, std::string>> declared;
  for (const TestUsage& usage : usages) {
    for (const auto& [table, indexes] : usage.declared_indexes) {
      for (const std::string& index : indexes) declared.emplace(table, index);
    }
  }
  std::vector<ReportedIndex> unread;
  for (const auto& [name, index] : declared) {
    const TableUsage* table = api::FindEntry(total.tables, name);
    const Usage* usage = table != nullptr ? api::FindEntry(table->indexes, index) : nullptr;
    if (usage == nullptr || usage->operations.empty())
      unread.push_back({name, index, usage != nullptr ? usage->write_units : 0});
  }
  return unread;
}

template <class Row>
void AddReportSection(std::string_view heading, const std::vector<Row>& rows, size_t most,
                      auto show, std::string& text) {
  if (rows.empty()) return;
  text += Cat("\n", heading, "\n");
  for (const Row& row : std::span(rows).first(std::min(rows.size(), most)))
    text += Printable(show(row)) + "\n";
  if (rows.size() > most) text += Cat("  and ", rows.size() - most, " more\n");
}

std::string TextOfReport(const CostReport& report) {
  constexpr size_t kShownRows = 10;
  if (report.tests.empty()) return "dynaloop: no test used a fixture's database\n";
  std::string text =
      Cat("dynaloop: ", report.tests.size(),
          report.tests.size() == 1 ? " test made " : " tests made ", report.total.Summary(), "\n");
  AddReportSection(
      "Costliest tests\n  read units  write units  requests", report.tests, kShownRows,
      [](const ReportedTest& row) {
        return Printed("%12s %12s %9d  %s", ShowUnits(row.read_units), ShowUnits(row.write_units),
                       row.Requests(), row.test);
      },
      text);
  AddReportSection(
      "Scans", report.scans, kShownRows,
      [](const ReportedScan& row) {
        return Cat("  ", row.pages, row.pages == 1 ? " page of " : " pages of ",
                   row.index ? Cat("index ", *row.index, " of ") : "", row.table, " in ", row.test);
      },
      text);
  AddReportSection(
      "Runs of GetItem that BatchGetItem could do", report.single_reads, kShownRows,
      [](const ReportedRun& row) {
        return Cat("  ", row.reads, " of ", Join(row.tables, " and "), " in ", row.test);
      },
      text);
  AddReportSection(
      "Indexes that no test read", report.unread_indexes, report.unread_indexes.size(),
      [](const ReportedIndex& row) {
        return Cat("  ", row.index, " of ", row.table, ", whose writes took ",
                   ShowUnits(row.write_units), row.write_units == 1 ? " unit" : " units");
      },
      text);
  return text;
}

}  // namespace

DYNALOOP_SHAPE(ReportedTest, Field<&S::test>("test"), DYNALOOP_USAGE_FIELDS,
               Field<&S::tables>("tables"));
DYNALOOP_SHAPE(ReportedScan, Field<&S::test>("test"), Field<&S::table>("table"),
               Field<&S::index>("index"), Field<&S::pages>("pages"));
DYNALOOP_SHAPE(ReportedRun, Field<&S::test>("test"), Field<&S::tables>("tables"),
               Field<&S::reads>("reads"));
DYNALOOP_SHAPE(ReportedIndex, Field<&S::table>("table"), Field<&S::index>("index"),
               Field<&S::write_units>("writeUnits"));
DYNALOOP_SHAPE(CostReport, Field<&S::total>("total"), Field<&S::tests>("tests"),
               Field<&S::scans>("scans"), Field<&S::single_reads>("singleReads"),
               Field<&S::unread_indexes>("unreadIndexes"), Field<&S::text>("text"));

CostReport ReportCosts(const std::vector<TestUsage>& usages) {
  CostReport report;
  absl::btree_map<std::string, ReportedTest> tests;
  for (const TestUsage& usage : usages) {
    report.total.Add(usage);
    tests[usage.test].Add(usage);
    if (usage.single_reads >= kShortestReportedRun)
      report.single_reads.push_back({usage.test, usage.single_read_tables, usage.single_reads});
  }
  SortByName(report.total);
  for (auto& [name, test] : tests) {
    test.test = name;
    SortByName(test);
    ListScans(test, report.scans);
    report.tests.push_back(std::move(test));
  }
  report.unread_indexes = UnreadIndexes(usages, report.total);

  std::ranges::stable_sort(report.tests, std::greater(), PriceOf);
  std::ranges::stable_sort(report.scans, std::greater(), &ReportedScan::pages);
  std::ranges::stable_sort(report.unread_indexes, std::greater(), &ReportedIndex::write_units);
  std::ranges::sort(report.single_reads, [](const ReportedRun& a, const ReportedRun& b) {
    return std::tie(b.reads, a.test, a.tables) < std::tie(a.reads, b.test, b.tables);
  });
  report.text = TextOfReport(report);
  return report;
}

}  // namespace dynaloop::emulator
