// Two builds of the library in one process, taking turns on the workload, so that a change of a few
// per cent shows on a machine that drifts by more. It prints the median ratio of processor time.
// Usage: bench_compare OLD_LIBRARY NEW_LIBRARY

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/workload.h"
#include "dynaloop/c.h"

namespace dynaloop::bench {
namespace {

// One build, with an emulator that lasts as long as the program.
class Library {
 public:
  explicit Library(const char* path) : handle_(dlopen(path, RTLD_NOW | RTLD_LOCAL)) {
    Check(Find<decltype(dynaloop_open)>("dynaloop_open")(nullptr, 0, &emulator_));
    name_ = Check(open_(emulator_, nullptr, &database_));
    workload_.CreateTable(0, body_);
    Send(database_, "CreateTable");
  }

  void LoadMore() {
    workload_.BatchWriteItem(loaded_, body_);
    loaded_ += kBatchItems;
    Send(database_, "BatchWriteItem");
  }

  void Run(const Operation& operation) { RunOn(database_, operation); }

  void ForkWriteAndDrop() {
    dynaloop_database* fork = nullptr;
    Check(open_(emulator_, name_.c_str(), &fork));
    RunOn(fork, FindOperation("PutItem"));
    close_(fork);
  }

 private:
  template <class Function>
  Function* Find(const char* name) const {
    void* found = handle_ != nullptr ? dlsym(handle_, name) : nullptr;
    if (found == nullptr) throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe)
    return reinterpret_cast<Function*>(found);
  }

  // Frees the reply, and returns the start of its body.
  std::string Check(dynaloop_reply* reply) const {
    if (reply == nullptr || reply->status != 200) throw std::runtime_error("a request failed");
    std::string start(reply->body, std::min<size_t>(reply->size, 64));
    free_(reply);
    return start;
  }

  void Send(dynaloop_database* database, const char* target) {
    Check(call_(database, target, nullptr, body_.data(), body_.size()));
    body_.clear();
  }

  void RunOn(dynaloop_database* database, const Operation& operation) {
    (workload_.*operation.write)(random_.Next(), body_);
    Send(database, operation.target);
  }

  void* const handle_;
  decltype(dynaloop_database_open)* const open_ =
      Find<decltype(dynaloop_database_open)>("dynaloop_database_open");
  decltype(dynaloop_database_call)* const call_ =
      Find<decltype(dynaloop_database_call)>("dynaloop_database_call");
  decltype(dynaloop_database_close)* const close_ =
      Find<decltype(dynaloop_database_close)>("dynaloop_database_close");
  decltype(dynaloop_reply_free)* const free_ =
      Find<decltype(dynaloop_reply_free)>("dynaloop_reply_free");
  const Workload workload_{{}};
  RandomItems random_{workload_.shape().items, 1};
  dynaloop_emulator* emulator_ = nullptr;
  dynaloop_database* database_ = nullptr;
  std::string name_;
  std::string body_;
  size_t loaded_ = 0;
};

void Compare(std::array<Library, 2>& builds, std::string_view name, size_t steps_in_a_round,
             const std::function<void(Library&)>& step) {
  constexpr size_t kRounds = 100;
  std::vector<double> ratios;
  for (size_t round = 0; round < kRounds; ++round) {
    std::array<double, 2> times{};
    for (const size_t build : {round % 2, 1 - round % 2}) {
      const std::clock_t start = std::clock();
      for (size_t i = 0; i < steps_in_a_round; ++i) step(builds[build]);
      times[build] = static_cast<double>(std::clock() - start);
    }
    ratios.push_back(times[1] / times[0]);
  }
  std::ranges::sort(ratios);
  std::printf("%-20s%.3f\n", std::string(name).c_str(), ratios[kRounds / 2]);
}

void CompareAll(const char* old_path, const char* new_path) {
  std::array<Library, 2> builds = {Library(old_path), Library(new_path)};
  Compare(builds, "Load", Shape().items / kBatchItems / 100, &Library::LoadMore);
  for (const Operation& operation : Operations()) {
    Compare(builds, operation.name, operation.name == "Scan" ? 50 : 1000,
            [&](Library& build) { build.Run(operation); });
  }
  Compare(builds, "Fork", 500, &Library::ForkWriteAndDrop);
}

}  // namespace
}  // namespace dynaloop::bench

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::runtime_error("Usage: bench_compare OLD_LIBRARY NEW_LIBRARY");
    dynaloop::bench::CompareAll(argv[1], argv[2]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
