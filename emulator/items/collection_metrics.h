// ItemCollectionMetrics: the size of the items that share a partition key, which only a table with
// a local index reports.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emulator/api/capacity.h"
#include "emulator/items/write.h"

namespace dynaloop::emulator {

// For a located write, if the request's `mode` asks for them.
std::optional<api::ItemCollectionMetrics> CollectionMetrics(const std::optional<std::string>& mode,
                                                            const Write& write);

// The same for a batch or transaction, one for each collection.
std::optional<api::Map<std::vector<api::ItemCollectionMetrics>>> MetricsByTable(
    const std::optional<std::string>& mode, std::span<const Write> writes);

}  // namespace dynaloop::emulator
