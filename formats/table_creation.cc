#include "formats/table_creation.h"

#include <string_view>
#include <utility>
#include <vector>

#include "formats/node_call.h"

namespace dynaloop::formats {

void CreateDefinedTable(const TableDefinition& definition, const Caller& call, Tree& tree) {
  const Node& table = definition.properties;
  const Node& name = table["TableName"];
  const std::string_view subject =
      definition.logical_id.empty() ? name.text : std::string_view(definition.logical_id);
  const auto make = [&](std::string_view operation, const Node& cause, std::vector<Node> members) {
    return CallOrFail(call, operation, std::move(members), cause.at, subject, tree);
  };

  const Node& stream = table["StreamSpecification"];
  std::vector<Node> indexes;
  for (const Node& index : table["GlobalSecondaryIndexes"].children) {
    indexes.push_back(IndexRequest(index, tree));
  }
  const Node request = tree.With(
      table,
      {(indexes.empty() ? Node{} : tree.List(indexes, table.at)).Named("GlobalSecondaryIndexes"),
       stream.IsPresent() ? tree.With(stream, {{.key = "ResourcePolicy"}}) : Node{},
       {.key = "TimeToLiveSpecification"},
       {.key = "PointInTimeRecoverySpecification"},
       {.key = "ContributorInsightsSpecification"},
       {.key = "KinesisStreamSpecification"}});
  const Node created =
      make("CreateTable", table, {request.children.begin(), request.children.end()});

  if (const Node& expiry = table["TimeToLiveSpecification"]; expiry["Enabled"].text == "true") {
    make("UpdateTimeToLive", expiry, {name, expiry});
  }
  if (const Node& recovery = table["PointInTimeRecoverySpecification"];
      recovery["PointInTimeRecoveryEnabled"].text == "true") {
    make("UpdateContinuousBackups", recovery, {name, recovery});
  }
  if (const Node& policy = stream["ResourcePolicy"]; policy.IsPresent()) {
    make("PutResourcePolicy", policy,
         {created["TableDescription"]["LatestStreamArn"].Named("ResourceArn"),
          policy.Named("Policy")});
  }
  if (const Node& kinesis = table["KinesisStreamSpecification"]; kinesis.IsPresent()) {
    const Node& precision = kinesis["ApproximateCreationDateTimePrecision"];
    const Node configuration = precision.IsPresent() ? tree.Map({precision}, kinesis.at) : Node{};
    make("EnableKinesisStreamingDestination", kinesis,
         {name, kinesis["StreamArn"], configuration.Named("EnableKinesisStreamingConfiguration")});
  }
  const auto enable_insights = [&](const Node& owner) {
    const Node& insights = owner["ContributorInsightsSpecification"];
    if (insights["Enabled"].text != "true") return;
    make("UpdateContributorInsights", insights,
         {name, owner["IndexName"], insights["Mode"].Named("ContributorInsightsMode"),
          tree.String("ENABLE", insights.at).Named("ContributorInsightsAction")});
  };
  enable_insights(table);
  for (const Node& index : table["GlobalSecondaryIndexes"].children) enable_insights(index);
}

Node IndexRequest(const Node& index, Tree& tree) {
  return tree.With(index, {{.key = "ContributorInsightsSpecification"}});
}

}  // namespace dynaloop::formats
