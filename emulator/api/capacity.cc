#include "emulator/api/capacity.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(Capacity, Field<&S::read_capacity_units>("ReadCapacityUnits"),
               Field<&S::write_capacity_units>("WriteCapacityUnits"),
               Field<&S::capacity_units>("CapacityUnits"));

DYNALOOP_SHAPE(VectorCapacity, Field<&S::vector_search_request_bytes>("VectorSearchRequestBytes"),
               Field<&S::vector_write_request_bytes>("VectorWriteRequestBytes"));

DYNALOOP_SHAPE(ConsumedCapacity, Field<&S::table_name>("TableName"),
               Field<&S::capacity_units>("CapacityUnits"),
               Field<&S::read_capacity_units>("ReadCapacityUnits"),
               Field<&S::write_capacity_units>("WriteCapacityUnits"), Field<&S::table>("Table"),
               Field<&S::local_secondary_indexes>("LocalSecondaryIndexes"),
               Field<&S::global_secondary_indexes>("GlobalSecondaryIndexes"),
               Field<&S::vector_indexes>("VectorIndexes"));

DYNALOOP_SHAPE(ItemCollectionMetrics, Field<&S::item_collection_key>("ItemCollectionKey"),
               Field<&S::size_estimate_range_gb>("SizeEstimateRangeGB"));

}  // namespace dynaloop::api
