#include "protocol/service.h"

#include <libdeflate.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <exception>
#include <new>
#include <utility>

#include "emulator/core/random.h"
#include "emulator/core/utf8.h"
#include "emulator/engine/explainer.h"
#include "emulator/engine/pipeline.h"
#include "emulator/operations/catalog.h"
#include "protocol/control.h"
#include "protocol/error_reply.h"
#include "protocol/json_codec.h"
#include "protocol/roles.h"
#include "protocol/wording.h"

namespace dynaloop::protocol {
namespace {

using emulator::Status;

// Null if the target names no operation of its service.
const emulator::Operation* OperationOfTarget(std::string_view target) {
  const size_t dot = target.find('.');
  if (dot == std::string_view::npos) return emulator::FindOperation(target);
  const emulator::Operation* operation = emulator::FindOperation(target.substr(dot + 1));
  if (operation == nullptr) return nullptr;
  const bool streams = operation->service == emulator::Service::kStreams;
  return target.substr(0, dot) == (streams ? "DynamoDBStreams_20120810" : "DynamoDB_20120810")
             ? operation
             : nullptr;
}

emulator::Call CallOf(const Request& request) {
  return {&JsonCodec(), request.region, request.host, request.body, request.role};
}

emulator::Outcome ServeCall(emulator::Destination destination, const Request& request,
                            const emulator::Mode& mode, Reply& reply) {
  const emulator::Operation* operation = OperationOfTarget(request.target);
  emulator::Call call = CallOf(request);
  const std::string assumed =
      std::get<emulator::PermissionGate>(destination.database.gates()).assumed();
  if (!assumed.empty() && call.role.empty() && mode.reaches_readers) call.role = assumed;
  if (operation != nullptr)
    return emulator::Serve(destination, *operation, call, mode, &reply.body);
  return emulator::Refuse(
      destination, request.target, call, mode,
      emulator::Fail("UnknownOperationException", wording::kUnknownOperation, request.target));
}

Status Dispatch(emulator::Destination destination, const Request& request, Reply& reply) {
  emulator::Outcome outcome = ServeCall(destination, request, {}, reply);
  reply.delay = outcome.fault.delay;
  reply.drop_connection = outcome.fault.drops_connection;
  return std::move(outcome.status);
}

Status RouteRequest(emulator::Engine& engine, const Request& request, Reply& reply) {
  if (const auto route = ControlRouteOf(request.path)) {
    HandleControl(engine, request, *route, reply);
    return {};
  }
  // Health checks written for dynamodb-local wait for this error.
  if (request.target.empty() && request.access_key.empty())
    return emulator::Fail("MissingAuthenticationToken", wording::kMissingAuthentication);
  if (request.method != "POST")
    return emulator::Fail("UnknownOperationException", wording::kNoSuchRoute, request.method,
                          request.path);

  Request call = request;
  // A URL that was joined with a slash too many must not reach the default database.
  while (call.path.starts_with("//")) call.path.remove_prefix(1);
  const std::string role = TakeRole(call.path);
  call.role = role;
  ASSIGN_OR_RETURN(const auto database, OpenEndpoint(engine, call.path, call));
  return Dispatch({*database, &engine}, call, reply);
}

// 52 capitals and digits, as AWS's are. Each thread draws from a sequence of its own.
void StampRequestId(Reply& reply) {
  constexpr uint64_t kEach = 0x0101'0101'0101'0101;
  thread_local uint64_t last_seed = 0;
  if (last_seed == 0) {
    last_seed = emulator::Draw(std::chrono::steady_clock::now().time_since_epoch().count(),
                               reinterpret_cast<uintptr_t>(&last_seed));
  }
  const uint64_t seed = last_seed = emulator::Draw(last_seed, 1);
  const size_t last = reply.request_id.size() - 1 - sizeof seed;
  for (size_t at = 0; at < last + sizeof seed; at += sizeof seed) {
    // Eight digits of base 32 at once. The high bit of a byte then says that it is a letter.
    const uint64_t digits = emulator::Draw(seed, at) & kEach * 31;
    const uint64_t letters = (digits + kEach * (0x80 - 10)) >> 7 & kEach;
    const uint64_t text = digits + kEach * '0' + letters * ('A' - '0' - 10);
    std::memcpy(&reply.request_id[std::min(at, last)], &text, sizeof text);
  }
}

template <class Serve>
void Answer(Reply& reply, Serve serve) {
  reply.status = 200;
  reply.content_type = kDynamoDbContentType;
  reply.body.clear();
  reply.delay = {};
  reply.drop_connection = false;
  try {
    if (const Status status = serve(); !status.ok()) WriteError(status.error(), reply);
  } catch (const std::bad_alloc&) {
    // It must fail the request and not the process that hosts us.
    WriteError({std::string(emulator::kInternalServerError), "dynaloop is out of memory"}, reply);
  } catch (const std::exception& exception) {
    WriteError({std::string(emulator::kInternalServerError), exception.what()}, reply);
  }
  // An error may quote a header, a path or a decoded token, which can hold any bytes.
  if (reply.status != 200 && !emulator::IsAscii(reply.body))
    reply.body = emulator::MendUtf8(reply.body);
  reply.crc32 = libdeflate_crc32(0, reply.body.data(), reply.body.size());
  StampRequestId(reply);
}

}  // namespace

emulator::Result<std::shared_ptr<emulator::Database>> OpenEndpoint(emulator::Engine& engine,
                                                                   std::string_view path,
                                                                   const Request& request) {
  constexpr std::string_view kNamed = "/db/";
  if (!path.starts_with(kNamed)) return engine.OpenFor(request.access_key, request.region);
  path = BarePath(path);
  return engine.Open(path.substr(std::min(kNamed.size(), path.size())));
}

void Handle(emulator::Engine& engine, const Request& request, Reply& reply) {
  Answer(reply, [&] {
    if (emulator::IsAscii(request.region) && emulator::IsAscii(request.host))
      return RouteRequest(engine, request, reply);
    // Both go into replies, and the region into stored settings, which must stay JSON.
    const std::string region = emulator::MendUtf8(request.region);
    const std::string host = emulator::MendUtf8(request.host);
    Request mended = request;
    mended.region = region;
    mended.host = host;
    return RouteRequest(engine, mended, reply);
  });
}

void Call(emulator::Database& database, const Request& request, Reply& reply) {
  Answer(reply, [&] { return Dispatch({database}, request, reply); });
}

Unobserved CallUnobserved(emulator::Database& database, const Request& request, Reply& reply) {
  Unobserved call;
  Answer(reply, [&] {
    emulator::Outcome outcome =
        ServeCall({database}, request, {.meets_faults = false, .reaches_readers = false}, reply);
    if (outcome.evidence.notable) {
      const auto logged = emulator::LoggedRequest::Whole(OperationOfTarget(request.target)->name,
                                                         CallOf(request), outcome);
      call.explanation = emulator::Explain(database, {&logged, 1}, JsonCodec())[0];
    }
    call.changes = std::move(outcome.changes);
    return std::move(outcome.status);
  });
  return call;
}

void Refuse(int status, std::string_view type, std::string_view message, Reply& reply) {
  Answer(reply, [&] { return Status(type, std::string(message)); });
  reply.status = status;
}

}  // namespace dynaloop::protocol
