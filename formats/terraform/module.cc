#include "formats/terraform/module.h"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>

#include "formats/terraform/parser.h"
#include "formats/terraform/resource_instance.h"
#include "formats/terraform/value.h"
#include "formats/text/json_writer.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

// The start of a reference, such as "data.aws_region".
class ReferenceStart : public Instance {
 public:
  ReferenceStart(Module& module, std::string start) : module_(module), start_(std::move(start)) {}

  Node Attribute(std::string_view name, Position at) override {
    return module_.Lookup(Cat(start_, start_.empty() ? "" : ".", name), at);
  }

 private:
  Module& module_;
  std::string start_;
};

// OpenTofu's `lifecycle { enabled = ... }`. Null if there is none. An override's comes last.
const Expression* EnabledArgument(const Block& block) {
  const Expression* enabled = nullptr;
  for (const Block& nested : block.blocks) {
    if (nested.type == "lifecycle" && nested.Find("enabled") != nullptr)
      enabled = nested.Find("enabled");
  }
  return enabled;
}

// Each instance's key, and its value of `count` or `each`. Unknown if it is not known which there
// are.
Node Repetitions(const Expression& expression, bool is_count, const Scope& scope) {
  Context& context = scope.context;
  const Position at = expression.at;
  const Node value = Evaluate(expression, scope);
  if (value.IsUnknown()) return UnknownResult(value, context);
  std::vector<Node> all;
  if (is_count) {
    const int64_t count = AsInteger(value, at);
    if (count < 0) Mistake(at, "count is negative");
    constexpr int64_t kMostCounted = 1'000'000;
    context.Spend(static_cast<size_t>(std::min(count, kMostCounted)) * 10, at);
    for (int64_t i = 0; i < count; ++i) {
      all.push_back(
          Object({Number(static_cast<double>(i), at, context).Named("index")}, at, context));
    }
  } else if (value.IsMap() || (value.IsList() && (IsSet(value) || value.children.empty()))) {
    for (size_t i = 0; i < value.children.size(); ++i) {
      const Node key = context.tree.String(AsText(LoopKey(value, i, at, context), at), at);
      all.push_back(Object({key.Named("key"), value.children[i].Named("value")}, at, context));
    }
  } else {
    Mistake(at, Cat("for_each takes a map or a set, not ", KindOf(value)));
  }
  return Tuple(std::move(all), at, context);
}

// The public modules of this family make what their names say, and so no table.
bool MayDeclareSomething(std::string_view source) {
  return source.find("terraform-aws-modules/") == source.npos ||
         source.find("dynamodb") != source.npos || source.find("lambda") != source.npos;
}

}  // namespace

std::string ReferenceText(const Expression& reference) {
  if (reference.kind != Expression::Kind::kAttribute) return std::string(reference.text);
  return Cat(ReferenceText(reference.parts[0]), ".", reference.text);
}

Module::Module(Configuration& configuration)
    : configuration_(configuration), context_(configuration.context) {
  FindFiles();
  // A variable that no table needs is still no mistake to pass.
  for (const auto& [address, block] : files_->blocks) {
    if (block.type == "variable") context_.findings.parameters.Find(block.labels[0]);
  }
}

Module::Module(Configuration& configuration, const Placement& call)
    : configuration_(configuration), context_(configuration.context), call_(call) {
  const Module& parent = *call.module;
  const Position at = call.block->at;
  constexpr ptrdiff_t kMaxNesting = 32;
  key_ = Cat(parent.key_, parent.key_.empty() ? "" : ".", call.block->labels[0]);
  if (std::ranges::count(key_, '.') >= kMaxNesting) at.Fail("", "modules nest more than 32 deep");
  const Node source = EvaluateMember(*call.block, "source", call.module->ScopeOf());
  source_ = source.IsString() ? source.text : "its source";
  context_.SpendOnText(source_.size() + key_.size() + configuration.installed.weight, at);
  folder_.clear();
  if (source_.starts_with('.') || source_.starts_with('/')) {
    std::string path(source_);
    std::ranges::replace(path, '\\', '/');
    folder_ = (parent.folder_ / path).lexically_normal();
  }
  for (const Node& entry : configuration.installed.children) {
    if (folder_.empty() && entry["Key"].text == key_) folder_ = entry["Dir"].text;
  }
  std::error_code ignored;
  if (!folder_.empty() && std::filesystem::is_directory(context_.root / folder_, ignored)) {
    FindFiles();
  } else if (IsPublicTableModule(source_)) {
    is_stand_in_ = true;
    const auto [entry, is_new] = configuration.folders.try_emplace(at.Describe("", source_));
    if (is_new) entry->second = PublicTableModule(at, context_);
    files_ = &entry->second;
  }
}

