// A configuration's folder often holds JSON and YAML that is no seed: policies, templates, events.

#pragma once

#include <absl/container/btree_set.h>

#include <optional>
#include <string>
#include <vector>

#include "formats/findings.h"
#include "formats/input_paths.h"
#include "port/path.h"

namespace dynaloop::formats::terraform {

// Comes after the configurations have been read into `all`, and each other input into its place in
// `findings` and `errors`. Unless those other inputs define tables, it judges the files that were
// only found. One that Terraform reads joins `parts`, and so is no seed. For one in or under the
// folder of a configuration a failure becomes a warning, unless it is named for a table or has
// filled one.
void SettleNeighbours(const std::vector<Input>& inputs, const Findings& all,
                      std::vector<Findings>& findings,
                      std::vector<std::optional<std::string>>& errors,
                      absl::btree_set<port::Path>& parts);

}  // namespace dynaloop::formats::terraform
