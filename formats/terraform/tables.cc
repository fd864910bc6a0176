#include "formats/terraform/tables.h"

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/catalog.h"
#include "formats/items/item_writer.h"
#include "formats/table_properties.h"
#include "formats/terraform/table_settings.h"
#include "formats/terraform/value.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

constexpr std::string_view kItemType = "aws_dynamodb_table_item";

void LeaveOut(const Resource& resource, const Node& unknown, Context& context) {
  context.findings.warnings.push_back(
      unknown.at.Describe(resource.address, Cat("skipped: ", unknown.text)));
}

// Missing if a part of it is not known.
Node ItemOf(const Resource& resource, Context& context) {
  Node item = DecodeJson(resource.values["item"], resource.at, context);
  if (const Node* unknown = item.FindUnknown()) {
    LeaveOut(resource, *unknown, context);
    return {};
  }
  return item;
}

void WriteTableItems(const TableDefinition& own, const std::vector<Node>& items,
                     ItemWriter& writer) {
  const TableDefinition* table = writer.Tables().FindExactly(own.Name());
  const bool is_own =
      table != nullptr && table->properties.children.data() == own.properties.children.data();
  // A table that another file defines has only the items that it would have without this one.
  if (table == nullptr || (own.is_optional && !is_own)) return;
  for (const Node& item : items) {
    try {
      writer.Put(*table, item);
    } catch (const FileError& error) {
      if (!own.is_optional) throw;
      writer.Warn(Cat(error.what(), "; the item is skipped"));
    }
  }
}

void DeclareTable(const Resource& table, const std::vector<const Resource*>& parts,
                  const Origin& origin, Context& context) {
  constexpr size_t kStepsForEachTable = 200;
  context.Spend(kStepsForEachTable, table.at);
  if (table.doubt.IsUnknown()) {
    table.doubt.at.Fail(table.address, Cat("count, for_each or enabled: ", table.doubt.text));
  }
  std::vector<const Resource*> additions;
  std::vector<Node> items;
  for (const Resource* part : parts) {
    if (part->doubt.IsUnknown() && part->type == "aws_dynamodb_global_secondary_index") {
      part->doubt.at.Fail(part->address, Cat("count, for_each or enabled: ", part->doubt.text));
    } else if (part->doubt.IsUnknown()) {
      LeaveOut(*part, part->doubt, context);
    } else if (part->type != kItemType) {
      additions.push_back(part);
    } else if (const Node item = ItemOf(*part, context); item.kind != Node::Kind::kMissing) {
      items.push_back(item);
    }
  }
  TableDefinition definition{
      ConformTable(TableProperties(table, additions, context), table.address, context.findings),
      table.logical_id};
  definition.stack = origin.qualifier;
  definition.is_optional = origin.is_optional;
  context.findings.tables.push_back(definition);
  if (items.empty()) return;
  ItemSource& source = context.findings.items.emplace_back();
  source.write = [definition, items](ItemWriter& writer) {
    WriteTableItems(definition, items, writer);
  };
  source.yields = true;
}

}  // namespace

void DeclareTables(const Resources& resources, const Origin& origin, Context& context) {
  std::map<const Resource*, std::vector<const Resource*>> parts;
  Resources tables;
  for (const Resource& resource : resources) {
    if (resource.type == kTableType) tables.push_back(resource);
  }
  for (const Resource& part : resources) {
    if (part.type == kTableType || !IsPartOfTable(part.type)) continue;
    const Node& name = part.values["table_name"];
    const Node& reference = name.IsPresent() ? name : part.values["resource_arn"];
    if (const Resource* table = FindReferent(reference, kTableType, tables, context)) {
      parts[table].push_back(&part);
    } else if (reference.IsUnknown()) {
      LeaveOut(part, reference, context);
    } else {
      context.findings.warnings.push_back(part.at.Describe(
          part.address, Cat("skipped: its table ", reference.text, " is not defined here")));
    }
  }
  for (const Resource& table : tables) {
    try {
      DeclareTable(table, parts[&table], origin, context);
    } catch (const FileError& error) {
      if (!origin.is_optional) throw;
      context.NoteCaughtError();
      context.Spend(1, table.at);
      context.findings.warnings.push_back(
          Cat(error.what(), "; the table is skipped", origin.advice));
    }
  }
}

}  // namespace dynaloop::formats::terraform
