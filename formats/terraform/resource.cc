#include "formats/terraform/resource.h"

#include <algorithm>
#include <map>
#include <utility>

#include "formats/arn.h"
#include "formats/terraform/value.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

// So that a policy's statement on a queue is seen to have nothing to do with a table.
std::string PatternOfArn(std::string_view type) {
  constexpr std::pair<std::string_view, std::string_view> kServices[] = {
      {"aws_cloudwatch_log_", "logs"}, {"aws_cloudwatch_event_", "events"}, {"aws_sfn_", "states"}};
  if (type.starts_with("data.")) type.remove_prefix(5);
  if (!type.starts_with("aws_") || type == "aws_arn") return "";
  std::string_view service = type.substr(4, type.find('_', 4) - 4);
  for (const auto& [prefix, name] : kServices) {
    if (type.starts_with(prefix)) service = name;
  }
  return Cat("arn:aws:", service, ":*");
}

Node ArnOf(const Resource& resource, const Node& name, std::string_view suffix, Position at,
           Context& context) {
  TextBuilder arn(context, at);
  const std::string_view account = Account(context);
  if (resource.type.ends_with(kTableType)) {
    arn.Add(Cat("arn:aws:dynamodb:", resource.region, ":", account, ":table/"));
  } else if (resource.type == kLambdaType) {
    arn.Add(Cat("arn:aws:lambda:", resource.region, ":", account, ":function:"));
  } else {
    const Node path = IfSet(resource.values["path"]);
    arn.Add(Cat("arn:aws:iam::", account, resource.type == kRoleType ? ":role" : ":policy",
                path.IsString() ? path.text : "/"));
  }
  arn.Add(name);
  if (!suffix.empty()) {
    arn.Add(suffix);
    arn.Add(context.Deployed(Cat(resource.address, ".stream_label"), at));
  }
  return arn.Finish();
}

std::string_view NameInReference(std::string_view text, std::string_view type) {
  if (type == kLambdaType) return BareFunctionName(text);
  if (text.starts_with("arn:aws:iam::aws:")) return text;
  if (type == kTableType) text = text.substr(0, text.find("/stream/"));
  return text.substr(text.rfind('/') + 1);
}

std::string ShortAddress(std::string_view address, std::string_view type) {
  std::vector<std::string_view> parts;
  // Each round takes "module.NAME" or "TYPE.NAME", and its key.
  while (address.find('.') != address.npos) {
    const bool is_resource = address.starts_with(type);
    address.remove_prefix(address.find('.') + 1);
    const std::string_view name = address.substr(0, address.find_first_of(".["));
    address.remove_prefix(name.size());
    const bool is_generic =
        name == "this" || name == "autoscaled" || name == "autoscaled_gsi_ignore";
    if (!is_resource || !is_generic || parts.empty()) parts.push_back(name);
    if (address.starts_with('[')) {
      const size_t quote = address.starts_with("[\"") ? 1 : 0;
      const size_t end =
          std::min(address.find(quote == 1 ? "\"]" : "]", 1 + quote), address.size());
      const std::string_view key = address.substr(1 + quote, end - 1 - quote);
      if (quote == 1 || key != "0") parts.push_back(key);
      address.remove_prefix(std::min(end + quote + 1, address.size()));
    }
    if (address.starts_with('.')) address.remove_prefix(1);
  }
  return Join(parts, ".");
}

}  // namespace

bool IsPartOfTable(std::string_view type) {
  return type == kTableType || type == "aws_dynamodb_table_item" || type == "aws_dynamodb_tag" ||
         type == "aws_dynamodb_global_secondary_index" || type == "aws_dynamodb_resource_policy" ||
         type == "aws_dynamodb_kinesis_streaming_destination" ||
         type == "aws_dynamodb_contributor_insights";
}

bool IsPartOfFunction(std::string_view type) {
  return type == kLambdaType || type == kRoleType || type == kPolicyType ||
         type == "aws_lambda_event_source_mapping" || type == "aws_iam_role_policy" ||
         type == "aws_iam_role_policy_attachment" || type == "aws_iam_policy_attachment" ||
         type == "aws_iam_role_policy_attachments_exclusive";
}

