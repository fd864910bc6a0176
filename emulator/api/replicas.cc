#include "emulator/api/replicas.h"

#include "emulator/api/rules.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(ProvisionedThroughputOverride,
               Field<&S::read_capacity_units>("ReadCapacityUnits", kPositiveLongObjectRules));

DYNALOOP_SHAPE(OnDemandThroughputOverride,
               Field<&S::max_read_request_units>("MaxReadRequestUnits", kLongObjectRules));

DYNALOOP_SHAPE(TableWarmThroughputDescription,
               Field<&S::read_units_per_second>("ReadUnitsPerSecond"),
               Field<&S::write_units_per_second>("WriteUnitsPerSecond"),
               Field<&S::status>("Status"));

DYNALOOP_SHAPE(ReplicaGlobalSecondaryIndexDescription, Field<&S::index_name>("IndexName"),
               Field<&S::provisioned_throughput_override>("ProvisionedThroughputOverride"),
               Field<&S::on_demand_throughput_override>("OnDemandThroughputOverride"),
               Field<&S::warm_throughput>("WarmThroughput"));

DYNALOOP_SHAPE(
    ReplicaDescription, Field<&S::region_name>("RegionName"),
    Field<&S::replica_status>("ReplicaStatus"), Field<&S::replica_arn>("ReplicaArn"),
    Field<&S::replica_status_description>("ReplicaStatusDescription"),
    Field<&S::replica_status_percent_progress>("ReplicaStatusPercentProgress"),
    Field<&S::kms_master_key_id>("KMSMasterKeyId"),
    Field<&S::provisioned_throughput_override>("ProvisionedThroughputOverride"),
    Field<&S::on_demand_throughput_override>("OnDemandThroughputOverride"),
    Field<&S::warm_throughput>("WarmThroughput"),
    Field<&S::global_secondary_indexes>("GlobalSecondaryIndexes"),
    Field<&S::replica_inaccessible_date_time>("ReplicaInaccessibleDateTime"),
    Field<&S::replica_table_class_summary>("ReplicaTableClassSummary"),
    Field<&S::global_table_settings_replication_mode>("GlobalTableSettingsReplicationMode"));

DYNALOOP_SHAPE(ReplicaGlobalSecondaryIndex,
               Field<&S::index_name>("IndexName", Required(kIndexNameRules)),
               Field<&S::provisioned_throughput_override>("ProvisionedThroughputOverride"),
               Field<&S::on_demand_throughput_override>("OnDemandThroughputOverride"));

DYNALOOP_SHAPE(CreateReplicationGroupMemberAction, Field<&S::region_name>("RegionName", Required()),
               Field<&S::kms_master_key_id>("KMSMasterKeyId"),
               Field<&S::provisioned_throughput_override>("ProvisionedThroughputOverride"),
               Field<&S::on_demand_throughput_override>("OnDemandThroughputOverride"),
               Field<&S::global_secondary_indexes>("GlobalSecondaryIndexes",
                                                   kReplicaGlobalSecondaryIndexListRules),
               Field<&S::table_class_override>("TableClassOverride", kTableClassRules));

DYNALOOP_SHAPE(UpdateReplicationGroupMemberAction, Field<&S::region_name>("RegionName", Required()),
               Field<&S::kms_master_key_id>("KMSMasterKeyId"),
               Field<&S::provisioned_throughput_override>("ProvisionedThroughputOverride"),
               Field<&S::on_demand_throughput_override>("OnDemandThroughputOverride"),
               Field<&S::global_secondary_indexes>("GlobalSecondaryIndexes",
                                                   kReplicaGlobalSecondaryIndexListRules),
               Field<&S::table_class_override>("TableClassOverride", kTableClassRules));

DYNALOOP_SHAPE(DeleteReplicationGroupMemberAction,
               Field<&S::region_name>("RegionName", Required()));

DYNALOOP_SHAPE(DisassociateReplicationGroupMemberAction,
               Field<&S::region_name>("RegionName", Required()),
               Field<&S::disassociation_mode>("DisassociationMode",
                                              Required({.one_of = "WAIT_FOR_REPLICATION"})));

DYNALOOP_SHAPE(ReplicationGroupUpdate, Field<&S::create>("Create"), Field<&S::update>("Update"),
               Field<&S::delete_action>("Delete"), Field<&S::disassociate>("Disassociate"));

DYNALOOP_SHAPE(CreateGlobalTableWitnessGroupMemberAction,
               Field<&S::region_name>("RegionName", Required()));

DYNALOOP_SHAPE(DeleteGlobalTableWitnessGroupMemberAction,
               Field<&S::region_name>("RegionName", Required()));

DYNALOOP_SHAPE(GlobalTableWitnessGroupUpdate, Field<&S::create>("Create"),
               Field<&S::delete_action>("Delete"));

DYNALOOP_SHAPE(GlobalTableWitnessDescription, Field<&S::region_name>("RegionName"),
               Field<&S::witness_status>("WitnessStatus"));

}  // namespace dynaloop::api
