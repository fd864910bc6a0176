#pragma once

#include <vector>

#include "emulator/expression/tree.h"
#include "storage/item.h"

namespace dynaloop::emulator {

// Picks paths out of items. List elements come back compacted, in index order.
class Projection {
 public:
  // Keeps everything.
  Projection() = default;
  // The paths of a projection expression; everything if there is no expression.
  explicit Projection(const Expression& expression);
  // Where one path leads into another, the shorter counts. The names must outlive this.
  explicit Projection(std::vector<Path> paths);

  const std::vector<Path>& paths() const { return paths_; }

  // Null for a null item; an item without attributes if nothing matches.
  storage::Item Apply(const storage::Item& item) const;

 private:
  std::vector<Path> paths_;  // Sorted.
  bool keeps_all_ = true;
};

}  // namespace dynaloop::emulator
