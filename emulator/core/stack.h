// What the loaded templates declare, by the names that they use for it.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/api/shape.h"
#include "emulator/core/options.h"
#include "emulator/core/status.h"

namespace dynaloop::emulator {

struct Stack {
  struct Table {
    std::string logical_id;
    std::string qualified_id;  // STACK-LOGICAL_ID, which tells it from another stack's.
    std::string name;
  };
  // An event source mapping from a table's stream.
  struct Trigger {
    std::string id;     // The mapping's logical id, or the event's name.
    std::string table;  // Its name.
    // The other members of Lambda's CreateEventSourceMapping, as the route for triggers takes them.
    std::string settings;
    std::string unresolved;  // Why it cannot be used, if it cannot.
  };
  struct Function {
    std::string logical_id;
    std::string qualified_id;
    api::Map<std::string> environment;
    api::Map<std::string> unresolved;  // Why each of its other variables has no value.
    std::string name;                  // Its logical id, if the template gives none.
    int64_t timeout_seconds = 3;
    int64_t memory_megabytes = 128;
    std::vector<Trigger> triggers;
    std::string role;  // The qualified id of one of `roles`, which may be unresolved.
  };
  // An IAM policy. Exactly one of its last three members is set.
  struct Policy {
    std::string name;  // Says where it is written, for explanations.
    // A text, list or statement that only a deployment has is {"dynaloop:unknown": WHY}. A text of
    // which only a part is missing also has "like", in which * stands for that part.
    std::string document;
    std::string arn;  // Of a managed policy that no template defines.
    std::string unresolved;
  };
  struct Role {
    std::string logical_id;
    std::string qualified_id;
    std::string name;  // Its logical id, if the template gives none.
    std::vector<Policy> policies;
    std::optional<Policy> boundary;
    api::Map<std::string> tags;
    // Where its stack is deployed, which is what the ARNs in its policies say.
    std::string region = "us-east-1";
    std::string account{kAccountId};
    std::string unresolved;  // Why it cannot be used, if it cannot.
  };

  // The tables that `id` stands for: as a logical or qualified id or, failing that, as the id of a
  // CDK construct. Each has a different name.
  std::vector<const Table*> FindTables(std::string_view id) const;
  // The name of the one table that `id` stands for.
  Result<std::string> NameOf(std::string_view id) const;
  // A sentence that gives the name of the table with that id. Empty if `id` is no id.
  std::string HintAtName(std::string_view id) const;

  // As FindTables finds them or, failing that, by name.
  std::vector<const Function*> FindFunctions(std::string_view id) const;
  std::vector<const Role*> FindRoles(std::string_view id) const;

  std::vector<Table> tables;
  std::vector<Function> functions;
  std::vector<Role> roles;
};

}  // namespace dynaloop::emulator
