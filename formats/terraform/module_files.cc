#include "formats/terraform/module_files.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <system_error>
#include <utility>

#include "formats/folder.h"
#include "formats/terraform/evaluator.h"
#include "formats/terraform/inputs.h"
#include "formats/terraform/json_syntax.h"
#include "formats/terraform/parser.h"
#include "formats/terraform/value.h"
#include "formats/text/json_reader.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

std::string_view WithoutJson(std::string_view name) {
  return name.ends_with(".json") ? name.substr(0, name.rfind('.')) : name;
}

// Empty for a block that says nothing of resources.
std::string AddressOf(const Block& block) {
  const bool has_type = block.type == "resource" || block.type == "data";
  if (!has_type && block.type != "variable" && block.type != "module" && block.type != "output" &&
      block.type != "provider") {
    return "";
  }
  if (block.labels.size() != (has_type ? 2 : 1)) {
    block.at.Fail("",
                  Cat("a ", block.type, " block needs ", has_type ? "a type and " : "", "a name"));
  }
  std::string name = Join(block.labels, ".");
  if (block.type == "resource") return name;
  const Expression* alias = block.type == "provider" ? block.Find("alias") : nullptr;
  return Cat(block.type == "variable" ? "var" : block.type, ".", name,
             alias != nullptr ? Cat(".", alias->text) : "");
}

void Override(Block changes, Block& block) {
  const std::set<std::string_view> names = changes.MemberNames();
  std::erase_if(block.arguments, [&](const Argument& old) { return names.contains(old.name); });
  std::erase_if(block.blocks, [&](const Block& old) {
    return old.type != "lifecycle" && names.contains(old.GeneratedType());
  });
  for (Argument& argument : changes.arguments) block.arguments.push_back(std::move(argument));
  for (Block& nested : changes.blocks) block.blocks.push_back(std::move(nested));
}

Position StartOf(const port::Path& path, Context& context) {
  return {context.tree.Copy(path.string()).data(), 1};
}

}  // namespace

const Block* ModuleFiles::Find(std::string_view address) const {
  const auto found = blocks.find(address);
  return found == blocks.end() ? nullptr : &found->second;
}

void ModuleFiles::Add(Block file, bool overrides, Context& context) {
  const auto add = [&](const std::string& address, Block block) {
    const Block* earlier = Find(address);
    if (earlier == nullptr) {
      blocks[address] = std::move(block);
    } else if (overrides) {
      context.Spend(earlier->arguments.size() + earlier->blocks.size(), block.at);
      Override(std::move(block), blocks[address]);
    } else {
      block.at.Fail(address, Cat("it is also declared at ", earlier->at.Describe("", "")));
    }
  };
  if (!file.arguments.empty()) {
    file.arguments[0].value.at.Fail(file.arguments[0].name, "an argument must be in a block");
  }
  for (Block& block : file.blocks) {
    if (block.type == "locals") {
      for (Argument& local : block.arguments) {
        Block holder{.type = block.type, .at = local.value.at};
        holder.arguments.push_back({"value", std::move(local.value)});
        add(Cat("local.", local.name), std::move(holder));
      }
    } else if (const std::string address = AddressOf(block); !address.empty()) {
      add(address, std::move(block));
    }
  }
}

bool IsConfigurationFile(std::string_view name) {
  return WithoutJson(name).ends_with(".tf") || WithoutJson(name).ends_with(".tofu");
}

bool IsVariablesFile(std::string_view name) { return WithoutJson(name).ends_with(".tfvars"); }

ModuleFiles ReadModuleFiles(const port::Path& folder, Context& context) {
  const std::vector<std::string> names = Folder(folder.string()).List();
  context.Spend(names.size(), StartOf(folder, context));
  ModuleFiles files;
  for (const bool overrides : {false, true}) {
    for (const std::string& name : names) {
      std::error_code ignored;
      if (name.starts_with('.') || !IsConfigurationFile(name)) continue;
      const port::Path path = (folder / name).lexically_normal();
      const std::string_view stem = WithoutJson(name).substr(0, WithoutJson(name).rfind('.'));
      const bool is_json = name.ends_with(".json");
      // OpenTofu reads a .tofu file in place of the .tf file of that name.
      const std::string preferred = Cat(stem, ".tofu", is_json ? ".json" : "");
      if ((stem == "override" || stem.ends_with("_override")) != overrides ||
          (name != preferred && std::ranges::binary_search(names, preferred)) ||
          std::filesystem::is_directory(path, ignored)) {
        continue;
      }
      const Position start = StartOf(path, context);
      const std::string text = context.ReadFile(path, {start.file});
      files.Add(is_json ? FileOfJson(ParseJson(text, start, context.tree), context)
                        : Parser(text, start, Parser::Lines::kCounted, context).ReadFile(),
                overrides, context);
    }
  }
  return files;
}

