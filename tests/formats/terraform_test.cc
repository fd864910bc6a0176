#include <filesystem>
#include <string>

#include "emulator/core/stack.h"
#include "formats/load.h"
#include "storage/text.h"
#include "tests/formats/loading_fixture.h"

namespace dynaloop::formats {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

std::string TableBlock(std::string_view name, std::string_view more = "",
                       std::string_view label = "t") {
  return Cat("resource \"aws_dynamodb_table\" \"", label, "\" {\n  name = ", name, R"(
  billing_mode = "PAY_PER_REQUEST"
  hash_key = "id"
  attribute {
    name = "id"
    type = "S"
  }
)",
             more, "\n}\n");
}

class TerraformTest : public LoadingTest {
 protected:
  void CopySample(std::string_view name) {
    std::filesystem::copy(Cat(DYNALOOP_TESTS_DIR, "/formats/samples/", name), Path("infra"),
                          std::filesystem::copy_options::recursive);
  }

  // The names of the tables, or else the error.
  std::string Tables(std::string_view text,
                     const absl::btree_map<std::string, std::string>& parameters = {}) {
    Write("infra/main.tf", text);
    const std::string error = Load({"infra"}, parameters);
    return error.empty() ? TableNames() : error;
  }

  emulator::Stack StackOf(std::string_view name) {
    emulator::Stack stack;
    EXPECT_EQ(formats::Load({.paths = {Path(name).string()}, .stack = &stack}, Database()),
              std::nullopt);
    return stack;
  }

  // What the source, the plan and the states of the shop all say.
  void ExpectShop(const emulator::Stack& stack) {
    EXPECT_EQ(TableNames(), R"(["shop-test-orders","shop-test-users"])");
    EXPECT_EQ(Describe("shop-test-orders", "KeySchema.1.AttributeName"), "placed");
    EXPECT_EQ(Describe("shop-test-orders", "GlobalSecondaryIndexes.0.IndexName"), "by-status");
    EXPECT_EQ(Describe("shop-test-orders", "StreamSpecification.StreamViewType"), "NEW_IMAGE");
    EXPECT_EQ(Tags("shop-test-users"), R"([{"Key":"stage","Value":"test"}])");
    EXPECT_THAT(Items("shop-test-users"),
                ElementsAre(HasSubstr(R"("admin":{"BOOL":true})"), R"({"id":{"S":"bob"}})"));
    EXPECT_EQ(stack.FindTables("table.orders").at(0)->name, "shop-test-orders");
    const emulator::Stack::Function& function = *stack.FindFunctions("totals").at(0);
    EXPECT_EQ(function.name, "shop-test-totals");
    EXPECT_EQ(function.timeout_seconds, 30);
    EXPECT_EQ(function.triggers.at(0).table, "shop-test-orders");
    EXPECT_EQ(function.triggers[0].unresolved, "");
    EXPECT_EQ(At(function.triggers[0].settings, "BatchSize"), "25");
    EXPECT_EQ(At(function.triggers[0].settings, "FilterCriteria.Filters.0.Pattern"),
              R"({"eventName":["INSERT"]})");
    EXPECT_EQ(function.role, stack.roles.at(0).qualified_id);
    EXPECT_EQ(stack.roles[0].name, "shop-test-worker");
    EXPECT_EQ(stack.roles[0].region, "eu-west-1");
    EXPECT_EQ(stack.roles[0].policies.size(), 2);
  }
};

TEST_F(TerraformTest, TheSourceGivesTablesItemsFunctionsAndRoles) {
  CopySample("terraform");
  const emulator::Stack stack = StackOf("infra");
  ExpectShop(stack);
  EXPECT_THAT(stack.functions.at(0).environment, ElementsAre(Pair("ORDERS", "shop-test-orders")));
  EXPECT_THAT(stack.functions[0].unresolved,
              ElementsAre(Pair("QUEUE", HasSubstr("--parameter 'aws_sqs_queue.failures.url="))));
  const std::string& stream = stack.roles.at(0).policies.at(0).document;
  EXPECT_EQ(At(stream, "Statement.0.Resource"),
            "arn:aws:dynamodb:eu-west-1:123456789012:table/shop-test-orders/stream/*");
  EXPECT_EQ(At(stream, "Statement.1.Resource.like"), "arn:aws:sqs:*");
  EXPECT_EQ(At(stack.roles[0].policies.at(1).document, "Statement.0.Resource.1"),
            "arn:aws:dynamodb:eu-west-1:123456789012:table/shop-test-users");
}

