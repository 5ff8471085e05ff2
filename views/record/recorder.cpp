#include "views/record/recorder.h"

#include <csignal>

#include "core/record/folder.h"
#include "core/record/process.h"
#include "views/shared/strings.h"

namespace jitlens::views {

Recorder::Recorder(QObject* parent) : QObject(parent) {
  set_jitlens(record::own_executable());
  process_.setProcessChannelMode(QProcess::MergedChannels);
  process_.setStandardInputFile(QProcess::nullDevice());
  process_.setChildProcessModifier(record::lead_own_group);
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
  constexpr int kPatienceMs = 1000;
  process_.disconnect(this);
  while (running()) {
    stop();
    process_.waitForFinished(kPatienceMs);
  }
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
  busy_.emplace();
  process_.start();
  return {};
}

void Recorder::stop() {
  ++stop_count_;
  record::signal_group(static_cast<int>(process_.processId()), stop_count_ == 1   ? SIGINT
                                                               : stop_count_ == 2 ? SIGTERM
                                                                                  : SIGKILL);
}

void Recorder::finish(const QString& how) {
  // Removing succeeds only if it is empty, which is how a recording without logs leaves it.
  if (std::error_code error; std::filesystem::remove(folder_, error)) folder_.clear();
  Q_EMIT ended(folder_, how);
  busy_.reset();
}

}  // namespace jitlens::views
