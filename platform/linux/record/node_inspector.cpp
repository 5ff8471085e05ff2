// Node opens the port of its inspector on SIGUSR1, and takes the DevTools protocol there over a WebSocket.
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <nlohmann/json.hpp>

#include <charconv>
#include <csignal>
#include <future>
#include <set>

#include "core/base/regex.h"
#include "core/base/text.h"
#include "core/record/files.h"
#include "core/record/system/running.h"
#include "core/record/waiting.h"
#include "platform/linux/record/proc_files.h"

namespace jitlens::record {
namespace {

namespace beast = boost::beast;
using Tcp = boost::asio::ip::tcp;

constexpr std::chrono::seconds kPatienceWithNode(15);

/// Those that the process itself listens on, so that no other is ever spoken to.
std::set<std::uint16_t> listening_ports(int process) {
  constexpr std::size_t kAddress = 1;
  constexpr std::size_t kState = 3;
  constexpr std::size_t kInode = 9;
  std::set<std::string> own;
  for (const std::filesystem::path& descriptor : files_named(proc_path(process, "fd"), "", "")) {
    std::error_code closed;
    own.insert(std::filesystem::read_symlink(descriptor, closed));
  }
  std::set<std::uint16_t> ports;
  const std::string table = proc_text(process, "net/tcp");
  for (const std::string_view row : split(table, '\n')) {
    const std::vector<std::string_view> cells = split(row, ' ');
    if (cells.size() <= kInode || cells[kState] != "0A" || !own.contains(fmt::format("socket:[{}]", cells[kInode])))
      continue;
    // 127.0.0.1, or every address.
    std::string_view address = cells[kAddress];
    if (!take_prefix(address, "0100007F:") && !take_prefix(address, "00000000:")) continue;
    std::uint16_t port = 0;
    std::from_chars(address.begin(), address.end(), port, 16);
    ports.insert(port);
  }
  return ports;
}

struct InspectorAddress {
  std::string host;
  std::uint16_t port = 9229;  ///< 0 for any that is free.
};

InspectorAddress address_by_options(int process) {
  const std::string options = options_of(process);
  const auto given = Regex(R"(--inspect(?:-port|-brk|-wait)?[= \0](?:([^\s\0]+):)?(\d+)(?![^\s\0]))").search(options);
  if (!given) return {};
  return {std::string((*given)[1]), parse_integer<std::uint16_t>((*given)[2]).value_or(0)};
}

/// Returns once Node has answered or has closed the connection. Throws if it could not be asked.
void evaluate(Tcp::socket& listing, beast::websocket::stream<Tcp::socket>& session, const std::string& expression) {
  constexpr unsigned kHttpVersion = 11;
  beast::http::request<beast::http::empty_body> request(beast::http::verb::get, "/json/list", kHttpVersion);
  request.set(beast::http::field::host, "127.0.0.1");
  beast::http::write(listing, request);
  beast::flat_buffer received;
  beast::http::response<beast::http::string_body> targets;
  beast::http::read(listing, received, targets);
  session.handshake("127.0.0.1", "/" + nlohmann::json::parse(targets.body()).at(0).at("id").get<std::string>());
  const nlohmann::json command{{"id", 1},
                               {"method", "Runtime.evaluate"},
                               {"params", {{"expression", expression}, {"includeCommandLineAPI", true}}}};
  session.auto_fragment(false);
  session.write(boost::asio::buffer(command.dump()));
  beast::error_code closed;
  session.read(received, closed);
}

Result<> evaluate_at(std::uint16_t port, const std::string& expression) try {
  boost::asio::io_context context;
  const Tcp::endpoint inspector(boost::asio::ip::address_v4::loopback(), port);
  Tcp::socket listing(context);
  beast::websocket::stream<Tcp::socket> session(context);
  listing.connect(inspector);
  session.next_layer().connect(inspector);
  const std::array sockets{listing.native_handle(), session.next_layer().native_handle()};
  std::future<void> done = std::async(std::launch::async, [&] { evaluate(listing, session, expression); });
  if (done.wait_for(kPatienceWithNode) == std::future_status::timeout) {
    for (const int socket : sockets) ::shutdown(socket, SHUT_RDWR);
  }
  done.get();
  return {};
} catch (const std::exception& error) {
  return fail("Node's inspector on port {} did not answer: {}.", port, error.what());
}

}  // namespace

Result<> run_script(const RunningProcess& node, std::string_view script) {
  const InspectorAddress address = address_by_options(node.id);
  const std::set<std::uint16_t> before = listening_ports(node.id);
  if (before.contains(address.port)) return evaluate_at(address.port, std::string(script));
  if (!is_one_of(address.host, {"", "127.0.0.1"}))
    return fail("Process {} would open its inspector on {}, and jitlens does that only on 127.0.0.1.", node.id,
                address.host);
  if (!catches(node.id, SIGUSR1) || contains(options_of(node.id), "--disable-sigusr1"))
    return fail("Process {} does not let its inspector be opened, or is still starting.", node.id);

  ::kill(node.id, SIGUSR1);
  std::uint16_t port = 0;
  const auto has_opened = [&] {
    for (const std::uint16_t open : listening_ports(node.id)) {
      if (address.port == 0 ? !before.contains(open) : open == address.port) port = open;
    }
    return port != 0 || !is_alive(node);
  };
  if (!wait_until(has_opened, kPatienceWithNode) || port == 0) {
    return fail(
        "Process {} did not open its inspector. Another process may have port {}, or the program its own use for "
        "SIGUSR1. If it is only blocked, it opens that port when it goes on; attach again then.",
        node.id, address.port);
  }
  // In one message, so that the port closes even if nobody waits for the answer any more.
  Result<> ran = evaluate_at(port, fmt::format("try {{ {} }} finally {{ process._debugEnd(); }}", script));
  if (!wait_until([&] { return !listening_ports(node.id).contains(port); }, kPatienceWithNode))
    return fail("Process {} still has its inspector open, on port {}.", node.id, port);
  return ran;
}

}  // namespace jitlens::record
