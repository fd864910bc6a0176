#include "formats/arn.h"

#include <cstddef>

namespace dynaloop::formats {
namespace {

std::string_view UnlessWild(std::string_view part) {
  return part.find('*') == std::string_view::npos ? part : "";
}

}  // namespace

std::string_view ArnService(std::string_view arn) {
  constexpr std::string_view kStart = "arn:";
  const size_t partition_end = arn.find(':', kStart.size());
  if (!arn.starts_with(kStart) || partition_end == std::string_view::npos) return "";
  arn.remove_prefix(partition_end + 1);
  return UnlessWild(arn.substr(0, arn.find(':')));
}

std::string_view TableOfStream(std::string_view arn) {
  constexpr std::string_view kTable = ":table/";
  const size_t start = arn.find(kTable);
  if (ArnService(arn) != "dynamodb" || start == std::string_view::npos) return "";
  arn.remove_prefix(start + kTable.size());
  const std::string_view name = arn.substr(0, arn.find('/'));
  return arn.substr(name.size()).starts_with("/stream/") ? UnlessWild(name) : "";
}

std::string_view BareFunctionName(std::string_view reference) {
  constexpr std::string_view kBefore = ":function:";
  if (const size_t start = reference.find(kBefore); start != reference.npos) {
    reference.remove_prefix(start + kBefore.size());
  }
  return reference.substr(0, reference.find(':'));
}

}  // namespace dynaloop::formats
