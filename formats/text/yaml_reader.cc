#include "formats/text/yaml_reader.h"

#include <absl/container/btree_map.h>
#include <absl/container/btree_set.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <string_view>

#include "formats/text/tree_builder.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

// yaml-cpp holds a few hundred bytes for each token that it has yet to parse.
constexpr size_t kMaxYamlBytes = size_t{4} << 20;
// What merges and tags bring in costs time even where no node is made of it.
constexpr size_t kMaxYamlExpansion = size_t{64} << 20;

// yaml-cpp scans to the end of the outermost bracket before it reports the first. This count also
// sees brackets in quotes and comments, so it allows many more than can nest.
void CheckOpenBrackets(std::string_view text, Position at) {
  constexpr size_t kMaxOpenBrackets = 100'000;
  size_t open = 0;
  for (const char c : text) {
    if (c == '\n') ++at.line;
    if ((c == ']' || c == '}') && open > 0) --open;
    if ((c == '[' || c == '{') && ++open > kMaxOpenBrackets) Tree::CheckLimits(open, 0, at);
  }
}

// Spellings that only YAML takes for numbers, such as 007 and 1_000, stay text.
bool IsJsonNumber(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) {
    return false;
  }
  rapidjson::MemoryStream stream(text.data(), text.size());
  rapidjson::BaseReaderHandler<> ignore;
  return !rapidjson::Reader().Parse(stream, ignore).IsError();
}

Node::Kind KindOfPlainScalar(std::string_view text) {
  for (std::string_view word : {"true", "True", "TRUE", "false", "False", "FALSE"}) {
    if (text == word) return Node::Kind::kBool;
  }
  return IsJsonNumber(text) ? Node::Kind::kNumber : Node::Kind::kString;
}

// What cannot be seen in an editor, and so is the likely cause of a syntax error.
std::string_view InvisibleCause(std::string_view text) {
  if (text.find("\n\t") != text.npos) return " (a line is indented with a tab; use spaces)";
  if (text.find("\xc2\xa0") != text.npos) return " (the file has a no-break space)";
  if (text.find('\n') == text.npos && text.find('\r') != text.npos) return " (lines end in CR)";
  return "";
}

class YamlEvents : public YAML::EventHandler {
 public:
  YamlEvents(const char* file, Tree& tree) : file_(file), tree_(tree) {}

  Position At(const YAML::Mark& mark) const {
    return {file_, static_cast<uint32_t>(mark.line + 1)};
  }
  const Node& Root() const { return builder_.Root(); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // yaml-cpp answers a stray comma with empty documents for ever.
    if (mark.pos == last_document_) At(mark).Fail("invalid YAML", "unexpected character");
    last_document_ = mark.pos;
    builder_.Start(tree_);
    anchors_.clear();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // As a key, it can only be DynamoDB's type of that name.
    Finish(tree_.Leaf(Node::Kind::kNull, builder_.WantsKey() ? "NULL" : "", At(mark)), "", anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) At(mark).Fail("", "an alias is used inside its own anchor");
    Finish(found->second, "", YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const bool plain =
        tag == "?" || tag.ends_with(":int") || tag.ends_with(":float") || tag.ends_with(":bool");
    const Node::Kind kind = plain ? KindOfPlainScalar(value) : Node::Kind::kString;
    Node scalar = tree_.Leaf(kind, value, At(mark));
    scalar.is_plain = plain;
    Finish(scalar, tag, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    builder_.Open(Node::Kind::kList, At(mark));
    open_.push_back({tag, anchor});
  }
  void OnSequenceEnd() override { Close(builder_.Close()); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    builder_.Open(Node::Kind::kMap, At(mark));
    open_.push_back({tag, anchor});
  }
  void OnMapEnd() override { Close(Merged(builder_.Close())); }

 private:
  struct Labels {
    std::string tag;
    YAML::anchor_t anchor;
  };

  void Expand(size_t bytes, Position at) {
    expansion_ += bytes;
    if (expansion_ > kMaxYamlExpansion) at.Fail("", "merges (<<) and tags come to over 64 MB");
  }

  // A map's own members win over merged ones, and an earlier merge over a later one.
  Node Merged(const Node& map) {
    if (map["<<"].kind == Node::Kind::kMissing) return map;
    std::vector<Node> members;
    absl::btree_set<std::string_view> names;
    for (const Node& member : map.children) {
      if (member.key == "<<") continue;
      members.push_back(member);
      names.insert(member.key);
    }
    for (const Node& merge : map.children) {
      if (merge.key != "<<") continue;
      for (const Node& source : merge.IsList() ? merge.children : std::span(&merge, 1)) {
        if (!source.IsMap()) merge.at.Fail("", "<< merges only maps");
        Expand(sizeof(Node), merge.at);
        for (const Node& member : source.children) {
          Expand(sizeof(Node) + member.key.size(), merge.at);
          if (names.insert(member.key).second) members.push_back(member);
        }
      }
    }
    return tree_.Map(std::move(members), map.at);
  }

  void Close(const Node& node) {
    const Labels labels = std::move(open_.back());
    open_.pop_back();
    Finish(node, labels.tag, labels.anchor);
  }

  void Finish(Node node, std::string_view tag, YAML::anchor_t anchor) {
    Expand(tag.size(), node.at);
    if (tag.size() > 1 && tag.starts_with('!')) {
      tag.remove_prefix(1);
      const bool bare = tag == "Ref" || tag == "Condition";
      node = tree_.Map({node.Named(tree_.Copy(Cat(bare ? "" : "Fn::", tag)))}, node.at);
    }
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (builder_.WantsKey()) {
      builder_.Key(node.text, std::max<uint32_t>(node.at.line, 1));
    } else {
      builder_.Add(node);
    }
  }

  const char* file_;
  Tree& tree_;
  TreeBuilder builder_;
  std::vector<Labels> open_;
  absl::btree_map<YAML::anchor_t, Node> anchors_;
  size_t expansion_ = 0;
  int last_document_ = -1;
};

}  // namespace

std::vector<Node> ReadYaml(ByteSource& source, const char* file, Tree& tree) {
  const std::optional<std::string> read = source.ReadAll(kMaxYamlBytes);
  if (!read) Position{file}.Fail("", "a YAML file can be 4 MB at most");
  const std::string& text = *read;
  if (text.find('\0') != std::string::npos) Position{file}.Fail("", "the file is not UTF-8 text");
  CheckOpenBrackets(text, {file, 1});

  std::istringstream stream(text);
  YamlEvents events(file, tree);
  std::vector<Node> documents;
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(events)) {
      if (events.Root().IsPresent()) documents.push_back(events.Root());
    }
  } catch (const YAML::Exception& error) {
    events.At(error.mark).Fail("invalid YAML", Cat(error.msg, InvisibleCause(text)));
  }
  return documents;
}

}  // namespace dynaloop::formats
