#include "formats/older_than_index.h"

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "storage/key.h"
#include "storage/text.h"
#include "storage/vector.h"

namespace dynaloop::formats {
namespace {

// Whether the item has the attribute, with a value that a key of at most `max_bytes` cannot take.
bool IsUnfitKey(const Node& item, const Node& table, const Node& element, size_t max_bytes) {
  const std::string_view name = element["AttributeName"].text;
  if (!item[name].IsPresent()) return false;
  return std::ranges::none_of(table["AttributeDefinitions"].children, [&](const Node& defined) {
    const std::string_view type = defined["AttributeType"].text;
    const std::string_view text = item[name][type].text;
    // Base64 has three bytes in four characters.
    const size_t bytes = type == "B" ? (text.find_last_not_of('=') + 1) * 3 / 4 : text.size();
    return defined["AttributeName"].text == name && bytes > 0 && bytes <= max_bytes;
  });
}

bool IsUnfitVector(const Node& item, const Node& index) {
  const Node& vector = item[index["VectorAttribute"]["AttributeName"].text];
  const auto fits = [](const Node& element) {
    return element["N"].IsPresent() &&
           storage::FitsFloat({storage::Type::kNumber, element["N"].text});
  };
  return vector.IsPresent() && (Cat(vector["L"].children.size()) != index["Dimensions"].text ||
                                !std::ranges::all_of(vector["L"].children, fits));
}

}  // namespace

bool IsOlderThanIndex(const Node& item, const Node& table) {
  const auto has_unfit_key = [&](const Node& schema) {
    return std::ranges::any_of(schema.children, [&](const Node& element) {
      return IsUnfitKey(item, table, element,
                        element["KeyType"].text == "RANGE" ? storage::kMaxSortKeyBytes
                                                           : storage::kMaxPartitionKeyBytes);
    });
  };
  return std::ranges::any_of(
             table["GlobalSecondaryIndexes"].children,
             [&](const Node& index) { return has_unfit_key(index["KeySchema"]); }) ||
         std::ranges::any_of(table["VectorIndexes"].children, [&](const Node& index) {
           return has_unfit_key(index["SearchSchema"]) || IsUnfitVector(item, index);
         });
}

}  // namespace dynaloop::formats
