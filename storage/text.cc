#include "storage/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <boost/algorithm/searching/knuth_morris_pratt.hpp>

namespace dynaloop {

std::string ListBriefly(std::vector<std::string> parts) {
  constexpr size_t kMaxListed = 20;
  if (parts.size() > kMaxListed) {
    parts.resize(kMaxListed);
    parts.emplace_back("...");
  }
  return parts.empty() ? "none" : Join(parts, ", ");
}

bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return absl::EqualsIgnoreCase(ToAbsl(a), ToAbsl(b));
}

size_t FindText(std::string_view text, std::string_view part) {
  constexpr size_t kShortPart = 64;
  if (part.size() <= kShortPart || part.size() > text.size()) return text.find(part);
  const auto found = boost::algorithm::knuth_morris_pratt_search(text.begin(), text.end(),
                                                                 part.begin(), part.end())
                         .first;
  return found == text.end() ? std::string_view::npos : found - text.begin();
}

std::string Base64Encode(std::string_view bytes) { return absl::Base64Escape(ToAbsl(bytes)); }

bool Base64Decode(std::string_view text, std::string& bytes) {
  return absl::Base64Unescape(ToAbsl(text), &bytes);
}

size_t CountCharacters(std::string_view utf8) {
  return std::count_if(utf8.begin(), utf8.end(), [](char c) { return (c & 0xC0) != 0x80; });
}

size_t CountUtf16Units(std::string_view utf8) {
  return CountCharacters(utf8) +
         std::count_if(utf8.begin(), utf8.end(), [](char c) { return (c & 0xF8) == 0xF0; });
}

std::string_view Trimmed(std::string_view text) {
  const absl::string_view trimmed = absl::StripAsciiWhitespace(ToAbsl(text));
  return {trimmed.data(), trimmed.size()};
}

}  // namespace dynaloop
