// One client's connection.

#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <chrono>
#include <memory>
#include <string>
#include <utility>

#include "protocol/http/connection_tracker.h"
#include "protocol/http/request_parser.h"
#include "protocol/http/responder.h"
#include "protocol/http/socket.h"

namespace dynaloop::protocol::http {

// Counts one connection against its worker for as long as it lives.
struct Decrement {
  void operator()(std::atomic<int>* connections) const { --*connections; }
};
using CountedConnection = std::unique_ptr<std::atomic<int>, Decrement>;

// Lives on one event loop, owned by its pending operation: when a step starts none, it closes.
class Connection {
 public:
  using Owner = std::shared_ptr<Connection>;

  Connection(Socket socket, Responder& responder, ConnectionTracker& tracker,
             CountedConnection counted)
      : socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        responder_(responder),
        counted_(std::move(counted)),
        entry_(tracker, [this] { Abandon(); }) {
    socket_.non_blocking(true);
    ErrorCode ignored;  // Some systems refuse it once the client has left.
    socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  }
  ~Connection() { CloseSocket(); }

  // Answers the requests that have arrived, in order, and then reads on.
  void Serve(Owner self) {
    size_t missing = 0;
    while (input_.size() > 0) {
      const auto progress =
          parser_.Parse({static_cast<char*>(input_.data().data()), input_.size()});
      if (progress.state == RequestParser::State::kIncomplete) {
        input_.consume(progress.used);
        missing = progress.missing;
        chunk_bytes_ = parser_.ChunkBytes();
        break;
      }
      // Other connections may be served meanwhile, and must not close this one to make room.
      entry_.SetBufferedBytes(0);
      entry_.NoteDelay();
      const WireReply reply = responder_.Respond(parser_, progress.state);
      entry_.NoteRequest();
      input_.consume(progress.used);
      if (progress.state == RequestParser::State::kComplete) ReleaseLargeInput();
      const bool go_on = Send(reply, self);
      responder_.Trim();
      if (!go_on) return;
    }
    Read(missing, std::move(self));
  }

 private:
  static constexpr size_t kReadBytes = size_t{8} * 1024;
  static constexpr size_t kKeptInputBytes = size_t{64} * 1024;
  static constexpr std::chrono::seconds kLinger{10};

  void Read(size_t missing, Owner self) {
    const size_t room = std::max({missing, kReadBytes, input_.capacity() - input_.size()});
    const auto buffer = input_.prepare(room);
    CountBufferedBytes();
    socket_.async_read_some(buffer,
                            [this, self = std::move(self)](ErrorCode error, size_t size) mutable {
                              if (error) return;
                              input_.commit(size);
                              entry_.NoteActivity();
                              Serve(std::move(self));
                            });
  }

  void ReleaseLargeInput() {
    parser_.ReleaseBody();
    chunk_bytes_ = 0;
    if (input_.capacity() > kKeptInputBytes && input_.size() == 0) input_.shrink_to_fit();
  }

  void CountBufferedBytes() {
    const size_t input_bytes = input_.capacity() > kKeptInputBytes ? input_.capacity() : 0;
    entry_.SetBufferedBytes(input_bytes + chunk_bytes_ + unsent_.size());
  }

  // Fails whichever operation is pending.
  void Abandon() {
    CloseSocket();
    timer_.cancel();
  }

  // Closing alone would tell the client nothing while a child that the host forked has a copy.
  void CloseSocket() {
    ErrorCode ignored;
    socket_.shutdown(Socket::shutdown_both, ignored);
    socket_.close(ignored);
  }

  // True when the reply has gone and the next request may be served at once.
  bool Send(const WireReply& reply, const Owner& self) {
    size_t sent = 0;
    if (reply.delay.count() == 0 && reply.then != WireReply::Then::kDrop) {
      ErrorCode error;
      sent =
          socket_.write_some(std::array{asio::buffer(reply.head), asio::buffer(reply.body)}, error);
      if (error && error != asio::error::would_block) return false;
      if (sent == reply.head.size() + reply.body.size()) {
        if (reply.then == WireReply::Then::kClose) Close(self);
        return reply.then == WireReply::Then::kKeepAlive;
      }
    }

    // The responder's buffers are about to serve another connection.
    const size_t head_sent = std::min(sent, reply.head.size());
    unsent_.assign(reply.head.substr(head_sent)).append(reply.body.substr(sent - head_sent));
    CountBufferedBytes();
    if (reply.delay.count() == 0) {
      SendRest(reply.then, self);
    } else {
      entry_.NoteDelay();
      timer_.expires_after(reply.delay);
      timer_.async_wait([this, self, then = reply.then](ErrorCode) {
        entry_.NoteRequest();
        SendRest(then, self);
      });
    }
    return false;
  }

  void SendRest(WireReply::Then then, const Owner& self) {
    if (then == WireReply::Then::kDrop) return;
    const auto after_each_part = [this](ErrorCode error, size_t sent) {
      entry_.NoteActivity();
      return asio::transfer_all()(error, sent);
    };
    asio::async_write(socket_, asio::buffer(unsent_), after_each_part,
                      [this, self, then](ErrorCode error, size_t) {
                        if (error) return;
                        std::string().swap(unsent_);
                        then == WireReply::Then::kClose ? Close(self) : Serve(self);
                      });
  }

  // Closing with input unread resets the connection, and the client then loses the reply. One that
  // is still sending an oversized body must be heard out before it will read its 413.
  void Close(const Owner& self) {
    ErrorCode ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    timer_.expires_after(kLinger);
    timer_.async_wait([this, self](ErrorCode) { CloseSocket(); });
    input_.clear();
    ReleaseLargeInput();
    CountBufferedBytes();
    Discard(self);
  }

  void Discard(const Owner& self) {
    socket_.async_read_some(input_.prepare(kKeptInputBytes), [this, self](ErrorCode error, size_t) {
      if (error) {
        timer_.cancel();
      } else {
        Discard(self);
      }
    });
  }

  Socket socket_;
  Timer timer_;
  Responder& responder_;
  CountedConnection counted_;
  ConnectionTracker::Entry entry_;
  RequestParser parser_;
  boost::beast::flat_buffer input_;
  size_t chunk_bytes_ = 0;
  std::string unsent_;
};

}  // namespace dynaloop::protocol::http
