#include "views/shared/file_dialogs.h"

namespace jitlens::views {

void ask_for_paths(QWidget* parent, const QString& title, QFileDialog::FileMode mode, const QString& folder,
                   std::function<void(const QStringList&)> then) {
  auto* dialog = new QFileDialog(parent, title, folder);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(mode);
  QObject::connect(dialog, &QFileDialog::filesSelected, parent, [then = std::move(then)](const QStringList& paths) {
    if (!paths.isEmpty()) then(paths);
  });
  dialog->open();
}

void ask_where_to_save(QWidget* parent, const QString& title, const QString& suggested, const QString& filters,
                       std::function<void(const QString&)> then) {
  auto* dialog = new QFileDialog(parent, title, {}, filters);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(QFileInfo(suggested).suffix());
  dialog->selectFile(suggested);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(then));
  dialog->open();
}

}  // namespace jitlens::views
