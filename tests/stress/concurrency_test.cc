// 32 clients at once, half of them over HTTP. STRESS_SEED and CONCURRENCY_STEPS, which is for each
// client, change the run. The seed fixes what each client tries, not how they interleave.

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <future>
#include <iostream>
#include <latch>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "dynaloop/dynaloop.h"
#include "tests/rig/client.h"
#include "tests/rig/dice.h"
#include "tests/rig/embedded.h"
#include "tests/rig/scratch_folder.h"
#include "tests/rig/setting.h"
#include "tests/stress/bank.h"

namespace dynaloop::stress {
namespace {

using rig::Require;

constexpr int kClients = 32;
constexpr const char* kNotFound = "ResourceNotFoundException";
constexpr const char* kInUse = "ResourceInUseException";
constexpr const char* kInvalid = "ValidationException";
constexpr const char* kCancelled = "TransactionCanceledException";

int64_t StepsOfAClient() { return rig::Setting("CONCURRENCY_STEPS", 80); }

// What the bank acknowledged.
struct Receipts {
  Balances changes{};
  int64_t transfers = 0;
  int64_t increments = 0;
  int64_t forks = 0;
};

class Customer {
 public:
  Customer(const runner::Transport& transport, int number)
      : bank_(transport, "default"),
        number_(number),
        dice_(rig::Setting("STRESS_SEED", 1) * kClients + number) {}

  Receipts Run(int64_t steps) {
    while (steps-- > 0) {
      const int64_t roll = dice_.Below(100);
      if (roll < 30)
        MakeTransfer();
      else if (roll < 50)
        receipts_.increments += TryToIncrement(bank_);
      else if (roll < 70)
        Require(Audit(bank_));
      else if (roll < 84)
        UseSharedFork();
      else if (roll < 86)
        UsePrivateFork();
      else if (roll < 91)
        UsePassingIndex();
      else if (roll < 98)
        UsePassingTable();
      else
        UseControlRoutes();
    }
    return receipts_;
  }

 private:
  Transfer AnyTransfer() {
    const int64_t first = dice_.Below(kBranches) * kAccountsOfBranch;
    const int64_t from = dice_.Below(kAccountsOfBranch);
    const int64_t to = (from + dice_.Between(1, kAccountsOfBranch - 1)) % kAccountsOfBranch;
    return {first + from, first + to, dice_.Between(1, kOpeningBalance)};
  }

  std::string NewName() { return absl::StrCat("client-", number_, "-", ++names_); }

  rig::Answer Audit(const rig::Client& client) {
    if (dice_.Percent(10)) return AuditByScan(client);
    const int64_t branch = dice_.Below(kBranches);
    return dice_.Percent(50) ? AuditByTransaction(client, branch)
                             : AuditByIndex(client, branch, "by-branch");
  }

  // Returns whether the money moved, and if so moves it in `balances` too.
  bool TransferAndNote(const rig::Client& client, Balances& balances) {
    const Transfer transfer = AnyTransfer();
    if (!Require(Send(client, transfer, NewName()), kCancelled).ok()) return false;
    balances[transfer.from] -= transfer.amount;
    balances[transfer.to] += transfer.amount;
    return true;
  }

  void MakeTransfer() { receipts_.transfers += TransferAndNote(bank_, receipts_.changes); }

  // Nobody else knows it, so it changes by this client's transfers alone.
  void UsePrivateFork() {
    const std::string name = NewName();
    Require(bank_.ForkAs(name));
    const rig::Client fork = bank_.To(name);
    const Balances at_first = ReadBalances(fork);
    Balances expected = at_first;
    for (int i = 0; i < 3; ++i) TransferAndNote(fork, expected);
    if (ReadBalances(fork) != expected) throw std::runtime_error("others' writes reached a fork");
    Require(fork.Control("POST", "/reset"));
    if (ReadBalances(fork) != at_first) throw std::runtime_error("a reset did not go back");
    Require(fork.Control("DELETE", ""));
    ++receipts_.forks;
  }

