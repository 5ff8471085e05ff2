#include "views/shared/saving.h"

#include <QSaveFile>

namespace jitlens::views {

Result<> save_file(const QString& path, std::string_view bytes) {
  QSaveFile file(path);
  const auto size = static_cast<qint64>(bytes.size());
  if (file.open(QFile::WriteOnly) && file.write(bytes.data(), size) == size && file.commit()) return {};
  return fail("{} could not be written: {}.", path.toStdString(), file.errorString().toStdString());
}

}  // namespace jitlens::views
