// Finds the attribute that keeps an item from being DynamoDB JSON, which DynamoDB does not name.

#pragma once

#include <string_view>

#include "formats/text/node.h"

namespace dynaloop::formats {

inline constexpr std::string_view kTypeNames[] = {"S", "N", "B",  "BOOL", "NULL",
                                                  "M", "L", "SS", "NS",   "BS"};

// Throws FileError if a value at any depth lacks a type, or does not fit it.
void RefuseMistypedValue(const Node& item, std::string_view table);

}  // namespace dynaloop::formats
