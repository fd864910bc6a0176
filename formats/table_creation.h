// From a table's definition to the calls that create it.

#pragma once

#include "formats/caller.h"
#include "formats/findings.h"
#include "formats/text/node.h"

namespace dynaloop::formats {

// CreateTable, and then a call for each setting that it does not take. Throws FileError.
void CreateDefinedTable(const TableDefinition& definition, const Caller& call, Tree& tree);

// A global index as UpdateTable and CreateTable take it.
Node IndexRequest(const Node& index, Tree& tree);

}  // namespace dynaloop::formats
