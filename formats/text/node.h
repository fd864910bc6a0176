// What JSON and YAML files are read into: an immutable tree that remembers its lines and keeps
// numbers as they were written.

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dynaloop::formats {

struct Position {
  const char* file = "";  // Outlives every node that points at it.
  uint32_t line = 0;      // From 1; 0 where a file has no lines.

  // "FILE:LINE: SUBJECT: CAUSE", without the parts that are absent.
  std::string Describe(std::string_view subject, std::string_view cause) const;
  // Throws that text as a FileError.
  [[noreturn]] void Fail(std::string_view subject, std::string_view cause) const;
};

// A view into a Tree, cheap to copy. Subtrees may be shared.
struct Node {
  enum class Kind : uint8_t {
    kMissing,
    kNull,
    kBool,
    kNumber,
    kString,
    kList,
    kMap,
    kUnknown,  // A template's value that only a deployment has; `text` says why.
  };

  Kind kind = Kind::kMissing;
  uint8_t depth = 0;
  bool indexed : 1 = false;   // The children are followed by their places, in order of key.
  bool has_like : 1 = false;  // The text's NUL is followed by what Like returns.
  bool is_plain : 1 = false;  // It is YAML text without quotes.
  uint32_t weight = 0;        // About its size in bytes if shared subtrees were written out.
  Position at;
  std::string_view key;  // Set on the members of a map.
  std::string_view text;
  std::span<const Node> children;

  bool IsPresent() const { return kind != Kind::kMissing && kind != Kind::kNull; }
  bool IsScalar() const { return kind >= Kind::kBool && kind <= Kind::kString; }
  bool IsString() const { return kind == Kind::kString; }
  bool IsList() const { return kind == Kind::kList; }
  bool IsMap() const { return kind == Kind::kMap; }
  bool IsUnknown() const { return kind == Kind::kUnknown; }

  // What is known of an unknown text, with * for each missing part. Empty if nothing is.
  std::string_view Like() const { return has_like ? text.data() + text.size() + 1 : ""; }
  // Without that, for a value that depends on this one but does not hold its text.
  Node Opaque() const {
    Node opaque = *this;
    opaque.has_like = false;
    return opaque;
  }
  // A member, where every member of an unknown value is unknown too.
  Node Part(std::string_view name) const { return IsUnknown() ? Opaque() : (*this)[name]; }
  // The elements of a list. Any other value stands for a list of one, and no value for none.
  std::span<const Node> AsList() const& {
    return IsList() ? children : std::span(this, IsPresent() ? 1 : 0);
  }
  void AsList() const&& = delete;
  // The first unknown value at any depth, or null.
  const Node* FindUnknown() const;

  // The last member of that name, or the element at that place. Either may be missing.
  const Node& operator[](std::string_view name) const;
  const Node& Element(size_t index) const;

  Node Named(std::string_view name) const {
    Node named = *this;
    named.key = name;
    return named;
  }
};

inline Node FirstPresent(const Node& preferred, const Node& fallback) {
  return preferred.IsPresent() ? preferred : fallback;
}

// Owns nodes. Its limits hold for parsed files and for what templates compute alike, so that no
// file can exhaust memory or the stack. Past one, it throws FileError.
class Tree {
 public:
  static constexpr size_t kMaxDepth = 128;
  static constexpr size_t kMaxWeight = size_t{64} << 20;
  static constexpr size_t kMaxBytes = size_t{512} << 20;
  static constexpr size_t kNodeWeight = 16;

  static void CheckLimits(size_t depth, size_t weight, Position at);

  Tree();

  // The copy is followed by a NUL.
  std::string_view Copy(std::string_view text);
  Node Leaf(Node::Kind kind, std::string_view text, Position at);
  Node Branch(Node::Kind kind, std::span<const Node> children, Position at);

  Node String(std::string_view text, Position at) { return Leaf(Node::Kind::kString, text, at); }
  Node Bool(bool value, Position at) {
    return Leaf(Node::Kind::kBool, value ? "true" : "false", at);
  }
  Node Unknown(std::string_view why, Position at) { return Leaf(Node::Kind::kUnknown, why, at); }
  Node UnknownLike(std::string_view why, std::string_view like, Position at);
  // These two leave out missing nodes.
  Node List(std::vector<Node> elements, Position at);
  Node Map(std::vector<Node> members, Position at);
  // A copy of `map` in which `members` replace those of the same name, or remove them if missing.
  Node With(const Node& map, const std::vector<Node>& members);

  // Frees every node.
  void Clear();

 private:
  void Charge(size_t bytes, Position at);
  Node BranchOfPresent(Node::Kind kind, std::vector<Node> children, Position at);

  std::vector<std::byte> first_block_;
  std::pmr::monotonic_buffer_resource memory_;
  size_t bytes_ = 0;
};

}  // namespace dynaloop::formats
