// What enabling and disabling a Kinesis destination share.

#pragma once

#include "emulator/api/shape.h"

namespace dynaloop::api {

struct EnableKinesisStreamingConfiguration {
  static const Shape kShape;
  std::optional<std::string> approximate_creation_date_time_precision;
};

struct KinesisStreamingDestinationInput {
  static const Shape kShape;
  std::optional<std::string> table_name;
  std::optional<std::string> stream_arn;
  std::optional<EnableKinesisStreamingConfiguration> enable_kinesis_streaming_configuration;
};

struct KinesisStreamingDestinationOutput {
  static const Shape kShape;
  std::optional<std::string> table_name;
  std::optional<std::string> stream_arn;
  std::optional<std::string> destination_status;
  std::optional<EnableKinesisStreamingConfiguration> enable_kinesis_streaming_configuration;
};

}  // namespace dynaloop::api
