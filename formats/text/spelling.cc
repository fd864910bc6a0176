#include "formats/text/spelling.h"

#include <absl/strings/ascii.h>

#include <cstddef>

#include "emulator/core/nearest.h"

namespace dynaloop::formats {

std::string FoldName(std::string_view name) {
  std::string folded;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (!absl::ascii_ispunct(byte) && !absl::ascii_isspace(byte)) {
      folded += absl::ascii_tolower(byte);
    }
  }
  return folded;
}

std::string QualifierOf(std::string_view name) {
  std::string qualifier;
  for (const char c : name) qualifier += FoldName({&c, 1}).empty() || (c & 0x80) != 0 ? '-' : c;
  return qualifier;
}

bool IsMisspellingOf(std::string_view typed, std::string_view meant) {
  constexpr size_t kEdits = 2;
  const std::string a = FoldName(typed);
  const std::string b = FoldName(meant);
  return a.size() <= b.size() + kEdits && emulator::EditDistance(a, b) <= kEdits;
}

}  // namespace dynaloop::formats
