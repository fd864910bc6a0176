// A long read lets a waiting writer in, and goes on with the data as it was.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <string>
#include <thread>

#include "emulator/request/long_read.h"
#include "protocol/json_codec.h"
#include "tests/protocol/service_fixture.h"

namespace dynaloop::protocol {
namespace {

class LongReadTest : public ServiceTest {
 protected:
  static constexpr size_t kItems = 300;

  LongReadTest() : ServiceTest("orders") {}

  void Put(size_t id, std::string_view state) {
    Succeed("PutItem", Format(R"({"TableName": "orders",
      "Item": {"id": {"S": "$0"}, "state": {"S": "$1"}}})",
                              id, state));
  }

  // Runs `write` on another thread in the middle of a walk over the table, and counts the items
  // that the walk then finds as they were. If the writer is kept out, it hangs.
  size_t CountOldItemsBeside(const std::function<void()>& write) {
    for (size_t id = 0; id < kItems; ++id) Put(id, "old");
    const auto database = *engine().Open("default");
    const emulator::Call call{&JsonCodec()};
    emulator::Outcome outcome;
    size_t old_items = 0;
    database->Read({database->environment(), call}, {}, outcome,
                   [&](emulator::ReadContext& context) {
                     const storage::Table* table = context.root().FindTable("orders");
                     {
                       emulator::LongRead long_read(context);
                       table->items.ForEach([&](const storage::Item& item) {
                         if (old_items == kItems / 2) {
                           std::atomic<bool> written = false;
                           std::thread writer([&] {
                             write();
                             written = true;
                           });
                           for (size_t bytes = 0; !written; std::this_thread::yield())
                             long_read.NoteProgress(bytes += item.size());
                           writer.join();
                         }
                         if (item.map().Find("state").payload == "old") ++old_items;
                       });
                     }
                     EXPECT_EQ(context.root().FindTable("orders"), table);
                     return emulator::Status();
                   });
    return old_items;
  }
};

TEST_F(LongReadTest, SeesNoneOfTheWritesThatItLetsIn) {
  const auto rewrite = [&] {
    for (size_t id = 0; id < 2 * kItems; ++id) Put(id, "new");
  };
  EXPECT_EQ(CountOldItemsBeside(rewrite), kItems);
  EXPECT_THAT(Succeed("Scan", R"({"TableName": "orders"})"),
              testing::AllOf(testing::HasSubstr(R"("Count":600)"),
                             testing::Not(testing::HasSubstr("old"))));
}

TEST_F(LongReadTest, OutlastsTheDeletionOfItsTable) {
  EXPECT_EQ(CountOldItemsBeside([&] { Succeed("DeleteTable", R"({"TableName": "orders"})"); }),
            kItems);
}

TEST_F(LongReadTest, OutlastsAForkAndAReset) {
  const auto fork_and_reset = [&] {
    EXPECT_TRUE(engine().Fork("copy", "default").ok());
    Succeed("DeleteItem", R"({"TableName": "orders", "Key": {"id": {"S": "1"}}})", "/db/copy");
    Succeed("", "{}", "/_dynaloop/databases/default/reset");
  };
  EXPECT_EQ(CountOldItemsBeside(fork_and_reset), kItems);
  EXPECT_EQ(Succeed("ListTables", "{}"), R"({"TableNames":[]})");
}

}  // namespace
}  // namespace dynaloop::protocol
