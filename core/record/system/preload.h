#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// Every process of a recording loads a small library. It gives a runtime its flags from the inside, so the program's
// command line, environment and output stay its own. This header is all that jitlens and the library agree on.
namespace jitlens::preload {

/// That library, as a file holds it.
std::string_view library_bytes();
/// The same for the agent that samples a JVM.
std::string_view agent_bytes();

// These four lie in one folder.
inline constexpr const char* kLibraryFile = "jitlens-preload.so";
inline constexpr const char* kAgentFile = "jitlens-agent.so";
/// A row of texts, each of which starts with a Setting and ends with a zero byte. The recording lasts while it exists.
inline constexpr const char* kSettingsFile = "settings";
/// A process that meets an Obstacle makes a link here to its own name, which takes no descriptor. The link is called
/// by the obstacle's letter and the process id.
inline constexpr const char* kObstacleFolder = "obstacles";

/// In the same way, a link called by this letter and a process id leads to the status with which that process failed.
inline constexpr char kEndingLetter = 'e';
/// One called by the first of these tells that the process is a test runner's, and by the second that it has run code
/// of the program all the same.
inline constexpr char kRunnerLetter = 'R';
inline constexpr char kProgramLetter = 'P';
/// A shell reports a signal as this plus its number, and so do the JVM and npm when one ends them.
inline constexpr int kSignalStatus = 128;

enum class Setting : char {
  State = 'r',     ///< Comes first, and is the one that changes. Its text is a Room and a Phase.
  Recorder = 'p',  ///< The id of a process that has attached. The recording ends with that, even by a kill.
  Full = 'a',      ///< Has no text. V8's logs are not to be thinned.
  Folder = 'f',    ///< The recording's, as the flags name it.
  V8Flag = 'v',
  JvmFlag = 'j',
  Steady = 'b',         ///< Has no text. A JVM is to wait for each compilation.
  SandboxedLogs = 's',  ///< Has no text. Chromium's renderers need their logs opened for them.
};

/// What the logs may still get, going by the size of the recording.
enum class Room : char { All = '0', Samples = '1', Nothing = '2' };
/// Where the run stands to the window of time that is sampled. Before it, only what later findings need is logged.
enum class Phase : char { Before = '0', Inside = '1', After = '2' };

struct State {
  Room room = Room::All;
  Phase phase = Phase::Inside;

  bool is_over() const { return room == Room::Nothing || phase == Phase::After; }
  bool takes_samples() const { return !is_over() && phase == Phase::Inside; }
  bool takes_details() const { return !is_over() && room == Room::All; }
  bool operator==(const State&) const = default;
};
inline constexpr std::size_t kStateOffset = 1;

/// As the settings say now, if they are mapped. Without settings, nothing is held back.
inline State state_in(std::string_view settings) {
  if (settings.size() < kStateOffset + sizeof(State)) return {};
  const volatile char* const bytes = settings.data() + kStateOffset;
  return {static_cast<Room>(bytes[0]), static_cast<Phase>(bytes[1])};
}

/// Calls `visit` with the text of each setting of that kind.
template <typename Visit>
void for_each_setting(std::string_view settings, Setting kind, Visit visit) {
  for (std::size_t at = 0; at < settings.size(); at = settings.find('\0', at) + 1) {
    if (settings[at] == static_cast<char>(kind)) visit(&settings[at + 1]);
  }
}

// The records by which a V8 log tells what the library has left out of it.
inline constexpr std::string_view kPausedRecord = "jitlens,paused\n";
inline constexpr std::string_view kResumedRecord = "jitlens,resumed\n";
inline constexpr std::string_view kSamplesOnlyRecord = "jitlens,samples-only\n";
inline constexpr std::string_view kStoppedRecord = "jitlens,stopped\n";

/// Why a process is not recorded, or not all of it.
enum class Obstacle : char {
  NoAccess = 'a',
  Snapshot = 's',
  OwnFlags = 'f',
  OldNode = 'o',
  CannotLoad = 'l',
  LogNotOpened = 'n',
};

/// V8 and HotSpot give the files of machine code and graphs the same names in every process and every worker, truncate
/// them on opening, and have no flag to change that. So a thread that writes RECORDING/.jitlens/traces/KIND-REST gets
/// RECORDING/KIND-PROCESS.THREAD-REST instead.
inline constexpr const char* kSharedFolder = "/.jitlens/traces/";

/// How many isolates can log from inside Chromium's sandbox. Each has a file whose name starts with the prefix.
inline constexpr std::uint32_t kSandboxedLogCount = 256;
inline constexpr const char* kSandboxedLogPrefix = "isolate-sandboxed-";

}  // namespace jitlens::preload
