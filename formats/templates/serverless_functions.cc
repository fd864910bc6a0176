#include "formats/templates/serverless_functions.h"

#include <absl/container/btree_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/arn.h"
#include "formats/file_error.h"
#include "formats/templates/dynamodb_statement.h"
#include "formats/text/node_maker.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

constexpr std::string_view kSharedRoleId = "IamRoleLambdaExecution";

std::string WithCapital(std::string name) {
  if (!name.empty()) name[0] = absl::ascii_toupper(static_cast<unsigned char>(name[0]));
  return name;
}

// What the framework calls a stream in the logical id of its mapping.
std::string StreamWord(const Node& arn) {
  std::string word(TableOfStream(arn.text));
  const Node& attribute = arn["Fn::GetAtt"];
  for (const std::string_view other :
       {attribute.Element(0).text, attribute.text.substr(0, attribute.text.find('.')),
        arn["Fn::ImportValue"].text, arn["Ref"].text}) {
    if (word.empty()) word = other;
  }
  std::erase_if(word, [](unsigned char c) { return !absl::ascii_isalnum(c); });
  return WithCapital(std::move(word));
}

void AppendElements(const Node& list, std::vector<Node>& all) {
  all.insert(all.end(), list.AsList().begin(), list.AsList().end());
}

// What a generated role is made of. Each may be unknown.
struct RoleSettings {
  Node name;
  std::vector<Node> statements;
  std::vector<Node> managed_policies;
  Node boundary;
  Node tags;
  std::vector<Node> streams;
};

class ResourceGenerator {
 public:
  ResourceGenerator(const Node& service, ServerlessVariables& variables, EvaluationBudget& budget,
                    StackOptions& options, Findings& findings)
      : service_(service),
        variables_(variables),
        budget_(budget),
        options_(options),
        findings_(findings),
        tree_(findings.tree),
        make_{tree_, service.at} {}

  Node Generate() {
    const std::vector<Node> functions = Functions();
    options_.deployment.substitutes_hashes = HasPlugin("pseudo-parameters");
    if (functions.empty()) return {};
    ReadProvider();
    for (const Node& function : functions) AddFunction(function);
    make_.at = FirstPresent(service_["provider"], service_).at;
    if (uses_shared_role_) AddRole(kSharedRoleId, shared_);
    return tree_.Map(std::move(resources_), service_.at);
  }

 private:
  // A file that cannot be read spoils only the value that includes it.
  Node Get(const Node& node, std::string_view path) {
    try {
      return variables_.ResolveAll(variables_.Descend(node, path));
    } catch (const FileError& error) {
      budget_.Spend(1, node.at);
      return tree_.Unknown(error.what(), node.at);
    }
  }

  bool HasPlugin(std::string_view part) {
    const Node plugins = Get(service_, "plugins");
    return std::ranges::any_of(
        (plugins.IsMap() ? plugins["modules"] : plugins).children, [&](const Node& plugin) {
          return plugin.IsString() && plugin.text.find(part) != std::string_view::npos;
        });
  }

  // They are a map, or a list of maps.
  std::vector<Node> Functions() {
    absl::btree_map<std::string_view, Node> by_key;
    const Node written = variables_.Descend(service_, "functions");
    for (const Node& element : written.AsList()) {
      const Node part = variables_.Descend(element, "");
      if (part.IsUnknown()) {
        findings_.warnings.push_back(part.at.Describe("functions", Cat("skipped: ", part.text)));
      }
      budget_.Spend(part.children.size(), part.at);
      if (!part.IsMap()) continue;
      for (const Node& function : part.children) by_key[function.key] = function;
    }
    std::vector<Node> functions;
    for (const auto& [key, function] : by_key) functions.push_back(function);
    return functions;
  }

