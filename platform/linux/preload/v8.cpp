// Gives Node and Deno the flags of V8.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <utility>

#include "core/base/text.h"
#include "platform/linux/preload/hook.h"
#include "platform/linux/preload/live_map.h"
#include "platform/linux/preload/own_code.h"
#include "platform/linux/preload/program_file.h"
#include "platform/linux/preload/recording.h"
#include "platform/linux/preload/sandbox.h"
#include "platform/linux/preload/v8_switch.h"

namespace jitlens::preload {

using Main = int(int, char**, char**);

namespace {

/// v8::V8::SetFlagsFromCommandLine, which Node exports for its addons. It leaves the flags that it does not know.
using SetFlags = void(int* count, char** words, bool removes_known);
constexpr const char* kSetFlagsSymbol = "_ZN2v82V823SetFlagsFromCommandLineEPiPPcb";
constexpr std::string_view kDenoVariable = "DENO_V8_FLAGS";

Main* program_main = nullptr;
SetFlags* set_flags = nullptr;
std::span<char*> command_line;

const char* real_variable(std::string_view name) {
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    if (std::strncmp(*entry, name.data(), name.size()) == 0 && (*entry)[name.size()] == '=')
      return *entry + name.size() + 1;
  }
  return nullptr;
}

/// Whether one of the flags in `text` starts so. V8 takes an underscore for a dash.
bool has_flag(const char* text, std::initializer_list<std::string_view> starts) {
  const std::string_view flags = text != nullptr ? text : "";
  const auto same = [](char written, char wanted) { return written == wanted || (written == '_' && wanted == '-'); };
  return std::ranges::any_of(starts, [&](auto start) { return !std::ranges::search(flags, start, same).empty(); });
}

/// Reports it if the program's own flags rule a recording out.
bool rules_out_logging(const char* flags) {
  // A snapshot holds a hash of V8's flags, and loads only under the same.
  const bool has_snapshot =
      has_flag(flags, {"--snapshot-blob", "--build-snapshot", "--experimental-sea-config", "--build-sea"});
  // The recording's flags would take the output of these away, or the other way round.
  const bool has_output =
      has_flag(flags, {"--logfile=", "--redirect-code-traces", "--trace-opt", "--trace-deopt", "--trace-osr",
                       "--trace-turbo", "--print-opt-code", "--print-code", "--cpu-prof"});
  if (has_snapshot || has_output) report(has_snapshot ? Obstacle::Snapshot : Obstacle::OwnFlags);
  return has_snapshot || has_output;
}

/// Their logs would be larger than the program's, and their findings of no use to its author.
bool is_package_manager(const char* script) {
  const char* const name = file_name(script);
  return contains(script, ".yarn/releases/") ||
         is_one_of({name, std::strcspn(name, ".")},
                   {"npm", "npm-cli", "npm-prefix", "npx", "npx-cli", "yarn", "yarnpkg", "pnpm", "pnpx", "corepack"});
}

/// Node's options that are often followed by their value as a word of its own.
bool takes_value(std::string_view option) {
  return is_one_of(option, {"-r", "--require", "--import", "--loader", "--experimental-loader", "-e", "--eval", "-p",
                            "--print", "-C", "--conditions", "--env-file", "--input-type", "--title"});
}

bool should_node_log() {
  for (std::size_t index = 1; index < command_line.size(); ++index) {
    const char* const word = command_line[index];
    if (word[0] != '-' || std::strcmp(word, "--") == 0) {
      if (is_package_manager(word)) return false;
      break;
    }
    if (rules_out_logging(word)) return false;
    if (takes_value(word)) ++index;
  }
  return !rules_out_logging(real_variable("NODE_OPTIONS")) && can_log();
}

/// False if this V8 does not know it.
bool set_flag(const char* flag) {
  std::array words{command_line.front(), const_cast<char*>(flag), static_cast<char*>(nullptr)};
  int count = 2;
  set_flags(&count, words.data(), true);
  return count == 1;
}

/// An older V8 crashes while it prints a feedback vector, if a shape or a getter that is in it has been collected.
constexpr std::pair kFirstWithSafeFeedback(14U, 6U);

std::pair<unsigned, unsigned> v8_version() {
  const auto version_of_v8 = reinterpret_cast<const char* (*)()>(::dlsym(RTLD_DEFAULT, "_ZN2v82V810GetVersionEv"));
  std::string_view version = version_of_v8 != nullptr ? version_of_v8() : "";
  const unsigned major = take_integer<unsigned>(version).value_or(0);
  take_prefix(version, ".");
  return {major, take_integer<unsigned>(version).value_or(0)};
}

void find_switches() {
  // V8 would then protect their memory.
  const auto freezes = [](const char* word) { return has_flag(word, {"--freeze-flags"}); };
  if (std::ranges::any_of(command_line, freezes)) return;
  const auto* const in_v8 = reinterpret_cast<const void*>(set_flags);
  cache_logging.find(in_v8, set_flag, "--log-ic", "--no-log-ic");
  map_describing.find(in_v8, set_flag, "--log-maps-details", "--no-log-maps-details");
  map_logging.find(in_v8, set_flag, "--log-maps", "--no-log-maps");
  source_logging.find(in_v8, set_flag, "--log-source-code", "--no-log-source-code");
  LiveMap::allow_for_version(v8_version().first);
  if (setting(Setting::Full) == nullptr) note_whether_runner(command_line);
}

/// Runs when V8's own static objects are made, and before Node reads its command line, whose flags therefore win.
int node_main(int count, char** words, char** environment) {
  if (setting(Setting::V8Flag) != nullptr && should_node_log()) {
    if (set_flag("--log-ic")) {
      for_each_setting(Setting::V8Flag, set_flag);
      // Or builtins run from a copy at an address that some versions do not log.
      set_flag("--no-short-builtin-calls");
      if (v8_version() >= kFirstWithSafeFeedback) set_flag("--log-feedback-vector");
      find_switches();
    } else {
      report(Obstacle::OldNode);
    }
  }
  return program_main(count, words, environment);
}

/// By the file's name too, which leaves out Electron and programs that have a Node and its snapshot packed in.
bool is_node() {
  Path path{};
  if (::readlink("/proc/self/exe", path.data(), path.size() - 1) < 0 || !is_node_name(file_name(path.data())))
    return false;
  set_flags = reinterpret_cast<SetFlags*>(::dlsym(RTLD_DEFAULT, kSetFlagsSymbol));
  return set_flags != nullptr;
}

/// The recording's flags after the user's own, which may be null.
const char* deno_flags(const char* own) {
  const auto rules_out = [](const char* word) { return has_flag(word, {"--v8-flags="}) && rules_out_logging(word); };
  if (rules_out_logging(own) || std::ranges::any_of(command_line, rules_out) || !can_log()) return own;
  char* flags = nullptr;
  std::size_t size = 0;
  std::FILE* const text = ::open_memstream(&flags, &size);
  if (text == nullptr) return own;
  if (own != nullptr) (void)std::fputs(own, text);
  for_each_setting(Setting::V8Flag,
                   [&](const char* flag) { (void)std::fprintf(text, "%s%s", std::ftell(text) > 0 ? "," : "", flag); });
  return std::fclose(text) == 0 ? flags : own;
}

}  // namespace

/// The C library's function that calls a program's main.
JITLENS_HOOK(int, __libc_start_main, Main* main, int count, char** words, void* init, void* fini, void* loader_fini,
             void* stack_end) {
  program_main = main;
  command_line = {words, static_cast<std::size_t>(count)};
  open_logs_before_sandbox(command_line);
  Original<decltype(own___libc_start_main)> original("__libc_start_main");
  return original(is_node() ? node_main : main, count, words, init, fini, loader_fini, stack_end);
}

/// Deno exports nothing of V8, but asks for a variable. It gets an answer that is in no environment.
JITLENS_HOOK(const char*, getenv, const char* name) {
  const char* const value = real_variable(name);
  const bool is_deno = name == kDenoVariable && set_flags == nullptr;
  return is_deno && setting(Setting::V8Flag) != nullptr ? deno_flags(value) : value;
}

}  // namespace jitlens::preload
