// The client's end of an HTTP connection on loopback. It does as little as it can, since it has to
// be quicker than any server that it measures.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace dynaloop::bench {

// Failures throw std::runtime_error.
class Connection {
 public:
  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { Close(); }

  // Returns false when nothing listens on the port.
  bool Open(uint16_t port, std::string_view path = "/");
  int descriptor() const { return descriptor_; }

  void Send(std::string_view operation, std::string_view body);

  // Reads once, and returns whether the reply is now whole. Its parts last until the next Send.
  bool Receive();
  int status() const { return status_; }
  std::string_view body() const { return {input_.data() + header_bytes_, body_bytes_}; }
  bool server_closes() const { return server_closes_; }

 private:
  void Close();
  void ReadHeader(std::string_view header);

  int descriptor_ = -1;
  std::string fixed_headers_;
  std::string output_;
  std::string input_;
  size_t received_ = 0;
  size_t header_bytes_ = 0;
  size_t body_bytes_ = 0;
  int status_ = 0;
  bool server_closes_ = false;
};

}  // namespace dynaloop::bench