  void ReadProvider() {
    const Node name = variables_.Self("service.name", service_.at);
    const Node stage = variables_.Setting("stage", service_.at);
    prefix_ =
        name.IsScalar() && stage.IsScalar() ? Cat(name.text, "-", stage.text) : options_.qualifier;
    environment_ = Get(service_, "provider.environment");
    timeout_ = FirstPresent(Get(service_, "provider.timeout"), make_.Text("6"));
    memory_ = FirstPresent(Get(service_, "provider.memorySize"), make_.Text("1024"));

    const Node role = Get(service_, "provider.iam.role");
    const bool is_intrinsic =
        role.children.size() == 1 &&
        (role.children[0].key == "Ref" || role.children[0].key.starts_with("Fn::"));
    given_role_ =
        role.IsPresent() && (!role.IsMap() || is_intrinsic) ? role : Get(service_, "provider.role");
    role_for_each_ = role["mode"].text == "perFunction";
    shared_.name = FirstPresent(role["name"], RoleName(""));
    AppendElements(FirstPresent(role["statements"], Get(service_, "provider.iamRoleStatements")),
                   shared_.statements);
    AppendElements(
        FirstPresent(role["managedPolicies"], Get(service_, "provider.iamManagedPolicies")),
        shared_.managed_policies);
    const Node plugin = Get(service_, "custom.serverless-iam-roles-per-function");
    shared_.boundary = FirstPresent(
        FirstPresent(plugin["iamGlobalPermissionsBoundary"], role["permissionsBoundary"]),
        FirstPresent(role["permissionBoundary"],
                     Get(service_, "provider.rolePermissionsBoundary")));
    shared_.tags = role["tags"];
    inherits_ = role_for_each_ || EqualsIgnoringCase(plugin["defaultInherit"].text, "true");

    // Before version 4, a function's own statements do nothing without a plugin.
    const std::string_view version = Get(service_, "frameworkVersion").text;
    const size_t major = version.find_first_not_of("^~= v");
    ignores_own_statements_ = major != version.npos && version[major] >= '1' &&
                              version[major] <= '3' && !HasPlugin("iam") && !HasPlugin("roles");
  }

  Node RoleName(std::string_view function) {
    return make_.Text(Cat(prefix_, "-", function, function.empty() ? "" : "-",
                          options_.deployment.region, "-lambdaRole"));
  }

  void Add(std::string_view id, std::string_view type, const Node& properties) {
    constexpr size_t kStepsForEachGenerated = 50;
    budget_.Spend(kStepsForEachGenerated, make_.at);
    budget_.SpendOnText(id.size() + prefix_.size() + options_.deployment.region.size(), make_.at);
    resources_.push_back(
        make_.Map({{"Type", make_.Text(type)}, {"Properties", properties}}).Named(tree_.Copy(id)));
  }

  Node ArnOf(std::string_view id) {
    return make_.Map({{"Fn::GetAtt", make_.List({make_.Text(id), make_.Text("Arn")})}});
  }

  void AddFunction(const Node& written) {
    make_.at = written.at;
    const std::string stem =
        WithCapital(absl::StrReplaceAll(ToAbsl(written.key), {{"-", "Dash"}, {"_", "Underscore"}}));
    const std::string_view id = tree_.Copy(stem + "LambdaFunction");
    options_.function_keys[id] = written.key;
    const Node function = variables_.Descend(written, "").Named(written.key);
    const std::vector<Node> streams = AddMappings(function, stem, id);
    shared_.streams.insert(shared_.streams.end(), streams.begin(), streams.end());
    Add(id, "AWS::Lambda::Function",
        make_.Map({{"FunctionName", FirstPresent(Get(function, "name"),
                                                 make_.Text(Cat(prefix_, "-", written.key)))},
                   {"Timeout", FirstPresent(Get(function, "timeout"), timeout_)},
                   {"MemorySize", FirstPresent(Get(function, "memorySize"), memory_)},
                   {"Environment",
                    make_.Map({{"Variables", Merged(environment_, Get(function, "environment"))}})},
                   {"Role", Role(function, stem, streams)}}));
  }

