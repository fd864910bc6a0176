// The definitions and descriptions of exports and imports.

#pragma once

#include "emulator/api/indexes.h"
#include "emulator/api/schema.h"
#include "emulator/api/shape.h"

namespace dynaloop::api {

struct IncrementalExportSpecification {
  static const Shape kShape;
  std::optional<double> export_from_time;
  std::optional<double> export_to_time;
  std::optional<std::string> export_view_type;
};

struct FilterSpecification {
  static const Shape kShape;
  std::optional<std::string> filter_expression;
  std::optional<std::string> projection_expression;
  std::optional<std::string> key_condition_expression;
  std::optional<Map<std::string>> expression_attribute_names;
  std::optional<SentMap> expression_attribute_values;
};

struct ExportTableToPointInTimeInput {
  static const Shape kShape;
  std::optional<std::string> table_arn;
  std::optional<double> export_time;
  std::optional<std::string> client_token;
  std::optional<std::string> s3_bucket;
  std::optional<std::string> s3_bucket_owner;
  std::optional<std::string> s3_prefix;
  std::optional<std::string> s3_sse_algorithm;
  std::optional<std::string> s3_sse_kms_key_id;
  std::optional<std::string> export_format;
  std::optional<std::string> export_type;
  std::optional<IncrementalExportSpecification> incremental_export_specification;
  std::optional<FilterSpecification> filter_specification;
};

struct ExportDescription {
  static const Shape kShape;
  std::optional<std::string> export_arn;
  std::optional<std::string> export_status;
  std::optional<double> start_time;
  std::optional<double> end_time;
  std::optional<std::string> export_manifest;
  std::optional<std::string> table_arn;
  std::optional<std::string> table_id;
  std::optional<double> export_time;
  std::optional<std::string> client_token;
  std::optional<std::string> s3_bucket;
  std::optional<std::string> s3_bucket_owner;
  std::optional<std::string> s3_prefix;
  std::optional<std::string> s3_sse_algorithm;
  std::optional<std::string> s3_sse_kms_key_id;
  std::optional<std::string> failure_code;
  std::optional<std::string> failure_message;
  std::optional<std::string> export_format;
  std::optional<int64_t> billed_size_bytes;
  std::optional<int64_t> item_count;
  std::optional<std::string> export_type;
  std::optional<IncrementalExportSpecification> incremental_export_specification;
  std::optional<FilterSpecification> filter_specification;
};

struct S3BucketSource {
  static const Shape kShape;
  std::optional<std::string> s3_bucket_owner;
  std::optional<std::string> s3_bucket;
  std::optional<std::string> s3_key_prefix;
};

struct CsvOptions {
  static const Shape kShape;
  std::optional<std::string> delimiter;
  std::optional<std::vector<std::string>> header_list;
};

struct InputFormatOptions {
  static const Shape kShape;
  std::optional<CsvOptions> csv;
};

struct TableCreationParameters {
  static const Shape kShape;
  std::optional<std::string> table_name;
  std::optional<std::vector<AttributeDefinition>> attribute_definitions;
  std::optional<std::vector<KeySchemaElement>> key_schema;
  std::optional<std::string> billing_mode;
  std::optional<ProvisionedThroughput> provisioned_throughput;
  std::optional<OnDemandThroughput> on_demand_throughput;
  std::optional<SSESpecification> sse_specification;
  std::optional<std::vector<GlobalSecondaryIndex>> global_secondary_indexes;
  std::optional<std::vector<VectorIndex>> vector_indexes;
};

struct ImportTableDescription {
  static const Shape kShape;
  std::optional<std::string> import_arn;
  std::optional<std::string> import_status;
  std::optional<std::string> table_arn;
  std::optional<std::string> table_id;
  std::optional<std::string> client_token;
  std::optional<S3BucketSource> s3_bucket_source;
  std::optional<int64_t> error_count;
  std::optional<std::string> cloud_watch_log_group_arn;
  std::optional<std::string> input_format;
  std::optional<InputFormatOptions> input_format_options;
  std::optional<std::string> input_compression_type;
  std::optional<TableCreationParameters> table_creation_parameters;
  std::optional<double> start_time;
  std::optional<double> end_time;
  std::optional<int64_t> processed_size_bytes;
  std::optional<int64_t> processed_item_count;
  std::optional<int64_t> imported_item_count;
  std::optional<std::string> failure_code;
  std::optional<std::string> failure_message;
};

}  // namespace dynaloop::api
