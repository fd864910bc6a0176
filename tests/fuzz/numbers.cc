// The input is two numbers with a space between them. Big integers give the right answers.

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "storage/number.h"
#include "tests/fuzz/target.h"

namespace dynaloop::fuzz {
namespace {

using storage::NumberFault;
// A number times 10^kScale, which makes the last digit of the smallest one whole.
using Scaled = boost::multiprecision::cpp_int;
constexpr int kScale = 130 + 37;

// Nothing if DynamoDB cannot hold `digits` times ten to the `power`.
std::optional<Scaled> Hold(std::string digits, int64_t power) {
  digits.erase(0, digits.find_first_not_of('0'));
  for (; digits.ends_with('0'); ++power) digits.pop_back();
  if (digits.empty()) return 0;
  const int64_t magnitude = power + std::ssize(digits) - 1;
  if (digits.size() > 38 || magnitude > 125 || magnitude < -130) return std::nullopt;
  return Scaled(digits + std::string(power + kScale, '0'));
}

// `text` is well formed.
std::optional<Scaled> ValueOf(std::string_view text) {
  const size_t mark = text.find_first_of("eE");
  int64_t power = 0;
  if (mark != std::string_view::npos) {
    power = std::clamp(std::stoll(std::string(text.substr(mark + 1))), -1'000'000LL, 1'000'000LL);
  }
  std::string digits;
  bool in_fraction = false;
  for (const char c : text.substr(0, mark)) {
    in_fraction = in_fraction || c == '.';
    if (c < '0') continue;
    digits += c;
    if (in_fraction) --power;
  }
  std::optional<Scaled> value = Hold(digits, power);
  if (value && text.starts_with('-')) *value *= -1;
  return value;
}

std::optional<std::string> ParseChecked(std::string_view text) {
  std::string canonical;
  std::string again;
  const NumberFault fault = storage::ParseNumber(text, canonical);
  if (storage::ParseNumber(text, again, storage::ExponentWidth::k32Bits) == NumberFault::kNone) {
    Require(fault == NumberFault::kNone && again == canonical, "both readers agree", again);
  }
  if (fault == NumberFault::kMalformed) return std::nullopt;
  const std::optional<Scaled> value = ValueOf(text);
  if (fault != NumberFault::kNone) {
    // Zero is judged by the exponent it was written with.
    Require(!value || *value == 0, "a number within the limits is accepted");
    return std::nullopt;
  }
  Require(value && value == ValueOf(canonical), "parsing keeps the value", canonical);
  Require(storage::ParseNumber(canonical, again) == NumberFault::kNone && again == canonical,
          "canonical text reads back as itself", canonical, again);
  Require(storage::NumberSize(canonical) <= 22, "a number takes at most 22 bytes");
  return canonical;
}

void CheckOrder(const std::string& a, const std::string& b, int sign) {
  const auto has_sign = [&](int order) { return std::clamp(order, -1, 1) == sign; };
  Require((a == b) == (sign == 0), "equal numbers have equal texts", a, b);
  Require(has_sign(storage::CompareNumbers(a, b)), "comparison is numeric", a, b);
  std::string key_a;
  std::string key_b;
  storage::AppendOrderedNumber(a, key_a);
  storage::AppendOrderedNumber(b, key_b);
  Require(has_sign(key_a.compare(key_b)), "keys sort as their numbers do", a, b);
  Require(sign == 0 || !(key_a.starts_with(key_b) || key_b.starts_with(key_a)),
          "no key is a prefix of another", a, b);
}

using Arithmetic = NumberFault (*)(std::string_view, std::string_view, std::string&);

void CheckArithmetic(const std::string& a, const std::string& b, const Scaled& expected,
                     Arithmetic operation, Arithmetic inverse) {
  std::string result;
  const bool done = operation(a, b, result) == NumberFault::kNone;
  Require(done == Hold(Scaled(abs(expected)).str(), -kScale).has_value(),
          "arithmetic fails exactly when its result cannot be held", a, b);
  if (!done) return;
  Require(ValueOf(result) == expected, "arithmetic is exact", a, b, result);
  std::string undone;
  Require(inverse(result, b, undone) == NumberFault::kNone && undone == a, "a + b - b is a", a, b);
}

}  // namespace

void FuzzNumbers(std::string_view input) {
  const std::optional<std::string> a = ParseChecked(TakeUntil(" ", input));
  const std::optional<std::string> b = ParseChecked(input);
  if (!a || !b) return;
  const Scaled left = ValueOf(*a).value_or(0);
  const Scaled right = ValueOf(*b).value_or(0);
  CheckOrder(*a, *b, Scaled(left - right).sign());
  CheckArithmetic(*a, *b, left + right, storage::AddNumbers, storage::SubtractNumbers);
  CheckArithmetic(*a, *b, left - right, storage::SubtractNumbers, storage::AddNumbers);
}

}  // namespace dynaloop::fuzz
