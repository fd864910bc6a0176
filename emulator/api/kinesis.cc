#include "emulator/api/kinesis.h"

#include "emulator/api/rules.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(EnableKinesisStreamingConfiguration,
               Field<&S::approximate_creation_date_time_precision>(
                   "ApproximateCreationDateTimePrecision",
                   kApproximateCreationDateTimePrecisionRules));

DYNALOOP_SHAPE(
    KinesisStreamingDestinationInput, Field<&S::table_name>("TableName", Required(kTableArnRules)),
    Field<&S::stream_arn>("StreamArn", Required(kStreamArnRules)),
    Field<&S::enable_kinesis_streaming_configuration>("EnableKinesisStreamingConfiguration"));

DYNALOOP_SHAPE(
    KinesisStreamingDestinationOutput, Field<&S::table_name>("TableName"),
    Field<&S::stream_arn>("StreamArn"), Field<&S::destination_status>("DestinationStatus"),
    Field<&S::enable_kinesis_streaming_configuration>("EnableKinesisStreamingConfiguration"));

}  // namespace dynaloop::api
