#include "protocol/http/client.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "port/socket.h"
#include "protocol/http/authority.h"
#include "protocol/http/socket.h"
// These need the one above in Boost 1.74.
#include <boost/asio/connect.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

namespace dynaloop::protocol::http {

namespace {

namespace beast = boost::beast;

std::string DescribeFailure(ErrorCode error) {
  using beast::http::error::end_of_stream;
  if (error == end_of_stream || error == beast::http::error::partial_message) {
    return "the connection was closed";
  }
  return error.category() == ErrorCode(end_of_stream).category() ? "it does not speak HTTP"
                                                                 : error.message();
}

}  // namespace

// One connection. After a step has failed it is of no more use.
class Client::Channel {
 public:
  using Parser = beast::http::response_parser<beast::http::string_body>;

  explicit Channel(std::chrono::seconds timeout) : timeout_(timeout) {}

  ErrorCode Connect(std::string_view host, uint16_t port) {
    if (host != "localhost") return ConnectTo(host, port);
    // Some systems would try IPv6 first, and Windows takes seconds to be refused.
    const ErrorCode error = ConnectTo("127.0.0.1", port);
    return error == asio::error::connection_refused && !ConnectTo("::1", port) ? ErrorCode()
                                                                               : error;
  }

  ErrorCode Exchange(const std::string& request, Parser& reply) {
    const ErrorCode error =
        Await([&](auto done) { asio::async_write(socket_, asio::buffer(request), done); });
    if (error) return error;
    return Await([&](auto done) { beast::http::async_read(socket_, input_, reply, done); });
  }

 private:
  ErrorCode ConnectTo(std::string_view host, uint16_t port) {
    ErrorCode error;
    const auto endpoints = asio::ip::tcp::resolver(io_).resolve(
        std::string(host), std::to_string(port), asio::ip::tcp::resolver::numeric_service, error);
    if (!error) error = Await([&](auto done) { asio::async_connect(socket_, endpoints, done); });
    if (error) return error;
    port::KeepFromChildren(socket_.native_handle());
    socket_.set_option(asio::ip::tcp::no_delay(true), error);
    return error;
  }

  // Asio's blocking calls have no timeout.
  template <class Start>
  ErrorCode Await(const Start& start) {
    ErrorCode result = asio::error::timed_out;
    start([&result](ErrorCode error, const auto& /*value*/) { result = error; });
    io_.restart();
    io_.run_for(timeout_);
    return result;
  }

  const std::chrono::seconds timeout_;
  asio::io_context io_;
  Socket socket_{io_};
  beast::flat_buffer input_;
};

Client::Client(std::string_view url, int timeout_seconds) : timeout_(timeout_seconds) {
  constexpr std::string_view kScheme = "http://";
  const std::string_view rest = url.starts_with(kScheme) ? url.substr(kScheme.size()) : url;
  const size_t slash = std::min(rest.find('/'), rest.size());
  authority_ = rest.substr(0, slash);
  path_ = slash == rest.size() ? "/" : rest.substr(slash);

  const std::string_view port = SplitAuthority(authority_).port;
  const char* const port_end = port.data() + port.size();
  const auto [end, error] = std::from_chars(port.data(), port_end, port_);
  if ((!port.empty() && (error != std::errc() || end != port_end)) ||
      rest.find("://") != std::string_view::npos ||
      rest.find_first_of(" \t\r\n") != std::string_view::npos) {
    throw std::runtime_error("\"" + std::string(url) +
                             "\" is not a URL like http://127.0.0.1:8000");
  }
}

Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

Client::Response Client::Send(std::string_view method, std::string_view path,
                              std::string_view headers, std::string_view body) {
  std::string request(method);
  request.append(" ").append(path).append(" HTTP/1.1\r\nHost: ").append(authority_);
  request.append("\r\nContent-Length: ").append(std::to_string(body.size())).append("\r\n");
  request.append(headers).append("\r\n").append(body);
  Channel::Parser reply;
  reply.body_limit(uint64_t{1} << 30);

  std::unique_ptr<Channel> channel = std::move(channel_);
  if (!channel) {
    channel = std::make_unique<Channel>(timeout_);
    const std::string_view host = SplitAuthority(authority_).host;
    if (const ErrorCode error = channel->Connect(host, port_)) {
      throw std::runtime_error("cannot connect to " + JoinAuthority(host, port_) + ": " +
                               error.message());
    }
  }
  if (const ErrorCode error = channel->Exchange(request, reply)) {
    throw std::runtime_error("no answer from " + authority_ + ": " + DescribeFailure(error));
  }
  if (reply.keep_alive()) channel_ = std::move(channel);
  return {static_cast<int>(reply.get().result_int()), std::move(reply.get().body()),
          !reply.get()["X-Amz-Function-Error"].empty()};
}

}  // namespace dynaloop::protocol::http
