#include "formats/terraform/resource_instance.h"

#include <utility>
#include <vector>

#include "formats/terraform/evaluator.h"
#include "formats/terraform/policy_document.h"
#include "formats/terraform/value.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {

ResourceInstance::ResourceInstance(const Placement& placement, Context& context)
    : placement_(placement), context_(context), type_(placement.block->labels[0]) {
  if (placement.block->type == "data") type_ = context.tree.Copy(Cat("data.", type_));
}

Node ResourceInstance::Member(std::string_view name) {
  if (const auto found = members_.find(name); found != members_.end()) return found->second;
  const Context::Level level(context_, placement_.block->at);
  const Node value =
      EvaluateMember(*placement_.block, name, placement_.module->ScopeOf(&placement_));
  return members_[std::string(name)] = value;
}

Node ResourceInstance::ProviderSetting(std::string_view name) const {
  const Expression* provider = placement_.block->Find("provider");
  return placement_.module->ProviderSetting(provider != nullptr ? ReferenceText(*provider) : "aws",
                                            name);
}

std::string_view ResourceInstance::Region() {
  const Context::Level level(context_, placement_.block->at);
  Node region = IfSet(Member("region"));
  if (!region.IsPresent()) region = IfSet(ProviderSetting("region"));
  return region.IsString() ? region.text : DefaultRegion(context_);
}

Node ResourceInstance::LocalFact(std::string_view name, Position at) {
  std::string_view text;
  if (type_ == "data.aws_caller_identity" && (name == "account_id" || name == "id")) {
    text = Account(context_);
  } else if (name == "region" || (type_ == "data.aws_region" && (name == "name" || name == "id"))) {
    if (type_ == "data.aws_region" || !NameArgument(type_).empty()) text = Region();
  } else if (type_ == "data.aws_partition") {
    if (name == "partition" || name == "id") text = "aws";
    if (name == "dns_suffix") text = "amazonaws.com";
  } else if (type_ == "data.aws_default_tags" && name == "tags") {
    const Node provider = Object({ProviderSetting("default_tags").Named("all")}, at, context_);
    const Node tags = InBlock(provider, "all", "tags");
    return tags.IsPresent() ? tags : Object({}, at, context_);
  } else if (type_ == "data.aws_iam_policy_document" &&
             (name == "json" || name == "minified_json")) {
    return PolicyDocumentJson(Whole().values, context_);
  } else if (type_ == "data.local_file" && name == "content" && Member("filename").IsString()) {
    return context_.tree.String(context_.ReadFile(context_.root / Member("filename").text, at), at);
  } else if (type_ == "aws_lambda_alias" && name == "arn") {
    const Node function = Member("function_name");
    if (!function.IsString() || !Member("name").IsString()) return function;
    return context_.tree.String(
        Cat("arn:aws:lambda:", Region(), ":", Account(context_), ":function:",
            function.text.substr(function.text.rfind(':') + 1), ":", Member("name").text),
        at);
  } else if (type_ == "data.aws_iam_role" && name == "id") {
    return Member("name");
  } else if (type_ == kTableType && name == "range_key") {
    return Null(at);
  }
  return text.empty() ? Node{} : context_.tree.String(text, at);
}

Node ResourceInstance::Attribute(std::string_view name, Position at) {
  const std::string_view name_argument = NameArgument(type_);
  if (const Node value = Member(name);
      name != name_argument && value.kind != Node::Kind::kMissing) {
    return value;
  }
  if (!context_.findings.parameters.Find(Cat(placement_.address, ".", name))) {
    if (const Node fact = LocalFact(name, at); fact.kind != Node::Kind::kMissing) return fact;
  }
  Resource resource{type_, placement_.address, at};
  if (!name_argument.empty()) {
    resource.values = Object(
        {Member(name_argument).Named(name_argument), Member("path").Named("path")}, at, context_);
    if (name != name_argument) resource.region = Region();
  }
  return ComputedAttribute(resource, name, at, context_);
}

Resource ResourceInstance::Whole() {
  const Block& block = *placement_.block;
  std::vector<Node> members;
  for (const std::string_view name : block.MemberNames()) {
    if (!IsMetaArgument(name)) members.push_back(Member(name).Named(name));
  }
  const std::string_view name_argument = NameArgument(type_);
  if (!name_argument.empty()) {
    members.push_back(ProviderSetting("default_tags").Named("default_tags"));
    if (const auto given =
            context_.findings.parameters.Find(Cat(placement_.address, ".", name_argument))) {
      members.push_back(context_.tree.String(*given, block.at).Named(name_argument));
    }
  }
  return {type_,    placement_.address, block.at, Object(std::move(members), block.at, context_),
          Region(), placement_.doubt};
}

}  // namespace dynaloop::formats::terraform
