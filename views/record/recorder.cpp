#include "views/record/recorder.h"

#include <algorithm>

#include "core/load/manifest.h"
#include "core/record/folder.h"
#include "core/record/system/supervisor.h"
#include "core/record/watch.h"
#include "views/shared/strings.h"

namespace jitlens::views {
namespace {

/// Which is how a recording without logs leaves the folder that it was given.
void remove_if_empty(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::remove(folder, error);
}

}  // namespace

Recorder::Recorder(QObject* parent) : QObject(parent) {
  set_jitlens(record::own_executable().replace_filename("jitlens"));
  process_.setProcessChannelMode(QProcess::MergedChannels);
  process_.setStandardInputFile(QProcess::nullDevice());
  process_.setChildProcessModifier(record::prepare_for_window);
  connect(&timer_, &QTimer::timeout, this, &Recorder::look);
  connect(&process_, &QProcess::readyRead, this, [this] { Q_EMIT printed(process_.readAll()); });
  connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
    if (error == QProcess::FailedToStart) finish("The recording could not start: " + process_.errorString() + '.');
  });
  connect(&process_, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
    finish(stop_count_ > 0                 ? "Stopped."
           : status == QProcess::CrashExit ? "The program was killed by a signal."
           : code != 0                     ? QString("The command ended with status %1.").arg(code)
                                           : "The program has ended.");
  });
}

Recorder::~Recorder() {
  // The window is closing, and must not leave the program running unseen.
  process_.disconnect(this);
  // The last wait is for the logs to be put away.
  for (const int patience_ms : {1000, 1000, 10000}) {
    if (!running()) break;
    stop();
    process_.waitForFinished(patience_ms);
  }
  remove_if_empty(folder_);
}

void Recorder::set_jitlens(const std::filesystem::path& executable) {
  process_.setProgram(from_path(executable));
}

Result<> Recorder::start(const record::Provenance& what) {
  const Result<std::filesystem::path> folder = record::create_dated_folder(what.request.command.front());
  if (!folder) return fail(folder.error());
  folder_ = *folder;
  QStringList arguments{"record", "--no-open", "-o", from_path(folder_)};
  for (const std::string& word : record::arguments_for(what.request)) arguments.push_back(to_qt(word));
  process_.setArguments(arguments);
  process_.setWorkingDirectory(from_path(what.working_folder));
  stop_count_ = 0;
  start_ = std::chrono::steady_clock::now();
  phase_ = record::first_state(what.request).phase;
  request_ = what.request;
  bytes_ = 0;
  timer_.start(std::chrono::milliseconds(250));
  busy_.emplace();
  process_.start();
  return {};
}

void Recorder::stop() {
  const auto force = static_cast<record::Force>(std::min(stop_count_++, static_cast<int>(record::Force::Kill)));
  record::stop_recording(static_cast<int>(process_.processId()), force);
}

void Recorder::step_window() {
  record::step_window(static_cast<int>(process_.processId()));
  phase_ = phase_ == preload::Phase::Before ? preload::Phase::Inside : preload::Phase::After;
}

QString Recorder::progress() const {
  return to_qt(record::progress_text(std::chrono::steady_clock::now() - start_, bytes_));
}

void Recorder::look() {
  if (looking_.running()) return;
  looking_.start(
      [folder = folder_](Progress&) { return std::pair(record::logged_bytes(folder), is_being_recorded(folder)); },
      [this](std::pair<std::uint64_t, bool> seen) {
        const auto [bytes, grows] = seen;
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
        bytes_ = bytes;
        if (phase_ == preload::Phase::Before && elapsed.count() >= request_.after) phase_ = preload::Phase::Inside;
        if (!grows && bytes > 0 && request_.has_window()) phase_ = preload::Phase::After;
        Q_EMIT progressed();
      },
      [](const Error&) { /* It looks again in a moment. */ });
}

void Recorder::finish(const QString& how) {
  timer_.stop();
  looking_.cancel();
  const std::filesystem::path folder = std::exchange(folder_, {});
  remove_if_empty(folder);
  Q_EMIT ended(record::holds_logs(folder) ? folder : std::filesystem::path(), how);
  busy_.reset();
}

}  // namespace jitlens::views
