#include "formats/text/tree_builder.h"

#include <span>

namespace dynaloop::formats {

void TreeBuilder::Start(Tree& tree) {
  tree_ = &tree;
  open_.clear();
  nodes_.clear();
  waiting_weight_ = 0;
}

void TreeBuilder::Key(std::string_view key, uint32_t line) {
  waiting_weight_ += key.size();
  open_.back().key = tree_->Copy(key);
  open_.back().key_line = line;
}

bool TreeBuilder::WantsKey() const {
  return IsOpen() && open_.back().kind == Node::Kind::kMap && open_.back().key_line == 0;
}

void TreeBuilder::Add(Node node) {
  constexpr size_t kMaxWaitingNodes = 1'000'000;
  if (nodes_.size() == kMaxWaitingNodes)
    node.at.Fail("", "a list or map has over 1,000,000 entries");
  waiting_weight_ += node.weight;
  Tree::CheckLimits(0, waiting_weight_, node.at);
  if (IsOpen() && open_.back().kind == Node::Kind::kMap) {
    node.key = open_.back().key;
    node.at.line = open_.back().key_line;
    open_.back().key_line = 0;
  }
  nodes_.push_back(node);
}

void TreeBuilder::Open(Node::Kind kind, Position at) {
  Tree::CheckLimits(open_.size() + 1, 0, at);
  open_.push_back(
      {.kind = kind, .at = at, .first_child = nodes_.size(), .weight_before = waiting_weight_});
}

Node TreeBuilder::Close() {
  const Container container = open_.back();
  open_.pop_back();
  const Node node =
      tree_->Branch(container.kind, std::span(nodes_).subspan(container.first_child), container.at);
  nodes_.resize(container.first_child);
  waiting_weight_ = container.weight_before;
  return node;
}

}  // namespace dynaloop::formats
