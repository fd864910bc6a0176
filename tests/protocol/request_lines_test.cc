#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "tests/protocol/service_fixture.h"

namespace dynaloop::protocol {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RequestLinesTest : public ServiceTest {
 protected:
  RequestLinesTest()
      : ServiceTest("orders",
                    {.log_request = [this](std::string_view line) { lines_.emplace_back(line); }}) {
  }

  void SetUp() override {
    ServiceTest::SetUp();
    lines_.clear();
  }

  std::vector<std::string> lines_;
};

TEST_F(RequestLinesTest, ALineHasTheOutcomeAndItsExplanation) {
  constexpr std::string_view kPut = R"json({"TableName": "orders", "Item": {"id": {"S": "a\nb"}},
      "ConditionExpression": "attribute_not_exists(id)"})json";
  Post("PutItem", kPut);
  Post("PutItem", kPut);
  Post("Scan", R"({"TableName": "orders"})");
  EXPECT_THAT(
      lines_,
      ElementsAre(
          "[default] PutItem orders",
          "[default] PutItem orders -> ConditionalCheckFailedException: The conditional request "
          "failed | "
          R"(For the item {id: "a\nb"} in table orders: attribute_not_exists(id) is false: id is "a\nb".)",
          "[default] Scan orders -> 1 item"));
}

TEST_F(RequestLinesTest, NoTextOfARequestBreaksItsLine) {
  Post("Scan", R"({"TableName": "one\r\ntwo\u001b[2J"})");
  Post("Get\nItem\xff", "{}");
  ASSERT_THAT(lines_,
              ElementsAre(HasSubstr(R"(one\u000d\ntwo\u001b[2J)"), HasSubstr(R"(Get\nItem)")));
  for (const std::string& line : lines_)
    EXPECT_EQ(line.find_first_of("\r\n\x1b\xff"), std::string::npos) << line;
}

}  // namespace
}  // namespace dynaloop::protocol
