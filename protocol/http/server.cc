#include "protocol/http/server.h"

#include <algorithm>
#include <atomic>
#include <boost/asio/post.hpp>
#include <chrono>
#include <exception>
#include <functional>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "port/process.h"
#include "port/socket.h"
#include "protocol/http/authority.h"
#include "protocol/http/connection.h"
#include "protocol/http/connection_tracker.h"
#include "protocol/http/event_loop.h"
#include "protocol/http/listener.h"
#include "protocol/http/origin_policy.h"
#include "protocol/http/responder.h"

namespace dynaloop::protocol::http {

// Serves some connections, which share nothing with another worker's.
class Worker {
 public:
  // `watch` has Relieve called at intervals, until it returns false.
  Worker(const Handler& handler, const OriginPolicy& policy, std::atomic<size_t>& buffered_by_all,
         std::function<void()> watch)
      : handler_([this, &handler, watch = std::move(watch)](const Request& request, Reply& reply) {
          Reply own = std::move(reply);  // The responder may serve others meanwhile.
          loop_.RunAside([&] {
            if (connections_ > 1) watch();
            handler(request, own);
          });
          reply = std::move(own);
        }),
        responder_(handler_, policy),
        tracker_(buffered_by_all) {
    loop_.Start();
  }

  // The socket moves to this worker's loop, on its thread.
  void Adopt(Socket accepted) {
    ++connections_;
    asio::post(loop_.io(), [this, accepted = std::move(accepted),
                            counted = CountedConnection(&connections_)]() mutable {
      // Asio takes the protocol only to report endpoints.
      Socket socket(loop_.io(), asio::ip::tcp::v4(), accepted.native_handle());
      accepted.release();
      const auto connection =
          std::make_shared<Connection>(std::move(socket), responder_, tracker_, std::move(counted));
      connection->Serve(connection);
    });
  }

  void CloseIdle() {
    asio::post(loop_.io(), [this] { tracker_.CloseIdle(); });
  }

  // Keeps a long request from holding up the other connections.
  bool Relieve() { return loop_.Relieve(); }

  int connections() const { return connections_; }

 private:
  std::atomic<int> connections_ = 0;
  const Handler handler_;
  Responder responder_;
  ConnectionTracker tracker_;
  EventLoop loop_;
};

class Server::Impl {
 public:
  Impl(const ServerOptions& options, Handler handler)
      : handler_(std::move(handler)),
        policy_(options.cors, IsLoopback(options.host)),
        listeners_(Listen(accept_loop_.io(), options.host, options.port)) {
    AddWorker();
    for (Listener& listener : listeners_.sockets) {
      accepts_.push_back({listener.acceptor(), Timer(accept_loop_.io())});
    }
    accept_loop_.Start([this] {
      for (PendingAccept& accept : accepts_) {
        if (!accept.waiting) AwaitClient(accept);
      }
    });
  }

  ~Impl() { accept_loop_.Stop(); }

  const Listeners& listeners() const { return listeners_; }
  bool InForkedChild() const { return port::ProcessId() != process_; }

 private:
  struct PendingAccept {
    Acceptor& acceptor;
    Timer pause;
    bool waiting = false;
  };

  void AwaitClient(PendingAccept& accept) {
    accept.acceptor.async_wait(Acceptor::wait_read,
                               [this, &accept](ErrorCode) { AcceptClient(accept); });
    accept.waiting = true;
  }

  void AcceptClient(PendingAccept& accept) {
    accept.waiting = false;
    ErrorCode error;
    Socket socket(accept_loop_.io());
    accept.acceptor.accept(socket, error);
    if (error && error != asio::error::would_block && error != asio::error::connection_aborted) {
      // Out of descriptors. The client waits in the backlog, and asking again at once would spin.
      accept.pause.expires_after(std::chrono::milliseconds(20));
      accept.pause.async_wait([this, &accept](ErrorCode) { AcceptClient(accept); });
      accept.waiting = true;
      // Else clients that say nothing could keep every other out for ever.
      for (const auto& worker : workers_) worker->CloseIdle();
      return;
    }
    if (!error) port::KeepFromChildren(socket.native_handle());
    AwaitClient(accept);
    if (error) return;
    Worker& worker = ChooseWorker();
    worker.Adopt(std::move(socket));
    if (worker.connections() > 1) Watch();
  }

  // The timer runs only while requests do, so an idle server uses no processor time.
  void Watch() {
    constexpr std::chrono::milliseconds kInterval{5};
    if (watching_) return;
    watch_timer_.expires_after(kInterval);
    watch_timer_.async_wait([this](ErrorCode) {
      watching_ = false;
      if (std::ranges::count_if(workers_, [](auto& worker) { return worker->Relieve(); }) > 0)
        Watch();
    });
    watching_ = true;
  }

  Worker& AddWorker() {
    return *workers_.emplace_back(
        std::make_unique<Worker>(handler_, policy_, buffered_by_all_, [this] {
          if (!watching_) asio::post(accept_loop_.io(), [this] { Watch(); });
        }));
  }

  // The clients are mostly on this machine and need a processor too: on two processors, a second
  // worker for eight connections lowers the rate. So workers beyond that are for many connections.
  Worker& ChooseWorker() {
    constexpr int kManyConnections = 32;
    constexpr size_t kMaxWorkers = 16;
    Worker& best = **std::ranges::min_element(workers_, {}, &Worker::connections);
    const int load = best.connections();
    if (load == 0 || workers_.size() == kMaxWorkers) return best;
    const size_t processors = std::thread::hardware_concurrency();
    const bool wanted =
        workers_.size() + 1 < processors ||
        (load >= kManyConnections && workers_.size() < std::max<size_t>(processors, 2));
    try {
      return wanted ? AddWorker() : best;
    } catch (const std::exception&) {
      return best;  // The process has run out of threads or descriptors.
    }
  }

  const int64_t process_ = port::ProcessId();
  const Handler handler_;
  const OriginPolicy policy_;
  std::atomic<size_t> buffered_by_all_ = 0;
  std::atomic<bool> watching_ = false;  // Only the accept loop sets it.
  // Accepts, and watches for long requests. It alone uses the members below.
  EventLoop accept_loop_;
  Timer watch_timer_{accept_loop_.io()};
  Listeners listeners_;
  std::vector<PendingAccept> accepts_;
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
