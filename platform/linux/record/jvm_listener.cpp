// A JVM listens for tools on a socket in /tmp, once a file there and SIGQUIT have asked it to.
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "core/base/text.h"
#include "core/record/system/places.h"
#include "core/record/system/running.h"
#include "core/record/waiting.h"
#include "platform/linux/record/proc_files.h"

namespace jitlens::record {
namespace {

constexpr std::chrono::seconds kPatienceWithJvm(10);

/// Less than 0 unless that very process listens. Anyone can put a socket there, and a dead JVM leaves its own.
int connect_to_jvm(int process) {
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format("{}/.java_pid{}", kSystemTemporaryFolder, process).copy(address.sun_path, sizeof address.sun_path - 1);
  const int socket = ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  ucred peer{};
  socklen_t size = sizeof peer;
  if (::connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
      ::getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.pid == process)
    return socket;
  ::close(socket);
  return -1;
}

Result<int> wake_listener(int process) {
  int socket = connect_to_jvm(process);
  if (socket >= 0) return socket;
  // Such a JVM would print its threads' stacks, or end.
  if (contains(options_of(process), "+DisableAttachMechanism") || !catches(process, SIGQUIT))
    return fail("The JVM {} does not let tools attach, or is still starting.", process);
  const std::string request = fmt::format("{}/.attach_pid{}", kSystemTemporaryFolder, process);
  const int file = ::open(request.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return fail("{} cannot be created, by which a JVM is asked to listen.", request);
  ::close(file);
  ::kill(process, SIGQUIT);
  const auto connects = [&] {
    socket = connect_to_jvm(process);
    return socket >= 0;
  };
  const bool listens = wait_until(connects, kPatienceWithJvm);
  ::unlink(request.c_str());
  if (!listens) return fail("The JVM {} did not answer. It may be stopped, or not let tools attach.", process);
  return socket;
}

}  // namespace

Result<> load_agent(const RunningProcess& jvm, const std::filesystem::path& agent, std::string_view options) {
  const Result<int> socket = wake_listener(jvm.id);
  if (!socket) return fail(socket.error());
  const timeval patience{.tv_sec = kPatienceWithJvm.count()};
  ::setsockopt(*socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  // The protocol's version, the command, the library, that its path is whole, and its options.
  const std::string request = fmt::format("1{0}load{0}{1}{0}true{0}{2}{0}", '\0', agent.string(), options);
  ::send(*socket, request.data(), request.size(), MSG_NOSIGNAL);
  std::array<char, 512> bytes{};
  ::recv(*socket, bytes.data(), bytes.size() - 1, MSG_WAITALL);
  ::close(*socket);
  std::string_view answer = bytes.data();
  if (take_until(answer, '\n') == "0" && is_one_of(trim(answer), {"0", "return code: 0"})) return {};
  return fail("The JVM {} did not load the agent: {}", jvm.id, answer.empty() ? "it gave no reason." : trim(answer));
}

}  // namespace jitlens::record
