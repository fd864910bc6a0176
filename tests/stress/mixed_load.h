#pragma once

#include <cstdint>
#include <string>

#include "tests/rig/client.h"
#include "tests/rig/dice.h"
#include "tests/rig/embedded.h"

namespace dynaloop::stress {

// Rounds of everyday work on the database `default`, one request at a time. Keys, tokens,
// expressions and names are ever new, and all that a round makes is deleted or expires within a day
// of the database's clock.
class MixedLoad {
 public:
  MixedLoad(const rig::Embedded& emulator, uint64_t seed);

  // Ends by moving the clock.
  void PlayRound(int64_t seconds);
  int64_t requests() const { return requests_; }

 private:
  // A new connection, or none.
  rig::Client Connect(bool over_http);
  void CreateTable(const rig::Client& client, const std::string& table);
  void WriteAndRead(const rig::Client& client, const std::string& table, int times);
  void ReadStream(const rig::Client& client);
  void UseFork(const rig::Client& client);
  void UsePassingTable(const rig::Client& client);
  void UseFaults(const rig::Client& client);

  rig::Embedded emulator_;
  rig::Dice dice_;
  int64_t serial_ = 1'000'000'000;  // Its digits stay as many, and so do the items' bytes.
  int64_t requests_ = 0;
  int64_t now_ = 0;
};

}  // namespace dynaloop::stress
