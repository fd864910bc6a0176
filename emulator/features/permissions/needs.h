// What IAM must allow for a request, as the Service Authorization Reference maps it.

#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/api/shape.h"
#include "emulator/request/operation.h"
#include "emulator/request/plan.h"

namespace dynaloop::emulator::iam {

// Where a request's ARNs are.
struct Home {
  std::string_view region;
  std::string_view account;
};

// One action on one resource.
struct Need {
  std::string action;    // Such as "dynamodb:Query".
  std::string resource;  // The ARN that AWS checks.
  // What a policy should name for it. That has * for the label of a stream or the id of a backup,
  // and is just * for an action that takes no resource.
  std::string grant;
  // The places of the plan's actions that it is for. A batch of items needs its action once for
  // each table. None if it is for no table here.
  std::vector<size_t> places;
};

// In the request's order. A transaction or a batch of statements may repeat one.
std::vector<Need> NeedsOf(const Plan& plan, Home home);

// The member of the request with this name on the wire. Null if it is absent or is no T.
template <class T>
const T* FindParameter(const Plan& plan, std::string_view name) {
  for (const api::Member& member : plan.operation().input->members) {
    if (member.name == name && member.type == &api::kTypeOf<T>)
      return static_cast<const T*>(member.get(plan.input()));
  }
  return nullptr;
}

std::string ArnAt(Home home, std::string_view resource);

}  // namespace dynaloop::emulator::iam
