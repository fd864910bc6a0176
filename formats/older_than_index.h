// An index that was added later keeps the items whose values it would refuse in a write.

#pragma once

#include "formats/text/node.h"

namespace dynaloop::formats {

// `item` is in DynamoDB JSON, and `table` is a CreateTable request.
bool IsOlderThanIndex(const Node& item, const Node& table);

}  // namespace dynaloop::formats
