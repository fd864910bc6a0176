#include "formats/workbench.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "formats/items/item_writer.h"
#include "formats/table_properties.h"

namespace dynaloop::formats {
namespace {

// Turns {"PartitionKey": ..., "SortKey": ...} into a key schema, and notes the attributes' types.
Node WorkbenchKeySchema(const Node& owner, std::vector<Node>& definitions, Tree& tree) {
  std::vector<Node> schema;
  for (const bool is_partition : {true, false}) {
    const Node& part = owner["KeyAttributes"][is_partition ? "PartitionKey" : "SortKey"];
    for (const Node& key : part.AsList()) {
      const Node& name = key["AttributeName"];
      if (name.text.empty()) continue;
      const Node type = tree.String(is_partition ? "HASH" : "RANGE", key.at);
      schema.push_back(tree.Map({name, type.Named("KeyType")}, key.at));
      const auto defines = [&](const Node& other) {
        return other["AttributeName"].text == name.text;
      };
      if (std::none_of(definitions.begin(), definitions.end(), defines)) {
        definitions.push_back(tree.Map({name, key["AttributeType"]}, key.at));
      }
    }
  }
  return tree.List(std::move(schema), owner.at).Named("KeySchema");
}

Node WorkbenchTable(const Node& table, Tree& tree) {
  const Node& units = table["ProvisionedCapacitySettings"]["ProvisionedThroughput"];
  const bool provisioned = table["BillingMode"].text != "PAY_PER_REQUEST" && units.IsPresent();
  const Node throughput = provisioned ? units : Node{};
  std::vector<Node> definitions;
  const Node key_schema = WorkbenchKeySchema(table, definitions, tree);
  std::vector<Node> indexes;
  for (const Node& index : table["GlobalSecondaryIndexes"].children) {
    indexes.push_back(tree.Map({index["IndexName"], WorkbenchKeySchema(index, definitions, tree),
                                index["Projection"], throughput},
                               index.at));
  }
  const Node billing = tree.String(provisioned ? "PROVISIONED" : "PAY_PER_REQUEST", table.at);
  return tree.Map({table["TableName"], key_schema, billing.Named("BillingMode"), throughput,
                   tree.List(definitions, table.at).Named("AttributeDefinitions"),
                   tree.List(indexes, table.at).Named("GlobalSecondaryIndexes")},
                  table.at);
}

}  // namespace

bool IsWorkbenchModel(const Node& document) {
  return document["DataModel"].IsList() &&
         (document["ModelName"].IsPresent() ||
          document["DataModel"].Element(0)["KeyAttributes"].IsPresent());
}

void ReadWorkbenchModel(const Node& model, Findings& findings) {
  for (const Node& table : model["DataModel"].children) {
    const std::string_view name = table["TableName"].text;
    findings.tables.push_back({ConformTable(WorkbenchTable(table, findings.tree), name, findings)});
    findings.items.push_back({[table, name](ItemWriter& writer) {
      const TableDefinition& definition = *writer.Tables().FindByName(name);
      // Facets are views of one table, and may repeat its items.
      const auto write = [&](const Node& owner) {
        for (const Node& item : owner["TableData"].children) {
          writer.Put(definition, item, ItemWriter::Origin::kChange);
        }
      };
      write(table);
      for (const Node& facet : table["TableFacets"].children) write(facet);
    }});
  }
}

}  // namespace dynaloop::formats
