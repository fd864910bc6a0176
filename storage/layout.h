// What storage needs to know of a table's schema.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "storage/key.h"

namespace dynaloop::storage {

enum class IndexKind : uint8_t {
  kGlobal,
  kLocal,
  kExpiry,  // No partition key and a number for its sort key: the items in order of expiry.
  kVector,
};

enum class Distance : uint8_t { kCosine, kEuclidean, kDotProduct };

struct IndexLayout {
  bool operator==(const IndexLayout&) const = default;
  bool Projects(std::string_view attribute) const;
  bool is_secondary() const { return kind == IndexKind::kGlobal || kind == IndexKind::kLocal; }

  std::string name;
  IndexKind kind = IndexKind::kGlobal;
  KeyLayout key;
  bool projects_all = true;
  // Otherwise every projected attribute, the table's and the index's keys included.
  std::vector<std::string> projected;
  // For kVector.
  std::string vector_attribute;
  uint32_t dimensions = 0;
  Distance distance = Distance::kCosine;
  std::vector<KeyAttribute> filters;  // What a search may test besides the key.
};

struct TableLayout {
  KeyLayout key;
  std::vector<IndexLayout> indexes;
  // Whether writes go to the change log, as a stream or point-in-time recovery needs.
  bool keeps_changes = false;
};

// Something that a higher layer hangs from the root. Storage shares it and never reads it.
class Attachment {
 public:
  virtual ~Attachment() = default;
};

}  // namespace dynaloop::storage
