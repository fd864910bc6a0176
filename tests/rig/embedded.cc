#include "tests/rig/embedded.h"

#include <new>
#include <stdexcept>
#include <utility>

namespace dynaloop::rig {
namespace {

runner::Reply TakeReply(dynaloop_reply* raw) {
  if (raw == nullptr) throw std::bad_alloc();
  runner::Reply reply{raw->status, std::string(raw->body, raw->size)};
  dynaloop_reply_free(raw);
  return reply;
}

std::string BodyOrThrow(dynaloop_reply* raw) {
  runner::Reply reply = TakeReply(raw);
  if (reply.status != 200) throw std::runtime_error(reply.body);
  return std::move(reply.body);
}

}  // namespace

Embedded::Embedded(const std::vector<dynaloop_option>& options) {
  dynaloop_emulator* opened = nullptr;
  BodyOrThrow(dynaloop_open(options.data(), options.size(), &opened));
  handle_.reset(opened, dynaloop_close);
}

runner::Reply Embedded::operator()(const runner::Request& request) const {
  return TakeReply(dynaloop_request(handle_.get(), request.method.c_str(), request.path.c_str(),
                                    request.target.empty() ? nullptr : request.target.c_str(),
                                    nullptr, request.body.data(), request.body.size()));
}

std::string Embedded::Listen() const { return BodyOrThrow(dynaloop_listen(handle_.get())); }

}  // namespace dynaloop::rig
