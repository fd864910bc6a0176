#include "emulator/api/streams.h"

#include "emulator/api/rules.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(SequenceNumberRange, Field<&S::starting_sequence_number>("StartingSequenceNumber"),
               Field<&S::ending_sequence_number>("EndingSequenceNumber"));

DYNALOOP_SHAPE(Shard, Field<&S::shard_id>("ShardId"),
               Field<&S::sequence_number_range>("SequenceNumberRange"),
               Field<&S::parent_shard_id>("ParentShardId"));

DYNALOOP_SHAPE(
    GetShardIteratorInput, Field<&S::stream_arn>("StreamArn", Required(kStreamArnRules)),
    Field<&S::shard_id>("ShardId", Required(kShardIdRules)),
    Field<&S::shard_iterator_type>(
        "ShardIteratorType",
        Required(
            {.one_of =
                 "TRIM_HORIZON, LATEST, AT_SEQUENCE_NUMBER, AFTER_SEQUENCE_NUMBER, AT_TIMESTAMP"})),
    Field<&S::sequence_number>("SequenceNumber", {.min = 21, .max = 40}),
    Field<&S::timestamp>("Timestamp"));

DYNALOOP_SHAPE(StreamRecord,
               Field<&S::approximate_creation_date_time>("ApproximateCreationDateTime"),
               Field<&S::keys>("Keys"), Field<&S::new_image>("NewImage"),
               Field<&S::old_image>("OldImage"), Field<&S::sequence_number>("SequenceNumber"),
               Field<&S::size_bytes>("SizeBytes"), Field<&S::stream_view_type>("StreamViewType"));

DYNALOOP_SHAPE(Identity, Field<&S::principal_id>("PrincipalId"), Field<&S::type>("Type"));

DYNALOOP_SHAPE(Record, Field<&S::event_id>("eventID"), Field<&S::event_name>("eventName"),
               Field<&S::event_version>("eventVersion"), Field<&S::event_source>("eventSource"),
               Field<&S::aws_region>("awsRegion"), Field<&S::dynamodb>("dynamodb"),
               Field<&S::user_identity>("userIdentity"));

DYNALOOP_SHAPE(GetRecordsOutput, Field<&S::records>("Records"),
               Field<&S::next_shard_iterator>("NextShardIterator"));

}  // namespace dynaloop::api
