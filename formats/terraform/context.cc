#include "formats/terraform/context.h"

#include <charconv>
#include <filesystem>
#include <system_error>

#include "formats/text/byte_source.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

// Unicode keeps these two for a program's own use. A hole's number stands between them.
constexpr std::string_view kHoleStart = "\xEF\xB7\x90";
constexpr std::string_view kHoleEnd = "\xEF\xB7\x91";

}  // namespace

void Mistake(Position at, std::string_view cause) { throw ExpressionError(at, cause); }

Context::Level::Level(Context& context, Position at) : context_(context) {
  constexpr size_t kMaxDepth = 200;
  context.Spend(1, at);
  if (context.depth_ == kMaxDepth) at.Fail("", "references go round in a circle, or over 200 deep");
  ++context.depth_;
}

void Context::Spend(size_t steps, Position at) {
  constexpr size_t kMaxSteps = 2'000'000;
  steps_ += steps;
  if (steps_ <= kMaxSteps) return;
  const std::string folder = root.string();
  (*at.file == '\0' ? Position{folder.c_str()} : at)
      .Fail("", "evaluating the configuration takes over 2,000,000 steps");
}

void Context::CountSyntax(Position at) {
  constexpr size_t kMaxSyntax = 1'000'000;
  if (++syntax_ > kMaxSyntax) at.Fail("", "the configuration has over 1,000,000 terms");
}

std::string Context::ReadFile(const port::Path& path, Position at) {
  constexpr size_t kMaxBytes = size_t{4} << 20;
  constexpr size_t kStepsForEachFile = 100;
  Spend(kStepsForEachFile, at);
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    Mistake(at, Cat("there is no file ", path.string()));
  }
  std::optional<std::string> text = ByteSource(path.string()).ReadAll(kMaxBytes);
  if (!text) at.Fail("", Cat(path.filename().string(), " is over 4 MB"));
  SpendOnText(text->size(), at);
  findings.parts.push_back(path);
  return *std::move(text);
}

Node Context::Unknown(std::string_view why, std::string_view like, const Clues& clues,
                      Position at) {
  SpendOnText(why.size() + like.size(), at);
  const Node unknown = like.empty() ? tree.Unknown(why, at) : tree.UnknownLike(why, like, at);
  clues_[unknown.text.data()] = clues;
  return unknown;
}

Clues Context::CluesTo(const Node& value) const {
  const auto found = value.IsUnknown() ? clues_.find(value.text.data()) : clues_.end();
  return found == clues_.end() ? Clues{} : found->second;
}

Node Context::Adopt(std::unique_ptr<Instance> instance, std::string_view address, Position at) {
  constexpr size_t kStepsForEachInstance = 20;
  Spend(kStepsForEachInstance, at);
  instances_.push_back(std::move(instance));
  return Unknown(Cat("only single attributes of ", address, " are evaluated"), {},
                 {.instance = instances_.back().get()}, at);
}

Node Context::Deployed(std::string_view name, Position at, std::string_view like) {
  if (const auto given = findings.parameters.Find(name)) return tree.String(*given, at);
  return Unknown(Cat(name, " is known only once deployed; pass --parameter '", name, "=VALUE'"),
                 like, {.parameter = tree.Copy(name)}, at);
}

std::string Context::WithHoles(const Node& unknown) {
  if (const std::string_view text = CluesTo(unknown).text; !text.empty()) {
    SpendOnText(text.size(), unknown.at);
    return std::string(text);
  }
  holes_.push_back(unknown);
  return Cat(kHoleStart, holes_.size() - 1, kHoleEnd);
}

Node Context::FromHoles(std::string_view text, Position at) {
  SpendOnText(text.size(), at);
  const Node* first = nullptr;
  std::string like;
  std::string_view rest = text;
  for (size_t start = rest.find(kHoleStart); start != rest.npos; start = rest.find(kHoleStart)) {
    like += rest.substr(0, start);
    rest.remove_prefix(start + kHoleStart.size());
    size_t number = holes_.size();
    rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr -
                       rest.data());
    if (number >= holes_.size() || !rest.starts_with(kHoleEnd)) Mistake(at, "the text has U+FDD0");
    rest.remove_prefix(kHoleEnd.size());
    const Node& hole = holes_[number];
    if (first == nullptr) first = &hole;
    SpendOnText(hole.Like().size(), at);
    like += hole.Like().empty() ? "*" : hole.Like();
  }
  if (first == nullptr) return tree.String(text, at);
  like += rest;
  return Unknown(first->text, like, {.text = tree.Copy(text)}, first->at);
}

}  // namespace dynaloop::formats::terraform
