// Keys, throughput and the other parts that tables and indexes share.

#pragma once

#include "emulator/api/shape.h"

namespace dynaloop::api {

struct KeySchemaElement {
  static const Shape kShape;
  std::optional<std::string> attribute_name;
  std::optional<std::string> key_type;
};

struct AttributeDefinition {
  static const Shape kShape;
  std::optional<std::string> attribute_name;
  std::optional<std::string> attribute_type;
};

struct Projection {
  static const Shape kShape;
  std::optional<std::string> projection_type;
  std::optional<std::vector<std::string>> non_key_attributes;
};

struct ProvisionedThroughput {
  static const Shape kShape;
  std::optional<int64_t> read_capacity_units;
  std::optional<int64_t> write_capacity_units;
};

struct ProvisionedThroughputDescription {
  static const Shape kShape;
  std::optional<double> last_increase_date_time;
  std::optional<double> last_decrease_date_time;
  std::optional<int64_t> number_of_decreases_today;
  std::optional<int64_t> read_capacity_units;
  std::optional<int64_t> write_capacity_units;
};

struct OnDemandThroughput {
  static const Shape kShape;
  std::optional<int64_t> max_read_request_units;
  std::optional<int64_t> max_write_request_units;
};

struct WarmThroughput {
  static const Shape kShape;
  std::optional<int64_t> read_units_per_second;
  std::optional<int64_t> write_units_per_second;
};

struct StreamSpecification {
  static const Shape kShape;
  std::optional<bool> stream_enabled;
  std::optional<std::string> stream_view_type;
};

struct SSESpecification {
  static const Shape kShape;
  std::optional<bool> enabled;
  std::optional<std::string> sse_type;
  std::optional<std::string> kms_master_key_id;
};

struct SSEDescription {
  static const Shape kShape;
  std::optional<std::string> status;
  std::optional<std::string> sse_type;
  std::optional<std::string> kms_master_key_arn;
  std::optional<double> inaccessible_encryption_date_time;
};

struct Tag {
  static const Shape kShape;
  std::optional<std::string> key;
  std::optional<std::string> value;
};

struct BillingModeSummary {
  static const Shape kShape;
  std::optional<std::string> billing_mode;
  std::optional<double> last_update_to_pay_per_request_date_time;
};

struct TableClassSummary {
  static const Shape kShape;
  std::optional<std::string> table_class;
  std::optional<double> last_update_date_time;
};

// The model sets no maximum, for the sake of global indexes; the service does, for other keys.
inline constexpr Rules kSimpleKeySchemaRules = {.min = 1, .max = 2};

struct TimeToLiveDescription {
  static const Shape kShape;
  std::optional<std::string> time_to_live_status;
  std::optional<std::string> attribute_name;
};

}  // namespace dynaloop::api
