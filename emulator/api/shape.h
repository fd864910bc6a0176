// Shapes describe the API's structures as constant data: each member's name,
// type and rules. One reader, one writer and one checker in protocol/ serve
// every operation from them, and the journal stores documents by them.

#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "storage/item.h"
#include "storage/value.h"

namespace dynaloop::api {

// A JSON object with keys of the caller's choosing, in the order sent.
template <class T>
using Map = std::vector<std::pair<std::string, T>>;

// The value under `key`, which is added if it is new.
template <class T>
T& EntryFor(Map<T>& map, std::string_view key) {
  for (auto& [known, value] : map) {
    if (known == key) return value;
  }
  return map.emplace_back(key, T()).second;
}

// Null if there is none.
template <class T>
const T* FindEntry(const Map<T>& map, std::string_view key) {
  for (const auto& [known, value] : map) {
    if (known == key) return &value;
  }
  return nullptr;
}

// The elements of a list that may be absent.
template <class T>
std::span<const T> ElementsOf(const std::optional<std::vector<T>>& list) {
  return list ? std::span<const T>(*list) : std::span<const T>();
}

// An attribute value, and a map of them, as the caller sent it: not yet judged
// and not canonical.
struct SentValue : storage::OwnedValue {};
struct SentMap : storage::OwnedValue {};

struct Pattern {
  std::string_view text;  // As AWS quotes it.
  bool (*matches)(std::string_view);
};

struct Rules {
  static constexpr int64_t kNoMin = std::numeric_limits<int64_t>::min();
  static constexpr int64_t kNoMax = std::numeric_limits<int64_t>::max();

  bool required = false;
  // Of a number's value, or of the length of anything else.
  int64_t min = kNoMin;
  int64_t max = kNoMax;
  const Pattern* pattern = nullptr;
  // The allowed values, in the order AWS lists them, parted by ", ".
  std::string_view one_of;
  // A table's name or ARN. The model gives it only a length; AWS also applies
  // the rules for names.
  bool table = false;
  // A whole number that the model gives 64 bits, not 32.
  bool is_long = false;
  // For the elements of a list or the values of a map, and for the keys of a
  // map.
  const Rules* element = nullptr;
  const Rules* key = nullptr;
};

enum class Kind : uint8_t {
  kString,     // std::string
  kInteger,    // int64_t
  kDouble,     // double; times are seconds since the epoch
  kBool,       // bool
  kStructure,  // a struct with `static const Shape kShape`
  kList,       // std::vector
  kMap,        // Map
  kSentValue,
  kSentMap,
  kItem,  // storage::Item; a null one is absent
};

struct Shape;

struct Type {
  Kind kind;
  const Shape* shape = nullptr;
  // For lists and maps.
  const Type* element = nullptr;
  size_t (*size)(const void* container) = nullptr;
  const void* (*at)(const void* container, size_t index) = nullptr;
  std::string_view (*key_at)(const void* container, size_t index) = nullptr;
  void* (*append)(void* container, std::string_view key) = nullptr;
};

struct Member {
  std::string_view name;
  const Type* type;
  const void* (*get)(const void* structure);  // Null when the member is absent.
  void* (*set)(void* structure);              // Makes it present.
  Rules rules;
};

struct Shape {
  std::string_view name;
  // In the order in which AWS reports their faults.
  std::span<const Member> members;
};

// The request of an operation that takes nothing, or the reply of one that returns nothing.
struct Empty {
  static constexpr Shape kShape = {"Empty", {}};
};

template <class T>
inline constexpr Type kTypeOf = {Kind::kStructure, &T::kShape};
template <>
inline constexpr Type kTypeOf<std::string> = {Kind::kString};
template <>
inline constexpr Type kTypeOf<int64_t> = {Kind::kInteger};
template <>
inline constexpr Type kTypeOf<double> = {Kind::kDouble};
template <>
inline constexpr Type kTypeOf<bool> = {Kind::kBool};
template <>
inline constexpr Type kTypeOf<SentValue> = {Kind::kSentValue};
template <>
inline constexpr Type kTypeOf<SentMap> = {Kind::kSentMap};
template <>
inline constexpr Type kTypeOf<storage::Item> = {Kind::kItem};

template <class T>
struct ListAccess {
  static size_t Size(const void* list) { return static_cast<const std::vector<T>*>(list)->size(); }
  static const void* At(const void* list, size_t index) {
    return static_cast<const std::vector<T>*>(list)->data() + index;
  }
  static void* Append(void* list, std::string_view /*key*/) {
    return &static_cast<std::vector<T>*>(list)->emplace_back();
  }
};

template <class T>
struct MapAccess {
  static size_t Size(const void* map) { return static_cast<const Map<T>*>(map)->size(); }
  static const void* At(const void* map, size_t index) {
    return &(*static_cast<const Map<T>*>(map))[index].second;
  }
  static std::string_view KeyAt(const void* map, size_t index) {
    return (*static_cast<const Map<T>*>(map))[index].first;
  }
  static void* Append(void* map, std::string_view key) {
    return &static_cast<Map<T>*>(map)->emplace_back(key, T()).second;
  }
};

template <class T>
inline constexpr Type kTypeOf<std::vector<T>> = {
    Kind::kList,        nullptr, &kTypeOf<T>,           &ListAccess<T>::Size,
    &ListAccess<T>::At, nullptr, &ListAccess<T>::Append};
template <class T>
inline constexpr Type kTypeOf<Map<T>> = {Kind::kMap,           nullptr,
                                         &kTypeOf<T>,          &MapAccess<T>::Size,
                                         &MapAccess<T>::At,    &MapAccess<T>::KeyAt,
                                         &MapAccess<T>::Append};

template <class T>
struct Unwrapped {
  using Held = T;
};
template <class T>
struct Unwrapped<std::optional<T>> {
  using Held = T;
};

template <auto Pointer>
struct MemberAccess;

template <class Structure, class T, T Structure::*Pointer>
struct MemberAccess<Pointer> {
  using Held = typename Unwrapped<T>::Held;
  static constexpr bool kOptional = !std::is_same_v<Held, T>;

  static const void* Get(const void* structure) {
    const T& member = static_cast<const Structure*>(structure)->*Pointer;
    if constexpr (kOptional) {
      return member ? &*member : nullptr;
    } else if constexpr (std::is_same_v<T, storage::Item>) {
      return member ? &member : nullptr;
    } else {
      return &member;
    }
  }

  static void* Set(void* structure) {
    T& member = static_cast<Structure*>(structure)->*Pointer;
    if constexpr (kOptional) {
      return &member.emplace();
    } else {
      return &(member = T());
    }
  }
};

// One row of a shape. A member that is not a std::optional is always present.
template <auto Pointer>
constexpr Member Field(std::string_view name, Rules rules = {}) {
  using Access = MemberAccess<Pointer>;
  return {name, &kTypeOf<typename Access::Held>, &Access::Get, &Access::Set, rules};
}

constexpr Rules Required(Rules rules = {}) {
  rules.required = true;
  return rules;
}

}  // namespace dynaloop::api

// Defines Structure::kShape, in the structure's own namespace, from its fields.
// `S` names the structure.
#define DYNALOOP_SHAPE(Structure, ...)                                    \
  namespace shape_of_##Structure {                                        \
    using S = Structure;                                                  \
    using ::dynaloop::api::Field;                                         \
    constexpr ::dynaloop::api::Member kMembers[] = {__VA_ARGS__};         \
  }                                                                       \
  constinit const ::dynaloop::api::Shape Structure::kShape = {#Structure, \
                                                              shape_of_##Structure::kMembers}
