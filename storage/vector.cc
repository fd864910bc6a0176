#include "storage/vector.h"

#include <absl/strings/charconv.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace dynaloop::storage {
namespace {

template <class Whole>
Rounding RoundTo(std::span<const float> vector, Whole* rounded) {
  float largest = 0;
  for (const float element : vector) largest = std::max(largest, std::abs(element));
  if (largest == 0) return {};
  const double step = static_cast<double>(largest) / std::numeric_limits<Whole>::max();
  const double steps_in_one = 1 / step;
  double squared_length = 0;
  double squared_error = 0;
  for (const double element : vector) {
    const auto steps = static_cast<Whole>(element * steps_in_one + std::copysign(0.5, element));
    const double lost = element - steps * step;
    squared_length += element * element;
    squared_error += lost * lost;
    *rounded++ = steps;
  }
  return {step, std::sqrt(squared_length), std::sqrt(squared_error)};
}

template <class T>
std::string_view BytesOfArray(std::span<const T> array) {
  return {reinterpret_cast<const char*>(array.data()), array.size_bytes()};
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

std::vector<float> NearestFloats(Value list) {
  std::vector<float> floats;
  floats.reserve(list.payload.size() / sizeof(float));
  for (const Value element : list.elements()) floats.push_back(NearestFloat(element));
  return floats;
}

Rounding RoundVector(std::span<const float> vector, int8_t* rounded) {
  return RoundTo(vector, rounded);
}

Rounding RoundVector(std::span<const float> vector, int16_t* rounded) {
  return RoundTo(vector, rounded);
}

VectorEntry::VectorEntry(std::string_view key, Item item, std::span<const float> vector) {
  std::vector<int8_t> rounded(PaddedDimensions(vector.size()));
  const Rounding rounding = RoundVector(vector, rounded.data());
  const std::string_view alignment("\0\0\0", -key.size() % alignof(float));
  const auto rounded_start = static_cast<uint32_t>(key.size() + alignment.size());
  block_ = {{std::move(item), rounding, static_cast<uint32_t>(key.size()), rounded_start,
             static_cast<uint32_t>(rounded_start + rounded.size())},
            {key, alignment, BytesOfArray<int8_t>(rounded), BytesOfArray(vector)}};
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
