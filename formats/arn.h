// Reads ARNs, and patterns of them in which * stands for what only a deployment knows.

#pragma once

#include <string_view>

namespace dynaloop::formats {

// These are empty if `arn` does not say.
std::string_view ArnService(std::string_view arn);
std::string_view TableOfStream(std::string_view arn);

// Lambda takes a name, an ARN or the end of one, with or without a version or alias.
std::string_view BareFunctionName(std::string_view reference);

}  // namespace dynaloop::formats
