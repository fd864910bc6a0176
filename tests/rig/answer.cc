#include "tests/rig/answer.h"

#include <rapidjson/document.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <charconv>
#include <utility>

namespace dynaloop::rig {

Json Json::operator[](const char* name) const {
  if (!exists() || !value_->IsObject()) return Json(nullptr);
  const auto member = value_->FindMember(name);
  return Json(member == value_->MemberEnd() ? nullptr : &member->value);
}

std::vector<Json> Json::Elements() const {
  std::vector<Json> elements;
  if (!exists() || !value_->IsArray()) return elements;
  for (const rapidjson::Value& element : value_->GetArray()) elements.emplace_back(&element);
  return elements;
}

size_t Json::MemberCount() const {
  return exists() && value_->IsObject() ? value_->MemberCount() : 0;
}

std::string_view Json::Text() const {
  if (!exists() || !value_->IsString()) return {};
  return {value_->GetString(), value_->GetStringLength()};
}

double Json::Double() const { return exists() && value_->IsNumber() ? value_->GetDouble() : 0; }

int64_t Json::Integer() const {
  if (exists() && value_->IsInt64()) return value_->GetInt64();
  const std::string_view digits = (*this)["N"].Text();
  int64_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

std::string Json::Serialize() const {
  if (!exists()) return {};
  rapidjson::StringBuffer text;
  rapidjson::Writer<rapidjson::StringBuffer> writer(text);
  value_->Accept(writer);
  return {text.GetString(), text.GetSize()};
}

Answer::Answer(runner::Reply reply)
    : reply_(std::move(reply)), document_(std::make_shared<rapidjson::Document>()) {
  document_->Parse(reply_.body.c_str());
}

Json Answer::operator[](const char* name) const { return Json(document_.get())[name]; }

std::string_view Answer::error() const {
  const std::string_view type = (*this)["__type"].Text();
  return type.substr(type.find('#') + 1);
}

}  // namespace dynaloop::rig
