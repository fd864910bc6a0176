// What several operations on items share, the legacy conditions and updates above all.

#pragma once

#include "emulator/api/shape.h"

namespace dynaloop::api {

struct ExpectedAttributeValue {
  static const Shape kShape;
  std::optional<SentValue> value;
  std::optional<bool> exists;
  std::optional<std::string> comparison_operator;
  std::optional<std::vector<SentValue>> attribute_value_list;
};

struct AttributeValueUpdate {
  static const Shape kShape;
  std::optional<SentValue> value;
  std::optional<std::string> action;
};

struct Condition {
  static const Shape kShape;
  std::optional<std::vector<SentValue>> attribute_value_list;
  std::optional<std::string> comparison_operator;
};

struct KeysAndAttributes {
  static const Shape kShape;
  std::optional<std::vector<SentMap>> keys;
  std::optional<std::vector<std::string>> attributes_to_get;
  std::optional<bool> consistent_read;
  std::optional<std::string> projection_expression;
  std::optional<Map<std::string>> expression_attribute_names;
};

struct ItemResponse {
  static const Shape kShape;
  storage::Item item;
};

}  // namespace dynaloop::api
