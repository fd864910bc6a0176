// Compares names as people type them.

#pragma once

#include <string>
#include <string_view>

namespace dynaloop::formats {

// In lower case and without punctuation, so that "user_table" and "UserTable" are equal.
std::string FoldName(std::string_view name);

// With a hyphen for each byte that is no ASCII letter or digit, so that it can stand in a name.
std::string QualifierOf(std::string_view name);

// Whether the folded names are at most two edits apart.
bool IsMisspellingOf(std::string_view typed, std::string_view meant);

}  // namespace dynaloop::formats