Node ReadVariablesFile(const port::Path& path, Context& context) {
  const Position start = StartOf(path, context);
  const std::string text = context.ReadFile(path, {start.file});
  if (path.extension() == ".json") {
    const Node values = FromDocument(ParseJson(text, start, context.tree), context);
    if (!values.IsMap()) start.Fail("", "the variables must be a JSON object");
    return values;
  }
  const Block file = Parser(text, start, Parser::Lines::kCounted, context).ReadFile();
  if (!file.blocks.empty()) file.blocks[0].at.Fail("", "a variable is set as NAME = VALUE");
  std::vector<Node> values;
  for (const Argument& argument : file.arguments) {
    values.push_back(EvaluateOrUnknown(argument.value, {context}).Named(argument.name));
  }
  return Object(std::move(values), start, context);
}

bool IsPublicTableModule(std::string_view source) {
  source = source.substr(0, source.find('?'));
  if (source.ends_with(".git")) source.remove_suffix(4);
  return source.ends_with("terraform-aws-modules/dynamodb-table/aws") ||
         source.ends_with("terraform-aws-modules/terraform-aws-dynamodb-table");
}

// A list of objects can stand for blocks here, which Terraform would not allow.
ModuleFiles PublicTableModule(Position call, Context& context) {
  constexpr std::string_view kText = R"(
    resource "aws_dynamodb_table" "this" {
      count = coalesce(var.create_table, true) ? 1 : 0
      name = var.name
      region = var.region
      hash_key = var.hash_key
      range_key = var.range_key
      attribute = var.attributes
      billing_mode = coalesce(var.billing_mode, "PAY_PER_REQUEST")
      read_capacity = var.read_capacity
      write_capacity = var.write_capacity
      on_demand_throughput = var.on_demand_throughput
      warm_throughput = var.warm_throughput
      global_secondary_index = var.global_secondary_indexes
      local_secondary_index = var.local_secondary_indexes
      stream_enabled = var.stream_enabled
      stream_view_type = var.stream_view_type
      table_class = var.table_class
      deletion_protection_enabled = var.deletion_protection_enabled
      import_table = var.import_table
      restore_source_name = var.restore_source_name
      restore_source_table_arn = var.restore_source_table_arn
      tags = merge(var.tags, {Name = var.name})
      ttl = {enabled = var.ttl_enabled, attribute_name = var.ttl_attribute_name}
      point_in_time_recovery = {
        enabled = var.point_in_time_recovery_enabled
        recovery_period_in_days = var.point_in_time_recovery_period_in_days
      }
      server_side_encryption = {
        enabled = var.server_side_encryption_enabled
        kms_key_arn = var.server_side_encryption_kms_key_arn
      }
    }
    resource "aws_dynamodb_resource_policy" "this" {
      count = var.resource_policy == null ? 0 : length(aws_dynamodb_table.this)
      resource_arn = local.table.arn
      policy = replace(var.resource_policy, "__DYNAMODB_TABLE_ARN__", local.table.arn)
    }
    locals { table = try(aws_dynamodb_table.this[0], {id = "", arn = ""}) }
    output "dynamodb_table_id" { value = local.table.id }
    output "dynamodb_table_arn" { value = local.table.arn }
    output "dynamodb_table_stream_arn" { value = try(local.table.stream_arn, "") }
    output "dynamodb_table_stream_label" { value = try(local.table.stream_label, "") }
    output "this_dynamodb_table_id" { value = local.table.id }
    output "this_dynamodb_table_arn" { value = local.table.arn }
    output "this_dynamodb_table_stream_arn" { value = try(local.table.stream_arn, "") }
  )";
  ModuleFiles files;
  files.Add(Parser(kText, call, Parser::Lines::kNotCounted, context).ReadFile(),
            /*overrides=*/false, context);
  return files;
}

}  // namespace dynaloop::formats::terraform