TEST_F(TerraformTest, APlanLinksResourcesByTheirReferences) {
  CopySample("terraform-plan");
  const emulator::Stack stack = StackOf("infra/plan.json");
  ExpectShop(stack);
  EXPECT_THAT(stack.roles.at(0).policies.at(0).unresolved, HasSubstr("known only once deployed"));
}

TEST_F(TerraformTest, AStateKeepsItsAccountButNotItsStreamsLabel) {
  CopySample("terraform-state");
  const emulator::Stack stack = StackOf("infra/terraform.tfstate");
  EXPECT_EQ(Describe("orders", "ProvisionedThroughput.WriteCapacityUnits"), "3");
  EXPECT_EQ(stack.functions.at(0).triggers.at(0).table, "orders");
  EXPECT_EQ(stack.roles.at(0).account, "111122223333");
  ASSERT_EQ(stack.roles[0].policies.size(), 1);
  EXPECT_EQ(At(stack.roles[0].policies[0].document, "Statement.0.Resource"),
            "arn:aws:dynamodb:eu-west-1:111122223333:table/orders/stream/*");
  EXPECT_THAT(
      LoadText("old.tfstate", R"({"version": 3, "terraform_version": "0.11", "lineage": "a"})"),
      HasSubstr("not of version 4"));
}

TEST_F(TerraformTest, ExpressionsHaveTheValuesThatOpenTofuGives) {
  CopySample("terraform-language");
  ASSERT_EQ(Load({"infra"}), "");
  EXPECT_THAT(warnings_, IsEmpty());
  EXPECT_GT(Items("language").size(), 40);
  for (const std::string& item : Items("language")) EXPECT_EQ(At(item, "got"), At(item, "wanted"));
}

TEST_F(TerraformTest, VariablesTakeTerraformsOrderOfPrecedence) {
  const std::string text = "variable \"n\" { default = \"default\" }\n" + TableBlock("var.n");
  EXPECT_EQ(Tables(text), R"(["default"])");
  Write("infra/prod.tfvars", R"(n = "named")");
  Write("infra/terraform.tfvars", R"(n = "plain")");
  EXPECT_EQ(Tables(text), R"(["plain"])");
  Write("infra/a.auto.tfvars.json", R"({"n": "auto"})");
  EXPECT_EQ(Tables(text), R"(["auto"])");
  ASSERT_EQ(Load({"infra/prod.tfvars", "infra"}), "");
  EXPECT_EQ(TableNames(), R"(["named"])");
  EXPECT_EQ(Tables(text, {{"n", "given"}}), R"(["given"])");
  EXPECT_THAT(warnings_, IsEmpty());
  EXPECT_THAT(Load({"infra/prod.tfvars"}), HasSubstr("load the folder of its .tf files too"));
}

TEST_F(TerraformTest, AParameterIsAnExpressionIfItsTypeIsNotPlain) {
  EXPECT_EQ(
      Tables("variable \"n\" { type = set(string) }\n" + TableBlock("each.key", "for_each = var.n"),
             {{"n", R"(["one", "two"])"}}),
      R"(["one","two"])");
}

TEST_F(TerraformTest, WhatIsNotKnownIsAskedForByName) {
  EXPECT_THAT(Tables("variable \"n\" {}\n" + TableBlock("\"a-${var.n}\"")),
              AllOf(HasSubstr("infra/main.tf:1: aws_dynamodb_table.t: name: var.n has no value"),
                    HasSubstr("--parameter 'n=VALUE'"), HasSubstr("terraform show -json")));
  const std::string text = "data \"terraform_remote_state\" \"s\" {}\n" +
                           TableBlock("upper(data.terraform_remote_state.s.outputs.name)");
  EXPECT_THAT(Tables(text), HasSubstr("--parameter 'data.terraform_remote_state.s.outputs.name="));
  EXPECT_EQ(Tables(text, {{"data.terraform_remote_state.s.outputs.name", "abc"}}), R"(["ABC"])");
  EXPECT_THAT(Tables("variable \"n\" {}\n" + TableBlock("\"abc\"", "count = var.n")),
              HasSubstr("count, for_each or enabled: var.n has no value"));
  EXPECT_THAT(Tables(TableBlock(R"(try(cidrhost("a", 1), "fallback"))")),
              HasSubstr("the function cidrhost is not evaluated"));
}

