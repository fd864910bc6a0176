#include "emulator/gates/permission_gate.h"

#include <string>
#include <utility>
#include <vector>

#include "emulator/core/stack.h"
#include "emulator/core/utf8.h"
#include "emulator/features/permissions/evaluation.h"
#include "emulator/features/permissions/needs.h"
#include "emulator/features/permissions/question.h"
#include "emulator/features/permissions/refusal.h"
#include "emulator/features/permissions/role.h"
#include "emulator/wording/permissions.h"

namespace dynaloop::emulator {

struct DefinedRoles : iam::Roles {};

namespace {

constexpr size_t kMaxRoles = 1000;

std::shared_ptr<const iam::Role> RoleAmong(const DefinedRoles* roles, std::string_view name) {
  if (roles == nullptr) return nullptr;
  const auto found = roles->find(name);
  return found == roles->end() ? nullptr : found->second;
}

}  // namespace

Result<std::shared_ptr<const iam::Role>> PermissionGate::Find(std::string_view name,
                                                              const EngineOptions& options,
                                                              const Codec& codec) {
  const ExclusiveLock lock(mutex_);
  if (auto role = RoleAmong(defined_.get(), name)) return role;
  if (auto role = RoleAmong(declared_.get(), name)) return role;
  const Stack no_stack;
  const DefinedRoles no_roles;
  ASSIGN_OR_RETURN(iam::Role role, iam::RoleInStack(options.stack ? *options.stack : no_stack, name,
                                                    defined_ ? *defined_ : no_roles, codec));
  // A construct's id has any number of spellings.
  if (!declared_ || declared_->size() >= kMaxRoles) declared_ = std::make_shared<DefinedRoles>();
  return (*declared_)[std::string(name)] = std::make_shared<const iam::Role>(std::move(role));
}

Status PermissionGate::Define(std::string_view name, std::string_view definition,
                              const EngineOptions& options, const Codec& codec) {
  const auto find = [&](std::string_view base) { return Find(base, options, codec); };
  ASSIGN_OR_RETURN(iam::Role role, iam::ParseRole(name, definition, codec, find));
  const ExclusiveLock lock(mutex_);
  auto roles = std::make_shared<DefinedRoles>(defined_ ? *defined_ : DefinedRoles());
  (*roles)[std::string(name)] = std::make_shared<const iam::Role>(std::move(role));
  if (roles->size() > kMaxRoles) return Invalid(wording::kTooManyRoles, kMaxRoles);
  defined_ = std::move(roles);
  return {};
}

std::shared_ptr<const DefinedRoles> PermissionGate::roles() {
  const ExclusiveLock lock(mutex_);
  return defined_;
}

void PermissionGate::UseRoles(std::shared_ptr<const DefinedRoles> roles) {
  const ExclusiveLock lock(mutex_);
  defined_ = std::move(roles);
}

void PermissionGate::Assume(std::string role) {
  const ExclusiveLock lock(mutex_);
  assumed_ = std::move(role);
  assuming_ = !assumed_.empty();
}

std::string PermissionGate::AssumedRole() {
  const ExclusiveLock lock(mutex_);
  return assumed_;
}

Status PermissionGate::Authorize(const Plan& plan, ReadContext& context) {
  auto found = Find(context.call().role, context.options(), *context.call().codec);
  // Not AccessDeniedException, which a test may be hoping for.
  if (!found.ok()) {
    context.NoteRefusal();
    return {"UnrecognizedClientException", std::move(found.status().error().message)};
  }
  const iam::Role& role = **found;
  const Operation& operation = plan.operation();
  const bool each_fails_alone = operation.partiql && operation.grouping == Grouping::kBatch;
  std::vector<Status>& refusals = context.admission().refusals;

  std::string unread;
  for (const iam::Need& need : iam::NeedsOf(plan, iam::HomeOf(role, context))) {
    const iam::Question question = iam::Ask(role, need, &plan, context);
    const iam::Decision decision = iam::Decide(question);
    if (decision.verdict == iam::Verdict::kAllowed) {
      if (unread.empty()) unread = decision.doubt;
      continue;
    }
    // Its own error says more.
    if (decision.verdict == iam::Verdict::kUndecided && question.doomed) continue;
    context.NoteRefusal();
    if (context.denial().empty()) context.denial() = iam::ExplainRefusal(question, decision);
    if (!each_fails_alone) return iam::RefusalOf(question, decision);
    refusals.resize(plan.actions().size());
    refusals[need.places[0]] = iam::RefusalOf(question, decision);
  }
  if (!unread.empty() && context.denial().empty()) {
    context.denial() = Printable(Format(wording::kAllowedUnlessUnreadDenies, role.name, unread));
    context.HintOnce(context.denial());
  }
  return {};
}

}  // namespace dynaloop::emulator
