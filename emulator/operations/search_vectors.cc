#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "emulator/api/capacity.h"
#include "emulator/api/rules.h"
#include "emulator/features/vectors/condition.h"
#include "emulator/features/vectors/search.h"
#include "emulator/items/bindings.h"
#include "emulator/items/source.h"
#include "emulator/request/capacity.h"
#include "emulator/request/operation.h"
#include "emulator/schema/lookup.h"
#include "emulator/schema/settings.h"
#include "emulator/schema/transitions.h"
#include "emulator/wording/expressions.h"
#include "emulator/wording/tables.h"
#include "emulator/wording/vectors.h"
#include "storage/vector.h"

namespace dynaloop::api {

struct SearchVectorsInput {
  static const Shape kShape;
  std::optional<std::string> table_name;
  std::optional<std::string> index_name;
  std::optional<std::string> return_consumed_capacity;
  std::optional<Map<std::string>> expression_attribute_names;
  std::optional<SentMap> expression_attribute_values;
  std::optional<std::string> projection_expression;
  std::optional<std::vector<SentValue>> search_vector;
  std::optional<std::string> search_condition_expression;
  std::optional<int64_t> top_k;
};
DYNALOOP_SHAPE(SearchVectorsInput, Field<&S::table_name>("TableName", Required(kTableArnRules)),
               Field<&S::index_name>("IndexName", Required(kIndexNameRules)),
               Field<&S::return_consumed_capacity>("ReturnConsumedCapacity",
                                                   kReturnConsumedCapacityRules),
               Field<&S::expression_attribute_names>("ExpressionAttributeNames",
                                                     kExpressionAttributeNameMapRules),
               Field<&S::expression_attribute_values>("ExpressionAttributeValues"),
               Field<&S::projection_expression>("ProjectionExpression"),
               Field<&S::search_vector>("SearchVector", Required({.min = 1, .max = 4096})),
               Field<&S::search_condition_expression>("SearchConditionExpression"),
               Field<&S::top_k>("TopK", Required({.min = 1})));

struct SearchResultItem {
  static const Shape kShape;
  storage::Item item;
  std::optional<double> score;
};
DYNALOOP_SHAPE(SearchResultItem, Field<&S::item>("Item"), Field<&S::score>("Score"));

struct SearchVectorsOutput {
  static const Shape kShape;
  std::optional<VectorCapacity> consumed_capacity;
  std::optional<std::vector<SearchResultItem>> search_results;
};
DYNALOOP_SHAPE(SearchVectorsOutput, Field<&S::consumed_capacity>("ConsumedCapacity"),
               Field<&S::search_results>("SearchResults"));

}  // namespace dynaloop::api

namespace dynaloop::emulator {
namespace {

constexpr int64_t kMaxTopK = 100;

Status BindSearch(const Context& context, const api::SearchVectorsInput& input,
                  Expression& projection, Expression& condition) {
  Bindings bindings(context, input.expression_attribute_names, &input.expression_attribute_values);
  RETURN_IF_ERROR(bindings.Check(input.projection_expression || input.search_condition_expression,
                                 Validator::kCurrent));
  RETURN_IF_ERROR(
      bindings.Bind(ExpressionKind::kProjection, input.projection_expression, projection));
  RETURN_IF_ERROR(bindings.Bind(ExpressionKind::kSearchCondition, input.search_condition_expression,
                                condition));
  RETURN_IF_ERROR(
      Reword(CheckSearchForm(condition), wording::kInvalidExpression, "SearchConditionExpression"));
  return bindings.CheckAllUsed();
}

Result<std::vector<float>> ReadSearchVector(const std::vector<api::SentValue>& sent) {
  std::vector<float> query;
  storage::OwnedValue number(storage::Type::kNumber, {});
  for (const api::SentValue& element : sent) {
    if (element.type != storage::Type::kNumber ||
        storage::ParseNumber(element.payload, number.payload) != storage::NumberFault::kNone ||
        !FitsFloat(number.view())) {
      return Invalid(wording::kSearchVectorInvalid);
    }
    query.push_back(NearestFloat(number.view()));
  }
  return query;
}

Result<const storage::Index*> FindVectorIndex(const ReadContext& context,
                                              const storage::Table& table,
                                              const std::string& name) {
  const storage::Index* index = table.FindIndex(name);
  const std::optional<bool> backfilling =
      Progress(SettingsOf(table), context.now()).Backfilling(name);
  if (index == nullptr || index->layout->kind != storage::IndexKind::kVector ||
      backfilling == false) {
    return Invalid(wording::kServingIndexNotFound, name);
  }
  if (backfilling == true) return Invalid(wording::kSearchWhileBackfilling, name);
  return index;
}

}  // namespace

struct SearchVectors {
  Status Prepare(const Context& context) {
    if (*input.top_k > kMaxTopK) return Invalid(wording::kTopKOutOfRange, *input.top_k, kMaxTopK);
    RETURN_IF_ERROR(BindSearch(context, input, projection, condition));
    ASSIGN_OR_RETURN(query, ReadSearchVector(*input.search_vector));
    return {};
  }

  Actions ListActions() const {
    Action action = Action::On(ActionKind::kSearch, input.table_name, input.index_name);
    action.key_condition = &condition;
    action.projection = &projection;
    return {action};
  }

  Result<api::SearchVectorsOutput> Run(ReadContext& context) const {
    ASSIGN_OR_RETURN(const storage::Table* table, FindServingTable(context, *input.table_name));
    ASSIGN_OR_RETURN(const storage::Index* index,
                     FindVectorIndex(context, *table, *input.index_name));
    const storage::IndexLayout& layout = *index->layout;
    if (query.size() != layout.dimensions)
      return Invalid(wording::kSearchVectorOfOtherSize, query.size(), layout.dimensions);
    ASSIGN_OR_RETURN(const SearchScope scope, ScopeOfSearch(condition, layout));

    const Source source(context, *table, index, Consistency::kEventual);
    api::SearchVectorsOutput output;
    output.search_results.emplace();
    size_t bytes = query.size() * sizeof(float);
    for (const auto& [entry, score] :
         FindNearest(context, *source.index(), scope, condition, query, *input.top_k)) {
      output.search_results->push_back({ShowNeighbour(layout, *entry, projection), score});
      bytes += source.HeldSize(entry->item());
    }
    const int64_t found = std::ssize(*output.search_results);
    context.meter().Count(*table, index, {.read = found, .returned = found});
    if (input.return_consumed_capacity.value_or("NONE") != "NONE") {
      output.consumed_capacity = {.vector_search_request_bytes =
                                      static_cast<double>(std::max(bytes, kMinVectorRequestBytes))};
    }
    return output;
  }

  api::SearchVectorsInput input;
  Expression projection;
  Expression condition;
  std::vector<float> query;
};

DYNALOOP_OPERATION(SearchVectors, .validation = {.reader_requires_members = true},
                   .errors = {"RequestLimitExceeded", "ResourceNotFoundException"});

}  // namespace dynaloop::emulator
