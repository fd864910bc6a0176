#include "emulator/api/transfers.h"

#include "emulator/api/rules.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(IncrementalExportSpecification, Field<&S::export_from_time>("ExportFromTime"),
               Field<&S::export_to_time>("ExportToTime"),
               Field<&S::export_view_type>("ExportViewType",
                                           {.one_of = "NEW_IMAGE, NEW_AND_OLD_IMAGES"}));

DYNALOOP_SHAPE(FilterSpecification, Field<&S::filter_expression>("FilterExpression"),
               Field<&S::projection_expression>("ProjectionExpression"),
               Field<&S::key_condition_expression>("KeyConditionExpression"),
               Field<&S::expression_attribute_names>("ExpressionAttributeNames",
                                                     kExpressionAttributeNameMapRules),
               Field<&S::expression_attribute_values>("ExpressionAttributeValues"));

DYNALOOP_SHAPE(ExportTableToPointInTimeInput,
               Field<&S::table_arn>("TableArn", Required(kTableArnRules)),
               Field<&S::export_time>("ExportTime"),
               Field<&S::client_token>("ClientToken", kClientTokenRules),
               Field<&S::s3_bucket>("S3Bucket", Required(kS3BucketRules)),
               Field<&S::s3_bucket_owner>("S3BucketOwner", kS3BucketOwnerRules),
               Field<&S::s3_prefix>("S3Prefix", kS3PrefixRules),
               Field<&S::s3_sse_algorithm>("S3SseAlgorithm", {.one_of = "AES256, KMS"}),
               Field<&S::s3_sse_kms_key_id>("S3SseKmsKeyId", {.min = 1, .max = 2048}),
               Field<&S::export_format>("ExportFormat", {.one_of = "DYNAMODB_JSON, ION"}),
               Field<&S::export_type>("ExportType", {.one_of = "FULL_EXPORT, INCREMENTAL_EXPORT"}),
               Field<&S::incremental_export_specification>("IncrementalExportSpecification"),
               Field<&S::filter_specification>("FilterSpecification"));

DYNALOOP_SHAPE(ExportDescription, Field<&S::export_arn>("ExportArn"),
               Field<&S::export_status>("ExportStatus"), Field<&S::start_time>("StartTime"),
               Field<&S::end_time>("EndTime"), Field<&S::export_manifest>("ExportManifest"),
               Field<&S::table_arn>("TableArn"), Field<&S::table_id>("TableId"),
               Field<&S::export_time>("ExportTime"), Field<&S::client_token>("ClientToken"),
               Field<&S::s3_bucket>("S3Bucket"), Field<&S::s3_bucket_owner>("S3BucketOwner"),
               Field<&S::s3_prefix>("S3Prefix"), Field<&S::s3_sse_algorithm>("S3SseAlgorithm"),
               Field<&S::s3_sse_kms_key_id>("S3SseKmsKeyId"),
               Field<&S::failure_code>("FailureCode"), Field<&S::failure_message>("FailureMessage"),
               Field<&S::export_format>("ExportFormat"),
               Field<&S::billed_size_bytes>("BilledSizeBytes"), Field<&S::item_count>("ItemCount"),
               Field<&S::export_type>("ExportType"),
               Field<&S::incremental_export_specification>("IncrementalExportSpecification"),
               Field<&S::filter_specification>("FilterSpecification"));

DYNALOOP_SHAPE(S3BucketSource, Field<&S::s3_bucket_owner>("S3BucketOwner", kS3BucketOwnerRules),
               Field<&S::s3_bucket>("S3Bucket", Required(kS3BucketRules)),
               Field<&S::s3_key_prefix>("S3KeyPrefix", kS3PrefixRules));

DYNALOOP_SHAPE(CsvOptions,
               Field<&S::delimiter>("Delimiter",
                                    {.min = 1, .max = 1, .pattern = &kCsvDelimiterPattern}),
               Field<&S::header_list>("HeaderList",
                                      {.min = 1, .max = 255, .element = &kCsvHeaderRules}));

DYNALOOP_SHAPE(InputFormatOptions, Field<&S::csv>("Csv"));

DYNALOOP_SHAPE(TableCreationParameters,
               Field<&S::table_name>("TableName", Required(kTableNameRules)),
               Field<&S::attribute_definitions>("AttributeDefinitions", Required()),
               Field<&S::key_schema>("KeySchema", Required(kKeySchemaRules)),
               Field<&S::billing_mode>("BillingMode", kBillingModeRules),
               Field<&S::provisioned_throughput>("ProvisionedThroughput"),
               Field<&S::on_demand_throughput>("OnDemandThroughput"),
               Field<&S::sse_specification>("SSESpecification"),
               Field<&S::global_secondary_indexes>("GlobalSecondaryIndexes"),
               Field<&S::vector_indexes>("VectorIndexes"));

DYNALOOP_SHAPE(ImportTableDescription, Field<&S::import_arn>("ImportArn"),
               Field<&S::import_status>("ImportStatus"), Field<&S::table_arn>("TableArn"),
               Field<&S::table_id>("TableId"), Field<&S::client_token>("ClientToken"),
               Field<&S::s3_bucket_source>("S3BucketSource"), Field<&S::error_count>("ErrorCount"),
               Field<&S::cloud_watch_log_group_arn>("CloudWatchLogGroupArn"),
               Field<&S::input_format>("InputFormat"),
               Field<&S::input_format_options>("InputFormatOptions"),
               Field<&S::input_compression_type>("InputCompressionType"),
               Field<&S::table_creation_parameters>("TableCreationParameters"),
               Field<&S::start_time>("StartTime"), Field<&S::end_time>("EndTime"),
               Field<&S::processed_size_bytes>("ProcessedSizeBytes"),
               Field<&S::processed_item_count>("ProcessedItemCount"),
               Field<&S::imported_item_count>("ImportedItemCount"),
               Field<&S::failure_code>("FailureCode"),
               Field<&S::failure_message>("FailureMessage"));

}  // namespace dynaloop::api
