// The constraints that several members share, named as the service model names them.

#pragma once

#include "emulator/api/patterns.h"
#include "emulator/api/shape.h"

namespace dynaloop::api {

inline constexpr Rules kTableArnRules = {.min = 1, .max = 1024, .table = true};
inline constexpr Rules kAttributeNameRules = {.max = 65535};
inline constexpr Rules kKeyRules = {.key = &kAttributeNameRules};
inline constexpr Rules kAttributeNameListRules = {.min = 1, .element = &kAttributeNameRules};
inline constexpr Rules kReturnConsumedCapacityRules = {.one_of = "INDEXES, TOTAL, NONE"};
inline constexpr Rules kExpressionAttributeNameMapRules = {.element = &kAttributeNameRules};
inline constexpr Rules kComparisonOperatorRules = {
    .one_of =
        "IN, NULL, BETWEEN, LT, NOT_CONTAINS, EQ, GT, NOT_NULL, NE, LE, "
        "BEGINS_WITH, GE, CONTAINS"};
inline constexpr Rules kPutItemInputAttributeMapRules = {.key = &kAttributeNameRules};
inline constexpr Rules kExpectedAttributeMapRules = {.key = &kAttributeNameRules};
inline constexpr Rules kReturnValueRules = {.one_of =
                                                "ALL_NEW, UPDATED_OLD, ALL_OLD, NONE, UPDATED_NEW"};
inline constexpr Rules kReturnItemCollectionMetricsRules = {.one_of = "SIZE, NONE"};
inline constexpr Rules kConditionalOperatorRules = {.one_of = "OR, AND"};
inline constexpr Rules kReturnValuesOnConditionCheckFailureRules = {.one_of = "ALL_OLD, NONE"};
inline constexpr Rules kIndexNameRules = {.min = 3, .max = 255, .pattern = &kNamePattern};
inline constexpr Rules kSelectRules = {
    .one_of = "SPECIFIC_ATTRIBUTES, COUNT, ALL_ATTRIBUTES, ALL_PROJECTED_ATTRIBUTES"};
inline constexpr Rules kPositiveIntegerObjectRules = {.min = 1};
inline constexpr Rules kFilterConditionMapRules = {.key = &kAttributeNameRules};
inline constexpr Rules kWriteRequestsRules = {.min = 1, .max = 25};
inline constexpr Rules kClientRequestTokenRules = {.min = 1, .max = 36};
inline constexpr Rules kPartiQLStatementRules = {.min = 1, .max = 8192};
inline constexpr Rules kPreparedStatementParametersRules = {.min = 1};
inline constexpr Rules kKeySchemaAttributeNameRules = {.min = 1, .max = 255};
inline constexpr Rules kNonKeyAttributeNameRules = {.min = 1, .max = 255};
inline constexpr Rules kLongObjectRules = {.is_long = true};
inline constexpr Rules kPositiveLongObjectRules = {.min = 1, .is_long = true};
inline constexpr Rules kKeySchemaRules = {.min = 1};
inline constexpr Rules kSearchSchemaRules = {.min = 1};
inline constexpr Rules kVectorDistanceFunctionRules = {.one_of = "COSINE, DOT_PRODUCT, EUCLIDEAN"};
inline constexpr Rules kReplicaGlobalSecondaryIndexListRules = {.min = 1};
inline constexpr Rules kTableClassRules = {.one_of = "STANDARD, STANDARD_INFREQUENT_ACCESS"};
inline constexpr Rules kBillingModeRules = {.one_of = "PROVISIONED, PAY_PER_REQUEST"};
inline constexpr Rules kGlobalTableSettingsReplicationModeRules = {
    .one_of = "ENABLED, DISABLED, ENABLED_WITH_OVERRIDES"};
inline constexpr Rules kTableNameRules = {.min = 3, .max = 255, .pattern = &kNamePattern};
inline constexpr Rules kResourceArnStringRules = {.min = 1, .max = 1283};
inline constexpr Rules kStreamArnRules = {.min = 37, .max = 1024};
inline constexpr Rules kShardIdRules = {.min = 28, .max = 65};
inline constexpr Rules kBackupArnRules = {.min = 37, .max = 1024};
inline constexpr Rules kClientTokenRules = {.pattern = &kClientTokenPattern};
inline constexpr Rules kS3BucketRules = {.max = 255, .pattern = &kBucketPattern};
inline constexpr Rules kS3BucketOwnerRules = {.pattern = &kAccountPattern};
inline constexpr Rules kS3PrefixRules = {.max = 1024};
inline constexpr Rules kCsvHeaderRules = {.min = 1, .max = 65536, .pattern = &kCsvHeaderPattern};
inline constexpr Rules kPolicyRevisionIdRules = {.min = 1, .max = 255};
inline constexpr Rules kApproximateCreationDateTimePrecisionRules = {
    .one_of = "MILLISECOND, MICROSECOND"};

}  // namespace dynaloop::api
