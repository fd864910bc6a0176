#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <string>
#include <vector>

#include "dynaloop/dynaloop.h"
#include "dynaloop/faults.h"
#include "dynaloop/gtest.h"
#include "tests/embed/shop.h"

namespace dynaloop {
namespace {

using shop::HasOrder;
using shop::PutOrder;
using std::chrono::hours;
using std::chrono::milliseconds;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct ShopTest : DatabaseTest {
  ShopTest() : DatabaseTest(shop::Seeded()) {}
};

TEST_F(ShopTest, ARuleSkipsFiresAndIsCounted) {
  db.SetFaults({.rules = {{.operation = "PutItem",
                           .table = "orders",
                           .skip = 1,
                           .times = 1,
                           .error = "InternalServerError"},
                          {.operation = "Query", .error = "ThrottlingException"}}});
  EXPECT_EQ(PutOrder(db, "a").status, 200);
  EXPECT_EQ(PutOrder(db, "b").status, 500);
  EXPECT_EQ(PutOrder(db, "c").status, 200);
  EXPECT_THAT(db.FiredCounts(), ElementsAre(1, 0));
  db.SetFaults({});
  EXPECT_THAT(db.FiredCounts(), IsEmpty());
}

TEST_F(ShopTest, ADroppedConnectionIsStatusZeroBeforeOrAfterTheWrite) {
  db.SetFaults({.rules = {{.times = 1, .drop_connection = DropConnection::kBefore}}});
  EXPECT_EQ(PutOrder(db, "lost").status, 0);
  db.SetFaults({.rules = {{.times = 1, .drop_connection = DropConnection::kAfter}}});
  EXPECT_EQ(PutOrder(db, "kept").status, 0);
  EXPECT_FALSE(HasOrder(db, "lost"));
  EXPECT_TRUE(HasOrder(db, "kept"));
}

// embed_report runs it too.
TEST_F(ShopTest, ATestMayReplaceItsDatabase) {
  db = db.Fork();
  EXPECT_TRUE(HasOrder(db, "1"));
}

TEST_F(ShopTest, ADelayHoldsTheCallerBack) {
  db.SetFaults({.rules = {{.operation = "GetItem", .delay = milliseconds(30)}}});
  const auto start = std::chrono::steady_clock::now();
  EXPECT_TRUE(HasOrder(db, "1"));
  EXPECT_GE(std::chrono::steady_clock::now() - start, milliseconds(30));
}

TEST_F(ShopTest, AMisspeltFaultThrowsWithTheNearestName) {
  EXPECT_THAT(
      [&] { db.SetFaults({.rules = {{.operation = "PutItme", .error = "ThrottlingException"}}}); },
      ::testing::ThrowsMessage<Error>(HasSubstr("PutItem")));
}

TEST_F(ShopTest, TheEngineTakesEverySettingThatTheStructsHave) {
  db.SetFaults({.seed = 7,
                .index_lag = hours(1),
                .stale_read = milliseconds(1),
                .enforce_capacity = true,
                .max_page_items = 1,
                .transition = milliseconds(5),
                .hold_expired = true,
                .rules = {{.operation = "BatchWriteItem", .probability = 0.5, .unprocessed = 3}}});
  EXPECT_THAT(db.Call("Scan", R"({"TableName":"orders"})").body, HasSubstr("LastEvaluatedKey"));
  PutOrder(db, "3", R"(,"state":{"S":"new"})");
  const Response lagging = db.Call("Query", R"({"TableName":"orders","IndexName":"by-state",
      "KeyConditionExpression":"#s = :s","ExpressionAttributeNames":{"#s":"state"},
      "ExpressionAttributeValues":{":s":{"S":"new"}}})");
  EXPECT_THAT(lagging.body, HasSubstr(R"("Count":0)"));
}

TEST_F(ShopTest, ItemsExpireWhenTheFrozenClockIsAdvanced) {
  db.FreezeClock();
  const Database::Time start = db.Now();
  const auto due = std::chrono::system_clock::to_time_t(start + hours(1));
  PutOrder(db, "cart", R"(,"expires":{"N":")" + std::to_string(due) + "\"}");
  EXPECT_TRUE(HasOrder(db, "cart"));
  db.AdvanceClock(hours(2));
  EXPECT_EQ(db.Now(), start + hours(2));
  EXPECT_FALSE(HasOrder(db, "cart"));
}

TEST_F(ShopTest, TheLogExplainsAFailedCondition) {
  PutOrder(db, "3");
  db.Call("DeleteItem", R"({"TableName":"orders","Key":{"id":{"S":"2"}},
      "ConditionExpression":"#s = :s","ExpressionAttributeNames":{"#s":"state"},
      "ExpressionAttributeValues":{":s":{"S":"paid"}}})");
  const std::vector<LoggedRequest> requests = db.Requests();
  ASSERT_EQ(requests.size(), 2U);
  EXPECT_EQ(::testing::PrintToString(requests[0]), "PutItem orders");
  EXPECT_EQ(requests[1].error, "ConditionalCheckFailedException");
  EXPECT_EQ(requests[1].message, "The conditional request failed");
  EXPECT_THAT(requests[1].explanation, HasSubstr("発送済み"));
  EXPECT_THAT(requests[1].request, HasSubstr(R"("ConditionExpression":"#s = :s")"));
}

std::string ServerOf(const Database& db) { return db.Url().substr(0, db.Url().find("/db/")); }

TEST_F(ShopTest, AnAttachedCallMeetsFaultsAsOneInProcessDoes) {
  Database attached = Emulator({.url = ServerOf(db)}).NewDatabase();
  attached.SetFaults({.rules = {{.times = 1, .drop_connection = DropConnection::kAfter}}});
  EXPECT_EQ(PutOrder(attached, "kept").status, 0);
  EXPECT_TRUE(HasOrder(attached, "kept"));
  EXPECT_FALSE(HasOrder(db, "kept"));
}

TEST_F(ShopTest, FilesCannotGoWithARunningServer) {
  Options options = shop::Seeded();
  options.url = ServerOf(db);
  EXPECT_THAT([&] { return Emulator(options); },
              ::testing::ThrowsMessage<Error>(HasSubstr("Start the server with --load")));
}

TEST_F(ShopTest, TheBaselineCannotComeFromAnotherEmulator) {
  EXPECT_THROW(Emulator().SetBaseline(db), Error);
}

const Database& PreparedShop() {
  static const Database prepared = [] {
    Database db = Emulator(shop::Seeded()).NewDatabase();
    PutOrder(db, "prepared");
    return db;
  }();
  return prepared;
}

struct PreparedTest : DatabaseTest, ::testing::WithParamInterface<int> {
  PreparedTest() : DatabaseTest(PreparedShop()) {}
};

TEST_P(PreparedTest, StartsFromThePreparedDatabaseAndNotFromTheLastTest) {
  EXPECT_THAT(db.Requests(), IsEmpty());
  EXPECT_TRUE(HasOrder(db, "prepared"));
  EXPECT_FALSE(HasOrder(db, "mine"));
  EXPECT_EQ(PutOrder(db, "mine").status, 200);
}

INSTANTIATE_TEST_SUITE_P(Twice, PreparedTest, ::testing::Range(0, 2));

}  // namespace
}  // namespace dynaloop
