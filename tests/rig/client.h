#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "tests/rig/answer.h"
#include "tests/runner/transport.h"

namespace dynaloop::rig {

// Speaks to one database.
class Client {
 public:
  Client(runner::Transport transport, std::string database)
      : transport_(std::move(transport)), database_(std::move(database)) {}

  // The same connection, to another database.
  Client To(std::string database) const { return {transport_, std::move(database)}; }

  Answer Call(const char* operation, std::string body) const {
    const std::string name = operation;
    const bool of_streams =
        name == "DescribeStream" || name == "GetShardIterator" || name == "GetRecords";
    return Answer(
        transport_({"POST", "/db/" + database_,
                    (of_streams ? "DynamoDBStreams_20120810." : "DynamoDB_20120810.") + name,
                    std::move(body)}));
  }

  // `route` is what follows the database's path, such as "/reset".
  Answer Control(const char* method, const char* route, std::string body = "") const {
    return Answer(
        transport_({method, "/_dynaloop/databases/" + database_ + route, "", std::move(body)}));
  }

  Answer ForkAs(const std::string& name) const {
    return Answer(transport_({"POST", "/_dynaloop/databases", "",
                              R"({"name":")" + name + R"(","from":")" + database_ + "\"}"}));
  }

 private:
  runner::Transport transport_;
  std::string database_;
};

inline bool FailedWith(const Answer& answer, const char* type) { return answer.error() == type; }
inline bool FailedWith(const Answer& answer, int status) { return answer.status() == status; }

// Throws unless the request succeeded, or failed with one of the error types or statuses given.
template <class... Errors>
Answer Require(Answer answer, Errors... tolerated) {
  if (answer.ok() || (FailedWith(answer, tolerated) || ...)) return answer;
  throw std::runtime_error("status " + std::to_string(answer.status()) + ": " + answer.body());
}

}  // namespace dynaloop::rig
