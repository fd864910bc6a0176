// Accounts in branches, with money that only moves within a branch. Whatever a reader sees in one
// request, each branch holds what it held at the start.

#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "tests/rig/answer.h"
#include "tests/rig/client.h"

namespace dynaloop::stress {

inline constexpr int kBranches = 25;
inline constexpr int kAccountsOfBranch = 16;
inline constexpr int kAccounts = kBranches * kAccountsOfBranch;  // Several partitions' worth.
inline constexpr int64_t kOpeningBalance = 100;

using Balances = std::array<int64_t, kAccounts>;

struct Transfer {
  int64_t from;
  int64_t to;
  int64_t amount;
};

// Makes the table "accounts", with a stream and the index "by-branch", and a counter at zero.
void OpenBank(const rig::Client& client);

// Is cancelled if the money is not there.
rig::Answer Send(const rig::Client& client, const Transfer& transfer, const std::string& token);

// Reads the counter, and adds one on the condition that nobody else has. Returns whether it did.
bool TryToIncrement(const rig::Client& client);
int64_t ReadCounter(const rig::Client& client);

// Each is one request, and throws if it succeeds with a wrong total.
rig::Answer AuditByTransaction(const rig::Client& client, int64_t branch);
rig::Answer AuditByIndex(const rig::Client& client, int64_t branch, const std::string& index);
rig::Answer AuditByScan(const rig::Client& client);

Balances ReadBalances(const rig::Client& client);

// Indexes like "by-branch".
rig::Answer CreateBranchIndex(const rig::Client& client, const std::string& index);
rig::Answer DeleteBranchIndex(const rig::Client& client, const std::string& index);

}  // namespace dynaloop::stress
