#include "platform/linux/agent/recorder.h"

#include <dlfcn.h>

#include <csignal>
#include <cstdlib>
#include <string>

#include "platform/linux/preload/mapped_file.h"

namespace jitlens::agent {
namespace {

std::string_view settings;
pid_t attached_process = 0;

}  // namespace

void read_settings() {
  Dl_info library{};
  if (::dladdr(static_cast<const void*>(&settings), &library) == 0) return;
  std::string path = library.dli_fname;
  path.replace(path.rfind('/') + 1, std::string::npos, preload::kSettingsFile);
  settings = preload::map_for_good(path.c_str());
  preload::for_each_setting(settings, preload::Setting::Recorder, [](const char* id) {
    attached_process = static_cast<pid_t>(std::strtol(id, nullptr, 10));
  });
}

preload::State wanted_state() {
  if (attached_process != 0 && ::kill(attached_process, 0) != 0) return {.phase = preload::Phase::After};
  return preload::state_in(settings);
}

}  // namespace jitlens::agent
