// Tables as the API's own JSON has them: CreateTable requests and DescribeTable replies.

#pragma once

#include "formats/findings.h"
#include "formats/text/node.h"

namespace dynaloop::formats {

// As ConformTable, for the `Table` of a DescribeTable reply, whose read-only members are dropped.
Node ConformDescription(const Node& description, Findings& findings);

// Adds a table from a CreateTable request, a DescribeTable reply or a list of them.
bool IsTableDefinition(const Node& document);
void ReadTableDefinitions(const Node& document, Findings& findings);

}  // namespace dynaloop::formats
