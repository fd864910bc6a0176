#include <string>
#include <vector>

#include "formats/text/json_reader.h"
#include "storage/text.h"
#include "tests/formats/loading_fixture.h"

namespace dynaloop::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class TemplateRolesTest : public LoadingTest {
 protected:
  static constexpr std::string_view kOrders =
      "arn:aws:dynamodb:us-east-1:123456789012:table/orders";

  // `resources` start on line 3, after the table Orders.
  void LoadWith(std::string_view resources) {
    ASSERT_EQ(LoadText("t.yaml", Cat(R"(Resources:
  Orders: {Type: "AWS::Serverless::SimpleTable", Properties: {TableName: orders}})",
                                     resources)),
              "");
  }

  std::vector<std::string> PolicyNames(std::string_view role) {
    Tree tree;
    std::vector<std::string> names;
    for (const Node& policy :
         ParseJson(Declared(Cat("roles.", role, ".policies")), {}, tree).children) {
      names.emplace_back(policy["name"].text);
    }
    return names;
  }

  std::string Statement(std::string_view role, int policy, std::string_view path) {
    return Declared(Cat("roles.", role, ".policies.", policy, ".document.Statement.", path));
  }
};

TEST_F(TemplateRolesTest, ARoleGathersItsPoliciesFromEveryResourceType) {
  LoadWith(R"(
  Fn: {Type: "AWS::Lambda::Function", Properties: {Role: !GetAtt Api.Arn}}
  Named: {Type: "AWS::Lambda::Function", Properties: {Role: "arn:aws:iam::123456789012:role/a/api"}}
  Api:
    Type: AWS::IAM::Role
    Properties:
      RoleName: api
      Policies:
        - PolicyName: own
          PolicyDocument: &document
            Version: 2012-10-17
            Statement: [{Effect: Allow, Action: "dynamodb:*", Resource: !GetAtt Orders.Arn}]
      ManagedPolicyArns:
        - !Ref Listed
        - !Sub arn:${AWS::Partition}:iam::aws:policy/AmazonDynamoDBReadOnlyAccess
      PermissionsBoundary: !Sub arn:aws:iam::${AWS::AccountId}:policy/fence
      Tags: [{Key: team, Value: shop}]
  Idle: {Type: "AWS::IAM::Role"}
  Listed: {Type: "AWS::IAM::ManagedPolicy", Properties: {PolicyDocument: *document}}
  Fence: {Type: "AWS::IAM::ManagedPolicy", Properties: {ManagedPolicyName: fence, PolicyDocument: *document}}
  Attached: {Type: "AWS::IAM::ManagedPolicy", Properties: {Roles: [api], PolicyDocument: *document}}
  Inline: {Type: "AWS::IAM::Policy", Properties: {Roles: [!Ref Api], PolicyDocument: *document}}
  One: {Type: "AWS::IAM::RolePolicy", Properties: {RoleName: !Ref Api, PolicyDocument: *document}}
  Off: {Type: "AWS::IAM::Policy", Condition: Never, Properties: {Roles: [api], PolicyDocument: *document}}
Conditions: {Never: !Equals [a, b]})");
  EXPECT_EQ(Declared("functions.Fn.role"), "Api");
  EXPECT_EQ(Declared("functions.Named.role"), "Api");
  EXPECT_THAT(PolicyNames("Api"), ElementsAre("own", "Listed", "AmazonDynamoDBReadOnlyAccess",
                                              "Attached", "Inline", "One"));
  for (const int policy : {0, 1, 3, 4, 5})
    EXPECT_EQ(Statement("Api", policy, "0.Resource"), kOrders);
  EXPECT_EQ(Declared("roles.Api.policies.2.arn"),
            "arn:aws:iam::aws:policy/AmazonDynamoDBReadOnlyAccess");
  EXPECT_EQ(Declared("roles.Api.boundary.document.Version"), "2012-10-17");
  EXPECT_EQ(Declared("roles.Api.tags"), R"({"team":"shop"})");
  EXPECT_THAT(PolicyNames("Idle"), IsEmpty());
}

