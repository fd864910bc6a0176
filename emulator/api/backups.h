// The descriptions of backups and of point-in-time recovery.

#pragma once

#include "emulator/api/indexes.h"
#include "emulator/api/schema.h"
#include "emulator/api/shape.h"

namespace dynaloop::api {

struct BackupDetails {
  static const Shape kShape;
  std::optional<std::string> backup_arn;
  std::optional<std::string> backup_name;
  std::optional<int64_t> backup_size_bytes;
  std::optional<std::string> backup_status;
  std::optional<std::string> backup_type;
  std::optional<double> backup_creation_date_time;
  std::optional<double> backup_expiry_date_time;
};

struct SourceTableDetails {
  static const Shape kShape;
  std::optional<std::string> table_name;
  std::optional<std::string> table_id;
  std::optional<std::string> table_arn;
  std::optional<int64_t> table_size_bytes;
  std::optional<std::vector<KeySchemaElement>> key_schema;
  std::optional<double> table_creation_date_time;
  std::optional<ProvisionedThroughput> provisioned_throughput;
  std::optional<OnDemandThroughput> on_demand_throughput;
  std::optional<int64_t> item_count;
  std::optional<std::string> billing_mode;
};

struct LocalSecondaryIndexInfo {
  static const Shape kShape;
  std::optional<std::string> index_name;
  std::optional<std::vector<KeySchemaElement>> key_schema;
  std::optional<Projection> projection;
};

struct GlobalSecondaryIndexInfo {
  static const Shape kShape;
  std::optional<std::string> index_name;
  std::optional<std::vector<KeySchemaElement>> key_schema;
  std::optional<Projection> projection;
  std::optional<ProvisionedThroughput> provisioned_throughput;
  std::optional<OnDemandThroughput> on_demand_throughput;
};

struct VectorIndexInfo {
  static const Shape kShape;
  std::optional<std::string> index_name;
  std::optional<VectorAttributeDefinition> vector_attribute;
  std::optional<std::vector<SearchSchemaElement>> search_schema;
  std::optional<Projection> projection;
  std::optional<int64_t> dimensions;
  std::optional<std::string> distance_function;
};

struct SourceTableFeatureDetails {
  static const Shape kShape;
  std::optional<std::vector<LocalSecondaryIndexInfo>> local_secondary_indexes;
  std::optional<std::vector<GlobalSecondaryIndexInfo>> global_secondary_indexes;
  std::optional<StreamSpecification> stream_description;
  std::optional<TimeToLiveDescription> time_to_live_description;
  std::optional<SSEDescription> sse_description;
  std::optional<std::vector<VectorIndexInfo>> vector_indexes;
};

struct BackupDescription {
  static const Shape kShape;
  std::optional<BackupDetails> backup_details;
  std::optional<SourceTableDetails> source_table_details;
  std::optional<SourceTableFeatureDetails> source_table_feature_details;
};

struct PointInTimeRecoveryDescription {
  static const Shape kShape;
  std::optional<std::string> point_in_time_recovery_status;
  std::optional<int64_t> recovery_period_in_days;
  std::optional<double> earliest_restorable_date_time;
  std::optional<double> latest_restorable_date_time;
};

struct ContinuousBackupsDescription {
  static const Shape kShape;
  std::optional<std::string> continuous_backups_status;
  std::optional<PointInTimeRecoveryDescription> point_in_time_recovery_description;
};

}  // namespace dynaloop::api
