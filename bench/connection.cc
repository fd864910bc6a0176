#include "bench/connection.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <stdexcept>
#include <system_error>

namespace dynaloop::bench {
namespace {

[[noreturn]] void ThrowErrno(const char* call) {
  throw std::system_error(errno, std::generic_category(), call);
}

bool StartsWithAnyCase(std::string_view line, std::string_view prefix) {
  return line.size() >= prefix.size() &&
         strncasecmp(line.data(), prefix.data(), prefix.size()) == 0;
}

}  // namespace

bool Connection::Open(uint16_t port, std::string_view path) {
  Close();
  descriptor_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (descriptor_ < 0) ThrowErrno("socket");
  const int on = 1;
  setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    if (errno == ECONNREFUSED) return false;
    ThrowErrno("connect");
  }
  // The fewest headers that every server accepts. None of them checks the signature.
  fixed_headers_ = "POST " + std::string(path) +
                   " HTTP/1.1\r\nHost: 127.0.0.1:" + std::to_string(port) +
                   "\r\nContent-Type: application/x-amz-json-1.0\r\n"
                   "X-Amz-Date: 20260101T000000Z\r\n"
                   "Authorization: AWS4-HMAC-SHA256 "
                   "Credential=bench/20260101/us-east-1/dynamodb/aws4_request, "
                   "SignedHeaders=host;x-amz-date;x-amz-target, Signature=" +
                   std::string(64, '0') + "\r\nX-Amz-Target: DynamoDB_20120810.";
  if (input_.empty()) input_.resize(16384);
  return true;
}

void Connection::Close() {
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = -1;
}

void Connection::Send(std::string_view operation, std::string_view body) {
  received_ = header_bytes_ = body_bytes_ = 0;
  output_.assign(fixed_headers_).append(operation).append("\r\nContent-Length: ");
  output_.append(std::to_string(body.size())).append("\r\n\r\n").append(body);
  for (std::string_view rest = output_; !rest.empty();) {
    const ssize_t sent = send(descriptor_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0) ThrowErrno("send");
    rest.remove_prefix(sent);
  }
}

bool Connection::Receive() {
  if (received_ == input_.size()) input_.resize(2 * received_);
  const ssize_t count = recv(descriptor_, &input_[received_], input_.size() - received_, 0);
  if (count < 0) ThrowErrno("recv");
  if (count == 0) throw std::runtime_error("the server closed the connection without a reply");
  received_ += count;

  if (header_bytes_ == 0) {
    const std::string_view text(input_.data(), received_);
    const size_t end = text.find("\r\n\r\n");
    if (end == std::string_view::npos) return false;
    header_bytes_ = end + 4;
    ReadHeader(text.substr(0, end + 2));
  }
  return received_ >= header_bytes_ + body_bytes_;
}

void Connection::ReadHeader(std::string_view header) {
  constexpr std::string_view kVersion = "HTTP/1.1 ";
  constexpr std::string_view kLength = "content-length:";
  if (header.size() <= kVersion.size()) throw std::runtime_error("the reply is not HTTP");
  status_ = std::atoi(&header[kVersion.size()]);
  server_closes_ = !header.starts_with(kVersion);
  bool has_length = false;
  for (; !header.empty(); header.remove_prefix(header.find('\n') + 1)) {
    if (StartsWithAnyCase(header, kLength)) {
      body_bytes_ = std::strtoul(&header[kLength.size()], nullptr, 10);
      has_length = true;
    } else if (StartsWithAnyCase(header, "connection: close")) {
      server_closes_ = true;
    }
  }
  if (!has_length) throw std::runtime_error("the reply has no Content-Length");
}

}  // namespace dynaloop::bench
