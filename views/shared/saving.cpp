#include "views/shared/saving.h"

#include <QSaveFile>

#include "views/shared/context.h"
#include "views/shared/job.h"
#include "views/shared/strings.h"

namespace jitlens::views {

Result<QString> name_to_save_as(const std::filesystem::path& path) {
  std::error_code no_current_folder;
  const std::filesystem::path whole = std::filesystem::absolute(path, no_current_folder);
  if (to_path(from_path(whole)) == whole) return from_path(path);
  return fail("{} could not be written: its path is not UTF-8. Choose another name or folder.",
              from_path(whole).toStdString());
}

Result<> save_file(const QString& path, std::string_view bytes) {
  QSaveFile file(path);
  const auto size = static_cast<qint64>(bytes.size());
  // commit() does not notice that its own flush failed, and would put a cut file in place.
  if (file.open(QFile::WriteOnly) && file.write(bytes.data(), size) == size && file.flush() && file.commit()) return {};
  return fail("{} could not be written: {}.", path.toStdString(), file.errorString().toStdString());
}

void save_in_background(Host& host, const QString& path, std::function<Result<>()> save) {
  const auto saved = std::make_shared<Result<>>();
  run_in_background([saved, save = std::move(save)] { *saved = save(); },
                    [saved, told = QPointer(&host), path] {
                      if (told)
                        *saved ? Q_EMIT told->notify("Saved " + path)
                               : Q_EMIT told->warn(to_qt(saved->error().message));
                    });
}

}  // namespace jitlens::views
