#include "formats/templates/serverless_variables.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

#include "formats/templates/intrinsics.h"
#include "formats/templates/table_resource.h"
#include "formats/text/document.h"
#include "formats/text/spelling.h"
#include "port/path.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

namespace fs = std::filesystem;

constexpr size_t kNowhere = std::string_view::npos;

// Where `wanted` first stands outside quotes, brackets and inner variables.
size_t FindOutermost(std::string_view text, char wanted) {
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == wanted && depth == 0) return i;
    if (c == '{' || c == '(') ++depth;
    if (c == '}' || c == ')') --depth;
    if (c == '\'' || c == '"') i = std::min(text.find(c, i + 1), text.size());
  }
  return kNowhere;
}

// ${AWS::Region} and ${Table.Arn} belong to Fn::Sub.
bool IsServerlessVariable(std::string_view body) {
  body = Trimmed(body);
  const size_t end = body.find_first_of(":(");
  return end != kNowhere && end > 0 && absl::ascii_islower(static_cast<unsigned char>(body[0]));
}

bool IsServerlessScript(const port::Path& path) {
  constexpr std::string_view kExtensions[] = {".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"};
  std::error_code ignored;
  return std::ranges::count(kExtensions, ContentExtension(path)) > 0 && fs::exists(path, ignored);
}

}  // namespace

Node ServerlessVariables::ResolveAll(const Node& node) {
  const EvaluationBudget::Step step(budget_, node.at);
  budget_.SpendOnText(node.key.size(), node.at);
  const Node value = Resolve(node);
  if (value.children.empty()) return value;
  const size_t guesses_before = guesses_.size();
  std::vector<Node> children;
  for (const Node& child : value.children) children.push_back(ResolveAll(child).Named(child.key));
  const std::string_view type = value["Type"].text;
  if (type.find("::") != kNowhere && !IsTableType(type) && !type.starts_with("AWS::IAM::") &&
      !type.starts_with("AWS::Lambda::")) {
    guesses_.resize(guesses_before);  // Nothing is read from that resource.
  }
  return tree_.Branch(value.kind, children, value.at);
}

Node ServerlessVariables::Self(std::string_view path, Position at) {
  if (!resolving_.emplace(path).second) {
    return tree_.Unknown(Cat("${self:", path, "} refers to itself"), at);
  }
  Node value;
  {
    const absl::Cleanup done = [&] { resolving_.erase(std::string(path)); };
    value = Descend(service_, path);
  }
  if (value.IsPresent()) return value;
  if (path == "provider.stage") return Option("stage", "dev", at);
  if (path == "provider.region") return Option("region", "us-east-1", at);
  return path == "service.name" ? Self("service", at) : value;
}

Node ServerlessVariables::Setting(std::string_view name, Position at) {
  const Node given = Option(name, "", at);
  return given.text.empty() ? Self(Cat("provider.", name), at) : given;
}

void ServerlessVariables::WarnOfGuesses() {
  absl::btree_set<std::string> seen(findings_.warnings.begin(), findings_.warnings.end());
  for (std::string& guess : std::exchange(guesses_, {})) {
    if (seen.insert(guess).second) findings_.warnings.push_back(std::move(guess));
  }
}

Node ServerlessVariables::Option(std::string_view name, std::string_view fallback, Position at) {
  return tree_.String(findings_.parameters.Find(name).value_or(fallback), at);
}

Node ServerlessVariables::Descend(Node node, std::string_view path) {
  while (true) {
    budget_.Spend(1, service_.at);
    node = Resolve(node);
    if (path.empty()) return node;
    if (node.IsUnknown()) return node.Opaque();
    const std::string name(Trimmed(path.substr(0, path.find('.'))));
    path = path.find('.') == kNowhere ? "" : path.substr(path.find('.') + 1);
    size_t place = 0;
    node = node.IsList() && absl::SimpleAtoi(name, &place) ? node.Element(place) : node[name];
  }
}

Node ServerlessVariables::Resolve(const Node& node) {
  return node.IsString() ? Expand(node.text, node.at) : node;
}

Node ServerlessVariables::Expand(std::string_view text, Position at) {
  const EvaluationBudget::Step step(budget_, at);
  budget_.SpendOnText(text.size(), at);
  std::string expanded;
  Node unknown;
  for (std::string_view rest = text;;) {
    const size_t open = rest.find("${");
    const size_t size = open == kNowhere ? kNowhere : FindOutermost(rest.substr(open + 2), '}');
    if (size == kNowhere) {
      return unknown.IsPresent() ? tree_.UnknownLike(unknown.text, Cat(expanded, rest), unknown.at)
                                 : tree_.String(Cat(expanded, rest), at);
    }
    const std::string_view body = rest.substr(open + 2, size);
    budget_.Spend(1, at);
    budget_.SpendOnText(size, at);
    if (!IsServerlessVariable(body)) {
      expanded += rest.substr(0, open + 2);
      rest.remove_prefix(open + 2);
      continue;
    }
    const Node value = Variable(body, at);
    if (size + 3 == text.size()) return value;
    if (!value.IsScalar() && !unknown.IsPresent()) {
      unknown = value.IsUnknown() ? value : tree_.Unknown(Cat("${", body, "} is not text"), at);
    }
    const std::string_view piece = value.IsScalar()       ? value.text
                                   : value.Like().empty() ? "*"
                                                          : value.Like();
    budget_.SpendOnText(piece.size(), at);
    expanded += Cat(rest.substr(0, open), piece);
    rest.remove_prefix(open + size + 3);
  }
}

