#include "formats/terraform/lambda.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "emulator/core/stack.h"
#include "formats/policy_definition.h"
#include "formats/terraform/table_settings.h"
#include "formats/terraform/value.h"
#include "formats/trigger_definition.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

using emulator::Stack;

constexpr std::pair<std::string_view, std::string_view> kMappingArguments[] = {
    {"event_source_arn", "EventSourceArn"},
    {"starting_position", "StartingPosition"},
    {"enabled", "Enabled"},
    {"function_response_types", "FunctionResponseTypes"},
    {"bisect_batch_on_function_error", "BisectBatchOnFunctionError"},
    {"maximum_retry_attempts", "MaximumRetryAttempts"},
    {"batch_size", "BatchSize"},
    {"maximum_batching_window_in_seconds", "MaximumBatchingWindowInSeconds"},
    {"maximum_record_age_in_seconds", "MaximumRecordAgeInSeconds"},
    {"parallelization_factor", "ParallelizationFactor"},
    {"tumbling_window_in_seconds", "TumblingWindowInSeconds"}};

std::string WhyUnknown(const Node& unknown) { return unknown.at.Describe("", unknown.text); }

class FunctionReader {
 public:
  FunctionReader(const Resources& resources, std::string_view qualifier, Context& context)
      : resources_(resources), qualifier_(qualifier), context_(context), tree_(context.tree) {}

  void Read() {
    for (const Resource& resource : resources_) {
      if (!IsPartOfFunction(resource.type)) continue;
      context_.SpendOnText(resource.values.weight, resource.at);
      if (resource.type == kRoleType) ReadRole(resource);
      if (resource.type == kLambdaType) ReadFunction(resource);
    }
    for (const Resource& resource : resources_) {
      if (resource.type == "aws_lambda_event_source_mapping") {
        ReadMapping(resource);
      } else if (IsPartOfFunction(resource.type) && NameArgument(resource.type).empty()) {
        ReadAttachment(resource);
      }
    }
    for (auto& [resource, role] : roles_) context_.findings.roles.push_back(std::move(role));
    for (auto& [resource, function] : functions_) {
      context_.findings.functions.push_back(std::move(function));
    }
  }

 private:
  std::string QualifiedId(std::string_view id) const { return Cat(qualifier_, "-", id); }

  static std::string NameOf(const Resource& resource) {
    const Node name = IfSet(resource.values[NameArgument(resource.type)]);
    return name.IsScalar() ? std::string(name.text) : resource.logical_id;
  }

  Stack::Policy PolicyOfText(std::string_view name, const Node& text) {
    context_.SpendOnText(text.weight, text.at);
    Node document = text;
    try {
      if (text.IsUnknown()) document = DecodeJson(text, text.at, context_);
    } catch (const ExpressionError&) {
      context_.NoteCaughtError();
    }
    return InlinePolicy(std::string(name), document, tree_);
  }

  Stack::Policy PolicyOfArn(const Node& arn) {
    const Resource* policy = FindReferent(arn, kPolicyType, resources_, context_);
    return policy == nullptr ? PolicyByArn(arn)
                             : PolicyOfText(policy->address, policy->values["policy"]);
  }

  // A state has a policy both in the role and as a resource of its own.
  void Attach(Stack::Policy policy, Stack::Role& role) {
    context_.Spend(role.policies.size(), {});
    const auto is_same = [&](const Stack::Policy& other) {
      return other.document == policy.document && other.arn == policy.arn &&
             other.unresolved == policy.unresolved;
    };
    if (std::ranges::none_of(role.policies, is_same)) role.policies.push_back(std::move(policy));
  }

  void ReadRole(const Resource& resource) {
    const Node& values = resource.values;
    Stack::Role& role = roles_[&resource];
    role = {resource.logical_id, QualifiedId(resource.logical_id), NameOf(resource)};
    role.region = resource.region;
    role.account = Account(context_);
    for (const Node& block : BlocksOf(values, "inline_policy")) {
      const Node text = block.IsUnknown() ? block : IfSet(block["policy"]);
      const std::string_view name = block["name"].IsString() ? block["name"].text : "inline_policy";
      if (text.IsPresent()) Attach(PolicyOfText(Cat(resource.address, " ", name), text), role);
    }
    for (const Node& arn : BlocksOf(values, "managed_policy_arns")) Attach(PolicyOfArn(arn), role);
    if (const Node arn = IfSet(values["permissions_boundary"]); arn.IsPresent()) {
      role.boundary = PolicyOfArn(arn);
    }
    for (const Node& tag : TagsOf(resource)) {
      if (tag.IsScalar()) role.tags.emplace_back(tag.key, tag.text);
    }
  }

  void ReadAttachment(const Resource& attachment) {
    const Node& values = attachment.values;
    std::vector<Stack::Policy> policies;
    if (attachment.doubt.IsUnknown()) {
      policies.push_back(InlinePolicy(std::string(attachment.address), attachment.doubt, tree_));
    } else if (attachment.type == "aws_iam_role_policy") {
      policies.push_back(PolicyOfText(attachment.address, values["policy"]));
    } else {
      for (const std::string_view argument : {"policy_arn", "policy_arns"}) {
        for (const Node& arn : BlocksOf(values, argument)) policies.push_back(PolicyOfArn(arn));
      }
    }
    for (const std::string_view argument : {"role", "roles", "role_name"}) {
      for (const Node& name : BlocksOf(values, argument)) {
        const Resource* role = FindReferent(name, kRoleType, resources_, context_);
        if (role != nullptr) {
          for (const Stack::Policy& policy : policies) Attach(policy, roles_[role]);
        } else if (name.IsUnknown() && context_.CluesTo(name).parameter.empty()) {
          // It may be any role's, and may deny.
          for (auto& [resource, any] : roles_) {
            Attach(InlinePolicy(std::string(attachment.address), name, tree_), any);
          }
        }
      }
    }
  }

