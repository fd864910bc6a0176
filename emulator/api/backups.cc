#include "emulator/api/backups.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(BackupDetails, Field<&S::backup_arn>("BackupArn"),
               Field<&S::backup_name>("BackupName"),
               Field<&S::backup_size_bytes>("BackupSizeBytes"),
               Field<&S::backup_status>("BackupStatus"), Field<&S::backup_type>("BackupType"),
               Field<&S::backup_creation_date_time>("BackupCreationDateTime"),
               Field<&S::backup_expiry_date_time>("BackupExpiryDateTime"));

DYNALOOP_SHAPE(SourceTableDetails, Field<&S::table_name>("TableName"),
               Field<&S::table_id>("TableId"), Field<&S::table_arn>("TableArn"),
               Field<&S::table_size_bytes>("TableSizeBytes"), Field<&S::key_schema>("KeySchema"),
               Field<&S::table_creation_date_time>("TableCreationDateTime"),
               Field<&S::provisioned_throughput>("ProvisionedThroughput"),
               Field<&S::on_demand_throughput>("OnDemandThroughput"),
               Field<&S::item_count>("ItemCount"), Field<&S::billing_mode>("BillingMode"));

DYNALOOP_SHAPE(LocalSecondaryIndexInfo, Field<&S::index_name>("IndexName"),
               Field<&S::key_schema>("KeySchema"), Field<&S::projection>("Projection"));

DYNALOOP_SHAPE(GlobalSecondaryIndexInfo, Field<&S::index_name>("IndexName"),
               Field<&S::key_schema>("KeySchema"), Field<&S::projection>("Projection"),
               Field<&S::provisioned_throughput>("ProvisionedThroughput"),
               Field<&S::on_demand_throughput>("OnDemandThroughput"));

DYNALOOP_SHAPE(VectorIndexInfo, Field<&S::index_name>("IndexName"),
               Field<&S::vector_attribute>("VectorAttribute"),
               Field<&S::search_schema>("SearchSchema"), Field<&S::projection>("Projection"),
               Field<&S::dimensions>("Dimensions"),
               Field<&S::distance_function>("DistanceFunction"));

DYNALOOP_SHAPE(SourceTableFeatureDetails,
               Field<&S::local_secondary_indexes>("LocalSecondaryIndexes"),
               Field<&S::global_secondary_indexes>("GlobalSecondaryIndexes"),
               Field<&S::stream_description>("StreamDescription"),
               Field<&S::time_to_live_description>("TimeToLiveDescription"),
               Field<&S::sse_description>("SSEDescription"),
               Field<&S::vector_indexes>("VectorIndexes"));

DYNALOOP_SHAPE(BackupDescription, Field<&S::backup_details>("BackupDetails"),
               Field<&S::source_table_details>("SourceTableDetails"),
               Field<&S::source_table_feature_details>("SourceTableFeatureDetails"));

DYNALOOP_SHAPE(PointInTimeRecoveryDescription,
               Field<&S::point_in_time_recovery_status>("PointInTimeRecoveryStatus"),
               Field<&S::recovery_period_in_days>("RecoveryPeriodInDays"),
               Field<&S::earliest_restorable_date_time>("EarliestRestorableDateTime"),
               Field<&S::latest_restorable_date_time>("LatestRestorableDateTime"));

DYNALOOP_SHAPE(ContinuousBackupsDescription,
               Field<&S::continuous_backups_status>("ContinuousBackupsStatus"),
               Field<&S::point_in_time_recovery_description>("PointInTimeRecoveryDescription"));

}  // namespace dynaloop::api
