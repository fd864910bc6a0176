#include "formats/templates/sam_roles.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/file_error.h"
#include "formats/policy_definition.h"
#include "formats/templates/dynamodb_statement.h"
#include "formats/templates/function_resource.h"
#include "formats/templates/table_resource.h"
#include "formats/text/node_maker.h"
#include "formats/text/spelling.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

// One statement of a policy template.
struct SamGrant {
  std::string_view policy;
  std::string_view actions;
  // What follows the table's ARN in each resource, with a comma between them.
  std::string_view suffixes;
};

constexpr size_t kStepsForEachGrant = 50;
constexpr std::string_view kTableAndIndexes = ",/index/*";

constexpr SamGrant kSamGrants[] = {
    {"DynamoDBCrudPolicy",
     "GetItem DeleteItem PutItem Scan Query UpdateItem BatchWriteItem BatchGetItem DescribeTable "
     "ConditionCheckItem",
     kTableAndIndexes},
    {"DynamoDBReadPolicy", "GetItem Scan Query BatchGetItem DescribeTable", kTableAndIndexes},
    {"DynamoDBWritePolicy", "PutItem UpdateItem BatchWriteItem", kTableAndIndexes},
    {"DynamoDBReconfigurePolicy", "UpdateTable", ""},
    {"DynamoDBStreamReadPolicy", "DescribeStream GetRecords GetShardIterator", "/stream/"},
    {"DynamoDBStreamReadPolicy", "ListStreams", "/stream/*"},
    {"DynamoDBBackupFullAccessPolicy", "CreateBackup DescribeContinuousBackups", ""},
    {"DynamoDBBackupFullAccessPolicy", "DeleteBackup DescribeBackup ListBackups", "/backup/*"},
    {"DynamoDBRestoreFromBackupPolicy", "RestoreTableFromBackup", "/backup/*"},
    {"DynamoDBRestoreFromBackupPolicy",
     "PutItem UpdateItem DeleteItem GetItem Query Scan BatchWriteItem", ""},
};

constexpr std::string_view kConnectorReads =
    "GetItem Query Scan BatchGetItem ConditionCheckItem PartiQLSelect";
constexpr std::string_view kConnectorWrites =
    "PutItem UpdateItem DeleteItem BatchWriteItem PartiQLDelete PartiQLInsert PartiQLUpdate";

bool HasSamRole(const LinkedStack::Resource& resource) {
  return resource.type() == kSamFunctionType || resource.type() == kSamStateMachineType;
}

std::string AwsPolicyArn(std::string_view name) {
  const bool is_for_service = name.starts_with("AWSLambda") &&
                              (name.ends_with("Role") || name == "AWSLambdaENIManagementAccess");
  return Cat("arn:aws:iam::aws:policy/", is_for_service ? "service-role/" : "", name);
}

// `text` between `before` and `after`, where it may be unknown.
Node Surrounded(std::string_view before, const Node& text, std::string_view after, Tree& tree) {
  if (!text.IsUnknown()) return tree.String(Cat(before, text.text, after), text.at);
  return tree.UnknownLike(text.text, Cat(before, text.Like().empty() ? "*" : text.Like(), after),
                          text.at);
}

class SamRoleReader {
 public:
  SamRoleReader(LinkedStack& stack, const LinkedStack::Resource& resource, RoleSet& roles,
                RoleSet::Role& role)
      : stack_(stack), resource_(resource), roles_(roles), role_(role), tree_(stack.tree()) {}

  void Read() {
    stack_.budget().Spend(resource_.node["Properties"]["Events"].children.size(),
                          resource_.node.at);
    if (resource_.type() == kSamFunctionType) AddAwsPolicy("AWSLambdaBasicExecutionRole");
    if (!SamStreamEvents(resource_).empty()) AddAwsPolicy("AWSLambdaDynamoDBExecutionRole");
    const Node& written = resource_.node["Properties"]["Policies"];
    const Node policies = stack_.Evaluate(resource_, written);
    const Node references = stack_.EvaluateReference(resource_, written);
    for (size_t i = 0; i < references.AsList().size(); ++i) {
      const Node& reference = references.AsList()[i];
      const bool has_twin = i < policies.AsList().size() && policies.AsList()[i].IsMap();
      AddPolicy(has_twin ? policies.AsList()[i] : reference, Cat(role_.logical_id, "Policy", i));
    }
    for (const Node& boundary : {SamGlobal(stack_, resource_, "PermissionsBoundary"),
                                 resource_.node["Properties"]["PermissionsBoundary"]}) {
      if (!boundary.IsPresent()) continue;
      const Node arn = stack_.EvaluateReference(resource_, boundary);
      role_.boundary.reset();
      if (!arn.text.empty()) role_.boundary = roles_.ManagedPolicy(stack_, arn);
    }
    role_.tags = {
        {resource_.type() == kSamFunctionType ? "lambda:createdBy" : "stateMachine:createdBy",
         "SAM"}};
    roles_.SetTags(stack_.Evaluate(resource_, SamGlobal(stack_, resource_, "Tags")), role_);
    roles_.SetTags(stack_.Property(resource_, "Tags"), role_);
  }

