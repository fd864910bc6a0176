// An emulator in this process, through the C interface, which alone takes a data folder.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dynaloop/c.h"
#include "tests/runner/transport.h"

namespace dynaloop::rig {

// It is a runner::Transport. Copies share one emulator, which closes with the last of them.
class Embedded {
 public:
  // Throws std::runtime_error with the cause if it does not start.
  explicit Embedded(const std::vector<dynaloop_option>& options = {});

  runner::Reply operator()(const runner::Request& request) const;
  // Starts the listener and gives its URL.
  std::string Listen() const;

 private:
  std::shared_ptr<dynaloop_emulator> handle_;
};

}  // namespace dynaloop::rig
