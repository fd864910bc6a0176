#include "protocol/http/server.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <boost/asio/post.hpp>
#include <cerrno>
#include <chrono>
#include <exception>
#include <limits>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "protocol/http/connection.h"
#include "protocol/http/crowd.h"
#include "protocol/http/event_loop.h"
#include "protocol/http/origin_policy.h"
#include "protocol/http/responder.h"
#include "protocol/http/sockets.h"

namespace dynaloop::protocol::http {

// Serves some connections, which share nothing with another worker's.
class Worker {
 public:
  static constexpr int kHeldUp = std::numeric_limits<int>::max();

  Worker(const Handler& handler, const OriginPolicy& policy, std::atomic<size_t>& held_by_all)
      : handler_([this, &handler](const Request& request, Reply& reply) {
          busy_since_.store(Clock::now(), std::memory_order_relaxed);
          handler(request, reply);
          busy_since_.store(kNotBusy, std::memory_order_relaxed);
        }),
        responder_(handler_, policy),
        crowd_(held_by_all) {
    loop_.Start();
  }

  void Adopt(Descriptor socket) {
    ++connections_;
    asio::post(
        loop_.io(), [this, socket = std::move(socket), seat = Seat(&connections_)]() mutable {
          const auto connection = std::make_shared<Connection>(
              AdoptSocket(loop_.io(), std::move(socket)), responder_, crowd_, std::move(seat));
          connection->Serve(connection);
        });
  }

  void CloseIdle() {
    asio::post(loop_.io(), [this] { crowd_.CloseIdle(); });
  }

  // Its number of connections, or kHeldUp while one long request holds it up.
  int Load() const {
    const bool held_up = busy_since_.load() < Clock::now() - std::chrono::milliseconds(5);
    return held_up ? kHeldUp : connections_.load();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::time_point kNotBusy = Clock::time_point::max();

  std::atomic<Clock::time_point> busy_since_ = kNotBusy;
  std::atomic<int> connections_ = 0;
  const Handler handler_;
  Responder responder_;
  Crowd crowd_;
  EventLoop loop_;
};

class Server::Impl {
 public:
  Impl(const ServerOptions& options, Handler handler)
      : handler_(std::move(handler)),
        policy_(options.cors, IsLoopback(options.host)),
        listeners_(Listen(options.host, options.port)) {
    AddWorker();
    for (Descriptor& socket : listeners_.sockets) {
      acceptors_.push_back({AdoptSocket(door_.io(), std::move(socket)), Timer(door_.io())});
    }
    door_.Start([this] {
      for (Acceptor& acceptor : acceptors_) {
        if (!acceptor.waiting) AwaitClient(acceptor);
      }
    });
  }

  ~Impl() { door_.Stop(); }

  const Listeners& listeners() const { return listeners_; }
  bool InForkedChild() const { return getpid() != process_; }

 private:
  struct Acceptor {
    Socket socket;
    Timer pause;
    bool waiting = false;
  };

  void AwaitClient(Acceptor& acceptor) {
    acceptor.socket.async_wait(Socket::wait_read,
                               [this, &acceptor](ErrorCode) { AcceptClient(acceptor); });
    acceptor.waiting = true;
  }

  void AcceptClient(Acceptor& acceptor) {
    acceptor.waiting = false;
    Descriptor socket = Accept(acceptor.socket.native_handle());
    if (!socket && errno != EAGAIN && errno != ECONNABORTED) {
      // Out of descriptors. The client waits in the backlog, and asking again at once would spin.
      acceptor.pause.expires_after(std::chrono::milliseconds(20));
      acceptor.pause.async_wait([this, &acceptor](ErrorCode) { AcceptClient(acceptor); });
      acceptor.waiting = true;
      // Else clients that say nothing could keep every other out for ever.
      for (const auto& worker : workers_) worker->CloseIdle();
      return;
    }
    AwaitClient(acceptor);
    if (socket) ChooseWorker().Adopt(std::move(socket));
  }

  Worker& AddWorker() {
    return *workers_.emplace_back(std::make_unique<Worker>(handler_, policy_, held_by_all_));
  }

  // The clients are mostly on this machine and need a processor too: on two processors, a second
  // worker for eight connections lowers the rate. So workers beyond that are for crowds and for
  // long requests.
  Worker& ChooseWorker() {
    constexpr int kCrowd = 32;
    constexpr size_t kMaxWorkers = 16;
    Worker& best = **std::ranges::min_element(workers_, {}, [](auto& w) { return w->Load(); });
    const int load = best.Load();
    if (load == 0 || workers_.size() == kMaxWorkers) return best;
    const size_t processors = std::thread::hardware_concurrency();
    const bool wanted = workers_.size() + 1 < processors || load == Worker::kHeldUp ||
                        (load >= kCrowd && workers_.size() < std::max<size_t>(processors, 2));
    try {
      return wanted ? AddWorker() : best;
    } catch (const std::exception&) {
      return best;  // The process has run out of threads or descriptors.
    }
  }

  const pid_t process_ = getpid();
  const Handler handler_;
  const OriginPolicy policy_;
  Listeners listeners_;
  std::atomic<size_t> held_by_all_ = 0;
  // Accepts, so that no request keeps a new client waiting. It alone uses the members below.
  EventLoop door_;
  std::vector<Acceptor> acceptors_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

Server::Server(const ServerOptions& options, Handler handler)
    : impl_(std::make_unique<Impl>(options, std::move(handler))) {}

Server::~Server() {
  // A forked child has none of the threads, and shares the event loops with its parent: closing
  // them would hang the one and deafen the other.
  if (impl_->InForkedChild()) std::ignore = impl_.release();
}

uint16_t Server::port() const { return impl_->listeners().port; }
const std::string& Server::url() const { return impl_->listeners().url; }

}  // namespace dynaloop::protocol::http
