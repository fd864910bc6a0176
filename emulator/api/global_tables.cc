#include "emulator/api/global_tables.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(Replica, Field<&S::region_name>("RegionName"));

DYNALOOP_SHAPE(GlobalTableDescription, Field<&S::replication_group>("ReplicationGroup"),
               Field<&S::global_table_arn>("GlobalTableArn"),
               Field<&S::creation_date_time>("CreationDateTime"),
               Field<&S::global_table_status>("GlobalTableStatus"),
               Field<&S::global_table_name>("GlobalTableName"));

DYNALOOP_SHAPE(ReplicaGlobalSecondaryIndexSettingsDescription, Field<&S::index_name>("IndexName"),
               Field<&S::index_status>("IndexStatus"),
               Field<&S::provisioned_read_capacity_units>("ProvisionedReadCapacityUnits"),
               Field<&S::provisioned_read_capacity_auto_scaling_settings>(
                   "ProvisionedReadCapacityAutoScalingSettings"),
               Field<&S::provisioned_write_capacity_units>("ProvisionedWriteCapacityUnits"),
               Field<&S::provisioned_write_capacity_auto_scaling_settings>(
                   "ProvisionedWriteCapacityAutoScalingSettings"));

DYNALOOP_SHAPE(
    ReplicaSettingsDescription, Field<&S::region_name>("RegionName"),
    Field<&S::replica_status>("ReplicaStatus"),
    Field<&S::replica_billing_mode_summary>("ReplicaBillingModeSummary"),
    Field<&S::replica_provisioned_read_capacity_units>("ReplicaProvisionedReadCapacityUnits"),
    Field<&S::replica_provisioned_read_capacity_auto_scaling_settings>(
        "ReplicaProvisionedReadCapacityAutoScalingSettings"),
    Field<&S::replica_provisioned_write_capacity_units>("ReplicaProvisionedWriteCapacityUnits"),
    Field<&S::replica_provisioned_write_capacity_auto_scaling_settings>(
        "ReplicaProvisionedWriteCapacityAutoScalingSettings"),
    Field<&S::replica_global_secondary_index_settings>("ReplicaGlobalSecondaryIndexSettings"),
    Field<&S::replica_table_class_summary>("ReplicaTableClassSummary"));

}  // namespace dynaloop::api