 private:
  void AddAwsPolicy(std::string_view name) {
    role_.policies.push_back(PolicyByArn(tree_.String(AwsPolicyArn(name), resource_.node.at)));
  }

  void AddPolicy(const Node& policy, std::string name) {
    if (policy.IsString() && !policy.text.starts_with("arn:")) {
      AddAwsPolicy(policy.text);
    } else if (!policy.IsMap()) {
      role_.policies.push_back(roles_.ManagedPolicy(stack_, policy));
    } else if (policy["Statement"].IsPresent()) {
      role_.policies.push_back(InlinePolicy(std::move(name), policy, tree_));
    } else if (policy.children.size() == 1) {
      AddTemplate(policy.children[0]);
    } else {
      role_.policies.push_back(
          {.name = std::move(name),
           .unresolved = policy.at.Describe(
               resource_.id, "a policy must have a Statement, or be one policy template")});
    }
  }

  void AddTemplate(const Node& use) {
    stack_.budget().Spend(kStepsForEachGrant, use.at);
    const NodeMaker make{tree_, use.at};
    std::vector<Node> statements;
    for (const SamGrant& grant : kSamGrants) {
      if (grant.policy != use.key) continue;
      std::vector<Node> arns;
      for (const absl::string_view suffix : absl::StrSplit(ToAbsl(grant.suffixes), ',')) {
        arns.push_back(TemplateArn(use, std::string(suffix)));
      }
      statements.push_back(AllowDynamoDb(make, grant.actions, std::move(arns)));
    }
    if (!statements.empty()) {
      role_.policies.push_back(
          InlinePolicy(std::string(use.key),
                       make.Map({{"Statement", make.List(std::move(statements))}}), tree_));
    } else if (FoldName(use.key).find("dynamo") != std::string::npos ||
               use.key.find("Policy") == std::string_view::npos) {
      // SAM's other templates allow nothing on DynamoDB, and deny nothing.
      role_.policies.push_back({.name = std::string(use.key),
                                .unresolved = use.at.Describe(
                                    resource_.id, Cat("SAM has no policy template ", use.key))});
    }
  }

  Node TemplateArn(const Node& use, std::string suffix) {
    const auto argument = [&](std::string_view name) {
      const Node value = use.Part(name);
      return value.IsScalar() || value.IsUnknown()
                 ? value
                 : tree_.Unknown(Cat(use.key, " has no ", name), use.at);
    };
    if (suffix == "/stream/") {
      // People take the label out of the stream's ARN, and a table has one stream at a time.
      const Node label = argument("StreamName");
      const std::string_view text = label.IsUnknown() ? label.Like() : label.text;
      suffix += text.empty() ? "*" : text;
    }
    return Surrounded(Cat("arn:aws:dynamodb:", role_.region, ":", role_.account, ":table/"),
                      argument("TableName"), suffix, tree_);
  }

  LinkedStack& stack_;
  const LinkedStack::Resource& resource_;
  RoleSet& roles_;
  RoleSet::Role& role_;
  Tree& tree_;
};

class SamConnector {
 public:
  // `owner` is the connector, or the source in which it is written.
  SamConnector(LinkedStack& stack, const LinkedStack::Resource& owner, RoleSet& roles)
      : stack_(stack), owner_(owner), roles_(roles), make_{stack.tree(), owner.node.at} {}

