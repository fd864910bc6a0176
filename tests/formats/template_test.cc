#include <string>

#include "storage/text.h"
#include "tests/formats/loading_fixture.h"

namespace dynaloop::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class TemplateTest : public LoadingTest {
 protected:
  // A template whose resource Users, on line 2, has the properties `extra` from line 8.
  static std::string Users(std::string_view extra, std::string_view sections = "") {
    return Cat(R"(Resources:
  Users:
    Type: AWS::DynamoDB::Table
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
      KeySchema: [{AttributeName: id, KeyType: HASH}]
      )",
               extra, "\n", sections);
  }

  // The name that the table gets, or else the error.
  std::string NameFrom(std::string_view expression,
                       const absl::btree_map<std::string, std::string>& parameters = {}) {
    const std::string error = LoadText("t.yaml", Users(Cat("TableName: ", expression), R"(
  Bucket: {Type: "AWS::S3::Bucket"}
Parameters:
  Env: {Type: String, Default: dev, AllowedValues: [dev, prod]}
  Team: {Type: String}
  Names: {Type: CommaDelimitedList, Default: "one, two"}
  Stored: {Type: "AWS::SSM::Parameter::Value<String>", Default: /a/b}
Mappings:
  Names: {dev: {Table: small}, prod: {Table: large}}
Conditions:
  IsProd: !Equals [!Ref Env, prod]
  IsDev: !Not [!Condition IsProd]
  Either: !Or [!Equals [!Ref Team, x], !Condition IsDev]
  Both: !And [{Condition: IsProd}, {Condition: IsDev}]
  Circle: !Not [!Condition Circle]
)"),
                                       parameters);
    return error.empty() ? At(TableNames(), "0") : error;
  }
};

TEST_F(TemplateTest, ATableWithNoNameTakesItsLogicalId) {
  ASSERT_EQ(LoadText("t.yaml", Users("")), "");
  EXPECT_EQ(TableNames(), R"(["Users"])");
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(TemplateTest, IntrinsicFunctionsGiveTheName) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"!Ref Env", "dev"},
      {"{Ref: Env}", "dev"},
      {"!Sub '${AWS::StackName}-${Env}-${AWS::Region}'", "local-dev-us-east-1"},
      {"!Sub ['${A}.${AWS::AccountId}', {A: !Ref Env}]", "dev.123456789012"},
      {"!Join ['-', [a, !Ref Env, !Ref 'AWS::NoValue', 7]]", "a-dev-7"},
      {"!Join ['_', !Ref Names]", "one_two"},
      {"!If [IsProd, !GetAtt Bucket.Arn, other]", "other"},
      {"!If [IsDev, !Ref 'AWS::NoValue', other]", "Users"},
      {"!If [Either, yes-1, no-1]", "yes-1"},
      {"!If [Both, yes-1, no-1]", "no-1"},
      {"!FindInMap [Names, !Ref Env, Table]", "small"},
      {"!FindInMap [Names, qa, Table, {DefaultValue: medium}]", "medium"},
      {"!Select ['1', !Split ['/', !Ref 'AWS::StackId']]", "local"},
      {"!Base64 abc", "YWJj"},
      {"007", "007"},
  };
  for (const auto& [expression, name] : cases) EXPECT_EQ(NameFrom(expression), name) << expression;
}

TEST_F(TemplateTest, ParametersOverrideDefaultsAndSupplyWhatOnlyADeploymentKnows) {
  EXPECT_EQ(NameFrom("!FindInMap [Names, !Ref Env, Table]", {{"Env", "prod"}}), "large");
  EXPECT_EQ(NameFrom("!Ref AWS::StackName", {{"AWS::StackName", "shop"}}), "shop");
  EXPECT_EQ(NameFrom("!ImportValue shared-name", {{"shared-name", "abc"}}), "abc");
  EXPECT_EQ(NameFrom("!GetAtt Bucket.Arn", {{"Bucket.Arn", "abc"}}), "abc");
  EXPECT_EQ(NameFrom("'t-{{resolve:ssm:/app/name}}'", {{"/app/name", "abc"}}), "t-abc");
  EXPECT_EQ(NameFrom("abc", {{"Evn", "prod"}, {"Team", "x"}}), "abc");
  EXPECT_THAT(warnings_, ElementsAre("no file uses the parameter Evn"));
}

