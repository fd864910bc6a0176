// The notation of a case's request bodies and reply patterns (docs/cases.md).

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dynaloop::runner {

struct Node {
  enum class Kind {
    kLiteral,  // true, false or null.
    kNumber,
    kString,
    kArray,
    kObject,
    // The rest appear only in patterns.
    kAny,
    kAbsent,
    kRegex,
    kSize,
    kBetween,
    kNot,
    kSave,
  };

  Kind kind = Kind::kAny;
  std::string text;
  std::string name;  // Of the member, when the parent is an object.
  std::vector<Node> children;
  bool open = false;  // Ends in "...".
  bool unordered = false;
};

enum class ShortNames { kKeep, kExpand };

// Throws std::runtime_error when `text` is not one value.
Node ParseNotation(std::string_view text, ShortNames short_names);

// JSON for a body; a pattern's own forms are written as they are in a case.
std::string ToJson(const Node& node);

}  // namespace dynaloop::runner