  void Attach(const std::string& id, const Node& source, const Node& properties,
              const Node& is_created) {
    const Node permissions = stack_.Evaluate(owner_, properties["Permissions"]);
    const auto has = [&](std::string_view name) {
      return std::ranges::any_of(permissions.AsList(),
                                 [&](const Node& each) { return each.text == name; });
    };
    const Node* unknown = permissions.FindUnknown();
    const bool reads = unknown != nullptr || has("Read");
    const bool writes = unknown != nullptr || has("Write");
    for (const Node& destination : properties["Destination"].AsList()) {
      stack_.budget().Spend(kStepsForEachGrant, destination.at);
      std::vector<Node> statements;
      Node role;
      if (const Node table = TableArn(destination); table.IsPresent()) {
        const Node indexes = Surrounded("", table, "/index/*", make_.tree);
        if (reads) statements.push_back(AllowDynamoDb(make_, kConnectorReads, {table, indexes}));
        if (writes) statements.push_back(AllowDynamoDb(make_, kConnectorWrites, {table, indexes}));
        role = RoleAt(source);
      } else if (const Node streamed = TableArn(source); streamed.IsPresent() && reads) {
        statements.push_back(AllowDynamoDb(make_, kStreamActions,
                                           {Surrounded("", streamed, "/stream/*", make_.tree)}));
        role = RoleAt(destination);
      }
      if (statements.empty()) continue;
      roles_.Attach(stack_, role, id + "Policy", PolicyDocumentOf(make_, std::move(statements)),
                    unknown != nullptr ? *unknown : is_created);
    }
  }

 private:
  const LinkedStack::Resource* ResourceAt(const Node& end) {
    return stack_.Find(stack_.Evaluate(owner_, end["Id"]).text);
  }

  // Missing if that end is no table.
  Node TableArn(const Node& end) {
    const LinkedStack::Resource* table = ResourceAt(end);
    if (!IsTableType(table != nullptr ? table->type() : end["Type"].text)) return {};
    if (table == nullptr) return stack_.Evaluate(owner_, end["Arn"]);
    return stack_.Evaluate(
        owner_,
        make_.Map({{"Fn::GetAtt", make_.List({make_.Text(table->id), make_.Text("Arn")})}}));
  }

  Node RoleAt(const Node& end) {
    const LinkedStack::Resource* resource = end["RoleName"].IsPresent() ? nullptr : ResourceAt(end);
    return resource != nullptr ? RoleReference(stack_, *resource)
                               : stack_.EvaluateReference(owner_, end["RoleName"]);
  }

  LinkedStack& stack_;
  const LinkedStack::Resource& owner_;
  RoleSet& roles_;
  NodeMaker make_;
};

Node GivenRole(LinkedStack& stack, const LinkedStack::Resource& resource) {
  for (const std::string_view name : {"Role", "RoleArn", "ServiceRoleArn"}) {
    const Node role = stack.EvaluateReference(resource, resource.node["Properties"].Part(name));
    if (role.IsPresent()) return role;
  }
  return {.at = resource.node.at};
}

}  // namespace

void DeclareSamRole(LinkedStack& stack, const LinkedStack::Resource& resource, RoleSet& roles) {
  if (!HasSamRole(resource) || GivenRole(stack, resource).IsPresent()) return;
  RoleSet::Role& role = roles.Add(stack, Cat(resource.id, "Role"));
  try {
    SamRoleReader(stack, resource, roles, role).Read();
  } catch (const FileError& error) {
    role.unresolved = error.what();
  }
}

Node RoleReference(LinkedStack& stack, const LinkedStack::Resource& resource) {
  const Node given = GivenRole(stack, resource);
  if (given.IsPresent() || !HasSamRole(resource)) return given;
  return stack.tree().String(stack.Key(Cat(resource.id, "Role")), resource.node.at);
}

void AttachSamConnectors(LinkedStack& stack, const LinkedStack::Resource& resource,
                         RoleSet& roles) {
  SamConnector connector(stack, resource, roles);
  if (resource.type() == "AWS::Serverless::Connector") {
    const Node& properties = resource.node["Properties"];
    connector.Attach(std::string(resource.id), properties["Source"], properties,
                     stack.IsCreated(resource));
  }
  for (const Node& embedded : resource.node["Connectors"].children) {
    stack.budget().Spend(1, embedded.at);
    const Node is_created = stack.IsCreated({embedded.key, embedded, resource.loop_variables});
    if (is_created.text == "false") continue;
    const Node& properties = embedded["Properties"];
    const Node source = stack.tree().With(
        properties["SourceReference"], {stack.tree().String(resource.id, embedded.at).Named("Id")});
    connector.Attach(Cat(resource.id, embedded.key), source, properties, is_created);
  }
}

}  // namespace dynaloop::formats
