// The descriptions of global tables of version 2017.11.29.

#pragma once

#include "emulator/api/auto_scaling.h"
#include "emulator/api/replicas.h"
#include "emulator/api/schema.h"
#include "emulator/api/shape.h"

namespace dynaloop::api {

struct Replica {
  static const Shape kShape;
  std::optional<std::string> region_name;
};

struct GlobalTableDescription {
  static const Shape kShape;
  std::optional<std::vector<ReplicaDescription>> replication_group;
  std::optional<std::string> global_table_arn;
  std::optional<double> creation_date_time;
  std::optional<std::string> global_table_status;
  std::optional<std::string> global_table_name;
};

struct ReplicaGlobalSecondaryIndexSettingsDescription {
  static const Shape kShape;
  std::optional<std::string> index_name;
  std::optional<std::string> index_status;
  std::optional<int64_t> provisioned_read_capacity_units;
  std::optional<AutoScalingSettingsDescription> provisioned_read_capacity_auto_scaling_settings;
  std::optional<int64_t> provisioned_write_capacity_units;
  std::optional<AutoScalingSettingsDescription> provisioned_write_capacity_auto_scaling_settings;
};

struct ReplicaSettingsDescription {
  static const Shape kShape;
  std::optional<std::string> region_name;
  std::optional<std::string> replica_status;
  std::optional<BillingModeSummary> replica_billing_mode_summary;
  std::optional<int64_t> replica_provisioned_read_capacity_units;
  std::optional<AutoScalingSettingsDescription>
      replica_provisioned_read_capacity_auto_scaling_settings;
  std::optional<int64_t> replica_provisioned_write_capacity_units;
  std::optional<AutoScalingSettingsDescription>
      replica_provisioned_write_capacity_auto_scaling_settings;
  std::optional<std::vector<ReplicaGlobalSecondaryIndexSettingsDescription>>
      replica_global_secondary_index_settings;
  std::optional<TableClassSummary> replica_table_class_summary;
};

}  // namespace dynaloop::api
