#include "emulator/core/utf8.h"

#include <boost/nowide/utf/utf.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "storage/printed.h"

namespace dynaloop::emulator {
namespace {

// The controls, the separators of lines, and what changes the direction of text.
bool DrivesTheDisplay(uint32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x061C || code == 0x200E ||
         code == 0x200F || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

bool IsAscii(std::string_view text) {
  uint64_t bits = 0;
  for (; text.size() >= sizeof bits; text.remove_prefix(sizeof bits)) {
    uint64_t word = 0;
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  for (const unsigned char c : text) bits |= c;
  return (bits & 0x8080'8080'8080'8080) == 0;
}

std::string MendUtf8(std::string_view text) {
  namespace utf = boost::nowide::utf;
  std::string mended;
  while (!text.empty()) {
    const char* end = text.data();
    const bool valid =
        utf::is_valid_codepoint(utf::utf_traits<char>::decode(end, text.data() + text.size()));
    const size_t size = valid ? end - text.data() : 1;
    mended += valid ? text.substr(0, size) : "\uFFFD";
    text.remove_prefix(size);
  }
  return mended;
}

size_t CharacterStart(std::string_view text, size_t place) {
  if (place >= text.size()) return text.size();
  while (place > 0 && (text[place] & 0xC0) == 0x80) --place;
  return place;
}

std::string Printable(std::string_view text) {
  const std::string mended = MendUtf8(text);
  std::string printable;
  for (auto next = mended.begin(); next != mended.end();) {
    const auto start = next;
    const uint32_t code = boost::nowide::utf::utf_traits<char>::decode_valid(next);
    if (code == '\n' || code == '\t') {
      printable += code == '\n' ? "\\n" : "\\t";
    } else if (DrivesTheDisplay(code)) {
      printable += Printed("\\u%04x", code);
    } else {
      printable.append(start, next);
    }
  }
  return printable;
}

}  // namespace dynaloop::emulator
