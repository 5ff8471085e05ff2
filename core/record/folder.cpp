#include "core/record/folder.h"

#include <fmt/chrono.h>

#include <cstdlib>
#include <cstring>
#include <fstream>

#include "core/record/process.h"
#include "core/record/request.h"
#include "core/record/shell_words.h"

namespace jitlens::record {
namespace {

// V8 cuts the path of its trace file at 128 bytes, and would write to whatever file the rest names.
constexpr std::size_t kLongestTracedFolder = 96;
constexpr std::size_t kLongestTemporaryParent = 64;

tl::unexpected<Error> cannot_create(const std::filesystem::path& path, const std::string& cause) {
  return fail("{} cannot be created: {}. Name another folder with -o.", path.string(), cause);
}

bool is_flag_safe(const std::filesystem::path& path) {
  return is_plain_word(path.native()) && path.native().find_first_of(",:%") == std::string::npos;
}

}  // namespace

std::filesystem::path recordings_folder() {
  const std::filesystem::path data = variable("XDG_DATA_HOME");
  return (data.is_absolute() ? data : std::filesystem::path(variable("HOME")) / ".local/share") / "jitlens/recordings";
}

Result<std::filesystem::path> create_dated_folder(std::string_view program) {
  const std::filesystem::path parent = recordings_folder();
  if (!parent.is_absolute()) return fail("HOME is not set, so there is no data folder. Name a folder with -o.");
  std::error_code error;
  // Logs hold the program's source.
  if (std::filesystem::create_directories(parent, error)) {
    std::filesystem::permissions(parent, std::filesystem::perms::owner_all, error);
  }
  const std::filesystem::path label = std::filesystem::path(program).stem();
  const std::string name = fmt::format("{:%Y-%m-%d-%H%M%S}-{}", fmt::localtime(std::time(nullptr)),
                                       is_flag_safe(label) ? label.string() : "program");
  for (int copy = 1; !error; ++copy) {
    std::filesystem::path folder = parent / (copy == 1 ? name : fmt::format("{}-{}", name, copy));
    if (std::filesystem::create_directory(folder, error)) return folder;
  }
  return cannot_create(parent / name, error.message());
}

std::filesystem::path previous_recording(const std::filesystem::path& recording) {
  const auto started = [](const std::filesystem::path& folder) {
    std::error_code error;
    return std::filesystem::last_write_time(launch_folder(folder) / kProvenanceFile, error);
  };
  const std::optional<Provenance> own = read_provenance(recording);
  if (!own) return {};
  std::filesystem::path latest;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(recordings_folder(), error), end; !error && entry != end;
       entry.increment(error)) {
    const std::optional<Provenance> other = read_provenance(*entry);
    if (other && is_same_program(*other, *own) && started(*entry) < started(recording) &&
        (latest.empty() || started(*entry) > started(latest))) {
      latest = *entry;
    }
  }
  return latest;
}

Result<std::filesystem::path> claim_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  // Of two recordings that find it empty at once, only one creates the launch folder.
  const bool claimed = !error && std::filesystem::is_empty(folder, error) &&
                       std::filesystem::create_directory(launch_folder(folder), error);
  if (error) return cannot_create(folder, error.message());
  if (!claimed)
    return fail("{} is not empty, and a recording never overwrites anything. Name a new folder with -o.",
                folder.string());
  return std::filesystem::canonical(folder, error);
}

Result<> write_file(const std::filesystem::path& path, std::string_view text, Executable executable) {
  std::error_code error;
  std::filesystem::create_directories(path.parent_path(), error);
  if (!(std::ofstream(path, std::ios::binary) << text << std::flush)) return cannot_create(path, std::strerror(errno));
  if (executable == Executable::Yes) {
    std::filesystem::permissions(path, std::filesystem::perms::owner_exec, std::filesystem::perm_options::add, error);
  }
  if (error) return cannot_create(path, error.message());
  return {};
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code error;
  if (!path_.empty()) std::filesystem::remove_all(path_, error);
}

Result<std::filesystem::path> TemporaryFolder::path() {
  if (path_.empty()) {
    std::error_code error;
    const std::filesystem::path parent = std::filesystem::temp_directory_path(error);
    const bool suits =
        parent.is_absolute() && is_flag_safe(parent) && parent.native().size() <= kLongestTemporaryParent;
    std::string name = (suits ? parent : "/tmp") / "jitlens-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) return fail("{} cannot be created: {}.", name, std::strerror(errno));
    path_ = name;
  }
  return path_;
}

Result<std::filesystem::path> flag_safe_path(const std::filesystem::path& folder, TemporaryFolder& temporary) {
  if (is_flag_safe(folder) && folder.native().size() <= kLongestTracedFolder) return folder;
  Result<std::filesystem::path> parent = temporary.path();
  if (!parent) return parent;
  std::filesystem::path link = *parent / "recording";
  std::error_code error;
  std::filesystem::create_directory_symlink(folder, link, error);
  if (error) return cannot_create(link, error.message());
  return link;
}

std::filesystem::path trace_folder(const std::filesystem::path& recording, std::size_t process) {
  return launch_folder(recording) / std::to_string(process);
}

Result<std::filesystem::path> claim_trace_folder(const std::filesystem::path& recording) {
  std::error_code error;
  for (std::size_t process = 1; !error; ++process) {
    std::filesystem::path folder = trace_folder(recording, process);
    if (std::filesystem::create_directory(folder, error)) return folder;
  }
  return cannot_create(launch_folder(recording), error.message());
}

}  // namespace jitlens::record