TEST_F(TemplateTest, ANameThatCannotBeKnownSaysWhatToPass) {
  EXPECT_EQ(NameFrom("!Sub '${Team}-users'"),
            "t.yaml:8: Users: TableName: the parameter Team has no default; "
            "pass --parameter 'Team=VALUE'");
  EXPECT_THAT(NameFrom("!Ref Stored"), HasSubstr("Stored is in Parameter Store"));
  EXPECT_THAT(NameFrom("!Ref Enw"), HasSubstr("the template has no parameter Enw"));
  EXPECT_THAT(NameFrom("!Ref Env", {{"Env", "qa"}}), HasSubstr(R"(one of ["dev","prod"])"));
  EXPECT_THAT(NameFrom("!FindInMap [Names, qa, Table]"), HasSubstr("no Names.qa.Table"));
  EXPECT_THAT(NameFrom("!Select [2, !Ref Names]"), HasSubstr("finds no element 2"));
  EXPECT_THAT(NameFrom("!Sub 'users-${Names}'"), HasSubstr("take only text"));
  EXPECT_THAT(NameFrom("!Join ['-', [users, {ref: Env}]]"), HasSubstr("take only text"));
  EXPECT_THAT(NameFrom("!If [Nope, a, b]"), HasSubstr("has no condition Nope"));
  EXPECT_THAT(NameFrom("!If [Circle, a, b]"), HasSubstr("go round in a circle"));
  EXPECT_THAT(NameFrom("!Ref Users"), HasSubstr("go round in a circle"));
}

TEST_F(TemplateTest, TheTwoCommonTypingMistakesAreNamedWithTheirLines) {
  EXPECT_EQ(LoadText("t.yaml", "Resources:\n  Users:\n    Type: AWS::DynamoDB:Table\n"),
            "t.yaml:3: Users: there is no resource type AWS::DynamoDB:Table; "
            "did you mean AWS::DynamoDB::Table?");
  EXPECT_EQ(LoadText("t.yaml", R"(Resources:
  Users:
    Type: AWS::DynamoDB::Table
    Properties:
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
      KeySchema:
        - AttributeName: id
          AttributeType: HASH
)"),
            "t.yaml:8: Users: KeySchema has no AttributeType; did you mean KeyType?");
}

TEST_F(TemplateTest, OtherMistakesAreNamedWithTheirLines) {
  EXPECT_EQ(LoadText("t.yaml", Users("GlobalSecondaryIndex: []")),
            "t.yaml:8: Users: the table has no GlobalSecondaryIndex; "
            "did you mean GlobalSecondaryIndexes?");
  EXPECT_EQ(LoadText("t.yaml", Users("BillingMode: PROVISIONED")),
            "t.yaml:8: Users: the table has BillingMode twice");
  EXPECT_EQ(LoadText("t.yaml", Users("DeletionProtectionEnabled: maybe")),
            R"(t.yaml:8: Users: DeletionProtectionEnabled must be true or false, not "maybe")");
  EXPECT_EQ(LoadText("t.yaml", Users("Tags: {a: b}")), "t.yaml:8: Users: Tags must be a list");
  EXPECT_THAT(LoadText("t.yaml", Users("TableName: a")),
              testing::AllOf(testing::StartsWith("t.yaml:2: Users: "), HasSubstr("3")));
  EXPECT_THAT(LoadText("t.yaml", Users("Tags: [")), HasSubstr("invalid YAML"));
  EXPECT_THAT(LoadText("t.yaml", "Resources:\n\tA:\n\t\tType: B\n"), HasSubstr("with a tab"));
  EXPECT_THAT(LoadText("t.yaml", Users(R"(TableName: "a\e\nb")")), HasSubstr("a\\x1b\\x0ab"));
  EXPECT_EQ(LoadText("t.yaml", "Resource: {A: {Type: 'AWS::Serverless::SimpleTable'}}"),
            "t.yaml:1: a template has no Resource; did you mean Resources?");
}

