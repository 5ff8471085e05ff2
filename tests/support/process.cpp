#include "tests/support/process.h"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "core/io/file.h"
#include "tests/support/paths.h"

namespace jitlens::test {
namespace {

std::string output_or_throw(Finished run) {
  if (run.status != 0) throw std::runtime_error("Exit status " + std::to_string(run.status) + ": " + run.err);
  return std::move(run.out);
}

}  // namespace

Finished run_program(const std::vector<std::string>& command, const std::string& input) {
  const ScratchFolder folder;
  const std::filesystem::path out = folder.write("out", "");
  const std::filesystem::path err = folder.write("err", "");
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  pid_t child = 0;
  const int error = ::posix_spawnp(&child, words.front(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  ::close(ends[0]);
  const std::jthread feeder([&] {
    // A program may exit without reading its input.
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);
    std::ignore = io::File(ends[1], {}).append(input);
  });
  if (error != 0) throw std::runtime_error("cannot run " + command.front());
  int status = 0;
  ::waitpid(child, &status, 0);
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .out = io::read_file(out).value(),
          .err = io::read_file(err).value()};
}

Finished run_jitlens(std::vector<std::string> arguments, const std::string& input) {
  const ScratchFolder home;
  arguments.insert(arguments.begin(), {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM",
                                       "XDG_CONFIG_HOME=" + home.path().string(),
                                       "XDG_DATA_HOME=" + home.path().string(), jitlens_path().string()});
  return run_program(arguments, input);
}

std::string output_of(const std::vector<std::string>& command) {
  return output_or_throw(run_program(command));
}

nlohmann::json json_of(std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--format", "json"});
  return nlohmann::json::parse(output_or_throw(run_jitlens(std::move(arguments))));
}

}  // namespace jitlens::test
