#include "formats/templates/function_resource.h"

#include <absl/container/btree_map.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "formats/trigger_definition.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

class FunctionReader {
 public:
  FunctionReader(LinkedStack& stack, const LinkedStack::Resource& resource,
                 emulator::Stack::Function& function, std::vector<std::string>& guesses)
      : stack_(stack), resource_(resource), function_(function), guesses_(guesses) {}

  void Read() {
    ReadEnvironment();
    const Node name = stack_.Property(resource_, "FunctionName");
    if (name.IsScalar()) function_.name = name.text;
    if (name.IsUnknown()) {
      guesses_.push_back(
          name.at.Describe(function_.logical_id,
                           Cat("FunctionName is taken to be ", function_.name, ": ", name.text)));
    }
    ReadWhole("Timeout", function_.timeout_seconds);
    ReadWhole("MemorySize", function_.memory_megabytes);
    for (const Node& event : SamStreamEvents(resource_)) ReadEvent(event);
  }

 private:
  Node Global(std::string_view name) {
    return stack_.Evaluate(resource_, SamGlobal(stack_, resource_, name));
  }

  void ReadEnvironment() {
    absl::btree_map<std::string_view, Node> variables;
    for (const Node& environment :
         {Global("Environment"), stack_.Property(resource_, "Environment")}) {
      const Node given = environment.Part("Variables");
      if (given.IsUnknown()) variables[kAllVariables] = given;
      if (!given.IsMap()) continue;
      for (const Node& variable : given.children) variables[variable.key] = variable;
    }
    for (const auto& [name, value] : variables) {
      if (value.IsScalar()) {
        function_.environment.emplace_back(name, value.text);
      } else {
        function_.unresolved.emplace_back(name, value.IsUnknown() ? value.text : "it is not text");
      }
    }
  }

  void ReadWhole(std::string_view name, int64_t& setting) {
    Node value = stack_.Property(resource_, name);
    if (!value.IsPresent()) value = Global(name);
    if (!value.IsPresent()) return;
    if (auto guess = ReadLambdaNumber(value, function_.logical_id, name, setting))
      guesses_.push_back(*std::move(guess));
  }

  void ReadEvent(const Node& event) {
    Tree& tree = stack_.tree();
    Node mapping = stack_.Evaluate(resource_, event);
    if (!mapping.IsUnknown()) {
      const Node& stream = mapping["Stream"];
      const Node source = stream.IsPresent() ? stream : tree.Unknown("it has no Stream", event.at);
      mapping = tree.With(mapping, {source.Named("EventSourceArn")});
    }
    if (auto trigger = TriggerOf(event.key, mapping, tree)) {
      function_.triggers.push_back(std::move(*trigger));
    }
  }

  LinkedStack& stack_;
  const LinkedStack::Resource& resource_;
  emulator::Stack::Function& function_;
  std::vector<std::string>& guesses_;
};

}  // namespace

const Node& SamGlobal(const LinkedStack& stack, const LinkedStack::Resource& resource,
                      std::string_view name) {
  static constexpr Node kNone;
  const auto ignored = resource.node["IgnoreGlobals"].AsList();
  stack.budget().Spend(ignored.size(), resource.node.at);
  const bool is_ignored = std::ranges::any_of(
      ignored, [&](const Node& each) { return each.text == "*" || each.text == name; });
  if (resource.type() != kSamFunctionType || is_ignored) return kNone;
  return stack.source().document["Globals"]["Function"][name];
}

std::vector<Node> SamStreamEvents(const LinkedStack::Resource& resource) {
  std::vector<Node> events;
  if (resource.type() != kSamFunctionType) return events;
  for (const Node& event : resource.node["Properties"]["Events"].children) {
    if (event["Type"].text != "DynamoDB") continue;
    events.push_back(event["Properties"].Named(event.key));
    events.back().at = event.at;
  }
  return events;
}

void ReadFunction(LinkedStack& stack, const LinkedStack::Resource& resource,
                  emulator::Stack::Function& function, std::vector<std::string>& guesses) {
  stack.budget().Spend(resource.node["Properties"]["Events"].children.size(), resource.node.at);
  FunctionReader(stack, resource, function, guesses).Read();
}

}  // namespace dynaloop::formats
