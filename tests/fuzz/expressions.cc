// The input is an expression, which is tried as each kind. A second line may hold JSON with
// ExpressionAttributeNames, ExpressionAttributeValues and an Item to put first.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/expression/parser.h"
#include "formats/text/json_writer.h"
#include "storage/text.h"
#include "tests/fuzz/subject.h"
#include "tests/fuzz/target.h"

namespace dynaloop::fuzz {
namespace {

using emulator::ExpressionKind;
using formats::Node;

class ExpressionTrial {
 public:
  ExpressionTrial(std::string_view text, const emulator::Tree& parsed, std::string_view json)
      : text_(text) {
    const Node given = subject_.Parse(json);
    // The key comes last, so that it counts.
    std::string item = ToJson(given["Item"]);
    if (given["Item"].IsMap() && item.size() > 2) {
      item.back() = ',';
      Send("PutItem", Cat(R"("Item":)", item, kKey.substr(1)));
    }
    item_ = Get();
    // Unless they are given, #x is x, and :x is the value of x or else "x".
    Bind("ExpressionAttributeNames", parsed.names, given, Quote);
    Bind("ExpressionAttributeValues", parsed.values, given, [&](std::string_view name) {
      return item_[name].IsMap() ? ToJson(item_[name]) : Cat(R"({"S":)", Quote(name), "}");
    });
  }

  void AsCondition() {
    const Node passed = Send("Scan", With("FilterExpression", text_));
    if (!passed.IsPresent()) return;
    const std::vector<std::string> items = SortedItems(passed);

    const Node failed = Send("Scan", With("FilterExpression", Cat("NOT (", text_, ")")));
    if (failed.IsPresent()) {
      std::vector<std::string> both;
      std::ranges::merge(items, SortedItems(failed), std::back_inserter(both));
      Require(both == subject_.Items("range"), "each item passes a filter or its negation");
    }
    if (const Node found = Send("Query", With("KeyConditionExpression", text_));
        found.IsPresent()) {
      Require(SortedItems(found) == items, "a key condition finds what the same filter does");
    }
    const bool deleted =
        Send("DeleteItem", Cat(R"("Key":)", kKey, ",", With("ConditionExpression", text_))).IsMap();
    if (deleted || subject_.reply().find("ConditionalCheckFailed") != std::string::npos) {
      Require(deleted == std::ranges::binary_search(items, ToJson(item_)),
              "a condition holds of the items that the same filter passes");
    }
  }

  void AsUpdate() {
    const std::string request =
        Cat(R"("Key":)", kKey, ",", With("UpdateExpression", text_), R"(,"ReturnValues":)");
    const bool done = Send("UpdateItem", request + R"("UPDATED_NEW")").IsMap();
    if (!done) return Require(ToJson(Get()) == ToJson(item_), "a refused update changes nothing");
    const Node again = Send("UpdateItem", request + R"("ALL_NEW")");
    const std::string updated = ToJson(Get());
    Require(!again.IsPresent() || ToJson(again["Attributes"]) == updated,
            "an update returns what it stored");
    Require(Send("PutItem", R"("Item":)" + updated).IsMap(), "PutItem takes what an update made",
            subject_.reply());
    Require(ToJson(Get()) == updated, "an update leaves canonical values", updated);
  }

  void AsProjection() {
    const Node part =
        Send("GetItem", Cat(R"("Key":)", kKey, ",", With("ProjectionExpression", text_)));
    Require(!part.IsPresent() || IsPartOf(part["Item"], item_), "a projection invents nothing");
  }

 private:
  static constexpr std::string_view kKey = R"({"pk":{"S":"a"},"sk":{"S":"a"}})";

  static bool IsPartOf(const Node& part, const Node& whole) {
    return part.text == whole.text && std::ranges::all_of(part.children, [&](const Node& child) {
             return std::ranges::any_of(whole.children, [&](const Node& other) {
               return child.key == other.key && IsPartOf(child, other);
             });
           });
  }

  template <class Default>
  void Bind(std::string_view map, const std::vector<std::string>& placeholders, const Node& given,
            Default otherwise) {
    if (placeholders.empty()) return;
    bindings_ += Cat(",", Quote(map), ":{");
    for (const std::string& placeholder : placeholders) {
      const Node& value = given[map][placeholder];
      bindings_ += Cat(Quote(placeholder), ":",
                       value.IsPresent() ? ToJson(value) : otherwise(placeholder.substr(1)), ",");
    }
    bindings_.back() = '}';
  }

  std::string With(std::string_view member, std::string_view text) const {
    return Cat(Quote(member), ":", Quote(text), bindings_);
  }
  Node Send(std::string_view operation, std::string_view members) {
    return subject_.Call(operation, Cat(R"({"TableName":"range",)", members, "}"));
  }
  Node Get() { return Send("GetItem", Cat(R"("Key":)", kKey))["Item"]; }

  Subject subject_{Subject::Start::kBaseline};
  std::string_view text_;
  std::string bindings_;
  Node item_;
};

}  // namespace

void FuzzExpressions(std::string_view input) {
  const std::string_view text = TakeUntil("\n", input).substr(0, 4096);
  const auto attempt = [&](ExpressionKind kind, void (ExpressionTrial::*check)()) {
    auto parsed = emulator::ParseExpression(kind, text);
    if (parsed.ok()) (ExpressionTrial(text, *parsed, input).*check)();
  };
  attempt(ExpressionKind::kCondition, &ExpressionTrial::AsCondition);
  attempt(ExpressionKind::kUpdate, &ExpressionTrial::AsUpdate);
  attempt(ExpressionKind::kProjection, &ExpressionTrial::AsProjection);
}

}  // namespace dynaloop::fuzz
