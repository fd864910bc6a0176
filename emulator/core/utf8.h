#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace dynaloop::emulator {

bool IsAscii(std::string_view text);

// `text` with U+FFFD for each byte that is no part of a UTF-8 character.
std::string MendUtf8(std::string_view text);

// The start of the character that holds the byte at `place`, or else the end of `text`.
size_t CharacterStart(std::string_view text, size_t place);

// Valid UTF-8 with no control character or line separator. Those become escapes such as \n.
std::string Printable(std::string_view text);

}  // namespace dynaloop::emulator
