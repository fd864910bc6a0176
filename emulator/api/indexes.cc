#include "emulator/api/indexes.h"

#include "emulator/api/rules.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(GlobalSecondaryIndex, Field<&S::index_name>("IndexName", Required(kIndexNameRules)),
               Field<&S::key_schema>("KeySchema", Required(kKeySchemaRules)),
               Field<&S::projection>("Projection", Required()),
               Field<&S::provisioned_throughput>("ProvisionedThroughput"),
               Field<&S::on_demand_throughput>("OnDemandThroughput"),
               Field<&S::warm_throughput>("WarmThroughput"));

DYNALOOP_SHAPE(LocalSecondaryIndex, Field<&S::index_name>("IndexName", Required(kIndexNameRules)),
               Field<&S::key_schema>("KeySchema", Required(kSimpleKeySchemaRules)),
               Field<&S::projection>("Projection", Required()));

DYNALOOP_SHAPE(GlobalSecondaryIndexWarmThroughputDescription,
               Field<&S::read_units_per_second>("ReadUnitsPerSecond"),
               Field<&S::write_units_per_second>("WriteUnitsPerSecond"),
               Field<&S::status>("Status"));

DYNALOOP_SHAPE(GlobalSecondaryIndexDescription, Field<&S::index_name>("IndexName"),
               Field<&S::key_schema>("KeySchema"), Field<&S::projection>("Projection"),
               Field<&S::index_status>("IndexStatus"), Field<&S::backfilling>("Backfilling"),
               Field<&S::provisioned_throughput>("ProvisionedThroughput"),
               Field<&S::index_size_bytes>("IndexSizeBytes"), Field<&S::item_count>("ItemCount"),
               Field<&S::index_arn>("IndexArn"),
               Field<&S::on_demand_throughput>("OnDemandThroughput"),
               Field<&S::warm_throughput>("WarmThroughput"));

DYNALOOP_SHAPE(LocalSecondaryIndexDescription, Field<&S::index_name>("IndexName"),
               Field<&S::key_schema>("KeySchema"), Field<&S::projection>("Projection"),
               Field<&S::index_size_bytes>("IndexSizeBytes"), Field<&S::item_count>("ItemCount"),
               Field<&S::index_arn>("IndexArn"));

DYNALOOP_SHAPE(UpdateGlobalSecondaryIndexAction,
               Field<&S::index_name>("IndexName", Required(kIndexNameRules)),
               Field<&S::provisioned_throughput>("ProvisionedThroughput"),
               Field<&S::on_demand_throughput>("OnDemandThroughput"),
               Field<&S::warm_throughput>("WarmThroughput"));

DYNALOOP_SHAPE(CreateGlobalSecondaryIndexAction,
               Field<&S::index_name>("IndexName", Required(kIndexNameRules)),
               Field<&S::key_schema>("KeySchema", Required(kKeySchemaRules)),
               Field<&S::projection>("Projection", Required()),
               Field<&S::provisioned_throughput>("ProvisionedThroughput"),
               Field<&S::on_demand_throughput>("OnDemandThroughput"),
               Field<&S::warm_throughput>("WarmThroughput"));

DYNALOOP_SHAPE(DeleteGlobalSecondaryIndexAction,
               Field<&S::index_name>("IndexName", Required(kIndexNameRules)));

DYNALOOP_SHAPE(GlobalSecondaryIndexUpdate, Field<&S::update>("Update"), Field<&S::create>("Create"),
               Field<&S::delete_action>("Delete"));

DYNALOOP_SHAPE(VectorAttributeDefinition,
               Field<&S::attribute_name>("AttributeName", Required({.min = 1, .max = 255})));

DYNALOOP_SHAPE(SearchSchemaElement,
               Field<&S::attribute_name>("AttributeName", Required(kAttributeNameRules)),
               Field<&S::search_schema_element_type>("SearchSchemaElementType",
                                                     Required({.one_of = "HASH, INLINE_FILTER"})));

DYNALOOP_SHAPE(VectorIndex, Field<&S::index_name>("IndexName", Required(kIndexNameRules)),
               Field<&S::vector_attribute>("VectorAttribute", Required()),
               Field<&S::search_schema>("SearchSchema", kSearchSchemaRules),
               Field<&S::projection>("Projection", Required()),
               Field<&S::dimensions>("Dimensions", Required(kPositiveLongObjectRules)),
               Field<&S::distance_function>("DistanceFunction",
                                            Required(kVectorDistanceFunctionRules)));

DYNALOOP_SHAPE(VectorIndexDescription, Field<&S::index_name>("IndexName"),
               Field<&S::search_schema>("SearchSchema"), Field<&S::projection>("Projection"),
               Field<&S::vector_attribute>("VectorAttribute"), Field<&S::dimensions>("Dimensions"),
               Field<&S::distance_function>("DistanceFunction"),
               Field<&S::index_status>("IndexStatus"), Field<&S::backfilling>("Backfilling"),
               Field<&S::index_size_bytes>("IndexSizeBytes"), Field<&S::item_count>("ItemCount"),
               Field<&S::index_arn>("IndexArn"));

DYNALOOP_SHAPE(CreateVectorIndexAction,
               Field<&S::index_name>("IndexName", Required(kIndexNameRules)),
               Field<&S::vector_attribute>("VectorAttribute", Required()),
               Field<&S::search_schema>("SearchSchema", kSearchSchemaRules),
               Field<&S::projection>("Projection", Required()),
               Field<&S::dimensions>("Dimensions", Required(kPositiveLongObjectRules)),
               Field<&S::distance_function>("DistanceFunction",
                                            Required(kVectorDistanceFunctionRules)));

DYNALOOP_SHAPE(DeleteVectorIndexAction,
               Field<&S::index_name>("IndexName", Required(kIndexNameRules)));

DYNALOOP_SHAPE(VectorIndexUpdate, Field<&S::create>("Create"), Field<&S::delete_action>("Delete"));

}  // namespace dynaloop::api
