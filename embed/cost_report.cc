#include "embed/cost_report.h"

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <vector>

#include "emulator/features/recordings/cost_report.h"
#include "formats/text/byte_source.h"
#include "port/file.h"
#include "protocol/exchange.h"
#include "protocol/json.h"
#include "storage/text.h"

namespace dynaloop::embed {
namespace {

// So that no sum of counts overflows.
bool IsCredible(const emulator::Usage& usage) {
  const auto fits = [](int64_t count) { return count >= 0 && count < int64_t{1} << 40; };
  return fits(usage.items_read) && fits(usage.items_returned) && fits(usage.scans) &&
         std::ranges::all_of(usage.operations, [&](const auto& each) { return fits(each.second); });
}

bool IsCredibleTest(const emulator::TestUsage& usage) {
  bool credible = !usage.test.empty() && IsCredible(usage);
  for (const auto& [table_name, table] : usage.tables) {
    credible &= IsCredible(table);
    for (const auto& [index_name, index] : table.indexes) credible &= IsCredible(index);
  }
  return credible;
}

emulator::TestUsage ReadTestUsage(const std::string& path) {
  const auto text = formats::ByteSource(path).ReadAll(protocol::kMaxBodyBytes);
  if (!text) throw std::runtime_error(path + ": over 16 MB");
  emulator::TestUsage usage;
  if (!protocol::ReadJson(*text, emulator::TestUsage::kShape, &usage).ok() ||
      !IsCredibleTest(usage))
    throw std::runtime_error(path + ": not the costs of a test, or cut short");
  return usage;
}

}  // namespace

CostReport ReadCostReport(const std::string& folder) {
  std::error_code error;
  const port::Directory directory = port::Directory::Open(folder, error);
  const std::vector<std::string> names = error ? std::vector<std::string>() : directory.List(error);
  if (error) throw std::runtime_error(Cat(folder, ": ", error.message()));
  std::vector<emulator::TestUsage> usages;
  for (const std::string& name : names) {
    if (name.ends_with(".costs"))
      usages.push_back(ReadTestUsage((port::Path(folder) / name).string()));
  }
  const emulator::CostReport report = emulator::ReportCosts(usages);
  CostReport written{.text = report.text};
  protocol::WriteJson(emulator::CostReport::kShape, &report, written.json);
  return written;
}

}  // namespace dynaloop::embed
