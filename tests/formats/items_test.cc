#include <filesystem>
#include <string>
#include <vector>

#include "formats/load.h"
#include "storage/text.h"
#include "tests/formats/loading_fixture.h"

namespace dynaloop::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view kItemA = R"({"id":{"S":"a"}})";
constexpr std::string_view kItemB = R"({"id":{"S":"b"}})";

class ItemsTest : public LoadingTest {
 protected:
  // The items come first, to show that the order of paths does not matter.
  std::string LoadItems(const std::string& name, std::string_view content) {
    Write("tables.json", Cat("[", TableJson("users"), ",", TableJson("order_lines"), ",",
                             TableJson("skus", "sku"), "]"));
    Write(name, content);
    return Load({name.substr(0, name.find('/')), "tables.json"});
  }
};

TEST_F(ItemsTest, EveryLayoutGivesTheSameItems) {
  const std::string lines = Cat("{\"Item\":", kItemA, "}\n{\"Item\":", kItemB, "}\n");
  const std::string puts =
      Format(R"([{"PutRequest": {"Item": $0}}, {"PutRequest": {"Item": $1}}])", kItemA, kItemB);
  const std::pair<std::string, std::string> files[] = {
      {"users.json", R"([{"id": "a"}, {"id": "b"}])"},
      {"users.json", Format("[$0, $1]", kItemA, kItemB)},
      {"users.jsonl", "\xEF\xBB\xBF{\"id\": \"a\"}\r\n\r\n{\"id\": \"b\"}"},
      {"USERS.JSON", lines},
      {"users.json.gz", Gzip(lines.substr(0, 9)) + Gzip(lines.substr(9))},
      {"users.jsonl.zst", Zstd(lines)},
      {"users", lines},
      {"users.json",
       Format(R"({"Items": [$0, $1], "Count": 2, "ConsumedCapacity": null})", kItemA, kItemB)},
      {"users.json", Format(R"({"Count": 1, "Items": [$0]} {"Items": [$1]})", kItemA, kItemB)},
      {"batch.json", Format(R"({"skus": [], "users": $0})", puts)},
      {"batch.json",
       Format(R"({"RequestItems": {"users": $0}, "ReturnConsumedCapacity": "NONE"})", puts)},
      {"batch.json", R"({"users": [{"id": "a"}, {"id": "b"}, {"id": "c"},
                                   {"DeleteRequest": {"Key": {"id": {"S": "c"}}}}]})"},
      {"users.yaml", "- id: a\n- id: {S: b}\n"},
      {"seed.yaml", "users:\n  - id: a\n  - id: b\n"},
  };
  for (const auto& [name, content] : files) {
    ASSERT_EQ(LoadItems(name, content), "") << content;
    EXPECT_THAT(Items("users"), ElementsAre(kItemA, kItemB)) << content;
    EXPECT_THAT(warnings_, IsEmpty());
  }
}

TEST_F(ItemsTest, PlainValuesTakeTheirTypesAndNumbersKeepEveryDigit) {
  ASSERT_EQ(LoadItems("users.json", R"({"id": "山田\n", "l": [null, true, -1.5e+3, ""],
    "m": {"S": "not a type"}, "n": 12345678901234567890.123456789012345678})"),
            "");
  EXPECT_THAT(Items("users"),
              ElementsAre(R"({"id":{"S":"山田\n"},)"
                          R"("l":{"L":[{"NULL":true},{"BOOL":true},{"N":"-1500"},{"S":""}]},)"
                          R"("m":{"M":{"S":{"S":"not a type"}}},)"
                          R"("n":{"N":"12345678901234567890.123456789012345678"}})"));
}

TEST_F(ItemsTest, YamlKeepsQuotedAndPaddedNumbersAsText) {
  ASSERT_EQ(LoadItems("users.yml",
                      "- {id: '1', a: 007, b: 1.10, c: no, d: True}\n"
                      "- {id: {S: b}, n: {NULL: true}}"),
            "");
  EXPECT_THAT(Items("users"),
              ElementsAre(R"({"a":{"S":"007"},"b":{"N":"1.1"},"c":{"S":"no"},"d":{"BOOL":true},)"
                          R"("id":{"S":"1"}})",
                          R"({"id":{"S":"b"},"n":{"NULL":true}})"));
}

TEST_F(ItemsTest, APlainStringIsBase64WhereTheKeyIsBinary) {
  Write("t.yaml", R"(Resources: {Blobs: {Type: "AWS::Serverless::SimpleTable",
    Properties: {PrimaryKey: {Name: id, Type: Binary}}}})");
  Write("anything.json", R"([{"id": "AQI="}])");
  ASSERT_EQ(Load({"t.yaml", "anything.json"}), "");
  EXPECT_THAT(Items("Blobs"), ElementsAre(R"({"id":{"B":"AQI="}})"));
}

