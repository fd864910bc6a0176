#include "emulator/items/keys.h"

#include <cassert>

#include "emulator/items/vector_attributes.h"
#include "emulator/request/tracer.h"
#include "emulator/wording/values.h"

namespace dynaloop::emulator {
namespace {

using storage::KeyAttribute;
using storage::Type;
using storage::Value;

size_t MaxKeyBytes(bool partition) {
  return partition ? storage::kMaxPartitionKeyBytes : storage::kMaxSortKeyBytes;
}

// A number's text may be long, but it is stored in at most 21 bytes.
bool IsKeyTooLong(Value value, bool partition) {
  return value.payload.size() > MaxKeyBytes(partition);
}

std::string_view EmptyKind(Value value) {
  return value.type == Type::kBinary ? "binary" : "string";
}

// For a map whose key attributes have the right types, and yet make no key.
Status FaultOfKeyValues(const storage::KeyLayout& layout, Value map) {
  Status fault;
  for (size_t i = 0; i < layout.attributes.size() && fault.ok(); ++i) {
    const KeyAttribute& attribute = layout.attributes[i];
    fault = CheckKeyValue(attribute, map.Find(attribute.name), i < layout.partition_count);
  }
  assert(!fault.ok());
  return fault;
}

const KeyAttribute* FindIndexKey(const storage::TableLayout& layout, std::string_view name) {
  for (const storage::IndexLayout& index : layout.indexes) {
    const KeyAttribute* attribute = index.key.Find(name);
    if (attribute != nullptr && index.kind != storage::IndexKind::kExpiry) return attribute;
  }
  return nullptr;
}

Status CheckIndexKey(const storage::IndexLayout& index, Value item, Value before) {
  for (size_t i = 0; i < index.key.attributes.size(); ++i) {
    const auto& [name, type] = index.key.attributes[i];
    const Value value = item.Find(name);
    if (!value) continue;
    const bool partition = i < index.key.partition_count;
    if (value.type == type && !value.payload.empty() && !IsKeyTooLong(value, partition)) continue;
    // An index added later may find values that it cannot hold. It leaves those items out.
    if (value == before.Find(name)) continue;
    if (value.type != type && !before.payload.empty())
      return Invalid(wording::kIndexKeyUpdatedToWrongType);
    if (value.type != type)
      return Invalid(wording::kIndexKeyTypeMismatch, name, TypeName(type), TypeName(value.type),
                     index.name);
    if (value.payload.empty()) {
      return Invalid(Cause::kEmptyKey,
                     before ? wording::kIndexKeyUpdatedToEmpty : wording::kIndexKeyEmpty,
                     EmptyKind(value), index.name, name);
    }
    return Invalid(wording::kIndexKeyTooLong, name, value.payload.size(), MaxKeyBytes(partition),
                   index.name);
  }
  return index.kind == storage::IndexKind::kVector ? CheckVectorAttributes(index, item, before)
                                                   : Status();
}

}  // namespace

Result<std::string> KeyOfLookup(const storage::TableLayout& layout, Value key) {
  if (key.Count() != layout.key.attributes.size()) return Invalid(wording::kKeyMismatch);
  if (std::string encoded; EncodeKey(layout.key, key, encoded)) return encoded;
  for (const auto& [name, type] : layout.key.attributes) {
    if (key.Find(name).type != type) return Invalid(wording::kKeyMismatch);
  }
  return FaultOfKeyValues(layout.key, key);
}

Result<std::string> KeyOfItem(const storage::TableLayout& layout, Value item) {
  if (std::string encoded; EncodeKey(layout.key, item, encoded)) return encoded;
  for (const auto& [name, type] : layout.key.attributes) {
    const Value value = item.Find(name);
    if (!value) return Invalid(wording::kKeyMissing, name);
    if (value.type != type)
      return Invalid(wording::kKeyTypeMismatch, name, TypeName(type), TypeName(value.type));
  }
  return FaultOfKeyValues(layout.key, item);
}

Result<std::string> KeyOfAction(const ReadContext& context, const storage::Table& table,
                                ActionKind kind, Value map) {
  if (Tracer* tracer = context.tracer()) tracer->OnKey(table, kind, map);
  return kind == ActionKind::kPut ? KeyOfItem(*table.layout, map) : KeyOfLookup(*table.layout, map);
}

Status CheckKeyValue(const KeyAttribute& attribute, Value value, bool partition) {
  if (value.payload.empty())
    return Invalid(Cause::kEmptyKey, wording::kKeyEmpty, EmptyKind(value), attribute.name);
  if (!IsKeyTooLong(value, partition)) return {};
  return Invalid(partition ? wording::kPartitionKeyTooLong : wording::kSortKeyTooLong);
}

Status CheckIndexKeys(const storage::TableLayout& layout, Value item, Value before) {
  // Of the indexes that object, AWS names the first in the alphabet.
  Status first;
  std::string_view first_name;
  for (const storage::IndexLayout& index : layout.indexes) {
    if (index.kind == storage::IndexKind::kExpiry || (!first.ok() && index.name > first_name))
      continue;
    if (Status status = CheckIndexKey(index, item, before); !status.ok()) {
      first = std::move(status);
      first_name = index.name;
    }
  }
  return first;
}

Status CheckGivenIndexKey(const storage::TableLayout& layout, std::string_view name, Value value) {
  const KeyAttribute* attribute = FindIndexKey(layout, name);
  if (attribute == nullptr) return {};
  if (value.type == attribute->type && !value.payload.empty() &&
      !IsKeyTooLong(value, /*partition=*/false))
    return {};
  // Held as an update of an item with no attributes, it gets the words for a value known up front.
  std::string payload;
  storage::Packer(payload).Add(name, value);
  return CheckIndexKeys(layout, {Type::kMap, payload}, {Type::kMap, {}});
}

Status CheckKeysAreWhole(const storage::TableLayout& layout, const Expression& expression) {
  Status status;
  if (!expression) return status;
  Expression::ForEachPath(expression.root(), [&](const Node& path) {
    if (path.path.size() == 1 || !status.ok()) return;
    const std::string_view name = expression.AttributeOf(path);
    if (layout.key.Find(name) != nullptr) {
      status = Invalid(Cause::kKeySchema, wording::kKeyNotWhole, "Key", name);
    } else if (FindIndexKey(layout, name) != nullptr) {
      status = Invalid(Cause::kKeySchema, wording::kKeyNotWhole, "IndexKey", name);
    }
  });
  return status;
}

storage::Item KeyAttributes(const storage::TableLayout& layout, const storage::IndexLayout* index,
                            const storage::Item& item) {
  std::string payload;
  storage::Packer out(payload);
  for (const storage::Attribute& member : item.map().attributes()) {
    if (layout.key.Find(member.name) != nullptr ||
        (index != nullptr && index->key.Find(member.name) != nullptr))
      out.Copy(member);
  }
  return storage::Item({Type::kMap, payload});
}

}  // namespace dynaloop::emulator
