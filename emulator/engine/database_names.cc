#include "emulator/engine/database_names.h"

#include <absl/strings/ascii.h>

#include <cstddef>
#include <cstdint>

#include "emulator/api/patterns.h"
#include "emulator/core/lineage.h"
#include "emulator/wording/databases.h"
#include "storage/text.h"

namespace dynaloop::emulator {
namespace {

constexpr size_t kMaxDatabaseNameBytes = 255;
constexpr std::string_view kForkMark = "fork-";
constexpr size_t kEngineDigits = 12;

// Any text, one to one, in the characters of a name.
std::string EscapeCredential(std::string_view text) {
  std::string escaped;
  for (const unsigned char c : text) {
    escaped += absl::ascii_isalnum(c) || c == '-' || c == '_'
                   ? std::string(1, static_cast<char>(c))
                   : Cat(".", absl::Hex(c, absl::kZeroPad2));
  }
  return escaped;
}

}  // namespace

Status CheckNewName(std::string_view name) {
  if (name.size() <= kMaxDatabaseNameBytes && api::IsName(name) &&
      name.find_first_not_of('.') != std::string_view::npos)
    return {};
  return Invalid(wording::kBadDatabaseName, name);
}

std::string NameOfCredentials(std::string_view access_key, std::string_view region) {
  return Cat(EscapeCredential(access_key), "@", EscapeCredential(region));
}

// No other kind of database can have a name with "@".
bool IsOfCredentials(std::string_view name) { return name.find('@') != std::string_view::npos; }

std::string DescribeCredentials(std::string_view name) {
  const size_t at = name.find('@');
  return Format(wording::kCredentials, name.substr(0, at), name.substr(at + 1));
}

std::string NewForkPrefix(const void* engine) {
  const uint64_t bits = Lineage::NewEpoch(engine);
  return Cat(kForkMark, absl::Hex(bits >> (64 - 4 * kEngineDigits), absl::kZeroPad12), "-");
}

bool IsMadeUpName(std::string_view name) {
  constexpr size_t kDash = kForkMark.size() + kEngineDigits;
  return name.starts_with(kForkMark) && name.size() > kDash + 1 && name[kDash] == '-' &&
         name.find_first_not_of("0123456789abcdef", kForkMark.size()) == kDash &&
         name.find_first_not_of("0123456789", kDash + 1) == std::string_view::npos;
}

}  // namespace dynaloop::emulator
