// The definition of a table, its updates and its description.

#pragma once

#include "emulator/api/indexes.h"
#include "emulator/api/replicas.h"
#include "emulator/api/schema.h"
#include "emulator/api/shape.h"

namespace dynaloop::api {

struct CreateTableInput {
  static const Shape kShape;
  std::optional<std::vector<AttributeDefinition>> attribute_definitions;
  std::optional<std::string> table_name;
  std::optional<std::vector<KeySchemaElement>> key_schema;
  std::optional<std::vector<LocalSecondaryIndex>> local_secondary_indexes;
  std::optional<std::vector<GlobalSecondaryIndex>> global_secondary_indexes;
  std::optional<std::string> billing_mode;
  std::optional<ProvisionedThroughput> provisioned_throughput;
  std::optional<StreamSpecification> stream_specification;
  std::optional<SSESpecification> sse_specification;
  std::optional<std::vector<Tag>> tags;
  std::optional<std::string> table_class;
  std::optional<bool> deletion_protection_enabled;
  std::optional<WarmThroughput> warm_throughput;
  std::optional<std::string> resource_policy;
  std::optional<OnDemandThroughput> on_demand_throughput;
  std::optional<std::string> global_table_source_arn;
  std::optional<std::string> global_table_settings_replication_mode;
  std::optional<std::vector<VectorIndex>> vector_indexes;
};

struct RestoreSummary {
  static const Shape kShape;
  std::optional<std::string> source_backup_arn;
  std::optional<std::string> source_table_arn;
  std::optional<double> restore_date_time;
  std::optional<bool> restore_in_progress;
};

struct ArchivalSummary {
  static const Shape kShape;
  std::optional<double> archival_date_time;
  std::optional<std::string> archival_reason;
  std::optional<std::string> archival_backup_arn;
};

struct TableDescription {
  static const Shape kShape;
  std::optional<std::vector<AttributeDefinition>> attribute_definitions;
  std::optional<std::string> table_name;
  std::optional<std::vector<KeySchemaElement>> key_schema;
  std::optional<std::string> table_status;
  std::optional<double> creation_date_time;
  std::optional<ProvisionedThroughputDescription> provisioned_throughput;
  std::optional<int64_t> table_size_bytes;
  std::optional<int64_t> item_count;
  std::optional<std::string> table_arn;
  std::optional<std::string> table_id;
  std::optional<BillingModeSummary> billing_mode_summary;
  std::optional<std::vector<LocalSecondaryIndexDescription>> local_secondary_indexes;
  std::optional<std::vector<GlobalSecondaryIndexDescription>> global_secondary_indexes;
  std::optional<StreamSpecification> stream_specification;
  std::optional<std::string> latest_stream_label;
  std::optional<std::string> latest_stream_arn;
  std::optional<std::string> global_table_version;
  std::optional<std::vector<ReplicaDescription>> replicas;
  std::optional<std::vector<GlobalTableWitnessDescription>> global_table_witnesses;
  std::optional<std::string> global_table_settings_replication_mode;
  std::optional<RestoreSummary> restore_summary;
  std::optional<SSEDescription> sse_description;
  std::optional<ArchivalSummary> archival_summary;
  std::optional<TableClassSummary> table_class_summary;
  std::optional<bool> deletion_protection_enabled;
  std::optional<bool> disassociation_protection_enabled;
  std::optional<OnDemandThroughput> on_demand_throughput;
  std::optional<TableWarmThroughputDescription> warm_throughput;
  std::optional<std::string> multi_region_consistency;
  std::optional<std::vector<VectorIndexDescription>> vector_indexes;
};

struct UpdateTableInput {
  static const Shape kShape;
  std::optional<std::vector<AttributeDefinition>> attribute_definitions;
  std::optional<std::string> table_name;
  std::optional<std::string> billing_mode;
  std::optional<ProvisionedThroughput> provisioned_throughput;
  std::optional<std::vector<GlobalSecondaryIndexUpdate>> global_secondary_index_updates;
  std::optional<StreamSpecification> stream_specification;
  std::optional<SSESpecification> sse_specification;
  std::optional<std::vector<ReplicationGroupUpdate>> replica_updates;
  std::optional<std::string> table_class;
  std::optional<bool> deletion_protection_enabled;
  std::optional<std::string> multi_region_consistency;
  std::optional<std::vector<GlobalTableWitnessGroupUpdate>> global_table_witness_updates;
  std::optional<OnDemandThroughput> on_demand_throughput;
  std::optional<WarmThroughput> warm_throughput;
  std::optional<std::string> global_table_settings_replication_mode;
  std::optional<bool> disassociation_protection_enabled;
  std::optional<std::vector<VectorIndexUpdate>> vector_index_updates;
};

}  // namespace dynaloop::api
