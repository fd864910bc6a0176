#pragma once

#include <absl/strings/str_format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

namespace dynaloop {

// Use this for absl::StrFormat, which allocates in a destructor and so ends the process if memory
// runs out.
template <class... Parts>
std::string Printed(const absl::FormatSpec<Parts...>& format, const Parts&... parts) {
  std::array<char, 128> start;
  const size_t size = std::max(absl::SNPrintF(start.data(), start.size(), format, parts...), 0);
  if (size < start.size()) return {start.data(), size};
  std::string text(size, '\0');
  absl::SNPrintF(text.data(), size + 1, format, parts...);
  return text;
}

}  // namespace dynaloop
