#include "tests/stress/bank.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <stdexcept>
#include <vector>

namespace dynaloop::stress {
namespace {

using absl::StrFormat;
using rig::Require;

std::string AccountMembers(int64_t account) {
  return StrFormat(R"("TableName": "accounts", "Key": {"id": {"N": "%d"}})", account);
}

void ExpectOpeningTotal(const rig::Answer& answer, const std::vector<rig::Json>& accounts,
                        int64_t count) {
  if (!answer.ok()) return;
  int64_t total = 0;
  bool overdrawn = false;
  for (const rig::Json account : accounts) {
    total += account["balance"].Integer();
    overdrawn |= account["balance"].Integer() < 0;
  }
  if (std::ssize(accounts) == count && total == count * kOpeningBalance && !overdrawn) return;
  throw std::runtime_error(StrFormat("%d accounts hold %d, where %d should hold %d: %s",
                                     accounts.size(), total, count, count * kOpeningBalance,
                                     answer.body()));
}

}  // namespace

void OpenBank(const rig::Client& client) {
  for (const char* table : {"accounts", "counters"}) {
    Require(client.Call("CreateTable", StrFormat(R"({
        "TableName": "%s", "BillingMode": "PAY_PER_REQUEST",
        "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "N"}],
        "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],
        "StreamSpecification": {"StreamEnabled": true, "StreamViewType": "NEW_IMAGE"}})",
                                                 table)));
  }
  Require(CreateBranchIndex(client, "by-branch"));
  for (int account = 0; account < kAccounts; ++account) {
    Require(
        client.Call("PutItem", StrFormat(R"({"TableName": "accounts",
        "Item": {"id": {"N": "%d"}, "branch": {"N": "%d"}, "balance": {"N": "%d"}}})",
                                         account, account / kAccountsOfBranch, kOpeningBalance)));
  }
  Require(client.Call("PutItem",
                      R"({"TableName": "counters", "Item": {"id": {"N": "0"}, "n": {"N": "0"}}})"));
}

rig::Answer Send(const rig::Client& client, const Transfer& transfer, const std::string& token) {
  const std::string amount =
      StrFormat(R"("ExpressionAttributeValues": {":a": {"N": "%d"}})", transfer.amount);
  return client.Call("TransactWriteItems", StrFormat(R"({
      "ClientRequestToken": "%s", "TransactItems": [
        {"Update": {%s, %s, "UpdateExpression": "ADD balance :a"}},
        {"Update": {%s, %s, "UpdateExpression": "SET balance = balance - :a",
                    "ConditionExpression": "balance >= :a"}}]})",
                                                     token, AccountMembers(transfer.to), amount,
                                                     AccountMembers(transfer.from), amount));
}

int64_t ReadCounter(const rig::Client& client) {
  const rig::Answer answer = Require(client.Call(
      "GetItem",
      R"({"TableName": "counters", "Key": {"id": {"N": "0"}}, "ConsistentRead": true})"));
  return answer["Item"]["n"].Integer();
}

bool TryToIncrement(const rig::Client& client) {
  const int64_t seen = ReadCounter(client);
  const std::string request = StrFormat(R"({
      "TableName": "counters", "Key": {"id": {"N": "0"}},
      "UpdateExpression": "SET n = :next", "ConditionExpression": "n = :seen",
      "ExpressionAttributeValues": {":seen": {"N": "%d"}, ":next": {"N": "%d"}}})",
                                        seen, seen + 1);
  return Require(client.Call("UpdateItem", request), "ConditionalCheckFailedException").ok();
}

rig::Answer AuditByTransaction(const rig::Client& client, int64_t branch) {
  std::vector<std::string> gets;
  for (int i = 0; i < kAccountsOfBranch; ++i) {
    gets.push_back(StrFormat(R"({"Get": {%s}})", AccountMembers(branch * kAccountsOfBranch + i)));
  }
  rig::Answer answer = client.Call(
      "TransactGetItems", StrFormat(R"({"TransactItems": [%s]})", absl::StrJoin(gets, ",")));
  std::vector<rig::Json> accounts = answer["Responses"].Elements();
  for (rig::Json& response : accounts) response = response["Item"];
  ExpectOpeningTotal(answer, accounts, kAccountsOfBranch);
  return answer;
}

// AWS promises less of a Query or a Scan, but here a page is of one moment.
rig::Answer AuditByIndex(const rig::Client& client, int64_t branch, const std::string& index) {
  rig::Answer answer = client.Call("Query", StrFormat(R"({
      "TableName": "accounts", "IndexName": "%s", "KeyConditionExpression": "branch = :b",
      "ExpressionAttributeValues": {":b": {"N": "%d"}}})",
                                                      index, branch));
  ExpectOpeningTotal(answer, answer["Items"].Elements(), kAccountsOfBranch);
  return answer;
}

rig::Answer AuditByScan(const rig::Client& client) {
  rig::Answer answer = client.Call("Scan", R"({"TableName": "accounts"})");
  ExpectOpeningTotal(answer, answer["Items"].Elements(), kAccounts);
  return answer;
}

Balances ReadBalances(const rig::Client& client) {
  const rig::Answer answer = Require(AuditByScan(client));
  Balances balances{};
  for (const rig::Json account : answer["Items"].Elements()) {
    balances.at(account["id"].Integer()) = account["balance"].Integer();
  }
  return balances;
}

rig::Answer CreateBranchIndex(const rig::Client& client, const std::string& index) {
  return client.Call("UpdateTable", StrFormat(R"({
      "TableName": "accounts",
      "AttributeDefinitions": [{"AttributeName": "branch", "AttributeType": "N"},
                               {"AttributeName": "balance", "AttributeType": "N"}],
      "GlobalSecondaryIndexUpdates": [{"Create": {
        "IndexName": "%s", "Projection": {"ProjectionType": "KEYS_ONLY"},
        "KeySchema": [{"AttributeName": "branch", "KeyType": "HASH"},
                      {"AttributeName": "balance", "KeyType": "RANGE"}]}}]})",
                                              index));
}

rig::Answer DeleteBranchIndex(const rig::Client& client, const std::string& index) {
  return client.Call("UpdateTable", StrFormat(R"({"TableName": "accounts",
      "GlobalSecondaryIndexUpdates": [{"Delete": {"IndexName": "%s"}}]})",
                                              index));
}

}  // namespace dynaloop::stress
