// Abseil's string functions for std::string_view, which Debian's Abseil does not accept, and the
// ways DynamoDB counts text.

#pragma once

#include <absl/strings/str_cat.h>
#include <absl/strings/substitute.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace dynaloop {

template <class T>
decltype(auto) ToAbsl(const T& value) {
  if constexpr (std::is_same_v<T, std::string_view>) {
    return absl::string_view(value.data(), value.size());
  } else {
    return (value);
  }
}

template <class... Parts>
std::string Cat(const Parts&... parts) {
  return absl::StrCat(ToAbsl(parts)...);
}

// Replaces $0 to $9 in `format`, which is never a user's text.
template <class... Parts>
std::string Format(std::string_view format, const Parts&... parts) {
  return absl::Substitute(ToAbsl(format), ToAbsl(parts)...);
}

template <class Range>
std::string Join(const Range& parts, std::string_view separator) {
  std::string joined;
  std::string_view lead;
  for (const auto& part : parts) {
    joined.append(lead).append(part);
    lead = separator;
  }
  return joined;
}

// For a message: the first 20 with commas between, or "none".
std::string ListBriefly(std::vector<std::string> parts);

bool EqualsIgnoringCase(std::string_view a, std::string_view b);

// As string_view::find, which takes quadratic time on repetitive text.
size_t FindText(std::string_view text, std::string_view part);

std::string Base64Encode(std::string_view bytes);
bool Base64Decode(std::string_view text, std::string& bytes);

size_t CountCharacters(std::string_view utf8);
size_t CountUtf16Units(std::string_view utf8);

// Without the ASCII white space at its ends.
std::string_view Trimmed(std::string_view text);

}  // namespace dynaloop