TEST_F(TemplateTest, WhatIsIndentedTooLittleIsNotPassedOver) {
  EXPECT_EQ(LoadText("t.yaml", Users("", "    TableName: users")),
            "t.yaml:9: Users: a resource has no TableName; does it belong under Properties?");
  EXPECT_EQ(LoadText("t.yaml", Users("", "Orders: {Type: 'AWS::Serverless::SimpleTable'}")),
            "t.yaml:9: Orders: the table is not under Resources");
}

TEST_F(TemplateTest, AnOnDemandTableMayStateAThroughputOfZero) {
  EXPECT_EQ(LoadText("t.yaml",
                     Users("ProvisionedThroughput: {ReadCapacityUnits: 0, WriteCapacityUnits: 0}")),
            "");
}

TEST_F(TemplateTest, OtherResourcesAreIgnoredWhateverIsInThem) {
  EXPECT_EQ(LoadText("t.yaml", Users("", R"(
  Odd: {Type: "Custom::DynamoDBReplica", Condition: Nope, Properties: !Unheard [!Ref Nothing]}
  Odder: 5
  Empty:
)")),
            "");
  EXPECT_EQ(TableNames(), R"(["Users"])");
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(TemplateTest, ATableWhoseConditionIsFalseIsNotCreated) {
  const std::string text = Users("", R"(    Condition: Wanted
Parameters: {Create: {Type: String, Default: false}}
Conditions: {Wanted: !Equals [!Ref Create, True]}
)");
  ASSERT_EQ(LoadText("t.yaml", text), "");
  EXPECT_EQ(TableNames(), "[]");
  ASSERT_EQ(LoadText("t.yaml", text, {{"Create", "true"}}), "");
  EXPECT_EQ(TableNames(), R"(["Users"])");
}

TEST_F(TemplateTest, IndexesAndSettingsArriveEvenWhenSpelledAsText) {
  ASSERT_EQ(LoadText("t.yaml", R"(
Metadata:
  Base: &base {Projection: {ProjectionType: ALL}, IndexName: unused}
Resources:
  Users:
    Type: AWS::DynamoDB::Table
    Properties:
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: age, AttributeType: N}
      KeySchema: [&pk {AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      ProvisionedThroughput: &units {ReadCapacityUnits: "3", WriteCapacityUnits: 4}
      LocalSecondaryIndexes:
        - {<<: *base, IndexName: local, KeySchema: [*pk, {AttributeName: age, KeyType: RANGE}]}
      GlobalSecondaryIndexes:
        - IndexName: global
          <<: *base
          KeySchema: [{AttributeName: age, KeyType: HASH}]
          ProvisionedThroughput: *units
        - !Ref AWS::NoValue
      StreamSpecification: {StreamViewType: NEW_IMAGE}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: "True"}
      DeletionProtectionEnabled: yes
      SSESpecification: {SSEEnabled: true, SSEType: KMS, KMSMasterKeyId: !GetAtt Key.Arn}
      Tags: [{Key: year, Value: 2024}, {Key: bucket, Value: !ImportValue Bucket}]
)"),
            "");
  EXPECT_EQ(Describe("Users", "ProvisionedThroughput.ReadCapacityUnits"), "3");
  EXPECT_EQ(Describe("Users", "LocalSecondaryIndexes.0.IndexName"), "local");
  EXPECT_EQ(Describe("Users", "GlobalSecondaryIndexes.0.IndexName"), "global");
  EXPECT_EQ(Describe("Users", "StreamSpecification.StreamViewType"), "NEW_IMAGE");
  EXPECT_EQ(Describe("Users", "DeletionProtectionEnabled"), "true");
  EXPECT_EQ(Describe("Users", "SSEDescription.SSEType"), "KMS");
  EXPECT_EQ(Ask("DescribeTimeToLive", "Users", "TimeToLiveDescription.AttributeName"), "expires");
  EXPECT_EQ(Tags("Users"), R"([{"Key":"year","Value":"2024"}])");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("t.yaml:25: Users: KMSMasterKeyId is left out"),
                                     HasSubstr("t.yaml:26: Users: one of the Tags is left out")));
}