void Module::FindFiles() {
  if (!folder_.has_filename()) folder_ = folder_.parent_path();
  const port::Path path = (context_.root / folder_).lexically_normal();
  const std::string name = port::Path(std::filesystem::canonical(path)).string();
  if (!configuration_.folders.contains(name)) {
    ModuleFiles files = ReadModuleFiles(path, context_);
    configuration_.folders[name] = std::move(files);
  }
  files_ = &configuration_.folders[name];
}

Scope Module::ScopeOf(const Placement* placement) {
  if (names_ == nullptr) {
    names_ = context_.CluesTo(context_.Adopt(std::make_unique<ReferenceStart>(*this, ""), "", {}))
                 .instance;
  }
  return {context_, names_, placement != nullptr ? &placement->binding : nullptr};
}

Node Module::Attribute(std::string_view name, Position at) {
  if (files_ == nullptr) return context_.Deployed(Cat(call_.address, ".", name), at);
  const std::string output = Cat("output.", name);
  return files_->Find(output) == nullptr ? Node{} : Lookup(output, at);
}

Node Module::Lookup(const std::string& reference, Position at) {
  if (const auto found = values_.find(reference); found != values_.end()) return found->second;
  const Context::Level level(context_, at);
  const Node value = Resolve(reference, at);
  return values_[reference] = value;
}

Node Module::Resolve(const std::string& reference, Position at) {
  if (std::ranges::count(reference, '.') < (reference.starts_with("data.") ? 2 : 1)) {
    return context_.Adopt(std::make_unique<ReferenceStart>(*this, reference), reference, at);
  }
  Tree& tree = context_.tree;
  if (reference == "path.module") return tree.String(folder_.generic_string(), at);
  if (reference == "path.root") return tree.String(".", at);
  if (reference == "path.cwd")
    return tree.String(port::Absolute(context_.root).generic_string(), at);
  if (reference == "terraform.workspace" || reference == "tofu.workspace") {
    if (const auto given = context_.findings.parameters.Find("terraform.workspace")) {
      return tree.String(*given, at);
    }
    return tree.String(context_.findings.parameters.Variable("TF_WORKSPACE").value_or("default"),
                       at);
  }
  if (is_stand_in_ && reference.starts_with("var.")) {
    const Node value =
        EvaluateMember(*call_.block, reference.substr(4), call_.module->ScopeOf(&call_));
    return value.IsPresent() ? value : Null(at);
  }
  const Block* block = files_->Find(reference);
  if (block == nullptr) return tree.Unknown(Cat(reference, " is not declared"), at);
  if (block->type == "variable") return Variable(*block);
  if (block->type == "locals" || block->type == "output") {
    return EvaluateMember(*block, "value", ScopeOf());
  }
  return Expand(reference, *block);
}

// In Terraform's order of precedence. Missing if nothing sets it.
Node Module::RootVariable(const Block& declaration) {
  const std::string_view name = declaration.labels[0];
  std::optional<std::string> text(context_.findings.parameters.Find(name));
  if (!text) {
    const std::vector<Node>& files = configuration_.variable_files;
    for (auto file = files.rbegin(); file != files.rend(); ++file) {
      if ((*file)[name].kind != Node::Kind::kMissing) return (*file)[name];
    }
    text = context_.findings.parameters.Variable(Cat("TF_VAR_", name));
  }
  if (!text) return {};
  const Expression* type = declaration.Find("type");
  if (type == nullptr || type->text == "string" || type->text == "number" || type->text == "bool") {
    return context_.tree.String(*text, declaration.at);
  }
  return Evaluate(
      Parser(*text, declaration.at, Parser::Lines::kNotCounted, context_).ReadExpression(),
      {context_});
}

Node Module::Variable(const Block& declaration) {
  const std::string_view name = declaration.labels[0];
  const Expression* nullable = declaration.Find("nullable");
  const Expression* type = declaration.Find("type");
  const bool is_root = call_.module == nullptr;
  try {
    Node value = is_root ? RootVariable(declaration)
                         : EvaluateMember(*call_.block, name, call_.module->ScopeOf(&call_));
    const bool is_unset = nullable != nullptr && nullable->text == "false"
                              ? !value.IsPresent()
                              : value.kind == Node::Kind::kMissing;
    if (is_unset) value = EvaluateMember(declaration, "default", {context_});
    if (value.kind != Node::Kind::kMissing) {
      return type == nullptr ? value : ConvertToType(value, *type, context_);
    }
  } catch (const ExpressionError& error) {
    context_.NoteCaughtError();
    return context_.tree.Unknown(Cat("var.", name, ": ", error.cause), error.at);
  }
  if (!is_root) return context_.tree.Unknown(Cat("the call does not set ", name), call_.block->at);
  return context_.tree.Unknown(Cat("var.", name, " has no value; pass --parameter '", name,
                                   "=VALUE', or load a .tfvars file too"),
                               declaration.at);
}