  // Others use, reset, drop and replace it meanwhile. Once dropped, the name comes back empty.
  void UseSharedFork() {
    const std::string name = absl::StrCat("shared-", dice_.Below(3));
    const rig::Client fork = bank_.To(name);
    const int64_t roll = dice_.Below(10);
    if (roll == 0) {
      const rig::Client source = dice_.Percent(80) ? bank_ : bank_.To("shared-0");
      do {
        Require(fork.Control("DELETE", ""), 404);
      } while (Require(source.ForkAs(name), 404, 409).status() == 409);
      ++receipts_.forks;
    } else if (roll == 1) {
      Require(fork.Control("POST", "/reset"), 404);
    } else if (roll < 6) {
      Require(Send(fork, AnyTransfer(), NewName()), kCancelled, kNotFound);
    } else {
      Require(Audit(fork), kNotFound);
    }
  }

  void UsePassingIndex() {
    const std::string index = absl::StrCat("passing-", dice_.Below(2));
    if (dice_.Percent(70)) {
      Require(AuditByIndex(bank_, dice_.Below(kBranches), index), kInvalid);
    } else if (!Require(DeleteBranchIndex(bank_, index), kNotFound).ok()) {
      Require(CreateBranchIndex(bank_, index), kInvalid);
    }
  }

  // Its expressions are new, so that clients race to put them in the cache.
  void UsePassingTable() {
    const std::string table = absl::StrFormat(R"("TableName": "passing-%d")", dice_.Below(2));
    const std::string update = absl::StrFormat(
        R"({%s, "Key": {"id": {"N": "1"}}, "UpdateExpression": "SET b = id REMOVE a%d"})", table,
        names_);
    if (!Require(bank_.Call("UpdateItem", update), kNotFound).ok()) {
      Require(bank_.Call("CreateTable", absl::StrFormat(R"({%s, "BillingMode": "PAY_PER_REQUEST",
          "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "N"}],
          "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}]})",
                                                        table)),
              kInUse);
    } else if (dice_.Percent(30)) {
      Require(bank_.Call("DeleteTable", "{" + table + "}"), kNotFound);
    }
  }

  // The log explains failures by winding a copy of the data back, and the clock runs upkeep.
  void UseControlRoutes() {
    if (dice_.Percent(10)) Require(bank_.Control("GET", "/requests"));
    Require(bank_.Control("POST", "/clock", R"({"advanceSeconds": 3600})"));
    Require(bank_.Control("PUT", "/faults", dice_.Percent(50) ? "{}" : R"({
        "rules": [{"operation": "UpdateItem", "probability": 0.1, "delayMs": 1}]})"));
  }

