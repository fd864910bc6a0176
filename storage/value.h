// Attribute values, packed into bytes and read in place.
//
//   value   = type byte, length, payload
//   length  = one byte below 255, or 255 and four bytes little-endian (always, for a container)
//   payload = the text or bytes of a scalar; one byte for BOOL and NULL; the values of a list or
//   set;
//             or, for a map, (length, name, value) for each member
//
// A stored value is canonical: numbers as number.h defines them, maps sorted by name, and sets
// sorted. Two canonical values are therefore equal exactly when their bytes are. A value "as sent"
// uses the same encoding without those guarantees, and may be kIllTyped.

#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace dynaloop::storage {

static_assert(std::endian::native == std::endian::little);

// These numbers are part of the data format.
enum class Type : uint8_t {
  kAbsent = 0,
  kString = 1,
  kNumber = 2,
  kBinary = 3,
  kBool = 4,
  kNull = 5,
  kStringSet = 6,
  kNumberSet = 7,
  kBinarySet = 8,
  kList = 9,
  kMap = 10,
  kIllTyped = 11,  // Sent with no type or with several, which are its elements.
};

// The wire's name for a type, such as "SS", and the reverse, which is kAbsent for any other text.
std::string_view TypeName(Type type);
Type TypeNamed(std::string_view name);

inline bool IsKeyType(Type type) { return type >= Type::kString && type <= Type::kBinary; }
inline bool IsSet(Type type) { return type >= Type::kStringSet && type <= Type::kBinarySet; }
inline bool IsContainer(Type type) { return type >= Type::kStringSet; }
inline Type ElementType(Type set) { return static_cast<Type>(static_cast<int>(set) - 5); }

inline constexpr uint8_t kLongLength = 255;

// Reads a length and the bytes it counts, and moves `at` past them.
inline std::string_view TakeCounted(const char*& at) {
  uint32_t size = static_cast<uint8_t>(*at++);
  if (size == kLongLength) {
    std::memcpy(&size, at, sizeof size);
    at += sizeof size;
  }
  at += size;
  return {at - size, size};
}

// The entries of a payload, for range-for.
template <class Entry>
class Entries {
 public:
  class Iterator {
   public:
    Iterator(const char* at, const char* end) : next_(at), end_(end) { ++*this; }
    const Entry& operator*() const { return entry_; }
    const Entry* operator->() const { return &entry_; }
    Iterator& operator++() {
      done_ = next_ == end_;
      if (!done_) entry_ = Entry::Take(next_);
      return *this;
    }
    bool operator==(std::default_sentinel_t) const { return done_; }

   private:
    const char* next_;
    const char* end_;
    Entry entry_;
    bool done_ = false;
  };

  explicit Entries(std::string_view payload) : payload_(payload) {}
  Iterator begin() const { return {payload_.data(), payload_.data() + payload_.size()}; }
  std::default_sentinel_t end() const { return {}; }

 private:
  std::string_view payload_;
};

// Equality for short names, which mostly differ early: it spares the call to memcmp.
inline bool SameName(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

struct Attribute;

// A view: it lives no longer than the bytes it points at. The default one is absent.
struct Value {
  static Value Take(const char*& at) {
    const auto type = static_cast<Type>(*at++);
    return {type, TakeCounted(at)};
  }
  static Value Bool(bool truth) { return {Type::kBool, {truth ? "\1" : "\0", 1}}; }
  static Value Null() { return {Type::kNull, "\1"}; }

  explicit operator bool() const { return type != Type::kAbsent; }
  bool operator==(const Value&) const = default;

  bool truth() const { return payload[0] != 0; }
  Entries<Value> elements() const { return Entries<Value>(payload); }
  Entries<Attribute> attributes() const;

  // The member of a map or the element of a list; absent if it is not there or this is neither.
  Value Find(std::string_view name) const;
  Value At(size_t index) const;
  // How many members or elements a container has.
  size_t Count() const;

  Type type = Type::kAbsent;
  std::string_view payload;
};

struct Attribute {
  static Attribute Take(const char*& at) {
    const std::string_view name = TakeCounted(at);
    return {name, Value::Take(at)};
  }

  std::string_view name;
  Value value;
};

inline Entries<Attribute> Value::attributes() const { return Entries<Attribute>(payload); }

struct OwnedValue {
  OwnedValue() = default;
  OwnedValue(Type type, std::string payload) : type(type), payload(std::move(payload)) {}
  explicit OwnedValue(Value value) : type(value.type), payload(value.payload) {}
  Value view() const { return {type, payload}; }

  Type type = Type::kAbsent;
  std::string payload;
};

// Appends values to a payload.
class Packer {
 public:
  explicit Packer(std::string& payload) : out_(payload) {}

  void Name(std::string_view name) { Counted(name); }
  void Add(Value value);
  void Add(std::string_view name, Value value) {
    Name(name);
    Add(value);
  }
  // As Add, in one piece. REQUIRES: `member` was read from a packed map.
  void Copy(const Attribute& member) {
    const size_t length_bytes = member.name.size() < kLongLength ? 1 : 1 + sizeof(uint32_t);
    const char* start = member.name.data() - length_bytes;
    out_.append(start, member.value.payload.data() + member.value.payload.size() - start);
  }

  // A container's contents go between Open and Close.
  size_t Open(Type type);
  void Close(size_t opened);

  // Rollback forgets everything added since Mark.
  size_t Mark() const { return out_.size(); }
  void Rollback(size_t mark) { out_.resize(mark); }

 private:
  void Counted(std::string_view bytes);

  std::string& out_;
};

// Orders two strings, numbers or binaries of one type; no other pair has an order.
std::optional<int> CompareScalars(Value a, Value b);

// The bytes that DynamoDB counts for a value, and for a map's attributes as an item.
size_t ValueSize(Value value);
size_t ItemSize(Value map);

// Levels of nesting, counting the value itself.
int Depth(Value value);

// Whether bytes from outside the process can be read as a value: every length stays inside them,
// every type is known, and the nesting is bounded.
bool IsWellFormed(Value value, int max_depth = 64);

// The canonical form of a value as sent, whose numbers are valid and whose sets hold no repeats.
// Of map members with one name, the last counts.
OwnedValue Canonicalize(Value sent);

}  // namespace dynaloop::storage