TEST_F(ItemsTest, AFileFindsItsTableByItsNameOrItsFolders) {
  for (const std::string name :
       {"order_lines.json", "OrderLines.json", "order-lines.seed.json", "01-order_lines.json",
        "OrderLinesTable.json", "order_lines/part.json", "seed/order_lines/2024/part.json"}) {
    ASSERT_EQ(LoadItems(name, R"([{"id": "a"}])"), "") << name;
    EXPECT_THAT(Items("order_lines"), ElementsAre(kItemA)) << name;
  }
}

TEST_F(ItemsTest, AFileNamedForNoTableGoesByItsKeyOrIsRefused) {
  ASSERT_EQ(LoadItems("stock.json", R"([{"sku": "a"}])"), "");
  EXPECT_EQ(Items("skus").size(), 1);
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("stock.json:1: skus: chosen for this file")));
  EXPECT_EQ(LoadItems("seed/people.json", R"([{"id": "a"}])"),
            "seed/people.json:1: no table is called as this file or its folder is; "
            "the tables are order_lines, skus, users. Name one with --load TABLE=seed/people.json");
  EXPECT_THAT(LoadItems("batch.json", R"({"people": [{"id": "a"}]})"),
              HasSubstr("no table is called people"));
  EXPECT_THAT(Load({"stock.json"}), HasSubstr("no file defines a table"));
}

TEST_F(ItemsTest, TheOnlyTableTakesAnyFileButWarnsBesideOneNamedForIt) {
  Write("table.json", TableJson("users"));
  Write("seed/orders.json", R"([{"id": "a"}])");
  ASSERT_EQ(Load({"table.json", "seed"}), "");
  EXPECT_THAT(warnings_, IsEmpty());
  Write("seed/users.json", R"([{"id": "b"}])");
  ASSERT_EQ(Load({"table.json", "seed"}), "");
  EXPECT_THAT(Items("users"), ElementsAre(kItemA, kItemB));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("orders.json:1: users: chosen for this file")));
}

TEST_F(ItemsTest, AFolderWithNothingToLoadGetsAWarning) {
  Write("seed/users.js", "module.exports = [];");
  ASSERT_EQ(Load({"seed"}), "");
  EXPECT_THAT(warnings_, ElementsAre("seed: it holds no file to load"));
}

TEST_F(ItemsTest, AFolderMayHoldOtherThings) {
  Write("app/package.json", R"({"name": "app", "files": ["a"]})");
  Write("app/compose.yml", "services: {db: {image: x}}");
  Write("app/parameters.json", R"([{"ParameterKey": "Env", "ParameterValue": "dev"}])");
  Write("app/tsconfig.json", "{\n// As tsc --init writes it.\n}");
  Write("app/README.md", "# {");
  Write("app/.hidden/users.json", "{");
  Write("app/node_modules/users.json", "{");
  std::filesystem::create_directory_symlink(Path("app"), Path("app/loop"));
  ASSERT_EQ(LoadItems("app/users.json", R"({"id": "a"})"), "");
  EXPECT_THAT(Items("users"), ElementsAre(kItemA));
  EXPECT_THAT(warnings_, testing::UnorderedElementsAre(HasSubstr("package.json: skipped"),
                                                       HasSubstr("compose.yml: skipped"),
                                                       HasSubstr("parameters.json: skipped")));
}

TEST_F(ItemsTest, ABadItemIsNamedByItsLine) {
  EXPECT_EQ(LoadItems("users.jsonl", "{\"id\": \"a\"}\n\n{\"name\": \"b\"}\n"),
            "users.jsonl:3: users: One or more parameter values were invalid: "
            "Missing the key id in the item");
  EXPECT_EQ(LoadItems("users.json", "[{\"id\": \"a\"},\n 5]"),
            "users.json:2: users: an item must be a map of attributes");
  EXPECT_THAT(LoadItems("users.json", "[{\"id\": {\"S\": \"a\"},\n \"n\": 5}]"),
              HasSubstr(R"(users.json:2: users: the item is in DynamoDB JSON, so "n" needs)"));
}

