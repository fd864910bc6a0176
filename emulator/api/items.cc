#include "emulator/api/items.h"

#include "emulator/api/rules.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(ExpectedAttributeValue, Field<&S::value>("Value"), Field<&S::exists>("Exists"),
               Field<&S::comparison_operator>("ComparisonOperator", kComparisonOperatorRules),
               Field<&S::attribute_value_list>("AttributeValueList"));

DYNALOOP_SHAPE(AttributeValueUpdate, Field<&S::value>("Value"),
               Field<&S::action>("Action", {.one_of = "ADD, PUT, DELETE"}));

DYNALOOP_SHAPE(Condition, Field<&S::attribute_value_list>("AttributeValueList"),
               Field<&S::comparison_operator>("ComparisonOperator",
                                              Required(kComparisonOperatorRules)));

DYNALOOP_SHAPE(KeysAndAttributes,
               Field<&S::keys>("Keys", Required({.min = 1, .max = 100, .element = &kKeyRules})),
               Field<&S::attributes_to_get>("AttributesToGet", kAttributeNameListRules),
               Field<&S::consistent_read>("ConsistentRead"),
               Field<&S::projection_expression>("ProjectionExpression"),
               Field<&S::expression_attribute_names>("ExpressionAttributeNames",
                                                     kExpressionAttributeNameMapRules));

DYNALOOP_SHAPE(ItemResponse, Field<&S::item>("Item"));

}  // namespace dynaloop::api
