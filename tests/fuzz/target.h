// The fuzz targets. Each takes any bytes, and ends the process if dynaloop breaks a promise.

#pragma once

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace dynaloop::fuzz {

void FuzzRequests(std::string_view input);
void FuzzNumbers(std::string_view input);
void FuzzExpressions(std::string_view input);
void FuzzPartiql(std::string_view input);
void FuzzLoaders(std::string_view input);

template <class... Evidence>
void Require(bool kept, std::string_view promise, const Evidence&... evidence) {
  if (kept) return;
  std::cerr << "BROKEN: " << promise << '\n';
  ((std::cerr << "  " << evidence << '\n'), ...);
  std::abort();
}

// Takes the text before the first `separator`, and that too, off `text`.
inline std::string_view TakeUntil(std::string_view separator, std::string_view& text) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(taken.size());
  if (!text.empty()) text.remove_prefix(separator.size());
  return taken;
}

}  // namespace dynaloop::fuzz