TEST_F(TemplateTest, RecoveryAndVectorIndexesArrive) {
  ASSERT_EQ(
      LoadText(
          "t.yaml",
          Users(
              R"(PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true, RecoveryPeriodInDays: 7}
      VectorIndexes:
        - {IndexName: near, VectorAttribute: {AttributeName: v}, Dimensions: "3",
           DistanceFunction: COSINE, Projection: {ProjectionType: ALL}})")),
      "");
  EXPECT_EQ(Ask("DescribeContinuousBackups", "Users",
                "ContinuousBackupsDescription.PointInTimeRecoveryDescription.RecoveryPeriodInDays"),
            "7");
  EXPECT_EQ(Describe("Users", "VectorIndexes.0.Dimensions"), "3");
}

TEST_F(TemplateTest, ASimpleTableHasSamsDefaults) {
  ASSERT_EQ(LoadText("t.yaml", R"(
Transform: AWS::Serverless-2016-10-31
Resources:
  Bare: {Type: "AWS::Serverless::SimpleTable"}
  Full:
    Type: AWS::Serverless::SimpleTable
    Properties:
      PrimaryKey: {Name: n, Type: Number}
      ProvisionedThroughput: {ReadCapacityUnits: 2, WriteCapacityUnits: 2}
      Tags: {team: core}
)"),
            "");
  EXPECT_EQ(Describe("Bare", "KeySchema.0.AttributeName"), "id");
  EXPECT_EQ(Describe("Bare", "BillingModeSummary.BillingMode"), "PAY_PER_REQUEST");
  EXPECT_EQ(Describe("Full", "AttributeDefinitions.0.AttributeType"), "N");
  EXPECT_EQ(Describe("Full", "ProvisionedThroughput.WriteCapacityUnits"), "2");
  EXPECT_EQ(Tags("Full"), R"([{"Key":"team","Value":"core"}])");
}

TEST_F(TemplateTest, AGlobalTableTakesTheSettingsOfItsOwnRegionsReplica) {
  ASSERT_EQ(LoadText("t.yaml", R"(
Resources:
  Orders:
    Type: AWS::DynamoDB::GlobalTable
    Properties:
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
      KeySchema: &key [{AttributeName: id, KeyType: HASH}]
      WriteProvisionedThroughputSettings:
        WriteCapacityAutoScalingSettings: {MinCapacity: 1, MaxCapacity: 20, SeedCapacity: 9}
      GlobalSecondaryIndexes:
        - IndexName: gsi
          KeySchema: *key
          Projection: {ProjectionType: KEYS_ONLY}
          WriteProvisionedThroughputSettings: {WriteCapacityAutoScalingSettings: {MinCapacity: 2}}
      Replicas:
        - {Region: eu-west-1, Tags: [{Key: where, Value: eu}]}
        - Region: !Ref AWS::Region
          Tags: [{Key: where, Value: us}]
          ReadProvisionedThroughputSettings: {ReadCapacityUnits: 7}
          GlobalSecondaryIndexes:
            - {IndexName: gsi, ReadProvisionedThroughputSettings: {ReadCapacityUnits: 3}}
)"),
            "");
  EXPECT_EQ(Describe("Orders", "ProvisionedThroughput.ReadCapacityUnits"), "7");
  EXPECT_EQ(Describe("Orders", "ProvisionedThroughput.WriteCapacityUnits"), "9");
  const std::string index = Describe("Orders", "GlobalSecondaryIndexes.0.ProvisionedThroughput");
  EXPECT_EQ(At(index, "ReadCapacityUnits"), "3");
  EXPECT_EQ(At(index, "WriteCapacityUnits"), "2");
  EXPECT_EQ(Tags("Orders"), R"([{"Key":"where","Value":"us"}])");
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(TemplateTest, ForEachMakesATableForEachValue) {
  ASSERT_EQ(LoadText("t.yaml", R"(
Resources:
  Fn::ForEach::Tables:
    - Name
    - [a-1, b-2]
    - Table&{Name}:
        Type: AWS::Serverless::SimpleTable
        Properties: {PrimaryKey: {Name: !Sub "${Name}-id", Type: String}}
)"),
            "");
  EXPECT_EQ(TableNames(), R"(["Tablea1","Tableb2"])");
  EXPECT_EQ(Describe("Tableb2", "KeySchema.0.AttributeName"), "b-2-id");
}

TEST_F(TemplateTest, ANestedStackGetsItsParentsParametersAndIsNotAlsoReadAlone) {
  Write("infra/child.yaml", Users("TableName: !Ref Name", "Parameters: {Name: {Type: String}}"));
  Write("infra/root.yaml", R"(Resources:
  Data:
    Type: AWS::CloudFormation::Stack
    Properties: {TemplateURL: ./child.yaml, Parameters: {Name: !Sub "${AWS::StackName}-users"}}
  Remote: {Type: "AWS::CloudFormation::Stack", Properties: {TemplateURL: "https://example.com/t"}}
)");
  ASSERT_EQ(Load({"infra"}), "");
  EXPECT_EQ(TableNames(), R"(["local-users"])");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("root.yaml:5: Remote: skipped")));
}

