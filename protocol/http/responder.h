// Turns a parsed request into the bytes of its reply. Each event loop has one, and its connections
// share the buffers.

#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "protocol/exchange.h"
#include "protocol/http/origin_policy.h"
#include "protocol/http/request_parser.h"
#include "protocol/http/server.h"

namespace dynaloop::protocol::http {

// The views last until the responder's next call.
struct WireReply {
  enum class Then { kKeepAlive, kClose, kDrop };

  std::string_view head;
  std::string_view body;
  Then then = Then::kKeepAlive;
  std::chrono::milliseconds delay{0};
};

// The reply to a body over the limit, with or without a socket.
void RefuseLargeBody(Reply& reply);

class Responder {
 public:
  Responder(const Handler& handler, const OriginPolicy& policy)
      : handler_(handler), policy_(policy) {}

  // `state` is what the parser last reported, and is not kIncomplete.
  WireReply Respond(const RequestParser& parser, RequestParser::State state);

  // Gives back the buffer of an unusually large reply.
  void Trim();

 private:
  WireReply Answer(const Head& head, std::string_view body);
  void AnswerPreflight(const Head& head);
  void StartHead();
  void AddHeader(std::string_view name, std::string_view value);
  void AddCorsHeaders(const Head& head);
  WireReply Finish(const Head& head, bool keep_alive);

  const Handler& handler_;
  const OriginPolicy& policy_;
  Reply reply_;
  std::string head_;
  std::string date_;
  std::chrono::sys_seconds date_time_;
};

}  // namespace dynaloop::protocol::http
