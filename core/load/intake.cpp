#include "core/load/intake.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/file.h"
#include "core/load/manifest.h"

namespace jitlens {
namespace {

constexpr std::size_t kLogHeadBytes = std::size_t{64} * 1024;
// A program can print a lot of its own before the VM's first line.
constexpr std::size_t kConsoleHeadBytes = 8 * limits::kMebibyte;
constexpr std::string_view kWhatOpens =
    "jitlens opens V8 logs, CPU profiles, DevTools traces, the text of --trace-opt, HotSpot compilation logs, flight "
    "recordings, machine "
    "code listings, replay files and compiler graphs. To make one: jitlens record -- COMMAND";

// The surest signs come first: a binary file or a log may well hold lines that pass for console text.
std::pair<const RuntimeReaders*, const Reader*> reader_for(io::Input& input, std::span<const RuntimeReaders> runtimes) {
  for (const io::Medium medium : {io::Medium::Binary, io::Medium::Log, io::Medium::Console}) {
    const std::string head = input.head(medium, medium == io::Medium::Console ? kConsoleHeadBytes : kLogHeadBytes);
    for (const RuntimeReaders& runtime : runtimes) {
      for (const Reader& reader : runtime.readers) {
        if (reader.medium == medium && reader.recognises(head)) return {&runtime, &reader};
      }
    }
  }
  return {};
}

Error why_unusable(io::Input& input) {
  if (!input.damage().empty()) {
    return {fmt::format("{} cannot be unpacked: {}. Copy it again.", input.name(), input.damage())};
  }
  const std::string head = input.head(io::Medium::Log, kLogHeadBytes);
  if (trim(head).empty()) return {fmt::format("{} is empty. Record the log again.", input.name())};
  if (head.size() >= 4 && (head[0] == '\0') != (head[1] == '\0') && (head[2] == '\0') != (head[3] == '\0')) {
    return {fmt::format("{} is binary, or UTF-16 without a byte order mark. Save it as UTF-8.", input.name())};
  }
  return {fmt::format("{} is not in a format that jitlens knows. {}", input.name(), kWhatOpens)};
}

bool is_java_half(const std::filesystem::path& folder) {
  return folder.filename() == kJavaSubfolder && is_recording_folder(folder.parent_path());
}

// A killed JVM leaves the chunks of its flight recording in a folder such as "2027_01_04_18_27_55_12965".
bool is_flight_repository(const std::filesystem::path& folder) {
  const std::string name = folder.filename().string();
  const std::vector<std::string_view> parts = split(name, '_');
  return parts.size() >= 7 && parts.front().size() == 4 &&
         std::ranges::all_of(parts, [](std::string_view part) { return std::ranges::all_of(part, is_digit); });
}

}  // namespace

std::shared_ptr<Recording> Intake::begin_recording(Runtime runtime) const {
  auto recording = std::make_shared<Recording>(empty_recording(runtime));
  recording->complete = complete_;
  recording->ending = ending_;
  recording->is_window = is_window_;
  recording->command = command_;
  recording->inputs = batches_.at(runtime).inputs;
  recording->unpacked = unpacked_;
  recording->problems = problems_;
  return recording;
}

Result<> Intake::add_path(const std::filesystem::path& path) {
  std::error_code error;
  // A shell's run/* names the manifest too.
  if (path.filename() == kManifestFile || seen_.contains(std::filesystem::weakly_canonical(path, error))) return {};
  const std::size_t before = kept_;
  const bool is_folder = std::filesystem::is_directory(path, error);
  Result<> added = is_folder ? add_folder(path) : add_file(path, false);
  if (added && kept_ == before && !(is_folder && before > 0)) {
    return fail("{} holds no file in a format that jitlens knows. {}", path.string(), kWhatOpens);
  }
  return added;
}

Result<> Intake::add_text(std::string name, std::string text) {
  io::Input input = io::Input::from_text(std::move(name), std::move(text));
  std::vector<Recognised> found;
  return recognise(input, false, found).and_then([&] { return keep(std::move(found.front())); });
}

Result<> Intake::add_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> repositories;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (std::error_code unreadable; entry->is_regular_file(unreadable)) files.push_back(entry->path());
    if (std::error_code unreadable;
        is_flight_repository(entry->path()) && std::filesystem::is_directory(entry->symlink_status(unreadable)))
      repositories.push_back(entry->path());
  }
  if (error) return fail("{}: {}.", folder.string(), error.message());
  // First, since a newer version may hold its logs in a way that this one does not know.
  if (const auto manifest = read_manifest(folder, folder.native()); !manifest) return fail(manifest.error());
  std::ranges::sort(files);
  for (const std::filesystem::path& file : files) {
    if (Result<> added = add_file(file, true); !added) return added;
  }
  std::ranges::sort(repositories);
  for (const std::filesystem::path& repository : repositories) {
    if (Result<> added = add_folder(repository); !added) return added;
  }
  const std::filesystem::path java = folder / kJavaSubfolder;
  if (is_java_half(java) && std::filesystem::is_directory(std::filesystem::symlink_status(java, error)))
    return add_folder(java);
  return {};
}

