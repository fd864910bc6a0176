// A reply with its JSON parsed.

#pragma once

#include <rapidjson/fwd.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tests/runner/transport.h"

namespace dynaloop::rig {

// A part of an Answer, valid while that lives. A part that is missing, or is of another type than
// the one asked for, reads as empty.
class Json {
 public:
  explicit Json(const rapidjson::Value* value) : value_(value) {}

  bool exists() const { return value_ != nullptr; }
  Json operator[](const char* name) const;
  std::vector<Json> Elements() const;
  size_t MemberCount() const;
  std::string_view Text() const;
  double Double() const;
  // A JSON number, or the attribute value {"N": "..."}.
  int64_t Integer() const;
  std::string Serialize() const;

 private:
  const rapidjson::Value* value_;
};

class Answer {
 public:
  explicit Answer(runner::Reply reply);

  int status() const { return reply_.status; }
  bool ok() const { return reply_.status == 200; }
  const std::string& body() const { return reply_.body; }
  Json operator[](const char* name) const;
  // The error's type without its namespace, such as "ValidationException".
  std::string_view error() const;

 private:
  runner::Reply reply_;
  std::shared_ptr<rapidjson::Document> document_;
};

}  // namespace dynaloop::rig
