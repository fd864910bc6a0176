#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/request/call.h"
#include "emulator/request/codec.h"
#include "emulator/request/outcome.h"

namespace dynaloop::emulator {

// What is kept of a request that has ended.
struct LoggedRequest {
  // With all of its body, however long.
  static LoggedRequest Whole(std::string_view name, const Call& call, const Outcome& outcome);
  // Overwrites the members from `evidence` to `message`, reusing their capacity.
  void Assign(std::string_view name, const Call& call, const Outcome& outcome,
              size_t max_body_bytes);

  bool IsWhole() const { return body.size() == body_bytes; }
  // As Plan::Tables, but printable.
  std::vector<std::string> Tables(const Codec& codec) const;
  // "PutItem orders as Role -> Error: message", on one line.
  std::string Summary(const std::vector<std::string>& tables) const;

  uint64_t id = 0;  // Given when the log is first read.
  std::chrono::steady_clock::time_point order;
  Evidence evidence;
  InjectedFault fault;
  double read_units = 0;
  double write_units = 0;
  size_t body_bytes = 0;
  std::string operation;
  std::string body;    // Only its start, if it is long.
  std::string region;  // Only if it is notable.
  std::string role;
  std::string denial;
  std::string error;  // Empty after a success.
  std::string message;
  // A short body is read again for its tables only if someone asks.
  std::vector<std::string> tables_of_long_body;
};

}  // namespace dynaloop::emulator
