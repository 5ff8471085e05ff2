#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "core/base/text.h"
#include "core/hotspot/model/jvm_tables.h"
#include "core/hotspot/readers.h"
#include "core/hotspot/xml/log_file.h"
#include "core/hotspot/xml/vm_description.h"
#include "core/io/console_text.h"

namespace jitlens::hotspot {
namespace {

constexpr std::string_view kThreadFileFormat = "HotSpot compiler thread log";
// Slightly fewer than real logs have, so that the tables seldom move.
constexpr std::uint64_t kLogBytesPerCall = 400;

bool is_compilation_xml(std::string_view head) {
  static constexpr std::array kStarts{"<hotspot_log",           "<start_compile_thread ", "<compilation_log ",
                                      "<task compile_id=",      "<task_queued ",          "<nmethod ",
                                      "<uncommon_trap thread=", "<writer thread=",        "<tty>"};
  const auto is_start = [](std::string_view rest) {
    return std::ranges::any_of(kStarts, [&](std::string_view start) { return rest.starts_with(start); });
  };
  if (io::starts_in_first_lines(head, is_start) || contains(head, "\n<hotspot_log ")) return true;
  // The end of a log, as `tail` gives it, starts with any element.
  return io::starts_in_first_lines(head, [](std::string_view rest) { return rest.starts_with('<'); }) &&
         (contains(head, "\n<task compile_id=") || contains(head, "\n<task_done ") || contains(head, "\n<nmethod "));
}

struct FileIdentity {
  bool is_thread_file = false;
  std::uint64_t process = 0;
  std::uint64_t thread = 0;
  std::uint64_t start_ms = 0;  // Since 1970.
};

FileIdentity identity_of(const io::Contents& contents) {
  const std::string head = contents.read(0, 1024).value_or("");
  ElementScanner scanner;
  scanner.scan(head);
  for (const Element& element : scanner.elements()) {
    if (element.tag == Tag::Text) continue;
    return {element.tag == Tag::StartCompileThread, element.number(Key::Process), element.number(Key::Thread),
            element.number(Key::TimeMs)};
  }
  return {};
}

// Beside the log, also compressed, or where the VM left it.
std::optional<Document> find_thread_file(const Document& log, std::string_view logged, std::uint64_t process,
                                         ReadJob& job) {
  const std::string name(after_last(after_last(logged, '/'), '\\'));
  if (!name.starts_with("hs_c")) return std::nullopt;
  std::vector<std::filesystem::path> paths;
  if (!log.path.empty()) {
    for (const char* suffix : {"", ".gz", ".xz", ".zst", ".bz2"})
      paths.push_back(log.path.parent_path() / (name + suffix));
  }
  paths.push_back(job.options.local_path(logged));
  std::optional<Document> found;
  for (const std::filesystem::path& path : paths) {
    if (std::error_code error; found || !std::filesystem::is_regular_file(path, error)) continue;
    const Result<> opened = io::for_each_input(path, job.progress, [&](io::Input& input, bool) -> Result<> {
      if (!input.head(io::Medium::Log, 64).starts_with("<start_compile_thread")) return {};
      return input.contents(io::Medium::Log, job.progress).map([&](const io::Contents& contents) {
        if (found || identity_of(contents).process != process) return;
        found = Document{.name = input.name(), .path = path, .contents = contents, .run = log.run};
        job.recording.inputs.push_back(
            {.name = input.name(), .format = kThreadFileFormat, .size = contents.size(), .file = input.file()});
      });
    });
    if (!opened) job.recording.problems.add(ProblemKind::UnreadableFile, opened.error().message);
  }
  return found;
}

// The file's time, if it is that of the run's end. Copying, packing and checking out give it another.
std::optional<std::filesystem::file_time_type> time_of_writing(const Document& log, std::uint64_t start_ms, Time end) {
  constexpr double kSlackSeconds = 5;
  std::error_code error;
  const auto written = std::filesystem::last_write_time(log.path, error);
  if (error) return std::nullopt;
  const std::chrono::duration<double> since_1970 = std::chrono::file_clock::to_sys(written).time_since_epoch();
  const double ended = static_cast<double>(start_ms) / 1e3 + static_cast<double>(end) / 1e6;
  return since_1970.count() < ended + kSlackSeconds ? std::optional(written) : std::nullopt;
}

void report_cut(const Document& log, const RunEvents& events, Recording& recording) {
  recording.complete = false;
  const std::string_view name = after_last(log.name, '/');
  recording.problems.add(ProblemKind::Truncated,
                         fmt::format("{} ends early: the JVM was killed or still runs, or the file was cut.", name));
  if (events.has_tasks()) return;
  recording.problems.add(
      ProblemKind::MissingThreadFiles,
      fmt::format("{} has no inlining decisions, because the JVM adds them when it exits. Until then they are in "
                  "`hs_c*.log` files in its temporary folder: put those beside the log.",
                  name));
}

Result<> read_run(Document& log, std::span<Document> documents, std::span<const FileIdentity> identities,
                  ReadJob& job) {
  Recording& recording = job.recording;
  const RunId run = jvm::run_of(recording, log);
  recording.jvm->runs[run].source = JvmSource::Xml;
  RunEvents events(recording, run);
  const Result<LogFileFacts> facts = read_log_file(log, events, job);
  if (!facts) return fail(facts.error());
  if (const int release = recording.jvm->runs[run].release; release > 0 && release < kOldestJdk) {
    return fail("{} is from JDK {} or earlier, which is too old. The oldest that works is JDK {}.", log.name,
                kOldestJdk - 1, kOldestJdk);
  }

  const FileIdentity& identity = identities[static_cast<std::size_t>(&log - documents.data())];
  const std::uint64_t process = identity.process;
  recording.jvm->runs[run].process = process;
  recording.jvm->runs[run].start_ms = static_cast<std::int64_t>(identity.start_ms);
  recording.jvm->runs[run].last_written = time_of_writing(log, identity.start_ms, recording.runs[run].end);
  std::vector<Document> thread_files;
  std::vector<std::string> given;
  for (std::size_t index = 0; index < documents.size(); ++index) {
    if (documents[index].run || !identities[index].is_thread_file || identities[index].process != process) continue;
    documents[index].run = run;
    // A JVM that has closed its log has put them into it.
    if (!facts->is_closed) thread_files.push_back(documents[index]);
    given.push_back(fmt::format("hs_c{}_", identities[index].thread));
  }
  const bool is_cut = (facts->has_root || facts->ends_in_tag) && !facts->is_closed;
  for (const std::string& logged : facts->thread_files) {
    if (!is_cut || std::ranges::any_of(given, [&](const std::string& name) { return contains(logged, name); }))
      continue;
    given.push_back(logged);
    if (auto found = find_thread_file(log, logged, process, job)) thread_files.push_back(std::move(*found));
  }
  for (const Document& thread_file : thread_files) {
    if (const auto read = read_log_file(thread_file, events, job); !read) return fail(read.error());
  }
  events.finish();
  if (is_cut && !recording.is_window) report_cut(log, events, recording);
  return {};
}

Result<> read_xml_logs(std::span<Document> documents, ReadJob& job) {
  const std::uint64_t bytes = total_size(documents);
  std::vector<FileIdentity> identities;
  std::ranges::transform(documents, std::back_inserter(identities), identity_of, &Document::contents);
  job.progress.begin_stage("Reading the compilation log", bytes);
  job.recording.calls.reserve(bytes / kLogBytesPerCall);
  jvm::details(job.recording).calls.reserve(bytes / kLogBytesPerCall);
  // Logs go first and take their threads' files. Those that are left over make runs of their own.
  for (const bool thread_files : {false, true}) {
    for (std::size_t index = 0; index < documents.size(); ++index) {
      if (documents[index].run || identities[index].is_thread_file != thread_files) continue;
      if (Result<> read = read_run(documents[index], documents, identities, job); !read) return read;
    }
  }
  return {};
}

}  // namespace

Reader xml_reader() {
  return {.format = "HotSpot compilation log", .recognises = is_compilation_xml, .read = read_xml_logs};
}

}  // namespace jitlens::hotspot
