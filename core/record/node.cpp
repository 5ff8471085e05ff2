#include "core/record/node.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/base/text.h"
#include "core/record/files.h"
#include "core/record/flags.h"
#include "core/record/traces.h"

namespace jitlens::record {
namespace {

constexpr std::string_view kHook =
    R"js(// Preloaded by `jitlens record`, so that the Node processes that this one starts are recorded too.
'use strict';
const children = require('child_process');
const fs = require('fs');
const shims = `${__dirname}/bin`;
const recordNode = `${shims}/jitlens-node`;

// The flags up to this file's are not the program's, and a Worker would refuse them.
const added = process.execArgv.slice(0, process.execArgv.findIndex((flag) => flag.endsWith('/.jitlens/hook.cjs')) + 1);
process.execArgv = process.execArgv.filter((flag) => !added.includes(flag));

const withShims = (path) => (path.startsWith(`${shims}:`) ? path : `${shims}:${path}`);
if (process.env.PATH) process.env.PATH = withShims(process.env.PATH);

// That file is gone once the recording has ended, and cannot run from a file system that is mounted noexec.
function isRecorded(file) {
  try {
    return file === process.execPath && (fs.accessSync(recordNode, fs.constants.X_OK), true);
  } catch {
    return false;
  }
}

const { spawn } = children.ChildProcess.prototype;
children.ChildProcess.prototype.spawn = function (options) {
  const envPairs = options.envPairs?.map((pair) => (pair.startsWith('PATH=') ? `PATH=${withShims(pair.slice(5))}` : pair));
  const program = isRecorded(options.file) && { file: recordNode, args: [recordNode, options.file, ...options.args.slice(1)] };
  return spawn.call(this, { ...options, envPairs, ...program });
};
for (const name of ['spawnSync', 'execFileSync']) {
  const run = children[name];
  children[name] = (file, ...rest) =>
    isRecorded(file) && Array.isArray(rest[0]) ? run(recordNode, [file, ...rest[0]], rest[1]) : run(file, ...rest);
}
)js";

std::filesystem::path shim_folder(const std::filesystem::path& recording) {
  return launch_folder(recording) / "bin";
}

/// Records the Node that its first argument names.
std::filesystem::path recording_script(const std::filesystem::path& recording) {
  return shim_folder(recording) / "jitlens-node";
}

std::filesystem::path hook_file(const std::filesystem::path& recording) {
  return launch_folder(recording) / "hook.cjs";
}

Result<> write_script(const std::filesystem::path& path, const std::vector<std::string>& command) {
  return write_file(path, forwarding_script(command), Executable::Yes);
}

/// Without the shims of any recording, since one may run inside another.
std::string without_shims(std::string_view search_path) {
  std::vector<std::string_view> kept;
  while (!search_path.empty()) {
    const std::string_view entry = take_until(search_path, ':');
    if (!entry.ends_with(shim_folder("/").native())) kept.push_back(entry);
  }
  return fmt::format("{}", fmt::join(kept, ":"));
}

/// Their logs would be larger than the program's, and their findings of no use to its author.
bool is_package_manager(const std::filesystem::path& script) {
  static constexpr std::array kNames{"npm",  "npm-cli", "npm-prefix", "npx",  "npx-cli",
                                     "yarn", "yarnpkg", "pnpm",       "pnpx", "corepack"};
  return std::ranges::count(kNames, script.stem().string()) > 0 ||
         script.parent_path().native().ends_with(".yarn/releases");
}

}  // namespace

Result<std::string> install_node_shim(const Request& request, const std::filesystem::path& folder) {
  std::vector<std::string> call_back{own_executable().string(), "record", "--shim", "-o", folder.string()};
  Request options = request;
  options.command.clear();
  std::ranges::copy(arguments_for(options), std::back_inserter(call_back));
  Result<> written = write_file(hook_file(folder), kHook);
  if (written) written = write_script(recording_script(folder), call_back);
  // Where there is no Node, a script that looks for one must still find none.
  const std::string search_path = variable("PATH");
  call_back.emplace_back("node");
  if (written && find_program("node", search_path)) written = write_script(shim_folder(folder) / "node", call_back);
  return written.map([&] { return fmt::format("{}:{}", shim_folder(folder).string(), search_path); });
}

void retire_node_shim(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::remove(recording_script(folder), error);
}

void remove_node_shim(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::remove_all(shim_folder(folder), error);
}

Result<Launch> node_launch(const Request& request, const std::filesystem::path& folder) {
  // A version manager's own `node` searches PATH in turn, and must not come back here. The hook restores the shim.
  const std::string search_path = without_shims(variable("PATH"));
  const Result<std::filesystem::path> node = find_program(request.command.front(), search_path);
  if (!node) return fail(node.error());
  Launch launch{.command = request.command};
  launch.command.front() = node->string();
  if (std::error_code error; !std::filesystem::exists(recording_script(folder), error)) {
    launch.environment["PATH"] = search_path;
    return launch;
  }
  keep_traces_apart(launch, folder);
  const std::span arguments = std::span(request.command).subspan(1);
  // `node --run` starts a script of package.json without running any JavaScript.
  if (!arguments.empty() && (arguments[0] == "--run" || arguments[0].starts_with("--run="))) return launch;

  std::vector<std::string> flags;
  if (arguments.empty() || !is_package_manager(arguments[0])) {
    const Result<std::string> offered = output_of({{node->string(), "--v8-options"}, {{"PATH", search_path}}});
    if (!offered) return fail(offered.error());
    if (!contains(*offered, "\n  --log-ic ")) return fail("{} has no --log-ic. Use Node 16 or later.", node->string());
    const Result<std::vector<std::string>> logging = v8_flags(request, folder);
    if (!logging) return fail(logging.error());
    flags = *logging;
    // Or builtins run from a copy at an address that some versions do not log.
    if (contains(*offered, "\n  --short-builtin-calls ")) flags.emplace_back("--no-short-builtin-calls");
  }
  // Under the permission model, Node would refuse to read the hook.
  const auto restricts = [](const std::string& word) {
    return word == "--permission" || word == "--experimental-permission";
  };
  if (std::ranges::none_of(arguments, restricts) && !contains(variable("NODE_OPTIONS"), "-permission")) {
    flags.push_back("--require=" + hook_file(folder).string());
    if (!search_path.empty()) launch.environment["PATH"] = search_path;
  }
  launch.command.insert(launch.command.begin() + 1, flags.begin(), flags.end());
  return launch;
}

}  // namespace jitlens::record
