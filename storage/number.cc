#include "storage/number.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <optional>

namespace dynaloop::storage {
namespace {

constexpr size_t kMaxDigits = 38;
constexpr int kMaxExponent = 125;
constexpr int kMinExponent = -130;

constexpr auto kIsDigit = [](char c) { return c >= '0' && c <= '9'; };

// The digits on each side of a decimal point, addressed by power of ten.
struct Digits {
  explicit Digits(std::string_view text) : negative(text.starts_with('-')) {
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    const size_t point = text.find('.');
    whole = text.substr(0, point);
    if (point != std::string_view::npos) fraction = text.substr(point + 1);
  }

  int At(int64_t power) const {
    const auto place = static_cast<size_t>(power < 0 ? -power - 1 : power);
    if (power < 0) return place < fraction.size() ? fraction[place] - '0' : 0;
    return place < whole.size() ? whole[whole.size() - 1 - place] - '0' : 0;
  }

  // The powers of the first and last digits that are not zero; nothing for zero.
  struct Extent {
    int64_t high;
    int64_t low;
  };
  std::optional<Extent> Significant() const {
    Extent extent{std::ssize(whole) - 1, -std::ssize(fraction)};
    while (extent.high >= extent.low && At(extent.high) == 0) --extent.high;
    if (extent.high < extent.low) return std::nullopt;
    while (At(extent.low) == 0) ++extent.low;
    return extent;
  }

  bool negative;
  std::string_view whole;
  std::string_view fraction;
};

std::optional<int64_t> ParseExponent(std::string_view text, ExponentWidth width) {
  if (text.size() > 1 && text[0] == '+' && kIsDigit(text[1])) text.remove_prefix(1);
  int64_t exponent = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exponent);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  if (width == ExponentWidth::k32Bits && exponent != static_cast<int32_t>(exponent)) {
    return std::nullopt;
  }
  // Far outside the range either way, and safe to add a digit count to.
  constexpr int64_t kBound = int64_t{1} << 40;
  return std::clamp(exponent, -kBound, kBound);
}

NumberFault CheckMagnitude(int64_t exponent) {
  if (exponent > kMaxExponent) return NumberFault::kOverflow;
  return exponent < kMinExponent ? NumberFault::kUnderflow : NumberFault::kNone;
}

int CompareMagnitudes(const Digits& a, const Digits& b) {
  if (a.whole.size() != b.whole.size()) return a.whole.size() < b.whole.size() ? -1 : 1;
  const int order = a.whole.compare(b.whole);
  return std::clamp(order != 0 ? order : a.fraction.compare(b.fraction), -1, 1);
}

NumberFault AddDigits(Digits a, Digits b, std::string& sum) {
  if (CompareMagnitudes(a, b) < 0) std::swap(a, b);
  const int sign = a.negative == b.negative ? 1 : -1;
  // Room for a sign, a carry, a point, and every place that a canonical number can have.
  std::array<char, 3 + (kMaxExponent + 1) + (kMaxDigits - kMinExponent)> text;
  size_t start = text.size();
  int carry = 0;
  const int64_t lowest = -std::max(std::ssize(a.fraction), std::ssize(b.fraction));
  for (int64_t power = lowest; power < std::ssize(a.whole) || carry > 0; ++power) {
    if (power == 0 && lowest < 0) text[--start] = '.';
    const int digit = a.At(power) + sign * b.At(power) + carry;
    carry = digit < 0 ? -1 : digit / 10;
    text[--start] = static_cast<char>('0' + digit - 10 * carry);
  }
  if (a.negative) text[--start] = '-';
  return ParseNumber({text.data() + start, text.size() - start}, sum);
}

// The base-100 place of a power of ten.
int64_t PairOf(int64_t power) { return power >> 1; }

}  // namespace

