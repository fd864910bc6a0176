// The least IAM policy that allows some requests.

#pragma once

#include <absl/container/btree_map.h>
#include <absl/container/btree_set.h>

#include <cstddef>
#include <string>
#include <vector>

#include "emulator/api/shape.h"
#include "emulator/features/permissions/needs.h"
#include "emulator/request/plan.h"

namespace dynaloop::emulator {

struct AllowStatement {
  static const api::Shape kShape;
  std::string effect = "Allow";
  std::vector<std::string> actions;
  std::vector<std::string> resources;
};

struct AllowPolicy {
  static const api::Shape kShape;
  std::string version = "2012-10-17";
  std::vector<AllowStatement> statements;
};

class LeastPolicy {
 public:
  // REQUIRES: plan.valid().
  void Allow(const Plan& plan, iam::Home home);
  // How many pairs of an action and a resource it holds.
  size_t size() const { return size_; }
  // Resources with the same actions share a statement. It does not depend on the requests' order.
  AllowPolicy Document() const;

 private:
  absl::btree_map<std::string, absl::btree_set<std::string>> actions_by_resource_;
  size_t size_ = 0;
};

}  // namespace dynaloop::emulator
