#include "emulator/features/explanations/statements.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <boost/nowide/utf/utf.hpp>
#include <optional>

#include "emulator/core/utf8.h"
#include "emulator/features/partiql/mistakes.h"
#include "storage/text.h"

namespace dynaloop::emulator {
namespace {

constexpr size_t kBytesBeforeMistake = 48;
constexpr size_t kBytesFromMistake = 32;

std::string ShowPartOfLine(std::string_view text) {
  return Printable(absl::StrReplaceAll(ToAbsl(text), {{"\t", " "}}));
}

// The blocks of East Asian scripts, their full-width forms and emoji.
bool IsWideCharacter(uint32_t code) {
  return (code >= 0x2E80 && code <= 0xD7A3) || (code >= 0xFF01 && code <= 0xFF60) ||
         code >= 0x1F300;
}

// Blanks as wide as `printable`, whatever the font makes of a wide character.
std::string BlanksUnder(std::string_view printable) {
  std::string blanks;
  for (auto next = printable.begin(); next != printable.end();) {
    const uint32_t code = boost::nowide::utf::utf_traits<char>::decode_valid(next);
    blanks += IsWideCharacter(code) ? "\xE3\x80\x80" : " ";
  }
  return blanks;
}

}  // namespace

std::vector<std::string> WhyMalformed(std::string_view statement) {
  const std::optional<partiql::Mistake> mistake = partiql::FindMistake(statement);
  if (!mistake) return {};
  const auto offset = static_cast<size_t>(mistake->at.data() - statement.data());
  const std::string_view earlier = statement.substr(0, offset);
  const std::string_view left = earlier.substr(earlier.rfind('\n') + 1);
  const std::string_view right =
      statement.substr(offset, statement.find_first_of("\r\n", offset) - offset);

  const size_t start =
      CharacterStart(left, left.size() - std::min(left.size(), kBytesBeforeMistake));
  const size_t end = CharacterStart(right, kBytesFromMistake);
  const std::string lead = Cat("  ", start > 0 ? "..." : "", ShowPartOfLine(left.substr(start)));
  const size_t marks = CountCharacters(mistake->at.substr(0, end));
  return {Cat("At line ", std::ranges::count(earlier, '\n') + 1, ", column ",
              CountCharacters(left) + 1, ": ", Printable(mistake->advice)),
          Cat(lead, ShowPartOfLine(right.substr(0, end)), end < right.size() ? "..." : ""),
          BlanksUnder(lead) + std::string(std::max<size_t>(marks, 1), '^')};
}

}  // namespace dynaloop::emulator
