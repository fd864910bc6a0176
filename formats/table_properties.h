// The one form in which every kind of file defines a table: a CreateTable request, with the
// settings that need calls of their own spelled as CloudFormation spells them.

#pragma once

#include <string_view>

#include "formats/findings.h"
#include "formats/text/node.h"

namespace dynaloop::formats {

// What becomes of a member that is no known property.
enum class OtherMembers : bool { kReported, kDropped };

// Checks and converts a CreateTable request or the properties of an AWS::DynamoDB::Table. `subject`
// names the table in messages. Throws FileError.
Node ConformTable(const Node& table, std::string_view subject, Findings& findings,
                  OtherMembers others = OtherMembers::kReported);

}  // namespace dynaloop::formats