bool IsPlainNumber(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  if (text.empty() || text.size() > kMaxDigits) return false;
  const auto* point = std::find_if_not(text.begin(), text.end(), kIsDigit);
  if (point == text.end()) return text[0] != '0';
  return *point == '.' && point != text.begin() && (text[0] != '0' || point == text.begin() + 1) &&
         text.back() != '0' && text.back() != '.' && std::all_of(point + 1, text.end(), kIsDigit);
}

NumberFault ParseNumber(std::string_view text, std::string& canonical, ExponentWidth width) {
  if (IsPlainNumber(text)) {
    canonical = text;
    return NumberFault::kNone;
  }
  const size_t mark = text.find_first_of("eE");
  const Digits digits(text.substr(0, mark));
  const std::optional<int64_t> shift =
      mark == std::string_view::npos ? 0 : ParseExponent(text.substr(mark + 1), width);
  if (!shift || digits.whole.size() + digits.fraction.size() == 0 ||
      !std::all_of(digits.whole.begin(), digits.whole.end(), kIsDigit) ||
      !std::all_of(digits.fraction.begin(), digits.fraction.end(), kIsDigit)) {
    return NumberFault::kMalformed;
  }
  constexpr int64_t kInt32Max = std::numeric_limits<int32_t>::max();
  if (width == ExponentWidth::k32Bits && std::ssize(digits.fraction) - *shift > kInt32Max) {
    return NumberFault::kMalformed;
  }

  const auto extent = digits.Significant();
  if (!extent) {
    canonical = "0";
    return CheckMagnitude(*shift);  // Zero is judged by the exponent it was written with.
  }
  if (extent->high - extent->low >= static_cast<int64_t>(kMaxDigits)) {
    return NumberFault::kTooManyDigits;
  }
  const int64_t high = extent->high + *shift;
  if (width == ExponentWidth::k32Bits && high >= kInt32Max) return NumberFault::kUnderflow;
  if (const NumberFault fault = CheckMagnitude(high); fault != NumberFault::kNone) return fault;

  canonical = digits.negative ? "-" : "";
  const int64_t last = std::min<int64_t>(extent->low + *shift, 0);
  for (int64_t power = std::max<int64_t>(high, 0); power >= last; --power) {
    if (power == -1) canonical += '.';
    canonical += static_cast<char>('0' + digits.At(power - *shift));
  }
  return NumberFault::kNone;
}

int CompareNumbers(std::string_view a, std::string_view b) {
  const Digits left(a);
  const Digits right(b);
  if (left.negative != right.negative) return left.negative ? -1 : 1;
  return left.negative ? CompareMagnitudes(right, left) : CompareMagnitudes(left, right);
}

NumberFault AddNumbers(std::string_view a, std::string_view b, std::string& sum) {
  return AddDigits(Digits(a), Digits(b), sum);
}

NumberFault SubtractNumbers(std::string_view a, std::string_view b, std::string& difference) {
  Digits negated(b);
  negated.negative = !negated.negative;
  return AddDigits(Digits(a), negated, difference);
}

size_t NumberSize(std::string_view number) {
  // AWS stores an exponent byte, base-100 digits aligned on the point, and a byte for a minus sign.
  const Digits digits(number);
  const auto extent = digits.Significant();
  if (!extent) return 1;
  return 2 + PairOf(extent->high) - PairOf(extent->low) + (digits.negative ? 1 : 0);
}

void AppendOrderedNumber(std::string_view number, std::string& key) {
  // A byte for the sign, then the exponent, digit pairs from 1 up and a closing 0. In a negative
  // number all but the sign byte are inverted.
  const Digits digits(number);
  const auto extent = digits.Significant();
  if (!extent) {
    key += '\2';
    return;
  }
  key += digits.negative ? '\1' : '\3';
  const int mask = digits.negative ? 0xFF : 0;
  key += static_cast<char>((extent->high - kMinExponent) ^ mask);
  for (int64_t power = extent->high; power >= extent->low; power -= 2) {
    key += static_cast<char>((1 + 10 * digits.At(power) + digits.At(power - 1)) ^ mask);
  }
  key += static_cast<char>(mask);
}

}  // namespace dynaloop::storage