  const rig::Client bank_;
  const int number_;
  rig::Dice dice_;
  int64_t names_ = 0;
  Receipts receipts_;
};

// Runs `client` with each number, all at once. What one of them throws is thrown here.
void RunClients(const std::function<void(int)>& client) {
  std::latch all_started(kClients);
  std::vector<std::future<void>> running;
  for (int number = 0; number < kClients; ++number) {
    running.push_back(std::async(std::launch::async, [&, number] {
      all_started.arrive_and_wait();
      client(number);
    }));
  }
  for (std::future<void>& each : running) each.get();
}

Receipts RunCustomers(const rig::Embedded& emulator) {
  OpenBank({emulator, "default"});
  std::vector<Receipts> each(kClients);
  RunClients([&](int number) {
    Customer customer(number % 2 == 0 ? emulator : runner::ConnectOverHttp(emulator.Listen()),
                      number);
    each[number] = customer.Run(StepsOfAClient());
  });
  Receipts all;
  for (const Receipts& receipts : each) {
    for (int i = 0; i < kAccounts; ++i) all.changes[i] += receipts.changes[i];
    all.transfers += receipts.transfers;
    all.increments += receipts.increments;
    all.forks += receipts.forks;
  }
  std::cout << kClients * StepsOfAClient() << " steps: " << all.transfers << " transfers, "
            << all.increments << " increments, " << all.forks << " forks\n";
  return all;
}

void ExpectJustWhatWasAcknowledged(const rig::Client& bank, const Receipts& receipts) {
  Balances expected = receipts.changes;
  for (int64_t& balance : expected) balance += kOpeningBalance;
  EXPECT_EQ(ReadBalances(bank), expected);
  EXPECT_EQ(ReadCounter(bank), receipts.increments);
  EXPECT_GT(receipts.transfers, 0);
  EXPECT_GT(receipts.increments, 0);
}

TEST(Concurrency, TotalsHoldWhileTablesIndexesAndForksComeAndGo) {
  const rig::Embedded emulator;
  ExpectJustWhatWasAcknowledged({emulator, "default"}, RunCustomers(emulator));
}

TEST(Concurrency, TheDataFolderKeepsEveryAcknowledgedWrite) {
  const rig::ScratchFolder folder;
  const std::vector<dynaloop_option> options = {{"data-dir", folder.path().c_str()}};
  const Receipts receipts = RunCustomers(rig::Embedded(options));
  ExpectJustWhatWasAcknowledged({rig::Embedded(options), "default"}, receipts);
}

// As parallel tests do with their fixture. The last client to finish closes the emulator.
TEST(Concurrency, HandlesForkOneDatabaseWhileItIsWrittenTo) {
  const auto client_of = [](const Database& database) {
    const auto call = [&database](const runner::Request& request) {
      Response response = database.Call(request.target, request.body);
      return runner::Reply{response.status, std::move(response.body)};
    };
    return rig::Client(call, "");
  };
  std::vector shares(kClients, std::make_shared<const Database>(Emulator().NewDatabase()));
  OpenBank(client_of(*shares[0]));
  RunClients([&](int number) {
    const std::shared_ptr<const Database> source = std::move(shares[number]);
    for (int64_t step = 0; step < StepsOfAClient() / 10; ++step) {
      TryToIncrement(client_of(*source));
      const Database fork = source->Fork();
      const int64_t at_first = ReadCounter(client_of(fork));
      ASSERT_TRUE(TryToIncrement(client_of(fork)));
      ASSERT_EQ(ReadCounter(client_of(fork)), at_first + 1);
      ASSERT_TRUE(fork.Url().starts_with("http://127.0.0.1:"));
    }
  });
}

// Writers get in while a long read goes on, and it must not see them.
TEST(Concurrency, AScanOfManyItemsSeesOneMoment) {
  constexpr int kItems = 500;
  const Database database = Emulator().NewDatabase();
  const auto succeed = [&](const char* operation, const std::string& body) {
    Response response = database.Call(operation, body);
    EXPECT_EQ(response.status, 200) << response.body;
    return std::move(response.body);
  };
  const auto key = [](int64_t number) { return absl::StrFormat(R"({"id":{"N":"%d"}})", number); };
  const auto item_of = [](int64_t number) {
    return absl::StrFormat(R"({"id":{"N":"%d"},"note":{"S":"%0300d"}})", number, 0);
  };
  succeed("CreateTable", R"({"TableName":"ring","BillingMode":"PAY_PER_REQUEST",
      "KeySchema":[{"AttributeName":"id","KeyType":"HASH"}],
      "AttributeDefinitions":[{"AttributeName":"id","AttributeType":"N"}]})");
  for (int item = 0; item < kItems; ++item)
    succeed("PutItem", absl::StrCat(R"({"TableName":"ring","Item":)", item_of(item), "}"));

  // A writer swaps an item of its own for another, so the count never changes.
  RunClients([&](int number) {
    for (int64_t step = 0; step < StepsOfAClient() / 2; ++step) {
      if (number % 4 == 0) {
        ASSERT_EQ(succeed("Scan", R"({"TableName":"ring","Select":"COUNT"})"),
                  absl::StrFormat(R"({"Count":%d,"ScannedCount":%d})", kItems, kItems));
        continue;
      }
      succeed("TransactWriteItems",
              absl::StrFormat(R"({"TransactItems":[{"Delete":{"TableName":"ring","Key":%s}},
                                                   {"Put":{"TableName":"ring","Item":%s}}]})",
                              key(number + step * kItems), item_of(number + (step + 1) * kItems)));
    }
  });
}

}  // namespace
}  // namespace dynaloop::stress