std::span<const Node> BlocksOf(const Node& values, std::string_view type) {
  const Node& blocks = values.IsUnknown() ? values : values[type];
  if (blocks.IsList()) return blocks.children;
  return {&blocks, IfSet(blocks).IsPresent() ? size_t{1} : 0};
}

Node InBlock(const Node& values, std::string_view type, std::string_view name) {
  const std::span<const Node> blocks = BlocksOf(values, type);
  if (blocks.empty()) return {};
  return blocks[0].IsUnknown() ? blocks[0] : IfSet(blocks[0][name]);
}

Node IfSet(const Node& value) {
  const bool is_empty = value.IsString()
                            ? value.text.empty()
                            : (value.IsList() || value.IsMap()) && value.children.empty();
  return value.IsPresent() && !is_empty ? value : Node{};
}

std::string_view NameArgument(std::string_view type) {
  if (type == kLambdaType) return "function_name";
  const bool has_name = type == kTableType || type == "data.aws_dynamodb_table" ||
                        type == kRoleType || type == kPolicyType;
  return has_name ? "name" : "";
}

std::string_view Account(Context& context) {
  return context.findings.parameters.Find("AWS::AccountId").value_or(context.account);
}

std::string_view DefaultRegion(Context& context) {
  return context.findings.parameters.Find("AWS::Region").value_or(context.region);
}

Node ComputedAttribute(const Resource& resource, std::string_view name, Position at,
                       Context& context) {
  const std::string parameter = Cat(resource.address, ".", name);
  const std::string_view type = resource.type;
  const std::string_view name_argument = NameArgument(type);
  const bool is_name = name == name_argument || (name == "id" && type != kPolicyType);
  const bool is_stream = name == "stream_arn" && type.ends_with(kTableType);
  const bool is_arn = name == "arn" || name == "id" || name == "qualified_arn" || is_stream;
  if (name_argument.empty() || !(is_name || is_arn) ||
      context.findings.parameters.Find(parameter)) {
    const bool is_own_arn = name == "arn" || name == "execution_arn";
    return context.Deployed(parameter, at, is_own_arn ? PatternOfArn(type) : "");
  }
  Node value = IfSet(resource.values[name_argument]);
  if (!value.IsScalar() && !value.IsUnknown()) {
    value = context.Deployed(Cat(resource.address, ".", name_argument), at);
  }
  if (!is_name) value = ArnOf(resource, value, is_stream ? "/stream/" : "", at, context);
  if (!value.IsUnknown()) return context.tree.String(value.text, value.at);
  return context.Unknown(value.text, value.Like(),
                         {.owner = resource.address, .text = context.CluesTo(value).text},
                         value.at);
}

const Resource* FindReferent(const Node& reference, std::string_view type,
                             const Resources& resources, Context& context) {
  context.Spend(resources.size() / 32, reference.at);
  const std::string_view owner = context.CluesTo(reference).owner;
  const std::string_view name = reference.IsScalar() ? NameInReference(reference.text, type) : "";
  if (owner.empty() && name.empty()) return nullptr;
  const std::string_view argument = NameArgument(type);
  for (const Resource& resource : resources) {
    if (resource.type != type) continue;
    if (name.empty() ? resource.address == owner : resource.values[argument].text == name) {
      return &resource;
    }
  }
  return nullptr;
}

void GiveLogicalIds(Resources& resources) {
  std::map<std::pair<std::string_view, std::string>, int> uses;
  for (Resource& resource : resources) {
    resource.logical_id = ShortAddress(resource.address, resource.type);
    ++uses[{resource.type, resource.logical_id}];
  }
  for (Resource& resource : resources) {
    if (uses[{resource.type, resource.logical_id}] > 1) resource.logical_id = resource.address;
  }
}

}  // namespace dynaloop::formats::terraform
