#include "bench/loaded_database.h"

#include <malloc.h>

#include <chrono>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <utility>

namespace dynaloop::bench {
namespace {

[[noreturn]] void ThrowWrongReply(std::string_view operation, std::string_view reply) {
  throw std::runtime_error(std::string(operation).append(": ").append(reply.substr(0, 400)));
}

OwnedReply Checked(const char* operation, dynaloop_reply* raw) {
  if (raw == nullptr) ThrowWrongReply(operation, "out of memory");
  OwnedReply reply(raw, dynaloop_reply_free);
  if (reply->status != 200) ThrowWrongReply(operation, Body(reply));
  return reply;
}

dynaloop_emulator* SharedEmulator() {
  static dynaloop_emulator* const kEmulator = [] {
    dynaloop_emulator* emulator = nullptr;
    Checked("open", dynaloop_open(nullptr, 0, &emulator));
    return emulator;
  }();
  return kEmulator;
}

struct LatestLoad {
  Shape shape;
  BenchDatabase database;
};

std::optional<LatestLoad>& Latest() {
  static std::optional<LatestLoad> latest;
  return latest;
}

}  // namespace

BenchDatabase::BenchDatabase(const char* from) : handle_(nullptr, dynaloop_database_close) {
  dynaloop_database* handle = nullptr;
  name_ = Body(Checked("fork", dynaloop_database_open(SharedEmulator(), from, &handle)));
  handle_.reset(handle);
}

OwnedReply BenchDatabase::Call(const char* operation, std::string_view body) const {
  return Checked(operation, dynaloop_database_call(handle_.get(), operation, nullptr, body.data(),
                                                   body.size()));
}

void BenchDatabase::Run(const Workload& workload, const Operation& operation, size_t item,
                        std::string& body) const {
  body.clear();
  (workload.*operation.write)(item, body);
  const OwnedReply reply = Call(operation.target, body);
  if (!operation.answered(Body(reply))) ThrowWrongReply(operation.name, Body(reply));
}

void BenchDatabase::CreateTables(const Workload& workload) const {
  for (size_t table = 0; table < workload.tables(); ++table) {
    std::string body;
    workload.CreateTable(table, body);
    Call("CreateTable", body);
  }
}

void BenchDatabase::Load(const Workload& workload) const {
  CreateTables(workload);
  std::string body;
  for (size_t item = 0; item < workload.shape().items; item += kBatchItems) {
    body.clear();
    workload.BatchWriteItem(item, body);
    Call("BatchWriteItem", body);
  }
}

size_t BenchDatabase::ReadAllPages(const char* operation, std::string_view open_request) const {
  constexpr std::string_view kCursor = "\"LastEvaluatedKey\":";
  std::string body = std::string(open_request) + "}";
  for (size_t pages = 1;; ++pages) {
    const OwnedReply reply = Call(operation, body);
    const size_t at = Body(reply).rfind(kCursor);
    if (at == std::string_view::npos) return pages;
    const std::string_view key = Body(reply).substr(at + kCursor.size());
    body.assign(open_request).append(",\"ExclusiveStartKey\":");
    body.append(key.substr(0, key.find("}}"))).append("}}}");
  }
}

Shape StandardShape(size_t multiple) {
  Shape shape;
  if (const char* items = std::getenv("DYNALOOP_BENCH_ITEMS")) shape.items = std::stoul(items);
  shape.items *= multiple;
  return shape;
}

const BenchDatabase& Loaded(const Shape& shape) {
  if (!Latest() || Latest()->shape != shape) {
    Latest().reset();
    BenchDatabase database;
    database.Load(Workload(shape));
    Latest() = LatestLoad{shape, std::move(database)};
  }
  return Latest()->database;
}

size_t HeapBytes() {
#if __GLIBC_PREREQ(2, 33)
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else  // A release is linked against glibc 2.17, whose counts wrap at 4 GB.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  const struct mallinfo heap = mallinfo();
  return size_t{static_cast<unsigned>(heap.uordblks)} + static_cast<unsigned>(heap.hblkhd);
#endif
}

void TimeLoad(benchmark::State& state, const Shape& shape) {
  for (auto _ : state) {
    Latest().reset();
    // Every load then pays for fresh pages, whatever ran before it.
    malloc_trim(0);
    const size_t heap_before = HeapBytes();
    const auto start = std::chrono::steady_clock::now();
    Loaded(shape);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    state.SetIterationTime(elapsed.count());
    state.counters["heap_bytes"] = static_cast<double>(HeapBytes() - heap_before);
  }
  state.SetItemsProcessed(state.iterations() * shape.items);
}

void TimeOperation(benchmark::State& state, const Shape& shape, std::string_view operation) {
  const BenchDatabase& database = Loaded(shape);
  const Workload workload(shape);
  const Operation& found = FindOperation(operation);
  RandomItems random(shape.items, state.max_iterations);
  std::string body;
  for (auto _ : state) database.Run(workload, found, random.Next(), body);
  state.SetItemsProcessed(state.iterations());
}

void TimeFork(benchmark::State& state, const Shape& shape) {
  const BenchDatabase& database = Loaded(shape);
  const Workload workload(shape);
  const Operation& put = FindOperation("PutItem");
  RandomItems random(shape.items, state.max_iterations);
  std::string body;
  for (auto _ : state) database.Fork().Run(workload, put, random.Next(), body);
  state.SetItemsProcessed(state.iterations());
}

void RegisterLoad(std::string_view group, const Shape& shape) {
  Register(group, "Load", TimeLoad, shape)->UseManualTime()->MinTime(0.5);
}

}  // namespace dynaloop::bench