  // Two maps, either of which may be missing. One that is unknown becomes a member that says so.
  Node Merged(const Node& base, const Node& extra) {
    budget_.Spend(base.children.size(), make_.at);
    const auto members = [](const Node& map) {
      if (map.IsUnknown()) return std::vector{map.Named(kAllVariables)};
      return map.IsMap() ? std::vector(map.children.begin(), map.children.end())
                         : std::vector<Node>();
    };
    return tree_.With(tree_.Map(members(base), make_.at), members(extra));
  }

  // Returns the ARNs of the streams.
  std::vector<Node> AddMappings(const Node& function, std::string_view stem, std::string_view id) {
    std::vector<Node> streams;
    absl::btree_map<std::string, int> uses;
    const Node events = variables_.Descend(function, "events");
    for (const Node& event : events.AsList()) {
      const Node stream = Get(event, "stream");
      const Node& arn = stream.IsMap() ? stream["arn"] : stream;
      const std::string_view type = stream["type"].IsString()
                                        ? stream["type"].text
                                        : ArnService(arn.IsUnknown() ? arn.Like() : arn.text);
      if (!arn.IsPresent() || (!type.empty() && type != "dynamodb")) continue;
      streams.push_back(InThisAccount(arn));
      std::string mapping = Cat(stem, "EventSourceMappingDynamodb", StreamWord(arn));
      if (const int use = ++uses[mapping]; use > 1) mapping += Cat(use);
      Add(mapping, "AWS::Lambda::EventSourceMapping", Mapping(stream, arn, id));
    }
    return streams;
  }

  // An ARN that is written out has the account of one deployment, and is meant for the loaded
  // table.
  Node InThisAccount(const Node& arn) {
    const std::string_view table = arn.IsString() ? TableOfStream(arn.text) : "";
    if (table.empty()) return arn;
    return make_.Map(
        {{"Fn::Sub", make_.Text(Cat("arn:aws:dynamodb:${AWS::Region}:${AWS::AccountId}:table/",
                                    table, "/stream/*"))}});
  }

  Node Mapping(const Node& stream, const Node& arn, std::string_view function) {
    const Node& response = stream["functionResponseType"];
    const Node& on_failure = stream["destinations"]["onFailure"];
    const Node& patterns = stream["filterPatterns"];
    std::vector<Node> filters;
    for (const Node& pattern : patterns.AsList()) {
      filters.push_back(make_.Map({{"Pattern", make_.Map({{"Fn::ToJsonString", pattern}})}}));
    }
    return make_.Map({
        {"FunctionName", ArnOf(function)},
        {"EventSourceArn", arn},
        {"BatchSize", FirstPresent(stream["batchSize"], make_.Text("10"))},
        {"StartingPosition", FirstPresent(stream["startingPosition"], make_.Text("TRIM_HORIZON"))},
        {"Enabled", FirstPresent(stream["enabled"], tree_.Bool(true, make_.at))},
        {"MaximumBatchingWindowInSeconds", stream["batchWindow"]},
        {"MaximumRetryAttempts", stream["maximumRetryAttempts"]},
        {"MaximumRecordAgeInSeconds", stream["maximumRecordAgeInSeconds"]},
        {"BisectBatchOnFunctionError", stream["bisectBatchOnFunctionError"]},
        {"ParallelizationFactor", stream["parallelizationFactor"]},
        {"TumblingWindowInSeconds", stream["tumblingWindowInSeconds"]},
        {"FunctionResponseTypes", response.IsPresent() ? make_.List({response}) : Node{}},
        {"FilterCriteria",
         patterns.IsPresent() ? make_.Map({{"Filters", make_.List(std::move(filters))}}) : Node{}},
        {"DestinationConfig",
         make_.Map({{"OnFailure",
                     make_.Map({{"Destination", FirstPresent(on_failure["arn"], on_failure)}})}})},
    });
  }

