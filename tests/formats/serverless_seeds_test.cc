#include <string>

#include "storage/text.h"
#include "tests/formats/loading_fixture.h"

namespace dynaloop::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class ServerlessSeedsTest : public LoadingTest {
 protected:
  // The settings are on line 7.
  void WriteService(std::string_view settings, std::string_view plugin = "dynamodb") {
    Write("app/serverless.yml", Cat(R"(service: shop
resources:
  Resources:
    A: {Type: "AWS::Serverless::SimpleTable", Properties: {TableName: users}}
    B: {Type: "AWS::Serverless::SimpleTable", Properties: {TableName: old-users}}
custom:
  )",
                                    plugin, ": ", settings, "\n  table: old-users"));
    Write("app/users.json", R"([{"id": "a"}])");
  }

  static std::string OneSource(std::string_view source) {
    return Cat("{seed: {test: {sources: [", source, "]}}}");
  }
};

TEST_F(ServerlessSeedsTest, ASeedFillsTheTableThatTheServiceNamesAndNoOther) {
  for (const std::string_view plugin : {"dynamodb", "serverless-dynamodb"}) {
    WriteService(
        OneSource(
            "{table: '${self:custom.table}', sources: [./users.json], rawsources: [../raw.json]}"),
        plugin);
    Write("raw.json", R"({"id": {"S": "b"}})");
    for (const std::string path : {"app", "app/serverless.yml"}) {
      ASSERT_EQ(Load({path}), "");
      EXPECT_THAT(Items("old-users"), ElementsAre(R"({"id":{"S":"a"}})", R"({"id":{"S":"b"}})"));
      EXPECT_THAT(Items("users"), IsEmpty());
      EXPECT_THAT(warnings_, IsEmpty());
    }
  }
}

TEST_F(ServerlessSeedsTest, CategoriesAreChosenByTheServiceOrByAParameter) {
  WriteService(R"({start: {seed: base}, seed: {
    base: {sources: [{table: users, sources: [../base.json]}]},
    test: {sources: [{table: old-users, sources: [users.json]}]}}})");
  Write("base.json", R"([{"id": "b"}])");
  const auto counts = [&](const std::vector<std::string>& paths,
                          const absl::btree_map<std::string, std::string>& parameters = {}) {
    EXPECT_EQ(Load(paths, parameters), "");
    return Cat(Items("users").size(), " ", Items("old-users").size());
  };
  EXPECT_EQ(counts({"app/serverless.yml"}), "1 0");
  EXPECT_EQ(counts({"app"}), "1 1");
  EXPECT_EQ(counts({"app"}, {{"seed", "base"}}), "1 0");
  EXPECT_EQ(counts({"app/serverless.yml"}, {{"seed", "base, test"}}), "1 1");
  EXPECT_EQ(counts({"app"}, {{"seed", "false"}}), "0 0");
  EXPECT_EQ(counts({"app/serverless.yml", "app/users.json"}, {{"seed", "false"}}), "0 1");
  EXPECT_EQ(counts({"app/users.json", "app"}, {{"seed", "false"}}), "0 1");
  EXPECT_EQ(counts({"app", "app/users.json"}, {{"seed", "false"}}), "0 1");
  EXPECT_THAT(warnings_, IsEmpty());
  EXPECT_EQ(counts({"app"}, {{"seed", "tset"}}), "0 0");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("there is no category tset")));
}

TEST_F(ServerlessSeedsTest, ASeedThatDoesNotFitIsAWarningInAFolderAndAnErrorWhenNamed) {
  Write("bad.json", R"([{"name": "no key"}])");
  Write("seed.js", "module.exports = [];");
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"{table: users, sources: [none.json]}",
       "serverless.yml:7: seed: there is no file app/none.json"},
      {"{table: orders, sources: [../bad.json]}", "no table is called orders; the tables are"},
      {"{table: users, sources: [../bad.json]}", "bad.json:1: users: "},
      {"{table: users, sources: [../seed.js]}", "seed.js is a program"},
  };
  for (const auto& [source, cause] : cases) {
    WriteService(OneSource(source));
    EXPECT_THAT(Load({"app/serverless.yml"}), HasSubstr(cause));
    ASSERT_EQ(Load({"app"}), "");
    EXPECT_THAT(warnings_, ElementsAre(HasSubstr(cause)));
    EXPECT_THAT(Items("users"), SizeIs(1));
  }
}

TEST_F(ServerlessSeedsTest, ASeedWhoseTableHasNoValueIsLeftToItsFileName) {
  WriteService(OneSource("{table: '${ssm:/table}', sources: [users.json]}"));
  ASSERT_EQ(Load({"app"}), "");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("--parameter 'ssm:/table=VALUE'")));
  EXPECT_THAT(Items("users"), SizeIs(1));
}

TEST_F(ServerlessSeedsTest, OverAThousandSeedsAreLeftOut) {
  std::string files = "users.json";
  for (int i = 1; i < 1000; ++i) files += ", users.json";
  WriteService(OneSource(Cat("{table: users, sources: [", files, "]}")));
  ASSERT_EQ(Load({"app/serverless.yml"}), "");
  EXPECT_THAT(Items("users"), SizeIs(1));
  WriteService(OneSource(Cat("{table: users, sources: [users.json, ", files, "]}")));
  ASSERT_EQ(Load({"app/serverless.yml"}), "");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("1,000 files of seeds at most")));
  EXPECT_THAT(Items("users"), IsEmpty());
}

}  // namespace
}  // namespace dynaloop::formats
