// From the parameters of a write, as sent, to a Write: all that is checked before a table is looked
// up.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emulator/api/capacity.h"
#include "emulator/api/items.h"
#include "emulator/context.h"
#include "emulator/items/values.h"
#include "emulator/items/write.h"
#include "emulator/status.h"

namespace dynaloop::emulator {

// Views one request or action. What it does not have is null.
struct WriteParameters {
  // `attributes` is the request's Item or Key.
  template <class Input>
  static WriteParameters Of(WriteKind kind, const Input& input,
                            const std::optional<api::SentMap>& attributes) {
    WriteParameters parameters{kind,
                               *input.table_name,
                               *attributes,
                               input.condition_expression,
                               input.expression_attribute_names,
                               input.expression_attribute_values,
                               input.return_values_on_condition_check_failure};
    if constexpr (requires { input.update_expression; })
      parameters.update = &input.update_expression;
    if constexpr (requires { input.attribute_updates; })
      parameters.attribute_updates = &input.attribute_updates;
    if constexpr (requires { input.expected; }) {
      parameters.expected = &input.expected;
      parameters.conditional_operator = &input.conditional_operator;
      parameters.return_values = &input.return_values;
    }
    return parameters;
  }

  WriteKind kind;
  const std::string& table_name;
  const api::SentMap& attributes;
  const std::optional<std::string>& condition;
  const std::optional<api::Map<std::string>>& names;
  const std::optional<api::SentMap>& values;
  const std::optional<std::string>& return_values_on_failure;
  const std::optional<std::string>* update = nullptr;
  const std::optional<api::Map<api::AttributeValueUpdate>>* attribute_updates = nullptr;
  const std::optional<api::Map<api::ExpectedAttributeValue>>* expected = nullptr;
  const std::optional<std::string>* conditional_operator = nullptr;
  const std::optional<std::string>* return_values = nullptr;
};

// One action of a transaction.
Status ReadAction(Context& context, const WriteParameters& parameters, Write& write);

// A put is refused for its size before its table is looked up.
Status CheckPutSize(const Write& write);

// Reads, plans and commits PutItem, UpdateItem or DeleteItem. Returns its collection's metrics, if
// `want_metrics`.
Result<std::optional<api::ItemCollectionMetrics>> RunSingleWrite(Context& context,
                                                                 const WriteParameters& parameters,
                                                                 bool want_metrics, Write& write);

// The same, with the reply that the three share. `Attributes` is the old item, if that was asked
// for.
template <class Output, class Input>
Result<Output> WriteOneItem(Context& context, WriteKind kind, const Input& input,
                            const std::optional<api::SentMap>& attributes, Write& write) {
  context.meter().Request(input.return_consumed_capacity);
  Output output;
  ASSIGN_OR_RETURN(output.item_collection_metrics,
                   RunSingleWrite(context, WriteParameters::Of(kind, input, attributes),
                                  input.return_item_collection_metrics == "SIZE", write));
  if (input.return_values == "ALL_OLD") output.attributes = write.before;
  output.consumed_capacity = context.meter().ReportOne();
  return output;
}

// ItemCollectionMetrics of a batch or transaction, one for each collection, if `mode` asks for
// them.
std::optional<api::Map<std::vector<api::ItemCollectionMetrics>>> MetricsByTable(
    const std::optional<std::string>& mode, std::span<const Write> writes);

}  // namespace dynaloop::emulator
