#include "tests/fuzz/mutator.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>
#include <utility>

#include "storage/text.h"
#include "tests/fuzz/target.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace dynaloop::fuzz {
namespace {

constexpr std::array kOddNumbers = {"0",
                                    "-1",
                                    "1",
                                    "2",
                                    "101",
                                    "0.5",
                                    "86400",
                                    "2147483647",
                                    "2147483648",
                                    "253402300800",
                                    "9223372036854775",
                                    "9223372036854775807",
                                    "-9223372036854775808",
                                    "18446744073709551616",
                                    "1e308",
                                    "-1e308"};
constexpr std::array kOddValues = {
    "null",        "true",
    "false",       "[]",
    "{}",          "[null]",
    "[[]]",        "[{}]",
    R"({"":{}})",  R"({"S":"a","N":"1"})",
    R"("")",       R"("\u0000")",
    R"("\ud800")", R"("\udc00")",
    R"("😀")",     R"("%s$0{}")",
    R"("AA==")",   R"("-9.9999999999999999999999999999999999999e125")",
    R"("1e-130")", R"("arn:aws:dynamodb:::table/")"};

// Views into the text that was searched.
struct Member {
  std::string_view whole;
  std::string_view name;
  std::string_view value;
};

size_t EndOfString(std::string_view text, size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
  return std::min(at + 1, text.size());
}

// Finds each `"name": value`, at any depth and whatever surrounds it.
std::vector<Member> FindMembers(std::string_view text) {
  struct Level {
    size_t name = std::string_view::npos;
    size_t colon = 0;
  };
  std::vector<Member> members;
  std::vector<Level> levels(1);
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      const size_t end = EndOfString(text, at);
      if (end < text.size() && text[end] == ':') levels.back() = {at, end};
      at = end - 1;
    } else if (c == '{' || c == '[') {
      levels.emplace_back();
    } else if (c == ',' || c == '}' || c == ']') {
      if (const auto [name, colon] = std::exchange(levels.back(), {}); name < at) {
        const size_t value = text.find_first_not_of(" \n", colon + 1);
        members.push_back({text.substr(name, at - name), text.substr(name, colon - name),
                           text.substr(value, at - value)});
      }
      if (c != ',' && levels.size() > 1) levels.pop_back();
    }
  }
  return members;
}

// Adds each line of YAML that is `name: value`. A line of an HTTP head ends otherwise.
void AddYamlMembers(std::string_view text, std::vector<Member>& members) {
  while (text.find('\n') != std::string_view::npos) {
    const std::string_view line = TakeUntil("\n", text);
    std::string_view value = line;
    const std::string_view name = TakeUntil(": ", value);
    if (value.empty() || value.ends_with('\r') || name.find('"') != name.npos) continue;
    members.push_back({line, name, value});
  }
}

std::string MutateBytes(std::string bytes, size_t max_size) {
  const size_t size = std::min(bytes.size(), max_size);
  bytes.resize(max_size);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), size, max_size));
  return bytes;
}

std::string Repeat(std::string_view text, size_t times) {
  std::string repeated;
  while (times-- > 0) repeated += text;
  return repeated;
}

}  // namespace

void Mutator::Learn(const std::string& path) {
  std::ifstream file(path);
  Require(file.is_open(), "--examples names a file");
  for (std::string line; std::getline(file, line);) {
    const std::vector<Member> members = FindMembers(line);
    for (const Member& member : members) {
      values_[std::string(member.name)].emplace_back(member.value);
      const auto next = std::ranges::find_if(members, [&](const Member& other) {
        return other.whole.data() == member.whole.end() + 1;
      });
      if (next == members.end()) continue;
      neighbours_[std::string(member.name)].emplace_back(next->whole);
      neighbours_[std::string(next->name)].emplace_back(member.whole);
    }
  }
}

std::string Mutator::Borrow(const Pool& pool, std::string_view name, std::string_view otherwise) {
  const auto found = pool.find(name);
  return found == pool.end() ? std::string(otherwise) : found->second[Below(found->second.size())];
}

// Another value of the same type.
std::string Mutator::Vary(std::string_view value) {
  if (value.size() < 2 || value.find_first_of("\"[{") != 0) {
    return value == "true"    ? "false"
           : value == "false" ? "true"
                              : kOddNumbers[Below(kOddNumbers.size())];
  }
  const std::string_view inside = value.substr(1, value.size() - 2);
  if (value[0] == '[')
    return Cat("[", Repeat(Cat(inside, ","), Below(2) == 0 ? 1 : 25), inside, "]");
  if (value[0] == '{') {
    const size_t depth = Below(2) == 0 ? 1 : 31;
    return Cat(Repeat(R"({"L":[)", depth), value, Repeat("]}", depth));
  }
  if (Below(16) == 0) return Cat("\"", inside, Repeat("€", 1 << Below(10)), "\"");
  return Cat("\"", MutateBytes(std::string(inside), inside.size() + 64), "\"");
}

std::string Mutator::Mutate(std::string input, size_t max_size, unsigned seed) {
  chance_.seed(seed);
  std::vector<Member> members = FindMembers(input);
  AddYamlMembers(input, members);
  if (members.empty() || Below(4) == 0) return MutateBytes(std::move(input), max_size);
  const auto [whole, name, value] = members[Below(members.size())];
  const auto replace = [&](std::string_view part, std::string_view with) {
    return input.replace(part.data() - input.data(), part.size(), std::string(with));
  };
  switch (Below(11)) {
    case 0:
      return *whole.end() == ',' ? replace({whole.data(), whole.size() + 1}, "")
                                 : replace(value, "null");
    case 1:
      return replace(value, kOddValues[Below(kOddValues.size())]);
    case 2:
      return replace(value, members[Below(members.size())].value);
    case 3:
    case 4:
      return replace(value, Borrow(values_, name, value));
    case 5:
    case 6:
      return replace(whole, Cat(whole, ",", Borrow(neighbours_, name, whole)));
    case 7:
      return replace(value, Borrow(values_, R"("*")", Vary(value)));
    default:
      return replace(value, Vary(value));
  }
}

}  // namespace dynaloop::fuzz
