#pragma once

#include <QStringList>

#include "views/shared/context.h"
#include "views/shared/page.h"

class QVBoxLayout;

namespace jitlens::views {

/// What the window shows while nothing is open.
class StartPage : public Page {
  Q_OBJECT

 public:
  explicit StartPage(Host& host);

  /// Each entry is the paths that were opened together.
  void set_recent(const QList<QStringList>& recent);

  Q_SIGNAL void open_clicked();
  Q_SIGNAL void record_clicked();

 private:
  QLayout* make_head();
  QWidget* make_drop_zone();
  QWidget* make_command(const QString& command);
  void add_entry(QVBoxLayout& list, const QString& icon_name, const QString& title, const QString& detail,
                 const std::vector<std::filesystem::path>& paths);

  Host& host_;
  QVBoxLayout* recent_;
};

}  // namespace jitlens::views
