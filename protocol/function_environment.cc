#include "protocol/function_environment.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/api/shape.h"
#include "emulator/core/stack.h"
#include "protocol/wording.h"
#include "storage/text.h"

namespace dynaloop::protocol {
namespace {

using api::Field;
using emulator::Stack;

struct FunctionEnvironmentRequest {
  static const api::Shape kShape;
  std::optional<std::string> id;
};
DYNALOOP_SHAPE(FunctionEnvironmentRequest, Field<&S::id>("id"));

struct FunctionEnvironmentReply {
  static const api::Shape kShape;
  api::Map<std::string> environment;
};
DYNALOOP_SHAPE(FunctionEnvironmentReply, Field<&S::environment>("environment"));

emulator::Result<const Stack::Function*> OnlyFunctionWithId(const Stack& stack,
                                                            std::string_view id) {
  const std::vector<const Stack::Function*> found = stack.FindFunctions(id);
  if (found.size() == 1) return found[0];
  std::vector<std::string> ids;
  if (found.empty()) {
    for (const Stack::Function& each : stack.functions) ids.emplace_back(each.logical_id);
    return emulator::Fail(emulator::kResourceNotFound, wording::kNoFunctionHasId, id,
                          ListBriefly(ids));
  }
  for (const Stack::Function* each : found) ids.emplace_back(each->qualified_id);
  return emulator::Invalid(wording::kSeveralFunctionsHaveId, id, ListBriefly(ids));
}

}  // namespace

emulator::Status GetFunctionEnvironment(const Control& control) {
  FunctionEnvironmentRequest input;
  RETURN_IF_ERROR(control.Read(input));
  if (!input.id) return emulator::Invalid(wording::kMemberIsMissing, "id");
  ASSIGN_OR_RETURN(const Stack::Function* function,
                   OnlyFunctionWithId(control.engine.stack(), *input.id));
  if (function->unresolved.empty())
    return control.Answer(FunctionEnvironmentReply{function->environment});
  std::vector<std::string> causes;
  for (const auto& [name, cause] : function->unresolved) causes.push_back(Cat(name, ": ", cause));
  return emulator::Invalid(wording::kFunctionVariablesAreUnresolved, *input.id, Join(causes, "; "));
}

}  // namespace dynaloop::protocol
