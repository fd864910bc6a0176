#include "formats/templates/table_resource.h"

#include <absl/container/btree_map.h>

#include <algorithm>
#include <vector>

#include "formats/text/spelling.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

constexpr std::string_view kPlainTableType = "AWS::DynamoDB::Table";
constexpr std::string_view kGlobalTableType = "AWS::DynamoDB::GlobalTable";
constexpr std::string_view kSimpleTableType = "AWS::Serverless::SimpleTable";

// `node[name]`, except that part of an unknown value is unknown too.
const Node& PartOf(const Node& node, std::string_view name) {
  return node.IsUnknown() ? node : node[name];
}

Node MapUnlessEmpty(std::string_view name, const std::vector<Node>& members, Position at,
                    Tree& tree) {
  const Node map = tree.Map(members, at);
  return (map.children.empty() ? Node{} : map).Named(name);
}

// Auto scaling starts from its seed, or else its minimum.
Node InitialUnits(const Node& settings, std::string_view direction) {
  const Node& scaling = PartOf(settings, Cat(direction, "CapacityAutoScalingSettings"));
  return FirstPresent(PartOf(settings, Cat(direction, "CapacityUnits")),
                      FirstPresent(scaling["SeedCapacity"], PartOf(scaling, "MinCapacity")));
}

// A global table, and each of its indexes, sets writes for all replicas and reads for each.
Node WithReplicaSettings(const Node& shared, const Node& replica, Tree& tree) {
  const auto read_setting = [&](std::string_view name) {
    return FirstPresent(replica[name], shared[name]);
  };
  const Node read = InitialUnits(read_setting("ReadProvisionedThroughputSettings"), "Read");
  const Node write = InitialUnits(shared["WriteProvisionedThroughputSettings"], "Write");
  return tree.With(
      shared,
      {MapUnlessEmpty("ProvisionedThroughput",
                      {FirstPresent(read, write).Named("ReadCapacityUnits"),
                       write.Named("WriteCapacityUnits")},
                      shared.at, tree),
       MapUnlessEmpty("OnDemandThroughput",
                      {read_setting("ReadOnDemandThroughputSettings")["MaxReadRequestUnits"],
                       shared["WriteOnDemandThroughputSettings"]["MaxWriteRequestUnits"]},
                      shared.at, tree),
       replica["ContributorInsightsSpecification"],
       {.key = "ReadProvisionedThroughputSettings"},
       {.key = "WriteProvisionedThroughputSettings"},
       {.key = "ReadOnDemandThroughputSettings"},
       {.key = "WriteOnDemandThroughputSettings"}});
}

Node FromGlobalTable(const Node& table, std::string_view region, Tree& tree) {
  Node replica = table["Replicas"].Element(0);
  for (const Node& other : table["Replicas"].children) {
    if (other["Region"].text == region) replica = other;
  }
  std::vector<Node> changes = {replica["DeletionProtectionEnabled"],
                               replica["PointInTimeRecoverySpecification"],
                               replica["KinesisStreamSpecification"],
                               replica["ResourcePolicy"],
                               replica["TableClass"],
                               replica["Tags"],
                               {.key = "Replicas"},
                               {.key = "MultiRegionConsistency"},
                               {.key = "GlobalTableSourceArn"},
                               {.key = "GlobalTableWitnesses"}};
  if (const Node& stream = table["StreamSpecification"]; stream.IsMap()) {
    changes.push_back(tree.With(stream, {replica["ReplicaStreamSpecification"]["ResourcePolicy"]}));
  }
  if (const Node& encryption = table["SSESpecification"]; encryption.IsMap()) {
    changes.push_back(tree.With(encryption, {replica["SSESpecification"]["KMSMasterKeyId"]}));
  }
  if (const Node& shared = table["GlobalSecondaryIndexes"]; shared.IsList()) {
    absl::btree_map<std::string_view, Node> by_name;
    for (const Node& own : replica["GlobalSecondaryIndexes"].children) {
      by_name[own["IndexName"].text] = own;
    }
    std::vector<Node> indexes;
    for (const Node& index : shared.children) {
      const Node& own = by_name[index["IndexName"].text];
      indexes.push_back(index.IsMap() ? WithReplicaSettings(index, own, tree) : index);
    }
    changes.push_back(tree.List(std::move(indexes), shared.at).Named(shared.key));
  }
  return tree.With(WithReplicaSettings(table, replica, tree), changes);
}

