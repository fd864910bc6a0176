// Replica auto scaling.

#pragma once

#include "emulator/api/shape.h"

namespace dynaloop::api {

struct AutoScalingTargetTrackingScalingPolicyConfigurationDescription {
  static const Shape kShape;
  std::optional<bool> disable_scale_in;
  std::optional<int64_t> scale_in_cooldown;
  std::optional<int64_t> scale_out_cooldown;
  std::optional<double> target_value;
};

struct AutoScalingPolicyDescription {
  static const Shape kShape;
  std::optional<std::string> policy_name;
  std::optional<AutoScalingTargetTrackingScalingPolicyConfigurationDescription>
      target_tracking_scaling_policy_configuration;
};

struct AutoScalingSettingsDescription {
  static const Shape kShape;
  std::optional<int64_t> minimum_units;
  std::optional<int64_t> maximum_units;
  std::optional<bool> auto_scaling_disabled;
  std::optional<std::string> auto_scaling_role_arn;
  std::optional<std::vector<AutoScalingPolicyDescription>> scaling_policies;
};

struct ReplicaGlobalSecondaryIndexAutoScalingDescription {
  static const Shape kShape;
  std::optional<std::string> index_name;
  std::optional<std::string> index_status;
  std::optional<AutoScalingSettingsDescription> provisioned_read_capacity_auto_scaling_settings;
  std::optional<AutoScalingSettingsDescription> provisioned_write_capacity_auto_scaling_settings;
};

struct ReplicaAutoScalingDescription {
  static const Shape kShape;
  std::optional<std::string> region_name;
  std::optional<std::vector<ReplicaGlobalSecondaryIndexAutoScalingDescription>>
      global_secondary_indexes;
  std::optional<AutoScalingSettingsDescription>
      replica_provisioned_read_capacity_auto_scaling_settings;
  std::optional<AutoScalingSettingsDescription>
      replica_provisioned_write_capacity_auto_scaling_settings;
  std::optional<std::string> replica_status;
};

struct TableAutoScalingDescription {
  static const Shape kShape;
  std::optional<std::string> table_name;
  std::optional<std::string> table_status;
  std::optional<std::vector<ReplicaAutoScalingDescription>> replicas;
};

struct AutoScalingTargetTrackingScalingPolicyConfigurationUpdate {
  static const Shape kShape;
  std::optional<bool> disable_scale_in;
  std::optional<int64_t> scale_in_cooldown;
  std::optional<int64_t> scale_out_cooldown;
  std::optional<double> target_value;
};

struct AutoScalingPolicyUpdate {
  static const Shape kShape;
  std::optional<std::string> policy_name;
  std::optional<AutoScalingTargetTrackingScalingPolicyConfigurationUpdate>
      target_tracking_scaling_policy_configuration;
};

struct AutoScalingSettingsUpdate {
  static const Shape kShape;
  std::optional<int64_t> minimum_units;
  std::optional<int64_t> maximum_units;
  std::optional<bool> auto_scaling_disabled;
  std::optional<std::string> auto_scaling_role_arn;
  std::optional<AutoScalingPolicyUpdate> scaling_policy_update;
};

}  // namespace dynaloop::api
