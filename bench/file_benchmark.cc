// Loading the workload's items from a file of JSON lines, and the least that reading it could cost.

#include <benchmark/benchmark.h>
#include <malloc.h>
#include <rapidjson/document.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>

#include "bench/loaded_database.h"
#include "bench/workload.h"
#include "dynaloop/dynaloop.h"

namespace dynaloop::bench {
namespace {

// A table's definition and its items, in a temporary folder.
class SeedFolder {
 public:
  explicit SeedFolder(const Workload& workload) {
    std::filesystem::create_directory(path);
    std::string text;
    workload.CreateTable(0, text);
    std::ofstream(path / "table.json") << text;
    text.clear();
    for (size_t item = 0; item < workload.shape().items; ++item) {
      workload.Item(item, text);
      text += '\n';
    }
    std::ofstream(items) << text;
  }
  ~SeedFolder() { std::filesystem::remove_all(path); }

  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("dynaloop-bench-" + std::to_string(getpid()));
  const std::filesystem::path items = path / "orders.jsonl";
};

// Parses each line into a document with RapidJSON's defaults, and keeps nothing.
void TimeBareParse(benchmark::State& state, const Shape& shape) {
  const SeedFolder folder{Workload(shape)};
  for (auto _ : state) {
    // Not std::getline, which in libc++ takes longer than the parse.
    std::FILE* file = std::fopen(folder.items.c_str(), "r");
    for (std::array<char, 4096> line; std::fgets(line.data(), line.size(), file) != nullptr;) {
      if (rapidjson::Document().Parse(line.data()).HasParseError())
        throw std::runtime_error("a line is not JSON");
    }
    std::fclose(file);
  }
  state.SetItemsProcessed(state.iterations() * shape.items);
}

void TimeLoadOfFile(benchmark::State& state, const Shape& shape) {
  const SeedFolder folder{Workload(shape)};
  for (auto _ : state) {
    std::optional<Emulator> emulator(Options{.load = {folder.path.string()}, .url = ""});
    state.PauseTiming();
    emulator.reset();
    malloc_trim(0);  // Every load then pays for fresh pages.
    state.ResumeTiming();
  }
  state.SetItemsProcessed(state.iterations() * shape.items);
}

[[maybe_unused]] const bool kFileCasesRegistered = [] {
  Register("File", "BareParse", TimeBareParse, StandardShape());
  Register("File", "Load", TimeLoadOfFile, StandardShape());
  return true;
}();

}  // namespace
}  // namespace dynaloop::bench
