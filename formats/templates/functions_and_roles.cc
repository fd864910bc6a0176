#include "formats/templates/functions_and_roles.h"

#include <optional>
#include <string_view>
#include <utility>

#include "formats/arn.h"
#include "formats/file_error.h"
#include "formats/templates/function_resource.h"
#include "formats/templates/linked_stack.h"
#include "formats/templates/name_index.h"
#include "formats/templates/role_set.h"
#include "formats/templates/sam_roles.h"
#include "formats/trigger_definition.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

constexpr std::string_view kMappingType = "AWS::Lambda::EventSourceMapping";

bool BearsOnRoles(const LinkedStack::Resource& resource) {
  return resource.type().starts_with("AWS::IAM::") || resource.node["Connectors"].IsPresent() ||
         resource.type() == "AWS::Serverless::Connector";
}

class ApplicationReader {
 public:
  using Resource = LinkedStack::Resource;
  using Function = emulator::Stack::Function;

  ApplicationReader(Findings& findings, const std::vector<std::string>& names)
      : findings_(findings), stacks_(findings, names) {}

  void Read() {
    const auto spoil_roles = [&](LinkedStack& stack, const Resource&, std::string_view why) {
      spoiled_.emplace(&stack, why);
    };
    ForEach(BearsOnRoles, spoil_roles, [&](LinkedStack& stack, const Resource& resource) {
      roles_.DeclareManagedPolicy(stack, resource);
    });
    ForEach(
        [](const Resource& resource) {
          return BearsOnRoles(resource) || resource.type().starts_with("AWS::Serverless::");
        },
        [](auto&&...) {},  // A role that is missing is unresolved for its function.
        [&](LinkedStack& stack, const Resource& resource) {
          roles_.DeclareRole(stack, resource);
          DeclareSamRole(stack, resource, roles_);
        });
    ForEach(BearsOnRoles, spoil_roles, [&](LinkedStack& stack, const Resource& resource) {
      roles_.AttachPolicy(stack, resource);
      AttachSamConnectors(stack, resource, roles_);
    });
    for (const auto& [stack, why] : spoiled_) roles_.Spoil(*stack, why);
    ForEach(
        [](const Resource& resource) { return IsFunctionType(resource.type()); },
        [&](LinkedStack& stack, const Resource& resource, std::string_view why) {
          AddUnresolvedFunction(stack, resource.id, why);
        },
        [&](LinkedStack& stack, const Resource& resource) { ReadOneFunction(stack, resource); });
    ForEach([](const Resource& resource) { return resource.type() == kMappingType; },
            [&](LinkedStack& stack, const Resource& resource, std::string_view why) {
              functions_[AddUnresolvedFunction(stack, resource.id, why)].triggers.push_back(
                  {std::string(resource.id), "", "{}", std::string(why)});
            },
            [&](LinkedStack& stack, const Resource& resource) { ReadMapping(stack, resource); });
    Finish();
  }

 private:
  // Passes over resources whose condition is false.
  template <class Wanted, class Failure, class Work>
  void ForEach(Wanted wanted, Failure failure, Work work) {
    constexpr size_t kStepsForEachUse = 20;
    for (LinkedStack& stack : stacks_.stacks()) {
      if (stack.source().starts_input) stacks_.budget().Restart();
      for (const Resource& resource : stack.source().resources) {
        if (!wanted(resource)) continue;
        try {
          stacks_.budget().Spend(kStepsForEachUse, resource.node.at);
          if (stack.IsCreated(resource).text != "false") work(stack, resource);
        } catch (const FileError& error) {
          failure(stack, resource, error.what());
        }
      }
    }
  }

  static Function NewFunction(const LinkedStack& stack, std::string_view id) {
    const StackOptions& options = stack.source().options;
    if (const auto key = options.function_keys.find(id); key != options.function_keys.end()) {
      id = key->second;
    }
    return {.logical_id = std::string(id),
            .qualified_id = Cat(options.qualifier, "-", id),
            .name = std::string(id)};
  }

  size_t Add(const LinkedStack& stack, std::string_view id, Function function,
             std::vector<std::string> guesses) {
    const size_t place = functions_.size();
    function_names_.Add(stack, stack.Key(id), place);
    function_names_.Add(stack, function.name, place);
    functions_.push_back(std::move(function));
    guesses_.push_back(std::move(guesses));
    return place;
  }

  size_t AddUnresolvedFunction(const LinkedStack& stack, std::string_view id,
                               std::string_view why) {
    Function function = NewFunction(stack, id);
    function.unresolved.emplace_back(kAllVariables, why);
    const std::string role = Cat(function.logical_id, "-role");
    function.role = stack.Key(role);
    findings_.roles.push_back({.logical_id = role,
                               .qualified_id = function.role,
                               .name = role,
                               .unresolved = std::string(why)});
    return Add(stack, id, std::move(function), {});
  }

  void ReadOneFunction(LinkedStack& stack, const Resource& resource) {
    Function function = NewFunction(stack, resource.id);
    std::vector<std::string> guesses;
    ReadFunction(stack, resource, function, guesses);
    function.role = roles_.RoleOf(stack, function, RoleReference(stack, resource));
    Add(stack, resource.id, std::move(function), std::move(guesses));
  }

  void ReadMapping(LinkedStack& stack, const Resource& resource) {
    const Node& written = resource.node["Properties"];
    const Node mapping = stack.Evaluate(resource, written);
    // Only a queue or a broker goes without a starting position.
    if (const Node& source = mapping["EventSourceArn"]; source.IsUnknown() &&
                                                        ArnService(source.Like()).empty() &&
                                                        !mapping["StartingPosition"].IsPresent()) {
      return;
    }
    std::optional<emulator::Stack::Trigger> trigger = TriggerOf(resource.id, mapping, stack.tree());
    if (!trigger) return;
    if (const Node is_created = stack.IsCreated(resource); is_created.IsUnknown()) {
      trigger->unresolved =
          is_created.at.Describe(resource.id, Cat("Condition: ", is_created.text));
    }
    const Node function = stack.EvaluateReference(resource, written.Part("FunctionName"));
    const std::string_view name = function.IsString() ? BareFunctionName(function.text) : "";
    std::optional<size_t> place = function_names_.Find(stack, name);
    if (!place) {
      // The test gives the handler, so the trigger is of use without its function.
      place = AddUnresolvedFunction(
          stack, name.empty() ? resource.id : name,
          resource.node.at.Describe(resource.id, function.IsUnknown()
                                                     ? Cat("FunctionName: ", function.text)
                                                     : "no template defines its function"));
    }
    functions_[*place].triggers.push_back(std::move(*trigger));
  }

  void Finish() {
    for (size_t i = 0; i < functions_.size(); ++i) {
      // Only a trigger's handler sees those settings.
      if (!functions_[i].triggers.empty()) {
        findings_.warnings.insert(findings_.warnings.end(), guesses_[i].begin(), guesses_[i].end());
      }
      findings_.functions.push_back(std::move(functions_[i]));
    }
    for (emulator::Stack::Role& role : roles_.Take()) findings_.roles.push_back(std::move(role));
  }

  Findings& findings_;
  LinkedStacks stacks_;
  RoleSet roles_;
  absl::btree_map<const LinkedStack*, std::string> spoiled_;
  std::vector<Function> functions_;
  std::vector<std::vector<std::string>> guesses_;  // For each function.
  NameIndex function_names_;
};

}  // namespace

void ReadFunctionsAndRoles(Findings& findings, const std::vector<std::string>& names) {
  if (!findings.stacks.empty()) ApplicationReader(findings, names).Read();
}

}  // namespace dynaloop::formats
