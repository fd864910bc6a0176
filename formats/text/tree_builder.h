#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/text/node.h"

namespace dynaloop::formats {

// Assembles a tree from a parser's events.
class TreeBuilder {
 public:
  void Start(Tree& tree);
  void Key(std::string_view key, uint32_t line);
  void Add(Node node);
  void Open(Node::Kind kind, Position at);
  // Returns the container that was open, which the caller then adds.
  Node Close();

  bool IsOpen() const { return !open_.empty(); }
  bool WantsKey() const;
  const Node& Root() const { return nodes_.front(); }

 private:
  struct Container {
    Node::Kind kind;
    Position at;
    size_t first_child;
    size_t weight_before;
    std::string_view key;
    uint32_t key_line = 0;  // 0 while no key waits for its value.
  };

  Tree* tree_ = nullptr;
  std::vector<Container> open_;
  std::vector<Node> nodes_;    // Those whose containers are still open.
  size_t waiting_weight_ = 0;  // Of `nodes_`.
};

}  // namespace dynaloop::formats