TEST_F(TemplateTest, ACloudAssemblyGivesItsStacksNestedStacksAndStagesButNotItsAssets) {
  Write("cdk.out/manifest.json", R"({"version": "36.0.0", "artifacts": {
    "assembly-Beta": {"type": "cdk:cloud-assembly", "properties": {"directoryName": "beta"}},
    "Main.assets": {"type": "cdk:asset-manifest", "properties": {"file": "Main.assets.json"}},
    "Main": {"type": "aws:cloudformation:stack", "environment": "aws://111122223333/eu-west-1",
             "properties": {"templateFile": "Main.template.json"}}}})");
  Write("cdk.out/Main.assets.json", R"({"files": {"ab": {"source": {"path": "Inner.nested.json"},
    "destinations": {"here": {"objectKey": "ab.json"}}}}})");
  Write("cdk.out/Main.template.json", R"({"Resources": {
    "Users0A0EEA89": {"Type": "AWS::Serverless::SimpleTable"},
    "Inner": {"Type": "AWS::CloudFormation::Stack", "Properties": {"TemplateURL": {"Fn::Join":
      ["", ["https://s3.", {"Ref": "AWS::URLSuffix"}, "/bucket/ab.json"]]}}}}})");
  Write("cdk.out/Inner.nested.json", R"({"Resources": {"T": {"Type": "AWS::Serverless::SimpleTable",
    "Properties": {"TableName": {"Fn::Sub": "inner-${AWS::Region}"}}}}})");
  Write("cdk.out/beta/manifest.json", R"({"version": "36.0.0", "artifacts": {"BetaData": {
    "type": "aws:cloudformation:stack",
    "properties": {"templateFile": "t.json", "stackName": "Beta-Data"}}}})");
  Write("cdk.out/beta/t.json", R"({"Resources": {"T": {"Type": "AWS::Serverless::SimpleTable",
    "Properties": {"TableName": {"Ref": "AWS::StackName"}}}}})");
  Write("cdk.out/asset.12/broken.json", "{");
  Write("users.json", R"([{"id": "a"}])");
  ASSERT_EQ(Load({"users.json", "cdk.out"}), "");
  EXPECT_EQ(TableNames(), R"(["Beta-Data","Users0A0EEA89","inner-eu-west-1"])");
  EXPECT_EQ(Items("Users0A0EEA89").size(), 1);
}