TEST_F(ItemsTest, ABadFileIsNamedWithItsCause) {
  const std::string packed = Gzip(R"([{"id": "a"}])");
  const std::pair<std::string, std::string_view> files[] = {
      {"[{\"id\": \"a\"},\n]", "users.json:2: invalid JSON: a comma comes before the closing"},
      {"[\n// note\n]", "users.json:2: invalid JSON: comments are not allowed"},
      {"[{'id': 1}]", "text needs double quotes"},
      {"[{\"id\": \"a\"}", "the file ends inside a value"},
      {"[{\"id\": \"caf\xE9s\"}]", "the text is not UTF-8"},
      {std::string("\xFF\xFE[\0]\0", 6), "users.json: the file is UTF-16; save it as UTF-8"},
      {packed.substr(0, packed.size() - 4), "users.json: the compressed data is cut short"},
      {packed + "more", "users.json: the compressed data is damaged"},
      {"", "users.json: the file is empty"},
      {"5", "users.json: it is not a template, a table definition or items"},
  };
  for (const auto& [content, cause] : files) {
    EXPECT_THAT(LoadItems("users.json", content), HasSubstr(cause));
  }
  EXPECT_EQ(Load({"nothing.json"}), "nothing.json: No such file or directory");
}

TEST_F(ItemsTest, NothingAfterAScansPageIsLostSilently) {
  const std::string page = Format("{\"Items\": [$0]}\n", kItemA);
  const std::pair<std::string, std::string_view> refused[] = {
      {Format(R"({"Item": $0})", kItemB), "Item"},
      {R"({"id": "b"})", "id"},
      {R"({"Items": [], "skus": [{"sku": "b"}]})", "skus"},
  };
  for (const auto& [rest, member] : refused) {
    EXPECT_THAT(
        LoadItems("users.json", page + rest),
        HasSubstr(Cat("users.json:2: the file begins as a scan's output, which has no ", member)));
  }
  ASSERT_EQ(LoadItems("users.json", Cat(page, R"({"Items": [)", kItemB, R"(], "page": 2})")), "");
  EXPECT_THAT(Items("users"), ElementsAre(kItemA, kItemB));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("which has no page")));
}

TEST_F(ItemsTest, ItemsWithOneKeyAreReportedAndTheLastIsKept) {
  ASSERT_EQ(LoadItems("users.jsonl", "{\"id\": \"a\", \"n\": 1}\n{\"id\": \"a\"}"), "");
  EXPECT_THAT(Items("users"), ElementsAre(kItemA));
  EXPECT_THAT(warnings_,
              ElementsAre("users.jsonl:2: users: this item replaces one with the same key"));
}

TEST_F(ItemsTest, ALargeScanStreamsAndReportsProgress) {
  std::string scan = R"({"Items": [)";
  for (int i = 0; i < 5000; ++i) {
    scan += Cat(i > 0 ? "," : "", R"({"id": ")", i, R"(", "l": [0)");
    for (int j = 0; j < 40; ++j) scan += ",0";
    scan += "]}";
  }
  Write("big/users.json", scan + R"(], "Count": 5000})");
  Write("big/table.json", TableJson("users"));
  std::vector<LoadProgress> reports;
  const LoadOptions options{.paths = {Path("big").string()},
                            .progress = [&](const LoadProgress& now) { reports.push_back(now); }};
  ASSERT_EQ(formats::Load(options, Database()), std::nullopt);
  EXPECT_EQ(Describe("users", "ItemCount"), "5000");
  ASSERT_EQ(reports.size(), 1);
  EXPECT_EQ(reports[0].items, 4096);
  EXPECT_EQ(reports[0].bytes_total, std::filesystem::file_size(Path("big/users.json")));
  EXPECT_GT(reports[0].bytes_read, reports[0].bytes_total / 2);
}

TEST_F(ItemsTest, AWorkbenchModelBringsItsIndexesAndSampleData) {
  ASSERT_EQ(LoadText("model.json", R"({"ModelName": "Shop", "DataModel": [{"TableName": "shop",
    "KeyAttributes": {"PartitionKey": {"AttributeName": "id", "AttributeType": "S"}},
    "NonKeyAttributes": [{"AttributeName": "unused", "AttributeType": "M"}],
    "GlobalSecondaryIndexes": [{"IndexName": "by-age", "Projection": {"ProjectionType": "ALL"},
      "KeyAttributes": {"PartitionKey": {"AttributeName": "age", "AttributeType": "N"},
                        "SortKey": {"AttributeName": "id", "AttributeType": "S"}}}],
    "BillingMode": "PROVISIONED", "ProvisionedCapacitySettings":
      {"ProvisionedThroughput": {"ReadCapacityUnits": 5, "WriteCapacityUnits": 6}},
    "TableData": [{"id": {"S": "a"}}],
    "TableFacets": [{"FacetName": "f", "TableData": [{"id": {"S": "b"}}]}]}]})"),
            "");
  EXPECT_THAT(Items("shop"), ElementsAre(kItemA, kItemB));
  EXPECT_EQ(Describe("shop", "GlobalSecondaryIndexes.0.KeySchema.1.AttributeName"), "id");
  EXPECT_EQ(Describe("shop", "ProvisionedThroughput.WriteCapacityUnits"), "6");
}

}  // namespace
}  // namespace dynaloop::formats
