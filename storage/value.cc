#include "storage/value.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <array>
#include <vector>

#include "storage/number.h"

namespace dynaloop::storage {
namespace {

constexpr std::array<std::string_view, 12> kTypeNames = {"",   "S",  "N",  "B", "BOOL", "NULL",
                                                         "SS", "NS", "BS", "L", "M",    ""};

// TakeCounted for bytes that cannot be trusted.
std::optional<std::string_view> TakeCountedWithin(std::string_view& rest) {
  if (rest.empty()) return std::nullopt;
  uint32_t size = static_cast<uint8_t>(rest[0]);
  rest.remove_prefix(1);
  if (size == kLongLength) {
    if (rest.copy(reinterpret_cast<char*>(&size), sizeof size) < sizeof size) return std::nullopt;
    rest.remove_prefix(sizeof size);
  }
  if (size > rest.size()) return std::nullopt;
  const std::string_view taken = rest.substr(0, size);
  rest.remove_prefix(size);
  return taken;
}

// As string_view::compare. Names mostly differ in their first byte, which spares the call to
// memcmp.
int CompareNames(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty() || a[0] == b[0]) return a.compare(b);
  return static_cast<uint8_t>(a[0]) - static_cast<uint8_t>(b[0]);
}

bool IsCanonicalScalar(Value sent) {
  return sent.type == Type::kNumber ? IsPlainNumber(sent.payload) : !IsContainer(sent.type);
}

// True for a scalar, or a map of scalars, that needs no change, as most keys do.
bool IsEvidentlyCanonical(Value sent) {
  if (sent.type != Type::kMap) return IsCanonicalScalar(sent);
  std::string_view previous;
  for (const auto& [name, value] : sent.attributes()) {
    if (CompareNames(name, previous) <= 0 || !IsCanonicalScalar(value)) return false;
    previous = name;
  }
  return true;
}

void PackCanonical(Value sent, Packer& out);

void PackCanonicalMap(Value sent, Packer& out) {
  absl::InlinedVector<Attribute, 16> members;
  for (const Attribute& member : sent.attributes()) members.push_back(member);
  // Among equal names the one sent last comes first.
  std::sort(members.begin(), members.end(), [](const Attribute& a, const Attribute& b) {
    const int order = CompareNames(a.name, b.name);
    return order != 0 ? order < 0 : a.name.data() > b.name.data();
  });
  for (size_t i = 0; i < members.size(); ++i) {
    const auto& [name, value] = members[i];
    if (i > 0 && SameName(name, members[i - 1].name)) continue;
    if (IsCanonicalScalar(value)) {
      out.Copy(members[i]);
    } else {
      out.Name(name);
      PackCanonical(value, out);
    }
  }
}

void PackCanonicalContents(Value sent, Packer& out) {
  if (sent.type == Type::kMap) return PackCanonicalMap(sent, out);
  if (sent.type == Type::kList) {
    for (const Value element : sent.elements()) PackCanonical(element, out);
    return;
  }
  const OwnedValue list = Canonicalize({Type::kList, sent.payload});
  std::vector<Value> members;
  for (const Value member : list.view().elements()) members.push_back(member);
  std::sort(members.begin(), members.end(),
            [](Value a, Value b) { return CompareScalars(a, b) < 0; });
  for (const Value member : members) out.Add(member);
}

void PackCanonical(Value sent, Packer& out) {
  if (IsContainer(sent.type)) {
    const size_t opened = out.Open(sent.type);
    PackCanonicalContents(sent, out);
    out.Close(opened);
  } else if (sent.type == Type::kNumber && !IsPlainNumber(sent.payload)) {
    out.Add(Canonicalize(sent).view());
  } else {
    out.Add(sent);
  }
}

}  // namespace

std::string_view TypeName(Type type) { return kTypeNames[static_cast<size_t>(type)]; }

Type TypeNamed(std::string_view name) {
  if (name.size() == 1 && name[0] == 'S') return Type::kString;
  if (name.size() == 1 && name[0] == 'N') return Type::kNumber;
  const auto* found = std::find(kTypeNames.begin(), kTypeNames.end(), name);
  return found == kTypeNames.end() ? Type::kAbsent : static_cast<Type>(found - kTypeNames.begin());
}

Value Value::Find(std::string_view name) const {
  if (type != Type::kMap) return {};
  for (const char *at = payload.data(), *end = at + payload.size(); at != end;) {
    const Attribute member = Attribute::Take(at);
    if (SameName(member.name, name)) return member.value;
  }
  return {};
}