TEST_F(TerraformTest, OtherResourcesNeverMatter) {
  EXPECT_EQ(Tables(R"(
    variable "secret" {}
    locals { all = { table = "abc", zip = file("missing.zip"), loop = local.none } }
    resource "aws_instance" "a" { count = var.secret }
    resource "aws_lambda_function" "f" { function_name = aws_lambda_function.f.arn }
    module "vpc" { source = "terraform-aws-modules/vpc/aws" }
  )" + TableBlock("local.all.table", "tags = { a = var.secret, b = 1 }")),
            R"(["abc"])");
  EXPECT_EQ(Tags("abc"), R"([{"Key":"b","Value":"1"}])");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("one of the Tags is left out"),
                                     HasSubstr("functions and roles are skipped")));
}

TEST_F(TerraformTest, ThePublicModuleIsUnderstoodByItsInputs) {
  EXPECT_EQ(Tables(R"(
    module "users" {
      source = "terraform-aws-modules/dynamodb-table/aws"
      name = "users"
      hash_key = "id"
      attributes = [{ name = "id", type = "N" }, { name = "mail", type = "S" }]
      global_secondary_indexes = [{ name = "by-mail", hash_key = "mail", projection_type = "ALL" }]
      ttl_enabled = true
      ttl_attribute_name = "until"
    }
    module "off" {
      source = "terraform-aws-modules/dynamodb-table/aws"
      create_table = false
    }
  )" + TableBlock("\"${module.users.dynamodb_table_id}-log\"")),
            R"(["users","users-log"])");
  EXPECT_EQ(Describe("users", "GlobalSecondaryIndexes.0.KeySchema.0.AttributeName"), "mail");
  EXPECT_EQ(Ask("DescribeTimeToLive", "users", "TimeToLiveDescription.AttributeName"), "until");
  EXPECT_EQ(Tags("users"), R"([{"Key":"Name","Value":"users"}])");
}

TEST_F(TerraformTest, ARemoteModuleIsReadOnceItIsInstalled) {
  const std::string text = R"(module "m" { source = "acme/table/aws" })";
  EXPECT_EQ(Tables(text), "[]");
  EXPECT_THAT(warnings_, Contains(HasSubstr("is read only after `terraform init`")));
  Write("infra/.terraform/modules/m/main.tf", TableBlock("\"remote\""));
  Write("infra/.terraform/modules/modules.json",
        R"({"Modules": [{"Key": "m", "Dir": ".terraform/modules/m"}]})");
  EXPECT_EQ(Tables(text), R"(["remote"])");
}

TEST_F(TerraformTest, JsonSyntaxOverridesAndTofuFilesCount) {
  Write("infra/more.tf.json",
        R"({"locals": {"n": "json"}, "resource": {"aws_dynamodb_table": {"j": {
    "name": "${local.n}", "hash_key": "id", "read_capacity": 1, "write_capacity": 2,
    "dynamic": {"attribute": {"for_each": ["id"], "content": {"name": "${attribute.value}", "type": "S"}}}}}}})");
  Write("infra/a_override.tf", "resource \"aws_dynamodb_table\" \"t\" { name = \"overridden\" }");
  Write("infra/b.tf", "not read");
  Write("infra/b.tofu", TableBlock("\"tofu\"", "", "b"));
  EXPECT_EQ(Tables(TableBlock("\"plain\"")), R"(["json","overridden","tofu"])");
}

