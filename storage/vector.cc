#include "storage/vector.h"

#include <absl/strings/charconv.h>

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

namespace dynaloop::storage {
namespace {

std::string PackFloats(Value vector) {
  std::string bytes;
  bytes.reserve(vector.Count() * sizeof(float));
  for (const Value element : vector.elements()) {
    const float nearest = NearestFloat(element);
    bytes.append(reinterpret_cast<const char*>(&nearest), sizeof nearest);
  }
  return bytes;
}

}  // namespace

bool FitsFloat(Value value) {
  if (value.type != Type::kNumber) return false;
  // A canonical number has no exponent, so a short one is small.
  if (value.payload.size() <= std::numeric_limits<float>::max_exponent10) return true;
  float nearest = 0;
  const auto read =
      absl::from_chars(value.payload.data(), value.payload.data() + value.payload.size(), nearest);
  return read.ec == std::errc() || nearest == 0;
}

bool IsVector(Value value, size_t dimensions) {
  if (value.type != Type::kList) return false;
  size_t count = 0;
  for (const Value element : value.elements()) {
    if (!FitsFloat(element)) return false;
    ++count;
  }
  return count == dimensions;
}

float NearestFloat(Value number) {
  float nearest = 0;
  absl::from_chars(number.payload.data(), number.payload.data() + number.payload.size(), nearest);
  return nearest;
}

VectorEntry::VectorEntry(std::string_view key, Item item, Value vector) {
  const std::string floats = PackFloats(vector);
  block_ = {
      {std::move(item), static_cast<uint32_t>(key.size()), static_cast<uint32_t>(floats.size())},
      {floats, key}};
}

size_t BilledSize(const TableLayout& layout, Value map, size_t size) {
  for (auto index = layout.indexes.begin(); index != layout.indexes.end(); ++index) {
    if (index->kind != IndexKind::kVector) continue;
    const bool counted = std::ranges::count(layout.indexes.begin(), index, index->vector_attribute,
                                            &IndexLayout::vector_attribute) != 0;
    const Value vector = map.Find(index->vector_attribute);
    if (!counted && IsVector(vector, index->dimensions))
      size = size - ValueSize(vector) + index->dimensions * sizeof(float);
  }
  return size;
}

}  // namespace dynaloop::storage