Node FromSimpleTable(const Node& table, std::string_view logical_id, Tree& tree) {
  const Position at = table.at;
  const Node& key = table["PrimaryKey"];
  const Node name =
      (key.IsPresent() ? PartOf(key, "Name") : tree.String("id", at)).Named("AttributeName");
  Node type = key.IsPresent() ? PartOf(key, "Type") : tree.String("String", at);
  if (type.text == "String" || type.text == "Number" || type.text == "Binary") {
    type.text = type.text.substr(0, 1);
  } else if (!type.IsUnknown()) {
    key.at.Fail(logical_id, "the Type of PrimaryKey must be String, Number or Binary");
  }
  const auto list_of_one = [&](const Node& second) {
    return tree.List({tree.Map({name, second}, key.IsPresent() ? key.at : at)}, at);
  };
  const bool provisioned = table["ProvisionedThroughput"].IsPresent();
  std::vector<Node> changes = {
      list_of_one(type.Named("AttributeType")).Named("AttributeDefinitions"),
      list_of_one(tree.String("HASH", at).Named("KeyType")).Named("KeySchema"),
      tree.String(provisioned ? "PROVISIONED" : "PAY_PER_REQUEST", at).Named("BillingMode"),
      {.key = "PrimaryKey"}};
  if (table["Tags"].IsMap()) {
    std::vector<Node> tags;
    for (const Node& tag : table["Tags"].children) {
      tags.push_back(
          tree.Map({tree.String(tag.key, tag.at).Named("Key"), tag.Named("Value")}, tag.at));
    }
    changes.push_back(tree.List(std::move(tags), at).Named("Tags"));
  }
  return tree.With(table, changes);
}

}  // namespace

bool IsTableType(std::string_view type) {
  return type == kPlainTableType || type == kGlobalTableType || type == kSimpleTableType;
}

void RefuseMistypedTable(const Node& resource, std::string_view logical_id) {
  const Node& type = resource["Type"];
  for (std::string_view meant : {kPlainTableType, kGlobalTableType, kSimpleTableType}) {
    if (IsMisspellingOf(type.text, meant)) {
      type.at.Fail(logical_id,
                   Cat("there is no resource type ", type.text, "; did you mean ", meant, "?"));
    }
  }
  if (!type.IsPresent() && resource["Properties"]["KeySchema"].IsPresent()) {
    resource.at.Fail(logical_id, Cat("it has no Type; did you mean ", kPlainTableType, "?"));
  }
}

void RefuseStrayProperties(const Node& resource, std::string_view logical_id) {
  constexpr std::string_view kAttributes[] = {
      "Type",           "Properties",   "Condition",           "DependsOn",    "Metadata",
      "DeletionPolicy", "UpdatePolicy", "UpdateReplacePolicy", "Description",  "CreationPolicy",
      "Connectors",     "Version",      "IgnoreGlobals",       "Fn::Transform"};
  for (const Node& member : resource.children) {
    if (std::ranges::find(kAttributes, member.key) != std::end(kAttributes)) continue;
    const bool is_properties = IsMisspellingOf(member.key, "Properties");
    member.at.Fail(logical_id, Cat("a resource has no ", member.key,
                                   is_properties ? "; did you mean" : "; does it belong under",
                                   " Properties?"));
  }
}

Node AsPlainTable(std::string_view type, const Node& properties, std::string_view region,
                  std::string_view logical_id, Tree& tree) {
  if (type == kGlobalTableType) return FromGlobalTable(properties, region, tree);
  if (type == kSimpleTableType) return FromSimpleTable(properties, logical_id, tree);
  return properties;
}

}  // namespace dynaloop::formats
