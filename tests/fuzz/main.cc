// libFuzzer's entry points. It leaves flags with two dashes alone, and these are ours:
//   --target=NAME     which target to run
//   --examples=FILE   JSON texts, one a line, for the mutator to borrow from

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "tests/fuzz/mutator.h"
#include "tests/fuzz/target.h"

namespace dynaloop::fuzz {
namespace {

struct Session {
  void (*target)(std::string_view) = nullptr;
  Mutator mutator;
};

Session& TheSession() {
  static Session session;
  return session;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const std::map<std::string_view, void (*)(std::string_view)> targets = {
      {"requests", FuzzRequests},
      {"numbers", FuzzNumbers},
      {"expressions", FuzzExpressions},
      {"partiql", FuzzPartiql},
      {"loaders", FuzzLoaders}};
  for (std::string_view value : std::span(*argv, *argc)) {
    const std::string_view flag = TakeUntil("=", value);
    if (flag == "--target" && targets.contains(value)) TheSession().target = targets.at(value);
    if (flag == "--examples") TheSession().mutator.Learn(std::string(value));
  }
  Require(TheSession().target != nullptr, "--target names a target");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  TheSession().target({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  char* bytes = reinterpret_cast<char*>(data);
  return TheSession().mutator.Mutate({bytes, size}, max_size, seed).copy(bytes, max_size);
}

}  // namespace dynaloop::fuzz
