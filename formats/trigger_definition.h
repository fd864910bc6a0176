// Makes a trigger of an event source mapping, whichever kind of file declares it.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "emulator/core/stack.h"
#include "formats/text/node.h"

namespace dynaloop::formats {

// `mapping` has the members of AWS::Lambda::EventSourceMapping, evaluated; any may be unknown, and
// numbers and booleans may be text. Nothing if its EventSourceArn is plainly no table's stream.
std::optional<emulator::Stack::Trigger> TriggerOf(std::string_view id, const Node& mapping,
                                                  Tree& tree);

// Reads a function's timeout or memory size. If `value` is of no use, `setting` stays as it is, and
// the result is a warning of that.
std::optional<std::string> ReadLambdaNumber(const Node& value, std::string_view function,
                                            std::string_view name, int64_t& setting);

}  // namespace dynaloop::formats