  std::string RoleOf(const Resource& function) {
    const Node& arn = function.values["role"];
    if (const Resource* role = FindReferent(arn, kRoleType, resources_, context_)) {
      return QualifiedId(role->logical_id);
    }
    const std::string id = Cat(function.logical_id, ".role");
    Stack::Role role{id, QualifiedId(id), id};
    role.unresolved = arn.IsUnknown() ? WhyUnknown(arn)
                                      : function.at.Describe(
                                            "", Cat("the role ", arn.text, " is not defined here"));
    context_.findings.roles.push_back(role);
    return role.qualified_id;
  }

  void ReadFunction(const Resource& resource) {
    Stack::Function& function = functions_[&resource];
    function = {resource.logical_id, QualifiedId(resource.logical_id)};
    function.name = NameOf(resource);
    function.role = RoleOf(resource);
    for (const auto& [argument, number] : {std::pair("timeout", &function.timeout_seconds),
                                           std::pair("memory_size", &function.memory_megabytes)}) {
      const Node& value = resource.values[argument];
      if (!value.IsPresent()) continue;
      if (auto guess = ReadLambdaNumber(value, resource.address, argument, *number))
        guesses_[&resource].push_back(*std::move(guess));
    }
    const Node variables = InBlock(resource.values, "environment", "variables");
    if (variables.IsUnknown())
      function.unresolved.emplace_back(kAllVariables, WhyUnknown(variables));
    for (const Node& variable : variables.children) {
      if (variable.IsScalar()) {
        function.environment.emplace_back(variable.key, variable.text);
      } else if (variable.IsPresent()) {
        function.unresolved.emplace_back(variable.key,
                                         variable.IsUnknown() ? variable.text : "it is not text");
      }
    }
  }

  // With the members of AWS::Lambda::EventSourceMapping.
  Node MappingOf(const Resource& resource) {
    const Node& values = resource.values;
    const auto wrap = [&](const Node& value, std::string_view name) {
      return value.IsPresent() ? tree_.Map({value.Named(name)}, resource.at) : Node{};
    };
    std::vector<Node> members;
    for (const auto& [argument, member] : kMappingArguments) {
      // The provider takes 0 for a number that is not set, but for the one of which it is a value.
      if (values[argument].text != "0" || argument == "maximum_retry_attempts") {
        members.push_back(IfSet(values[argument]).Named(member));
      }
    }
    std::vector<Node> filters;
    for (const Node& criteria : BlocksOf(values, "filter_criteria")) {
      for (const Node& filter : BlocksOf(criteria, "filter")) {
        filters.push_back(wrap(filter.IsUnknown() ? filter : filter["pattern"], "Pattern"));
      }
    }
    members.push_back(
        wrap(IfSet(tree_.List(filters, resource.at)), "Filters").Named("FilterCriteria"));
    for (const Node& config : BlocksOf(values, "destination_config")) {
      const Node arn = InBlock(config, "on_failure", "destination_arn");
      members.push_back(wrap(wrap(arn, "Destination"), "OnFailure").Named("DestinationConfig"));
    }
    return tree_.Map(std::move(members), resource.at);
  }

  void ReadMapping(const Resource& mapping) {
    // Where the ARN does not say, a mapping with no starting position is a queue's.
    if (!IfSet(mapping.values["starting_position"]).IsPresent() &&
        mapping.values["event_source_arn"].Like().empty() &&
        mapping.values["event_source_arn"].IsUnknown())
      return;
    auto trigger = TriggerOf(mapping.logical_id, MappingOf(mapping), tree_);
    if (!trigger) return;
    if (mapping.doubt.IsUnknown()) trigger->unresolved = WhyUnknown(mapping.doubt);
    const Node& name = mapping.values["function_name"];
    if (const Resource* function = FindReferent(name, kLambdaType, resources_, context_)) {
      functions_[function].triggers.push_back(std::move(*trigger));
      // Only a trigger's handler sees those settings.
      for (std::string& guess : std::exchange(guesses_[function], {}))
        context_.findings.warnings.push_back(std::move(guess));
    } else if (!trigger->table.empty()) {
      context_.findings.warnings.push_back(
          mapping.at.Describe(mapping.address, "skipped: its function is not defined here"));
    }
  }

  const Resources& resources_;
  const std::string_view qualifier_;
  Context& context_;
  Tree& tree_;
  std::map<const Resource*, Stack::Role> roles_;
  std::map<const Resource*, Stack::Function> functions_;
  std::map<const Resource*, std::vector<std::string>> guesses_;
};

}  // namespace

void DeclareFunctionsAndRoles(const Resources& resources, std::string_view qualifier,
                              Context& context) {
  FunctionReader(resources, qualifier, context).Read();
}

}  // namespace dynaloop::formats::terraform