Result<> Intake::add_file(const std::filesystem::path& path, bool may_skip) {
  // Named twice, as itself and through its folder, a log must not count twice.
  std::error_code error;
  const std::filesystem::path canonical = std::filesystem::weakly_canonical(path, error);
  if (!error && !seen_.insert(canonical).second) return {};
  bool opened = false;
  std::vector<Recognised> found;
  const auto visit = [&](io::Input& input, bool is_member) {
    opened = true;
    return recognise(input, may_skip || is_member, found);
  };
  io::SideFiles side_files{.is_wanted = is_kept_by_name};
  Result<> added = io::for_each_input(path, progress_, visit, &side_files);
  if (added) return keep_members(std::move(found), side_files.folder);
  if (opened || !may_skip || progress_.cancelled()) return added;
  if (std::filesystem::file_size(path, error) > 0) problems_.add(ProblemKind::UnreadableFile, added.error().message);
  return {};
}

Result<> Intake::recognise(io::Input& input, bool may_skip, std::vector<Recognised>& found) {
  const auto [runtime, reader] = reader_for(input, runtimes_);
  if (progress_.cancelled()) return cancellation();
  if (reader == nullptr) {
    if (!may_skip) return fail(why_unusable(input));
    report_damage(input);
    return {};
  }
  const Result<io::Contents> contents = input.contents(reader->medium, progress_);
  if (!contents) return fail(contents.error());
  report_damage(input);
  const bool on_disk = input.file() && input.file()->is_regular();
  found.push_back(
      {runtime,
       reader,
       {.name = input.name(), .path = on_disk ? input.file()->path() : std::filesystem::path(), .contents = *contents},
       input.file(),
       input.member()});
  return {};
}

// An archive is read like the folder that it was made of, so the subfolders beside its logs are not entered.
Result<> Intake::keep_members(std::vector<Recognised> found, const std::shared_ptr<io::TemporaryFolder>& side_files) {
  const auto depth = [](const Recognised& one) { return std::ranges::distance(one.member); };
  const auto shallowest = found.empty() ? 0 : depth(*std::ranges::min_element(found, {}, depth));
  // Packers store files in any order, and a folder's are read by name.
  std::ranges::stable_sort(found, {}, &Recognised::member);
  if (side_files && !found.empty()) unpacked_.push_back(side_files);
  for (Recognised& one : found) {
    const std::filesystem::path unpacked = side_files ? side_files->path() / one.member : std::filesystem::path();
    const bool in_java_half = side_files && is_java_half(unpacked.parent_path());
    const bool in_subfolder = in_java_half || is_flight_repository(one.member.parent_path());
    if (depth(one) > shallowest + (in_subfolder ? 1 : 0)) continue;
    // Readers find what a log refers to beside it. The log itself is not there, since it has been read.
    if (std::error_code error; in_java_half || std::filesystem::exists(unpacked.parent_path(), error))
      one.document.path = unpacked;
    if (Result<> kept = keep(std::move(one)); !kept) return kept;
  }
  return {};
}

Result<> Intake::keep(Recognised one) {
  const Runtime runtime = one.runtime->runtime;
  if (one.document.path.empty() || runtime != Runtime::HotSpot || !is_java_half(one.document.folder())) {
    if (!first_) first_.emplace(runtime, one.document.name);
    if (first_->first != runtime)
      return fail("{} and {} come from different runtimes. Open them separately.", first_->second, one.document.name);
  }
  if (Result<> read = read_manifest_beside(one.document); !read) return read;
  Batch& batch = batches_[runtime];
  batch.runtime = one.runtime;
  batch.inputs.push_back({.name = one.document.name,
                          .format = one.reader->format,
                          .is_profile = one.reader->is_profile,
                          .size = one.document.contents.size(),
                          .file = one.file});
  batch.documents_for(*one.reader).push_back(std::move(one.document));
  ++kept_;
  return {};
}

// By the log and not by the input, so that a failed run does not pass when its log is named in place of its folder.
Result<> Intake::read_manifest_beside(const Document& document) {
  if (document.path.empty() || !folders_seen_.insert(document.folder()).second) return {};
  const Result<std::optional<Manifest>> read = read_manifest(document.folder(), document.name);
  if (!read) return fail(read.error());
  const Manifest manifest = read->value_or(Manifest());
  if (command_.empty()) command_ = recorded_command(document.folder());
  if (manifest.ending.kind > ending_.kind) ending_ = manifest.ending;
  is_window_ = is_window_ || manifest.is_window;
  if (manifest.passed_max_size) {
    complete_ = false;
    problems_.add(ProblemKind::TooLarge,
                  "The recording passed its `--max-size`, so the rest of the run has only samples, and past twice that "
                  "size nothing. Record a window of time with `--after` and `--for`, or raise the size.");
  }
  if (manifest.disk_was_full) {
    complete_ = false;
    problems_.add(ProblemKind::Truncated, "The disk filled while the program ran, so the rest of its logs is lost.");
  }
  return {};
}

void Intake::report_damage(const io::Input& input) {
  if (input.damage().empty()) return;
  complete_ = false;
  problems_.add(ProblemKind::DamagedArchive,
                fmt::format("{} could be unpacked only in part ({}). The rest is lost.", input.name(), input.damage()));
}

}  // namespace jitlens
