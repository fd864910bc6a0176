#include "emulator/api/auto_scaling.h"

#include "emulator/api/rules.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(AutoScalingTargetTrackingScalingPolicyConfigurationDescription,
               Field<&S::disable_scale_in>("DisableScaleIn"),
               Field<&S::scale_in_cooldown>("ScaleInCooldown"),
               Field<&S::scale_out_cooldown>("ScaleOutCooldown"),
               Field<&S::target_value>("TargetValue"));

DYNALOOP_SHAPE(AutoScalingPolicyDescription, Field<&S::policy_name>("PolicyName"),
               Field<&S::target_tracking_scaling_policy_configuration>(
                   "TargetTrackingScalingPolicyConfiguration"));

DYNALOOP_SHAPE(AutoScalingSettingsDescription, Field<&S::minimum_units>("MinimumUnits"),
               Field<&S::maximum_units>("MaximumUnits"),
               Field<&S::auto_scaling_disabled>("AutoScalingDisabled"),
               Field<&S::auto_scaling_role_arn>("AutoScalingRoleArn"),
               Field<&S::scaling_policies>("ScalingPolicies"));

DYNALOOP_SHAPE(ReplicaGlobalSecondaryIndexAutoScalingDescription,
               Field<&S::index_name>("IndexName"), Field<&S::index_status>("IndexStatus"),
               Field<&S::provisioned_read_capacity_auto_scaling_settings>(
                   "ProvisionedReadCapacityAutoScalingSettings"),
               Field<&S::provisioned_write_capacity_auto_scaling_settings>(
                   "ProvisionedWriteCapacityAutoScalingSettings"));

DYNALOOP_SHAPE(ReplicaAutoScalingDescription, Field<&S::region_name>("RegionName"),
               Field<&S::global_secondary_indexes>("GlobalSecondaryIndexes"),
               Field<&S::replica_provisioned_read_capacity_auto_scaling_settings>(
                   "ReplicaProvisionedReadCapacityAutoScalingSettings"),
               Field<&S::replica_provisioned_write_capacity_auto_scaling_settings>(
                   "ReplicaProvisionedWriteCapacityAutoScalingSettings"),
               Field<&S::replica_status>("ReplicaStatus"));

DYNALOOP_SHAPE(TableAutoScalingDescription, Field<&S::table_name>("TableName"),
               Field<&S::table_status>("TableStatus"), Field<&S::replicas>("Replicas"));

DYNALOOP_SHAPE(AutoScalingTargetTrackingScalingPolicyConfigurationUpdate,
               Field<&S::disable_scale_in>("DisableScaleIn"),
               Field<&S::scale_in_cooldown>("ScaleInCooldown"),
               Field<&S::scale_out_cooldown>("ScaleOutCooldown"),
               Field<&S::target_value>("TargetValue", Required()));

DYNALOOP_SHAPE(AutoScalingPolicyUpdate,
               Field<&S::policy_name>("PolicyName",
                                      {.min = 1, .max = 256, .pattern = &kPrintablePattern}),
               Field<&S::target_tracking_scaling_policy_configuration>(
                   "TargetTrackingScalingPolicyConfiguration", Required()));

DYNALOOP_SHAPE(AutoScalingSettingsUpdate,
               Field<&S::minimum_units>("MinimumUnits", kPositiveLongObjectRules),
               Field<&S::maximum_units>("MaximumUnits", kPositiveLongObjectRules),
               Field<&S::auto_scaling_disabled>("AutoScalingDisabled"),
               Field<&S::auto_scaling_role_arn>(
                   "AutoScalingRoleArn", {.min = 1, .max = 1600, .pattern = &kXmlTextPattern}),
               Field<&S::scaling_policy_update>("ScalingPolicyUpdate"));

}  // namespace dynaloop::api
