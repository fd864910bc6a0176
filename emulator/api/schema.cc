#include "emulator/api/schema.h"

#include "emulator/api/rules.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(KeySchemaElement,
               Field<&S::attribute_name>("AttributeName", Required(kKeySchemaAttributeNameRules)),
               Field<&S::key_type>("KeyType", Required({.one_of = "HASH, RANGE"})));

DYNALOOP_SHAPE(AttributeDefinition,
               Field<&S::attribute_name>("AttributeName", Required(kKeySchemaAttributeNameRules)),
               Field<&S::attribute_type>("AttributeType", Required({.one_of = "B, N, S"})));

DYNALOOP_SHAPE(
    Projection, Field<&S::projection_type>("ProjectionType", {.one_of = "ALL, INCLUDE, KEYS_ONLY"}),
    Field<&S::non_key_attributes>("NonKeyAttributes",
                                  {.min = 1, .max = 20, .element = &kNonKeyAttributeNameRules}));

DYNALOOP_SHAPE(ProvisionedThroughput,
               Field<&S::write_capacity_units>("WriteCapacityUnits",
                                               Required(kPositiveLongObjectRules)),
               Field<&S::read_capacity_units>("ReadCapacityUnits",
                                              Required(kPositiveLongObjectRules)));

DYNALOOP_SHAPE(ProvisionedThroughputDescription,
               Field<&S::last_increase_date_time>("LastIncreaseDateTime"),
               Field<&S::last_decrease_date_time>("LastDecreaseDateTime"),
               Field<&S::number_of_decreases_today>("NumberOfDecreasesToday"),
               Field<&S::read_capacity_units>("ReadCapacityUnits"),
               Field<&S::write_capacity_units>("WriteCapacityUnits"));

DYNALOOP_SHAPE(OnDemandThroughput,
               Field<&S::max_read_request_units>("MaxReadRequestUnits", kLongObjectRules),
               Field<&S::max_write_request_units>("MaxWriteRequestUnits", kLongObjectRules));

DYNALOOP_SHAPE(WarmThroughput,
               Field<&S::read_units_per_second>("ReadUnitsPerSecond", kLongObjectRules),
               Field<&S::write_units_per_second>("WriteUnitsPerSecond", kLongObjectRules));

DYNALOOP_SHAPE(
    StreamSpecification, Field<&S::stream_enabled>("StreamEnabled", Required()),
    Field<&S::stream_view_type>("StreamViewType",
                                {.one_of = "NEW_IMAGE, OLD_IMAGE, NEW_AND_OLD_IMAGES, KEYS_ONLY"}));

DYNALOOP_SHAPE(SSESpecification, Field<&S::enabled>("Enabled"),
               Field<&S::sse_type>("SSEType", {.one_of = "AES256, KMS"}),
               Field<&S::kms_master_key_id>("KMSMasterKeyId"));

DYNALOOP_SHAPE(SSEDescription, Field<&S::status>("Status"), Field<&S::sse_type>("SSEType"),
               Field<&S::kms_master_key_arn>("KMSMasterKeyArn"),
               Field<&S::inaccessible_encryption_date_time>("InaccessibleEncryptionDateTime"));

// AWS checks a tag in words of its own, not by the model's rules.
DYNALOOP_SHAPE(Tag, Field<&S::key>("Key"), Field<&S::value>("Value"));

DYNALOOP_SHAPE(
    BillingModeSummary, Field<&S::billing_mode>("BillingMode"),
    Field<&S::last_update_to_pay_per_request_date_time>("LastUpdateToPayPerRequestDateTime"));

DYNALOOP_SHAPE(TableClassSummary, Field<&S::table_class>("TableClass"),
               Field<&S::last_update_date_time>("LastUpdateDateTime"));

DYNALOOP_SHAPE(TimeToLiveDescription, Field<&S::time_to_live_status>("TimeToLiveStatus"),
               Field<&S::attribute_name>("AttributeName"));

}  // namespace dynaloop::api
