// What errors carry besides a message.

#pragma once

#include "emulator/api/shape.h"

namespace dynaloop::api {

struct CancellationReason {
  static const Shape kShape;
  std::string code = "None";
  std::optional<std::string> message;
  storage::Item item;
};

struct ThrottlingReason {
  static const Shape kShape;
  std::string reason;
  std::string resource;
};

}  // namespace dynaloop::api