// Where it is not known which instances there are, one in doubt stands for them all.
Node Module::Expand(const std::string& reference, const Block& block) {
  const Position at = block.at;
  std::vector<Instance*> made;
  const auto make = [&](std::string_view key, const Binding& binding, const Node& doubt) {
    const std::string address =
        Cat(call_.address, call_.address.empty() ? "" : ".", reference, key);
    const Placement placement{this, &block, context_.tree.Copy(address), binding,
                              doubt.IsUnknown() ? doubt : call_.doubt};
    std::unique_ptr<Instance> instance;
    if (block.type == "module") {
      instance = std::make_unique<Module>(configuration_, placement);
    } else {
      instance = std::make_unique<ResourceInstance>(placement, context_);
    }
    made.push_back(instance.get());
    return context_.Adopt(std::move(instance), address, at);
  };

  const Expression* count = block.Find("count");
  const Expression* repeat = count != nullptr ? count : block.Find("for_each");
  const std::string_view name = count != nullptr ? "count" : "each";
  Node value;
  bool is_enabled = true;
  try {
    if (repeat != nullptr) {
      value = Repetitions(*repeat, count != nullptr, ScopeOf());
    } else if (const Expression* enabled = EnabledArgument(block)) {
      value = Evaluate(*enabled, ScopeOf());
      is_enabled = value.IsUnknown() || AsBool(value, enabled->at);
    }
  } catch (const ExpressionError& error) {
    context_.NoteCaughtError();
    value = context_.tree.Unknown(error.cause, error.at);
  }
  if (repeat == nullptr) {
    value = is_enabled ? make("", {}, value) : Null(at);
  } else if (value.IsUnknown()) {
    make("", {name, value}, value);
  } else {
    std::vector<Node> all;
    for (const Node& each : value.children) {
      const Node& key = each[count != nullptr ? "index" : "key"];
      all.push_back(make(Cat("[", ToJson(key), "]"), {name, each}, {}).Named(key.text));
    }
    value = (count != nullptr ? Tuple : Object)(std::move(all), at, context_);
  }
  instances_[reference] = std::move(made);
  return value;
}

Node Module::ProviderSetting(const std::string& provider, std::string_view name) {
  const Block* own = files_->Find(Cat("provider.", provider));
  if (own != nullptr &&
      own->arguments.size() + own->blocks.size() > (own->Find("alias") != nullptr ? 1 : 0)) {
    return EvaluateMember(*own, name, ScopeOf());
  }
  if (call_.module == nullptr) return {};
  const Expression* passed = call_.block->Find("providers");
  for (size_t i = 0; passed != nullptr && i + 1 < passed->parts.size(); i += 2) {
    context_.Spend(1, passed->at);
    if (ReferenceText(passed->parts[i]) == provider) {
      return call_.module->ProviderSetting(ReferenceText(passed->parts[i + 1]), name);
    }
  }
  return call_.module->ProviderSetting(provider, name);
}

void Module::Collect(bool (*is_wanted)(std::string_view type), Resources& resources) {
  if (files_ == nullptr) {
    if (!is_wanted(kTableType) || !MayDeclareSomething(source_)) return;
    context_.findings.warnings.push_back(call_.block->at.Describe(
        call_.address, folder_.empty()
                           ? Cat("skipped: ", source_, " is read only after `terraform init`")
                           : Cat("skipped: there is no folder ", source_)));
    return;
  }
  for (const auto& [reference, block] : files_->blocks) {
    context_.Spend(1, block.at);
    const bool is_call = block.type == "module";
    if (!is_call && (block.type != "resource" || !is_wanted(block.labels[0]))) continue;
    Lookup(reference, block.at);
    for (Instance* instance : instances_[reference]) {
      if (is_call) {
        static_cast<Module*>(instance)->Collect(is_wanted, resources);
      } else {
        resources.push_back(static_cast<ResourceInstance*>(instance)->Whole());
      }
    }
  }
}

}  // namespace dynaloop::formats::terraform