TEST_F(TerraformTest, AByteOrderMarkAndCrlfMakeNoDifference) {
  std::string text = "\xEF\xBB\xBF# Latin-1: \xE9\r\n\r\n";
  for (const char c : TableBlock("trimspace(<<-END\n  abc\n  END\n)")) {
    text += c == '\n' ? "\r\n" : std::string(1, c);
  }
  EXPECT_EQ(Tables(text), R"(["abc"])");
}

TEST_F(TerraformTest, AMistakeIsNamedWithItsLine) {
  EXPECT_THAT(Tables("\nresource \"a\" \"b\" {\n"),
              HasSubstr("main.tf:2: the resource block is never"));
  EXPECT_THAT(Tables(TableBlock("\"abc")), HasSubstr("main.tf:2: the quoted text is never closed"));
  EXPECT_THAT(Tables(TableBlock("local.x")),
              HasSubstr("main.tf:2: aws_dynamodb_table.t: name: local.x"));
  EXPECT_THAT(Tables(TableBlock("\"abc\"", "range_kye = \"a\"")),
              HasSubstr("did you mean range_key?"));
  EXPECT_THAT(Tables(TableBlock("\"abc\"", "range_key = \"a\"")), HasSubstr("main.tf:1: t: "));
}

TEST_F(TerraformTest, AFolderWithOtherTablesStartsAsItWouldWithoutTerraform) {
  Write("infra/tables.json", TableJson("UsersTable"));
  Write("infra/users.json", R"([{"id": "a"}])");
  Write("infra/other.json", R"([{"id": "b"}])");
  const std::string item = R"(resource "aws_dynamodb_table_item" "i" {
    table_name = "UsersTable"
    item = jsonencode({ id = { S = "c" }, n = { S = file("users.json") } })
  })";
  for (const std::string& text :
       {std::string("resource {"), TableBlock("var.missing"), TableBlock("\"x\""),
        TableBlock("\"abc\"",
                   "point_in_time_recovery {\nenabled = true\nrecovery_period_in_days = 99\n}"),
        TableBlock("\"UsersTable\"", "table_class = \"STANDARD_INFREQUENT_ACCESS\"") + item}) {
    EXPECT_EQ(Tables(text), R"(["UsersTable"])") << text;
    EXPECT_EQ(Items("UsersTable").size(), 2);
    EXPECT_THAT(warnings_, Contains(AllOf(HasSubstr("main.tf:"), HasSubstr("skipped"))));
    EXPECT_THAT(Load({"infra/main.tf", "infra/tables.json"}), HasSubstr("main.tf:"));
  }
  EXPECT_EQ(Tables(TableBlock("\"users\"")), R"(["UsersTable","users"])");
  EXPECT_EQ(Items("UsersTable").size(), 2);
}

TEST_F(TerraformTest, OtherFilesBesideItAreSkippedUnlessTheyAreSeeds) {
  Write("infra/code/event.json", R"({"Records": [{"a": 1}]})");
  Write("infra/containers.json", R"([{"cpu": ${cpu}}])");
  EXPECT_EQ(Tables(TableBlock("\"users\"")), R"(["users"])");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("event.json"), HasSubstr("containers.json")));
  Write("infra/users.json", R"([{"id": "a"])");
  EXPECT_THAT(Load({"infra"}), HasSubstr("users.json:1"));
  EXPECT_EQ(Load({"infra/main.tf"}), "");
}

TEST_F(TerraformTest, OfSeveralFoldersOnlyTheRootsAreRead) {
  Write("infra/table/main.tf", "variable \"n\" { default = \"default\" }\n" + TableBlock("var.n"));
  Write("infra/modules/unused/main.tf", TableBlock("\"unused\""));
  for (const std::string_view stage : {"dev", "prod"}) {
    Write(Cat("infra/", stage, "/main.tf"),
          Cat("module \"t\" {\nsource = \"../table\"\nn = \"", stage, "\"\n}"));
  }
  Write("infra/prod.json", R"([{"id": "a"}])");
  ASSERT_EQ(Load({"infra"}), "");
  EXPECT_EQ(TableNames(), R"(["dev","prod"])");
  EXPECT_EQ(Items("prod").size(), 1);
}

