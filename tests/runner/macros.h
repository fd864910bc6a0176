// Replaces the `$` forms in a line of a case (docs/cases.md).

#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace dynaloop::runner {

using Variables = std::map<std::string, std::string, std::less<>>;

// Throws std::runtime_error for an unknown name or a malformed call.
std::string ExpandMacros(std::string_view text, const Variables& variables);

}  // namespace dynaloop::runner