TEST_F(TemplateRolesTest, WhatOnlyADeploymentKnowsIsMarkedWithAsMuchAsIsKnown) {
  LoadWith(R"(
  Queue: {Type: "AWS::SQS::Queue"}
  Api:
    Type: AWS::IAM::Role
    Properties:
      Policies:
        - PolicyDocument:
            Statement:
              - Resource:
                  - !GetAtt Orders.StreamArn
                  - !Sub ${Orders.Arn}/stream/2024-01-01T00:00:00.000
                  - !GetAtt Queue.Arn
                  - !Sub arn:aws:dynamodb:*:*:table/${Team}-users/index/*
                  - !Select [0, !Split [/, !GetAtt Orders.StreamArn]]
              - !If [Nope, {Effect: Deny}, !Ref "AWS::NoValue"]
      ManagedPolicyArns: [!ImportValue shared])");
  EXPECT_EQ(Statement("Api", 0, "0.Resource.0"), Cat(kOrders, "/stream/*"));
  EXPECT_EQ(Statement("Api", 0, "0.Resource.1"), Cat(kOrders, "/stream/*"));
  EXPECT_EQ(Statement("Api", 0, "0.Resource.2.like"), "arn:aws:sqs:*");
  EXPECT_EQ(Statement("Api", 0, "0.Resource.3.like"), "arn:aws:dynamodb:*:*:table/*-users/index/*");
  EXPECT_THAT(Statement("Api", 0, "0.Resource.4"),
              testing::AllOf(HasSubstr("unknown"), testing::Not(HasSubstr("like"))));
  EXPECT_EQ(Statement("Api", 0, "1"),
            R"({"dynaloop:unknown":"the template has no condition Nope"})");
  EXPECT_THAT(Declared("roles.Api.policies.1.unresolved"), HasSubstr("--parameter 'shared=VALUE'"));
}

TEST_F(TemplateRolesTest, APolicyThatMayApplyNeverAllowsOrVanishesSilently) {
  const auto resource_of = [&](std::string_view attribute, std::string_view role) {
    LoadWith(Cat(R"(
  Api: {Type: "AWS::IAM::Role"}
  Policy:
    Type: AWS::IAM::Policy
    )",
                 attribute, R"(
    Properties:
      PolicyDocument: {Statement: {Effect: Deny, Action: "dynamodb:Scan", NotResource: a}}
      Roles: [)",
                 role, "]"));
    EXPECT_EQ(Statement("Api", 0, "0.Action"), "dynamodb:Scan");
    return Statement("Api", 0, "0.Resource.dynaloop:unknown");
  };
  EXPECT_THAT(resource_of("Condition: Nope", "!Ref Api"), HasSubstr("no condition Nope"));
  EXPECT_THAT(resource_of("", "!If [Nope, !Ref Api, other]"), HasSubstr("no condition Nope"));

  LoadWith(R"(
  Api: {Type: "AWS::IAM::Role"}
  Policy: {Type: "AWS::IAM::Policy", Properties: {Roles: [!If [Circle, a, b]]}}
Conditions: {Circle: !Not [!Condition Circle]})");
  EXPECT_THAT(Declared("roles.Api.unresolved"), HasSubstr("circle"));
}

TEST_F(TemplateRolesTest, ATagWithoutAValueMattersOnlyToARoleThatTestsTags) {
  const auto reason = [&](std::string_view key) {
    LoadWith(Cat(R"(
  Api:
    Type: AWS::IAM::Role
    Properties:
      Tags: [{Key: team, Value: !ImportValue team}]
      Policies: [{PolicyDocument: {Statement: {Condition: {StringEquals: {")",
                 key, "\": a}}}}}]"));
    return Declared("roles.Api");
  };
  EXPECT_THAT(reason("aws:PrincipalTag/team"), HasSubstr("--parameter 'team=VALUE'"));
  EXPECT_THAT(reason("dynamodb:Select"), testing::Not(HasSubstr("unresolved")));
}

TEST_F(TemplateRolesTest, ARoleThatNoTemplateDefinesIsUnresolved) {
  LoadWith(R"(
  A: {Type: "AWS::Serverless::Function", Properties: {Role: "arn:aws:iam::1:role/x", Policies: [AdministratorAccess]}}
  B: {Type: "AWS::Lambda::Function", Properties: {Role: !ImportValue role}})");
  EXPECT_EQ(Declared("functions.A.role"), "A-role");
  EXPECT_EQ(Declared("roles.A-role.unresolved"),
            "t.yaml:3: A: no template defines its role, arn:aws:iam::1:role/x");
  EXPECT_THAT(Declared("roles.B-role.unresolved"), HasSubstr("--parameter 'role=VALUE'"));
}

TEST_F(TemplateRolesTest, TemplatesOfOneNameKeepTheirRolesApart) {
  for (const std::string_view name : {"A", "B"}) {
    Write(Cat("app/", name, "/stack.yaml"), Format(R"(Resources:
  Role: {Type: "AWS::IAM::Role", Properties: {Tags: [{Key: of, Value: $0}]}}
  $0: {Type: "AWS::Lambda::Function", Properties: {Role: !GetAtt Role.Arn}})",
                                                   name));
  }
  ASSERT_EQ(Load({"app"}), "");
  EXPECT_EQ(Declared(Cat("roles.", Declared("functions.A.role"), ".tags.of")), "A");
  EXPECT_EQ(Declared(Cat("roles.", Declared("functions.B.role"), ".tags.of")), "B");
}

TEST_F(TemplateRolesTest, SamMakesARoleOfAFunctionsPolicies) {
  LoadWith(R"(
  Own: {Type: "AWS::IAM::ManagedPolicy", Properties: {PolicyDocument: {Statement: []}}}
  Extra: {Type: "AWS::IAM::Policy", Properties: {Roles: [!Ref FnRole], PolicyDocument: {Statement: []}}}
  Fn:
    Type: AWS::Serverless::Function
    Properties:
      Events: {E: {Type: DynamoDB, Properties: {Stream: !GetAtt Orders.StreamArn}}}
      Policies:
        - DynamoDBWritePolicy: {TableName: !Ref Orders}
        - S3ReadPolicy: {BucketName: b}
        - !Ref Own
        - AmazonDynamoDBReadOnlyAccess
        - Statement: [{Effect: Deny}]
        - DynamoDbCrudPolicy: {TableName: !Ref Orders}
        - DynamoDBStreamReadPolicy:
            TableName: !Ref Orders
            StreamName: !Select [3, !Split [/, !GetAtt Orders.StreamArn]]
Globals: {Function: {PermissionsBoundary: !Ref Own}})");
  EXPECT_THAT(
      PolicyNames("FnRole"),
      ElementsAre("AWSLambdaBasicExecutionRole", "AWSLambdaDynamoDBExecutionRole",
                  "DynamoDBWritePolicy", "Own", "AmazonDynamoDBReadOnlyAccess", "FnRolePolicy4",
                  "DynamoDbCrudPolicy", "DynamoDBStreamReadPolicy", "Extra"));
  EXPECT_EQ(Declared("roles.FnRole.policies.1.arn"),
            "arn:aws:iam::aws:policy/service-role/AWSLambdaDynamoDBExecutionRole");
  EXPECT_EQ(Statement("FnRole", 2, "0"),
            Format(R"({"Effect":"Allow","Action":["dynamodb:PutItem","dynamodb:UpdateItem",)"
                   R"("dynamodb:BatchWriteItem"],"Resource":["$0","$0/index/*"]})",
                   kOrders));
  EXPECT_THAT(Declared("roles.FnRole.policies.6.unresolved"),
              HasSubstr("SAM has no policy template"));
  EXPECT_EQ(Statement("FnRole", 7, "0.Resource.0"), Cat(kOrders, "/stream/*"));
  EXPECT_EQ(Declared("roles.FnRole.boundary.name"), "Own");
}

TEST_F(TemplateRolesTest, ConnectorsGrantToTheRoleAtTheOtherEndFromTheTable) {
  LoadWith(R"(
  Role: {Type: "AWS::IAM::Role"}
  Queue: {Type: "AWS::SQS::Queue"}
  Reader:
    Type: AWS::Serverless::Function
    Connectors: {C: {Properties: {Destination: [{Id: Queue}, {Id: Orders}], Permissions: [Read]}}}
  Listener: {Type: "AWS::Lambda::Function", Properties: {Role: !GetAtt Role.Arn}}
  Stream:
    Type: AWS::Serverless::Connector
    Properties: {Source: {Id: Orders}, Destination: {Id: Listener}, Permissions: [Read]})");
  EXPECT_THAT(PolicyNames("ReaderRole"),
              ElementsAre("AWSLambdaBasicExecutionRole", "ReaderCPolicy"));
  EXPECT_THAT(Statement("ReaderRole", 1, ""),
              testing::AllOf(HasSubstr("PartiQLSelect"), testing::Not(HasSubstr("PutItem"))));
  EXPECT_EQ(Statement("ReaderRole", 1, "0.Resource"), Format(R"(["$0","$0/index/*"])", kOrders));
  EXPECT_EQ(Statement("Role", 0, "0.Resource.0"), Cat(kOrders, "/stream/*"));
}

TEST_F(TemplateRolesTest, AConnectorWhosePermissionsAreNotKnownSaysWhy) {
  LoadWith(R"(
  Reader:
    Type: AWS::Serverless::Function
    Connectors: {C: {Properties: {Destination: {Id: Orders}, Permissions: [!Ref Access]}}}
Parameters: {Access: {Type: String}})");
  EXPECT_THAT(Statement("ReaderRole", 1, "0.Resource.dynaloop:unknown"), HasSubstr("Access"));
}

TEST_F(TemplateRolesTest, ATablesOwnPolicyCanNameARole) {
  LoadWith(R"(
  Role: {Type: "AWS::IAM::Role", Properties: {RoleName: api}}
  Fn: {Type: "AWS::Serverless::Function"}
  Users:
    Type: AWS::DynamoDB::Table
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
      KeySchema: [{AttributeName: id, KeyType: HASH}]
      ResourcePolicy:
        PolicyDocument:
          Version: 2012-10-17
          Statement:
            - {Effect: Deny, Action: "dynamodb:Scan", Resource: !GetAtt Users.Arn,
               Principal: {AWS: [!GetAtt Role.Arn, !GetAtt FnRole.Arn]}})");
  EXPECT_THAT(warnings_, IsEmpty());
  const std::string reply =
      Call("GetResourcePolicy", Cat(R"({"ResourceArn": ")", Describe("Users", "TableArn"), "\"}"));
  EXPECT_EQ(At(At(reply, "Policy"), "Statement.0.Principal.AWS"),
            R"(["arn:aws:iam::123456789012:role/api","arn:aws:iam::123456789012:role/FnRole"])");
}

}  // namespace
}  // namespace dynaloop::formats
