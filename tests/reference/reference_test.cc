// The emulator against the model, and the model against emulators with a planted fault.
// REFERENCE_SEED and REFERENCE_OPERATIONS change the first test's run.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <iostream>
#include <string>

#include "tests/reference/comparison.h"
#include "tests/rig/embedded.h"
#include "tests/rig/setting.h"

namespace dynaloop::reference {
namespace {

using runner::Reply;
using runner::Request;
using runner::Transport;

Transport OpenOn(const std::string& folder) {
  return rig::Embedded({dynaloop_option{"data-dir", folder.c_str()}});
}

TEST(ReferenceModel, AgreesWithTheEmulator) {
#ifdef NDEBUG
  constexpr int64_t kQuickOperations = 200'000;
#else
  constexpr int64_t kQuickOperations = 20'000;
#endif
  const Tally tally = Compare(rig::Setting("REFERENCE_SEED", 1),
                              rig::Setting("REFERENCE_OPERATIONS", kQuickOperations), OpenOn);
  std::cout << tally.operations << " operations, up to " << tally.most_rows << " rows a table\n";
  for (const auto& [event, count] : tally.events)
    std::cout << "  " << count << ' ' << event << '\n';

  for (const char* event : {"cancelled transactions", "GSI queries", "LSI queries", "items expired",
                            "indexes created", "indexes deleted", "forks", "resets", "restarts"}) {
    EXPECT_THAT(tally.events, testing::Contains(testing::Pair(event, testing::Gt(0))));
  }
  EXPECT_GT(tally.most_rows, tally.operations >= 200'000 ? 20'000 : 1000);
}

void ExpectADifference(const Launcher& launcher) {
  EXPECT_THAT([&] { Compare(1, 50'000, launcher); },
              testing::ThrowsMessage<Difference>(
                  testing::MatchesRegex("seed 1, operation [0-9]+: .+\nrequest: .+\nreply: .*")));
}

// Puts `meddle` between the comparison and a sound emulator.
Launcher Meddling(const std::function<Reply(const Transport&, Request)>& meddle) {
  return [meddle](const std::string& folder) -> Transport {
    return [meddle, emulator = OpenOn(folder)](const Request& request) {
      return meddle(emulator, request);
    };
  };
}

// Sets one of the product's own faults, which the model knows nothing of, whenever time passes.
Launcher WithFaults(const std::string& faults) {
  return Meddling([faults](const Transport& emulator, const Request& request) {
    if (request.path.ends_with("/clock")) {
      emulator({"PUT", request.path.substr(0, request.path.rfind('/')) + "/faults", "", faults});
    }
    return emulator(request);
  });
}

// Its reply tells nothing of what it did.
bool IsSilentPut(const Request& request) {
  return request.target == "PutItem" && request.body.find("ALL_OLD") == std::string::npos;
}

TEST(ReferenceModel, CatchesOneLostWriteInAHundred) {
  int puts = 0;
  ExpectADifference(Meddling([&](const Transport& emulator, const Request& request) {
    return IsSilentPut(request) && ++puts % 100 == 0 ? Reply{200, "{}"} : emulator(request);
  }));
}

TEST(ReferenceModel, CatchesAWriteThatLeaksFromAForkToItsSource) {
  int puts = 0;
  ExpectADifference(Meddling([&](const Transport& emulator, const Request& request) {
    if (IsSilentPut(request) && request.path != "/db/default" && ++puts % 100 == 0) {
      emulator({"POST", "/db/default", request.target, request.body});
    }
    return emulator(request);
  }));
}

TEST(ReferenceModel, CatchesAStaleIndexEntry) {
  ExpectADifference(WithFaults(R"({"indexLagMs": 1})"));
}

TEST(ReferenceModel, CatchesAnItemThatOutlivesItsExpiry) {
  ExpectADifference(WithFaults(R"({"holdExpired": true})"));
}

TEST(ReferenceModel, CatchesAQueryThatIgnoresItsDirection) {
  ExpectADifference(Meddling([](const Transport& emulator, Request request) {
    if (const size_t at = request.body.find("ScanIndexForward"); at != std::string::npos) {
      request.body[at] = '_';
    }
    return emulator(request);
  }));
}

TEST(ReferenceModel, CatchesAResetThatLeavesAForkAsItIs) {
  ExpectADifference(Meddling([](const Transport& emulator, const Request& request) {
    const bool resets_fork =
        request.path.ends_with("/reset") && request.path.find("/default/") == std::string::npos;
    return resets_fork ? Reply{200, "{}"} : emulator(request);
  }));
}

TEST(ReferenceModel, CatchesARestartThatForgets) {
  ExpectADifference([](const std::string&) -> Transport { return rig::Embedded(); });
}

}  // namespace
}  // namespace dynaloop::reference
