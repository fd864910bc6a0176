#include "formats/dynamodb_local.h"

#include <sqlite3.h>

#include <filesystem>
#include <memory>
#include <string>

#include "tests/formats/loading_fixture.h"

namespace dynaloop::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The catalogue as it was before billing modes, with one table of two items.
constexpr const char* kOldFile = R"(
CREATE TABLE dm (TableName TEXT, CreationDateTime INTEGER, ReadCapacityUnits INTEGER,
                 WriteCapacityUnits INTEGER, TableInfo BLOB);
INSERT INTO dm VALUES ('my.users', 1, 3, 4, CAST('{
  "Attributes": [{"AttributeName": "id", "AttributeType": "S"},
                 {"AttributeName": "age", "AttributeType": "N"},
                 {"AttributeName": "dropped", "AttributeType": "S"}],
  "SQLiteIndex": {"": [{"DynamoDBAttribute": {"AttributeName": "id"}, "KeyType": "HASH"}]},
  "GSIList": [{"IndexName": "by-age", "KeySchema": [{"AttributeName": "age", "KeyType": "HASH"}],
               "Projection": {"ProjectionType": "ALL"},
               "ProvisionedThroughput": {"ReadCapacityUnits": 1, "WriteCapacityUnits": 2}}],
  "TimeToLiveAttributeName": "expires"}' AS BLOB));
CREATE TABLE "my.users" (hashKey TEXT, ObjectJSON BLOB);
INSERT INTO "my.users" VALUES ('a', CAST('{"id": {"S": "a"}, "age": {"N": "7"}}' AS BLOB)),
                              ('b', '{"id": {"S": "b"}}');
CREATE TABLE sm (StreamID TEXT, StreamStatus TEXT, TableName TEXT, StreamInfo BLOB);
INSERT INTO sm VALUES ('2', 'ENABLED', 'my.users', '{"streamViewType": "NEW_IMAGE"}'),
                      ('1', 'DISABLED', 'my.users', '{"streamViewType": "KEYS_ONLY"}');
)";

class DynamoDbLocalTest : public LoadingTest {
 protected:
  static constexpr const char* kFile = "da?ta#%41/shared-local-instance.db";
  static constexpr const char* kFolder = "da?ta#%41";

  DynamoDbLocalTest() {
    std::filesystem::create_directory(Path(kFolder));
    sqlite3* database = nullptr;
    sqlite3_open(Path(kFile).c_str(), &database);
    database_.reset(database);
    Execute("PRAGMA synchronous = OFF");
    Execute(kOldFile);
  }

  void Execute(const char* sql) {
    ASSERT_EQ(sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr), SQLITE_OK)
        << sqlite3_errmsg(database_.get());
  }

  // Loads the files as a kill would leave them now, and checks that this changes nothing.
  void LoadAsIfKilled() {
    std::filesystem::copy(Path(kFolder), Path("killed"));
    const auto before = ReadFolder("killed");
    ASSERT_GT(before.size(), 1);
    ASSERT_EQ(Load({"killed"}), "");
    EXPECT_EQ(ReadFolder("killed"), before);
  }

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, sqlite3_close};
};

TEST_F(DynamoDbLocalTest, AFileOpensWithItsIndexesSettingsAndItemsAndIsLeftAlone) {
  const auto before = ReadFolder(kFolder);
  EXPECT_TRUE(IsDynamoDbLocalFile(Path(kFile)));
  ASSERT_EQ(Load({kFolder}), "");
  EXPECT_THAT(Items("my.users"),
              ElementsAre(R"({"age":{"N":"7"},"id":{"S":"a"}})", R"({"id":{"S":"b"}})"));
  EXPECT_EQ(Describe("my.users", "ProvisionedThroughput.WriteCapacityUnits"), "4");
  EXPECT_EQ(Describe("my.users", "GlobalSecondaryIndexes.0.IndexName"), "by-age");
  EXPECT_EQ(Describe("my.users", "StreamSpecification.StreamViewType"), "NEW_IMAGE");
  EXPECT_EQ(Ask("DescribeTimeToLive", "my.users", "TimeToLiveDescription.AttributeName"),
            "expires");
  EXPECT_EQ(ReadFolder(kFolder), before);
}

TEST_F(DynamoDbLocalTest, NewerColumnsAreReadByName) {
  Execute(R"(ALTER TABLE dm ADD MaxWriteRequestUnits INTEGER DEFAULT -1;
             ALTER TABLE dm ADD MaxReadRequestUnits INTEGER DEFAULT 30;
             ALTER TABLE dm ADD BillingMode INTEGER DEFAULT 1;
             ALTER TABLE dm ADD DeletionProtectionEnabled TEXT DEFAULT 'true')");
  ASSERT_EQ(Load({kFile}), "");
  EXPECT_EQ(Describe("my.users", "BillingModeSummary.BillingMode"), "PAY_PER_REQUEST");
  EXPECT_EQ(Describe("my.users", "OnDemandThroughput.MaxReadRequestUnits"), "30");
  EXPECT_EQ(Describe("my.users", "DeletionProtectionEnabled"), "true");
}

TEST_F(DynamoDbLocalTest, AnItemThatAnIndexLeavesOutIsKept) {
  Execute(R"(INSERT INTO "my.users" VALUES ('c', '{"id": {"S": "c"}, "age": {"S": "old"}}'))");
  ASSERT_EQ(Load({kFile}), "");
  EXPECT_EQ(Items("my.users").size(), 3);
}

TEST_F(DynamoDbLocalTest, WritesStillInTheLogAreRead) {
  Execute(R"(PRAGMA journal_mode = WAL; DELETE FROM "my.users" WHERE hashKey = 'a')");
  LoadAsIfKilled();
  EXPECT_THAT(Items("my.users"), ElementsAre(R"({"id":{"S":"b"}})"));
}

TEST_F(DynamoDbLocalTest, AHalfWrittenTransactionIsUndone) {
  Execute(R"(BEGIN; DELETE FROM "my.users")");
  sqlite3_db_cacheflush(database_.get());
  LoadAsIfKilled();
  EXPECT_EQ(Items("my.users").size(), 2);
}

TEST_F(DynamoDbLocalTest, ADamagedOrForeignFileIsRefused) {
  EXPECT_THAT(LoadText("cut.db", Read(kFile).substr(0, 5000)),
              HasSubstr("cut.db: the file is damaged: "));
  Execute(R"(UPDATE "my.users" SET ObjectJSON = '{')");
  EXPECT_THAT(Load({kFile}), HasSubstr("instance.db: my.users: the stored JSON is damaged"));
  Execute("DROP TABLE dm");
  EXPECT_FALSE(IsDynamoDbLocalFile(Path(kFile)));
  EXPECT_THAT(Load({kFile}), HasSubstr("it is not a data file of dynamodb-local"));
}

}  // namespace
}  // namespace dynaloop::formats