  Node Role(const Node& function, std::string_view stem, const std::vector<Node>& streams) {
    const Node given = FirstPresent(Get(function, "role"), given_role_);
    if (given.IsString() && given.text.find(':') == std::string_view::npos)
      return ArnOf(given.text);
    if (given.IsPresent()) return given;

    const Node iam = Get(function, "iam");
    const Node role = iam.Part("role");
    const Node statements =
        FirstPresent(role.Part("statements"), Get(function, "iamRoleStatements"));
    const bool has_own = statements.IsPresent() || role["managedPolicies"].IsPresent();
    if (!role_for_each_ && (!has_own || ignores_own_statements_)) {
      uses_shared_role_ = true;
      return ArnOf(kSharedRoleId);
    }
    RoleSettings own = {
        .name = FirstPresent(FirstPresent(role["name"], Get(function, "iamRoleStatementsName")),
                             RoleName(function.key)),
        .boundary = FirstPresent(
            FirstPresent(role["permissionsBoundary"], Get(function, "iamPermissionsBoundary")),
            shared_.boundary),
        .tags = Merged(shared_.tags, role["tags"]),
        .streams = streams};
    const Node inherit =
        FirstPresent(iam["inheritStatements"], Get(function, "iamRoleStatementsInherit"));
    if (inherit.IsUnknown()) {
      own.statements.push_back(inherit);
    } else if (inherit.IsPresent() ? EqualsIgnoringCase(inherit.text, "true") : inherits_) {
      own.statements = shared_.statements;
    }
    if (role_for_each_) own.managed_policies = shared_.managed_policies;
    AppendElements(statements, own.statements);
    AppendElements(role["managedPolicies"], own.managed_policies);
    const std::string id = Cat(stem, kSharedRoleId);
    AddRole(id, own);
    return ArnOf(id);
  }

  void AddRole(std::string_view id, RoleSettings role) {
    budget_.Spend(role.statements.size() + role.managed_policies.size(), make_.at);
    if (!role.streams.empty()) {
      role.statements.push_back(AllowDynamoDb(make_, kStreamActions, std::move(role.streams)));
    }
    // The framework's policy opens with these, which matters to whatever is merged into it.
    const auto logs = [&](std::string_view action) {
      return make_.Map({{"Effect", make_.Text("Allow")},
                        {"Action", make_.List({make_.Text(action)})},
                        {"Resource", make_.List({make_.Text("arn:aws:logs:*")})}});
    };
    role.statements.insert(role.statements.begin(),
                           {logs("logs:CreateLogStream"), logs("logs:PutLogEvents")});
    const Node policy =
        make_.Map({{"PolicyName", make_.Text(prefix_ + "-lambda")},
                   {"PolicyDocument", PolicyDocumentOf(make_, std::move(role.statements))}});
    Add(id, "AWS::IAM::Role",
        make_.Map({{"RoleName", role.name},
                   {"Policies", make_.List({policy})},
                   {"ManagedPolicyArns", make_.List(std::move(role.managed_policies))},
                   {"PermissionsBoundary", role.boundary},
                   {"Tags", role.tags}}));
  }

  const Node& service_;
  ServerlessVariables& variables_;
  EvaluationBudget& budget_;
  StackOptions& options_;
  Findings& findings_;
  Tree& tree_;
  NodeMaker make_;
  std::vector<Node> resources_;

  // From the provider.
  std::string prefix_;
  Node environment_;
  Node timeout_;
  Node memory_;
  Node given_role_;
  RoleSettings shared_;
  bool role_for_each_ = false;
  bool inherits_ = false;
  bool ignores_own_statements_ = false;
  bool uses_shared_role_ = false;
};

}  // namespace

Node GenerateResources(const Node& service, ServerlessVariables& variables,
                       EvaluationBudget& budget, StackOptions& options, Findings& findings) {
  return ResourceGenerator(service, variables, budget, options, findings).Generate();
}

}  // namespace dynaloop::formats