Node ServerlessVariables::Variable(std::string_view body, Position at) {
  Node first;
  std::string hidden;
  while (true) {
    const size_t comma = FindOutermost(body, ',');
    const std::string_view alternative = Trimmed(body.substr(0, comma));
    std::string outer = std::exchange(hidden_, "");
    const Node value = Alternative(alternative, at);
    if (hidden.empty() && value.IsUnknown()) hidden = hidden_;
    hidden_ = std::move(outer);
    if (!value.IsUnknown()) {
      budget_.SpendOnText(hidden.size(), at);
      if (!hidden.empty())
        guesses_.push_back(at.Describe("", Cat("the fallback is used, as ", hidden)));
      return value;
    }
    if (!first.IsPresent()) first = value;
    if (comma == kNowhere) {
      if (hidden_.empty()) hidden_ = std::move(hidden);
      // Any of the alternatives could be the value.
      return first.text.data() == value.text.data() ? first : first.Opaque();
    }
    body.remove_prefix(comma + 1);
  }
}

Node ServerlessVariables::Alternative(std::string_view text, Position at) {
  if (text.size() >= 2 && (text.front() == '\'' || text.front() == '"')) {
    return Expand(text.substr(1, text.size() - 2), at);
  }
  if (text.starts_with("${")) return Expand(text, at);
  if (text == "null") return tree_.Leaf(Node::Kind::kNull, "", at);
  if (!IsServerlessVariable(text)) return tree_.String(text, at);
  const Node spelled = Expand(text, at);
  return spelled.IsUnknown() ? spelled.Opaque() : Source(spelled.text, at);
}

Node ServerlessVariables::Source(std::string_view variable, Position at) {
  constexpr size_t kStepsForEachVariable = 10;
  budget_.Spend(kStepsForEachVariable, at);
  const size_t colon = FindOutermost(variable, ':');
  const std::string_view call = Trimmed(variable.substr(0, colon));
  const std::string_view address = colon == kNowhere ? "" : Trimmed(variable.substr(colon + 1));
  const std::string_view source = call.substr(0, call.find('('));
  std::string_view argument = call.substr(source.size());
  while (!argument.empty() && argument.find_first_of("('\" ") == 0) argument.remove_prefix(1);
  argument = argument.substr(0, argument.find_last_not_of(")'\" ") + 1);

  // These three go by their own names on the command line, and the others as they are written.
  const bool is_short = source == "opt" || source == "env" || source == "param";
  const bool is_script =
      source == "file" && IsServerlessScript(port::Path(service_.at.file).parent_path() / argument);
  const Node given = GivenOrUnknown(
      is_short ? address : variable,
      Cat("${", variable, is_script ? "} needs a script to be run" : "} has no value here"), at,
      findings_);
  if (!given.IsUnknown()) return given;
  Node value;
  if (source == "self") value = Self(address, at);
  // Early versions let the service be a map that has its name.
  if (variable == "self:service" && value.IsMap()) value = Descend(value, "name");
  if (source == "param") value = StageParameter(address, at);
  if (source == "file") value = Descend(File(argument, address.empty(), at), address);
  if (source == "strToBool")
    value = tree_.Bool(FoldName(argument) == "true" || argument == "1", at);
  if (variable == "sls:stage") value = Setting("stage", at);
  if (variable == "aws:region") value = Setting("region", at);
  if (variable == "aws:accountId") {
    const std::string account = Deployment().account;
    value = tree_.String(findings_.parameters.Find("AWS::AccountId").value_or(account), at);
  }
  if (source == "env") {
    if (const auto text = findings_.parameters.Variable(std::string(address)))
      value = tree_.String(*text, at);
  }
  if (value.IsPresent()) return value;
  if (is_script || !(is_short || source == "self" || source == "file")) hidden_ = given.text;
  return given;
}

Node ServerlessVariables::StageParameter(std::string_view name, Position at) {
  const Node stage = Setting("stage", at);
  for (std::string_view scope : {stage.IsScalar() ? stage.text : "", std::string_view("default")}) {
    for (const std::string& path :
         {Cat("stages.", scope, ".params.", name), Cat("params.", scope, ".", name)}) {
      if (const Node value = Self(path, at); value.IsPresent()) return value;
    }
  }
  return {};
}

Node ServerlessVariables::File(std::string_view name, bool is_whole, Position at) {
  const port::Path path = (port::Path(service_.at.file).parent_path() / name).lexically_normal();
  const std::string extension = ContentExtension(path);
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored) ||
      (extension != ".yml" && extension != ".yaml" && extension != ".json")) {
    return {};
  }
  findings_.parts.push_back(path);
  if (is_whole) whole_files_.push_back(path);
  return budget_.Include(path, at, tree_);
}

}  // namespace dynaloop::formats
