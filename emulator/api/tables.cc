#include "emulator/api/tables.h"

#include "emulator/api/rules.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(CreateTableInput, Field<&S::attribute_definitions>("AttributeDefinitions"),
               Field<&S::table_name>("TableName", Required(kTableArnRules)),
               Field<&S::key_schema>("KeySchema", kSimpleKeySchemaRules),
               Field<&S::global_secondary_indexes>("GlobalSecondaryIndexes"),
               Field<&S::local_secondary_indexes>("LocalSecondaryIndexes"),
               Field<&S::billing_mode>("BillingMode", kBillingModeRules),
               Field<&S::provisioned_throughput>("ProvisionedThroughput"),
               Field<&S::stream_specification>("StreamSpecification"),
               Field<&S::sse_specification>("SSESpecification"), Field<&S::tags>("Tags"),
               Field<&S::table_class>("TableClass"),
               Field<&S::deletion_protection_enabled>("DeletionProtectionEnabled"),
               Field<&S::warm_throughput>("WarmThroughput"),
               Field<&S::resource_policy>("ResourcePolicy"),
               Field<&S::on_demand_throughput>("OnDemandThroughput"),
               Field<&S::global_table_source_arn>("GlobalTableSourceArn", kTableArnRules),
               Field<&S::global_table_settings_replication_mode>(
                   "GlobalTableSettingsReplicationMode", kGlobalTableSettingsReplicationModeRules),
               Field<&S::vector_indexes>("VectorIndexes"));

DYNALOOP_SHAPE(RestoreSummary, Field<&S::source_backup_arn>("SourceBackupArn"),
               Field<&S::source_table_arn>("SourceTableArn"),
               Field<&S::restore_date_time>("RestoreDateTime"),
               Field<&S::restore_in_progress>("RestoreInProgress"));

DYNALOOP_SHAPE(ArchivalSummary, Field<&S::archival_date_time>("ArchivalDateTime"),
               Field<&S::archival_reason>("ArchivalReason"),
               Field<&S::archival_backup_arn>("ArchivalBackupArn"));

DYNALOOP_SHAPE(
    TableDescription, Field<&S::attribute_definitions>("AttributeDefinitions"),
    Field<&S::table_name>("TableName"), Field<&S::key_schema>("KeySchema"),
    Field<&S::table_status>("TableStatus"), Field<&S::creation_date_time>("CreationDateTime"),
    Field<&S::provisioned_throughput>("ProvisionedThroughput"),
    Field<&S::table_size_bytes>("TableSizeBytes"), Field<&S::item_count>("ItemCount"),
    Field<&S::table_arn>("TableArn"), Field<&S::table_id>("TableId"),
    Field<&S::billing_mode_summary>("BillingModeSummary"),
    Field<&S::local_secondary_indexes>("LocalSecondaryIndexes"),
    Field<&S::global_secondary_indexes>("GlobalSecondaryIndexes"),
    Field<&S::stream_specification>("StreamSpecification"),
    Field<&S::latest_stream_label>("LatestStreamLabel"),
    Field<&S::latest_stream_arn>("LatestStreamArn"),
    Field<&S::global_table_version>("GlobalTableVersion"), Field<&S::replicas>("Replicas"),
    Field<&S::global_table_witnesses>("GlobalTableWitnesses"),
    Field<&S::global_table_settings_replication_mode>("GlobalTableSettingsReplicationMode"),
    Field<&S::restore_summary>("RestoreSummary"), Field<&S::sse_description>("SSEDescription"),
    Field<&S::archival_summary>("ArchivalSummary"),
    Field<&S::table_class_summary>("TableClassSummary"),
    Field<&S::deletion_protection_enabled>("DeletionProtectionEnabled"),
    Field<&S::disassociation_protection_enabled>("DisassociationProtectionEnabled"),
    Field<&S::on_demand_throughput>("OnDemandThroughput"),
    Field<&S::warm_throughput>("WarmThroughput"),
    Field<&S::multi_region_consistency>("MultiRegionConsistency"),
    Field<&S::vector_indexes>("VectorIndexes"));

DYNALOOP_SHAPE(
    UpdateTableInput, Field<&S::attribute_definitions>("AttributeDefinitions"),
    Field<&S::table_name>("TableName", Required(kTableArnRules)),
    Field<&S::billing_mode>("BillingMode", kBillingModeRules),
    Field<&S::provisioned_throughput>("ProvisionedThroughput"),
    Field<&S::global_secondary_index_updates>("GlobalSecondaryIndexUpdates"),
    Field<&S::stream_specification>("StreamSpecification"),
    Field<&S::sse_specification>("SSESpecification"),
    Field<&S::replica_updates>("ReplicaUpdates", {.min = 1}), Field<&S::table_class>("TableClass"),
    Field<&S::deletion_protection_enabled>("DeletionProtectionEnabled"),
    Field<&S::multi_region_consistency>("MultiRegionConsistency", {.one_of = "EVENTUAL, STRONG"}),
    Field<&S::global_table_witness_updates>("GlobalTableWitnessUpdates", {.min = 1, .max = 1}),
    Field<&S::on_demand_throughput>("OnDemandThroughput"),
    Field<&S::warm_throughput>("WarmThroughput"),
    Field<&S::global_table_settings_replication_mode>("GlobalTableSettingsReplicationMode",
                                                      kGlobalTableSettingsReplicationModeRules),
    Field<&S::disassociation_protection_enabled>("DisassociationProtectionEnabled"),
    Field<&S::vector_index_updates>("VectorIndexUpdates"));

}  // namespace dynaloop::api
