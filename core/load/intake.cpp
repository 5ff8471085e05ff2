#include "core/load/intake.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/file.h"
#include "core/load/readers.h"

namespace jitlens {
namespace {

constexpr std::size_t kLogHeadBytes = std::size_t{64} * 1024;
// A program can print a lot of its own before the VM's first line.
constexpr std::size_t kConsoleHeadBytes = 8 * limits::kMebibyte;
constexpr std::string_view kWhatOpens =
    "jitlens opens V8 logs, CPU profiles, HotSpot compilation logs, machine code listings, replay files and compiler "
    "graphs. To make one: jitlens record -- COMMAND";

const Reader* reader_for(io::Input& input) {
  for (const io::Medium medium : {io::Medium::Log, io::Medium::Console}) {
    const std::string head = input.head(medium == io::Medium::Log ? kLogHeadBytes : kConsoleHeadBytes);
    for (const Reader& reader : all_readers()) {
      if (reader.medium == medium && reader.recognises(head)) return &reader;
    }
  }
  return nullptr;
}

Error why_unusable(io::Input& input) {
  if (!input.damage().empty()) {
    return {fmt::format("{} cannot be unpacked: {}. Copy it again.", input.name(), input.damage())};
  }
  const std::string head = input.head(kLogHeadBytes);
  if (trim(head).empty()) return {fmt::format("{} is empty. Record the log again.", input.name())};
  if (head.size() >= 4 && (head[0] == '\0') != (head[1] == '\0') && (head[2] == '\0') != (head[3] == '\0')) {
    return {fmt::format("{} is binary, or UTF-16 without a byte order mark. Save it as UTF-8.", input.name())};
  }
  return {fmt::format("{} is not in a format that jitlens knows. {}", input.name(), kWhatOpens)};
}

}  // namespace

Intake::Intake(Recording& recording, Progress& progress)
    : recording_(recording), progress_(progress), logs_(all_readers().size()) {}

std::vector<Document>& Intake::documents_for(const Reader& reader) {
  if (reader.medium == io::Medium::Console) return console_texts_;
  return logs_[static_cast<std::size_t>(&reader - all_readers().data())];
}

Result<> Intake::add_path(const std::filesystem::path& path) {
  std::error_code error;
  if (seen_.contains(std::filesystem::weakly_canonical(path, error))) return {};
  const std::size_t before = recording_.inputs.size();
  const bool is_folder = std::filesystem::is_directory(path, error);
  Result<> added = is_folder ? add_folder(path) : add_file(path, false);
  if (added && recording_.inputs.size() == before && !(is_folder && before > 0)) {
    return fail("{} holds no file in a format that jitlens knows. {}", path.string(), kWhatOpens);
  }
  return added;
}

Result<> Intake::add_text(std::string name, std::string text) {
  io::Input input = io::Input::from_text(std::move(name), std::move(text));
  std::vector<Recognised> found;
  return recognise(input, false, found).and_then([&] { return keep(std::move(found)); });
}

Result<> Intake::add_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<std::filesystem::path> files;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (std::error_code unreadable; entry->is_regular_file(unreadable)) files.push_back(entry->path());
  }
  if (error) return fail("{}: {}.", folder.string(), error.message());
  std::ranges::sort(files);
  for (const std::filesystem::path& file : files) {
    if (Result<> added = add_file(file, true); !added) return added;
  }
  return {};
}

Result<> Intake::add_file(const std::filesystem::path& path, bool may_skip) {
  // Named twice, as itself and through its folder, a log must not count twice.
  std::error_code error;
  const std::filesystem::path canonical = std::filesystem::weakly_canonical(path, error);
  if (!error && !seen_.insert(canonical).second) return {};
  bool opened = false;
  std::vector<Recognised> found;
  Result<> added = io::for_each_input(path, progress_, [&](io::Input& input, bool is_member) {
    opened = true;
    return recognise(input, may_skip || is_member, found);
  });
  if (added) return keep(std::move(found));
  if (opened || !may_skip || progress_.cancelled()) return added;
  if (std::filesystem::file_size(path, error) > 0) recording_.problems.add("unreadable_file", added.error().message);
  return {};
}

Result<> Intake::recognise(io::Input& input, bool may_skip, std::vector<Recognised>& found) {
  const Reader* const reader = reader_for(input);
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
      {reader,
       {.name = input.name(), .path = on_disk ? input.file()->path() : std::filesystem::path(), .contents = *contents},
       input.file()});
  return {};
}

// An archive is read like the folder that it was made of, so the subfolders beside its logs are not entered.
Result<> Intake::keep(std::vector<Recognised> found) {
  const auto depth = [](const Recognised& one) {
    return std::ranges::count(std::filesystem::path(one.document.name).lexically_normal().native(), '/');
  };
  const auto shallowest = found.empty() ? 0 : depth(*std::ranges::min_element(found, {}, depth));
  for (Recognised& one : found) {
    if (depth(one) > shallowest) continue;
    if (!recording_.inputs.empty() && one.reader->runtime != recording_.runtime) {
      return fail("{} and {} come from different runtimes. Open them separately.", recording_.inputs.front().name,
                  one.document.name);
    }
    recording_.runtime = one.reader->runtime;
    recording_.inputs.push_back({.name = one.document.name,
                                 .format = one.reader->format,
                                 .size = one.document.contents.size(),
                                 .file = one.file});
    documents_for(*one.reader).push_back(std::move(one.document));
  }
  return {};
}

void Intake::report_damage(const io::Input& input) {
  if (input.damage().empty()) return;
  recording_.complete = false;
  recording_.problems.add("damaged_archive", fmt::format("{} could be unpacked only in part ({}). The rest is lost.",
                                                         input.name(), input.damage()));
}

}  // namespace jitlens
