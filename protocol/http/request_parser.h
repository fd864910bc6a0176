// Reads HTTP/1.x requests from a connection's bytes, keeping only the headers that dynaloop uses.

#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace dynaloop::protocol::http {

inline constexpr size_t kMaxHeadBytes = size_t{64} * 1024;

// A header that was not sent is empty.
struct Head {
  std::string method;
  std::string path;
  std::string target;  // X-Amz-Target.
  std::string access_key;
  std::string region;
  std::string host;
  std::string origin;
  std::string preflight_headers;  // Access-Control-Request-Headers.
  bool is_http_1_0 = false;
  bool keep_alive = false;
};

class RequestParser {
 public:
  enum class State {
    kIncomplete,
    kExpectsContinue,  // Incomplete, and the client waits for "100 Continue". Reported once.
    kComplete,
    kMalformed,
    kHeadTooLarge,
    kBodyTooLarge,
  };

  struct Progress {
    State state;
    size_t used;         // Bytes of the input that must not be offered again.
    size_t missing = 0;  // Bytes of the body still to arrive, where that is known.
  };

  RequestParser();
  ~RequestParser();

  // Reads at most one request. The call after kComplete starts the next; an error is final.
  Progress Parse(std::string_view input);

  // Valid after kComplete, until the next Parse. The body may point into the input.
  const Head& head() const;
  std::string_view body() const;

  // What was wrong, after kMalformed.
  std::string Problem() const;

  // The memory that a chunked body takes, and the call that gives it back.
  size_t ChunkBytes() const;
  void ReleaseBody();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace dynaloop::protocol::http
