// From a structure to JSON text, by its shape. Items are written straight from their packed bytes.

#include <bit>
#include <cassert>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

#include "protocol/json.h"

namespace dynaloop::protocol {
namespace {

// Writes through a pointer into room made beforehand, which spares a capacity check for each byte.
// docs/architecture.md has its gain over RapidJSON's writer, as bench/own_code/ measures it.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out)
      : out_(out), start_(out.size()), at_(out.data() + out.size()), end_(at_) {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter() { out_.resize(at_ - out_.data()); }

  [[gnu::always_inline]] void String(std::string_view text) {
    Room(text.size());
    char* const start = at_;
    if (!CopyPlain(text, start + 1)) [[unlikely]]
      return EscapedString(text);
    start[0] = start[text.size() + 1] = '"';
    at_ = start + text.size() + 2;
  }

  void Attributes(storage::Value map) {
    Room(0);
    Put("{");
    for (const auto& [name, value] : map.attributes()) {
      if (PlainMember(name, value)) continue;
      String(name);
      Put(":");
      Value(value);
      Put(",");
    }
    Close('}');
  }

  void Value(storage::Value value) {
    using storage::Type;
    Room(0);
    if (value.type == Type::kIllTyped) return Put("{}");
    Put("{\"");
    Put(TypeName(value.type));
    Put("\":");
    Payload(value);
    Put("}");
  }

  void Structure(const api::Shape& shape, const void* structure) {
    Room(0);
    Put("{");
    for (const api::Member& member : shape.members) {
      if (const void* value = member.get(structure)) Entry(member.name, *member.type, value);
    }
    Close('}');
  }

  void Any(const api::Type& type, const void* value) {
    Room(0);
    switch (type.kind) {
      case api::Kind::kString:
        return String(*static_cast<const std::string*>(value));
      case api::Kind::kInteger:
        at_ = std::to_chars(at_, end_, *static_cast<const int64_t*>(value)).ptr;
        return;
      case api::Kind::kDouble:
        return Double(*static_cast<const double*>(value));
      case api::Kind::kBool:
        return Put(*static_cast<const bool*>(value) ? "true" : "false");
      case api::Kind::kStructure:
        return Structure(*type.shape, value);
      case api::Kind::kList:
        if (type.element->kind == api::Kind::kItem) RoomForItems(type, value);
        Put("[");
        for (size_t i = 0, size = type.size(value); i < size; ++i) {
          Any(*type.element, type.at(value, i));
          Put(",");
        }
        return Close(']');
      case api::Kind::kMap:
        Put("{");
        for (size_t i = 0, size = type.size(value); i < size; ++i)
          Entry(type.key_at(value, i), *type.element, type.at(value, i));
        return Close('}');
      case api::Kind::kSentValue:
        return Value(static_cast<const api::SentValue*>(value)->view());
      case api::Kind::kSentMap:
        return Attributes(static_cast<const api::SentMap*>(value)->view());
      case api::Kind::kItem:
        return Attributes(static_cast<const storage::Item*>(value)->map());
    }
  }

 private:
  // More than all the punctuation and digits that can come between two calls of Room.
  static constexpr size_t kSlack = 64;
  static constexpr size_t kMaxGuessedBytes = size_t{1} << 20;
  using Lane = unsigned char __attribute__((vector_size(16)));
  using Halves = uint64_t __attribute__((vector_size(16)));

  void Room(size_t bytes) {
    if (static_cast<size_t>(end_ - at_) < bytes + kSlack) [[unlikely]]
      Grow(bytes);
  }

  // Writes a string or number that needs no escape, as most members are, or else returns false.
  [[gnu::always_inline]] bool PlainMember(std::string_view name, storage::Value value) {
    using storage::Type;
    if (value.type != Type::kString && value.type != Type::kNumber) return false;
    Room(name.size() + value.payload.size());
    const auto copy = [](std::string_view text, char* to) {
      return static_cast<char*>(std::memcpy(to, text.data(), text.size())) + text.size();
    };
    char* const name_at = copy("\"", at_);
    char* const value_at = copy(R"(":{"S":")", name_at + name.size());
    if (value.type == Type::kNumber) value_at[-4] = 'N';
    if (!CopyPlain(name, name_at) || !CopyPlain(value.payload, value_at)) return false;
    at_ = copy(R"("},)", value_at + value.payload.size());
    return true;
  }

  // A page then mostly needs one allocation, and no copy.
  void RoomForItems(const api::Type& type, const void* items) {
    if (const size_t count = type.size(items); count > 0) {
      const size_t first = static_cast<const storage::Item*>(type.at(items, 0))->size();
      Room(std::min(count * (first + first / 3), kMaxGuessedBytes));
    }
  }

  // Resizing clears the new room, so it is in proportion to what this writer has written, and not
  // to all that came before in the string.
  [[gnu::noinline]] void Grow(size_t bytes) {
    constexpr size_t kStep = 512;
    const size_t used = at_ - out_.data();
    out_.resize(used + bytes + kStep + (used - start_));
    at_ = out_.data() + used;
    end_ = out_.data() + out_.size();
  }

  void Put(std::string_view text) {
    assert(text.size() <= static_cast<size_t>(end_ - at_));
    std::memcpy(std::exchange(at_, at_ + text.size()), text.data(), text.size());
  }

  // Each element is followed by a comma; the last one's gives way to the bracket.
  void Close(char bracket) {
    Room(0);
    if (at_[-1] == ',') --at_;
    *at_++ = bracket;
  }

  static bool NeedsEscape(unsigned char c) { return c < ' ' || c == '"' || c == '\\'; }

  static Halves EscapesIn(Lane lane) {
    return std::bit_cast<Halves>((lane < ' ') | (lane == '"') | (lane == '\\'));
  }
  static bool IsZero(Halves halves) { return (halves[0] | halves[1]) == 0; }

  // Copies a text of one to two `Word`s as its first and its last, and returns those in one lane.
  template <class Word>
  static Lane CopyEnds(std::string_view text, char* to) {
    Word first;
    Word last;
    std::memcpy(&first, text.data(), sizeof first);
    std::memcpy(&last, text.data() + text.size() - sizeof last, sizeof last);
    std::memcpy(to, &first, sizeof first);
    std::memcpy(to + text.size() - sizeof last, &last, sizeof last);
    constexpr uint64_t kRepeat = ~uint64_t{0} / std::numeric_limits<Word>::max();
    return std::bit_cast<Lane>(Halves{first * kRepeat, last * kRepeat});
  }

  // Copies `text` to `to`, and returns whether it may stand there unescaped.
  [[gnu::always_inline]] static bool CopyPlain(std::string_view text, char* to) {
    if (text.size() < 2) return text.empty() || !NeedsEscape(*to = text[0]);
    if (text.size() < 4) return IsZero(EscapesIn(CopyEnds<uint16_t>(text, to)));
    if (text.size() < 8) return IsZero(EscapesIn(CopyEnds<uint32_t>(text, to)));
    if (text.size() < 16) return IsZero(EscapesIn(CopyEnds<uint64_t>(text, to)));
    Halves found = {};
    const auto copy = [&](size_t offset) __attribute__((always_inline)) {
      Lane lane;
      std::memcpy(&lane, text.data() + offset, sizeof lane);
      std::memcpy(to + offset, &lane, sizeof lane);
      found |= EscapesIn(lane);
    };
    const size_t last = text.size() - sizeof(Lane);
    for (size_t offset = 0; offset < last; offset += sizeof(Lane)) copy(offset);
    copy(last);
    return IsZero(found);
  }

  [[gnu::noinline]] void EscapedString(std::string_view text) {
    constexpr std::string_view kShortened = "\"\\\b\f\n\r\t";
    constexpr std::string_view kHex = "0123456789abcdef";
    Put("\"");
    for (const char c : text) {
      Room(0);
      if (!NeedsEscape(c)) {
        *at_++ = c;
      } else if (const size_t place = kShortened.find(c); place != std::string_view::npos) {
        *at_++ = '\\';
        *at_++ = "\"\\bfnrt"[place];
      } else {
        Put("\\u00");
        *at_++ = kHex[c >> 4];
        *at_++ = kHex[c & 0xF];
      }
    }
    Put("\"");
  }

  // A whole number keeps its ".0", as in AWS's replies, so that untyped clients read a float.
  void Double(double number) {
    char* const start = at_;
    at_ = std::to_chars(at_, end_, number).ptr;
    if (std::string_view(start, at_).find_first_of(".e") == std::string_view::npos) Put(".0");
  }

  void Payload(storage::Value value) {
    using storage::Type;
    if (value.type == Type::kString || value.type == Type::kNumber) return String(value.payload);
    if (value.type == Type::kBinary) return String(Base64Encode(value.payload));
    if (value.type == Type::kMap) return Attributes(value);
    if (!IsContainer(value.type)) return Put(value.truth() ? "true" : "false");
    Put("[");
    for (const storage::Value element : value.elements()) {
      value.type == Type::kList ? Value(element) : Payload(element);
      Put(",");
    }
    Close(']');
  }

  void Entry(std::string_view name, const api::Type& type, const void* value) {
    String(name);
    Put(":");
    Any(type, value);
    Put(",");
  }

  std::string& out_;
  const size_t start_;
  char* at_;
  char* end_;
};

}  // namespace

void WriteJson(const api::Shape& shape, const void* structure, std::string& out) {
  JsonWriter(out).Structure(shape, structure);
}

void WriteJson(const api::Type& type, const void* value, std::string& out) {
  JsonWriter(out).Any(type, value);
}

void WriteJsonString(std::string_view text, std::string& out) { JsonWriter(out).String(text); }

void WriteJsonValue(storage::Value value, std::string& out) { JsonWriter(out).Value(value); }

void WriteJsonItem(storage::Value map, std::string& out) { JsonWriter(out).Attributes(map); }

}  // namespace dynaloop::protocol
