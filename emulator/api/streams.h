// The shards and records of a stream.

#pragma once

#include "emulator/api/shape.h"

namespace dynaloop::api {

struct SequenceNumberRange {
  static const Shape kShape;
  std::optional<std::string> starting_sequence_number;
  std::optional<std::string> ending_sequence_number;
};

struct Shard {
  static const Shape kShape;
  std::optional<std::string> shard_id;
  std::optional<SequenceNumberRange> sequence_number_range;
  std::optional<std::string> parent_shard_id;
};

struct GetShardIteratorInput {
  static const Shape kShape;
  std::optional<std::string> stream_arn;
  std::optional<std::string> shard_id;
  std::optional<std::string> shard_iterator_type;
  std::optional<std::string> sequence_number;
  std::optional<double> timestamp;
};

struct StreamRecord {
  static const Shape kShape;
  std::optional<double> approximate_creation_date_time;
  storage::Item keys;
  storage::Item new_image;
  storage::Item old_image;
  std::optional<std::string> sequence_number;
  std::optional<int64_t> size_bytes;
  std::optional<std::string> stream_view_type;
};

struct Identity {
  static const Shape kShape;
  std::optional<std::string> principal_id;
  std::optional<std::string> type;
};

struct Record {
  static const Shape kShape;
  std::optional<std::string> event_id;
  std::optional<std::string> event_name;
  std::optional<std::string> event_version;
  std::optional<std::string> event_source;
  std::optional<std::string> aws_region;
  std::optional<StreamRecord> dynamodb;
  std::optional<Identity> user_identity;
};

struct GetRecordsOutput {
  static const Shape kShape;
  std::optional<std::vector<Record>> records;
  std::optional<std::string> next_shard_iterator;
};

}  // namespace dynaloop::api
