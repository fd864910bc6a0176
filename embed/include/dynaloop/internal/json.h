// Just enough JSON for the control routes, so that the public headers need no other library. It
// reads only what the engine wrote. Not part of the interface.

#ifndef DYNALOOP_INTERNAL_JSON_H_
#define DYNALOOP_INTERNAL_JSON_H_

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <locale>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace dynaloop::internal {

inline std::string JsonString(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string json = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || c == '"' || c == '\\') {
      json += {'\\', 'u', '0', '0', kHex[byte / 16], kHex[byte % 16]};
    } else {
      json += c;
    }
  }
  return json + '"';
}

inline std::string JsonNumber(double number) {
  std::ostringstream json;
  json.imbue(std::locale::classic());
  json.precision(17);
  json << number;
  return json.str();
}

// The elements of an array, or an object's names and values in turn, each as JSON.
inline std::vector<std::string_view> JsonParts(std::string_view json) {
  constexpr std::string_view kSpace = " \t\r\n";
  std::vector<std::string_view> parts;
  size_t start = 0;
  int depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (quoted) {
      if (c == '\\') ++i;
      quoted = c != '"';
    } else if (c == '"') {
      quoted = true;
    } else if (c == '{' || c == '[') {
      if (++depth == 1) start = i + 1;
    } else if (c == '}' || c == ']' ? --depth == 0 : depth == 1 && (c == ',' || c == ':')) {
      const size_t first = json.find_first_not_of(kSpace, start);
      const size_t end = json.find_last_not_of(kSpace, i - 1) + 1;
      if (first < end) parts.push_back(json.substr(first, end - first));
      start = i + 1;
    }
  }
  return parts;
}

// The value of an object's member as JSON, or nothing.
inline std::string_view JsonMember(std::string_view object, std::string_view name) {
  const std::string quoted = JsonString(name);
  const std::vector<std::string_view> parts = JsonParts(object);
  for (size_t i = 0; i + 1 < parts.size(); i += 2) {
    if (parts[i] == quoted) return parts[i + 1];
  }
  return {};
}

// A string's text; empty for any other value. The engine writes \u only for control characters.
inline std::string JsonText(std::string_view json) {
  constexpr std::string_view kEscapes = "bfnrt";
  constexpr std::string_view kMeanings = "\b\f\n\r\t";
  std::string text;
  if (!json.starts_with('"')) return text;
  for (size_t i = 1; i + 1 < json.size(); ++i) {
    if (json[i] != '\\') {
      text += json[i];
    } else if (json[++i] == 'u') {
      const std::string_view digits = json.substr(i + 1, 4);
      unsigned code = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
      text += static_cast<char>(code);
      i += 4;
    } else {
      const size_t escape = kEscapes.find(json[i]);
      text += escape == std::string_view::npos ? json[i] : kMeanings[escape];
    }
  }
  return text;
}

// A number's value; zero for any other value.
inline double JsonDouble(std::string_view json) {
  std::istringstream text{std::string(json)};
  text.imbue(std::locale::classic());
  double number = 0;
  text >> number;
  return number;
}

inline std::optional<std::int64_t> JsonCount(std::string_view json) {
  if (json.empty()) return std::nullopt;
  return static_cast<std::int64_t>(JsonDouble(json));
}

inline std::vector<std::string> JsonTexts(std::string_view array) {
  std::vector<std::string> texts;
  for (const std::string_view element : JsonParts(array)) texts.push_back(JsonText(element));
  return texts;
}

template <class T, class Parse>
std::map<std::string, T> JsonMap(std::string_view object, Parse parse) {
  const std::vector<std::string_view> parts = JsonParts(object);
  std::map<std::string, T> map;
  for (size_t i = 0; i + 1 < parts.size(); i += 2)
    map.emplace(JsonText(parts[i]), static_cast<T>(parse(parts[i + 1])));
  return map;
}

}  // namespace dynaloop::internal

#endif  // DYNALOOP_INTERNAL_JSON_H_