Value Value::At(size_t index) const {
  if (type != Type::kList) return {};
  for (const Value element : elements()) {
    if (index-- == 0) return element;
  }
  return {};
}

size_t Value::Count() const {
  size_t count = 0;
  for (const char* at = payload.data(); at != payload.data() + payload.size(); ++count) {
    if (type == Type::kMap) TakeCounted(at);
    Take(at);
  }
  return count;
}

[[gnu::flatten]] void Packer::Add(Value value) {
  if (IsContainer(value.type)) {
    const size_t opened = Open(value.type);
    out_ += value.payload;
    Close(opened);
  } else {
    out_ += static_cast<char>(value.type);
    Counted(value.payload);
  }
}

size_t Packer::Open(Type type) {
  const std::array<char, 6> head = {static_cast<char>(type), static_cast<char>(kLongLength)};
  out_.append(head.data(), head.size());
  return out_.size();
}

void Packer::Close(size_t opened) {
  const auto size = static_cast<uint32_t>(out_.size() - opened);
  std::memcpy(&out_[opened - sizeof size], &size, sizeof size);
}

[[gnu::flatten]] void Packer::Counted(std::string_view bytes) {
  const auto size = static_cast<uint32_t>(bytes.size());
  out_ += static_cast<char>(std::min<uint32_t>(size, kLongLength));
  if (size >= kLongLength) out_.append(reinterpret_cast<const char*>(&size), sizeof size);
  out_ += bytes;
}

std::optional<int> CompareScalars(Value a, Value b) {
  if (a.type != b.type || !IsKeyType(a.type)) return std::nullopt;
  return a.type == Type::kNumber ? CompareNumbers(a.payload, b.payload)
                                 : a.payload.compare(b.payload);
}

size_t ValueSize(Value value) {
  constexpr size_t kDocumentOverhead = 3;
  if (value.type == Type::kNumber) return NumberSize(value.payload);
  if (!IsContainer(value.type)) return value.payload.size();
  if (value.type == Type::kMap) return kDocumentOverhead + value.Count() + ItemSize(value);
  const bool list = value.type == Type::kList;
  size_t size = list ? kDocumentOverhead : 0;
  for (const Value element : value.elements()) size += ValueSize(element) + (list ? 1 : 0);
  return size;
}

size_t ItemSize(Value map) {
  size_t size = 0;
  for (const auto& [name, value] : map.attributes()) size += name.size() + ValueSize(value);
  return size;
}

int Depth(Value value) {
  int below = 0;
  if (value.type == Type::kMap) {
    for (const Attribute& member : value.attributes()) below = std::max(below, Depth(member.value));
  } else if (value.type == Type::kList) {
    for (const Value element : value.elements()) below = std::max(below, Depth(element));
  }
  return 1 + below;
}

bool IsWellFormed(Value value, int max_depth) {
  if (value.type == Type::kAbsent || value.type > Type::kMap || max_depth == 0) return false;
  if (value.type == Type::kBool || value.type == Type::kNull) return value.payload.size() == 1;
  if (value.type == Type::kNumber && !IsPlainNumber(value.payload)) {
    std::string canonical;
    return ParseNumber(value.payload, canonical) == NumberFault::kNone &&
           canonical == value.payload;
  }
  if (!IsContainer(value.type)) return true;
  for (std::string_view rest = value.payload; !rest.empty();) {
    if ((value.type == Type::kMap && !TakeCountedWithin(rest)) || rest.empty()) return false;
    const auto type = static_cast<Type>(rest[0]);
    rest.remove_prefix(1);
    const std::optional<std::string_view> payload = TakeCountedWithin(rest);
    if (!payload || (IsSet(value.type) && type != ElementType(value.type)) ||
        !IsWellFormed({type, *payload}, max_depth - 1))
      return false;
  }
  return true;
}

OwnedValue Canonicalize(Value sent) {
  if (IsEvidentlyCanonical(sent)) return OwnedValue(sent);
  OwnedValue canonical(sent.type, {});
  if (IsContainer(sent.type)) {
    canonical.payload.reserve(sent.payload.size());
    Packer out(canonical.payload);
    PackCanonicalContents(sent, out);
  } else {
    ParseNumber(sent.payload, canonical.payload);
  }
  return canonical;
}

}  // namespace dynaloop::storage
