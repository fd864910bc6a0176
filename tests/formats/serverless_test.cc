#include <stdlib.h>

#include <string>

#include "storage/text.h"
#include "tests/formats/loading_fixture.h"

namespace dynaloop::formats {
namespace {

using testing::HasSubstr;

class ServerlessTest : public LoadingTest {
 protected:
  // The name that the table gets, or else the error.
  std::string NameFrom(std::string_view text,
                       const absl::btree_map<std::string, std::string>& parameters = {}) {
    Write("config.dev.yml", "names: {users: 'from-file-${self:service}'}");
    const std::string error = LoadText("serverless.yml",
                                       Cat(R"(service: shop
resources:
  Resources:
    Users:
      Type: AWS::Serverless::SimpleTable
      Properties:
        TableName: )",
                                           text, R"(
    Queue: {Type: "AWS::SQS::Queue", Properties: {QueueName: "${ssm:/missing}${self:custom.a}"}}
provider:
  name: aws
  stage: ${opt:stage, 'dev'}
  environment:
    TABLE: ${self:service}-${self:provider.stage}
params: {default: {size: small}, prod: {size: large}}
custom:
  dev: {name: dev-name}
  list: [zero, one]
  config: ${file(./config.${sls:stage}.yml)}
  a: ${self:custom.b}
  b: ${self:custom.a}
)"),
                                       parameters);
    return error.empty() ? At(TableNames(), "0") : error;
  }
};

TEST_F(ServerlessTest, VariablesGiveTheName) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"${self:provider.environment.TABLE}", "shop-dev"},
      {"${sls:stage}.${aws:region}.${aws:accountId}", "dev.us-east-1.123456789012"},
      {"${self:custom.${sls:stage}.name}", "dev-name"},
      {"${opt:name, self:custom.nothing, self:custom.list.1}", "one"},
      {"${self:custom.list.prod, 'fallback'}", "fallback"},
      {"t-${opt:name, 5}", "t-5"},
      {"${env:DYNALOOP_TEST_UNSET, \"a.${self:service}\"}", "a.shop"},
      {"${file(./config.dev.yml):names.users}", "from-file-shop"},
      {"${self:custom.config.names.users}", "from-file-shop"},
      {"${file(missing.yml):name, 'fallback'}", "fallback"},
      {"${param:size}", "small"},
      {"!Sub '${AWS::StackName}.${self:service}'", "shop-dev.shop"},
  };
  for (const auto& [text, name] : cases) EXPECT_EQ(NameFrom(text), name) << text;
}

TEST_F(ServerlessTest, ParametersActAsOptionsAndStandInForWhatIsStoredInAws) {
  EXPECT_EQ(NameFrom("${self:provider.environment.TABLE}-${param:size}", {{"stage", "prod"}}),
            "shop-prod-large");
  EXPECT_EQ(NameFrom("${ssm:/app/table}", {{"ssm:/app/table", "abc"}}), "abc");
  EXPECT_EQ(NameFrom("t-${aws:accountId}", {{"AWS::AccountId", "7"}}), "t-7");
  setenv("DYNALOOP_TEST_TABLE", "from-env", 1);
  EXPECT_EQ(NameFrom("${env:DYNALOOP_TEST_TABLE}"), "from-env");
  EXPECT_EQ(NameFrom("${env:DYNALOOP_TEST_TABLE}", {{"DYNALOOP_TEST_TABLE", "abc"}}), "abc");
  unsetenv("DYNALOOP_TEST_TABLE");
}

TEST_F(ServerlessTest, AVariableWithNoValueSaysWhatToPass) {
  EXPECT_EQ(NameFrom("users-${opt:team}"),
            "serverless.yml:7: Users: TableName: ${opt:team} has no value here; "
            "pass --parameter 'team=VALUE'");
  EXPECT_THAT(NameFrom("${self:custom.a}"), HasSubstr("refers to itself"));
  EXPECT_THAT(NameFrom("t-${self:custom.dev}"), HasSubstr("is not text"));
}

TEST_F(ServerlessTest, ResourcesMayBeSpreadOverFilesWhichAreNotAlsoReadAlone) {
  Write("app/serverless.yml", R"(service: shop
provider: {name: aws}
resources:
  - ${file(resources/a.yml)}
  - Resources:
      Second: ${file(resources/b.json)}
)");
  Write("app/resources/a.yml", R"(Resources:
  First: {Type: "AWS::Serverless::SimpleTable", Properties: {TableName: "${self:service}-a"}})");
  Write("app/resources/b.json", R"({"Type": "AWS::Serverless::SimpleTable"})");
  ASSERT_EQ(Load({"app"}), "");
  EXPECT_EQ(TableNames(), R"(["Second","shop-a"])");
  EXPECT_THAT(warnings_, testing::IsEmpty());

  std::filesystem::remove(Path("app/resources/a.yml"));
  EXPECT_THAT(Load({"app"}), HasSubstr("serverless.yml:4: resources: ${file(resources/a.yml)}"));
}

TEST_F(ServerlessTest, AServiceMayBeAMapThatHasItsName) {
  ASSERT_EQ(LoadText("serverless.yml", R"(service: {name: shop}
resources:
  Resources:
    T: {Type: "AWS::Serverless::SimpleTable", Properties: {TableName: "${self:service}-${self:service.name}"}})"),
            "");
  EXPECT_EQ(TableNames(), R"(["shop-shop"])");
}

TEST_F(ServerlessTest, AFallbackGetsAWarningIfADeploymentMightNotUseIt) {
  Write("c.js", "module.exports = {table: 'real'};");
  EXPECT_EQ(NameFrom("${file(./c.js):table, 'fallback'}"), "fallback");
  EXPECT_THAT(warnings_, testing::ElementsAre("serverless.yml:7: the fallback is used, as "
                                              "${file(./c.js):table} needs a script to be run; "
                                              "pass --parameter 'file(./c.js):table=VALUE'"));
  EXPECT_EQ(NameFrom("${opt:a, ssm:/table, 'fallback'}"), "fallback");
  EXPECT_THAT(warnings_, testing::ElementsAre(HasSubstr("${ssm:/table} has no value here")));
  EXPECT_EQ(NameFrom("${opt:a, file(none.js):b, self:custom.none, 'fallback'}"), "fallback");
  EXPECT_THAT(warnings_, testing::IsEmpty());
}

}  // namespace
}  // namespace dynaloop::formats