TEST_F(TemplateTest, UnnamedTablesWithOneLogicalIdAreToldApartByTheirTemplates) {
  Write("infra/a.yaml", Users(""));
  Write("infra/b.yaml", Users("TableClass: STANDARD"));
  Write("infra/shop/template.yaml", Users(""));
  ASSERT_EQ(Load({"infra"}), "");
  EXPECT_EQ(TableNames(), R"(["Users","b-Users","shop-Users"])");
}

TEST_F(TemplateTest, ATableMayBeDefinedTwiceOnlyIfTheDefinitionsAgree) {
  Write("a.yaml", Users("TableName: users"));
  Write("b.json", TableJson("users"));
  Write("c.json", TableJson("users", "pk"));
  EXPECT_EQ(Load({"a.yaml", "b.json"}), "");
  EXPECT_EQ(Load({"a.yaml", "c.json"}),
            "c.json:1: users: the table is defined differently at a.yaml:2");
}

TEST_F(TemplateTest, FilesMadeToExplodeAreRefused) {
  std::string aliases = "a0: &a0 [x, x]\n";
  std::string mappings = "Mappings:\n  m0: {a: {b: xxxxxxxx}}\n";
  for (int i = 1; i < 20; ++i) {
    aliases += Format("a$0: &a$0 [*a$1, *a$1, *a$1, *a$1]\n", i, i - 1);
    mappings += Format("  m$0: {a: {b: !Sub ['$${x}$${x}$${x}', {x: !FindInMap [m$1, a, b]}]}}\n",
                       i, i - 1);
  }
  EXPECT_THAT(LoadText("t.yaml", aliases), HasSubstr("over 64 MB"));
  EXPECT_THAT(LoadText("t.yaml", Users("TableName: !FindInMap [m19, a, b]", mappings)),
              HasSubstr("steps"));
  EXPECT_THAT(LoadText("t.yaml", "a: &a [*a]"), HasSubstr("inside its own anchor"));
  EXPECT_THAT(LoadText("t.yaml", std::string(100'000, '[')), HasSubstr("128 deep"));
  EXPECT_THAT(LoadText("t.json", std::string(100'000, '[')), HasSubstr("128 deep"));
  EXPECT_THAT(LoadText("t.yaml", "[a], b"), HasSubstr("invalid YAML"));
  EXPECT_THAT(LoadText("t.yaml", R"(Resources:
  Again: {Type: "AWS::CloudFormation::Stack", Properties: {TemplateURL: t.yaml}})"),
              HasSubstr("go round in a circle"));
}

TEST_F(TemplateTest, YesNoOnAndOffWithoutQuotesAreBooleans) {
  const auto name = [&](std::string_view declaration, std::string_view expression,
                        const absl::btree_map<std::string, std::string>& parameters = {}) {
    EXPECT_EQ(LoadText("t.yaml",
                       Users(Cat("TableName: ", expression), Cat(R"(
Conditions: {Wanted: !Equals [!Ref P, "true"]}
Mappings: {Names: {yes: {Table: big}, no: {Table: small}}}
Parameters: {P: {Type: String, )",
                                                                 declaration, "}}")),
                       parameters),
              "");
    return At(TableNames(), "0");
  };
  const std::string_view choice = "!If [Wanted, big, small]";
  EXPECT_EQ(name("Default: yes", choice), "big");
  EXPECT_EQ(name("Default: ON", choice), "big");
  EXPECT_EQ(name("Default: 'yes'", choice), "small");
  EXPECT_EQ(name("Default: no, AllowedValues: [yes, no]", choice, {{"P", "true"}}), "big");
  EXPECT_EQ(name("Default: no, AllowedValues: [yes, no]", choice, {{"P", "yes"}}), "big");
  EXPECT_EQ(name("Default: Off", "!Sub 't-${P}'"), "t-false");
  EXPECT_EQ(name("Default: no", "!FindInMap [Names, !Ref P, Table]"), "small");
}

TEST_F(TemplateTest, AnotherStacksOutputIsAskedForByName) {
  const std::string_view output = "!GetStackOutput {StackName: data, OutputName: Table}";
  EXPECT_THAT(NameFrom(output), HasSubstr("pass --parameter 'data.Table=VALUE'"));
  EXPECT_EQ(NameFrom(output, {{"data.Table", "abc"}}), "abc");
}

TEST_F(TemplateTest, ForEachMakesConditionsToo) {
  const std::string text = Users("TableName: !If [IsProd, big, small]", R"(
Parameters: {Env: {Type: String}, Stages: {Type: CommaDelimitedList}}
Conditions:
  Fn::ForEach::Stages: [Stage, !Ref Stages, {"Is${Stage}": !Equals [!Ref Env, !Ref Stage]}])");
  ASSERT_EQ(LoadText("t.yaml", text, {{"Env", "Prod"}, {"Stages", "Dev,Prod"}}), "");
  EXPECT_EQ(TableNames(), R"(["big"])");
  ASSERT_EQ(LoadText("t.yaml", text, {{"Env", "Dev"}, {"Stages", "Dev,Prod"}}), "");
  EXPECT_EQ(TableNames(), R"(["small"])");
  EXPECT_THAT(LoadText("t.yaml", text, {{"Env", "Dev"}}), HasSubstr("--parameter 'Stages=VALUE'"));
}

TEST_F(TemplateTest, AReplicaInAnotherAccountIsLeftToItsSource) {
  ASSERT_EQ(LoadText("t.yaml", Users("", R"(
  Replica:
    Type: AWS::DynamoDB::GlobalTable
    Properties:
      TableName: Users
      GlobalTableSourceArn: arn:aws:dynamodb:us-east-2:111111111111:table/Users
      Replicas: [{Region: us-east-1, GlobalTableSettingsReplicationMode: ENABLED}])")),
            "");
  EXPECT_EQ(TableNames(), R"(["Users"])");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("Replica: skipped: it is a replica of arn:")));
}

TEST_F(TemplateTest, ACloudAssemblyWithNoTableGetsAWarning) {
  Write("cdk.out/manifest.json", R"({"version": "36.0.0", "artifacts": {}})");
  ASSERT_EQ(Load({"cdk.out"}), "");
  EXPECT_THAT(warnings_, ElementsAre("cdk.out: it defines no DynamoDB table"));
}

TEST_F(TemplateTest, AFileThatWouldHaveToBeRunSaysWhatToLoadInstead) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"serverless.ts", "`serverless print`"},
      {"sst.config.ts", "an SST app"},
      {"schema.graphql", "a GraphQL schema"},
      {"app.arc", "sam.json"},
      {".arc", "sam.json"},
      {"Stack.PY", "`cdk synth`"}};
  for (const auto& [name, advice] : cases) {
    EXPECT_THAT(LoadText(name, "@app\nimport { a: b } from: 'c'"), HasSubstr(advice));
  }
  EXPECT_EQ(LoadText("table.js", TableJson("users")), "");
}

TEST_F(TemplateTest, AValueWithoutItsTypeIsNamedAtAnyDepth) {
  Write("t.yaml", Users(""));
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"({"M": {"on": true}})", R"("a.on" needs a type)"},
      {R"({"L": [{"S": "x"}, {"M": {"b": {"city": "y"}}}]})", R"("a[1].b" needs a type)"},
      {R"({"S": "x", "N": "1"})", R"("a" needs just one type)"},
      {R"({"M": {"b": {"SS": "x"}}})", R"(the SS of "a.b" must be a list of texts)"},
  };
  for (const auto& [value, cause] : cases) {
    Write("users.json", Cat(R"([{"id": {"S": "k"}, "a": )", value, "}]"));
    EXPECT_THAT(Load({"t.yaml", "users.json"}), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace dynaloop::formats