TEST_F(TerraformTest, APolicyWrittenAsTextKeepsWhatIsKnown) {
  Write("infra/main.tf", R"(
    variable "unset" {}
    resource "aws_s3_bucket" "b" {}
    resource "aws_iam_role" "r" { name = var.unset }
    resource "aws_iam_role_policy" "p" {
      role = aws_iam_role.r.name
      policy = <<END
{"Statement": [{"Resource": ["${aws_s3_bucket.b.arn}/logs", "${var.unset}", "*"]}]}
END
    }
  )");
  const std::string document = StackOf("infra").roles.at(0).policies.at(0).document;
  EXPECT_EQ(At(document, "Statement.0.Resource.0.like"), "arn:aws:s3:*/logs");
  EXPECT_THAT(At(document, "Statement.0.Resource.1.dynaloop:unknown"), HasSubstr("var.unset"));
  EXPECT_EQ(At(document, "Statement.0.Resource.2"), "*");
}

TEST_F(TerraformTest, WhatIsNotEnabledIsNotMade) {
  Write(
      "infra/more.tf.json",
      R"({"resource": {"aws_dynamodb_table": {"j": {"name": "json", "lifecycle": {"enabled": false}},
    "k": {"name": "listed", "lifecycle": [{"enabled": false}]}}}})");
  Write("infra/override.tf",
        "resource \"aws_dynamodb_table\" \"a\" {\n lifecycle { prevent_destroy = true }\n}");
  EXPECT_EQ(Tables(Cat("variable \"on\" { default = true }\n",
                       TableBlock("\"off\"", "lifecycle { enabled = !var.on }", "a"),
                       TableBlock("\"kept\"", "lifecycle { enabled = var.on }", "b"))),
            R"(["kept"])");
}

TEST_F(TerraformTest, ATagMayBeCalledDynamic) {
  Write("infra/main.tf.json", R"({"resource": {"aws_dynamodb_table": {"j": {
    "name": "json", "hash_key": "id", "billing_mode": "PAY_PER_REQUEST",
    "attribute": [{"name": "id", "type": "S"}], "tags": {"dynamic": "yes"}}}}})");
  ASSERT_EQ(Load({"infra"}), "");
  EXPECT_EQ(Tags("json"), R"([{"Key":"dynamic","Value":"yes"}])");
}

TEST_F(TerraformTest, FormatCannotMakeAHugeText) {
  EXPECT_THAT(Tables(TableBlock(R"(format("%2147483647.2147483647f", 1))")),
              HasSubstr("main.tf:2"));
}

TEST_F(TerraformTest, APolicyKeepsAConditionWithNoValuesAndFindsItsRoleByADataSource) {
  Write("infra/main.tf", R"(
    resource "aws_iam_role" "r" { name = "api" }
    data "aws_iam_role" "same" { name = "api" }
    data "aws_iam_policy_document" "d" {
      statement {
        actions = ["dynamodb:GetItem"]
        resources = ["*"]
        condition {
          test = "ForAllValues:StringEquals"
          variable = "dynamodb:LeadingKeys"
          values = []
        }
      }
    }
    resource "aws_iam_role_policy" "p" {
      role = data.aws_iam_role.same.id
      policy = data.aws_iam_policy_document.d.json
    }
  )");
  EXPECT_EQ(At(StackOf("infra").roles.at(0).policies.at(0).document, "Statement.0.Condition"),
            R"({"ForAllValues:StringEquals":{"dynamodb:LeadingKeys":[]}})");
}

TEST_F(TerraformTest, AFunctionWithATriggerIsWarnedOfSettingsThatAreNoUse) {
  Tables(Cat(TableBlock("\"abc\"", "stream_enabled = true\nstream_view_type = \"KEYS_ONLY\""), R"(
    resource "aws_lambda_function" "f" {
      function_name = "f"
      timeout = 9223372036854775807
      memory_size = -5
    }
    resource "aws_lambda_event_source_mapping" "m" {
      function_name = aws_lambda_function.f.arn
      event_source_arn = aws_dynamodb_table.t.stream_arn
      starting_position = "LATEST"
    }
  )"));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("timeout is taken to be 3"),
                                     HasSubstr("memory_size is taken to be 128")));
}

}  // namespace
}  // namespace dynaloop::formats
