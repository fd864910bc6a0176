// The workload in process: each operation, the least that a GetItem could cost, threads, and how
// costs grow with ten times the items.

#include <absl/container/btree_map.h>
#include <benchmark/benchmark.h>
#include <rapidjson/document.h>

#include <array>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "bench/loaded_database.h"
#include "bench/workload.h"
#include "dynaloop/dynaloop.h"

namespace dynaloop::bench {
namespace {

// Parses the request, finds its key in one B-tree and copies a ready-made reply. Checks nothing.
void TimeBareGetItem(benchmark::State& state, const Shape& shape) {
  const Workload workload(shape);
  std::string body;
  std::string key;
  const auto read_key = [&](size_t item) {
    body.clear();
    workload.GetItem(item, body);
    rapidjson::Document request;
    request.ParseInsitu(body.data());
    const rapidjson::Value& attributes = request["Key"];
    key.assign(attributes["pk"]["S"].GetString()).append(attributes["sk"]["S"].GetString());
  };
  absl::btree_map<std::string, std::string> replies;
  for (size_t item = 0; item < workload.shape().items; ++item) {
    read_key(item);
    workload.Item(item, replies[key]);
  }

  RandomItems random(workload.shape().items, state.max_iterations);
  std::string reply;
  for (auto _ : state) {
    read_key(random.Next());
    reply = replies.find(key)->second;
    benchmark::DoNotOptimize(reply.data());
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations());
}

// GetItem through dynaloop::Database, which copies the reply once more than the C interface.
void TimeCppGetItem(benchmark::State& state) {
  const Workload workload(StandardShape());
  const Database database = Emulator().NewDatabase();
  std::string body;
  workload.CreateTable(0, body);
  database.Call("CreateTable", body);
  for (size_t item = 0; item < workload.shape().items; item += kBatchItems) {
    body.clear();
    workload.BatchWriteItem(item, body);
    database.Call("BatchWriteItem", body);
  }

  const Operation& get = FindOperation("GetItem");
  RandomItems random(workload.shape().items, state.max_iterations);
  for (auto _ : state) {
    body.clear();
    workload.GetItem(random.Next(), body);
    if (!get.answered(database.Call("GetItem", body).body)) {
      state.SkipWithError("GetItem found nothing");
      break;
    }
  }
  state.SetItemsProcessed(state.iterations());
}

void TimeFullScan(benchmark::State& state, const Shape& shape) {
  const BenchDatabase& database = Loaded(shape);
  std::string request;
  Workload(shape).OpenScan(0, request);
  for (auto _ : state) database.ReadAllPages("Scan", request);
  state.SetItemsProcessed(state.iterations() * shape.items);
}

void TimeBackfill(benchmark::State& state, const Shape& shape) {
  const BenchDatabase& database = Loaded(shape);
  std::string request;
  Workload(shape).AddIndex(request);
  for (auto _ : state) {
    std::optional<BenchDatabase> fork = database.Fork();
    fork->Call("UpdateTable", request);
    state.PauseTiming();
    fork.reset();
    state.ResumeTiming();
  }
  state.SetItemsProcessed(state.iterations() * shape.items);
}

void MeasureIdleForks(benchmark::State& state, const Shape& shape) {
  constexpr size_t kForks = 10'000;
  const BenchDatabase& database = Loaded(shape);
  const size_t heap_before = HeapBytes();
  for (auto _ : state) {
    std::vector<BenchDatabase> forks;
    forks.reserve(kForks);
    while (forks.size() < kForks) forks.push_back(database.Fork());
    state.PauseTiming();  // Measuring the heap walks it.
    state.counters["heap_bytes"] = static_cast<double>(HeapBytes() - heap_before);
    state.ResumeTiming();
  }
  state.SetItemsProcessed(state.iterations() * kForks);
}

// With `shared`, every thread uses the first of two databases; otherwise each has its own.
void TimeThreads(benchmark::State& state, std::string_view operation, bool shared) {
  const Workload workload(StandardShape());
  static const std::array<BenchDatabase, 2> kDatabases;
  static std::once_flag loaded;
  std::call_once(loaded, [&] {
    for (const BenchDatabase& database : kDatabases) database.Load(workload);
  });

  const BenchDatabase& database = kDatabases.at(shared ? 0 : state.thread_index());
  const Operation& found = FindOperation(operation);
  RandomItems random(workload.shape().items, state.max_iterations + state.thread_index());
  std::string body;
  for (auto _ : state) database.Run(workload, found, random.Next(), body);
  state.SetItemsProcessed(state.iterations());
}

void RegisterSize(std::string_view group, const Shape& shape) {
  // Each run builds its B-tree, so a fixed count saves the runs that would search for one.
  Register(group, "BareGetItem", TimeBareGetItem, shape)->Iterations(100'000);
  RegisterLoad(group, shape);
  for (const Operation& operation : Operations()) {
    Register(group, operation.name, TimeOperation, shape, operation.name);
  }
  Register(group, "Fork", TimeFork, shape);
  Register(group, "FullScan", TimeFullScan, shape);
  Register(group, "Backfill", TimeBackfill, shape);
  Register(group, "IdleForks", MeasureIdleForks, shape)->Iterations(1);
}

[[maybe_unused]] const bool kWorkloadRegistered = [] {
  Register("Standard", "CppGetItem", TimeCppGetItem);
  RegisterSize("Standard", StandardShape());
  RegisterSize("Tenfold", StandardShape(10));
  Register("Threads", "ReadOne", TimeThreads, "GetItem", true)->ThreadRange(1, 2)->UseRealTime();
  Register("Threads", "WriteTwo", TimeThreads, "PutItem", false)->ThreadRange(1, 2)->UseRealTime();
  return true;
}();

}  // namespace
}  // namespace dynaloop::bench
